// The entry point of a `ParseThread`.
import { on } from "node:events";
import { type MessagePort, workerData } from "node:worker_threads";
import { type Grammar, loadGrammar } from "./grammar.js";
import type { Matched } from "./parse.js";
import type { ParseRequest } from "./parse-thread.js";

const port: MessagePort = workerData;
const grammars = new Map<string, Grammar>();

async function answerRequests(): Promise<void> {
  for await (const [{ wasm, queries, text }] of on(port, "message") as AsyncIterable<[ParseRequest]>) {
    const grammar = grammars.get(queries) ?? (await loadGrammar({ wasm, queries }));
    grammars.set(queries, grammar);
    const tree = grammar.parser.parse(text);
    const { rows, depth } = tree;
    const matches = grammar.query.match(tree);
    port.postMessage({ rows, depth, matches } satisfies Matched, [rows.buffer, matches.buffer] as ArrayBuffer[]);
  }
}

void answerRequests();
