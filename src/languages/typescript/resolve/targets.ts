import { SyntaxKind as Kind } from "typescript/ast";
import { getOrCreate } from "../../../model/collections.js";
import type { UnresolvedSite } from "../../../model/facts.js";
import type { SymbolKind } from "../../../model/graph.js";
import { wrappedBy } from "../indirect/wrapped-values.js";
import { valueHeldBy } from "../syntax/aliases.js";
import {
  declaredName,
  finalValueOf,
  isIdentifier,
  loadedSpecifier,
  namingToken,
  type SyntaxNode,
} from "../syntax/nodes.js";
import type { Declared } from "../syntax/outline.js";
import { type NameSpace, slotOf } from "../syntax/scopes.js";
import { AssignedMembers } from "./assigned-members.js";
import type { EngineSymbol, IndexedDeclaration, Questions } from "./questions.js";
import { laterValuesOf } from "./reassignments.js";

/** What a name stands for. No targets means something outside the graph, unless `unknown` says that nobody can tell. */
export interface Targets {
  readonly targets: readonly Declared[];
  /** The aliases, symbols themselves, that were passed on the way. */
  readonly through: readonly Declared[];
  /** What the targets run in turn, as `memo(Chart)` does `Chart`. It is a guess. */
  readonly wrapped: readonly Declared[];
  /** Whether it is a member of a type with no name, which any class may fit. */
  readonly isInline: boolean;
  /** Whether a guess rules out the namesakes of its targets all the same. */
  readonly isComplete?: boolean;
  readonly unknown: boolean;
  readonly inferred: boolean;
  /** The names at which aliases lost their trail, such as `b` after `const a = untyped.b`. */
  readonly lost: readonly LostName[];
}

export type LostName = Pick<UnresolvedSite, "name" | "member">;

/** A call goes on through every alias; a reference stops at the first that is a symbol. */
export type AliasDepth = "final" | "first";

const NONE: readonly never[] = [];
export const NOTHING: Targets = {
  targets: NONE,
  through: NONE,
  wrapped: NONE,
  isInline: false,
  unknown: false,
  inferred: false,
  lost: NONE,
};
const UNKNOWN: Targets = { ...NOTHING, unknown: true };
const TYPE_ONLY: ReadonlySet<SymbolKind> = new Set(["interface", "type"]);
const TYPE_AND_VALUE: ReadonlySet<SymbolKind> = new Set(["class", "enum", "enum_member"]);

/** Turns the compiler's symbols into the graph's. */
export class TargetFinder {
  readonly assigned: AssignedMembers;
  /** With one slot for each meaning and reach. */
  private readonly bySymbol = new Map<EngineSymbol, Targets[]>();
  private readonly aliasValues = new Map<string, Targets>();
  private readonly following = new Set<string>();
  /** What was found on the way from the outermost alias. Without it, aliases of each other take every path among them. */
  private readonly passed = new Map<string, Targets>();

  constructor(private readonly questions: Questions) {
    this.assigned = new AssignedMembers(questions);
  }

  ofSymbol(named: EngineSymbol | undefined, meaning: NameSpace, reach: AliasDepth): Targets {
    if (!named) return UNKNOWN;
    const slot = slotOf(meaning) * 2 + (reach === "first" ? 1 : 0);
    const cached = this.bySymbol.get(named)?.[slot];
    if (cached) return cached;
    const symbol = this.questions.throughImport(named);
    // An import can share its name with a local type, and an index signature names no member at all.
    const own = symbol === named ? [] : this.questions.placesOf(named).filter((place) => isDeclaredAs(place, meaning));
    const isOpaque = symbol.declarations.every(({ kind }) => kind === Kind.IndexSignature);
    const places = own.length > 0 ? own : withMeaning(this.questions.placesOf(symbol), meaning);
    const found = places.length === 0 && isOpaque ? UNKNOWN : this.ofPlaces(places, reach);
    if (this.following.size === 0) getOrCreate(this.bySymbol, named, () => [])[slot] = found;
    return found;
  }

