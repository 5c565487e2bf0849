// Loads the files of the build, and keeps their bytecode beside them, as Python does. Parsing them anew takes a third
// of a short command's time, and Node has a cache of its own only from 22.8 on.
// Node itself loads this file, so it imports none of ours: that one would be loaded twice.
import { existsSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { cachedDataVersionTag, setFlagsFromString } from "node:v8";
import { Script } from "node:vm";

const modules = new Map<string, { exports: unknown }>();
const nodeRequire = createRequire(__filename);
const ownRequire = Object.assign((id: string) => (id.startsWith("./") ? load(id) : nodeRequire(id)), nodeRequire);

/** Runs a CommonJS file of this folder, once, and gives its exports. */
export function load(name: string): unknown {
  let module = modules.get(name);
  if (!module) {
    module = { exports: {} };
    modules.set(name, module);
    const file = join(__dirname, name);
    // A file's name holds a hash of its text, and the tag stands for V8's flags and the processor's features.
    const kept = join(__dirname, "bytecode", `${process.version}-${cachedDataVersionTag()}`, `${name}.bin`);
    compile(file, kept).runInThisContext()(module.exports, ownRequire, module, file, __dirname);
  }
  return module.exports;
}

function compile(filename: string, kept: string): Script {
  const code = `(function (exports, require, module, __filename, __dirname) {${readFileSync(filename, "utf8")}\n})`;
  try {
    if (!existsSync(kept)) return compileAndKeep(code, filename, kept);
    const script = new Script(code, { filename, cachedData: readFileSync(kept) });
    if (script.cachedDataRejected) rmSync(kept);
    return script;
  } catch {
    // The folder is another user's, or the disk is full. Only time is lost, and a fault in the code is thrown again.
    return new Script(code, { filename });
  }
}

function compileAndKeep(code: string, filename: string, kept: string): Script {
  const part = `${kept}.${crypto.randomUUID()}`;
  mkdirSync(dirname(kept), { recursive: true });
  // Where nothing can be written, this fails before the work is done.
  writeFileSync(part, "");
  try {
    // V8 would leave each function for its first call, and so keep no bytecode for it.
    setFlagsFromString("--no-lazy");
    const script = new Script(code, { filename });
    setFlagsFromString("--lazy");
    writeFileSync(part, script.createCachedData());
    renameSync(part, kept);
    return script;
  } finally {
    rmSync(part, { force: true });
  }
}
