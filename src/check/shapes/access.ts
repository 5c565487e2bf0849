// Uses that a symbol's new modifiers no longer allow: it was made private, or is no longer static.
import { conventionsAt } from "../../languages/registry.js";
import { type Access, REACHES } from "../../languages/signatures.js";
import { escapeRegExp } from "../../model/words.js";
import type { FileLine, NodeRow } from "../../store/graph-reader.js";
import { heirsOf, lineageOf, type PlacedBlock } from "../lineage.js";
import { type Problem, problemAt } from "../problem.js";
import type { Scene } from "../scene.js";
import type { FileSyntax } from "../syntax.js";

const OPEN_TO = { type: "its own type", package: "its own package or module", heirs: "its type and the heirs of that" };

interface Restriction {
  readonly node: NodeRow;
  readonly was: Access;
  readonly is: Access;
}

/** A compiler may name no target for a use that it refuses. Those are doubts: problems if they led to the symbol before. */
export function problemsOfAccess(scene: Scene): { problems: Problem[]; doubts: Problem[] } {
  const restrictions = scene.editedSources.flatMap((path) => restrictionsIn(scene, path));
  const problems = restrictions.flatMap((each) =>
    usesOf(scene, each.node).flatMap((place) => judge(scene, each, place, false)),
  );
  const doubts = restrictions.flatMap((each) =>
    scene
      .occurrencesOf(each.node.name)
      .filter(({ kind, file }) => /^(name|member|key)$/.test(kind) && file.family === each.node.family)
      .flatMap(({ file: { path }, line }) => judge(scene, each, { path, line }, true)),
  );
  return { problems, doubts };
}

/** Those with a proven edge, and callables such as `[Cart::class, "total"]`. */
function usesOf(scene: Scene, node: NodeRow): FileLine[] {
  const callable = new RegExp(
    `\\[${escapeRegExp(scene.graph.ownerOf(node)?.name ?? node.name)}::class, *["']${escapeRegExp(node.name)}["']`,
  );
  const inStrings = scene
    .occurrencesOf(node.name)
    .map(({ file: { path }, line }) => ({ path, line }))
    .filter((place) => callable.test(scene.textAt(place)))
    .filter(({ path, line }) => scene.edgesAt(path, line).some(({ target }) => scene.node(target)?.ref === node.owner));
  const edges = scene.sites
    .into([node.ref, ...bodiesOf(scene, node)])
    .filter(({ inferred, kind }) => !inferred && (kind === "calls" || kind === "references"));
  return [...edges, ...inStrings];
}

/** Where a function is defined apart from its prototype, calls lead to the body. */
function bodiesOf(scene: Scene, { ref, path, qualifiedName }: NodeRow): number[] {
  return (conventionsAt(path).modules.definesApart ? scene.sites.into([ref]) : [])
    .flatMap(({ kind, source }) => (kind === "overrides" && scene.node(source)) || [])
    .flatMap((body) => (body.qualifiedName === qualifiedName ? body.ref : []));
}

/** A name that its type declares twice, as overloads do, is left out: an edge may not tell which is meant. */
function restrictionsIn(scene: Scene, path: string): Restriction[] {
  const byName = (syntax: FileSyntax | undefined): Map<string, Access | undefined> => {
    const found = new Map<string, Access | undefined>();
    for (const access of syntax?.accesses ?? []) {
      const key = `${syntax?.blockAround(access.line)?.name} ${access.name}`;
      found.set(key, found.has(key) ? undefined : access);
    }
    return found;
  };
  const former = byName(scene.formerSyntaxOf(path));
  return [...byName(scene.syntaxOf(path))].flatMap(([key, is]) => {
    const was = former.get(key);
    if (!is || !was || (REACHES.indexOf(is.reach) >= REACHES.indexOf(was.reach) && is.isStatic === was.isStatic))
      return [];
    const node = scene
      .symbolsIn(path)
      .findLast(({ name, line, endLine }) => name === is.name && line <= is.line && is.line <= endLine);
    return node ? { node, was, is } : [];
  });
}

