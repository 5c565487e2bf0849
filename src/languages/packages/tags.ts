import { join, resolve } from "node:path";
import { folderOf, nameOf } from "../../model/paths.js";
import { gitTextIfPossible } from "../../workspace/git.js";
import { stampAt } from "../../workspace/stamps.js";
import type { Manifest, PackageReader } from "./manifest.js";
import type { ManifestFiles } from "./manifest-files.js";
import { highestFirst } from "./ranges.js";

const USUAL_TAGS = ["v[0-9]*", "[0-9]*.*"];
/** No program that a repository names is started, so a checkout of another owner is read like any other. */
const SETTINGS = { "safe.directory": "*" };

/**
 * The version on disk: the one that the manifest states, or else the highest tag that the checkout descends from. Three
 * commits after `v1.2.0` that is `v1.2.0+3.g5d41402a`.
 */
export function versionOf(manifest: Manifest, reader: PackageReader, files: ManifestFiles): string | undefined {
  if (manifest.version !== undefined) return manifest.version;
  const folder = join(files.root, manifest.folder);
  const ask = (...args: string[]): string[] => gitTextIfPossible(folder, args, { config: SETTINGS })?.split("\n") ?? [];
  const [prefix] = ask("rev-parse", "--show-prefix");
  if (prefix === undefined) return undefined;
  const globs = reader.tagsOf?.(manifest, prefix.replace(/\/$/, "")) ?? USUAL_TAGS;
  const [branch] = ask("symbolic-ref", "--quiet", "HEAD");
  const refs = ["HEAD", branch || "HEAD", "packed-refs", "reftable", folderOf(`refs/tags/${globs[0]}`)];
  for (const file of ask("rev-parse", ...refs.flatMap((name) => ["--git-path", name])).filter(Boolean))
    files.inputs[resolve(folder, file)] = stampAt(resolve(folder, file));
  const [tag] = highestFirst(ask("tag", "--merged", "HEAD", "--no-column", "--list", "--", ...globs), nameOf);
  const [described] = tag ? ask("describe", "--tags", "--abbrev=8", `--match=${tag}`) : [];
  return described?.replace(/^.*\//, "").replace(/-(\d+)-(g[\da-f]+)$/, "+$1.$2");
}
