// Functions that a directive such as "use server" puts on the server, and the uses that reach them from a browser.
import type { SymbolRow } from "../../store/source-reader.js";
import type { Evaluator } from "../evaluate/evaluator.js";
import type { ScanInputs } from "../evaluate/inputs.js";
import type { Directives } from "../frameworks/procedure-rules.js";
import { handlerOf, handlersIn } from "../scan/handlers.js";
import type { ProcedureFact, ProcedureSource } from "./facts.js";

const MAX_USERS = 50;
const COMMENT_OR_STRING = /\s*(?:\/\/.*|\/\*[\s\S]*?\*\/|["']([^"'\n]*)["'];?)/gy;

/** Whether a directive is among the strings that some code begins with. */
const beginsWith = (code: string, directive: string): boolean =>
  [...code.matchAll(COMMENT_OR_STRING)].some(([, text]) => text === directive);

export function serverFunctionsIn(
  evaluator: Evaluator,
  source: ProcedureSource,
  directives: Directives,
): ProcedureFact[] {
  const { inputs } = evaluator;
  const { file } = source;
  const isWhole = beginsWith(inputs.text(file), directives.server);
  return (isWhole ? exportedBy(evaluator, file) : markedIn(inputs, file, directives.server)).flatMap((symbol) => {
    const common = { ...source, holder: symbol.id, name: symbol.name };
    const invocations = inputs.sitesUsing(symbol.id).flatMap(({ path, line, isCall }): ProcedureFact[] => {
      const user = inputs.ownerAt(path, line, undefined);
      if (!user || inputs.source(path)?.role === "test") return [];
      const text = inputs.text(path);
      // A server component hands an action to the browser. If it calls one, that is an ordinary call.
      const crosses = isCall
        ? runsInBrowser(inputs, user, directives)
        : !beginsWith(text, directives.server) && !/\btypeof\s/.test(text.split("\n", line).at(-1) ?? "");
      return crosses ? [{ is: "invokes", ...common, origin: { symbol: user.id, path, line } }] : [];
    });
    return [{ is: "offers", ...common, handler: handlerOf(symbol) }, ...invocations];
  });
}

function exportedBy(evaluator: Evaluator, file: string): SymbolRow[] {
  const { members, inputs } = evaluator;
  const symbols = inputs.symbolsIn(file).filter(({ kind }) => kind === "function" || kind === "variable");
  return members.namesIn({ is: "module", path: file }).flatMap((name) => {
    const own = symbols.filter(({ qualifiedName }) => qualifiedName === name);
    const renamed = own.length > 0 ? [] : handlersIn(evaluator, members.exported(file, name));
    return [...own, ...symbols.filter((symbol) => renamed.some(({ id }) => id === symbol.id))];
  });
}

/** The functions whose own bodies begin with the directive. */
function markedIn(inputs: ScanInputs, file: string, directive: string): SymbolRow[] {
  const text = inputs.text(file);
  return [...inputs.flow(file).definitions.values()].flat().flatMap(({ value }) => {
    const isMarked = value.is === "routine" && value.blockAt && beginsWith(text.slice(value.blockAt + 1), directive);
    return (isMarked && inputs.symbolOf(value)) || [];
  });
}

/** Whether a symbol is in a client's file, or is used from one. */
function runsInBrowser(inputs: ScanInputs, start: SymbolRow, { server, client }: Directives): boolean {
  const reached = new Map([[start.id, start.path]]);
  for (const [id, path] of reached) {
    if (beginsWith(inputs.text(path), client)) return true;
    if (reached.size > MAX_USERS || beginsWith(inputs.text(path), server)) continue;
    for (const site of inputs.sitesUsing(id)) {
      const user = inputs.ownerAt(site.path, site.line, undefined);
      if (user && user.kind !== "type") reached.set(user.id, user.path);
    }
  }
  return false;
}
