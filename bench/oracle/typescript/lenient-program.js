import path from "node:path";
import ts from "typescript5";

// Parsing the standard library anew would take most of the time in a repository of many small projects.
const standardLibraryFiles = new Map();

/** Builds a program in which imports of workspace packages lead to their sources. */
export function createLenientProgram(root, { rootNames, options }, workspaceCandidates) {
  const host = ts.createCompilerHost(options, true);
  const libraryFolder = path.dirname(ts.getDefaultLibFilePath(options));
  const parseFile = host.getSourceFile;
  const resolutions = ts.createModuleResolutionCache(root, (name) => name, options);

  host.getCurrentDirectory = () => root;
  host.getSourceFile = (fileName, ...rest) => {
    if (path.dirname(fileName) !== libraryFolder) return parseFile(fileName, ...rest);
    if (!standardLibraryFiles.has(fileName)) standardLibraryFiles.set(fileName, parseFile(fileName, ...rest));
    return standardLibraryFiles.get(fileName);
  };
  host.resolveModuleNameLiterals = (literals, importer, _reference, _options, importingFile) =>
    literals.map((literal) => {
      const mode = ts.getModeForUsageLocation(importingFile, literal, options);
      const resolve = (name) => ts.resolveModuleName(name, importer, options, host, resolutions, undefined, mode);
      const direct = resolve(literal.text);
      if (direct.resolvedModule) return direct;
      for (const candidate of workspaceCandidates(literal.text, path.resolve(importer))) {
        const mapped = resolve(candidate);
        // The checker asserts that a specifier has a TypeScript extension if its resolution used one.
        if (mapped.resolvedModule)
          return { resolvedModule: { ...mapped.resolvedModule, resolvedUsingTsExtension: false } };
      }
      return direct;
    });
  return ts.createProgram({ rootNames, options, host });
}
