// A repository's projects as MSBuild evaluates them. No target of the repository runs, and nothing is written there.
import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import path from "node:path";
import { listRepositoryFiles } from "../repository-files.js";

const PROPERTIES =
  "AssemblyName,LangVersion,DefineConstants,TargetFramework,TargetFrameworks,SignAssembly,AssemblyOriginatorKeyFile,PublicKey";
const ITEMS = "Compile,ProjectReference,Using,InternalsVisibleTo,FrameworkReference,PackageReference";

/** Each comes after those that it refers to. One that MSBuild cannot evaluate is reported and left out. */
export function evaluateProjects(root, sdk, scratch) {
  const evaluate = (file, ...more) => {
    const query = [
      `-getProperty:${PROPERTIES}`,
      `-getItem:${ITEMS}`,
      "-p:MSBuildEnableWorkloadResolver=false",
      ...more,
    ];
    const { status, stdout, stderr } = spawnSync(sdk.program, [sdk.msbuild, "-noAutoResponse", file, ...query], {
      cwd: scratch,
      env: sdk.environment(scratch),
      encoding: "utf8",
      maxBuffer: 2 ** 28,
    });
    if (status !== 0) console.error(`MSBuild cannot evaluate ${file}: ${(stderr + stdout).trim().slice(0, 200)}`);
    return status === 0 ? JSON.parse(stdout) : undefined;
  };
  const projects = new Map();
  const begun = new Set();
  const add = (file) => {
    if (begun.has(file) || !existsSync(file)) return;
    begun.add(file);
    let found = evaluate(file);
    const frameworks = found?.Properties.TargetFrameworks.split(";").filter((name) => /^net\d+\.\d$/.test(name.trim()));
    const newest = frameworks?.sort((a, b) => a.localeCompare(b, "en", { numeric: true })).at(-1);
    if (newest) found = evaluate(file, `-p:TargetFramework=${newest}`);
    if (!found) return;
    const direct = found.Items.ProjectReference.filter((item) => item.ReferenceOutputAssembly !== "false");
    for (const { FullPath } of direct) add(FullPath);
    const above = direct.flatMap(({ FullPath }) => projects.get(FullPath) ?? []);
    projects.set(file, describe(file, found, above, sdk));
  };
  for (const file of listRepositoryFiles(root)) if (file.endsWith(".csproj")) add(path.join(root, file));
  return [...projects.values()];
}

/** MSBuild adds these in a target. Only .NET 5 and later are covered. */
function constantsOf(framework) {
  const major = Number(framework.match(/^net(\d+)\./)?.[1] ?? 0);
  const reached = Array.from({ length: major - 4 }, (_, at) => `NET${at + 5}_0`);
  const earlier = ["1_0", "1_1", "2_0", "2_1", "2_2", "3_0", "3_1"].map((each) => `NETCOREAPP${each}`);
  return major
    ? ["NET", "NETCOREAPP", reached.at(-1), ...[...earlier, ...reached].map((each) => `${each}_OR_GREATER`)]
    : [];
}

function describe(file, { Properties: properties, Items: items }, above, sdk) {
  const usings = items.Using.map(
    ({ Identity, Alias, Static }) =>
      `global using ${Alias ? `${Alias} = ` : /true/i.test(Static) ? "static " : ""}${Identity};`,
  );
  const friends = items.InternalsVisibleTo.map(({ Identity, Key = properties.PublicKey }) => {
    const name = Key ? `${Identity}, PublicKey=${Key}` : Identity;
    return `[assembly: System.Runtime.CompilerServices.InternalsVisibleTo("${name}")]`;
  });
  const isWeb =
    above.some((project) => project.isWeb) ||
    [...items.FrameworkReference, ...items.PackageReference].some(({ Identity }) =>
      /^Microsoft\.(AspNetCore|Extensions)\./.test(Identity),
    );
  const isSigned = /true/i.test(properties.SignAssembly);
  return {
    path: file,
    name: properties.AssemblyName,
    language: properties.LangVersion || "latest",
    keyFile: isSigned
      ? path.resolve(path.dirname(file), properties.AssemblyOriginatorKeyFile.replaceAll("\\", "/"))
      : "",
    generated: [...usings, ...friends].join("\n"),
    constants: [...properties.DefineConstants.split(";").filter(Boolean), ...constantsOf(properties.TargetFramework)],
    files: items.Compile.map(({ FullPath }) => FullPath).filter(existsSync),
    isWeb,
    assemblies: [...sdk.pack("Microsoft.NETCore.App"), ...(isWeb ? sdk.pack("Microsoft.AspNetCore.App") : [])],
    references: [...new Set(above.flatMap((project) => [project.path, ...project.references]))],
  };
}
