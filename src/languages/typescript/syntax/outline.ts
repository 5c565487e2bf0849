import { SyntaxKind as Kind } from "typescript/ast";
import { append, increment } from "../../../model/collections.js";
import type { SymbolFact } from "../../../model/facts.js";
import { type SymbolKind, symbolId } from "../../../model/graph.js";
import { nameOf } from "../../../model/paths.js";
import { lineColumnFinder } from "../../../workspace/text.js";
import { isComponent, templateStartIn } from "../components/addendum.js";
import { isPlainAlias, keepsItsValue, valueHeldBy } from "./aliases.js";
import { type DeclaredSymbol, declarationOf, isInNamedType } from "./declarations.js";
import { propertyDefinedBy } from "./descriptors.js";
import {
  dottedName,
  finalValueOf,
  isAssignment,
  isFunctionKind,
  isFunctionValue,
  namingToken,
  type SyntaxFile,
  type SyntaxNode,
  unwrap,
} from "./nodes.js";
import { extentOf, type PlaceAt } from "./places.js";
import { decoratorsOf, docOf, signatureOf, statementOf } from "./signatures.js";
import { mayWrap } from "./wrappers.js";
import { memberNameOf, Writes } from "./writes.js";

export interface Declared {
  readonly id: string;
  readonly path: string;
  readonly name: string;
  readonly kind: SymbolKind;
  readonly isStatic: boolean;
}

/** What other files need to know of a file in order to point at it. Keys are node indexes; it holds no nodes. */
export interface Outline {
  readonly declared: ReadonlyMap<number, Declared>;
  readonly aliases: ReadonlySet<number>;
  /** The declarations whose value may stand in for another, as in `const Fast = memo(Chart)`. */
  readonly wrappers: ReadonlySet<number>;
  /** The members of types that have no name, as in `(store: { save(): void }) => …`. */
  readonly inlineMembers: ReadonlySet<number>;
  /** For an alias that is a member: the targets of the file's other assignments to a member of that name. */
  readonly rivalWrites: ReadonlyMap<number, readonly number[]>;
  /** Assignments such as `holder.name = value`, and properties that are defined by a call, by the member's name. */
  readonly assignments: ReadonlyMap<string, readonly number[]>;
  /** Calls that link two prototypes, such as `util.inherits(A, B)`. */
  readonly prototypeLinks: readonly number[];
  readonly reassignedNames: ReadonlySet<string>;
  /** The functions that assign to each variable. */
  readonly writers: ReadonlyMap<string, ReadonlySet<number>>;
}

/** An outline, with what only the file's own analysis needs. */
export interface FullOutline {
  readonly outline: Outline;
  /** The symbol that owns the sites under a node. */
  readonly owners: ReadonlyMap<number, Pick<Declared, "id">>;
  symbols(placeAt?: PlaceAt): SymbolFact[];
}

interface Draft {
  id: string;
  readonly kind: SymbolKind;
  readonly name: string;
  readonly qualifiedName: string;
  readonly isStatic: boolean;
  readonly owner: Draft | undefined;
  /** More than one for overloads, and for a getter with its setter. */
  readonly nodes: [SyntaxNode, ...SyntaxNode[]];
}

interface Nesting {
  readonly owner: Draft | undefined;
  readonly ownerKind: SymbolKind | undefined;
  /** The class or constructor function that `this` is an instance of. */
  readonly self: Draft | undefined;
  readonly inFunction: boolean;
}

const MAY_BE_ALIAS: ReadonlySet<Kind> = new Set([
  Kind.VariableDeclaration,
  Kind.BindingElement,
  Kind.PropertyAssignment,
  Kind.ShorthandPropertyAssignment,
  Kind.ExportAssignment,
]);
const PROTOTYPE_LINK = /^(inherits|setPrototypeOf)$/;