  /** For a name that the compiler could not resolve: members that JavaScript declares by assignment. */
  ofAssignedMember(receiver: SyntaxNode, name: string, reach: AliasDepth): Targets {
    const { places, certain } = this.assigned.find(receiver, name);
    if (places.length === 0) return UNKNOWN;
    const found = this.ofPlaces(places, reach);
    return certain ? found : { ...found, inferred: true };
  }

  /** A local that is no alias has no targets, but if it is taken from an untyped value it may hold any member. */
  ofDestructuredLocal(element: SyntaxNode): Targets {
    const { lost } = this.valueOfAlias(element, "first");
    return lost.length === 0 ? NOTHING : { ...NOTHING, lost };
  }

  /** What `require("…")` or `import("…")` stands for: whatever was assigned to `module.exports`, or the default export. */
  ofLoadedModule(call: SyntaxNode, reach: AliasDepth): Targets {
    const { questions } = this;
    const path = questions.fileLoadedBy(call);
    if (path === undefined) return UNKNOWN;
    const replacements = questions.exportReplacementsIn(path).map((node) => questions.placeOf(node));
    if (replacements.length > 0 || isIdentifier(call.expression, "require")) return this.ofPlaces(replacements, reach);
    const exported = questions.exportOf(path, "default");
    return exported ? this.ofSymbol(exported, "value", reach) : NOTHING;
  }

  /** What a function, a name, a load or an object's entry stands for. */
  ofWritten(node: SyntaxNode, reach: AliasDepth): Targets {
    if (loadedSpecifier(node)) return this.ofLoadedModule(node, reach);
    return namingToken(node) ? this.ofValue(node, reach) : this.ofPlace(this.questions.placeOf(node), reach);
  }

  private ofPlaces(places: readonly IndexedDeclaration[], reach: AliasDepth): Targets {
    return merge(places.map((place) => this.ofPlace(place, reach)));
  }

  private ofPlace(place: IndexedDeclaration, reach: AliasDepth): Targets {
    const declared = place.outline.declared.get(place.index);
    const itself: Targets = {
      targets: declared ? [declared] : NONE,
      through: NONE,
      wrapped: place.outline.wrappers.has(place.index) ? this.wrappedAt(place) : NONE,
      isInline: place.outline.inlineMembers.has(place.index),
      unknown: false,
      inferred: false,
      lost: NONE,
    };
    if (!place.outline.aliases.has(place.index) || (declared && reach === "first")) return itself;
    const value = this.ofAlias(place, reach);
    if (!declared) return value;
    return value.targets.length === 0
      ? { ...itself, lost: value.lost }
      : { ...value, through: [declared, ...value.through] };
  }

  private wrappedAt(place: IndexedDeclaration): readonly Declared[] {
    const { targets, through, wrapped } = this.once(`wrapped ${place.index} ${place.path}`, () =>
      merge(wrappedBy(this.questions.nodeAt(place), this.questions).map((inner) => this.ofInner(inner))),
    );
    return [...through, ...targets, ...wrapped];
  }

  /** In `.then(({ Chart }) => Chart)` the name is a parameter's, which is no alias elsewhere. */
  private ofInner(inner: SyntaxNode): Targets {
    const { questions } = this;
    const found = this.ofWritten(inner, "final");
    const [symbol] = inner.kind === Kind.Identifier && found.targets.length === 0 ? questions.symbolsAt([inner]) : [];
    const [local] = (symbol ? questions.placesOf(symbol) : []).map((place) => questions.nodeAt(place));
    return local?.kind === Kind.BindingElement ? this.valueOfAlias(local, "final") : found;
  }

  private ofAlias(place: IndexedDeclaration, reach: AliasDepth): Targets {
    return this.once(`${reach} ${place.index} ${place.path}`, () => {
      const first = this.valueOfAlias(this.questions.nodeAt(place), reach);
      const later = laterValuesOf(place, this.questions).map((node) => this.ofValue(node, reach));
      return later.length === 0 ? first : { ...merge([first, ...later]), inferred: true };
    });
  }

