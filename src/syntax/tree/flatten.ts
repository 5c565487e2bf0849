// Copies a tree straight out of tree-sitter's memory, since its own API calls into wasm for each property of each node.
// The offsets are those of the structs in `lib/subtree.h` and `lib/parser.h` of web-tree-sitter. Its version is pinned
// for that reason, and a test compares the copy with what the API says.
import {
  AFTER,
  END,
  FIELD_MASK,
  type FlatTree,
  HAS_ERROR,
  IS_EXTRA,
  IS_MISSING,
  IS_NAMED,
  PARENT,
  ROLES,
  ROW,
  START,
  TYPE,
} from "./tree.js";

/** `TSLanguage`, in bytes. */
const LANGUAGE = {
  productionCount: 28,
  fieldCount: 32,
  maxAliases: 36,
  fieldSlices: 64,
  fieldEntries: 68,
  metadata: 72,
  publicSymbols: 76,
  aliases: 84,
};
/** `SubtreeHeapData`, in words of four bytes. Its children, of two words each, stand right before it. */
const PADDING = 1;
const SIZE = 4;
const ERROR_COST = 8;
const CHILD_COUNT = 9;
const SYMBOL = 10;
const BITS = 11;
const DESCENDANTS = 14;
const PRODUCTION = 16;
const [VISIBLE, NAMED, EXTRA, MISSING] = [1, 2, 4, 512];
/** The symbols above a grammar's own are those of errors. */
const ERROR_SYMBOL = 0xffff;

export interface Memory {
  readonly buffer: ArrayBuffer;
}

/** What a grammar's tables say of its symbols, and of each child of each of its productions. */
export interface Tables {
  /** By symbol: its type, with `IS_NAMED`. The last is that of errors. */
  readonly types: Int32Array;
  /** By symbol: its bit, if it is a supertype. */
  readonly supertypes: Int32Array;
  readonly isVisible: readonly boolean[];
  /** The most children of a production. */
  readonly width: number;
  /** By production and child: its alias in the high 16 bits, and its fields as a row has them. */
  readonly children: Int32Array;
}

export function readTables({ buffer }: Memory, language: number, symbolCount: number): Tables {
  const view = new DataView(buffer);
  const short = (address: number): number => view.getUint16(address, true);
  const member = (name: keyof typeof LANGUAGE): number => view.getUint32(language + LANGUAGE[name], true);
  const types = new Int32Array(symbolCount + 1).fill(symbolCount | IS_NAMED);
  const supertypes = new Int32Array(symbolCount);
  const isVisible: boolean[] = [];
  for (let symbol = 0, bit = 1 << 16; symbol < symbolCount; symbol++) {
    const [visible, named, supertype] = new Uint8Array(buffer, member("metadata") + 3 * symbol, 3);
    types[symbol] = short(member("publicSymbols") + 2 * symbol) | (named ? IS_NAMED : 0);
    isVisible.push(visible === 1);
    if (!supertype) continue;
    supertypes[symbol] = bit;
    bit <<= 1;
  }
  const width = short(language + LANGUAGE.maxAliases);
  const children = new Int32Array(member("productionCount") * width);
  for (let at = width; at < children.length; at++) children[at] = short(member("aliases") + 2 * at) << 16;
  for (let production = 0; member("fieldCount") > 0 && production < member("productionCount"); production++) {
    const slice = member("fieldSlices") + 4 * production;
    for (let entry = short(slice), end = entry + short(slice + 2); entry < end; entry++) {
      const address = member("fieldEntries") + 4 * entry;
      const [child, isInherited] = [production * width + view.getUint8(address + 2), view.getUint8(address + 3)];
      const known = children[child] as number;
      if (!isInherited) children[child] = known | (short(address) << (known & FIELD_MASK ? 8 : 0));
    }
  }
  return { types, supertypes, isVisible, width, children };
}

/** The subtrees that are being read, five numbers each. Trees can be deeper than the call stack. */
const open: number[] = [];

