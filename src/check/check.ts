// What an edit broke. The present graph and the two versions of each edited file settle most of that. Where a name or a
// link leads nowhere now, only the past can say whether it ever did.

import { languageOf } from "../languages/registry.js";
import { counted } from "../model/words.js";
import { mismatchesBetween, notesOnVersions } from "../query/versions.js";
import type { Connection } from "../store/connection.js";
import type { Edit } from "./edit.js";
import { type Past, withPast } from "./past.js";
import { inOrder, type Problem } from "./problem.js";
import { Scene } from "./scene.js";
import { problemsOfAccess } from "./shapes/access.js";
import { CallCheck } from "./shapes/calls.js";
import { problemsOfConversions } from "./shapes/conversions.js";
import { problemsOfHeirs } from "./shapes/heirs.js";
import { problemsOfListings } from "./shapes/listings.js";
import { problemsOfPrototypes } from "./shapes/prototypes.js";
import type { Syntaxes } from "./syntax.js";
import { sureDepartures } from "./uses/departures.js";
import { lostFixtures, lostRouteNames } from "./uses/given-names.js";
import { lostBindings } from "./uses/lost-bindings.js";
import { importsOfDroppedNames, lostImports, suspectImports } from "./uses/lost-imports.js";
import { lostLinks, mayHaveLostLinks } from "./uses/lost-links.js";
import { lostUses, plainlyLostUses } from "./uses/lost-uses.js";
import { findSuspects } from "./uses/suspects.js";
import { writtenNames } from "./uses/written-names.js";
import { misplacedTypes, writtenPaths } from "./uses/written-paths.js";

export interface Outcome {
  readonly problems: readonly Problem[];
  /** What could not be checked, and what else bears on the problems. */
  readonly notes: readonly string[];
}

/** The index must be current. */
export async function checkEdit(root: string, index: Connection, edit: Edit, syntaxes: Syntaxes): Promise<Outcome> {
  const scene = new Scene(root, index, edit, syntaxes);
  const departures = sureDepartures(scene);
  const suspects = findSuspects(scene, departures);
  const [calls, access] = [new CallCheck(scene), problemsOfAccess(scene)];
  const evident = [
    ...plainlyLostUses(scene, suspects),
    ...lostBindings(scene, departures),
    ...importsOfDroppedNames(scene),
    ...writtenNames(scene, departures),
    ...writtenPaths(scene),
    ...lostRouteNames(scene),
    ...lostFixtures(scene, departures),
    ...misplacedTypes(scene),
    ...access.problems,
    ...calls.problems(),
    ...problemsOfHeirs(scene),
    ...problemsOfListings(scene),
    ...problemsOfConversions(scene),
    ...problemsOfPrototypes(scene),
  ];
  const uses = suspects.filter(({ plainlyMeant }) => !plainlyMeant);
  const imports = suspectImports(scene, departures);
  const doubts = [...access.doubts, ...calls.doubts()];
  const paths = new Set([
    ...[...uses, ...imports].map(({ path }) => path),
    ...doubts.map(({ file_path }) => file_path),
  ]);
  const wanted = { paths: [...paths], links: mayHaveLostLinks(scene, departures) };
  const lostSince = (past: Past): Problem[] => {
    const ofImports = lostImports(scene, past, imports, departures);
    // One import of a file that went stands for all that it gave.
    const isImplied = (use: Problem): boolean =>
      ofImports.some(({ file_path, cause }) => file_path === use.file_path && use.cause.startsWith(`${cause}#`));
    return [
      ...ofImports,
      ...lostUses(scene, past, uses, departures).filter((use) => !isImplied(use)),
      ...(wanted.links ? lostLinks(scene, past.links, departures) : []),
      ...doubts.filter((doubt) => past.confirms(doubt)),
    ];
  };
  const lost = paths.size > 0 || wanted.links ? await withPast(scene, index, wanted, lostSince) : [];
  const problems = inOrder([...lost, ...evident]);
  return { problems, notes: notesOn(scene, problems) };
}

function notesOn({ edit, catalog, syntaxes }: Scene, problems: readonly Problem[]): string[] {
  const paths = edit.files.flatMap(({ path, previousPath }) => path ?? previousPath ?? []);
  const unread = new Set(paths.flatMap((path) => (syntaxes.readerOf(path) ? [] : (languageOf(path) ?? []))));
  const [fault, ...more] = catalog.faultsIn(paths.filter((path) => syntaxes.readerOf(path)));
  const others = more.length > 0 ? ` and ${counted(more.length, "other file")}` : "";
  return [
    ...notesOnVersions(mismatchesBetween(catalog, paths, () => problems.map(({ file_path }) => file_path))),
    ...(unread.size > 0 ? [`Changes to ${[...unread].join(" and ")} code are not checked.`] : []),
    ...(fault ? [`${fault.path}${others} could be checked only in part (line ${fault.line}: ${fault.message}).`] : []),
  ];
}
