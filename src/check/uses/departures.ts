// Which symbols are really gone from where code looks for them, and what to say of that.
import { groupBy } from "../../model/collections.js";
import { folderOf } from "../../model/paths.js";
import { escapeRegExp, holdsWord } from "../../model/words.js";
import { occurrencesOf } from "../../query/mentions.js";
import type { NodeRow } from "../../store/graph-reader.js";
import type { Departure, EditedFile } from "../edit.js";
import { blockOf, formerBlockOf, lineageOf, mayHaveUnwritten } from "../lineage.js";
import type { Scene } from "../scene.js";

export const isMember = ({ kind }: Pick<NodeRow, "kind">): boolean => /^(method|field|enum_member)$/.test(kind);
export const isRenamed = ({ name, successor }: Departure): boolean =>
  successor !== undefined && successor.name !== name;
export const ownerNameOf = ({ qualifiedName }: Departure): string => qualifiedName.split(".").at(-2) ?? "";

export type Departures = ReadonlyMap<string, readonly Departure[]>;

/** By name, the departures after which a use of the old name is surely broken. */
export function sureDepartures(scene: Scene): Departures {
  const sure = [...scene.edit.departures.values()].filter((departure) => {
    const { path, name, kind } = departure;
    const file = scene.edit.formerlyAt(path);
    if (!file || !scene.syntaxes.readerOf(path, file.before) || kind === "constructor") return false;
    // A file that cannot be parsed seems to have lost all that follows the error.
    const isUnread =
      file.path !== undefined &&
      (!scene.node(file.path) || scene.catalog.faultsIn([file.path]).some(({ cause }) => cause === "syntax"));
    if (isUnread && holdsWord(file.after, name)) return false;
    if (!isRenamed(departure) && isDeclaredOtherwise(scene, departure, file)) return false;
    return !isMember(departure) || isGoneFromType(scene, departure);
  });
  return groupBy(sure, ({ name }) => name);
}

/** Whether the edit supplies the name in a way that declares no symbol, as `cart.total = …`, a table or a macro does. */
function isDeclaredOtherwise(scene: Scene, departure: Departure, { path, added }: EditedFile): boolean {
  const word = escapeRegExp(departure.name);
  const isAssigned = new RegExp(`(\\.|[(,] ?|^)${word} ?=[^=>]`);
  if (isMember(departure) && scene.edit.files.some((file) => [...file.added].some((line) => isAssigned.test(line))))
    return true;
  if (path === undefined || ![...added].some((line) => line.includes("*") || holdsWord(line, departure.name)))
    return false;
  const isInMacroOrTable = occurrencesOf(scene, departure.name).some(
    ({ file, kind, line }) => file.path === path && /^(string|unread)$/.test(kind) && !scene.isKept({ path, line }),
  );
  return isInMacroOrTable || newImportsFromOutside(scene, path).some((statement) => statement.includes("*"));
}

/** The text of each import that the edit wrote or changed, and that leads to no file of the project. */
export function newImportsFromOutside(scene: Scene, path: string): string[] {
  const importLines = new Set(scene.dependents.importLinesOf(path));
  const rows = scene.sites.importsIn(path);
  const isWithin = (line: number): boolean =>
    importLines.has(line) && !rows.some((row) => row.line === line) && !/\bfrom\b/.test(scene.textAt({ path, line }));
  return rows.flatMap(({ line, target }) => {
    if (target !== null) return [];
    // A list of names follows the module's line, or leads up to it.
    const step = /[({]\s*$/.test(scene.textAt({ path, line }))
      ? 1
      : /^\s*\}/.test(scene.textAt({ path, line }))
        ? -1
        : 0;
    const lines = [line];
    for (let next = line + step; step !== 0 && isWithin(next); next += step) lines.push(next);
    return lines.every((each) => scene.isKept({ path, line: each }))
      ? []
      : lines.map((each) => scene.textAt({ path, line: each })).join("\n");
  });
}

/** A member's uses are judged only while its type is there. If that went too, the uses of the type are what is broken. */
function isGoneFromType(scene: Scene, departure: Departure): boolean {
  const { name, path, line, endLine, id } = departure;
  const owner = ownerOf(scene, departure);
  if (!owner) return false;
  const placed = blockOf(scene, owner);
  const lineage = placed && lineageOf(scene, placed);
  const bases = new Set(lineage?.ancestors.map(({ block }) => block.name));
  const isHeld = (each: NodeRow): boolean =>
    each.owner === owner.ref || bases.has(scene.graph.ownerOf(each)?.name ?? "");
  const body = scene
    .formerLinesOf(path)
    .slice(line - 1, endLine)
    .join("\n");
  const callsBase = new RegExp(`(?<![\\w.])(super(\\(.*\\))?\\.|parent::|base\\.)${escapeRegExp(name)}\\b`).test(body);
  if (callsBase || scene.graph.named(name).some(isHeld)) return false;
  if (isRenamed(departure)) return departure.kind !== "field" || !placed?.block.isOpen;
  // A new decorator or base may supply what was written out before.
  if (!placed || !lineage)
    return scene.isKept(owner) && !/\.\.\.\w/.test([...(scene.edit.at(owner.path)?.added ?? [])].join());
  if (formerBlockOf(scene, placed)?.header !== placed.block.header) return false;
  // An id such as `Cart.fmt~Display` is that of a trait's method, for which the trait may have a default.
  return !mayHaveUnwritten(scene, placed, lineage, name) && !/~(?!static|\d)/.test(id);
}

function ownerOf(scene: Scene, departure: Departure): NodeRow | undefined {
  const { owner, path } = departure;
  if (owner !== undefined) return scene.node(scene.edit.departures.get(owner)?.successor?.id ?? owner);
  // A method that is declared apart from its type.
  const types = scene.graph.named(ownerNameOf(departure)).filter((each) => blockOf(scene, each));
  return (
    types.find((type) => type.path === path) ??
    types.find((type) => types.length === 1 || folderOf(type.path) === folderOf(path))
  );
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
