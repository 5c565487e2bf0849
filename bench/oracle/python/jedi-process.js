import path from "node:path";
import { exchangeJson, findEngine } from "../engines.js";
import { listRepositoryFiles, listSourceFiles } from "../repository-files.js";

export const isSourcePath = (file) => /\.pyi?$/.test(file);

const findPython = () =>
  findEngine("python3", ["-c", "import jedi, sys; print(jedi.__version__, sys.version_info[:2])"], "python3 with jedi");

export const engineVersion = () => findPython().version;

export function askJedi(subject, root, listedFiles = []) {
  const projects = listRepositoryFiles(root)
    .filter((file) => /(^|\/)(pyproject\.toml|setup\.py|setup\.cfg|manage\.py)$/.test(file))
    .map((file) => path.dirname(file));
  const importRoots = [...new Set([".", ...projects])].flatMap((folder) => [path.join(folder, "src"), folder]);
  const request = { subject, root, importRoots, files: listSourceFiles(root, isSourcePath, listedFiles) };
  return exchangeJson(findPython().command, ["-B", path.join(import.meta.dirname, "answer_sites.py")], request);
}
