// Where a type implements an interface by having its methods, losing one is an error only if the type is used as one.
import { type Conversion, type Definition, lastNameIn } from "../../languages/signatures.js";
import { folderOf } from "../../model/paths.js";
import { identifiersIn } from "../../model/words.js";
import type { NodeRow } from "../../store/graph-reader.js";
import { blockOf, lineageOf } from "../lineage.js";
import { type Problem, problemAt } from "../problem.js";
import type { Scene } from "../scene.js";
import type { FileSyntax } from "../syntax.js";
import { calleeOf } from "./callees.js";
import { mayOverride, parameterList, shapeOf } from "./fit.js";

interface Method extends Definition {
  readonly path: string;
}

export function problemsOfConversions(scene: Scene): Problem[] {
  return pairsAtRisk(scene).flatMap(([type, wanted]) => {
    const gap = gapBetween(scene, type, wanted);
    if (!gap) return [];
    const message = `\`${type.name}\` is used as \`${wanted.name}\` here, and no longer implements it: ${gap.text}.`;
    return conversionsOf(scene, type, wanted).map((place) => problemAt(place, gap.cause, message));
  });
}

/** The types and interfaces that share the name of a method, of which one has had its methods changed. */
function pairsAtRisk(scene: Scene): [type: NodeRow, wanted: NodeRow][] {
  const pairs = new Map<string, [NodeRow, NodeRow]>();
  for (const owner of ownersOfChangedMethods(scene)) {
    const names = new Set(methodsOf(scene, owner, "before").map(({ name }) => name));
    const others = [...names]
      .flatMap((name) => scene.graph.named(name))
      .flatMap((each) => scene.graph.ownerOf(each) ?? []);
    for (const other of others.filter(
      ({ kind, family }) => family === owner.family && (kind === "interface") !== (owner.kind === "interface"),
    ))
      pairs.set([owner.id, other.id].sort().join(), owner.kind === "interface" ? [other, owner] : [owner, other]);
  }
  return [...pairs.values()];
}

function ownersOfChangedMethods(scene: Scene): NodeRow[] {
  const owners = scene.edit.files.flatMap(({ path, previousPath = path, before, after }) => {
    if (previousPath === undefined || !scene.syntaxes.readerOf(previousPath)?.conversions) return [];
    const [was = [], is = []] = [before, after].map((text) => scene.syntaxes.of(previousPath, text)?.definitions);
    const shapeIn = (all: readonly Definition[], name: string): string =>
      shapeOf(all.filter(({ owner }) => owner === name));
    return [...new Set(was.map(({ owner }) => owner))]
      .filter((name) => name !== "" && shapeIn(was, name) !== shapeIn(is, name))
      .flatMap((name) => scene.graph.named(name))
      .filter((type) => folderOf(type.path) === folderOf(previousPath) && blockOf(scene, type));
  });
  return [...new Map(owners.map((owner) => [owner.id, owner])).values()];
}

/** Its own, which may lie in any file of its folder, and then those of what it embeds. */
function methodsOf(scene: Scene, type: NodeRow, when: "before" | "now"): Method[] {
  const placed = blockOf(scene, type);
  const embedded = placed
    ? lineageOf(scene, placed).ancestors.filter(
        ({ block }) => block.isAbstract === placed.block.isAbstract || placed.block.bases.includes(block.name),
      )
    : [];
  return [
    { path: type.path, name: type.name },
    ...embedded.map(({ path, block }) => ({ path, name: block.name })),
  ].flatMap(({ path: home, name }) => {
    const gone = when === "before" ? scene.edit.vacated.filter((path) => folderOf(path) === folderOf(home)) : [];
    return [...scene.catalog.pathsRightIn(folderOf(home)), ...gone].flatMap((path) => {
      const text =
        when === "now"
          ? scene.linesOf(path)
          : scene.edit.previousPathOf(path) === path
            ? scene.formerLinesOf(path)
            : [];
      const syntax = text.some((line) => line.includes(name)) ? scene.syntaxes.of(path, text.join("\n")) : undefined;
      return syntax?.definitions.flatMap((each) => (each.owner === name ? { ...each, path } : [])) ?? [];
    });
  });
}

