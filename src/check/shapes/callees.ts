// What a call of a symbol must fit, now and before the edit.
import type { Definition } from "../../languages/signatures.js";
import { holdsWord } from "../../model/words.js";
import type { NodeRow } from "../../store/graph-reader.js";
import { blockOf, formerBlockOf, heirsOf, lineageOf, type PlacedBlock } from "../lineage.js";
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
  const declaring = scene.graph.named(node.name).flatMap(({ path, family }) => (family === node.family ? path : []));
  // A header may declare it again, with default values.
  const included = scene.sites.importsIn(node.path).flatMap(({ target }) => target ?? []);
  const paths = new Set([...declaring, ...included.filter((path) => holdsWord(scene.textOf(path), node.name))]);
  const others = [...paths]
    .flatMap((path) => scene.syntaxOf(path)?.definitions ?? [])
    .filter((each) => each.name === node.name && owners.has(each.owner) && !present.includes(each));
  return { ...callee, present: [...present, ...others], former };
}

function constructorOf(scene: Scene, type: NodeRow): Callee | undefined {
  const placed = type.kind === "class" || type.kind === "struct" ? blockOf(scene, type) : undefined;
  const maker = placed && makerOf(scene, placed);
  if (!maker) return undefined;
  const { path, block } = maker;
  const constructorsIn = (definitions: readonly Definition[]): Definition[] => {
    const written = definitions.filter(({ isConstructor, owner }) => isConstructor && owner === block.name);
    const hasImplied = written.length === 0 && block.bases.length === 0 && type.kind === "class";
    return hasImplied ? [{ ...NO_ARGUMENTS, name: block.name, owner: block.name }] : written;
  };
  const present = constructorsIn(block.members);
  const former = constructorsIn(formerBlockOf(scene, maker)?.members ?? present);
  const line = present[0]?.line ?? 0;
  const node = scene
    .symbolsIn(path)
    .find((each) => each.kind === "constructor" && each.line <= line && line <= each.endLine);
  return { node: node ?? type, present, former, hasChanged: shapeOf(present) !== shapeOf(former) };
}

/** The class whose constructor makes this one. With several bases, or a foreign one, that is not known. */
function makerOf(scene: Scene, placed: PlacedBlock): PlacedBlock | undefined {
  const inherits = !scene.syntaxOf(placed.path)?.reader.hasOverloads;
  const chain = [placed, ...(inherits ? lineageOf(scene, placed).ancestors : [])];
  for (let at = 0; at >= 0; ) {
    const { members, bases } = (chain[at] as PlacedBlock).block;
    if (bases.length === 0 || members.some(({ isConstructor }) => isConstructor)) return chain[at];
    const own = at;
    at = bases.length > 1 ? -1 : chain.findIndex(({ block }, other) => other > own && block.name === bases[0]);
  }
  return undefined;
}
