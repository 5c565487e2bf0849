import path from "node:path";
import ts from "typescript5";

/** Groups files by the project in which an editor would open them. All paths are absolute. */
export function groupIntoProjects(root, files) {
  const readConfig = createConfigReader();
  const projects = new Map();
  for (const file of files) {
    const candidates = configPathsAbove(root, file).map(readConfig);
    const owner = candidates.map((config) => findIncludingConfig(config, file, readConfig)).find(Boolean);
    const config = owner ?? candidates[0];
    const key = `${owner ? "included" : "left over"} ${config?.path}`;
    if (!projects.has(key)) projects.set(key, { config, isLeftOver: !owner, files: [] });
    projects.get(key).files.push(file);
  }
  return [...projects.values()].map(({ config, isLeftOver, files }) => {
    const configured = [...(config?.files ?? [])];
    const ambient = configured.filter((file) => /\.d\.[cm]?ts$/.test(file));
    return {
      files,
      rootNames: isLeftOver ? [...ambient, ...files] : configured,
      options: lenientOptions(config?.options ?? {}, isLeftOver),
    };
  });
}

function lenientOptions(options, isLeftOver) {
  return {
    target: ts.ScriptTarget.ESNext,
    jsx: ts.JsxEmit.Preserve,
    ...options,
    allowJs: true,
    traceResolution: false,
    allowSyntheticDefaultImports: true,
    module: ts.ModuleKind.Preserve,
    moduleResolution: ts.ModuleResolutionKind.Bundler,
    // Nothing says that left-over scripts run together, so they must not see each other's globals.
    ...(isLeftOver && { moduleDetection: ts.ModuleDetectionKind.Force }),
  };
}

function configPathsAbove(root, file) {
  const found = [];
  for (let folder = path.dirname(file); ; folder = path.dirname(folder)) {
    found.push(...["tsconfig.json", "jsconfig.json"].map((name) => path.join(folder, name)).filter(ts.sys.fileExists));
    if (folder === root || folder === path.dirname(folder)) return found;
  }
}

function findIncludingConfig(config, file, readConfig, visited = new Set()) {
  if (visited.has(config)) return undefined;
  visited.add(config);
  if (config.files.has(file)) return config;
  return config.references
    .map((reference) => findIncludingConfig(readConfig(reference), file, readConfig, visited))
    .find(Boolean);
}

function createConfigReader() {
  const configs = new Map();
  return (configPath) => {
    if (!configs.has(configPath)) {
      // Errors such as a missing `extends` are normal before an install, and the rest of the config still applies.
      const json = ts.readConfigFile(configPath, ts.sys.readFile).config ?? {};
      const parsed = ts.parseJsonConfigFileContent(json, ts.sys, path.dirname(configPath), undefined, configPath);
      configs.set(configPath, {
        path: configPath,
        options: parsed.options,
        files: new Set(parsed.fileNames.map((file) => path.resolve(file))),
        references: (parsed.projectReferences ?? []).map(ts.resolveProjectReferencePath),
      });
    }
    return configs.get(configPath);
  };
}
