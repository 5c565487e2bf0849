// Which class the object of a call has, and so which overrides can run. In `class Card extends Payment`, a call of
// `this.pay()` leads through `Payment.pay` and its `this.charge()` to `Card.charge`, and never to `Cash.charge`.
// The graph holds no receivers, so they are read off the line. Where that shows nothing, every override can run.
import { memoized } from "../../model/collections.js";
import { escapeRegExp, holdsWord, wordPattern } from "../../model/words.js";
import type { FlowEdge } from "../../store/flow-reader.js";
import type { NodeRow, Step } from "../../store/graph-reader.js";
import type { QueryContext } from "../context.js";
import { closure, membersAbove } from "../dispatch.js";
import { kinOf } from "../dynamic-uses.js";

const TYPES = /^(class|struct|interface|trait|enum)$/;
const ACCESS = String.raw`(?:[?!]?\.|\??->|::)\s*`;
const ON_ANYTHING = new RegExp(`${ACCESS}$`);
const ON_SELF = new RegExp(String.raw`(?<![\w$.>])(?:\$?this|[sS]elf|cls|static)${ACCESS}$`);
const ON_BASE = new RegExp(String.raw`\b(?:super(?:\([^()]*\))?|base|parent)${ACCESS}$`);
/** `card.`, `wallet.card.` or `cardOf(user).`, with the sign before the name and the arguments after it. */
const ON_NAME = new RegExp(String.raw`(${ACCESS})?(?<![\w$])([\w$]+)(\([^()]*\)\)?)?${ACCESS}$`);
/** A type with its arguments, if it has any: `Store<Card>`. */
const TYPE = String.raw`(\p{Lu}\w*)(?:<[^<>]*>|\[[^[\]]+\])?`;
const RESULT = new RegExp(String.raw`\) *(?::|->) *"?${TYPE}"?$`, "u");
/** How much of a line before a name is looked at. */
const LOOK_BEHIND = 200;

export class Receivers {
  private readonly basesOf = memoized((type: number) => this.along(type, "out"));
  private readonly heirsOf = memoized((type: number) => this.along(type, "in"));
  private readonly kinOf = memoized((type: number) => new Set(kinOf(this.context, type)));
  private readonly usedBy = memoized((ref: number): NodeRow[] => {
    const { graph } = this.context;
    return [...graph.byRefs(graph.adjacent([ref], { direction: "out", kinds: ["calls", "references"] })).values()];
  });
  /** The members that an object of some class has replaced. */
  private readonly replacedIn = memoized((type: number): Set<number> => {
    const { graph } = this.context;
    const direct = graph.adjacent(graph.ownedBy(this.basesOf(type)), { direction: "out", kinds: ["overrides"] });
    return new Set([...direct, ...membersAbove(graph, direct)]);
  });

  constructor(
    private readonly context: QueryContext,
    private readonly rowOf: (ref: number) => NodeRow,
  ) {}

