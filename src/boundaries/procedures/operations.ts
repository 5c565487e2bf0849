// Which GraphQL operations a call runs. A document is too long to be a value, so it is looked for where it is written.
import type { DocumentNode } from "graphql/language/ast.js";
import { type FlowCall, type FlowExpression, literalOf, type Name, writesSeenBy } from "../../syntax/flow/flow.js";
import type { Evaluator } from "../evaluate/evaluator.js";
import {
  type CallContext,
  entering,
  type FrameworkObject,
  type Need,
  needsOf,
  ROOT,
  type Value,
} from "../evaluate/values.js";
import { HOLE } from "../facts.js";
import type { Selector } from "../frameworks/selector.js";
import type { EdgeOrigin } from "../places.js";
import type { Effects } from "../scan/effects/effects.js";
import type { MatchedCall } from "../scan/matched-call.js";
import { DOCUMENT_FILE } from "./document-files.js";
import { type Operation, operationsIn, operationsOf } from "./documents.js";
import type { InvocationFact } from "./facts.js";
import { sourceOf } from "./findings.js";

const MAX_STEPS = 200;
/** Where options hold a document. */
const KEYS = ["query", "mutation", "subscription", "document", "body"];

/** An operation that is written out, or the name by which the linker can find it. */
type Found = Operation | Pick<InvocationFact, "name" | "names" | "isGuess">;

export function addDefinitions(effects: Effects, matched: MatchedCall): void {
  const [document] = matched.call.positional;
  for (const operation of document?.is === "joined" ? operationsIn(textOf(document.parts)) : [])
    if (operation.name) effects.facts.push({ is: "defines", ...sourceOf(matched), ...operation });
}

export function addNamedRuns(effects: Effects, matched: MatchedCall, operation: Selector): void {
  for (const name of matched.names(operation))
    effects.facts.push({ is: "invokes", ...sourceOf(matched), ...generatedFrom(name), origin: effects.origin() });
}

export function addDocumentRuns(effects: Effects, matched: MatchedCall, client: FrameworkObject | undefined): void {
  const search = new DocumentSearch(matched.evaluator);
  const found = firstOf(matched.call.positional, (argument) => search.in(argument, matched.context));
  if (found.length === 0) effects.need(search.needs);
  const invoked = found.flatMap((each) => ("fields" in each ? each.fields.map((name) => ({ name })) : each));
  for (const origin of found.length > 0 ? originsOf(matched, effects.origin(), found) : [])
    for (const each of invoked) effects.facts.push({ is: "invokes", ...sourceOf(matched, client), ...each, origin });
}

/** A generator writes a function for each operation, used or not. The operation is run by whoever calls that. */
function originsOf({ evaluator: { inputs }, call }: MatchedCall, origin: EdgeOrigin, found: Found[]): EdgeOrigin[] {
  const isGenerated =
    inputs.isGenerated(origin.path) ||
    found.some(({ name }) => name && inputs.flow(origin.path).definitions.has(`${name}Document`));
  const isNamedForIt = found.some(
    ({ name }) => name && origin.symbol.split("#").at(-1)?.toLowerCase().includes(name.toLowerCase()),
  );
  if (!isGenerated || !isNamedForIt || !call.scope.routine) return [origin];
  return inputs
    .sitesUsing(origin.symbol)
    .filter(({ isCall }) => isCall)
    .map(({ path, line }) => ({ symbol: inputs.ownerAt(path, line, undefined)?.id ?? path, path, line }));
}

/** Generated code that is not in the repository is known only by the generator's habit of naming. */
const generatedFrom = (name: string): Found => ({ name, names: "operation", isGuess: true });

function firstOf<Item>(items: readonly Item[], find: (item: Item) => Found[]): Found[] {
  for (const item of items) {
    const found = find(item);
    if (found.length > 0) return found;
  }
  return [];
}

