// A syntax tree as one array of numbers, which is quick to walk and can be handed from one thread to another.

/** A node is a row of six numbers. Rows are in the order of the text, each before those of its descendants. */
export const ROW = 6;
/** Its type in the low 16 bits, and the flags below. */
export const TYPE = 0;
/** Its field, in bits 0 to 7. A second field that holds it too, in 8 to 15. A bit for each supertype, from 16. */
export const ROLES = 1;
export const START = 2;
export const END = 3;
export const PARENT = 4;
/** The first node after its last descendant. */
export const AFTER = 5;

export const TYPE_MASK = 0xffff;
export const FIELD_MASK = 0xff;
export const IS_NAMED = 1 << 16;
export const IS_EXTRA = 1 << 17;
export const IS_MISSING = 1 << 18;
export const HAS_ERROR = 1 << 19;

/** The names in a grammar, and the numbers that stand for them in its trees. */
export interface Vocabulary {
  /** The last one is `ERROR`. */
  readonly types: readonly string[];
  readonly named: ReadonlyMap<string, number>;
  /** The tokens that have no name, such as keywords. */
  readonly unnamed: ReadonlyMap<string, number>;
  readonly fields: ReadonlyMap<string, number>;
  /** The bit of each hidden rule that stands for several types, such as `expression`. */
  readonly supertypes: ReadonlyMap<string, number>;
}

export interface FlatTree {
  readonly rows: Int32Array;
  /** How many ancestors the deepest named node has. */
  readonly depth: number;
}

/** Counted from 0, in UTF-16 units. */
export interface Point {
  readonly row: number;
  readonly column: number;
}

export class Tree implements FlatTree {
  readonly rows: Int32Array;
  readonly depth: number;
  readonly size: number;
  private readonly nodes: (Node | undefined)[];
  private lineStarts: number[] | undefined;

  constructor(
    readonly vocabulary: Vocabulary,
    readonly text: string,
    { rows, depth }: FlatTree,
  ) {
    this.rows = rows;
    this.depth = depth;
    this.size = rows.length / ROW;
    this.nodes = new Array(this.size);
  }

  get rootNode(): Node {
    return this.node(0);
  }

  /** An object is made only for a node that somebody looks at, and only once. */
  node(id: number): Node {
    let node = this.nodes[id];
    if (node === undefined) {
      node = new Node(this, id, this.cell(id, START), this.cell(id, END));
      this.nodes[id] = node;
    }
    return node;
  }

  cell(id: number, column: number): number {
    return this.rows[id * ROW + column] as number;
  }

  /** The first child in a field, or -1. */
  childIn(id: number, field: number): number {
    for (let child = id + 1, end = this.cell(id, AFTER); child < end; child = this.cell(child, AFTER)) {
      const roles = this.cell(child, ROLES);
      if ((roles & FIELD_MASK) === field || ((roles >> 8) & FIELD_MASK) === field) return child;
    }
    return -1;
  }

  pointAt(offset: number): Point {
    this.lineStarts ??= lineStartsOf(this.text);
    const starts = this.lineStarts;
    let row = 0;
    for (let last = starts.length - 1; row < last; ) {
      const middle = (row + last + 1) >> 1;
      if ((starts[middle] as number) <= offset) row = middle;
      else last = middle - 1;
    }
    return { row, column: offset - (starts[row] as number) };
  }
}

function lineStartsOf(text: string): number[] {
  const starts = [0];
  for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) starts.push(at + 1);
  return starts;
}

/** Its members mean what those of the same names do in tree-sitter. */
export class Node {
  constructor(
    readonly tree: Tree,
    readonly id: number,
    readonly startIndex: number,
    readonly endIndex: number,
  ) {}

  get type(): string {
    return this.tree.vocabulary.types[this.tree.cell(this.id, TYPE) & TYPE_MASK] as string;
  }

  get text(): string {
    return this.tree.text.slice(this.startIndex, this.endIndex);
  }

