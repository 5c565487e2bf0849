/**
 * The call edges that the graph's contract demands, according to Roslyn. The indexer's engine uses the same compiler, so
 * this checks how projects are put together and how answers become edges, and not the compiler itself.
 *
 * - Projects have the settings that MSBuild evaluates, for their newest framework. Packages count as missing, but for
 *   those that ASP.NET Core's reference pack holds. No source generator runs.
 * - A site is a call, a `new`, or a constructor's `base(…)` or `this(…)`, on the line of its name. It is unanswered
 *   unless the compiler chose one symbol.
 * - `new` leads to the type, and any part of a partial one will do. A call of a delegate leads to the field, property
 *   or event that holds it. A parameter or a local is no target.
 * - What the language calls unnamed, for `foreach`, `using`, `await`, a query or an initializer, is no call.
 */
import { execFileSync } from "node:child_process";
import { copyFileSync, mkdtempSync, readdirSync, readFileSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { exchangeJson, findEngine } from "../engines.js";
import { listSourceFiles } from "../repository-files.js";
import { evaluateProjects } from "./projects.js";

export const isSourcePath = (file) => file.endsWith(".cs");
export const engineVersion = () => findSdk().version;
export const findOutline = (root) => askRoslyn(root).outline;

/** Nothing is known of a file that no evaluated project compiles. */
export function findExpectedCalls(root, listedFiles = []) {
  const { calls } = askRoslyn(root);
  for (const file of listSourceFiles(root, isSourcePath, listedFiles))
    calls[file] ??= readFileSync(path.join(root, file), "utf8")
      .split("\n")
      .map((_, at) => ({ line: at + 1, name: "", answered: false, targets: [] }));
  return calls;
}

function findSdk() {
  const { command, version: listed } = findEngine("dotnet", ["--list-sdks"], ".NET SDK");
  const program = realpathSync(command);
  const home = path.dirname(program);
  const version = listed.split("\n").at(-1).split(" ")[0];
  const major = Number.parseInt(version, 10);
  return {
    program,
    version,
    msbuild: path.join(home, "sdk", version, "MSBuild.dll"),
    compiler: path.join(home, "sdk", version, "Roslyn/bincore"),
    environment: (scratch) => ({
      HOME: scratch,
      MSBUILDDISABLENUGETSDKRESOLVER: "1",
      DOTNET_SYSTEM_GLOBALIZATION_INVARIANT: "1",
      DOTNET_CLI_TELEMETRY_OPTOUT: "1",
      DOTNET_gcServer: "0",
      DOTNET_TieredPGO: "0",
      DOTNET_TC_CallCounting: "0",
    }),
    pack(name) {
      const versions = path.join(home, "packs", `${name}.Ref`);
      const newest = readdirSync(versions).findLast((each) => each.startsWith(`${major}.`));
      const folder = path.join(versions, newest, `ref/net${major}.0`);
      return readdirSync(folder).flatMap((file) => (file.endsWith(".dll") ? path.join(folder, file) : []));
    },
  };
}

function askRoslyn(root) {
  const sdk = findSdk();
  const scratch = mkdtempSync(path.join(tmpdir(), "csharp-oracle-"));
  try {
    const env = sdk.environment(scratch);
    const roslyn = ["Microsoft.CodeAnalysis.dll", "Microsoft.CodeAnalysis.CSharp.dll"];
    for (const name of roslyn) copyFileSync(path.join(sdk.compiler, name), path.join(scratch, name));
    copyFileSync(path.join(sdk.compiler, "csc.runtimeconfig.json"), path.join(scratch, "oracle.runtimeconfig.json"));
    const references = [...sdk.pack("Microsoft.NETCore.App"), ...roslyn].map((file) => `-r:${file}`);
    const build = [
      "-nologo",
      "-nullable",
      "-warnaserror",
      "-out:oracle.dll",
      path.join(import.meta.dirname, "Oracle.cs"),
    ];
    execFileSync(sdk.program, [path.join(sdk.compiler, "csc.dll"), ...build, ...references], {
      cwd: scratch,
      env,
      stdio: ["ignore", process.stderr, process.stderr],
    });
    const projects = evaluateProjects(root, sdk, scratch);
    return exchangeJson(sdk.program, [path.join(scratch, "oracle.dll")], { root, projects }, { env });
  } finally {
    rmSync(scratch, { recursive: true });
  }
}