/** What is put into a template can be left out, unless a value or a field must stand there. */
function textOf(parts: readonly (string | FlowExpression)[]): string {
  return parts.reduce((text: string, part) => {
    if (typeof part === "string") return text + part.replace(/^\\[nrt]$/, "\n");
    return /[:{[.]$/.test(text.trimEnd()) ? `${text}_` : text;
  }, "");
}

/** The data that a literal spells out. Only lists may be where the syntax tree of a document has them. */
function dataOf(expression: FlowExpression): unknown {
  if (expression.is === "list") return expression.items.map((item) => dataOf(item) ?? {});
  if (expression.is !== "table") return literalOf(expression);
  const entries = expression.entries.filter(
    ([key = "", { is }]) => (is === "list") === /^(definitions|selections)$/.test(key),
  );
  return Object.fromEntries(entries.map(([key, value]) => [key, dataOf(value)]));
}

class DocumentSearch {
  /** The functions whose callers may give a document. */
  readonly needs: (Need | undefined)[] = [];
  private steps = 0;

  constructor(private readonly evaluator: Evaluator) {}

  in(expression: FlowExpression | undefined, context: CallContext): Found[] {
    if (!expression || ++this.steps > MAX_STEPS) return [];
    switch (expression.is) {
      case "joined": {
        const written = operationsIn(textOf(expression.parts));
        const held = expression.parts.filter((part) => typeof part !== "string");
        return written.length > 0 ? written : firstOf(held, (part) => this.in(part, context));
      }
      case "name":
        return this.inName(expression, context);
      case "typed":
      case "guarded":
        return this.in(expression.value, context);
      case "either":
        return expression.options.flatMap((option) => this.in(option, context));
      case "parameter": {
        const { call, outer = ROOT } = this.evaluator.frameOf(expression.routine, context) ?? {};
        if (!call) this.needs.push(expression.routine);
        return this.in(call?.positional[expression.index], outer);
      }
      case "call":
        return this.inCall(expression, context);
      case "member":
        return this.evaluator
          .values(expression.of, context)
          .flatMap((holder) => this.inMember(holder, expression.name));
      default:
        if (expression.is === "item" && expression.index === undefined) return this.inItem(expression, context);
        return this.evaluator.values(expression, context).flatMap((value) => this.inValue(value));
    }
  }

  private inName(name: Name, context: CallContext): Found[] {
    const { inputs } = this.evaluator;
    return writesSeenBy(name).flatMap(({ value, routine }) => {
      if (value.is !== "import") return this.in(value, routine ? context : ROOT);
      if (DOCUMENT_FILE.test(value.module))
        return value.name && value.name !== "default"
          ? { name: value.name.replace(/Document$/, ""), names: "operation" }
          : { name: value.module, names: "file" };
      const definitions = inputs.targetsOf(name).flatMap((target) => inputs.definitionsOf(target));
      return definitions.length > 0 ? definitions.flatMap((each) => this.in(each, ROOT)) : this.in(value, ROOT);
    });
  }

  /** `gql(text)`, `print(document)` and `JSON.stringify({ query })` all stand for their first argument. */
  private inCall(call: FlowCall, context: CallContext): Found[] {
    const given = this.in(call.positional[0], context);
    if (given.length > 0) return given;
    const { evaluator } = this;
    return evaluator.values(call.callee, context).flatMap((callee) => {
      if (callee.is !== "function") return [];
      return evaluator.routinesOf(callee).flatMap((routine) => {
        const inner = entering(callee.context, routine, { call, outer: context });
        return routine.returns.flatMap((result) => this.in(result, inner));
      });
    });
  }

  /** Of a table of documents, an unknown key picks one and not all. */
  private inItem({ of, key }: Extract<FlowExpression, { is: "item" }>, context: CallContext): Found[] {
    return this.evaluator.values(key, context).flatMap((name) => {
      this.needs.push(needsOf(name));
      const holders = this.evaluator.values(of, context);
      return name.is === "text" ? holders.flatMap((holder) => this.inMember(holder, name.text)) : [];
    });
  }

  private inMember(holder: Value, name: string): Found[] {
    const { members, inputs } = this.evaluator;
    const { table, context } =
      holder.is === "module"
        ? { table: inputs.flow(holder.path).exports, context: ROOT }
        : holder.is === "table"
          ? holder
          : {};
    const entry = table?.entries.findLast(([key]) => key === name);
    return entry && context
      ? this.in(entry[1], context)
      : members.of(holder, name).flatMap((value) => this.inValue(value));
  }

  private inValue(value: Value): Found[] {
    if (++this.steps > MAX_STEPS) return [];
    this.needs.push(needsOf(value));
    if (value.is === "text") return operationsIn(value.text.replace(HOLE, ""));
    if (value.is === "unknown") return this.in(value.madeBy?.call.positional[0], value.madeBy?.context ?? ROOT);
    if (value.is === "external") return value.path.match(/(?<=\.)\w+(?=Document$)/)?.map(generatedFrom) ?? [];
    if (value.is !== "table") return [];
    if (value.table.entries.some(([key]) => key === "definitions"))
      return operationsOf(dataOf(value.table) as Partial<DocumentNode>);
    return firstOf(KEYS, (key) => this.inMember(value, key));
  }
}
