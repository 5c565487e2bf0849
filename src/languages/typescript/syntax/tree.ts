// Reads the flat tree that the compiler sends. Its own client decodes a field or a name anew at every use, and searches
// a list for every named child. The layout is that of the pinned version.
import { isAscii } from "node:buffer";
import { endianness } from "node:os";
import { getCombinedModifierFlags, SyntaxKind as Kind, NodeFlags, type SourceFile, skipTrivia } from "typescript/ast";
// The package exports this table from nowhere, so it is bundled.
import { childProperties } from "../../../../node_modules/typescript/dist/api/node/protocol.generated.js";
import type { SyntaxFile, SyntaxList, SyntaxNode } from "./nodes.js";

/** A file as the compiler's client holds it. */
interface Received extends SyntaxFile {
  readonly view: DataView;
  getString(index: number): string;
}

/** Where the header says that each section starts. */
const [STRING_OFFSETS, STRINGS, EXTENDED_DATA, NODES] = [24, 28, 32, 40];
/** Each node is a row of numbers, and is followed by its children. A list is a row too. */
const ROW = 7;
const [KIND, POS, END, NEXT, PARENT, DATA, FLAGS] = [0, 1, 2, 3, 4, 5, 6];
const LIST = -1;
/** The top bits of `DATA` say what its low bits are: a mask of the named children, or where the node's text is. */
const [HOLDS_CHILDREN, HOLDS_STRING, PAYLOAD] = [0, 1, 0xffffff];
/** The bits between those hold a kind's options. */
const FIRST_OPTION = 1 << 24;
const PHASES = [undefined, Kind.TypeKeyword, Kind.DeferKeyword, Kind.SourceKeyword];

const CHILDREN = [
  "name",
  "propertyName",
  "expression",
  "argumentExpression",
  "argument",
  "literal",
  "initializer",
  "body",
  "type",
  "typeName",
  "head",
  "tag",
  "tagName",
  "left",
  "right",
  "whenTrue",
  "whenFalse",
  "operatorToken",
  "asteriskToken",
  "dotDotDotToken",
  "moduleSpecifier",
  "moduleReference",
  "declarationList",
  "exportClause",
  "importClause",
  "arguments",
  "parameters",
  "elements",
  "typeArguments",
  "templateSpans",
  "modifiers",
  "members",
  "properties",
  "declarations",
  "heritageClauses",
  "types",
] as const;

/** For each named child: its bit in the mask, by the kind of the parent. */
const PLACES = Object.fromEntries(
  CHILDREN.map((name) => {
    const bits = new Uint8Array(Kind.Count);
    for (const [kind, names] of Object.entries(childProperties))
      if (names.includes(name)) bits[Number(kind)] = 1 << names.indexOf(name);
    return [name, bits];
  }),
) as Record<(typeof CHILDREN)[number], Uint8Array>;

class Rows {
  readonly cells: Int32Array;
  /** Made when they are first asked for. */
  readonly nodes: (TreeNode | SyntaxList | undefined)[];
  /** One character for each byte, so that a plain name is a slice of it. */
  private readonly strings: string;
  private readonly isPlain: boolean;

  constructor(readonly received: Received) {
    const { view } = received;
    const bytes = Buffer.from(view.buffer, view.byteOffset, view.byteLength);
    // A copy starts at a multiple of four.
    const { buffer } = new Uint8Array(bytes.subarray(this.numberAt(NODES)));
    if (endianness() === "BE") Buffer.from(buffer).swap32();
    this.cells = new Int32Array(buffer);
    this.nodes = new Array(this.cells.length / ROW);
    const strings = bytes.subarray(this.numberAt(STRINGS), this.numberAt(EXTENDED_DATA));
    this.strings = strings.toString("latin1");
    this.isPlain = isAscii(strings);
  }

  textOf(data: number): string {
    const payload = data & PAYLOAD;
    const index = data >>> 30 === HOLDS_STRING ? payload : this.numberAt(this.numberAt(EXTENDED_DATA) + payload);
    const offset = this.numberAt(STRING_OFFSETS) + index * 4;
    const text = this.strings.slice(this.numberAt(offset), this.numberAt(offset + 4));
    return this.isPlain || !/[\x80-\xff]/.test(text) ? text : this.received.getString(index);
  }

  private numberAt(offset: number): number {
    return this.received.view.getUint32(offset, true);
  }
}

// The fields are only declared, since a class's own initializers would set each of them twice.
class TreeNode implements SyntaxNode {
  declare readonly kind: Kind;
  declare readonly index: number;
  declare readonly pos: number;
  declare readonly end: number;
  declare readonly parent: SyntaxNode;
  declare protected readonly rows: Rows;
  declare private decoded: string | undefined;

