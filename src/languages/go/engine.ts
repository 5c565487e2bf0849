import { existsSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { ServerFailure } from "../../lsp/client.js";
import type { EngineSetup } from "../../lsp/engine.js";
import type { Mirror } from "../../lsp/mirror.js";
import { complaintOf, environmentFor, probeByName } from "../../lsp/programs.js";
import { childOf, folderOf, withPlainCharacters, withPlainExtension } from "../../model/paths.js";
import { findPrograms } from "../../workspace/find-program.js";
import { readTextIfPossible } from "../../workspace/text.js";
import { isInDefaultBuild } from "./build-constraints.js";
import { type GoModule, isModulePath, isValidVersion, moduleCache } from "./modules.js";

/** No download, no C compiler, no driver program, and no telemetry process. */
const ENV = {
  GOPROXY: "off",
  GOSUMDB: "off",
  GONOPROXY: "none",
  GOVCS: "*:off",
  GOFLAGS: "-buildvcs=false",
  GO111MODULE: "on",
  CGO_ENABLED: "0",
  GOPACKAGESDRIVER: "off",
  GO_TELEMETRY_CHILD: "2",
};
/** Definitions need no analysis, and diagnostics would type-check every package after each edit. */
const SETTINGS = { diagnosticsDelay: "24h", diagnosticsTrigger: "Save", staticcheck: false, codelenses: {} };
/** Near this, gopls collects garbage more often instead of doubling its heap. */
const MEMORY_LIMIT = "2GiB";
const SUM = /^\S+ v\S+ h1:\S+$/;

const quoted = (folder: string): string => JSON.stringify(`./${withPlainCharacters(folder)}`);

export function setUpGopls(program: string, root: string, modules: readonly GoModule[], isLarge: boolean): EngineSetup {
  return {
    languageId: "go",
    covers: (path, text) => !isLarge || isInDefaultBuild(path, text),
    unitOf: (path, text) =>
      isInDefaultBuild(path, text)
        ? [folderOf(path), withPlainExtension(path).endsWith("_test.go"), text.match(/^package\s+(\S+)/m)?.[1]].join(
            " ",
          )
        : undefined,
    async launch(mirror) {
      const printed = await probeByName("go", ["version"], root, mirror.folder);
      const version = printed?.match(/go(\d+\.\d+(\.\d+)?)/)?.[1];
      if (version === undefined) throw new ServerFailure("it needs the go command, which was not found");
      const library = modules.find(({ path, folder }) => path === "std" && /^$|(^|\/)src$/.test(folder));
      const layout = library
        ? await writeGoRoot(mirror, root, library, version)
        : writeWorkspace(mirror, root, modules, version);
      const env = { GOMEMLIMIT: MEMORY_LIMIT, ...environmentFor(root), ...ENV, GOMODCACHE: moduleCache(), ...layout };
      // gopls answers as if all were well when the go command, on which it relies, refuses the project.
      const folders = new Set(["", ...modules.map(({ folder }) => folder)]);
      const packages =
        isLarge || library
          ? ["unsafe"]
          : [...folders].map((folder) => `./${childOf(withPlainCharacters(folder), "...")}`);
      const [go = ""] = findPrograms("go", root);
      const complaint = await complaintOf(
        go,
        ["list", "-e", "-compiled", "-deps", "-f={{.Name}}", ...packages],
        mirror.folder,
        env,
      );
      if (complaint) throw new ServerFailure(`it could not load the project (${complaint})`);
      return {
        command: program,
        args: [],
        env,
        folder: mirror.folder,
        options: SETTINGS,
        settings: { gopls: SETTINGS },
      };
    },
  };
}

/** In Go's own source, `import "fmt"` means the project's package, so the mirror takes the installed library's place. */
async function writeGoRoot(
  mirror: Mirror,
  root: string,
  { folder }: GoModule,
  version: string,
): Promise<Record<string, string>> {
  const goRoot = dirname(mirror.fileOf(folder));
  const installed = (await probeByName("go", ["env", "GOROOT"], root, mirror.folder)) ?? "";
  // The go command asks the installed compiler for its version.
  if (!existsSync(join(goRoot, "pkg"))) symlinkSync(join(installed, "pkg"), join(goRoot, "pkg"), "junction");
  mirror.write(childOf(folder, "go.mod"), `module std\ngo ${version}`);
  mirror.write(childOf(folder, "cmd/go.mod"), `module cmd\ngo ${version}`);
  return { GOROOT: goRoot, GOWORK: "off" };
}

/**
 * Puts all modules in one workspace, with manifests that hold only what the installed toolchain accepts. A module that repeats
 * another's path gets a new one, since one clash makes the whole workspace fail.
 */
function writeWorkspace(
  mirror: Mirror,
  root: string,
  given: readonly GoModule[],
  installed: string,
): Record<string, string> {
  const bare: GoModule = { folder: "", path: "", goVersion: undefined, requires: [], replaces: [] };
  const modules = given[0]?.folder === "" ? given : [bare, ...given];
  const paths = new Set<string>();
  for (const [at, { folder, path, goVersion, requires }] of modules.entries()) {
    const name = paths.has(path) || !isModulePath(path) ? `unnamed.invalid/module${at}` : path;
    paths.add(name);
    const isOlder =
      /^1\.(0|[1-9]\d*)(\.(0|[1-9]\d*))?$/.test(goVersion ?? "") &&
      installed.localeCompare(goVersion ?? "", "en", { numeric: true }) > 0;
    const lines = requires
      .filter(isValidVersion)
      .filter((each) => !modules.some((other) => other.path === each.path))
      .map((each) => `require ${each.path} ${each.version}`);
    mirror.write(
      childOf(folder, "go.mod"),
      [`module ${name}`, `go ${isOlder ? goVersion : installed}`, ...lines].join("\n"),
    );
    const sums = (readTextIfPossible(join(root, folder, "go.sum")) ?? "")
      .split(/\r?\n/)
      .filter((line) => SUM.test(line));
    mirror.write(childOf(folder, "go.sum"), sums.join("\n"));
  }
  const replaces = new Map<string, string>();
  for (const { path, folder, other } of modules.flatMap((module) => module.replaces)) {
    const isModule = modules.some((module) => module.folder === folder);
    const target =
      other && isValidVersion(other) ? `${other.path} ${other.version}` : isModule ? quoted(folder ?? "") : "";
    if (target && isModulePath(path) && !paths.has(path) && !replaces.has(path)) replaces.set(path, target);
  }
  const lines = [
    `go ${installed}`,
    ...modules.map(({ folder }) => `use ${quoted(folder)}`),
    ...[...replaces].map(([path, target]) => `replace ${path} => ${target}`),
  ];
  mirror.write("go.work", lines.join("\n"));
  return { GOWORK: mirror.fileOf("go.work") };
}
