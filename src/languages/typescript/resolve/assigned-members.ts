import { SyntaxKind as Kind } from "typescript/ast";
import { getOrCreate } from "../../../model/collections.js";
import { valueHeldBy } from "../syntax/aliases.js";
import { propertyDefinedBy } from "../syntax/descriptors.js";
import {
  choicesOf,
  declaredName,
  dottedName,
  isAssignment,
  isExportsObject,
  isFunctionKind,
  isIdentifier,
  isJavaScript,
  type SyntaxNode,
  unwrap,
} from "../syntax/nodes.js";
import type { EngineSymbol, IndexedDeclaration, Questions } from "./questions.js";

/** An object that members can be assigned to: a declaration's value, a file's exports, or a prototype of those. */
interface Holder {
  readonly path: string;
  readonly key: string;
  /** False if it was reached through something that is assigned more than once. */
  readonly certain: boolean;
}

const MAX_STEPS = 8;
const isSame = (a: Holder, b: Holder): boolean => a.key === b.key && a.path === b.path;
const prototypeOf = (holder: Holder): Holder => ({ ...holder, key: `${holder.key}.prototype` });

/**
 * TypeScript 7 no longer reads `Foo.prototype.m = …`, or members added to an exported function or object. This
 * follows such assignments, from receivers whose origin is written out: `this`, `new Foo()`, a variable holding one.
 */
export class AssignedMembers {
  private readonly known = new Map<string, readonly Holder[]>();

  constructor(private readonly questions: Questions) {}

  find(receiver: SyntaxNode, name: string): { places: readonly IndexedDeclaration[]; certain: boolean } {
    if (!isJavaScript(receiver)) return { places: [], certain: true };
    const holders = this.holdersOf(receiver, MAX_STEPS);
    return { places: this.membersOf(holders, name, MAX_STEPS), certain: holders.every((holder) => holder.certain) };
  }

  /** The constructor functions that a file links by their prototypes, as the expressions that name them. */
  linksIn(path: string): { heir: SyntaxNode; base: SyntaxNode }[] {
    const outline = this.questions.outlineOf(path);
    const nodes = [...outline.prototypeLinks, ...(outline.assignments.get("prototype") ?? [])];
    return nodes.flatMap((index) => {
      const node = this.questions.nodeAt({ path, index });
      const value = unwrap(node.right);
      const created = dottedName(value?.expression) === "Object.create" ? value?.arguments?.at(0) : undefined;
      const constructed = value?.kind === Kind.NewExpression ? value.expression : undefined;
      const [heir, base] = (node.left ? [node.left, created ?? constructed] : [...(node.arguments ?? [])]).map(
        (side) => (side?.name?.text === "prototype" ? side.expression : side),
      );
      return heir && base ? [{ heir, base }] : [];
    });
  }

  /** The members named `name` that instances of `base` have. */
  inheritedFrom(base: SyntaxNode, name: string): readonly IndexedDeclaration[] {
    return this.membersOf(this.holdersOf(base, MAX_STEPS).map(prototypeOf), name, MAX_STEPS);
  }

  private membersOf(holders: readonly Holder[], name: string, steps: number): IndexedDeclaration[] {
    if (steps === 0 || holders.length === 0) return [];
    const { questions } = this;
    const isOurs = (candidates: readonly Holder[]): boolean =>
      candidates.some((a) => holders.some((b) => isSame(a, b)));
    const paths = [...new Set(holders.map((holder) => holder.path))];
    const own = paths.flatMap((path) => {
      const { assignments } = questions.outlineOf(path);
      const nodesNamed = (member: string): SyntaxNode[] =>
        (assignments.get(member) ?? []).map((index) => questions.nodeAt({ path, index }));
      const assigned = nodesNamed(name).filter((node) =>
        isOurs(this.holdersOf(node.left?.expression ?? propertyDefinedBy(node)?.receiver, steps - 1)),
      );
      const inTables = nodesNamed("prototype").flatMap((node) => {
        const entry = [...(unwrap(node.right)?.properties ?? [])].find((each) => declaredName(each.name) === name);
        return entry && isOurs(this.holdersOf(node.left, steps - 1)) ? [entry] : [];
      });
      return [...assigned, ...inTables].map((node) => questions.placeOf(node));
    });
    if (own.length > 0) return own;
    const bases = paths
      .flatMap((path) => this.linksIn(path))
      .filter(({ heir }) => isOurs(this.holdersOf(heir, steps - 1).map(prototypeOf)))
      .flatMap(({ base }) => this.holdersOf(base, steps - 1).map(prototypeOf));
    return this.membersOf(bases, name, steps - 1);
  }

  private holdersOf(expression: SyntaxNode | undefined, steps: number): readonly Holder[] {
    const node = unwrap(expression);
    if (!node || steps === 0 || !isJavaScript(node)) return [];
    const key = `${steps} ${node.index} ${node.getSourceFile().path}`;
    return getOrCreate(this.known, key, () => this.evaluate(node, steps - 1));
  }

