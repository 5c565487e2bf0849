import { join, resolve } from "node:path";
import { folderOf, nameOf } from "../../model/paths.js";
import { gitTextIfPossible } from "../../workspace/git.js";
import { hasChanged, stampAt } from "../../workspace/stamps.js";
import type { Manifest, PackageReader } from "./manifest.js";
import type { ManifestFiles } from "./manifest-files.js";
import { highestFirst } from "./ranges.js";

const USUAL_TAGS = ["v[0-9]*", "[0-9]*.*"];

interface Tagged {
  readonly version: string | undefined;
  /** Of the files in which git keeps the checkout's commit and the tags. */
  readonly stamps: Readonly<Record<string, string>>;
}

/** The manifests are read again whenever a source comes or goes, and asking git takes five processes. */
const known = new Map<string, Tagged>();

/**
 * The version on disk: the one that the manifest states, or else the highest tag that the checkout descends from. Three
 * commits after `v1.2.0` that is `v1.2.0+3.g5d41402a`.
 */
export function versionOf(manifest: Manifest, reader: PackageReader, files: ManifestFiles): string | undefined {
  if (manifest.version !== undefined) return manifest.version;
  const folder = join(files.root, manifest.folder);
  const key = `${folder}\0${manifest.name}`;
  const before = known.get(key);
  const isCurrent = before && Object.keys(before.stamps).length > 0 && !hasChanged(before.stamps);
  const tagged = isCurrent ? before : readTag(folder, (place) => reader.tagsOf?.(manifest, place) ?? USUAL_TAGS);
  known.set(key, tagged);
  Object.assign(files.inputs, tagged.stamps);
  return tagged.version;
}

function readTag(folder: string, globsAt: (place: string) => readonly string[]): Tagged {
  // These commands start no program that a repository names, so a checkout of another owner is read like any other.
  const ask = (...args: string[]): string[] =>
    gitTextIfPossible(folder, args, { config: { "safe.directory": "*" } })?.split("\n") ?? [];
  const [prefix] = ask("rev-parse", "--show-prefix");
  if (prefix === undefined) return { version: undefined, stamps: {} };
  const globs = globsAt(prefix.replace(/\/$/, ""));
  const [branch] = ask("symbolic-ref", "--quiet", "HEAD");
  const refs = ["HEAD", branch || "HEAD", "packed-refs", "reftable", folderOf(`refs/tags/${globs[0]}`)];
  const places = ask("rev-parse", ...refs.flatMap((name) => ["--git-path", name])).filter(Boolean);
  const stamps = Object.fromEntries(places.map((each) => resolve(folder, each)).map((file) => [file, stampAt(file)]));
  const [tag] = highestFirst(ask("tag", "--merged", "HEAD", "--no-column", "--list", "--", ...globs), nameOf);
  const [described] = tag ? ask("describe", "--tags", "--abbrev=8", `--match=${tag}`) : [];
  return { version: described && nameOf(described).replace(/-(\d+)-(g[\da-f]+)$/, "+$1.$2"), stamps };
}
