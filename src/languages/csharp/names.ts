import type { ImportAnswer } from "../../model/facts.js";
import type { Parse } from "../../syntax/parse.js";
import { type Declaration, type NameExpression, scopesAround } from "../../syntax/parsed-file.js";
import { lineFinder } from "../../workspace/text.js";
import type { Reading } from "../compilers/reading.js";
import { unconfirmed } from "../parsed/file-facts.js";
import { type Meaning, PROBABLY_OUTSIDE, wordSet } from "../parsed/meaning.js";
import type { FurtherFacts } from "../parsed/name-rules.js";
import type { Resolver } from "../parsed/resolver.js";
import { COMMON_NAMES } from "../syntax-only/dialect.js";
import { type Customs, SyntaxOnlyNames } from "../syntax-only/names.js";
import { usesByFrameworks } from "./framework-uses.js";
import { dependOnRivals, segmentKey } from "./keys.js";
import type { Solution } from "./solution.js";

const CUSTOMS: Customs = {
  importsByUse: true,
  nestsNamespaces: true,
  commonNames: wordSet(`${COMMON_NAMES.replace(/\b\w/g, (letter) => letter.toUpperCase())} ContainsKey Dispose
    GetEnumerator GetHashCode GetType GetValue Invoke Select Single ToArray ToList TryGetValue Where WriteLine`),
};

export class CSharpNames extends SyntaxOnlyNames {
  constructor(resolver: Resolver) {
    super(resolver, CUSTOMS);
  }

  /** `[Audit]` stands for the class `AuditAttribute`, if there is one. */
  override name(expression: NameExpression): Meaning | undefined {
    const full =
      expression.flags.has("attribute") && this.global({ ...expression, name: `${expression.name}Attribute` });
    return full && full.is === "declared" ? full : super.name(expression);
  }
}

/** The rules beside the compiler. They guess at what it left unknown, and at the branches of `#if` that are off. */
export class CompiledNames extends CSharpNames {
  constructor(
    resolver: Resolver,
    private readonly solution: Solution,
  ) {
    super(resolver);
  }

  /** Most unknown names are those of missing packages, and need not be looked for under each `using`. */
  override name(expression: NameExpression): Meaning | undefined {
    const { name, scope, flags } = expression;
    const { reader } = this.resolver;
    const mayBeOurs =
      reader.isDeclared(name) ||
      (flags.has("attribute") && reader.isDeclared(`${name}Attribute`)) ||
      reader.isProvided(segmentKey(name), false) ||
      scopesAround(scope).some(({ bindings }) => bindings.has(name));
    return mayBeOurs ? super.name(expression) : PROBABLY_OUTSIDE;
  }

  /** A namespace is no file, and the compiler reports a type that a `using` names as it does any other. */
  override importAnswers(): ImportAnswer[] {
    return [{ outcome: "unknown" }];
  }

  /** C# has no prototypes, so looking for them would only add dependencies. */
  override furtherEdges(): [] {
    return [];
  }

  /** The compiler reports each declaration that it read. What the others override is guessed. */
  furtherFacts(parse: Parse, reading: Reading): FurtherFacts {
    const { resolver } = this;
    const { file, account } = parse;
    dependOnRivals(parse, reading, resolver);
    const lineAt = lineFinder(account.text);
    const read = new Set(reading.uses.map(({ offset }) => lineAt(offset)));
    const unread = new Set(
      file.declarations.flatMap(({ id, places }) => (places.every(({ line }) => read.has(line)) ? [] : id)),
    );
    const guessed =
      unread.size > 0 ? resolver.hierarchy.overridesIn(file, ({ type }) => resolver.typeNamedBy(type)) : [];
    const known = new Set(reading.overrides?.map(({ offset }) => lineAt(offset)));
    const edges = guessed.filter(({ from, line }) => unread.has(from) && !known.has(line)).map(unconfirmed);
    return { symbols: [], edges, dynamicUses: usesByFrameworks(file, known) };
  }

  protected override isSeen(declaration: Declaration, from: string): boolean {
    return this.solution.sees(from, declaration.path) && super.isSeen(declaration, from);
  }
}
