import path from "node:path";
import { listRepositoryFiles } from "../repository-files.js";
import { groupIntoProjects } from "./editor-projects.js";
import { createLenientProgram } from "./lenient-program.js";
import { isSourcePath } from "./source-paths.js";
import { createWorkspaceLookup } from "./workspace-packages.js";

/** Yields each source file with the checker of its project, and holds one project at a time. */
export function* checkedFiles(root, listedFiles = []) {
  const repositoryFiles = listRepositoryFiles(root);
  const workspaceCandidates = createWorkspaceLookup(root, repositoryFiles);
  const sourceFiles = [...new Set([...repositoryFiles, ...listedFiles])].filter(isSourcePath);
  const relativePaths = new Map(sourceFiles.map((file) => [path.join(root, file), file]));
  for (const project of groupIntoProjects(root, relativePaths.keys())) {
    const program = createLenientProgram(root, project, workspaceCandidates);
    const checker = program.getTypeChecker();
    // Git also lists deleted files, and folders linked under a name like `chart.js`. Those have no `sourceFile`.
    for (const file of project.files) {
      yield { file: relativePaths.get(file), sourceFile: program.getSourceFile(file), checker };
    }
  }
}
