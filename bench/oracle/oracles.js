/**
 * Each oracle has `isSourcePath(file)`, `engineVersion()`, which throws without the engine, and
 * `findExpectedCalls(root, listedFiles)`. That maps each source file to its sites,
 * `{ line, name, answered, targets: [{ file, name, lines, optional, alternatives? }] }`. It covers the whole
 * repository besides `listedFiles`, so that the answers do not shift with what the indexer lists.
 *
 * `findOutline(root)` maps each source file to its declarations, `{ name, kind, owner?, scope, isNested, start, line,
 * end, bases: [{ file, line, name, optional? }] }`.
 *
 * - `kind` is "type", "function", "method", or "other" for a constructor or whatever else only holds code.
 * - `line` is that of the name, and `start` is before any decorators. `scope` is the line of the declaration around it,
 *   or 0, so that overloads agree in it. `isNested` says that `Owner.name` is not its whole name in the file.
 * - `bases` are what a type directly extends or implements, or the nearest methods that a method overrides. An
 *   optional base is one on which reasonable tools differ.
 */
import * as cppCalls from "./cpp/expected-calls.js";
import * as csharp from "./csharp/expected-calls.js";
import * as goCalls from "./go/expected-calls.js";
import * as goOutline from "./go/outline.js";
import * as javaCalls from "./java/expected-calls.js";
import * as phpCalls from "./php/expected-calls.js";
import * as phpOutline from "./php/outline.js";
import * as pythonCalls from "./python/expected-calls.js";
import * as pythonOutline from "./python/outline.js";
import * as rustCalls from "./rust/expected-calls.js";
import * as rustOutline from "./rust/outline.js";
import * as typescriptCalls from "./typescript/expected-calls.js";
import * as typescriptOutline from "./typescript/outline.js";

export const ORACLES = {
  typescript: { ...typescriptCalls, ...typescriptOutline },
  python: { ...pythonCalls, ...pythonOutline },
  go: { ...goCalls, ...goOutline },
  csharp,
  rust: { ...rustCalls, ...rustOutline },
  php: { ...phpCalls, ...phpOutline },
  cpp: cppCalls,
  java: javaCalls,
};

export function commonestLanguage(files) {
  const count = (language) => files.filter(ORACLES[language].isSourcePath).length;
  return Object.keys(ORACLES).reduce((best, language) => (count(language) > count(best) ? language : best));
}
