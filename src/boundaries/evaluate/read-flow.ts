import { supportFor } from "../../languages/registry.js";
import { nestingFault } from "../../model/nesting.js";
import { FlowBuilder } from "../../syntax/flow/builder.js";
import type { Flow } from "../../syntax/flow/flow.js";
import type { FlowReader } from "../../syntax/flow/reader.js";
import { loadParser, vscodeWasm } from "../../syntax/grammar.js";
import type { Parser } from "../../syntax/tree/parser.js";

const readers = new Map<string | undefined, FlowReader>();
const parsers = new Map<string | undefined, Parser>();

/** Loads the reader and the grammars of a file's language, if it has any. `readFlow` cannot wait for them. */
export async function loadFlowReader(path: string): Promise<FlowReader | undefined> {
  const { id, flow = "none" } = supportFor(path) ?? {};
  if (flow === "none" || readers.has(id)) return readers.get(id);
  const { flowReader } = await flow();
  for (const name of flowReader.grammars) parsers.set(name, await loadParser(vscodeWasm(name)));
  readers.set(id, flowReader);
  return flowReader;
}

/** A file that is nested too deeply for the stack reads as empty. */
export function readFlow(path: string, text: string): Flow {
  const reader = readers.get(supportFor(path)?.id);
  const { code, grammar } = reader?.scriptIn?.(path, text) ?? { code: text, grammar: reader?.grammars[0] };
  const builder = new FlowBuilder(path, reader?.nodes ?? {});
  const tree = parsers.get(grammar)?.parse(nestingFault(code) ? "" : code);
  try {
    builder.read(tree?.rootNode);
    return builder.flow;
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    return new FlowBuilder(path, {}).flow;
  }
}
