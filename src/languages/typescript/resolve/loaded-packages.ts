import type { ModuleAnswer } from "../projects/module-resolution.js";

/** What a file brings into a program besides indexed files. A `/// <reference>` can load anything, so its file counts. */
export function packagesLoadedBy(path: string, text: string, answers: readonly ModuleAnswer[]): string[] {
  const packages = answers.flatMap(({ installed }) =>
    installed ? `${installed.resolvedFileName.replace(/^.*?node_modules\//, "")} ${installed.packageId?.version}` : [],
  );
  return /^\/\/\/\s*<reference/m.test(text) ? [...packages, `references of ${path}`] : packages;
}
