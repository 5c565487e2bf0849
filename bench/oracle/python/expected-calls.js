/**
 * The call edges that the graph's contract demands, according to jedi.
 *
 * - A site is a call or a bare decorator, on the line of the callee's name. Constructing a class calls the class.
 * - A parameter or a plain local is no target; a local that holds a lambda is an optional one.
 * - A module-level variable or an attribute is a target. For a module-level `a = b.c`, the alias and what it stands
 *   for are alternatives, and the alias is optional when that lies outside the repository.
 * - Overloads, accessors and the assignments of one variable are one target. A stub leads to its source.
 * - jedi does not guess a parameter's type from callers or from pytest fixtures, since no compiler does. It sees the
 *   standard library but no installed package, so that the answers do not depend on the machine.
 */
import path from "node:path";
import { exchangeJson, findEngine } from "../engines.js";
import { listRepositoryFiles, listSourceFiles } from "../repository-files.js";

export const isSourcePath = (file) => /\.pyi?$/.test(file);

const findPython = () =>
  findEngine("python3", ["-c", "import jedi, sys; print(jedi.__version__, sys.version_info[:2])"], "python3 with jedi");

export const engineVersion = () => findPython().version;

export function findExpectedCalls(root, listedFiles = []) {
  const projects = listRepositoryFiles(root)
    .filter((file) => /(^|\/)(pyproject\.toml|setup\.py|setup\.cfg)$/.test(file))
    .map((file) => path.dirname(file));
  const importRoots = [...new Set([".", ...projects])].flatMap((folder) => [path.join(folder, "src"), folder]);
  const request = { root, importRoots, files: listSourceFiles(root, isSourcePath, listedFiles) };
  return exchangeJson(findPython().command, ["-B", path.join(import.meta.dirname, "answer_sites.py")], request);
}