  private once(key: string, follow: () => Targets): Targets {
    const cached = this.aliasValues.get(key) ?? this.passed.get(key);
    if (cached || this.following.has(key)) return cached ?? NOTHING;
    this.following.add(key);
    try {
      const value = follow();
      // Inside a cycle of aliases the answer depends on where it was entered, so only the outermost is kept.
      (this.following.size === 1 ? this.aliasValues : this.passed).set(key, value);
      return value;
    } finally {
      this.following.delete(key);
      if (this.following.size === 0) this.passed.clear();
    }
  }

  private valueOfAlias(node: SyntaxNode, reach: AliasDepth): Targets {
    const { questions } = this;
    if (node.kind === Kind.ShorthandPropertyAssignment) {
      return this.ofSymbol(questions.askShorthand(node)(), "value", reach);
    }
    if (node.kind === Kind.BindingElement) {
      const name = declaredName(node.propertyName ?? node.name) ?? "";
      const [members = []] = questions.membersOf([{ type: questions.typesAt([node.parent])[0], name }]);
      const source = node.parent.parent.initializer;
      const typed =
        members.length > 0 ? merge(members.map((member) => this.ofSymbol(member, "value", reach))) : UNKNOWN;
      return orLost(typed.unknown && source ? this.ofAssignedMember(source, name, reach) : typed, {
        name,
        member: true,
      });
    }
    return this.ofValue(valueHeldBy(node), reach);
  }

  private ofValue(expression: SyntaxNode | undefined, reach: AliasDepth): Targets {
    const { questions } = this;
    const value = finalValueOf(expression);
    const token = namingToken(value);
    if (!token)
      return isIdentifier(value?.expression, "require") && value && loadedSpecifier(value)
        ? this.ofLoadedModule(value, reach)
        : NOTHING;
    const found = this.ofSymbol(questions.symbolsAt([token])[0], "value", reach);
    const receiver = token.parent.name === token ? token.parent.expression : undefined;
    const name = token.text ?? "";
    const member = token !== value;
    return orLost(found.unknown && receiver ? this.ofAssignedMember(receiver, name, reach) : found, { name, member });
  }
}

function orLost(found: Targets, name: LostName): Targets {
  return found.unknown && found.lost.length === 0 ? { ...found, lost: [name] } : found;
}

function isDeclaredAs({ outline, index }: IndexedDeclaration, meaning: NameSpace): boolean {
  const kind = outline.declared.get(index)?.kind;
  if (kind === undefined || kind === "namespace") return false;
  return meaning === "namespace" || TYPE_AND_VALUE.has(kind) || TYPE_ONLY.has(kind) === (meaning === "type");
}

/** One name can be a type, a value and a namespace at once; a use means only one of them. */
function withMeaning(places: readonly IndexedDeclaration[], meaning: NameSpace): readonly IndexedDeclaration[] {
  if (meaning === "namespace") return places;
  const kindAt = ({ outline, index }: IndexedDeclaration): SymbolKind | undefined => outline.declared.get(index)?.kind;
  const fitting = places.filter((place) => (kindAt(place) ? isDeclaredAs(place, meaning) : meaning === "value"));
  return fitting.length > 0 ? fitting : places.filter((place) => kindAt(place) === "namespace");
}

export function merge(all: readonly Targets[]): Targets {
  if (all.length <= 1) return all[0] ?? NOTHING;
  const distinct = (listOf: (each: Targets) => readonly Declared[]): Declared[] => {
    const byId = new Map<string, Declared>();
    for (const each of all) for (const entry of listOf(each)) byId.set(entry.id, entry);
    return [...byId.values()];
  };
  const targets = distinct((each) => each.targets);
  return {
    targets,
    through: distinct((each) => each.through),
    wrapped: distinct((each) => each.wrapped),
    isInline: all.some((each) => each.isInline),
    unknown: targets.length === 0 && all.some((each) => each.unknown),
    inferred: all.some((each) => each.inferred),
    lost: [...new Map(all.flatMap((each) => each.lost).map((lost) => [`${lost.member} ${lost.name}`, lost])).values()],
  };
}
