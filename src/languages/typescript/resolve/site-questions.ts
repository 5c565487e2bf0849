// What the compiler is asked about every file's sites. Most of it takes one round trip, and the rest another.
import { SyntaxKind as Kind } from "typescript/ast";
import { bindingRoot, importedBy, type SyntaxNode } from "../syntax/nodes.js";
import type { KeyedSites, NameUse } from "../syntax/sites.js";
import type { Later } from "./checker.js";
import { type EngineSymbol, HAS_NO_MEMBERS, type Member, type Questions, type Type } from "./questions.js";
import { isUnknown, type SharedNames } from "./shared-names.js";
import { dependentsOf } from "./untyped-chains.js";

/** A key reads or writes members of the type that its object has, or is expected to have. */
export interface AnsweredKey {
  readonly key: KeyedSites["keys"][number];
  readonly reads: boolean;
  readonly members: readonly EngineSymbol[];
}

export interface SiteAnswers {
  /** One for each site. */
  readonly symbols: readonly (EngineSymbol | undefined)[];
  readonly keys: readonly AnsweredKey[];
}

/** Leaves out what another file has asked already, and what can have no answer. */
export class SiteQuestions {
  private readonly groups: readonly KeyedSites[];
  private readonly known: Map<number, EngineSymbol | undefined>;
  private readonly types = new Map<KeyedSites, Type | undefined>();

  constructor(
    private readonly sites: readonly NameUse[],
    keyed: readonly KeyedSites[],
    private readonly questions: Questions,
    private readonly shared: SharedNames,
  ) {
    this.groups = keyed.filter((group) => !isImport(group) && !isIntrinsicElement(group.container));
    this.known = questions.knownSymbolsIn(sites[0]?.token);
  }

  ask(): Later<SiteAnswers> {
    const { sites, known, shared } = this;
    // One use of each name speaks for the rest.
    const names = sites.filter(({ token, key, receiver }) => key?.token === token && !receiver);
    const untyped = dependentsOf(missingAmong(sites, names, shared));
    const borrowed = new Map<SyntaxNode, EngineSymbol>();
    const newNames = names.filter((site) => {
      const symbol = shared.symbolOf(site);
      if (symbol) borrowed.set(site.token, symbol);
      return !symbol;
    });
    // Even an untyped tag takes `JSX.IntrinsicAttributes`, so one of them is asked about.
    const tag = this.groups.find(({ container }) => container.kind === Kind.JsxAttributes && untyped.has(container));
    const first = this.askWhere((node) => !untyped.has(node) || node === tag?.container, borrowed);
    const isAugmented = shared.askIfAugmented();
    return () => {
      if (!isAugmented()) for (const [{ index }, symbol] of borrowed) known.set(index, symbol);
      let answers = first();
      if (isAugmented()) answers = this.askWhere(() => true)();
      // `declare module "cart"` gives types to an import that leads to no file.
      const typed = new Set([...new Set(untyped.values())].filter((root) => this.hasType(root)));
      const ofTag = tag && this.types.get(tag);
      const tagsHaveTypes =
        !!tag && (typed.has(untyped.get(tag.container) as NameUse) || (!!ofTag && !(ofTag.flags & HAS_NO_MEMBERS)));
      if (typed.size > 0 || tagsHaveTypes)
        answers = this.askWhere((node) => {
          const root = untyped.get(node);
          return !!root && (typed.has(root) || (tagsHaveTypes && node.kind === Kind.JsxAttributes));
        })();
      for (const site of newNames) {
        const symbol = known.get(site.token.index);
        if (symbol && !isAugmented()) shared.learn(site, symbol);
      }
      // Whoever asks about a site later gets the same answer, with no round trip.
      sites.forEach((site, at) => void (isShorthand(site) || known.set(site.token.index, answers.symbols[at])));
      return answers;
    };
  }

  /** Asks about some tokens and containers, and gives all that is known by then. */
  private askWhere(
    isWanted: (node: SyntaxNode) => boolean,
    borrowed?: ReadonlyMap<SyntaxNode, EngineSymbol>,
  ): Later<SiteAnswers> {
    const { sites, groups, known, types, questions } = this;
    const wanted = sites.filter((site) => isWanted(site.token) && !borrowed?.has(nodeFor(site)));
    const plain = questions.askSymbolsAt(wanted.filter((site) => !isShorthand(site)).map(nodeFor));
    const values = wanted.filter(isShorthand).map((site) => questions.askShorthand(nodeFor(site)));
    const patterns = groups.filter((group) => isPattern(group) && isWanted(group.container));
    const taken = questions.askTypesAt(patterns.map(({ container }) => container));
    const literals = groups.filter((group) => !isPattern(group) && isWanted(group.container));
    const expected = literals.map(({ container }) => questions.checker.expectedTypeAt(container));
    return () => {
      for (const receive of [plain, ...values]) receive();
      taken().forEach((type, at) => void types.set(patterns[at] as KeyedSites, type));
      expected.forEach((type, at) => void types.set(literals[at] as KeyedSites, type()));
      const symbols = sites.map((site) => known.get(nodeFor(site).index));
      const follow = questions.askImports(symbols);
      const keys = this.answerKeys();
      follow();
      return { symbols, keys };
    };
  }

  private answerKeys(): AnsweredKey[] {
    const all: (Omit<AnsweredKey, "members"> & Member)[] = [];
    for (const group of this.groups)
      for (const key of group.keys)
        all.push({ key, reads: isPattern(group), name: key.name, type: this.types.get(group) });
    const members = this.questions.membersOf(all);
    return all.map(({ key, reads }, at) => ({ key, reads, members: members[at] ?? [] }));
  }

  private hasType(root: NameUse): boolean {
    const symbol = this.questions.throughImport(this.known.get(nodeFor(root).index));
    return symbol !== undefined && !isUnknown(symbol);
  }
}

/** The uses of the values that seem to be declared nowhere. */
function missingAmong(sites: readonly NameUse[], names: readonly NameUse[], shared: SharedNames): NameUse[] {
  const values = names.filter(({ meaning }) => meaning === "value");
  const verdicts = values.map((site) => shared.askIfMissing(site));
  const missing = new Set(values.filter((_, at) => verdicts[at]?.()).map(({ key }) => key));
  return missing.size === 0 ? [] : sites.filter(({ key }) => missing.has(key));
}

/** The node that the compiler is asked about. */
const nodeFor = (site: NameUse): SyntaxNode => site.key?.token ?? (isShorthand(site) ? site.token.parent : site.token);

const isShorthand = ({ token }: NameUse): boolean =>
  token.parent.kind === Kind.ShorthandPropertyAssignment && token.parent.name === token;

const isPattern = ({ container }: KeyedSites): boolean => container.kind === Kind.ObjectBindingPattern;

/** Destructuring a `require` is an import, and like any import is no use of its own. */
export const isImport = (group: KeyedSites): boolean =>
  isPattern(group) && importedBy(bindingRoot(group.container.parent).initializer) !== undefined;

function isIntrinsicElement(container: SyntaxNode): boolean {
  return container.kind === Kind.JsxAttributes && /^[a-z]/.test(container.parent.tagName?.text ?? "");
}