  constructor(rows: Rows, index: number, parent: SyntaxNode | undefined) {
    const { cells } = rows;
    this.kind = cells[index * ROW + KIND] as Kind;
    this.index = index;
    this.pos = cells[index * ROW + POS] as number;
    this.end = cells[index * ROW + END] as number;
    this.parent = parent as SyntaxNode;
    this.rows = rows;
    this.decoded = undefined;
    rows.nodes[index] = this;
  }

  get flags(): NodeFlags {
    return this.rows.cells[this.index * ROW + FLAGS] as NodeFlags;
  }

  get modifierFlags(): number {
    return this.modifiers ? getCombinedModifierFlags(this as never) : 0;
  }

  get text(): string | undefined {
    if (this.decoded !== undefined) return this.decoded;
    const { data } = this;
    if (data >>> 30 !== HOLDS_CHILDREN) this.decoded = this.rows.textOf(data);
    return this.decoded;
  }

  get token(): Kind | undefined {
    if (this.kind !== Kind.HeritageClause) return undefined;
    return this.data & FIRST_OPTION ? Kind.ImplementsKeyword : Kind.ExtendsKeyword;
  }

  get isTypeOnly(): boolean {
    return (this.data & FIRST_OPTION) !== 0;
  }

  get phaseModifier(): Kind | undefined {
    return this.kind === Kind.ImportClause ? PHASES[(this.data >> 24) & 3] : undefined;
  }

  get name() {
    return this.child(PLACES.name);
  }
  get propertyName() {
    return this.child(PLACES.propertyName);
  }
  get expression() {
    return this.child(PLACES.expression);
  }
  get argumentExpression() {
    return this.child(PLACES.argumentExpression);
  }
  get argument() {
    return this.child(PLACES.argument);
  }
  get literal() {
    return this.child(PLACES.literal);
  }
  get initializer() {
    return this.child(PLACES.initializer);
  }
  get body() {
    return this.child(PLACES.body);
  }
  get type() {
    return this.child(PLACES.type);
  }
  get typeName() {
    return this.child(PLACES.typeName);
  }
  get head() {
    return this.child(PLACES.head);
  }
  get tag() {
    return this.child(PLACES.tag);
  }
  get tagName() {
    return this.child(PLACES.tagName);
  }
  get left() {
    return this.child(PLACES.left);
  }
  get right() {
    return this.child(PLACES.right);
  }
  get whenTrue() {
    return this.child(PLACES.whenTrue);
  }
  get whenFalse() {
    return this.child(PLACES.whenFalse);
  }
  get operatorToken() {
    return this.child(PLACES.operatorToken);
  }
  get asteriskToken() {
    return this.child(PLACES.asteriskToken);
  }
  get dotDotDotToken() {
    return this.child(PLACES.dotDotDotToken);
  }
  get moduleSpecifier() {
    return this.child(PLACES.moduleSpecifier);
  }
  get moduleReference() {
    return this.child(PLACES.moduleReference);
  }
  get declarationList() {
    return this.child(PLACES.declarationList);
  }
  get exportClause() {
    return this.child(PLACES.exportClause);
  }
  get importClause() {
    return this.child(PLACES.importClause);
  }
  get arguments() {
    return this.list(PLACES.arguments);
  }
  get parameters() {
    return this.list(PLACES.parameters);
  }
  get elements() {
    return this.list(PLACES.elements);
  }
  get typeArguments() {
    return this.list(PLACES.typeArguments);
  }
  get templateSpans() {
    return this.list(PLACES.templateSpans);
  }
  get modifiers() {
    return this.list(PLACES.modifiers);
  }
  get members() {
    return this.list(PLACES.members);
  }
  get properties() {
    return this.list(PLACES.properties);
  }
  get declarations() {
    return this.list(PLACES.declarations);
  }
  get heritageClauses() {
    return this.list(PLACES.heritageClauses);
  }
  get types() {
    return this.list(PLACES.types);
  }

  getStart(): number {
    const { kind, pos } = this;
    if (pos === this.end && kind !== Kind.EndOfFile) return pos;
    const stopsAtComments = kind === Kind.JsxText || (kind >= Kind.FirstJSDocNode && kind <= Kind.LastJSDocNode);
    const isInComment = !stopsAtComments && (this.flags & NodeFlags.JSDoc) !== 0;
    return skipTrivia(this.getSourceFile().text, pos, false, stopsAtComments, isInComment);
  }

