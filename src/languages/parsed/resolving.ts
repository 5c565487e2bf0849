// The two ways from a parsed file to its graph: with an engine that fills the rules' gaps, or with one that leads.
import { ServerFailure } from "../../lsp/client.js";
import type { SourcePosition } from "../../lsp/engine.js";
import type { Position } from "../../lsp/positions.js";
import { type EngineReport, type Fault, NO_ENGINE } from "../../model/facts.js";
import type { Parse } from "../../syntax/parse.js";
import { lineFinder } from "../../workspace/text.js";
import { judgeByCompiler, overridesOf } from "../compilers/compiled-sites.js";
import type { Reading } from "../compilers/reading.js";
import { type Graph, graphOf, unconfirmed } from "./file-facts.js";
import type { FurtherFacts } from "./name-rules.js";
import type { Resolver } from "./resolver.js";
import { type AskEngine, judgeByRules, judgeSites } from "./site-targets.js";

interface Resolved {
  readonly graph: Graph;
  readonly fault: Fault | undefined;
}

type ResolverFor = (engine: string) => Resolver;

const faultOf = (cause: Fault["cause"], message: string): Fault => ({ cause, line: 1, message });
const syntaxErrorOn = (line: number): Fault => ({ cause: "syntax", line, message: "syntax error" });

export async function byLocator(
  parse: Parse,
  { name, problem }: EngineReport,
  resolverFor: ResolverFor,
  locate: (places: readonly Position[]) => Promise<SourcePosition[][] | ServerFailure>,
): Promise<Resolved> {
  const { path, errorLine } = parse.file;
  let fault = problem === undefined ? undefined : faultOf("no engine", problem);
  if (errorLine !== undefined) fault = syntaxErrorOn(errorLine);
  const ask: AskEngine = async (sites) => {
    if (problem !== undefined) return undefined;
    if (sites.length === 0) return [];
    const answers = await locate(sites.map(({ line, column }) => ({ line: line - 1, character: column })));
    if (!(answers instanceof ServerFailure)) return answers;
    fault = faultOf("engine", answers.message);
    return undefined;
  };
  const resolver = resolverFor(name);
  const graph = graphOf(parse, await judgeSites(path, parse.sites, resolver, ask), resolver);
  return { graph, fault };
}

/** Without `read`, it gives a draft. The grammar alone reports no syntax error here, since macros and new syntax defeat it. */
export async function byCompiler(
  parse: Parse,
  { name, problem }: EngineReport,
  resolverFor: ResolverFor,
  read: (() => Promise<Reading | ServerFailure>) | undefined,
): Promise<Resolved> {
  const { file, sites, account } = parse;
  const guessed = (fault: Fault): Resolved => {
    const resolver = resolverFor(NO_ENGINE.name);
    const graph = graphOf(parse, judgeByRules(file.path, sites, resolver), resolver);
    return { graph: { ...graph, edges: graph.edges.map(unconfirmed) }, fault };
  };
  if (problem !== undefined) return guessed(faultOf("no engine", problem));
  if (!read) return guessed(faultOf("draft", `${name} has yet to read some of these files`));
  const reading = await read();
  if (reading instanceof ServerFailure) return guessed(faultOf("engine", reading.message));
  const { failure, overrides, syntaxErrorAt } = reading;
  if (failure !== undefined) return guessed(faultOf("engine", `${name} failed: ${failure}`));
  const resolver = resolverFor(name);
  const judged = judgeByCompiler(parse, reading, resolver);
  const parsed = graphOf(parse, judged, resolver, overrides && overridesOf(parse, reading, resolver));
  const further = resolver.rules.furtherFacts?.(parse, reading);
  const graph = further ? extended(parsed, further) : parsed;
  const isBroken = syntaxErrorAt !== undefined && file.errorLine !== undefined;
  return { graph, fault: isBroken ? syntaxErrorOn(lineFinder(account.text)(syntaxErrorAt)) : undefined };
}

function extended(graph: Graph, { symbols, edges, dynamicUses }: FurtherFacts): Graph {
  return {
    ...graph,
    symbols: [...graph.symbols, ...symbols],
    edges: [...graph.edges, ...edges],
    dynamicUses: [...(graph.dynamicUses ?? []), ...dynamicUses],
  };
}
