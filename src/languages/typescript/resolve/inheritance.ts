import { SyntaxKind as Kind, ModifierFlags } from "typescript/ast";
import type { EdgeFact } from "../../../model/facts.js";
import {
  declaredName,
  dottedName,
  isJavaScript,
  namingToken,
  type SyntaxFile,
  type SyntaxNode,
} from "../syntax/nodes.js";
import type { Declared } from "../syntax/outline.js";
import { type Later, nameOf } from "./checker.js";
import type { EngineSymbol, Questions, Type } from "./questions.js";
import type { TargetFinder } from "./targets.js";

/** Finds the members that a file's methods override or implement. */
export class Inheritance {
  constructor(
    private readonly questions: Questions,
    private readonly finder: TargetFinder,
    private readonly lineOf: (node: SyntaxNode) => number,
  ) {}

  /** `heirs` are classes and interfaces with a heritage clause. */
  askOverrides(heirs: readonly SyntaxNode[]): Later<EdgeFact[]> {
    const types = heirs.map((heir) => {
      const statics = heir.members?.some(isStatic) ? superclassOf(heir)?.expression : undefined;
      return [basesOf(heir), statics ? [statics] : []].map((nodes) => this.questions.askTypesAt(nodes));
    });
    return () =>
      heirs
        .map((heir, at) => this.askOverridesIn(heir, ...(types[at] ?? []).map((each) => each())))
        .flatMap((edges) => edges());
  }

  private askOverridesIn(
    heir: SyntaxNode,
    types: readonly Type[] = [],
    staticSide: readonly Type[] = [],
  ): Later<EdgeFact[]> {
    const { questions } = this;
    const { declared } = questions.placeOf(heir).outline;
    const [bases, superclass] = [basesOf(heir), superclassOf(heir)];
    const members = [...(heir.members ?? [])].flatMap((node) => {
      const symbol = declared.get(node.index);
      const name = declaredName(node.name);
      return symbol && name !== undefined ? [{ node, symbol, name }] : [];
    });
    // Overloads and accessor pairs are one symbol, and the first of them speaks for it.
    const distinct = members.filter(
      ({ symbol }, at) => members.findIndex((other) => other.symbol.id === symbol.id) === at,
    );
    const pairs = distinct.flatMap((member) =>
      (isStatic(member.node) ? staticSide : types).map((type) => ({ ...member, type })),
    );
    const above = questions.askMembers(pairs);
    const edges = (): EdgeFact[] =>
      above().flatMap((found, at) => {
        const { node, symbol } = pairs[at] as (typeof pairs)[number];
        return this.overrides(
          [symbol],
          this.declaredBy(found),
          node.name ?? node,
          node.type?.kind === Kind.FunctionType,
        );
      });
    const superType = superclass && types[bases.indexOf(superclass)];
    const own = new Set(members.map(({ name }) => name));
    const inherited = bases.flatMap((base, at) =>
      base === superclass || !superType ? [] : this.metByInheritance(base, types[at] as Type, superType, own),
    );
    return () => [...edges(), ...inherited];
  }

  /** Inheritance between constructor functions, which JavaScript sets up by linking prototypes. */
  prototypeEdges(file: SyntaxFile, path: string): EdgeFact[] {
    if (!isJavaScript(file)) return [];
    const { questions, finder } = this;
    const { assignments, declared } = questions.outlineOf(path);
    const named = (node: SyntaxNode): readonly Declared[] => {
      const token = namingToken(node);
      const { targets } = finder.ofSymbol(token && questions.symbolsAt([token])[0], "value", "final");
      return targets.filter(({ kind }) => kind === "function" || kind === "class");
    };
    return finder.assigned.linksIn(path).flatMap(({ heir, base }) => {
      const line = this.lineOf(base);
      const links = named(heir).flatMap((from) =>
        named(base).map((to): EdgeFact => ({ kind: "extends", from: from.id, to: to.id, line, resolution: "exact" })),
      );
      const overrides = [...assignments].flatMap(([name, indexes]) =>
        indexes.flatMap((index) => {
          const method = declared.get(index);
          const { left } = questions.nodeAt({ path, index });
          if (!method || !left || dottedName(left.expression) !== `${dottedName(heir)}.prototype`) return [];
          const above = finder.assigned
            .inheritedFrom(base, name)
            .flatMap((place) => place.outline.declared.get(place.index) ?? []);
          return this.overrides([method], above, left);
        }),
      );
      return [...links, ...overrides];
    });
  }

  /** In `class B extends A implements I`, a method of A can be what implements I. */
  private metByInheritance(base: SyntaxNode, wanted: Type, superType: Type, own: ReadonlySet<string>): EdgeFact[] {
    const required = this.questions.allMembersOf(wanted).filter((member) => !own.has(nameOf(member)));
    return this.questions
      .membersOf(required.map((member) => ({ type: superType, name: nameOf(member) })))
      .flatMap((found, at) =>
        this.overrides(this.declaredBy(found), this.declaredBy(required.slice(at, at + 1)), base),
      );
  }

  private declaredBy(symbols: readonly EngineSymbol[]): Declared[] {
    return symbols.flatMap((symbol) => this.finder.ofSymbol(symbol, "value", "first").targets);
  }

  /** Calls go to a field of a function type as they do to a method. */
  private overrides(
    lower: readonly Declared[],
    upper: readonly Declared[],
    at: SyntaxNode,
    isCallable = false,
  ): EdgeFact[] {
    return lower.flatMap((from) =>
      upper
        .filter((to) => to.id !== from.id && (isCallable || from.kind === "method" || to.kind === "method"))
        .map(
          (to): EdgeFact => ({
            kind: "overrides",
            from: from.id,
            to: to.id,
            line: this.lineOf(at),
            resolution: "exact",
          }),
        ),
    );
  }
}

const basesOf = ({ heritageClauses }: SyntaxNode): SyntaxNode[] =>
  heritageClauses?.flatMap(({ types }) => types ?? []) ?? [];

const superclassOf = (heir: SyntaxNode): SyntaxNode | undefined =>
  heir.kind === Kind.InterfaceDeclaration
    ? undefined
    : basesOf(heir).find(({ parent }) => parent.token === Kind.ExtendsKeyword);

const isStatic = ({ modifierFlags }: SyntaxNode): boolean => (modifierFlags & ModifierFlags.Static) !== 0;
