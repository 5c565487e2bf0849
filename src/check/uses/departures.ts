// Which symbols are really gone from where code looks for them, and what to say of that.
import { groupBy } from "../../model/collections.js";
import { holdsWord } from "../../model/words.js";
import type { NodeRow } from "../../store/graph-reader.js";
import type { Departure } from "../edit.js";
import { blockOf, formerBlockOf, lineageOf, mayHaveUnwritten } from "../lineage.js";
import type { Scene } from "../scene.js";

export const isMember = ({ kind }: Pick<NodeRow, "kind">): boolean => /^(method|field|enum_member)$/.test(kind);
export const isRenamed = ({ name, successor }: Departure): boolean =>
  successor !== undefined && successor.name !== name;
export const ownerNameOf = ({ qualifiedName }: Departure): string => qualifiedName.split(".").at(-2) ?? "";

/** By name, the departures after which a use of the old name is surely broken. */
export function sureDepartures(scene: Scene): Map<string, Departure[]> {
  const sure = [...scene.edit.departures.values()].filter((departure) => {
    const { path, name, kind } = departure;
    const now = scene.edit.formerlyAt(path)?.path;
    if (!scene.syntaxes.readerOf(path, scene.formerLinesOf(path).join("\n")) || kind === "constructor") return false;
    // A file that cannot be parsed seems to have lost all that follows the error.
    const isUnread =
      now !== undefined && (!scene.node(now) || scene.catalog.faultsIn([now]).some(({ cause }) => cause === "syntax"));
    if (isUnread && holdsWord(scene.textOf(now), name)) return false;
    return !isMember(departure) || isGoneFromType(scene, departure);
  });
  return groupBy(sure, ({ name }) => name);
}

/** A member's uses are judged only while its type is there. If that went too, the uses of the type are what is broken. */
function isGoneFromType(scene: Scene, departure: Departure): boolean {
  const { name, path, line, endLine } = departure;
  const owner = ownerOf(scene, departure);
  if (!owner) return false;
  const placed = blockOf(scene, owner);
  const lineage = placed && lineageOf(scene, placed);
  const holders = new Set([owner.name, ...(lineage?.ancestors ?? []).map(({ block }) => block.name)]);
  const isHeld = (each: NodeRow): boolean => {
    const holder = scene.graph.ownerOf(each);
    return holder !== undefined && (holder.name === owner.name ? holder.id === owner.id : holders.has(holder.name));
  };
  if (scene.graph.named(name).some(isHeld)) return false;
  const body = scene
    .formerLinesOf(path)
    .slice(line - 1, endLine)
    .join("\n");
  const overrode = new RegExp(`\\b(super(\\(.*\\))?|parent|base)(\\.|::)${name.replace(/\W/g, "")}\\b`).test(body);
  if (overrode) return false;
  if (isRenamed(departure) && departure.kind !== "field") return true;
  if (isDeclaredOtherwise(scene, departure, owner)) return false;
  if (!placed || !lineage)
    return (
      !scene.edit.symbols.some(({ id }) => id === owner.id) ||
      scene.textOf(owner.path).split("\n")[owner.line - 1] === undefined ||
      scene.isKept(owner)
    );
  // A new decorator or base may supply what was written out before.
  const hasNewHeader = formerBlockOf(scene, placed)?.header !== placed.block.header;
  if (hasNewHeader && !isRenamed(departure)) return false;
  return isRenamed(departure)
    ? !placed.block.isOpen
    : !mayHaveUnwritten(scene, placed, lineage, name) && !/~\D/.test(departure.id);
}

/** Whether the edit gives the name to the type in a way that declares no symbol, as `obj.total = …` or a macro does. */
function isDeclaredOtherwise(scene: Scene, { name, path }: Departure, owner: NodeRow): boolean {
  const word = name.replace(/\W/g, "");
  const gives = new RegExp(`\\.${word}\\s*=(?!=)|\\b${word}\\s*=[^=>]`);
  const inOwnFile = new RegExp(`["']${word}["']|^\\w+!.*\\b${word}\\b|@(property|method).*\\b${word}\\b`);
  return scene.edit.files.some((file) =>
    [...file.added].some(
      (line) => gives.test(line) || ((file.previousPath === path || file.path === owner.path) && inOwnFile.test(line)),
    ),
  );
}

function ownerOf(scene: Scene, departure: Departure): NodeRow | undefined {
  const { owner } = departure;
  if (owner !== undefined) return scene.node(scene.edit.departures.get(owner)?.successor?.id ?? owner);
  // A method that is declared beside its type.
  const [only, other] = scene.graph.named(ownerNameOf(departure)).filter((each) => blockOf(scene, each));
  const folder = departure.path.replace(/[^/]*$/, "");
  return other
    ? scene.graph.named(ownerNameOf(departure)).find(({ path }) => path.replace(/[^/]*$/, "") === folder)
    : only;
}

export function describeLoss(departure: Departure): string {
  const { qualifiedName, path, successor } = departure;
  if (!successor)
    return `\`${qualifiedName}\` was removed from ${path}, and is still used here. Remove this use, or restore it.`;
  if (isRenamed(departure))
    return `\`${qualifiedName}\` was renamed to \`${successor.name}\` at ${successor.path}:${successor.line}. Use the new name here.`;
  return `\`${qualifiedName}\` was moved from ${path} to ${successor.path}. Take it from there.`;
}

export function describeVacated({ edit }: Scene, path: string): string {
  const moved = edit.formerlyAt(path)?.path;
  return moved
    ? `${path} was moved to ${moved}. Update this line.`
    : `${path} was deleted, and is still used here. Update or remove this line.`;
}