function judge(scene: Scene, restriction: Restriction, place: FileLine, isUnresolved: boolean): Problem | [] {
  const { node, was, is } = restriction;
  const reader = scene.syntaxOf(place.path)?.reader;
  if (!reader || scene.codeAt(place) === "" || scene.expectsError(place)) return [];
  const where = `\`${node.qualifiedName}\` at ${node.path}:${is.line}`;
  if (
    is.reach !== "everywhere" &&
    is.reach !== was.reach &&
    !reader.isLoose?.(place.path) &&
    !mayReach(scene, restriction, place)
  )
    return problemAt(
      place,
      node.id,
      `${where} is now open only to ${OPEN_TO[is.reach]}. Remove this use, or open it again.`,
    );
  if (is.isStatic === was.isStatic || !(isUnresolved || (was.isStatic && isCalledOnType(scene, restriction, place))))
    return [];
  const advice = is.isStatic ? "is now static. Use it through its type" : "is no longer static. Use it on an instance";
  return problemAt(place, node.id, `${where} ${advice}.`);
}

/** The types around a symbol, the outermost first. */
function ownersOf(scene: Scene, { node, is }: Restriction): PlacedBlock[] {
  const blocks = scene.syntaxOf(node.path)?.blocksAround(is.line) ?? [];
  return blocks.flatMap((block) => (block.name === node.name ? [] : { path: node.path, block }));
}

/** Whether a line is in one of some types or of their relatives, also where a part or a method is written apart. */
function isInside(
  scene: Scene,
  { path, line }: FileLine,
  owners: readonly PlacedBlock[],
  orRelatives: boolean,
): boolean {
  const types = orRelatives ? relativesOf(scene, owners) : owners;
  const around = [
    ...(scene.syntaxOf(path)?.blocksAround(line) ?? []).flatMap(({ name, bases }) => [
      name,
      ...(orRelatives ? bases : []),
    ]),
    ...(scene.graph.around(path, line)?.qualifiedName.split(".") ?? []),
  ];
  return types.some(({ block }) => around.includes(block.name));
}

function relativesOf(scene: Scene, types: readonly PlacedBlock[]): PlacedBlock[] {
  return types.flatMap((each) => [each, ...heirsOf(scene, each), ...lineageOf(scene, each).ancestors]);
}

function mayReach(scene: Scene, restriction: Restriction, place: FileLine): boolean {
  const { node, is } = restriction;
  const [reader, owners] = [scene.syntaxOf(node.path)?.reader, ownersOf(scene, restriction)];
  const [file, home] = [place, node].map(({ path }) => ({ path, text: scene.textOf(path) }));
  if (is.reach !== "type" && file && home && reader?.isInPackageOf?.(file, home)) return true;
  if (is.reach === "package") return false;
  // `cart["total"]` gets past `private`, and a hook such as `__get` may answer in its place.
  const isQuoted = new RegExp(`\\[["']${escapeRegExp(node.name)}["']\\]`).test(scene.textAt(place));
  const owner = scene.graph.ownerOf(node);
  const isPartial = owner && conventionsAt(node.path).modules.isPartial?.(owner);
  if (isQuoted || (!isPartial && owners.some(({ block }) => block.isOpen))) return true;
  return isInside(scene, place, owners, is.reach === "heirs");
}

/** Inside a type or an heir, `Cart::total()` may be a call on the present instance. */
function isCalledOnType(scene: Scene, restriction: Restriction, place: FileLine): boolean {
  const owner = ownersOf(scene, restriction).at(-1);
  if (!owner || isInside(scene, place, [owner], true)) return false;
  const { name } = owner.block;
  const call = new RegExp(`(?<![\\w$]|new )${escapeRegExp(name)}(\\.|::)${escapeRegExp(restriction.node.name)}\\(`);
  // A property may bear the name of its type.
  const namesakes = scene.edgesAt(place.path, place.line).filter(({ targetName }) => targetName === name);
  return call.test(scene.textAt(place)) && namesakes.some(({ target }) => scene.node(target)?.path === owner.path);
}
