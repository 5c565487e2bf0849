// What the compiler is asked about every file. The answers come in one round trip.
import { SyntaxKind as Kind } from "typescript/ast";
import { bindingRoot, importedBy, type SyntaxNode } from "../syntax/nodes.js";
import type { KeyedSites, NameUse } from "../syntax/sites.js";
import type { Later } from "./checker.js";
import type { EngineSymbol, Questions, Type } from "./questions.js";

export interface TypedKeys {
  readonly group: KeyedSites;
  /** The type that a pattern takes apart, or that a literal is expected to have. */
  readonly type: Type | undefined;
}

/** The symbol of each site. */
export function askNames(sites: readonly NameUse[], questions: Questions): Later<(EngineSymbol | undefined)[]> {
  const isShorthand = ({ token }: NameUse): boolean =>
    token.parent.kind === Kind.ShorthandPropertyAssignment && token.parent.name === token;
  const plain = questions.askSymbolsAt(sites.filter((site) => !isShorthand(site)).map(tokenFor));
  const values = sites.map((site) => isShorthand(site) && questions.checker.valueOfShorthand(site.token.parent));
  return () => {
    const symbols = plain();
    let next = 0;
    return values.map((value) => (value ? value() : symbols[next++]));
  };
}

/** The token that is asked about in a site's place. */
export const tokenFor = ({ key, token }: NameUse): SyntaxNode => key?.token ?? token;

export function askKeys(all: readonly KeyedSites[], questions: Questions): Later<TypedKeys[]> {
  const { checker } = questions;
  const patterns = all.filter((group) => isPattern(group) && !isImport(group));
  const literals = all.filter((group) => !isPattern(group) && !isIntrinsicElement(group.container));
  const taken = checker.typesAt(patterns.map(({ container }) => container));
  const expected = literals.map(({ container }) => checker.expectedTypeAt(container));
  return () => {
    const types = [...taken(), ...expected.map((type) => type())];
    // These go with the next round trip.
    for (const type of types) if (type) questions.askParts(type);
    return [...patterns, ...literals].map((group, at) => ({ group, type: types[at] }));
  };
}

export const isPattern = ({ container }: KeyedSites): boolean => container.kind === Kind.ObjectBindingPattern;

/** Destructuring a `require` is an import, and like any import is no use of its own. */
export const isImport = (group: KeyedSites): boolean =>
  isPattern(group) && importedBy(bindingRoot(group.container.parent).initializer) !== undefined;

function isIntrinsicElement(container: SyntaxNode): boolean {
  return container.kind === Kind.JsxAttributes && /^[a-z]/.test(container.parent.tagName?.text ?? "");
}
