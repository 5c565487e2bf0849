// SDKs are found by their folders. The dotnet command would obey a repository's global.json, and write first-run files.
import { existsSync, readdirSync, realpathSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, isAbsolute, join } from "node:path";
import type { Installation } from "../../lsp/programs.js";
import { codeOf } from "../../model/errors.js";
import { projectPathOf } from "../../workspace/location.js";
import { findPrograms, programFile, searchFolders } from "../../workspace/runtime/find-program.js";

export const ENGINE = "dotnet";
const OLDEST_MAJOR = 8;
const USUAL_FOLDERS = ["/usr/share/dotnet", "/usr/lib/dotnet", "/usr/lib64/dotnet", "/usr/local/share/dotnet"];

export interface Sdk extends Installation {
  readonly version: string;
  /** The folder of `csc.dll`. */
  readonly compiler: string;
}

/** A folder that cannot be listed is as good as empty. */
export function namesIn(folder: string): string[] {
  try {
    return existsSync(folder) ? readdirSync(folder).sort() : [];
  } catch (error) {
    if (codeOf(error)) return [];
    throw error;
  }
}

/** A preview such as `10.0.100-rc.1` comes before its release. */
export function byVersion(a: string, b: string): number {
  const [first = [], second = []] = [a, b].map((each) => each.replace(/-.*/, "").split(".").map(Number));
  const difference = [0, 1, 2, 3].map((at) => (first[at] ?? 0) - (second[at] ?? 0)).find(Boolean);
  return difference ?? Number(b.includes("-")) - Number(a.includes("-"));
}

/** The newest SDK of each installation, and the newest of those first. */
export function findSdks(root: string): Sdk[] {
  const { DOTNET_ROOT, CONDA_PREFIX, ProgramFiles } = process.env;
  const homes = [
    ...findPrograms("dotnet", root).map((program) => dirname(realpathSync.native(program))),
    DOTNET_ROOT,
    // Conda and Homebrew keep it beside their `bin`, which has at most a script.
    ...searchFolders(root).flatMap((folder) =>
      ["../lib/dotnet", "../opt/dotnet/libexec"].map((each) => join(folder, each)),
    ),
    CONDA_PREFIX && join(CONDA_PREFIX, "lib/dotnet"),
    join(homedir(), ".dotnet"),
    ProgramFiles && join(ProgramFiles, "dotnet"),
    ...USUAL_FOLDERS,
  ].flatMap((home) =>
    home && isAbsolute(home) && existsSync(programFile(home, "dotnet")) ? realpathSync.native(home) : [],
  );
  return [...new Set(homes)]
    .filter((home) => projectPathOf(root, home) === undefined)
    .flatMap((home) => sdkIn(home) ?? [])
    .sort((a, b) => byVersion(b.version, a.version));
}

export function sdkIn(home: string): Sdk | undefined {
  const program = programFile(home, "dotnet");
  return namesIn(join(home, "sdk"))
    .filter((version) => Number.parseInt(version, 10) >= OLDEST_MAJOR)
    .sort(byVersion)
    .map((version) => ({ program, version, compiler: join(home, "sdk", version, "Roslyn", "bincore") }))
    .findLast(({ compiler }) => existsSync(join(compiler, "csc.dll")));
}

/** The reference assemblies of a framework such as `Microsoft.NETCore.App`, in the version that the SDK runs on. */
export function assembliesOf({ program, version }: Sdk, framework: string): string[] {
  const major = Number.parseInt(version, 10);
  const pack = join(dirname(program), "packs", `${framework}.Ref`);
  const newest = namesIn(pack)
    .filter((each) => each.startsWith(`${major}.`))
    .sort(byVersion)
    .at(-1);
  const folder = join(pack, newest ?? "", "ref", `net${major}.0`);
  return namesIn(folder).flatMap((name) => (name.endsWith(".dll") ? join(folder, name) : []));
}
