import { setFlagsFromString } from "node:v8";
import type { Parser } from "web-tree-sitter";
import { scriptOf } from "../../languages/typescript/components/script.js";
import { nestingFault } from "../../model/nesting.js";
import { loadParser, vscodeWasm } from "../../syntax/grammar.js";
import { FlowBuilder, type Readers } from "./builder.js";
import type { Flow } from "./flow.js";
import { go } from "./go.js";
import { javascript } from "./javascript.js";
import { php } from "./php.js";
import { python } from "./python.js";
import { rust } from "./rust.js";

const READERS: Readonly<Record<string, Readers>> = { typescript: javascript, python, go, rust, php };

const parsers = new Map<string, Parser>();

/**
 * Must come before a file of the family is read, and says whether one can be. Grammars load asynchronously, and
 * following values does not.
 */
export async function loadFamily(family: string): Promise<boolean> {
  if (!(family in READERS)) return false;
  if (parsers.has(family)) return true;
  // Optimising a grammar takes longer than all the parsing that it would speed up.
  setFlagsFromString("--liftoff-only");
  for (const name of family === "typescript" ? ["tsx", family] : [family])
    parsers.set(name, await loadParser(vscodeWasm(name)));
  return true;
}

/** A file that is nested too deeply for the stack reads as empty. */
export function readFlow(path: string, family: string, text: string): Flow {
  const { code, suffix, addendum } = scriptOf(path, text);
  const grammar = family === "typescript" && !/\.[cm]?ts$/i.test(path + suffix) ? "tsx" : family;
  const builder = new FlowBuilder(path, READERS[family] ?? {});
  const script = addendum ? code.split("\n", addendum.firstLine - 1).join("\n") : code;
  const tree = parsers.get(grammar)?.parse(nestingFault(script) ? "" : script);
  try {
    builder.read(tree?.rootNode);
    return builder.flow;
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    return new FlowBuilder(path, {}).flow;
  } finally {
    tree?.delete();
  }
}
