/**
 * Each oracle has `isSourcePath(file)`, `engineVersion()`, which throws without the engine, and
 * `findExpectedCalls(root, listedFiles)`. That maps each source file to its sites,
 * `{ line, name, answered, targets: [{ file, name, lines, optional, alternatives? }] }`. It covers the whole
 * repository besides `listedFiles`, so that the answers do not shift with what the indexer lists.
 */
import * as go from "./go/expected-calls.js";
import * as php from "./php/expected-calls.js";
import * as python from "./python/expected-calls.js";
import * as rust from "./rust/expected-calls.js";
import * as typescript from "./typescript/expected-calls.js";

export const ORACLES = { typescript, python, go, rust, php };

export function commonestLanguage(files) {
  const count = (language) => files.filter(ORACLES[language].isSourcePath).length;
  return Object.keys(ORACLES).reduce((best, language) => (count(language) > count(best) ? language : best));
}
