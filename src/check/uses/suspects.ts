// Where a name that the edit took away still stands in a source file, with nothing to explain it.
import { conventionsAt } from "../../languages/registry.js";
import { mayBeUse } from "../../model/occurrences/kinds.js";
import { folderOf, nameOf, topicOf } from "../../model/paths.js";
import { holdsWord, identifiersIn, wordPattern } from "../../model/words.js";
import type { Unexplained } from "../../query/mentions.js";
import type { FileLine } from "../../store/graph-reader.js";
import type { Departure, EditedFile } from "../edit.js";
import type { Scene } from "../scene.js";
import { type Departures, isMember } from "./departures.js";
import { importTextsOf, newImportsFromOutside } from "./imports.js";
import { receiversOf } from "./names.js";

export interface Suspect extends FileLine {
  readonly name: string;
  readonly kind: Unexplained["kind"];
  /** What it meant, where the text shows that beyond doubt, so that the past need not be worked out. */
  readonly plainlyMeant: Departure | undefined;
}

interface Occurrence extends Pick<Unexplained, "line" | "name" | "kind"> {
  readonly file: { readonly path: string; readonly family: string | null };
}

export function findSuspects(scene: Scene, departures: Departures): Suspect[] {
  const ofDeparted = [...departures].flatMap(([name, all]) => [
    ...scene.occurrencesOf(name).filter(({ kind }) => kind !== "key" || all.some(isMember)),
    ...all.flatMap((departure) => hiddenByNamesake(scene, name, neighboursOf(scene, departure))),
  ]);
  // A dependency or a generated file may now give what the project declared before.
  const fromOutside = new Set(
    scene.editedSources.flatMap((path) => newImportsFromOutside(scene, path)).flatMap(identifiersIn),
  );
  return [...ofDeparted, ...scene.edit.files.flatMap((file) => unbound(scene, file))].flatMap(
    ({ file: { path, family }, line, name, kind }) => {
      const isOpen =
        kind === "import" ? !scene.edgesIn(path).some(({ targetName }) => targetName === name) : mayBeUse(kind);
      if (
        !isOpen ||
        family === null ||
        (fromOutside.has(name) && !departures.get(name)?.every(isMember)) ||
        !scene.syntaxOf(path)
      )
        return [];
      const [only, other] = departures.get(name) ?? [];
      const suspect = { path, line, name, kind };
      return { ...suspect, plainlyMeant: only && !other && plainlyMeans(scene, suspect, only) ? only : undefined };
    },
  );
}

/** The files that could use a symbol by its bare name, with no import. */
function neighboursOf(scene: Scene, departure: Departure): readonly string[] {
  if (departure.owner !== undefined || isMember(departure)) return [];
  const { path } = departure;
  return conventionsAt(path).modules.needsImports ? [path] : scene.catalog.pathsRightIn(folderOf(path));
}

/**
 * A bare name that leads nowhere may be no mention while any symbol bears it: `Mark(tree)` is none beside a method
 * `Tree.Mark`. So these are looked for in the text.
 */
function hiddenByNamesake(scene: Scene, name: string, paths: readonly string[]): Occurrence[] {
  const namesakes = paths.length > 0 ? scene.graph.named(name) : [];
  if (namesakes.length === 0) return [];
  const isBare = new RegExp(`(?<![.:>])${wordPattern(name).source}`);
  const known = [...namesakes, ...scene.occurrencesOf(name).map(({ file: { path }, line }) => ({ path, line }))];
  return paths.flatMap((path) => {
    const file = scene.node(path);
    // A line that the edit wrote may make it a parameter or a local, or bring it in with a wildcard.
    const mayBeRebound = [...(scene.edit.at(path)?.added ?? [])].some(
      (text) => holdsWord(text, name) || /(import |::|\.)\*/.test(text),
    );
    if (!file || mayBeRebound) return [];
    const isAccountedFor = (line: number): boolean =>
      known.some((each) => each.path === path && each.line === line) ||
      scene.edgesAt(path, line).some(({ targetName }) => targetName === name);
    return scene
      .linesOf(path)
      .flatMap((text, at): Occurrence | [] =>
        isBare.test(text) && !isAccountedFor(at + 1) ? { file, line: at + 1, kind: "name", name } : [],
      );
  });
}

