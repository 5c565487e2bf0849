// Builds and starts the helper in `helper/`.
import { readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { ServerFailure } from "../../lsp/client.js";
import { environmentFor } from "../../lsp/programs.js";
import { builtHelper, type Workshop } from "../compilers/helper-build.js";
import { HelperCompiler } from "../compilers/helper-compiler.js";
import type { StartEngine } from "../parsed/running-engine.js";
import { assembliesOf, type Sdk, sdkIn } from "./sdks.js";
import { assemblyNameOf, type Solution, type Unit } from "./solution.js";

/** Numbers are hexadecimal. */
const RUNTIME_SETTINGS = {
  DOTNET_SYSTEM_GLOBALIZATION_INVARIANT: "1",
  // No socket for debuggers in the temporary folder.
  DOTNET_EnableDiagnostics: "0",
  DOTNET_gcServer: "0",
  DOTNET_gcConcurrent: "0",
  DOTNET_GCgen0size: "2000000",
  // The compiler comes precompiled. Only its hottest methods repay being compiled again.
  DOTNET_TieredPGO: "0",
  DOTNET_TC_CallCounting: "0",
  DOTNET_EnableWriteXorExecute: "0",
};
/** In place of a file's units, if no unit compiles it. */
const NO_UNIT = "-";

export const startHelper =
  (program: string, root: string, solution: Solution): StartEngine =>
  async (sources, host) => {
    const sdk = sdkIn(dirname(program));
    const core = sdk ? assembliesOf(sdk, "Microsoft.NETCore.App") : [];
    if (!sdk || core.length === 0)
      throw new ServerFailure(`${dirname(program)} lacks the pack Microsoft.NETCore.App.Ref`);
    const env = { ...environmentFor(root), ...RUNTIME_SETTINGS };
    const build = (workshop: Workshop): Promise<unknown> => buildHelper(sdk, core, env, workshop);
    const folder = await builtHelper({ family: "csharp", identity: `${program} ${sdk.version}`, build }, host);
    const web = [...core, ...assembliesOf(sdk, "Microsoft.AspNetCore.App")];
    const args = [join(folder, "helper.dll"), sdk.compiler];
    return new HelperCompiler(
      {
        command: { program, args, env, lastWords: /\S.*/ },
        setup: solution.units.flatMap((unit) => describe(unit, unit.usesWebFramework ? web : core, sdk, solution)),
        unitOf: (path) => solution.unitsOf(path).join() || NO_UNIT,
      },
      sources,
      host,
    );
  };

/** The helper runs on the runtime that the compiler does. */
function buildHelper(
  sdk: Sdk,
  core: readonly string[],
  env: NodeJS.ProcessEnv,
  { sources, output, run }: Workshop,
): Promise<unknown> {
  const inSdk = (name: string): string => join(sdk.compiler, name);
  const references = [...core, inSdk("Microsoft.CodeAnalysis.dll"), inSdk("Microsoft.CodeAnalysis.CSharp.dll")];
  const options = [
    `-out:"${join(output, "helper.dll")}"`,
    "-optimize",
    "-nullable:annotations",
    ...references.map((file) => `-r:"${file}"`),
  ];
  // The list is too long for a command line on Windows.
  const list = join(output, "arguments.rsp");
  writeFileSync(list, [...options, ...sources.map((file) => `"${file}"`)].join("\n"));
  writeFileSync(join(output, "helper.runtimeconfig.json"), readFileSync(inSdk("csc.runtimeconfig.json")));
  return run(sdk.program, [inSdk("csc.dll"), "-nologo", "-noconfig", `@${list}`], env);
}

/** The strings that `helper/Unit.cs` reads. All units get one version of the framework, so that they share its symbols. */
function describe(unit: Unit, framework: readonly string[], sdk: Sdk, { units }: Solution): string[] {
  const assemblies = new Map([...unit.assemblies, ...framework].map((file) => [assemblyNameOf(file), file]));
  for (const each of [unit, ...[...unit.references.keys()].map((number) => units[number])])
    assemblies.delete(each?.name.toLowerCase() ?? "");
  const isCurrent =
    unit.framework?.identifier === ".NETCoreApp" && unit.framework.version >= 100 * Number.parseInt(sdk.version, 10);
  return [
    unit.name,
    unit.languageVersion,
    unit.constants.join("\n"),
    isCurrent ? "" : "older",
    [...unit.references].map(([number, aliases]) => [number, ...aliases].join(" ")).join("\n"),
    [...assemblies.values()].join("\n"),
    unit.preamble,
  ];
}