  get startPosition(): Point {
    return this.tree.pointAt(this.startIndex);
  }

  get endPosition(): Point {
    return this.tree.pointAt(this.endIndex);
  }

  get isNamed(): boolean {
    return (this.tree.cell(this.id, TYPE) & IS_NAMED) !== 0;
  }

  /** Whether it can stand anywhere, as a comment can. */
  get isExtra(): boolean {
    return (this.tree.cell(this.id, TYPE) & IS_EXTRA) !== 0;
  }

  get isMissing(): boolean {
    return (this.tree.cell(this.id, TYPE) & IS_MISSING) !== 0;
  }

  get isError(): boolean {
    return this.type === "ERROR";
  }

  get hasError(): boolean {
    return (this.tree.cell(this.id, TYPE) & HAS_ERROR) !== 0;
  }

  get parent(): Node | null {
    return this.id === 0 ? null : this.tree.node(this.tree.cell(this.id, PARENT));
  }

  get children(): Node[] {
    return this.childrenWith(TYPE, 0, 0);
  }

  get namedChildren(): Node[] {
    return this.childrenWith(TYPE, IS_NAMED, IS_NAMED);
  }

  /** Its named children, without comments. */
  get parts(): Node[] {
    return this.childrenWith(TYPE, IS_NAMED | IS_EXTRA, IS_NAMED);
  }

  get childCount(): number {
    return this.children.length;
  }

  get namedChildCount(): number {
    return this.namedChildren.length;
  }

  get firstChild(): Node | null {
    return this.id + 1 < this.after ? this.tree.node(this.id + 1) : null;
  }

  get firstNamedChild(): Node | null {
    const { tree, after } = this;
    for (let child = this.id + 1; child < after; child = tree.cell(child, AFTER))
      if (tree.cell(child, TYPE) & IS_NAMED) return tree.node(child);
    return null;
  }

  get lastChild(): Node | null {
    return this.childBefore(this.after, 0);
  }

  get lastNamedChild(): Node | null {
    return this.childBefore(this.after, IS_NAMED);
  }

  get previousSibling(): Node | null {
    return this.parent?.childBefore(this.id, 0) ?? null;
  }

  get previousNamedSibling(): Node | null {
    return this.parent?.childBefore(this.id, IS_NAMED) ?? null;
  }

  get nextSibling(): Node | null {
    return this.after < (this.parent?.after ?? 0) ? this.tree.node(this.after) : null;
  }

  child(index: number): Node | null {
    return this.children[index] ?? null;
  }

  childForFieldName(name: string): Node | null {
    const child = this.tree.childIn(this.id, this.tree.vocabulary.fields.get(name) ?? -1);
    return child < 0 ? null : this.tree.node(child);
  }

  childrenForFieldName(name: string): Node[] {
    return this.childrenWith(ROLES, FIELD_MASK, this.tree.vocabulary.fields.get(name) ?? -1);
  }

  /** They include the node itself. */
  descendantsOfType(type: string): Node[] {
    const { tree, after } = this;
    const { types } = tree.vocabulary;
    const found: Node[] = [];
    for (let id = this.id; id < after; id++)
      if (types[tree.cell(id, TYPE) & TYPE_MASK] === type) found.push(tree.node(id));
    return found;
  }

  private get after(): number {
    return this.tree.cell(this.id, AFTER);
  }

  private childrenWith(column: number, mask: number, value: number): Node[] {
    const { tree, after } = this;
    const found: Node[] = [];
    for (let child = this.id + 1; child < after; child = tree.cell(child, AFTER))
      if ((tree.cell(child, column) & mask) === value) found.push(tree.node(child));
    return found;
  }

  private childBefore(next: number, flags: number): Node | null {
    const { tree, id } = this;
    for (let child = next - 1; child > id; child--) {
      while (tree.cell(child, PARENT) !== id) child = tree.cell(child, PARENT);
      if ((tree.cell(child, TYPE) & flags) === flags) return tree.node(child);
    }
    return null;
  }
}
