import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { ServerFailure } from "../../lsp/client.js";
import type { EngineSetup } from "../../lsp/engine.js";
import type { Mirror } from "../../lsp/mirror.js";
import { environmentFor, probeByName } from "../../lsp/programs.js";
import { searchFolders } from "../../workspace/runtime/find-program.js";
import { type CargoPackage, librariesSeenBy } from "./packages.js";

/** With any of the first three on, the engine runs the repository's code. */
const SETTINGS = {
  cargo: { buildScripts: { enable: false } },
  procMacro: { enable: false },
  checkOnSave: false,
  cachePriming: { enable: false },
  diagnostics: { enable: false },
  files: { watcher: "client" },
};
const STANDARD_CRATES = ["core", "alloc", "std", "proc_macro", "test"];
const STATUS = "experimental/serverStatus";

export function setUpRustAnalyzer(program: string, root: string, packages: readonly CargoPackage[]): EngineSetup {
  return {
    languageId: "rust",
    async launch(mirror) {
      const project = {
        ...(await describeToolchain(program, root, mirror.folder)),
        crates: describeCrates(packages, mirror),
      };
      mirror.write("rust-project.json", JSON.stringify(project));
      const options = { ...SETTINGS, linkedProjects: [mirror.fileOf("rust-project.json")] };
      const env = { ...environmentFor(root), CARGO_NET_OFFLINE: "true" };
      return {
        command: program,
        args: [],
        env,
        folder: mirror.folder,
        options,
        settings: { "rust-analyzer": options },
      };
    },
    async whenLoaded(client) {
      const status = () =>
        client.notices.get(STATUS) as { quiescent: boolean; health: string; message?: string } | undefined;
      await client.until(() => status()?.quiescent === true);
      if (status()?.health === "error")
        throw client.stop(`it could not load the project (${status()?.message?.trim()})`);
    },
  };
}

/** rustup keeps the standard library's source in the sysroot, and a distribution beside its folder of programs. */
async function describeToolchain(program: string, root: string, cwd: string): Promise<object> {
  const sysroot = await probeByName("rustc", ["--print", "sysroot"], root, cwd);
  if (!sysroot) throw new ServerFailure("it needs rustc, which was not found");
  const prefixes = [sysroot, dirname(dirname(program)), ...searchFolders(root).map(dirname)];
  const source = [
    process.env.RUST_SRC_PATH,
    ...prefixes.map((prefix) => join(prefix, "lib/rustlib/src/rust/library")),
  ].find((folder) => folder && existsSync(join(folder, "core/src/lib.rs")));
  if (!source) throw new ServerFailure("it needs the source of the standard library (rust-src), which was not found");
  // Left to itself the engine asks cargo about the standard library, which fails offline.
  const crates = STANDARD_CRATES.map((name, at) => ({
    display_name: name,
    root_module: join(source, name, "src/lib.rs"),
    edition: "2024",
    deps: STANDARD_CRATES.slice(0, at).map((earlier, crate) => ({ crate, name: earlier })),
    is_workspace_member: false,
  }));
  return { sysroot, sysroot_src: source, sysroot_project: { crates } };
}

/** Every feature is on, and so is `cfg(test)`. Dependencies from outside the repository are left out. */
function describeCrates(packages: readonly CargoPackage[], mirror: Mirror): object[] {
  const units = packages.flatMap((owner) =>
    [...(owner.library ? [owner.library.root] : []), ...owner.programs].map((file) => ({
      owner,
      file,
      deps: [] as { crate: number; name: string }[],
    })),
  );
  const numbers = new Map(units.map(({ file }, at) => [file, at]));
  const reaches = (from: number, to: number, seen = new Set<number>()): boolean =>
    from === to ||
    (!seen.has(from) && (units[from]?.deps ?? []).some(({ crate }) => reaches(crate, to, seen.add(from))));
  // Development dependencies may close a cycle, which the engine refuses. They come last, so that they give way.
  for (const round of [false, true]) {
    units.forEach(({ owner, deps }, at) => {
      for (const { name, root, isForDevelopment } of librariesSeenBy(packages, owner)) {
        const crate = numbers.get(root) as number;
        if (isForDevelopment === round && !deps.some((each) => each.name === name) && !reaches(crate, at))
          deps.push({ crate, name });
      }
    });
  }
  return units.map(({ owner, file, deps }) => ({
    root_module: mirror.fileOf(file),
    edition: owner.edition,
    deps: deps.filter(({ name }) => /^\w+$/.test(name)),
    cfg: ["test", "debug_assertions", ...owner.features.map((name) => `feature="${name.replace(/["=]/g, "")}"`)],
    is_workspace_member: true,
    is_proc_macro: file === owner.library?.root && owner.library.isMacro,
    // A `#[path]` module may lie outside its crate's folder.
    source: { include_dirs: [mirror.folder], exclude_dirs: [] },
  }));
}
