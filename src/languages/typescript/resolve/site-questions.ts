// What the compiler is asked about every file's sites. Most of it takes one round trip, and the rest another.
import { SyntaxKind as Kind } from "typescript/ast";
import { bindingRoot, importedBy, type SyntaxNode } from "../syntax/nodes.js";
import type { KeyedSites, NameUse } from "../syntax/sites.js";
import type { Later } from "./checker.js";
import type { EngineSymbol, Questions, Type } from "./questions.js";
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

export function askAboutSites(
  sites: readonly NameUse[],
  keyed: readonly KeyedSites[],
  questions: Questions,
  shared: SharedNames,
): Later<SiteAnswers> {
  // One use of each name speaks for the rest.
  const names = sites.filter(({ token, key, receiver }) => key?.token === token && !receiver);
  const untyped = dependentsOf(missingAmong(sites, names, shared));
  const known = questions.knownSymbolsIn(sites[0]?.token);
  const newNames = names.filter((site) => {
    const symbol = shared.symbolOf(site);
    if (symbol) known.set(site.token.index, symbol);
    return !symbol;
  });
  const groups = keyed.filter((group) => !isImport(group) && !isIntrinsicElement(group.container));
  const symbols = new Array<EngineSymbol | undefined>(sites.length);
  const types = new Map<KeyedSites, Type | undefined>();

  function ask(isWanted: (node: SyntaxNode) => boolean): Later<void> {
    const { checker } = questions;
    const isPlain = (site: NameUse): boolean => !isShorthand(site) && isWanted(site.token);
    const plain = questions.askSymbolsAt(sites.filter(isPlain).map(tokenFor));
    const values = sites.map(
      (site) => isShorthand(site) && isWanted(site.token) && questions.askShorthand(site.token.parent),
    );
    const patterns = groups.filter((group) => isPattern(group) && isWanted(group.container));
    const taken = questions.askTypesAt(patterns.map(({ container }) => container));
    const literals = groups.filter((group) => !isPattern(group) && isWanted(group.container));
    const expected = literals.map(({ container }) => checker.expectedTypeAt(container));
    return () => {
      plain();
      sites.forEach((site, at) => {
        const value = values[at];
        symbols[at] = value ? value() : isShorthand(site) ? symbols[at] : known.get(tokenFor(site).index);
      });
      taken().forEach((type, at) => void types.set(patterns[at] as KeyedSites, type));
      expected.forEach((type, at) => void types.set(literals[at] as KeyedSites, type()));
    };
  }

  const first = ask((node) => untyped.size === 0 || !untyped.has(node));
  return () => {
    first();
    const followed = questions.askImports(symbols);
    let keys = askKeys(groups, types, questions);
    followed();
    // `declare module "cart"` gives types to an import that leads to no file.
    const hasType = (root: NameUse | undefined): boolean => {
      const symbol = root && questions.throughImport(known.get(tokenFor(root).index));
      return symbol !== undefined && !isUnknown(symbol);
    };
    if ([...untyped.values()].some(hasType)) {
      ask((node) => hasType(untyped.get(node)))();
      keys = askKeys(groups, types, questions);
    }
    for (const site of newNames) {
      const symbol = known.get(site.token.index);
      if (symbol) shared.learn(site, symbol);
    }
    sites.forEach((site, at) => void (isShorthand(site) || known.set(site.token.index, symbols[at])));
    return { symbols, keys: keys() };
  };
}

/** The uses of the values that seem to be declared nowhere. */
function missingAmong(sites: readonly NameUse[], names: readonly NameUse[], shared: SharedNames): NameUse[] {
  const values = names.filter(({ meaning }) => meaning === "value");
  const verdicts = values.map((site) => shared.askIfMissing(site));
  const missing = new Set(values.filter((_, at) => verdicts[at]?.()).map(({ key }) => key));
  return missing.size === 0 ? [] : sites.filter(({ key }) => missing.has(key));
}

function askKeys(
  groups: readonly KeyedSites[],
  types: ReadonlyMap<KeyedSites, Type | undefined>,
  questions: Questions,
): Later<AnsweredKey[]> {
  const all: (Omit<AnsweredKey, "members"> & { name: string; type: Type | undefined })[] = [];
  for (const group of groups)
    for (const key of group.keys) all.push({ key, reads: isPattern(group), name: key.name, type: types.get(group) });
  const asked = questions.askMembers(all);
  return () => {
    const members = asked();
    return all.map(({ key, reads }, at) => ({ key, reads, members: members[at] ?? [] }));
  };
}

const tokenFor = ({ key, token }: NameUse): SyntaxNode => key?.token ?? token;

const isShorthand = ({ token }: NameUse): boolean =>
  token.parent.kind === Kind.ShorthandPropertyAssignment && token.parent.name === token;

const isPattern = ({ container }: KeyedSites): boolean => container.kind === Kind.ObjectBindingPattern;

/** Destructuring a `require` is an import, and like any import is no use of its own. */
export const isImport = (group: KeyedSites): boolean =>
  isPattern(group) && importedBy(bindingRoot(group.container.parent).initializer) !== undefined;

function isIntrinsicElement(container: SyntaxNode): boolean {
  return container.kind === Kind.JsxAttributes && /^[a-z]/.test(container.parent.tagName?.text ?? "");
}