/** What keeps a type from implementing an interface, if it did so before. */
function gapBetween(scene: Scene, type: NodeRow, wanted: NodeRow): { text: string; cause: string } | undefined {
  const [placed, reader] = [blockOf(scene, type), scene.syntaxOf(type.path)?.reader];
  if (!placed || !reader || lineageOf(scene, placed).hasForeignBase || placed.block.isOpen) return undefined;
  const firstUnmet = (when: "before" | "now"): { needed: Method; own: Method | undefined } | undefined => {
    const has = methodsOf(scene, type, when);
    return methodsOf(scene, wanted, when)
      .map((needed) => ({ needed, own: has.find(({ name }) => name === needed.name) }))
      .find(({ needed, own }) => !own || !mayOverride(own, needed, reader));
  };
  const unmet = firstUnmet("now");
  if (!unmet || firstUnmet("before")) return undefined;
  const { needed, own } = unmet;
  const method = `\`${needed.name}${parameterList(needed)}\` at ${needed.path}:${needed.line}`;
  return {
    text: own
      ? `its method at ${own.path}:${own.line} differs from ${method}. Make the two agree`
      : `it lacks ${method}. Add that to ${type.path}`,
    cause: `${needed.path}#${needed.owner}.${needed.name}`,
  };
}

function conversionsOf(scene: Scene, type: NodeRow, wanted: NodeRow): { path: string; line: number }[] {
  const uses = scene.sites.into([type.ref]);
  const makers = uses
    .flatMap(({ source }) => scene.node(source) ?? [])
    .filter((each) => resultOf(scene, each) === type.name);
  const sources = [...uses, ...scene.sites.into(makers.map(({ ref }) => ref))];
  return [...new Set(sources.map(({ path }) => path))].flatMap((path) => {
    const isMeant = (node: NodeRow, line: number): boolean =>
      scene.edgesIn(path).some((edge) => edge.target === node.id && edge.source === scene.graph.around(path, line)?.id);
    const isOfType = ({ value, line }: Conversion): boolean =>
      "type" in value
        ? value.type === type.name && isMeant(type, line)
        : makers.some((each) => each.name === value.resultOf && isMeant(each, line));
    return (scene.syntaxOf(path) as FileSyntax).conversions
      .filter((each) => isOfType(each) && goesInto(scene, path, each, wanted))
      .map(({ line }) => ({ path, line }));
  });
}

function resultOf(scene: Scene, node: NodeRow): string {
  return /^(function|method)$/.test(node.kind) ? lastNameIn(calleeOf(scene, node)?.present[0]?.resultType) : "";
}

/** A name is taken for the interface only if the declaration that holds it has an edge there. */
function goesInto(scene: Scene, path: string, { into, line }: Conversion, wanted: NodeRow): boolean {
  const around = scene.graph.around(path, line);
  const names = (node: NodeRow | undefined): boolean =>
    node !== undefined &&
    scene
      .edgesIn(node.path)
      .some((edge) => edge.target === wanted.id && edge.line >= node.line && edge.line <= node.endLine);
  if ("type" in into) return into.type === wanted.name && names(around);
  const name = "call" in into ? into.call : into.field;
  return scene
    .edgesIn(path)
    .filter((edge) => edge.targetName === name && edge.line <= line && edge.source === around?.id)
    .slice(-1)
    .some(({ target }) => {
      const node = scene.node(target) as NodeRow;
      const parameters = calleeOf(scene, node)?.present[0]?.parameters ?? [];
      const written =
        "at" in into ? (parameters[into.at] ?? parameters.at(-1))?.type : identifiersIn(node.signature).at(-1);
      return lastNameIn(written) === wanted.name && names(node);
    });
}
