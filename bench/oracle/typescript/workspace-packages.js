import path from "node:path";
import picomatch from "picomatch";
import ts from "typescript5";
import { parse as parseYaml } from "yaml";

/** Returns a function from a bare specifier to the paths, likeliest first, at which its source may lie. */
export function createWorkspaceLookup(root, repositoryFiles) {
  const packages = repositoryFiles
    .filter((file) => path.basename(file) === "package.json")
    .map((file) => ({
      folder: path.join(root, path.dirname(file)),
      manifest: ts.readConfigFile(path.join(root, file), ts.sys.readFile).config ?? {},
    }));
  const members = packages.flatMap((owner) => workspaceMembers(owner, packages));

  return (specifier, importer) => {
    const [, name, rest] = /^((?:@[^/]+\/)?[^./#][^/]*)(.*)$/.exec(specifier) ?? [];
    if (!name) return [];
    const enclosing = packages
      .filter(({ folder }) => importer.startsWith(folder + path.sep))
      .sort((first, second) => second.folder.length - first.folder.length);
    const found =
      enclosing.map((owner) => linkedDependency(owner, name, packages)).find(Boolean) ??
      [...enclosing, ...members].find(({ manifest }) => manifest.name === name);
    return found ? sourceCandidates(found, `.${rest}`) : [];
  };
}

function workspaceMembers({ folder, manifest }, packages) {
  const pnpmWorkspace = parseYaml(ts.sys.readFile(path.join(folder, "pnpm-workspace.yaml")) ?? "");
  const globs = pnpmWorkspace?.packages ?? manifest.workspaces?.packages ?? manifest.workspaces;
  if (!Array.isArray(globs)) return [];
  const ignore = globs.filter((glob) => glob.startsWith("!")).map((glob) => glob.slice(1));
  const isMember = picomatch(
    globs.filter((glob) => !glob.startsWith("!")),
    { ignore },
  );
  return packages.filter((candidate) => isMember(path.relative(folder, candidate.folder)));
}

function linkedDependency({ folder, manifest }, name, packages) {
  const version = manifest.dependencies?.[name] ?? manifest.devDependencies?.[name];
  const linkedPath = /^(?:file|link):(.+)$/.exec(version)?.[1];
  return linkedPath && packages.find((candidate) => candidate.folder === path.resolve(folder, linkedPath));
}

function sourceCandidates({ folder, manifest }, subpath) {
  const legacyEntries = subpath === "." ? [manifest.source, manifest.types, manifest.module, manifest.main] : [];
  const entries = [
    ...exportedEntries(manifest.exports, subpath),
    ...legacyEntries.filter((entry) => typeof entry === "string"),
    subpath === "." ? "index" : subpath,
  ];
  return [...entries, ...entries.flatMap(unbuiltForms)].map((entry) => path.join(folder, entry));
}

/** Build output mirrors the sources below up to two folders of its own, as in `dist/esm/index.js`. */
function unbuiltForms(entry) {
  const segments = path.posix
    .normalize(entry)
    .replace(/(\.d)?\.[cm]?[jt]sx?$/, "")
    .split("/");
  const tails = [0, 1, 2].map((dropped) => segments.slice(dropped).join("/")).filter(Boolean);
  return [...tails.map((tail) => `src/${tail}`), ...tails];
}

function exportedEntries(exported, subpath) {
  const hasSubpaths = Object.keys(exported ?? {}).some((key) => key.startsWith("."));
  const bySubpath = hasSubpaths ? exported : { ".": exported };
  if (subpath in bySubpath) return entriesOfEveryCondition(bySubpath[subpath]);
  return Object.entries(bySubpath).flatMap(([pattern, conditions]) => {
    const [prefix, suffix] = pattern.split("*");
    if (suffix === undefined || !subpath.startsWith(prefix) || !subpath.endsWith(suffix)) return [];
    const matched = subpath.slice(prefix.length, subpath.length - suffix.length);
    return entriesOfEveryCondition(conditions).map((entry) => entry.split("*").join(matched));
  });
}

function entriesOfEveryCondition(conditions) {
  if (typeof conditions === "string") return [conditions];
  return Object.values(conditions ?? {}).flatMap(entriesOfEveryCondition);
}
