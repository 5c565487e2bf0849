// What a call of a symbol must fit, now and before the edit.
import type { Definition } from "../../languages/signatures.js";
import type { NodeRow } from "../../store/graph-reader.js";
import { blockOf, heirsOf, lineageOf } from "../lineage.js";
import type { Scene } from "../scene.js";
import { shapeOf } from "./fit.js";

export interface Callee {
  /** The symbol that declares the parameters. For a class, that may be the constructor of a base. */
  readonly node: NodeRow;
  /** Its overloads and variants. A call must fit one. */
  readonly present: readonly Definition[];
  /** None if it is new. */
  readonly former: readonly Definition[];
  readonly hasChanged: boolean;
}

/** What a class without a constructor and without a base is made by. */
const NO_ARGUMENTS = { line: 0, parameters: [], isConstructor: true } as const;

const twinsIn = (definitions: readonly Definition[] = [], { name, owner }: Definition): Definition[] =>
  definitions.filter((each) => each.name === name && each.owner === owner);

/** In its own file, or else in one that it has left. */
export function formerDefinitionsOf(scene: Scene, path: string, definition: Definition): Definition[] {
  const own = twinsIn(scene.formerSyntaxOf(path)?.definitions, definition);
  if (own.length > 0) return own;
  return [...scene.edit.departures.values()]
    .filter(
      ({ name, qualifiedName }) =>
        name === definition.name && (definition.owner === "" || qualifiedName.includes(definition.owner)),
    )
    .flatMap(({ path }) =>
      twinsIn(scene.syntaxes.of(path, scene.formerLinesOf(path).join("\n"))?.definitions, definition),
    );
}

export function calleeOf(scene: Scene, node: NodeRow): Callee | undefined {
  const { path, name, line, endLine } = node;
  const syntax = scene.syntaxOf(path);
  const own = syntax?.definitions.find(
    (each) =>
      each.name === name &&
      each.line >= line &&
      each.line <= endLine &&
      !(each.isConstructor && node.kind !== "constructor"),
  );
  if (!syntax || !own) return constructorOf(scene, node);
  const [present, former] = [twinsIn(syntax.definitions, own), formerDefinitionsOf(scene, path, own)];
  const callee = { node, present, former, hasChanged: shapeOf(present) !== shapeOf(former) };
  return syntax.reader.hasOverloads && !own.isConstructor ? withOtherOverloads(scene, callee) : callee;
}

/** An overload may be inherited, or be declared in another file. */
function withOtherOverloads(scene: Scene, callee: Callee): Callee {
  const { node, present, former } = callee;
  const owner = scene.graph.ownerOf(node);
  const placed = owner && blockOf(scene, owner);
  const relatives = placed ? [...lineageOf(scene, placed).ancestors, ...heirsOf(scene, placed)] : [];
  const owners = new Set([present[0]?.owner, ...relatives.map(({ block }) => block.name)]);
  const paths = new Set(
    scene.graph.named(node.name).flatMap(({ path, family }) => (family === node.family ? path : [])),
  );
  const others = [...paths]
    .flatMap((path) => scene.syntaxOf(path)?.definitions ?? [])
    .filter((each) => each.name === node.name && owners.has(each.owner) && !present.includes(each));
  return { ...callee, present: [...present, ...others], former };
}

function constructorOf(scene: Scene, type: NodeRow): Callee | undefined {
  const placed = type.kind === "class" || type.kind === "struct" ? blockOf(scene, type) : undefined;
  if (!placed) return undefined;
  const { ancestors, hasForeignBase } = lineageOf(scene, placed);
  const inherits = !scene.syntaxOf(type.path)?.reader.hasOverloads;
  const chain = [placed, ...(inherits ? ancestors : [])];
  const at = chain.findIndex(({ block }) => block.members.some(({ isConstructor }) => isConstructor));
  const { path, block } = chain[at] ?? placed;
  // With several bases, or a foreign one on the way, the constructor may be another's.
  const isStraight = chain.slice(0, Math.max(0, at)).every((each) => each.block.bases.length <= 1);
  if (!isStraight || (at < 0 && (hasForeignBase || chain.some((each) => each.block.bases.length > 0))))
    return undefined;
  const constructorsIn = (definitions: readonly Definition[]): Definition[] => {
    const written = definitions.filter(({ isConstructor, owner }) => isConstructor && owner === block.name);
    return written.length > 0 || block.bases.length > 0
      ? written
      : [{ ...NO_ARGUMENTS, name: block.name, owner: block.name }];
  };
  const present = constructorsIn(block.members);
  const before = scene.formerSyntaxOf(path);
  const former = before?.blocks.some(({ name }) => name === block.name) ? constructorsIn(before.definitions) : [];
  const node = scene
    .symbolsIn(path)
    .find(
      ({ kind, line, endLine }) =>
        kind === "constructor" && line <= (present[0]?.line ?? 0) && (present[0]?.line ?? 0) <= endLine,
    );
  return { node: node ?? type, present, former, hasChanged: shapeOf(present) !== shapeOf(former) };
}