/** A name can also be lost while its symbol stays: a file has dropped an import or an export. */
function unbound(scene: Scene, file: EditedFile): Occurrence[] {
  const { path, outer } = file;
  if (path === undefined || !outer) return [];
  const importers = outer.losesExports ? importersOf(scene, path) : new Set<string>();
  const imported = [...importers].flatMap((importer) => importTextsOf(scene, importer).flatMap(identifiersIn));
  const own = outer.losesExports
    ? scene.symbolsIn(path).flatMap(({ name, owner }) => (owner === null ? name : []))
    : [];
  const withdrawn = new Set([...outer.withdrawnNames, ...own]);
  const mayBeLost = ({ kind, name, file }: Unexplained): boolean =>
    kind === "name"
      ? file.path === path || importers.has(file.path) || withdrawn.has(name)
      : kind === "member" && withdrawn.has(name) && importers.has(file.path);
  const names = new Set([...outer.reboundNames, ...withdrawn, ...imported]);
  return [
    ...[...names].flatMap((name) => scene.occurrencesOf(name).filter(mayBeLost)),
    ...[...outer.reboundNames].flatMap((name) => hiddenByNamesake(scene, name, [path])),
    ...outOfNamespace(scene, file),
  ];
}

/** Where namespaces are imported whole: a file that changed its own, or imports fewer, and the names that this hides. */
function outOfNamespace(scene: Scene, { path = "", before, after, removed }: EditedFile): Occurrence[] {
  const namespace = scene.syntaxes.readerOf(path)?.namespace;
  if (!namespace || before === "") return [];
  const hasMoved = before.match(namespace)?.[1] !== after.match(namespace)?.[1];
  if (!hasMoved && ![...removed].some((line) => /^(global )?using [\w. ]+;|\.\*;/.test(line))) return [];
  return [...new Set(identifiersIn(after))].flatMap((name) => {
    const declared = scene.graph.named(name).filter(({ owner }) => owner === null);
    const isOwn = hasMoved && declared.some((each) => each.path === path);
    const open = declared.length > 0 ? scene.occurrencesOf(name) : [];
    return open.filter(({ kind, file }) => kind === "name" && (isOwn || file.path === path));
  });
}

/** Also through the files that pass its exports on. */
function importersOf(scene: Scene, path: string): Set<string> {
  const modules = new Set([scene.node(path)?.ref ?? -1]);
  for (const ref of modules) for (const other of scene.dependents.reexportersOf([ref])) modules.add(other);
  const paths = [...scene.graph.byRefs(modules).values()].map(({ id }) => id);
  return new Set(paths.flatMap((each) => scene.sites.importsOf(each).map((row) => row.path)));
}

/** An untouched line that takes a name straight from the file, the package or the class that declared it. */
function plainlyMeans(scene: Scene, suspect: Omit<Suspect, "plainlyMeant">, departure: Departure): boolean {
  const { path, name, kind } = suspect;
  const { syntaxes, edit } = scene;
  if (!scene.isKept(suspect) || edit.previousPathOf(path) !== path || scene.catalog.faultsIn([path]).length > 0)
    return false;
  if (
    scene.graph.named(name).some((each) => each.id !== departure.successor?.id) ||
    syntaxes.readerOf(path)?.builtIns?.test(name)
  )
    return false;
  const receivers = receiversOf(scene.textAt(suspect), name);
  if (isMember(departure)) {
    const isOwn =
      kind === "member" && path === departure.path && receivers.every((each) => /^\$?(this|self)$/.test(each));
    return (
      isOwn &&
      receivers.length > 0 &&
      scene.syntaxOf(path)?.blockAround(suspect.line)?.name === departure.qualifiedName.split(".").at(-2)
    );
  }
  if (departure.owner !== undefined || edit.formerlyAt(departure.path)?.path !== departure.path) return false;
  const homes = [topicOf(departure.path), nameOf(folderOf(departure.path))];
  const importsHome = scene.sites.importsIn(path).some(({ target }) => target === departure.path);
  if (kind === "member") return importsHome && receivers.length > 0 && receivers.every((each) => homes.includes(each));
  if (kind !== "name" && kind !== "import") return false;
  const binding = importTextsOf(scene, path).filter((text) => holdsWord(text, name));
  const isBeside = !conventionsAt(path).modules.needsImports && folderOf(path) === folderOf(departure.path);
  if (binding.length === 0)
    return kind === "name" && !departure.successor?.id.endsWith(name) && (path === departure.path || isBeside);
  const namesHome = binding.some((text) => holdsWord(text, topicOf(departure.path)));
  // An import that nothing uses has no edge, whether or not it leads somewhere.
  const mayPassOn = importTextsOf(scene, departure.path).some((text) => text.includes("*") || holdsWord(text, name));
  if (kind === "import" && (mayPassOn || (departure.successor?.name === name && !namesHome))) return false;
  return binding.every((text) => !edit.isNewLine(path, text)) && (importsHome || namesHome);
}