  private evaluate(node: SyntaxNode, steps: number): readonly Holder[] {
    const { questions } = this;
    if (isExportsObject(node)) return this.exportsOf(questions.placeOf(node).path, steps);
    if (isAssignment(node)) {
      const exported = isExportsObject(node.left)
        ? [{ path: questions.placeOf(node).path, key: "exports", certain: true }]
        : [];
      return [...exported, ...this.holdersOf(node.right, steps)];
    }
    switch (node.kind) {
      case Kind.ThisKeyword:
        return this.holdersOfThis(node, steps);
      case Kind.NewExpression:
        return this.holdersOf(node.expression, steps).map(prototypeOf);
      case Kind.CallExpression: {
        const path = isIdentifier(node.expression, "require") ? questions.fileLoadedBy(node) : undefined;
        return path === undefined ? [] : this.exportsOf(path, steps);
      }
      case Kind.ConditionalExpression:
        return choicesOf(node).flatMap((choice) => this.holdersOf(choice, steps));
      case Kind.Identifier:
        return this.holdersOfSymbol(questions.symbolsAt([node])[0], steps);
      case Kind.PropertyAccessExpression: {
        const name = node.name?.text ?? "";
        if (name === "prototype") return this.holdersOf(node.expression, steps).map(prototypeOf);
        const [symbol] = questions.symbolsAt([node.name ?? node]);
        if (symbol) return this.holdersOfSymbol(symbol, steps);
        return this.holdersOfPlaces(this.membersOf(this.holdersOf(node.expression, steps), name, steps), steps);
      }
      default:
        return [];
    }
  }

  private exportsOf(path: string, steps: number): Holder[] {
    const replacements = this.questions.exportReplacementsIn(path);
    return [
      { path, key: "exports", certain: true },
      ...replacements.flatMap((node) => this.holdersOfDeclaration(node, steps)),
    ];
  }

  private holdersOfSymbol(symbol: EngineSymbol | undefined, steps: number): Holder[] {
    if (!symbol) return [];
    const { questions } = this;
    const target = questions.throughImport(symbol);
    // A required module stands for its exports, as well as for whatever replaced them.
    const loaded =
      target === symbol ? [] : questions.placesOf(symbol).map((place) => questions.nodeAt(place).initializer);
    return [
      ...this.holdersOfPlaces(questions.placesOf(target), steps),
      ...loaded.flatMap((call) => this.holdersOf(call, steps)),
    ];
  }

  private holdersOfPlaces(places: readonly IndexedDeclaration[], steps: number): Holder[] {
    const nodes = places.map((place) => this.questions.nodeAt(place)).filter((node) => node.kind !== Kind.Identifier);
    const holders = nodes.flatMap((node) => this.holdersOfDeclaration(node, steps));
    return nodes.length > 1 ? holders.map((holder) => ({ ...holder, certain: false })) : holders;
  }

  private holdersOfDeclaration(node: SyntaxNode, steps: number): Holder[] {
    if (steps === 0) return [];
    const { path, outline } = this.questions.placeOf(node);
    if (node.kind === Kind.SourceFile) return this.exportsOf(path, steps - 1);
    if (node.kind === Kind.ShorthandPropertyAssignment) {
      return this.holdersOfSymbol(this.questions.askShorthand(node)(), steps - 1);
    }
    const itself = { path, key: outline.declared.get(node.index)?.id ?? String(node.index), certain: true };
    if (node.kind === Kind.Parameter) return [itself];
    const isReassigned = node.kind === Kind.VariableDeclaration && outline.reassignedNames.has(node.name?.text ?? "");
    const held = this.holdersOf(valueHeldBy(node), steps);
    return [itself, ...(isReassigned ? held.map((holder) => ({ ...holder, certain: false })) : held)];
  }

  private holdersOfThis(node: SyntaxNode, steps: number): readonly Holder[] {
    let owner = node.parent;
    while (owner.kind !== Kind.SourceFile && (!isFunctionKind(owner.kind) || owner.kind === Kind.ArrowFunction))
      owner = owner.parent;
    if (owner.kind === Kind.SourceFile) return [];
    const entry = owner.parent.kind === Kind.PropertyAssignment ? owner.parent : owner;
    const container = entry.parent;
    if (container.kind === Kind.ObjectLiteralExpression) {
      return isAssignment(container.parent) ? this.holdersOf(container.parent.left, steps) : [];
    }
    if (container.heritageClauses) {
      return this.holdersOf(container.heritageClauses.at(0)?.types?.at(0), steps).map(prototypeOf);
    }
    const declared = this.questions.placeOf(owner).outline.declared.get(owner.index);
    const isConstructor = declared?.kind === "function" ? this.holdersOfDeclaration(owner, steps).map(prototypeOf) : [];
    const receiver =
      isAssignment(container) && !isExportsObject(container.left) ? container.left?.expression : undefined;
    return [...isConstructor, ...this.holdersOf(receiver, steps)];
  }
}
