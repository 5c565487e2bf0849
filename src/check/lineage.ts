// Types as blocks of members, joined by the graph's edges.
import { conventionsAt } from "../languages/registry.js";
import type { Block } from "../languages/signatures.js";
import type { NodeRow } from "../store/graph-reader.js";
import type { SiteRow } from "../store/site-reader.js";
import type { Scene } from "./scene.js";

export interface PlacedBlock {
  readonly path: string;
  readonly block: Block;
}

export interface Lineage {
  /** The nearest first. */
  readonly ancestors: readonly PlacedBlock[];
  /** Whether it or an ancestor has a base whose members are not known. */
  readonly hasForeignBase: boolean;
}

const isInheritance = ({ kind, inferred }: SiteRow): boolean =>
  !inferred && (kind === "extends" || kind === "implements");

export function blockOf(scene: Scene, { path, name, line, endLine }: NodeRow): PlacedBlock | undefined {
  const block = scene
    .syntaxOf(path)
    ?.blocks.find((each) => each.name === name && each.line >= line && each.line <= endLine);
  return block && { path, block };
}

export function nodeOf(scene: Scene, { path, block }: PlacedBlock): NodeRow | undefined {
  return scene
    .symbolsIn(path)
    .findLast(({ name, line, endLine }) => name === block.name && line <= block.line && block.line <= endLine);
}

export function lineageOf(scene: Scene, start: PlacedBlock): Lineage {
  const found = new Map([[start.block, start]]);
  let hasForeignBase = false;
  for (const { path, block } of found.values()) {
    const syntax = scene.syntaxOf(path);
    if (block !== start.block && syntax?.reader.keepsBasesApart) break;
    const bases = scene
      .edgesIn(path)
      .filter((edge) => isInheritance(edge) && syntax?.blockAround(edge.line) === block)
      .flatMap(({ target }) => blockOf(scene, scene.node(target) as NodeRow) ?? []);
    for (const base of bases) found.set(base.block, base);
    const isKnown = (name: string): boolean =>
      bases.some((base) => base.block.name === name) || conventionsAt(path).calls.inertBases?.test(name) === true;
    hasForeignBase ||= !block.bases.every(isKnown);
  }
  return { ancestors: [...found.values()].slice(1), hasForeignBase };
}

/** At any depth. */
export function heirsOf(scene: Scene, start: PlacedBlock): PlacedBlock[] {
  const found = new Map([[start.block, start]]);
  for (const each of found.values()) {
    const node = nodeOf(scene, each);
    for (const { path, line } of node ? scene.sites.into([node.ref]).filter(isInheritance) : []) {
      const block = scene.syntaxOf(path)?.blockAround(line);
      if (block) found.set(block, { path, block });
    }
  }
  return [...found.values()].slice(1);
}

/** The same block before the edit, in its own file or in another that it has left. */
export function formerBlockOf(scene: Scene, { path, block }: PlacedBlock): Block | undefined {
  if (!scene.edit.at(path)) return block;
  const namesakesIn = (blocks: readonly Block[] = []): Block[] => blocks.filter(({ name }) => name === block.name);
  const own = namesakesIn(scene.formerSyntaxOf(path)?.blocks);
  const all =
    own.length > 0
      ? own
      : scene.edit.files.flatMap(({ previousPath, before }) =>
          previousPath === undefined ? [] : namesakesIn(scene.syntaxes.of(previousPath, before)?.blocks),
        );
  const twins = namesakesIn(scene.syntaxOf(path)?.blocks).filter(({ header }) => header === block.header);
  const alike = all.filter(({ header }) => header === block.header);
  return (
    alike[twins.indexOf(block)] ??
    (all.length === 1 && namesakesIn(scene.syntaxOf(path)?.blocks).length === 1 ? all[0] : undefined)
  );
}

/** Whether a type may have a member that no block of the project spells out. */
export function mayHaveUnwritten(scene: Scene, placed: PlacedBlock, lineage: Lineage, name: string): boolean {
  const { universalMembers, inheritedNames } = scene.syntaxOf(placed.path)?.reader ?? {};
  if ([placed, ...lineage.ancestors].some(({ block }) => block.isOpen || block.generates?.test(name))) return true;
  return universalMembers?.test(name) || (lineage.hasForeignBase && (inheritedNames?.test(name) ?? true));
}
