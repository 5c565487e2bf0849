// The text of a file's import statements.
import type { FileLine } from "../../store/graph-reader.js";
import type { Scene } from "../scene.js";

export const importTextsOf = (scene: Scene, path: string): string[] =>
  scene.dependents.importLinesOf(path).map((line) => scene.textAt({ path, line }));

/** The numbers of a statement's lines. A list of names follows the module's line, or leads up to it. */
export function linesOfImport(scene: Scene, { path, line }: FileLine): number[] {
  const importLines = new Set(scene.dependents.importLinesOf(path));
  const starts = new Set(scene.sites.importsIn(path).map((row) => row.line));
  const isWithin = (next: number): boolean =>
    importLines.has(next) && !starts.has(next) && !/\bfrom\b/.test(scene.textAt({ path, line: next }));
  const text = scene.textAt({ path, line });
  const step = /[({]\s*$/.test(text) ? 1 : /^\s*\}/.test(text) ? -1 : 0;
  const lines = [line];
  for (let next = line + step; step !== 0 && isWithin(next); next += step) lines.push(next);
  return lines;
}

/** The text of each import that the edit wrote or changed, and that leads to no file of the project. */
export function newImportsFromOutside(scene: Scene, path: string): string[] {
  return scene.sites.importsIn(path).flatMap((row) => {
    const places = row.target === null ? linesOfImport(scene, row).map((line) => ({ path, line })) : [];
    return places.every((place) => scene.isKept(place)) ? [] : places.map((place) => scene.textAt(place)).join("\n");
  });
}

/** Whether a file may have names that it never writes: by a wildcard, or by a hook that makes them when asked. */
export function mayGetAnyName(scene: Scene, path: string): boolean {
  return (
    importTextsOf(scene, path).some((text) => /\*(?! as )/.test(text)) ||
    scene.sites.importsIn(path).some(({ isWildcard }) => isWildcard) ||
    /\b(__getattr__|globals\(\)|sys\.modules)/.test(scene.textOf(path))
  );
}
