import { execFile } from "node:child_process";
import {
  copyFileSync,
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { homedir, tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { afterAll, expect } from "vitest";
import { exportRows } from "../../src/store/export.js";
import { openIndex } from "../../src/store/index-file.js";

export const CLI = fileURLToPath(new URL("../../dist/cli.js", import.meta.url));

/** A project has its own home, and the toolchains are still where they were. Go's caches spare each test a cold start. */
const TOOLCHAINS = {
  RUSTUP_HOME: process.env.RUSTUP_HOME ?? join(homedir(), ".rustup"),
  RUST_SRC_PATH: process.env.RUST_SRC_PATH ?? "",
  XDG_CACHE_HOME: process.env.XDG_CACHE_HOME ?? join(homedir(), ".cache"),
};

/** Half of the time that TypeScript's compiler spends on a tiny project would go to collecting its growing heap. */
const ROOMY_GO_HEAP = { GOGC: "2000" };

/** Root may read and write everything, unless it gives up the capabilities that let it. */
export const UNPRIVILEGED =
  process.getuid() === 0 ? ["setpriv", "--bounding-set=-dac_override,-dac_read_search"] : ["env"];

const folders = [];
afterAll(() => {
  for (const folder of folders.splice(0)) rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
});

export function scratchFolder() {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "truegraph-")));
  folders.push(folder);
  return folder;
}

/** Copies the built package into a folder, without the bytecode that other tests may be writing. Gives its command. */
export function copyBuild(folder) {
  cpSync(dirname(CLI), join(folder, "dist"), { recursive: true, filter: (path) => !path.endsWith("bytecode") });
  cpSync(join(CLI, "../../package.json"), join(folder, "package.json"));
  return join(folder, "dist/cli.js");
}

/** Splits `-- path --` sections into files. */
export function filesIn(text) {
  const parts = text.split(/^-- (.+) --\n/m).slice(1);
  return Object.fromEntries(parts.flatMap((path, at) => (at % 2 ? [] : [[path, parts[at + 1]]])));
}

export function execute(command, args, options = {}) {
  return new Promise((resolve) => {
    const child = execFile(command, args, { maxBuffer: 1 << 28, ...options }, (error, stdout, stderr) =>
      resolve({ status: error ? error.code : 0, stdout, stderr }),
    );
    child.stdin.end();
  });
}

/** A project in a scratch folder, driven through the built command line. */
export class Project {
  scratch = scratchFolder();
  // The space and the accent are there so that every test meets them.
  root = join(this.scratch, "my projéct");
  db = join(this.root, ".truegraph/graph.db");
  env = {
    PATH: process.env.PATH,
    HOME: join(this.scratch, "home"),
    TRUEGRAPH_EMBEDDINGS: "off",
    ...TOOLCHAINS,
    ...ROOMY_GO_HEAP,
  };

  constructor(files = {}) {
    mkdirSync(this.root);
    this.write(files);
  }

  path(path) {
    return join(this.root, path);
  }

  read(path) {
    return readFileSync(this.path(path), "utf8");
  }

  /** Takes sections or an object, in which `null` deletes. */
  write(files) {
    for (const [path, content] of Object.entries(typeof files === "string" ? filesIn(files) : files)) {
      if (content === null) rmSync(this.path(path), { recursive: true, force: true });
      else {
        mkdirSync(dirname(this.path(path)), { recursive: true });
        writeFileSync(this.path(path), content);
      }
    }
  }

  run(command, ...args) {
    return execute(process.execPath, [CLI, command, "--root", this.root, ...args], { env: this.env });
  }

  runUnprivileged(...args) {
    const [wrapper, ...flags] = UNPRIVILEGED;
    return execute(wrapper, [...flags, process.execPath, CLI, ...args, "--root", this.root], { env: this.env });
  }

  async text(...args) {
    const { status, stdout, stderr } = await this.run(...args);
    expect(status, stdout + stderr).toBe(0);
    return stdout;
  }

  async json(...args) {
    return JSON.parse(await this.text(...args, "--json"));
  }

  async git(...args) {
    const identity = ["-c", "user.name=test", "-c", "user.email=test@example.com", "-c", "protocol.file.allow=always"];
    const { status, stderr } = await execute("git", [...identity, ...args], { cwd: this.root, env: this.env });
    expect(status, stderr).toBe(0);
  }

  /** What `export` prints. An index that no process has open is read here, which spares a start of the command. */
  async exported({ db = this.db, dependencies = false } = {}) {
    if (existsSync(`${db}-wal`)) return this.text("export", "--db", db, ...(dependencies ? ["--dependencies"] : []));
    // A test may be about to damage or purge this file.
    const copy = join(scratchFolder(), "graph.db");
    copyFileSync(db, copy);
    return exportOf(copy, dependencies);
  }

  /** Syncs, and gives the exported rows. */
  async graph() {
    await this.text("sync");
    return rowsOf(await this.exported());
  }

  async rebuiltExport() {
    const db = join(this.scratch, "rebuilt.db");
    await this.text("reindex", "--db", db);
    return this.exported({ db, dependencies: true });
  }

  async expectEqualToRebuild() {
    const [stored, rebuilt] = await Promise.all([this.exported({ dependencies: true }), this.rebuiltExport()]);
    expect(stored.split("\n")).toEqual(rebuilt.split("\n"));
  }
}

/** What `export` prints, read in this process. The fallback driver then keeps the file open for a while. */
export function exportOf(db, dependencies = false) {
  const index = openIndex(db);
  const rows = exportRows(index, dependencies);
  index.close();
  return rows.map((row) => `${row}\n`).join("");
}

export function rowsOf(exported) {
  return exported
    .split("\n")
    .filter(Boolean)
    .map((line) => JSON.parse(line));
}

/** Edges of some kinds, as `KIND FROM -> TO`, with `?` after a guess. */
export function edgesIn(rows, ...kinds) {
  const edges = rows.filter((row) => row.type === "edge" && kinds.includes(row.kind));
  return [
    ...new Set(
      edges.map((edge) => `${edge.kind} ${edge.from} -> ${edge.to}${edge.resolution === "exact" ? "" : " ?"}`),
    ),
  ].sort();
}

export const linesIn = (text) =>
  text
    .split("\n")
    .map((line) => line.trim())
    .filter(Boolean);

/** Indexes a project and expects exactly these edges, and no other of the kinds that they mention. */
export async function expectEdges(files, expected) {
  const wanted = linesIn(expected).sort();
  const rows = await new Project(files).graph();
  expect(edgesIn(rows, ...wanted.map((line) => line.split(" ")[0]))).toEqual(wanted);
  expect(rows.filter((row) => row.type === "file" && row.status !== "ok")).toEqual([]);
}
