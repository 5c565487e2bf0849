/** Builds a rust-project.json, because through cargo the engine loses every crate when one dependency is missing. */
import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import path from "node:path";
import { findEngine } from "../engines.js";
import { listSourceFiles } from "../repository-files.js";

export function describeProject(root, cwd) {
  const sysroot = execFileSync(findEngine("rustc").command, ["--print", "sysroot"], { cwd, encoding: "utf8" }).trim();
  const library = findStandardLibrary(sysroot);
  return {
    sysroot,
    sysroot_src: library,
    sysroot_project: { crates: standardCrates(library) },
    crates: repositoryCrates(root, readPackages(root, cwd)),
  };
}

/** rustup keeps the source in the sysroot, and a distribution keeps it beside one of its folders of programs. */
function findStandardLibrary(sysroot) {
  const prefixes = [sysroot, ...process.env.PATH.split(path.delimiter).map((folder) => path.dirname(folder))];
  const candidates = [
    process.env.RUST_SRC_PATH,
    ...prefixes.map((at) => path.join(at, "lib/rustlib/src/rust/library")),
  ];
  const library = candidates.find((folder) => folder && existsSync(path.join(folder, "core")));
  if (!library) throw new Error("This oracle needs the source of Rust's standard library. Set RUST_SRC_PATH.");
  return library;
}

function standardCrates(library) {
  const names = ["core", "alloc", "std", "proc_macro", "test"];
  return names.map((name, index) => ({
    display_name: name,
    root_module: path.join(library, name, "src/lib.rs"),
    edition: "2024",
    deps: names.slice(0, index).map((earlier, crate) => ({ crate, name: earlier })),
    is_workspace_member: false,
  }));
}

function readPackages(root, cwd) {
  const cargo = findEngine("cargo").command;
  const packages = new Map();
  for (const file of listSourceFiles(root, (file) => path.basename(file) === "Cargo.toml")) {
    const manifest = path.join(root, file);
    if (packages.has(manifest)) continue;
    const command = ["metadata", "--no-deps", "--offline", "--format-version=1", "--manifest-path", manifest];
    try {
      const metadata = JSON.parse(execFileSync(cargo, command, { cwd, maxBuffer: 2 ** 28, stdio: "pipe" }));
      for (const found of metadata.packages) packages.set(found.manifest_path, found);
    } catch {
      console.error(`cargo cannot read ${file}, so its sites are unanswered.`);
    }
  }
  return [...packages.values()];
}

const isLibrary = ({ kind }) => kind.some((word) => word.endsWith("lib") || word === "proc-macro");

function repositoryCrates(root, packages) {
  const units = packages.flatMap((owner) => owner.targets.map((target) => ({ owner, target, deps: [] })));
  const libraryIn = (folder) =>
    units.findIndex(({ owner, target }) => isLibrary(target) && path.dirname(owner.manifest_path) === folder);
  const reaches = (from, to) => from === to || units[from].deps.some(({ crate }) => reaches(crate, to));
  const link = (index, folder, rename) => {
    const crate = libraryIn(folder);
    if (crate < 0 || reaches(crate, index) || units[index].deps.some((known) => known.crate === crate)) return;
    units[index].deps.push({ crate, name: (rename ?? units[crate].target.name).replaceAll("-", "_") });
  };
  // Development dependencies may close a cycle, which the engine refuses. They come last, so that they give way.
  for (const isForDevelopment of [false, true]) {
    units.forEach(({ owner }, index) => {
      link(index, path.dirname(owner.manifest_path));
      for (const { kind, path: folder, rename } of owner.dependencies) {
        if ((kind === "dev") === isForDevelopment) link(index, folder, rename);
      }
    });
  }
  return units.map(({ owner, target, deps }) => ({
    display_name: target.name.replaceAll("-", "_"),
    root_module: target.src_path,
    edition: target.edition,
    deps,
    cfg: ["test", "debug_assertions", ...Object.keys(owner.features).map((name) => `feature="${name}"`)],
    is_workspace_member: true,
    is_proc_macro: target.kind.includes("proc-macro"),
    // A `#[path]` module may lie outside its crate's folder.
    source: { include_dirs: [root], exclude_dirs: [path.join(root, "target")] },
  }));
}
