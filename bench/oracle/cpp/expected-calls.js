/**
 * The call edges that the graph's contract demands, according to libclang. It is the compiler that clangd is built on,
 * but is given whole translation units with the build's own commands, from the `compile_commands.json` that
 * `ORACLE_COMPILE_COMMANDS` names, or else that of `build/`. That may be of another checkout, named by `ORACLE_BUILT_FROM`.
 *
 * - A site is a call or an overloaded operator that is written in a file, also in a macro's argument, on the line of the
 *   callee's name. A construction that names its class calls that class.
 * - A function's declarations and definitions are alternatives. A field or a variable that is called is a target.
 * - A macro's use is an optional target. What a macro's body calls, and what depends on a template's parameters, has no
 *   answer. What the language calls by itself, such as a conversion or a destructor, is no site.
 * - A file that the build does not compile has no answer on any line, nor has a branch that it skips.
 */
import path from "node:path";
import { exchangeJson, findEngine } from "../engines.js";
import { listSourceFiles } from "../repository-files.js";

export const isSourcePath = (file) => /\.(c|cc|cpp|cxx|h|hh|hpp|hxx|inl|ipp|tcc|tpp)$/.test(file);

const PROBE = "import clang.cindex as c; c.Index.create(); print(c.conf.get_filename())";
const findPython = () => findEngine("python3", ["-c", PROBE], "python3 with clang.cindex (Debian: python3-clang-19)");

export const engineVersion = () => findPython().version;

export function findExpectedCalls(root, listedFiles = []) {
  const { ORACLE_BUILT_FROM: builtFrom = root } = process.env;
  const { ORACLE_COMPILE_COMMANDS: database = path.join(builtFrom, "build/compile_commands.json") } = process.env;
  const request = { root: builtFrom, database, files: listSourceFiles(root, isSourcePath, listedFiles) };
  return exchangeJson(findPython().command, ["-B", path.join(import.meta.dirname, "call_sites.py")], request);
}
