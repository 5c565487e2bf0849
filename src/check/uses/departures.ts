// Which symbols are really gone from where code looks for them, and what to say of that.
import { conventionsAt, settingsFamilyOf } from "../../languages/registry.js";
import type { Block } from "../../languages/signatures.js";
import { append } from "../../model/collections.js";
import { folderOf, nameOf } from "../../model/paths.js";
import { escapeRegExp, holdsWord, identifiersIn } from "../../model/words.js";
import type { NodeRow } from "../../store/graph-reader.js";
import type { Departure, EditedFile } from "../edit.js";
import { blockOf, formerBlockOf, lineageOf, mayHaveUnwritten } from "../lineage.js";
import type { Scene } from "../scene.js";
import { newImportsFromOutside } from "./imports.js";

export const isMember = ({ kind }: Pick<NodeRow, "kind">): boolean => /^(method|field|enum_member)$/.test(kind);
export const isRenamed = ({ name, successor }: Departure): boolean =>
  successor !== undefined && successor.name !== name;
export const ownerNameOf = ({ qualifiedName }: Departure): string => qualifiedName.split(".").at(-2) ?? "";

export type Departures = ReadonlyMap<string, readonly Departure[]>;

/** By name, the departures after which a use of the old name is surely broken. */
export function sureDepartures(scene: Scene): Departures {
  const generated = new Set(scene.edit.vacated.filter((path) => mayBeGeneratedNow(scene, path)));
  const sure = [...scene.edit.departures.values()].filter((departure) => {
    const { path, name, kind } = departure;
    const file = scene.edit.formerlyAt(path);
    const reader = file && scene.syntaxes.readerOf(path, file.before);
    if (!file || !reader || kind === "constructor" || generated.has(path)) return false;
    if (!isMember(departure) && reader.answersAnyName?.test(file.after)) return false;
    // A file that cannot be parsed seems to have lost all that follows the error.
    const isUnread =
      file.path !== undefined &&
      (!scene.node(file.path) || scene.catalog.faultsIn([file.path]).some(({ cause }) => cause === "syntax"));
    if (isUnread && holdsWord(file.after, name)) return false;
    if (!isRenamed(departure) && isDeclaredOtherwise(scene, departure, file)) return false;
    return !isMember(departure) || isGoneFromType(scene, departure);
  });
  const byName = new Map<string, Departure[]>();
  for (const departure of sure)
    for (const name of [departure.name, ...generatedNamesOf(scene, departure)]) append(byName, name, departure);
  return byName;
}

/** The accessors that went with a field, as `getTotal` does with `total` under Lombok. */
function generatedNamesOf(scene: Scene, departure: Departure): string[] {
  const names = conventionsAt(departure.path).calls.accessorsOf?.(departure) ?? [];
  const owner = names.length > 0 ? ownerOf(scene, departure) : undefined;
  const block = owner && blockOf(scene, owner)?.block;
  return names.filter((name) => block?.generates?.test(name) && !block.members.some((each) => each.name === name));
}

/** Whether the edit supplies the name in a way that declares no symbol, as `cart.total = …`, a table or a macro does. */
function isDeclaredOtherwise(scene: Scene, departure: Departure, { path, added }: EditedFile): boolean {
  const word = escapeRegExp(departure.name);
  const isAssigned = new RegExp(`(\\.|[(,] ?|^)${word} ?=[^=>]`);
  const assignsIt = (file: EditedFile): boolean =>
    [...file.added].some((line) => isAssigned.test(line)) &&
    file.after.toLowerCase().includes(ownerNameOf(departure).toLowerCase());
  if (isMember(departure) && scene.edit.files.some(assignsIt)) return true;
  if (path === undefined || ![...added].some((line) => line.includes("*") || holdsWord(line, departure.name)))
    return false;
  const isInMacroOrTable = scene
    .occurrencesOf(departure.name)
    .some(
      ({ file, kind, line }) => file.path === path && /^(string|unread)$/.test(kind) && !scene.isKept({ path, line }),
    );
  return isInMacroOrTable || newImportsFromOutside(scene, path).some((statement) => statement.includes("*"));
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
  if (conventionsAt(path).modules.isPartial?.(owner)) return !mayBeGeneratedFor(scene, name);
  if (isRenamed(departure)) return departure.kind !== "field" || !placed?.block.isOpen;
  // A new decorator or base may supply what was written out before.
  if (!placed || !lineage)
    return scene.isKept(owner) && !/\.\.\.\w/.test([...(scene.edit.at(owner.path)?.added ?? [])].join());
  if (originsOf(formerBlockOf(scene, placed)) !== originsOf(placed.block)) return false;
  // An id such as `Cart.fmt~Display` is that of a trait's method, for which the trait may have a default.
  return !mayHaveUnwritten(scene, placed, lineage, name) && !/~(?!static|\d)/.test(id);
}

/** Another part of a type may get a member from a generator, as it gets `Total` for a new `_total`. */
function mayBeGeneratedFor({ edit }: Scene, name: string): boolean {
  const stemOf = (word: string): string => word.toLowerCase().replace(/^m?_|(command|async)$/g, "");
  return edit.files.some(({ added }) =>
    [...added].flatMap(identifiersIn).some((word) => stemOf(word) === stemOf(name)),
  );
}

/** What can give a type members: its header, but for the components of a record, which are members themselves. */
function originsOf(block: Block | undefined): string | undefined {
  return (
    block && `${block.header.replace(new RegExp(`(?<=\\b${escapeRegExp(block.name)} ?)\\(.*\\)`), "")} ${block.bases}`
  );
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

/** Whether a file was deleted, and a new line of an ignore file or a build script names it. */
export function mayBeGeneratedNow({ edit }: Scene, path: string): boolean {
  const file = edit.formerlyAt(path);
  if (!file || file.path !== undefined) return false;
  const isNamed = new RegExp(`(?<![\\w.-])${escapeRegExp(nameOf(path))}(?![\\w.])`);
  return edit.files.some(
    ({ path: other = "", added }) =>
      (other.endsWith("ignore") || settingsFamilyOf(other)) && [...added].some((line) => isNamed.test(line)),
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