export function outlineOf(file: SyntaxFile, path: string): FullOutline {
  const drafts: Draft[] = [];
  const byName = new Map<string, Draft[]>();
  const declared = new Map<number, Draft>();
  const owners = new Map<number, Draft>();
  const plainAliases: SyntaxNode[] = [];
  const wrappers = new Set<number>();
  const inlineMembers = new Set<number>();
  const assignments = new Map<string, number[]>();
  const prototypeLinks: number[] = [];
  const writes = new Writes();
  const fieldsOnThis: { node: SyntaxNode; declaration: DeclaredSymbol; place: Nesting }[] = [];

  const templateStart = templateStartIn(file.text);

  const qualify = (owner: Draft | undefined, name: string): string => (owner ? `${owner.qualifiedName}.${name}` : name);

  function findVisible(name: string, from: Draft | undefined): Draft | undefined {
    return byName.get(qualify(from, name))?.at(-1) ?? (from && findVisible(name, from.owner));
  }

  function declare(node: SyntaxNode, declaration: DeclaredSymbol, place: Nesting): Draft {
    const { name, kind, holder, isStatic = false } = declaration;
    let owner = holder === "this" ? (place.self ?? place.owner) : place.owner;
    let qualifiedName = qualify(owner, name);
    if (typeof holder === "object") {
      const found = findVisible(holder.name, owner);
      qualifiedName = found ? qualify(found, name) : qualify(owner, `${holder.name}.${name}`);
      owner = found ?? owner;
    }
    const namesakes = byName.get(qualifiedName) ?? [];
    let draft = namesakes.findLast((earlier) => earlier.isStatic === isStatic);
    if (draft && continues(draft.nodes.at(-1) ?? node, node)) draft.nodes.push(node);
    else if (!draft || holder === undefined || kind !== "field") {
      draft = { id: "", name, kind, qualifiedName, isStatic, owner, nodes: [node] };
      drafts.push(draft);
      namesakes.push(draft);
      byName.set(qualifiedName, namesakes);
    }
    for (const part of partsOf(node)) declared.set(part.index, draft);
    if (!declaration.ownsNoSites) owners.set(node.index, draft);
    return draft;
  }

  function noteMember(name: string, node: SyntaxNode): void {
    append(assignments, name, node.index);
  }

  function noteAssignment(node: SyntaxNode): void {
    const { left } = node;
    if (left?.kind !== Kind.PropertyAccessExpression) return;
    noteMember(left.name?.text ?? "", node);
    if (left.expression?.kind !== Kind.ThisKeyword && isPlainAlias(node)) plainAliases.push(node);
  }

  function visit(node: SyntaxNode, outer: Nesting): void {
    const place = isInert(node.kind) ? outer : note(node, outer);
    node.forEachChild((child) => visit(child, place), Kind.LastToken);
  }

  /** Gives the nesting of its children. */
  function note(node: SyntaxNode, outer: Nesting): Nesting {
    const kind = node.kind;
    writes.note(node);
    let place = outer;
    const declaration = declared.has(node.index) || node.pos >= templateStart ? undefined : declarationOf(node, place);
    if (declaration?.holder === "this" && declaration.kind === "field" && kind !== Kind.Parameter) {
      // These wait, so that `this.f = this.f.bind(this)` finds the method declared below it.
      if (place.self) fieldsOnThis.push({ node, declaration, place });
    } else if (declaration) {
      const draft = declare(node, declaration, place);
      if (propertyDefinedBy(node)) noteMember(draft.name, node);
      if (!declaration.ownsNoSites)
        place = { owner: draft, ownerKind: draft.kind, self: place.self, inFunction: place.inFunction };
    }
    const holdsValue = MAY_BE_ALIAS.has(kind) || kind === Kind.PropertyDeclaration || isAssignment(node);
    if (holdsValue && (declaration || !place.inFunction) && mayWrap(node)) wrappers.add(node.index);
    if ((kind === Kind.PropertySignature || kind === Kind.MethodSignature) && !isInNamedType(node))
      inlineMembers.add(node.index);
    if (MAY_BE_ALIAS.has(kind)) {
      if (isPlainAlias(node)) plainAliases.push(node);
    } else if (isAssignment(node)) {
      noteAssignment(node);
      const prototypeOf = dottedName(node.left)?.match(/^(.+)\.prototype$/)?.[1];
      const owner = prototypeOf === undefined ? undefined : findVisible(prototypeOf, place.owner);
      if (owner) place = { ...place, owner, self: owner };
    } else if (kind === Kind.CallExpression) {
      if (node.arguments?.length === 2 && PROTOTYPE_LINK.test(namingToken(node.expression)?.text ?? "")) {
        prototypeLinks.push(node.index);
      }
    } else if (kind === Kind.ClassDeclaration || kind === Kind.ClassExpression) {
      place = { ...place, self: declared.get(node.index) };
    } else if (isFunctionKind(kind)) {
      const self = selfInside(node, declared.get(node.index), place.self);
      place = { owner: place.owner, ownerKind: place.ownerKind, self, inFunction: true };
    }
    return place;
  }

  let component: SyntaxNode | undefined;
  file.forEachChild((child) => {
    if (child.kind === Kind.ExportAssignment && child.end === templateStart) component = child;
    else visit(child, { owner: undefined, ownerKind: undefined, self: undefined, inFunction: false });
  });
  for (const { node, declaration, place } of fieldsOnThis) declare(node, declaration, place);
  for (const namesakes of byName.values()) assignIds(namesakes, path);

  const aliases = new Set<number>();
  const rivalWrites = new Map<number, number[]>();
  // A component's variables are also assigned by its template, and by those who give it props.
  const isAssigned = (name: string): boolean => isComponent(path) || writes.names.has(name);
  for (const node of plainAliases) {
    const isVariable = node.kind === Kind.VariableDeclaration || node.kind === Kind.BindingElement;
    if (isVariable && !keepsItsValue(node, isAssigned)) continue;
    aliases.add(node.index);
    const rivals = writes.members.get(memberNameOf(node) ?? "")?.filter((target) => target !== node.left) ?? [];
    if (rivals.length > 0)
      rivalWrites.set(
        node.index,
        rivals.map(({ index }) => index),
      );
  }

  const plain = new Map(
    [...declared].map(([index, { id, name, kind, isStatic }]) => [index, { id, path, name, kind, isStatic }]),
  );
  // A component that writes out no default export is its file.
  if (component) plain.set(component.index, { id: path, path, name: nameOf(path), kind: "variable", isStatic: false });
  return {
    outline: {
      declared: plain,
      aliases,
      wrappers,
      inlineMembers,
      rivalWrites,
      assignments,
      prototypeLinks,
      reassignedNames: writes.names,
      writers: writes.writers,
    },
    owners,
    symbols: (placeAt = lineColumnFinder(file.text)) => drafts.map((draft) => describe(draft, placeAt)),
  };
}

