// What resolves the fields of a GraphQL schema's root types.
import type { SymbolRow } from "../../store/source-reader.js";
import type { FlowCall } from "../../syntax/flow/flow.js";
import { MAX_ANCESTORS } from "../evaluate/classes.js";
import type { Evaluator } from "../evaluate/evaluator.js";
import type { ScanInputs } from "../evaluate/inputs.js";
import { needsOf, ROOT, type Value, type Values } from "../evaluate/values.js";
import type { FieldRule } from "../frameworks/procedure-rules.js";
import type { Handler } from "../places.js";
import type { Effects } from "../scan/effects/effects.js";
import { handlerOf, handlersIn } from "../scan/handlers.js";
import type { MatchedCall } from "../scan/matched-call.js";
import { fieldName } from "./documents.js";
import type { OfferFact, ProcedureSource } from "./facts.js";
import { resolversOf, resultsOf, sourceOf } from "./findings.js";

const ROOT_TYPES = ["Query", "Mutation", "Subscription"];
/** Where the config of a field holds its function. */
const KEYS = ["subscribe", "resolve", "resolver"];

interface Field {
  readonly name: string;
  readonly handlers: readonly Handler[];
}

export function addFields(effects: Effects, matched: MatchedCall, rule: FieldRule): void {
  const schema = new SchemaReader(matched.evaluator, sourceOf(matched), rule);
  const maps = matched.items(rule.maps);
  effects.need(maps.map(needsOf));
  const resolvers = matched.items(rule.resolver);
  const [written] = matched.items(rule.name).filter((value) => value.is === "text");
  const [name = ""] = written ? [written.text] : matched.names(rule.resolver);
  const handlers = [...resolvers, ...resultsOf(matched.evaluator, matched.items(rule.config))].flatMap((value) =>
    schema.handlersOf(value, name),
  );
  const fields = [{ name, handlers }, ...schema.fieldsIn(matched.items(rule.fields))];
  effects.facts.push(
    ...schema.inMaps(maps),
    ...matched.names(rule.type).flatMap((type) => schema.offers(type, fields)),
    ...Object.entries(rule.roots ?? {}).flatMap(([type, selector]) =>
      schema.offers(type, schema.fieldsIn(matched.items(selector))),
    ),
  );
}

export function exportedResolversIn(evaluator: Evaluator, source: ProcedureSource): OfferFact[] {
  const { exports } = evaluator.inputs.flow(source.file);
  const tables = exports.entries.flatMap(([, held]) => evaluator.values(held, ROOT)).filter(({ is }) => is === "table");
  return new SchemaReader(evaluator, source, {}).inMaps(tables).map((offer) => ({ ...offer, isGuess: true }));
}

export function resolverMethodsIn(inputs: ScanInputs, source: ProcedureSource, pattern: RegExp): OfferFact[] {
  return inputs.symbolsIn(source.file).flatMap((symbol) => {
    const [, type, method] = symbol.qualifiedName.match(pattern) ?? [];
    if (!type || !method) return [];
    const name = fieldName(type, method.charAt(0).toLowerCase() + method.slice(1));
    return { is: "offers", ...source, holder: source.protocol, name, handler: handlerOf(symbol) };
  });
}

const camelCased = (name: string): string =>
  name.replace(/(?<=[^_])_([^_])/g, (_, letter: string) => letter.toUpperCase());

class SchemaReader {
  constructor(
    private readonly evaluator: Evaluator,
    private readonly source: ProcedureSource,
    private readonly rule: FieldRule,
  ) {}

  offers(type: string, fields: readonly Field[]): OfferFact[] {
    const { source } = this;
    if (!ROOT_TYPES.some((root) => root.toLowerCase() === type.toLowerCase())) return [];
    return fields.flatMap(({ name, handlers }) =>
      handlers.map((handler) => ({
        is: "offers",
        ...source,
        holder: source.protocol,
        name: fieldName(type, name),
        handler,
      })),
    );
  }

  inMaps(maps: Values): OfferFact[] {
    const { members } = this.evaluator;
    return maps.flatMap((map) => ROOT_TYPES.flatMap((type) => this.offers(type, this.fieldsIn(members.of(map, type)))));
  }

  /** The holders are tables, functions that give those, classes, or the decorated resolvers themselves. */
  fieldsIn(holders: Values): Field[] {
    const { members } = this.evaluator;
    return holders.flatMap((holder) => {
      if (holder.is === "class") return this.inClass(holder.symbol, 0);
      if (holder.is === "function" && this.decoratorsOf(holder).length > 0)
        return this.asMember(holder.symbol?.name ?? holder.routine?.name ?? "", holder);
      return resultsOf(this.evaluator, [holder]).flatMap((table) =>
        [...new Set(members.namesIn(table))].map((name) => ({
          name,
          handlers: members.of(table, name).flatMap((value) => this.handlersOf(value, name)),
        })),
      );
    });
  }

  /** `value` is a resolver, a config, or what a call such as `t.field(config)` made of one. */
  handlersOf(value: Value, name: string): Handler[] {
    const { evaluator } = this;
    const inConfig = (config: Value): Handler[] =>
      config.is === "table"
        ? (KEYS.map((key) => resolversOf(evaluator, evaluator.members.of(config, key), name)).find(
            (found) => found.length > 0,
          ) ?? [])
        : [];
    const { call, context = ROOT } = value.madeBy ?? {};
    const given = (call ? [...call.positional, call.named] : []).flatMap((each) => evaluator.values(each, context));
    const configured = [value, ...given].flatMap(inConfig);
    if (configured.length > 0) return configured;
    const owners = call?.callee.is === "member" ? evaluator.values(call.callee.of, context) : [];
    const methods = owners
      .filter(({ is }) => is === "class")
      .flatMap((owner) =>
        (this.rule.methods ?? []).flatMap((method) => handlersIn(evaluator, evaluator.members.of(owner, method))),
      );
    return methods.length > 0 ? methods.slice(0, 1) : resolversOf(evaluator, [value], name);
  }

  private inClass(owner: SymbolRow, depth: number): Field[] {
    const { evaluator } = this;
    const { inputs } = evaluator;
    const own = inputs
      .membersOf(owner)
      .flatMap((member) => evaluator.ofSymbol(member).flatMap((value) => this.asMember(member.name, value)))
      .filter(({ handlers }) => handlers.length > 0);
    const bases = depth < MAX_ANCESTORS ? inputs.above(owner, "extends") : [];
    const inherited = bases.flatMap((base) => this.inClass(base, depth + 1));
    return [...own, ...inherited.filter(({ name }) => !own.some((field) => field.name === name))];
  }

  /** In a class, a field is written in snake case, unless its call or its decorator names it. */
  private asMember(member: string, value: Value): Field[] {
    const { prefix } = this.rule;
    const decorators = this.decoratorsOf(value);
    const isResolver = prefix ? member.startsWith(prefix) : decorators.length > 0;
    if (value.is === "function" && !value.madeBy && !isResolver) return [];
    const [written] = [...decorators, ...(value.madeBy ? [value.madeBy.call] : [])]
      .flatMap(({ named }) => this.evaluator.members.of({ is: "table", table: named, context: ROOT }, "name"))
      .filter((each) => each.is === "text");
    const name = written?.text ?? camelCased(prefix && isResolver ? member.slice(prefix.length) : member);
    return [{ name, handlers: this.handlersOf(value, member) }];
  }

  private decoratorsOf(value: Value): FlowCall[] {
    return value.is === "function" ? this.evaluator.routinesOf(value).flatMap(({ decorators }) => decorators) : [];
  }
}
