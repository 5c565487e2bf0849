// What a call of a symbol must fit, now and before the edit.
import type { Block, Definition, Parameter } from "../../languages/signatures.js";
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

/** Gives a block as it is, or as it was. */
type Version = (placed: PlacedBlock) => Block | undefined;

/** What a class without a constructor and without a base is made by. */
const NO_ARGUMENTS = { line: 0, parameters: [], isConstructor: true } as const;

const twinsIn = (definitions: readonly Definition[] = [], { name, owner }: Definition): Definition[] =>
  definitions.filter((each) => each.name === name && each.owner === owner);

/** In its own file, or else in one that it has left. */
function formerDefinitionsOf(scene: Scene, path: string, definition: Definition): Definition[] {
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
  const twins = twinsIn(syntax.definitions, own);
  const present = withNamedKeys(scene, node, twins, ({ block }) => block);
  const former = withNamedKeys(scene, node, formerDefinitionsOf(scene, path, own), (each) =>
    formerBlockOf(scene, each),
  );
  const callee = { node, present, former, hasChanged: shapeOf(present) !== shapeOf(former) };
  return syntax.reader.hasOverloads ? withOtherOverloads(scene, { ...callee, present: twins }) : callee;
}

/** Gives a parameter such as `options: Options` the keys which that type requires, in one version. */
function withNamedKeys(
  scene: Scene,
  node: NodeRow,
  definitions: readonly Definition[],
  version: Version,
): Definition[] {
  const withKeys = (parameter: Parameter): Parameter => {
    const { keysOf } = parameter;
    if (keysOf === undefined) return parameter;
    const edge = scene
      .edgesIn(node.path)
      .find(
        ({ targetName, line, inferred }) =>
          targetName === keysOf && !inferred && line >= node.line && line <= node.endLine,
      );
    const type = keysOf === node.name ? node : edge && scene.node(edge.target);
    const placed = type && /^(interface|type)$/.test(type.kind) ? blockOf(scene, type) : undefined;
    if (!placed) return parameter;
    // A base may be cut down on its way, as by `Partial<Base>`, which then counts as foreign.
    const { ancestors, hasForeignBase } = lineageOf(scene, placed);
    const members = [placed, ...(hasForeignBase ? [] : ancestors)].flatMap((each) => version(each)?.members ?? []);
    return {
      ...parameter,
      requiredKeys: [...new Set(members.flatMap(({ name, isAbstract }) => (isAbstract ? name : [])))],
    };
  };
  return definitions.map((each) => ({ ...each, parameters: each.parameters?.map(withKeys) }));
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
  const constructorsAs = (version: Version): Definition[] =>
    constructorsIn((version(maker) ?? block).members).map((each) => withInheritedFields(scene, maker, each, version));
  const [present, former] = [
    constructorsAs(({ block }) => block),
    constructorsAs((each) => formerBlockOf(scene, each)),
  ];
  const line = present[0]?.line ?? 0;
  const node = scene
    .symbolsIn(path)
    .find((each) => each.kind === "constructor" && each.line <= line && line <= each.endLine);
  return { node: node ?? type, present, former, hasChanged: shapeOf(present) !== shapeOf(former) };
}

/** A constructor that is made from fields takes those of its base too. A field that it declares again keeps its place. */
function withInheritedFields(scene: Scene, placed: PlacedBlock, own: Definition, version: Version): Definition {
  const { generator, parameters } = own;
  const [baseName, otherBase] = version(placed)?.bases ?? [];
  if (generator === undefined || !parameters || baseName === undefined || baseName === generator) return own;
  const base = lineageOf(scene, placed).ancestors.find(({ block }) => block.name === baseName);
  const written = base && !otherBase ? version(base)?.members.find(({ isConstructor }) => isConstructor) : undefined;
  const inherited =
    base && written?.generator === generator && withInheritedFields(scene, base, written, version).parameters;
  const byName = inherited && new Map([...inherited, ...parameters].map((each) => [each.name, each]));
  return { ...own, parameters: byName ? [...byName.values()] : undefined };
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