/** The commonest kinds of node that neither declare nor assign, and need no closer look. */
function isInert(kind: Kind): boolean {
  switch (kind) {
    case Kind.PropertyAccessExpression:
    case Kind.ExpressionStatement:
    case Kind.VariableStatement:
    case Kind.VariableDeclarationList:
    case Kind.ObjectLiteralExpression:
    case Kind.ArrayLiteralExpression:
    case Kind.Block:
    case Kind.ReturnStatement:
    case Kind.IfStatement:
      return true;
    default:
      return (
        (kind >= Kind.FirstTypeNode && kind <= Kind.LastTypeNode) ||
        (kind >= Kind.JsxElement && kind <= Kind.JsxExpression)
      );
  }
}

/** Whether `node` is one more overload of `previous`, or the other half of its accessor pair. */
function continues(previous: SyntaxNode, node: SyntaxNode): boolean {
  if (previous.parent !== node.parent) return false;
  const isAccessor = ({ kind }: SyntaxNode): boolean => kind === Kind.GetAccessor || kind === Kind.SetAccessor;
  if (isAccessor(previous)) return isAccessor(node) && node.kind !== previous.kind;
  const overloads = isFunctionKind(node.kind) || node.kind === Kind.MethodSignature;
  return overloads && previous.kind === node.kind && !previous.body;
}

/** The nodes that the compiler may name as the declaration: in `const a = b.c = function d() {}` there are three. */
function partsOf(node: SyntaxNode): SyntaxNode[] {
  const parts = [node];
  const held = valueHeldBy(node);
  const value = finalValueOf(held);
  if (!value || !(isFunctionValue(value) || value.kind === Kind.ClassExpression)) return parts;
  for (let link = unwrap(held); link && isAssignment(link); link = unwrap(link.right)) parts.push(link);
  return [...parts, value];
}

function selfInside(node: SyntaxNode, draft: Draft | undefined, outer: Draft | undefined): Draft | undefined {
  if (node.kind === Kind.ArrowFunction) return outer;
  if (draft?.kind === "function") return /^\p{Lu}/u.test(draft.name) ? draft : undefined;
  const isInstanceCode =
    draft && !draft.isStatic && (draft.owner?.kind === "class" || draft.owner?.kind === "function");
  const inTable = node.parent.kind === Kind.ObjectLiteralExpression || node.parent.kind === Kind.PropertyAssignment;
  return isInstanceCode && (!inTable || draft.owner === outer) ? draft.owner : undefined;
}

function assignIds(namesakes: readonly Draft[], path: string): void {
  const hasInstanceMember = namesakes.some((draft) => !draft.isStatic);
  const taken = new Map<string, number>();
  for (const draft of namesakes.toSorted((a, b) => a.nodes[0].pos - b.nodes[0].pos)) {
    const base = draft.isStatic && hasInstanceMember ? `${draft.qualifiedName}~static` : draft.qualifiedName;
    const ordinal = increment(taken, base);
    draft.id = symbolId(path, ordinal === 1 ? base : `${base}~${ordinal}`);
  }
}

function describe(draft: Draft, placeAt: PlaceAt): SymbolFact {
  const { id, name, qualifiedName, kind, nodes } = draft;
  const [first] = nodes;
  const otherOverloads = nodes.filter((node) => !node.body && node.kind === first.kind).length - 1;
  return {
    id,
    name,
    qualifiedName,
    kind,
    owner: draft.owner?.id,
    line: placeAt(statementOf(first).getStart()).line,
    endLine: placeAt(statementOf(nodes.at(-1) ?? first).end - 1).line,
    signature: signatureOf(first) + (otherOverloads > 0 ? ` (+${otherOverloads} more)` : ""),
    doc: nodes.map(docOf).find(Boolean) ?? "",
    decorators: nodes.length === 1 ? decoratorsOf(first) : nodes.flatMap(decoratorsOf),
    extent: extentOf(nodes, name, placeAt),
  };
}