  /** The class of the object that an edge's target is used on, if it shows. `own` is that of the edge's source. */
  at(edge: FlowEdge, own: number | undefined): number | undefined {
    const [source, target] = [this.rowOf(edge.source), this.rowOf(edge.target)];
    const self = own ?? this.typeAround(source);
    if (edge.kind === "holds") return own;
    const lineText = (): string => this.context.linesOf(source.path)[edge.line - 1] ?? "";
    if (TYPES.test(target.kind)) {
      const isOwnBase = source.kind === "constructor" && !holdsWord(lineText(), target.name);
      return isOwnBase ? self : target.ref;
    }
    const owner = this.typeAround(target);
    if (owner === undefined || this.heirsOf(owner).size === 1) return undefined;
    const text = lineText();
    const found = [...text.matchAll(new RegExp(wordPattern(target.name), "g"))].map(({ index }) => {
      const before = text.slice(Math.max(0, index - LOOK_BEHIND), index);
      const isBare = !ON_ANYTHING.test(before) && before.trim() !== "";
      if (isBare || ON_SELF.test(before) || (edge.direct && ON_BASE.test(before)) || this.startsCall(edge, before))
        return self !== undefined && this.kinOf(self).has(owner) ? self : undefined;
      const [, holder, name, isCalled] = before.match(ON_NAME) ?? [];
      if (name === undefined) return undefined;
      // `Payment.pay(self)` is how some languages call a base.
      const firstArgument = text.slice(index + target.name.length).match(/^\((\w+)/)?.[1];
      if (edge.direct && !isCalled && ON_SELF.test(`${firstArgument}.`)) return self;
      const type = (holder || isCalled ? undefined : this.typeOfLocal(name, source)) ?? this.typeOfSymbol(name, source);
      const [only, ...others] = (type ? this.context.graph.named(type) : []).filter(({ ref }) =>
        this.heirsOf(owner).has(ref),
      );
      return others.length === 0 ? only?.ref : undefined;
    });
    // The member's own type rules nothing out, not even a class that fits it without saying so.
    return new Set(found).size === 1 && found[0] !== owner ? found[0] : undefined;
  }

  /** Whether an object of this class, or of a subclass, can have this version of a member. */
  canRun(receiver: number | undefined, member: NodeRow): boolean {
    const owner = this.typeAround(member);
    if (receiver === undefined || owner === undefined || owner === receiver) return true;
    return this.kinOf(receiver).has(owner) && !this.replacedIn(receiver).has(member.ref);
  }

  /** What is known of the object inside a member. Nothing, if that is no more than the member's own class tells. */
  inside(receiver: number | undefined, member: NodeRow): number | undefined {
    const owner = this.typeAround(member);
    const isHeir = receiver !== undefined && owner !== undefined && this.basesOf(receiver).has(owner);
    return isHeir && owner !== receiver ? receiver : undefined;
  }

  /** A name at the start of a line is a call on the object itself, unless the line before ends in a dot. */
  private startsCall({ source, line }: FlowEdge, before: string): boolean {
    return before.trim() === "" && !/(\.|->)\s*$/.test(this.context.linesOf(this.rowOf(source).path)[line - 2] ?? "");
  }

  /** `Card`, if all that declares or sets a name in some code says so: `card: Card`, `Card card`, `card = new Card()`. */
  private typeOfLocal(name: string, scope: NodeRow): string | undefined {
    const word = escapeRegExp(name);
    const binding = new RegExp(
      [
        String.raw`\b${TYPE}[ &*]+\$?${word}(?= *[,;=){\n])`,
        String.raw`(?<![\w$])${word}[?!]?: *${TYPE}(?= *[,;=)\n])`,
        String.raw`(?<![\w$])${word} *= *(?:new +)?${TYPE}\([^()]*\)(?=[;\n])`,
        // Any other way to give it a value leaves its type open.
        String.raw`(?<![\w$])${word}\s*(?::|=(?![=>])|\b(?:in|of)\b)`,
      ].join("|"),
      "gu",
    );
    const types = new Set([...this.codeOf(scope).matchAll(binding)].map(([, ...names]) => names.find(Boolean)));
    return types.size === 1 ? [...types][0] : undefined;
  }

  /** The type of the class, field, variable or function that some node knows by a name. */
  private typeOfSymbol(name: string, user: NodeRow, followsValue = true): string | undefined {
    const { graph } = this.context;
    const [symbol, ...others] = this.usedBy(user.ref).filter((row) => row.name === name);
    if (!symbol || others.length > 0) return undefined;
    if (TYPES.test(symbol.kind)) return name;
    if (symbol.kind !== "field" && symbol.kind !== "variable") return symbol.signature.match(RESULT)?.[1];
    const declared = this.typeOfLocal(name, { ...symbol, endLine: symbol.line });
    const scope = this.codeOf(graph.ownerOf(symbol) ?? symbol);
    const values = [...scope.matchAll(new RegExp(String.raw`(?<![\w$])${escapeRegExp(name)} = (.*)`, "g"))];
    const isWritten = declared !== undefined && !values[0]?.[1]?.includes(`${declared}(`);
    if (isWritten || values.length !== 1) return isWritten ? declared : undefined;
    // `self.cards = stores.cards`, if nothing else sets it.
    const origin = followsValue ? values[0]?.[1]?.match(/\.(\w+);?$/)?.[1] : undefined;
    const setters = [symbol, ...graph.byRefs(graph.ownedBy([symbol.owner ?? 0])).values()].filter(
      ({ path, line, endLine }) => path === symbol.path && line <= symbol.line && symbol.line <= endLine,
    );
    return declared ?? (origin && setters.map((setter) => this.typeOfSymbol(origin, setter, false)).find(Boolean));
  }

  private codeOf({ path, line, endLine }: NodeRow): string {
    return [...this.context.linesOf(path).slice(line - 1, endLine), ""].join("\n");
  }

  /** The type whose `this` a node sees. An object literal's method has its own. */
  private typeAround({ owner, kind }: NodeRow): number | undefined {
    if (owner === null) return undefined;
    const row = this.rowOf(owner);
    return TYPES.test(row.kind) ? owner : kind === "function" ? this.typeAround(row) : undefined;
  }

  private along(type: number, direction: Step["direction"]): Set<number> {
    const next = (refs: readonly number[]): number[] =>
      this.context.graph.adjacent(refs, { direction, kinds: ["extends", "implements"] });
    return closure([type], next).add(type);
  }
}
