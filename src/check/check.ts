// What an edit broke. The present graph and the two versions of each edited file settle most of that. Where a name or a
// link leads nowhere now, only the past can say whether it ever did, so the files in question are resolved as they were.
import { type Rewinding, rewind } from "../indexer/rewind.js";
import { languageOf, supportFor } from "../languages/registry.js";
import { counted } from "../model/words.js";
import type { Connection } from "../store/connection.js";
import type { Edit } from "./edit.js";
import { inOrder, type Problem } from "./problem.js";
import { Scene, Snapshot } from "./scene.js";
import { CallCheck } from "./shapes/calls.js";
import { problemsOfConversions } from "./shapes/conversions.js";
import { problemsOfHeirs } from "./shapes/heirs.js";
import type { Syntaxes } from "./syntax.js";
import { sureDepartures } from "./uses/departures.js";
import { lostImports, suspectImports } from "./uses/lost-imports.js";
import { lostLinks, mayHaveLostLinks } from "./uses/lost-links.js";
import { lostUses, plainlyLostUses } from "./uses/lost-uses.js";
import { findSuspects } from "./uses/suspects.js";
import { writtenNames } from "./uses/written-names.js";

export interface Outcome {
  readonly problems: readonly Problem[];
  /** What could not be checked. */
  readonly notes: readonly string[];
}

/** The index must be current. */
export async function checkEdit(root: string, index: Connection, edit: Edit, syntaxes: Syntaxes): Promise<Outcome> {
  const scene = new Scene(root, index, edit, syntaxes);
  const departures = sureDepartures(scene);
  const suspects = findSuspects(scene, departures);
  const uses = suspects.filter(({ plainlyMeant }) => !plainlyMeant);
  const imports = suspectImports(scene, departures);
  const wantsLinks = mayHaveLostLinks(scene, departures);
  const calls = new CallCheck(scene);
  const misfits = calls.suspects();
  const wanted = [
    ...new Set([...uses, ...imports].map(({ path }) => path).concat(misfits.map(({ file_path }) => file_path))),
  ];
  const lost =
    wanted.length > 0 || wantsLinks
      ? await rewind(root, index, rewinding(edit, wanted, wantsLinks), (connection) => {
          const past = new Snapshot(root, connection);
          const ofImports = lostImports(scene, past, imports, departures);
          // One import of a file that went stands for all that it gave.
          const isImplied = (use: Problem): boolean =>
            ofImports.some(({ file_path, cause }) => file_path === use.file_path && use.cause.startsWith(`${cause}#`));
          const ofUses = lostUses(scene, past, uses, departures).filter((use) => !isImplied(use));
          const ofLinks = wantsLinks ? lostLinks(scene, past, departures) : [];
          return [...ofImports, ...ofUses, ...ofLinks, ...calls.confirmed(misfits, past)];
        })
      : [];
  const others = [
    ...plainlyLostUses(scene, suspects),
    ...writtenNames(scene, departures),
    ...calls.problems(),
    ...problemsOfHeirs(scene),
    ...problemsOfConversions(scene),
  ];
  return { problems: inOrder([...lost, ...others]), notes: notesOn(scene) };
}

/** Names are resolved within a family, so only links need the past of the others. */
function rewinding({ files }: Edit, wanted: readonly string[], wantsLinks: boolean): Rewinding {
  const families = new Set(wanted.map((path) => supportFor(path)?.id));
  const needed = files.filter(
    ({ path, previousPath = path ?? "", before }) => wantsLinks || families.has(supportFor(previousPath, before)?.id),
  );
  const texts = new Map([
    ...needed.flatMap(({ path }) => (path === undefined ? [] : [[path, undefined] as const])),
    ...needed.flatMap(({ previousPath, before }) =>
      previousPath === undefined ? [] : [[previousPath, before] as const],
    ),
  ]);
  return { texts, wanted, wantsLinks };
}

function notesOn({ edit, catalog, syntaxes }: Scene): string[] {
  const paths = edit.files.flatMap(({ path, previousPath }) => path ?? previousPath ?? []);
  const unread = new Set(paths.flatMap((path) => (syntaxes.readerOf(path) ? [] : (languageOf(path) ?? []))));
  const [fault, ...more] = catalog.faultsIn(paths.filter((path) => syntaxes.readerOf(path)));
  const others = more.length > 0 ? ` and ${counted(more.length, "other file")}` : "";
  return [
    ...(unread.size > 0 ? [`Changes to ${[...unread].join(" and ")} code are not checked.`] : []),
    ...(fault ? [`${fault.path}${others} could be checked only in part (line ${fault.line}: ${fault.message}).`] : []),
  ];
}
