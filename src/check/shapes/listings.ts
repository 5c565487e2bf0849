// Code that must name each of a type's cases or required members, or of a component's props, and lacks one that the edit added.
import type { Listing } from "../../languages/signatures.js";
import { identifiersIn } from "../../model/words.js";
import type { NodeRow } from "../../store/graph-reader.js";
import { formerBlockOf, nodeOf, type PlacedBlock } from "../lineage.js";
import { type Problem, problemAt } from "../problem.js";
import type { Scene } from "../scene.js";

const quoted = (names: readonly string[]): string => names.map((name) => `\`${name}\``).join(" and ");

export function problemsOfListings(scene: Scene): Problem[] {
  return scene.editedSources.flatMap((path) => [
    ...(scene.syntaxOf(path)?.blocks ?? []).flatMap((block) => incompleteListingsOf(scene, { path, block })),
    ...incompleteElementsOf(scene, path),
  ]);
}

/** An element's edge is a guess, so its file must import the component too. */
function incompleteElementsOf(scene: Scene, component: string): Problem[] {
  const [syntax, file] = [scene.syntaxOf(component), scene.node(component)];
  const former = scene.formerSyntaxOf(component)?.requiredPropsAt(component);
  const added = syntax?.requiredPropsAt(component).filter((prop) => former && !former.includes(prop)) ?? [];
  if (!file || added.length === 0) return [];
  const importers = new Set(scene.sites.importsOf(component).map(({ path }) => path));
  // An element leads to the file, or to what that exports.
  const refs = [file, ...scene.symbolsIn(component)].map(({ ref }) => ref);
  return scene.sites.into(refs).flatMap(({ path, line, kind }) => {
    if (kind !== "calls" || !importers.has(path)) return [];
    const user = { path, text: scene.textOf(path) };
    const missing = added.filter((prop) => syntax?.reader.props?.isLeftOut(prop, component, user, line));
    const message = `This element lacks ${quoted(missing)}, which ${component} now requires. Pass that here.`;
    return missing.length > 0 ? problemAt({ path, line }, component, message) : [];
  });
}

function incompleteListingsOf(scene: Scene, placed: PlacedBlock): Problem[] {
  const { mustBeListed = [] } = placed.block;
  const former = mustBeListed.length > 0 ? formerBlockOf(scene, placed)?.mustBeListed : undefined;
  const added = mustBeListed.filter((name) => former && !former.includes(name));
  const type = added.length > 0 ? nodeOf(scene, placed) : undefined;
  if (!type) return [];
  const symbols = [type, ...scene.symbolsIn(type.path).filter(({ owner }) => owner === type.ref)];
  const paths = new Set(scene.sites.into(symbols.map(({ ref }) => ref)).map(({ path }) => path));
  // After a rename, the old name is the problem, and is reported as such.
  const isGone = (name: string): boolean => !!former?.includes(name) && !mustBeListed.includes(name);
  return [...paths].flatMap((path) =>
    (scene.syntaxOf(path)?.listings ?? []).flatMap((listing) => {
      const missing = added.filter((name) => !listing.names.includes(name));
      if (missing.length === 0 || listing.names.some(isGone) || !isAbout(scene, path, listing, symbols)) return [];
      const message = `This lacks ${quoted(missing)}, which \`${type.name}\` now has at ${type.path}:${type.line}. Add that here.`;
      return problemAt({ path, line: listing.line }, type.id, message);
    }),
  );
}

/** In `Theirs::Open => Ours::Open`, an edge may be that of either name, so each must have one. */
function isAbout(scene: Scene, path: string, { clues }: Listing, symbols: readonly NodeRow[]): boolean {
  return clues.some(({ name, line }) => {
    const edges = scene
      .edgesAt(path, line)
      .filter((edge) => !edge.inferred && edge.targetName === name && symbols.some(({ id }) => id === edge.target));
    return edges.length >= identifiersIn(scene.textAt({ path, line })).filter((word) => word === name).length;
  });
}
