// Names that are no symbols of the project: a parameter, a local or a dependency's import that went, and is still used.
import { conventionsAt } from "../../languages/registry.js";
import { escapeRegExp, holdsWord, identifiersIn } from "../../model/words.js";
import type { FileLine } from "../../store/graph-reader.js";
import type { EditedFile } from "../edit.js";
import { lineageOf } from "../lineage.js";
import type { Past } from "../past.js";
import { type Problem, problemAt } from "../problem.js";
import type { Scene } from "../scene.js";
import { formerDefinitionsOf } from "../shapes/callees.js";
import type { Departures } from "./departures.js";
import { importTextsOf, mayGetAnyName } from "./imports.js";

/** An untouched line with a name that leads nowhere, and that stood on a line which the edit took away. */
export interface Unbound extends FileLine {
  readonly name: string;
  /** Whether that line imported it. If not, only the past can tell whether it ever meant anything. */
  readonly wasImported: boolean;
}

export function findUnbound(scene: Scene, departures: Departures): Unbound[] {
  return scene.edit.files.flatMap((file) => {
    const { path = "", removed, outer, after } = file;
    const reader = outer && scene.syntaxOf(path)?.reader;
    if (!reader || scene.catalog.faultsIn([path]).length > 0) return [];
    const names = new Set([...removed].flatMap(identifiersIn));
    return [...names].flatMap((name) => {
      const lines = scene.openLinesIn(path, name).filter((line) => scene.isKept({ path, line }));
      if (lines.length === 0 || departures.has(name)) return [];
      if (reader.builtIns?.test(name) || reader.mayBeGlobal?.(name, after) || isGlobalElsewhere(scene, path, name))
        return [];
      const wasImported = outer.reboundNames.includes(name);
      const mayBeRebound = wasImported ? mayStillBeImported(scene, file, name) : mayBeInherited(scene, path, lines);
      return mayBeRebound ? [] : lines.map((line) => ({ path, line, name, wasImported }));
    });
  });
}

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
        !importTextsOf(scene, file.path).some((text) => holdsWord(text, name)),
    );
}

/** What the project declares is judged by its edges. */
function mayStillBeImported(scene: Scene, { path = "", added }: EditedFile, name: string): boolean {
  const family = scene.node(path)?.family;
  return (
    [...added, ...importTextsOf(scene, path)].some((text) => holdsWord(text, name)) ||
    mayGetAnyName(scene, path) ||
    mayBeInherited(scene, path, scene.openLinesIn(path, name), name) ||
    scene.graph.named(name).some((each) => each.family === family && each.owner === null)
  );
}

/** Where members need no receiver, a bare name may be one that a dependency's base class or a generator supplies. */
function mayBeInherited(scene: Scene, path: string, lines: readonly number[], imported = ""): boolean {
  if (!conventionsAt(path).calls.hasImplicitSelf || /^[A-Z][a-z]/.test(imported)) return false;
  return lines
    .flatMap((line) => scene.syntaxOf(path)?.blocksAround(line) ?? [])
    .some((block) => block.isOpen || lineageOf(scene, { path, block }).hasForeignBase);
}

export function lostImportedNames(unbound: readonly Unbound[]): Problem[] {
  return unbound.flatMap((each) =>
    each.wasImported
      ? problemAt(each, each.path, `\`${each.name}\` is no longer imported here. Import it again, or remove this use.`)
      : [],
  );
}

/** A name that was explained, though it made no edge, was a local one. */
export function lostLocals(scene: Scene, past: Past, unbound: readonly Unbound[]): Problem[] {
  return unbound.flatMap((each) => {
    const { path, name } = each;
    const lines = scene.formerLinesAt(each);
    const wasOpen = past.openLinesIn(path, name, "name").some((line) => lines.includes(line));
    const wasSymbol = past.edgesAt(path, lines).some(({ target }) => scene.formerSymbol(target)?.name === name);
    return wasOpen || wasSymbol || scene.expectsError(each) ? [] : lostLocal(scene, each, name);
  });
}

/** Where variables need no declaration: a parameter that went, whose function still reads it and never sets it. */
export function lostParameters(scene: Scene): Problem[] {
  return scene.editedSources.flatMap((path) => {
    const syntax = scene.syntaxOf(path);
    const sign = syntax?.reader.variableSign;
    if (!syntax || sign === undefined) return [];
    return syntax.definitions.flatMap((definition) => {
      const [former] = formerDefinitionsOf(scene, path, definition);
      const dropped = former?.parameters?.filter(
        ({ name }) => !definition.parameters?.some((each) => each.name === name),
      );
      const node = dropped?.length ? scene.graph.around(path, definition.line) : undefined;
      if (!dropped || node?.name !== definition.name) return [];
      const body = Array.from({ length: node.endLine - definition.line }, (_, at) => ({
        path,
        line: definition.line + at + 1,
      }));
      return dropped.flatMap(({ name }) => {
        const variable = `${escapeRegExp(sign + name)}\\b`;
        const holding = (pattern: string): FileLine[] =>
          body.filter((place) => new RegExp(pattern).test(scene.codeAt(place)));
        const uses = holding(variable);
        const setsIt = holding(
          `${variable}(\\[\\])? *(=[^=>]|\\?\\?)|(\\bas|\\bfn\\b.*|\\bfunction\\b.*|isset\\(|empty\\() ?${variable}|\\bextract\\(`,
        );
        const [first] = uses;
        const isRead =
          first && uses.every((place) => scene.isKept(place)) && !setsIt.some(({ line }) => line <= first.line);
        return isRead ? lostLocal(scene, first, sign + name) : [];
      });
    });
  });
}

function lostLocal(scene: Scene, place: FileLine, name: string): Problem {
  const cause = scene.graph.around(place.path, place.line)?.id ?? place.path;
  return problemAt(place, cause, `\`${name}\` is no longer declared here. Use what took its place, or restore it.`);
}
