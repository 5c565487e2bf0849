// Edges into another repository lead to what is on disk, which may not be the version that their code was written for.
import { groupBy } from "../model/collections.js";
import { isWithin } from "../model/paths.js";
import type { SiblingLink } from "../model/siblings.js";
import { clip } from "../model/words.js";
import type { Catalog } from "../store/catalog.js";
import type { QueryContext } from "./context.js";
import type { Finding } from "./replies.js";

export interface VersionMismatch {
  readonly package: string;
  readonly required: string;
  /** The manifest that requires it. */
  readonly required_in: string;
  readonly on_disk: string;
  /** The package's folder. */
  readonly folder: string;
}

const SHOWN = 3;

export function versionMismatches(
  catalog: Catalog,
  isWanted: (link: SiblingLink) => boolean = () => true,
): VersionMismatch[] {
  return publicly([...catalog.siblingLinks().values()].flat().filter(isWanted));
}

/**
 * The mismatches that bear on the edges between some files and others: one side requires a package, and the other
 * lies in it. The others are asked for only if there is any mismatch.
 */
export function mismatchesBetween(
  catalog: Catalog,
  files: readonly string[],
  othersOf: () => readonly string[],
): VersionMismatch[] {
  const families = [...catalog.siblingLinks()].filter(([, links]) => links.some((each) => each.otherVersion));
  const others = families.length > 0 ? othersOf() : [];
  return families.flatMap(([family, links]) => {
    // A file that is gone has no family.
    const [one = [], other = []] = [files, others].map((paths) =>
      [...new Set(paths)].filter((path) => (catalog.file(path)?.family ?? family) === family),
    );
    const byName = groupBy(
      links.toSorted((a, b) => b.folder.length - a.folder.length),
      ({ name }) => name,
    );
    const leads = (link: SiblingLink, users: readonly string[], used: readonly string[]): boolean =>
      used.some((path) => isWithin(link.source, path)) &&
      users.some((path) => {
        const around = byName.get(link.name)?.find(({ folder }) => isWithin(folder, path));
        return around?.folder === link.folder && !isWithin(link.source, path);
      });
    return publicly(links.filter((link) => link.otherVersion && (leads(link, one, other) || leads(link, other, one))));
  });
}

/** For files in which a name leads nowhere: it may be one that only the required version of an import has. */
export function filesImportedBy({ graph }: QueryContext, paths: readonly string[]): string[] {
  const refs = graph.byIds(paths).map(({ ref }) => ref);
  return graph.countByFile(graph.adjacent(refs, { direction: "out", kinds: ["imports"] })).map(({ path }) => path);
}

export function describeMismatch({ package: name, required, required_in, on_disk, folder }: VersionMismatch): string {
  const version = on_disk.replace(/\+\d+\.g[\da-f]+$/, " with later commits");
  return `${required_in} requires ${name} ${clip(required, 80)}, but ${folder || "."}/ holds ${version}`;
}

/** One note, or none. */
export function notesOnVersions(mismatches: readonly VersionMismatch[]): string[] {
  const rest = mismatches.length > SHOWN ? [`${mismatches.length - SHOWN} more are in truegraph status`] : [];
  const parts = [...mismatches.slice(0, SHOWN).map(describeMismatch), ...rest];
  return parts.length > 0 ? [`The version on disk is not the required one: ${parts.join("; ")}.`] : [];
}

export function withMismatches<Body>(finding: Finding<Body>, mismatches: readonly VersionMismatch[]): Finding<Body> {
  if (mismatches.length === 0) return finding;
  const body = { ...finding.body, version_mismatches: mismatches };
  return { ...finding, body, notes: [...finding.notes, ...notesOnVersions(mismatches)] };
}

const publicly = (links: readonly SiblingLink[]): VersionMismatch[] =>
  links.flatMap(({ name, required, path, otherVersion, source }) =>
    otherVersion === undefined
      ? []
      : { package: name, required, required_in: path, on_disk: otherVersion, folder: source },
  );