/** Hidden nodes are left out, and hand their field and their supertype down to their children. */
export function flatten({ buffer }: Memory, tree: number, tables: Tables): FlatTree {
  const { types, supertypes, width, children } = tables;
  const words = new Int32Array(buffer);
  const errorType = types.length - 1;
  const root = (words[tree >> 2] as number) >> 2;
  const rows = new Int32Array(ROW * (1 + (words[root + CHILD_COUNT] ? (words[root + DESCENDANTS] as number) : 0)));
  let count = 0;
  let offset = 0;
  let depth = 0;
  let deepest = 0;
  let top = 0;
  // The next subtree and the end of its siblings, its place in `children`, and what it gets from its ancestors.
  let next = tree >> 2;
  let end = next + 2;
  let place = -1;
  let inherited = 0;
  let parent = -1;
  for (;;) {
    if (next === end) {
      if (top === 0) return { rows, depth: deepest };
      top -= 5;
      if (parent !== open[top + 4]) {
        rows[parent * ROW + AFTER] = count;
        depth--;
      }
      next = open[top] as number;
      end = open[top + 1] as number;
      place = open[top + 2] as number;
      inherited = open[top + 3] as number;
      parent = open[top + 4] as number;
      continue;
    }
    const head = words[next] as number;
    const data = head >> 2;
    let symbol: number, bits: number, padding: number, size: number;
    let childCount = 0;
    let hasError = false;
    if (head & 1) {
      // A small token is packed into the two words themselves.
      const sizes = words[next + 1] as number;
      symbol = (head >> 8) & 0xff;
      bits = ((head >> 1) & (VISIBLE | NAMED | EXTRA)) | (head & 32 ? MISSING : 0);
      padding = (sizes >> 16) & 0xff;
      size = sizes >>> 24;
    } else {
      symbol = (words[data + SYMBOL] as number) & ERROR_SYMBOL;
      bits = words[data + BITS] as number;
      padding = words[data + PADDING] as number;
      size = words[data + SIZE] as number;
      childCount = words[data + CHILD_COUNT] as number;
      hasError = words[data + ERROR_COST] !== 0;
    }
    next += 2;
    const own = bits & EXTRA || place < 0 ? 0 : (children[place++] as number);
    const alias = own >>> 16;
    let roles = inherited;
    if (own & FIELD_MASK)
      roles = (inherited & ~0xffff) | (own & 0xffff) | (own & 0xff00 ? 0 : (inherited & FIELD_MASK) << 8);
    const isVisible = alias !== 0 || (bits & VISIBLE) !== 0 || count === 0;
    if (isVisible) {
      const row = count++ * ROW;
      const type = types[alias || Math.min(symbol, errorType)] as number;
      const faults = bits & MISSING ? IS_MISSING | HAS_ERROR : hasError ? HAS_ERROR : 0;
      rows[row + TYPE] = type | (bits & EXTRA ? IS_EXTRA : 0) | faults;
      rows[row + ROLES] = roles;
      // tree-sitter counts two bytes for each UTF-16 unit.
      rows[row + START] = (offset + padding) >> 1;
      rows[row + END] = (offset + padding + size) >> 1;
      rows[row + PARENT] = parent;
      rows[row + AFTER] = count;
      if (depth > deepest && type & IS_NAMED) deepest = depth;
    }
    if (childCount === 0) {
      offset += padding + size;
      continue;
    }
    open[top] = next;
    open[top + 1] = end;
    open[top + 2] = place;
    open[top + 3] = inherited;
    open[top + 4] = parent;
    top += 5;
    const production = (words[data + PRODUCTION] as number) >>> 16;
    next = data - 2 * childCount;
    end = data;
    place = production === 0 ? -1 : production * width;
    inherited = isVisible ? 0 : roles | (symbol < errorType ? (supertypes[symbol] as number) : 0);
    if (isVisible) {
      parent = count - 1;
      depth++;
    }
  }
}