  getText(): string {
    return this.getSourceFile().text.substring(this.getStart(), this.end);
  }

  getSourceFile(): SyntaxFile {
    return this.rows.nodes[1] as Tree;
  }

  forEachChild<T>(visit: (child: SyntaxNode) => T, above = Kind.Unknown - 1): T | undefined {
    const { cells } = this.rows;
    for (let at = firstChildOf(cells, this.index); at > 0; at = cells[at * ROW + NEXT] as number) {
      const kind = cells[at * ROW + KIND];
      if (kind === Kind.JSDoc) continue;
      let item = kind === LIST ? firstChildOf(cells, at) : at;
      for (; item > 0; item = kind === LIST ? (cells[item * ROW + NEXT] as number) : 0) {
        const result = (cells[item * ROW + KIND] as number) > above && visit(this.childAt(item));
        if (result) return result;
      }
    }
    return undefined;
  }

  private get data(): number {
    return this.rows.cells[this.index * ROW + DATA] as number;
  }

  private childAt(index: number): TreeNode {
    return (this.rows.nodes[index] as TreeNode | undefined) ?? new TreeNode(this.rows, index, this);
  }

  private child(bits: Uint8Array): SyntaxNode | undefined {
    const bit = bits[this.kind] as number;
    const at = bit && rowOfChild(this.rows.cells, this.index, bit);
    return at === 0 ? undefined : this.childAt(at);
  }

  private list(bits: Uint8Array): SyntaxList | undefined {
    const { cells, nodes } = this.rows;
    const bit = bits[this.kind] as number;
    const at = bit && rowOfChild(cells, this.index, bit);
    if (at === 0 || nodes[at]) return nodes[at] as SyntaxList | undefined;
    const items = [] as unknown as SyntaxNode[] & { pos: number };
    items.pos = cells[at * ROW + POS] as number;
    for (let item = firstChildOf(cells, at); item > 0; item = cells[item * ROW + NEXT] as number)
      items.push(this.childAt(item));
    nodes[at] = items;
    return items;
  }
}

const firstChildOf = (cells: Int32Array, index: number): number =>
  (index + 1) * ROW < cells.length && cells[(index + 1) * ROW + PARENT] === index ? index + 1 : 0;

/** Gives 0 if the node lacks that child. Each bit below the child's own stands for a row before it. */
function rowOfChild(cells: Int32Array, index: number, bit: number): number {
  const mask = cells[index * ROW + DATA] as number;
  if ((mask & bit) === 0 || mask >>> 30 !== HOLDS_CHILDREN) return 0;
  let at = firstChildOf(cells, index);
  for (let before = mask & (bit - 1); before !== 0; before &= before - 1) at = cells[at * ROW + NEXT] as number;
  return at;
}

class Tree extends TreeNode implements SyntaxFile {
  readonly path: string;
  readonly externalModuleIndicator: unknown;
  readonly commonJsModuleIndicator: unknown;

  constructor(readonly received: Received) {
    super(new Rows(received), 1, undefined);
    this.path = received.path;
    this.externalModuleIndicator = received.externalModuleIndicator;
    this.commonJsModuleIndicator = received.commonJsModuleIndicator;
  }

  override get text(): string {
    return super.text as string;
  }

  get handleFileKey(): string {
    return this.received.handleFileKey;
  }

  get moduleAugmentations(): SyntaxNode[] {
    return this.received.moduleAugmentations.map(({ index }) => this.getOrCreateNodeAtIndex(index));
  }

  get referencedFiles(): SyntaxFile["referencedFiles"] {
    return this.received.referencedFiles;
  }

  getOrCreateNodeAtIndex(index: number): SyntaxNode {
    const { cells, nodes } = this.rows;
    const known = nodes[index] as TreeNode | undefined;
    if (known) return known;
    const above = cells[index * ROW + PARENT] as number;
    const parent = cells[above * ROW + KIND] === LIST ? (cells[above * ROW + PARENT] as number) : above;
    return new TreeNode(this.rows, index, this.getOrCreateNodeAtIndex(parent));
  }
}

const TREES = new WeakMap<object, Tree>();

export function treeOf(file: SourceFile): SyntaxFile {
  const tree = TREES.get(file) ?? new Tree(file as unknown as Received);
  TREES.set(file, tree);
  return tree;
}

/** Lets go of a file's nodes, which is cheapest while they are young. The next `treeOf` makes others. */
export function forgetTree(file: SyntaxFile): void {
  if (file instanceof Tree) TREES.delete(file.received);
}
