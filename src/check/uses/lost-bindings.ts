// Names that are no symbols of the project: a parameter, a local or a dependency's import that went, and is still used.
import { conventionsAt } from "../../languages/registry.js";
import { holdsWord, identifiersIn } from "../../model/words.js";
import type { EditedFile } from "../edit.js";
import { lineageOf } from "../lineage.js";
import { type Problem, problemAt } from "../problem.js";
import type { Scene } from "../scene.js";
import type { Read } from "../variables.js";
import type { Departures } from "./departures.js";
import { importTextsOf, mayGetAnyName } from "./imports.js";

export function lostBindings(scene: Scene, departures: Departures): Problem[] {
  return scene.edit.files.flatMap((file) => {
    const { path = "", added, removed, outer } = file;
    const reader = outer && scene.syntaxOf(path)?.reader;
    if (!reader || scene.catalog.faultsIn([path]).length > 0) return [];
    const bare = (word: string): string => (reader.locals === "implied" ? word.replace(/^\$/, "") : word);
    // A line that the edit wrote may declare a name in a way that is not understood, as a macro does.
    const rewritten = new Set([...added].flatMap(identifiersIn));
    const words = new Set([...removed].flatMap(identifiersIn));
    return [...words].flatMap((word) => {
      const name = bare(word);
      const wasImported =
        word === name &&
        (outer.reboundNames.includes(name) ||
          [...removed].some((text) => text.startsWith("import ") && text.endsWith(`.${name};`)));
      const lines = rewritten.has(word)
        ? linesLackingParameter(scene, path, name)
        : (wasImported ? linesLackingImport : linesLackingLocal)(scene, path, name).filter((line) =>
            scene.isKept({ path, line }),
          );
      const places = lines.map((line) => ({ path, line })).filter((place) => !scene.expectsError(place));
      if (places.length === 0 || (word === name && (departures.has(name) || mayBeGlobal(scene, file, name)))) return [];
      const message = wasImported
        ? `\`${name}\` is no longer imported here. Import it again, or remove this use.`
        : `\`${word}\` is no longer declared here. Use what took its place, or restore it.`;
      return places.map((place) => problemAt(place, scene.graph.around(path, place.line)?.id ?? path, message));
    });
  });
}

/** What the project declares is judged by its edges. */
function linesLackingImport(scene: Scene, path: string, name: string): number[] {
  const [lines, family] = [scene.openLinesIn(path, name), scene.node(path)?.family];
  const isType = /^[A-Z][a-z]/.test(name);
  const mayBeBound =
    mayGetAnyName(scene, path) ||
    (!isType && mayBeInherited(scene, path, lines)) ||
    scene.graph.named(name).some((each) => each.family === family && each.owner === null);
  return mayBeBound ? [] : lines;
}

function linesLackingLocal(scene: Scene, path: string, name: string): number[] {
  const [syntax, formerSyntax] = [scene.syntaxOf(path), scene.formerSyntaxOf(path)];
  const isImplied = syntax?.reader.locals === "implied";
  // A name that some symbol bears is no mention, even where it leads nowhere.
  const mayBeOpen = isImplied || scene.openLinesIn(path, name).length > 0 || scene.graph.named(name).length > 0;
  const undeclared = mayBeOpen ? (syntax?.readsOf(name).filter(({ declaredAs }) => !declaredAs) ?? []) : [];
  const former = undeclared.length > 0 ? (formerSyntax?.readsOf(name) ?? []) : [];
  const wasLocal = ({ declaredAs }: Read): boolean =>
    declaredAs === "parameter" || (declaredAs === "local" && !isImplied);
  const lines = undeclared.flatMap(({ line }) => {
    const formerLines = scene.formerLinesAt({ path, line });
    const same = former.filter((each) => formerLines.includes(each.line));
    const leadsToSymbol = !isImplied && scene.edgesAt(path, line).some(({ targetName }) => targetName === name);
    return same.length > 0 && same.every(wasLocal) && !leadsToSymbol ? line : [];
  });
  const mayBeSupplied = lines.length > 0 && syntax?.reader.suppliesLocals?.test(scene.textOf(path));
  return mayBeSupplied || mayBeInherited(scene, path, lines) ? [] : lines;
}

/** For a name that the edit wrote too, as in a function of one line. It must have been nothing but a parameter. */
function linesLackingParameter(scene: Scene, path: string, name: string): number[] {
  const open = scene.openLinesIn(path, name);
  const former = open.length > 0 ? (scene.formerSyntaxOf(path)?.readsOf(name) ?? []) : [];
  if (former.length === 0 || former.some(({ declaredAs }) => declaredAs !== "parameter")) return [];
  const lines = (scene.syntaxOf(path)?.readsOf(name) ?? []).flatMap(({ line, declaredAs }) =>
    !declaredAs && open.includes(line) ? line : [],
  );
  return mayGetAnyName(scene, path) || mayBeInherited(scene, path, lines) ? [] : lines;
}

function mayBeGlobal(scene: Scene, { path = "", before, after }: EditedFile, name: string): boolean {
  const reader = scene.syntaxes.readerOf(path, after);
  return (
    reader?.builtIns?.test(name) ||
    reader?.mayBeGlobal?.(name, after, before) ||
    imports(scene, path, name) ||
    isGlobalElsewhere(scene, path, name)
  );
}

const imports = (scene: Scene, path: string, name: string): boolean =>
  [...importTextsOf(scene, path), ...scene.sites.importsIn(path).map((row) => scene.textAt(row))].some((text) =>
    holdsWord(text.replace(/\bfrom \S+/, ""), name),
  );

/** Whether another file uses a name that it neither declares nor imports, as they all do `String`. */
function isGlobalElsewhere(scene: Scene, path: string, name: string): boolean {
  const family = scene.node(path)?.family;
  return scene
    .occurrencesOf(name)
    .some(
      ({ file, kind }) =>
        kind === "name" &&
        file.family === family &&
        file.path !== path &&
        !mayGetAnyName(scene, file.path) &&
        !imports(scene, file.path, name),
    );
}

/** Where members need no receiver, a bare name may be one that a dependency's base class or a generator supplies. */
function mayBeInherited(scene: Scene, path: string, lines: readonly number[]): boolean {
  if (!conventionsAt(path).calls.hasImplicitSelf) return false;
  return lines
    .flatMap((line) => scene.syntaxOf(path)?.blocksAround(line) ?? [])
    .some((block) => block.isOpen || lineageOf(scene, { path, block }).hasForeignBase);
}
