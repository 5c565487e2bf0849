import { append, getOrCreate } from "../model/collections.js";
import { type Flags, NO_FLAGS } from "./parsed-file.js";
import { interned } from "./tree/parser.js";
import type { Pattern, Query } from "./tree/query.js";
import type { Node, Tree } from "./tree/tree.js";

/** Captures that describe the subject of their pattern. Any other capture is a subject. */
const PARTS = [
  "name",
  "pattern",
  "declarator",
  "body",
  "type",
  "value",
  "owner",
  "trait",
  "parameters",
  "doc",
  "wrapper",
  "from",
  "receiver",
  "callee",
  "arguments",
  "inner",
  "path",
  "alias",
  "verb",
  "key",
] as const;
type Part = (typeof PARTS)[number];

export type Parts = { readonly [Name in Part]?: Node | undefined };

export interface Subject extends Parts {
  readonly node: Node;
  /** What follows the dot in a capture such as `@definition.class`. */
  readonly variant: string;
  readonly flags: Flags;
  /** A name that is not the text of `name`. */
  readonly title?: string;
}

/** A subject in one role. All have every part, if only as `undefined`, since objects of one shape are read faster. */
type Entry = Record<Part, Node | undefined> & {
  readonly node: Node;
  readonly role: string;
  variant: string;
  flags: Flags;
  /** The parts that it has, a bit for each. */
  filled: number;
  /** The next entry of the same node. */
  next: Entry | undefined;
};

const entryOf = (node: Node, role: string, variant: string, flags: Flags): Entry => ({
  node,
  role,
  variant,
  flags,
  filled: 0,
  next: undefined,
  name: undefined,
  pattern: undefined,
  declarator: undefined,
  body: undefined,
  type: undefined,
  value: undefined,
  owner: undefined,
  trait: undefined,
  parameters: undefined,
  doc: undefined,
  wrapper: undefined,
  from: undefined,
  receiver: undefined,
  callee: undefined,
  arguments: undefined,
  inner: undefined,
  path: undefined,
  alias: undefined,
  verb: undefined,
  key: undefined,
});

/** What a pattern's captures mean. A large project has millions of matches, so this is worked out once. */
interface Plan {
  readonly slotCount: number;
  readonly flags: Flags;
  readonly subjects: readonly { readonly slot: number; readonly role: string; readonly variant: string }[];
  readonly parts: readonly { readonly slot: number; readonly part: number }[];
  /** The slots of the parts that tell apart the subjects of one node, the weightiest first. */
  readonly names: readonly number[];
}

const NAMING_PARTS: readonly Part[] = ["name", "pattern", "declarator", "path"];
const plans = new WeakMap<Query, readonly Plan[]>();

function planOf({ captures, properties }: Pattern): Plan {
  const slots = captures.map((capture, slot) => ({ slot, capture, part: PARTS.indexOf(capture as Part) }));
  return {
    slotCount: captures.length,
    flags: properties.length > 0 ? new Set(properties.map(interned)) : NO_FLAGS,
    subjects: slots
      .filter(({ capture, part }) => part < 0 && !capture.startsWith("_"))
      .map(({ slot, capture }) => {
        const [role = "", variant = ""] = capture.split(".").map(interned);
        return { slot, role, variant };
      }),
    parts: slots.filter(({ part }) => part >= 0),
    names: NAMING_PARTS.flatMap((name) => slots.filter(({ capture }) => capture === name).reverse()).map(
      ({ slot }) => slot,
    ),
  };
}

/**
 * A query's matches by role: the `definition` of `@definition.class`. Matches that capture the same node in one role
 * are merged, and the parts and flags of an `@of` match are added to that node in every role.
 */
export class Captures {
  private readonly byNode: (Entry | undefined)[];
  /** The first entry of each node in a role. */
  private readonly byRole = new Map<string, Entry[]>();
  private readonly sorted = new Map<string, readonly Subject[]>();

  constructor(
    query: Query,
    readonly tree: Tree,
    matches: Int32Array,
  ) {
    this.byNode = new Array(tree.size);
    const planned = getOrCreate(plans, query, () => query.patterns.map(planOf));
    for (let at = 0; at < matches.length; ) {
      const plan = planned[matches[at] as number] as Plan;
      this.add(plan, matches, at + 1);
      at += 1 + plan.slotCount;
    }
    for (const extra of this.byRole.get("of") ?? [])
      for (let entry = this.byNode[extra.node.id]; entry; entry = entry.next)
        if (entry !== extra) complete(entry, extra);
  }

  /** In the order of their starts. */
  all(role: string): readonly Subject[] {
    return getOrCreate(this.sorted, role, () => {
      const subjects: Subject[] = [];
      for (const first of this.byRole.get(role) ?? [])
        for (let entry: Entry | undefined = first; entry; entry = entry.next)
          if (entry.role === role) subjects.push(entry);
      return sortByStart(subjects);
    });
  }

  at(role: string, node: Node): Subject | undefined {
    let entry = this.byNode[node.id];
    while (entry !== undefined && entry.role !== role) entry = entry.next;
    return entry;
  }

  private add({ flags, subjects, parts, names }: Plan, slots: Int32Array, first: number): void {
    let name = -1;
    for (let at = 0; at < names.length && name < 0; at++) name = slots[first + (names[at] as number)] as number;
    for (const { slot, role, variant } of subjects) {
      const id = slots[first + slot] as number;
      if (id < 0) continue;
      const entry = this.entryFor(id, role, name);
      if (variant !== "") entry.variant = variant;
      entry.flags = union(entry.flags, flags);
      for (const { slot, part } of parts) {
        const node = slots[first + slot] as number;
        if (node < 0) continue;
        entry[PARTS[part] as Part] = this.tree.node(node);
        entry.filled |= 1 << part;
      }
    }
  }

  /** One node can declare several names, and each is a subject of its own. */
  private entryFor(id: number, role: string, name: number): Entry {
    let last: Entry | undefined;
    let isFirst = true;
    for (let entry = this.byNode[id]; entry !== undefined; entry = entry.next) {
      last = entry;
      if (entry.role !== role) continue;
      if (((entry.name ?? entry.pattern ?? entry.declarator ?? entry.path)?.id ?? -1) === name) return entry;
      isFirst = false;
    }
    const entry = entryOf(this.tree.node(id), role, "", NO_FLAGS);
    if (last) last.next = entry;
    else this.byNode[id] = entry;
    if (isFirst) append(this.byRole, role, entry);
    return entry;
  }
}

/** Gives an entry what an `@of` match has and it lacks. */
function complete(entry: Entry, extra: Entry): void {
  for (let lacking = extra.filled & ~entry.filled; lacking !== 0; lacking &= lacking - 1) {
    const part = PARTS[31 - Math.clz32(lacking & -lacking)] as Part;
    entry[part] = extra[part];
  }
  entry.variant ||= extra.variant;
  entry.flags = union(extra.flags, entry.flags);
}

function sortByStart(subjects: Subject[]): Subject[] {
  for (let at = 1; at < subjects.length; at++)
    if ((subjects[at - 1] as Subject).node.startIndex > (subjects[at] as Subject).node.startIndex)
      return subjects.sort((a, b) => a.node.startIndex - b.node.startIndex);
  return subjects;
}

const unions = new Map<Flags, Map<Flags, Flags>>();

function union(a: Flags, b: Flags): Flags {
  if (a === NO_FLAGS || b === NO_FLAGS) return a === NO_FLAGS ? b : a;
  const known = getOrCreate(unions, a, () => new Map<Flags, Flags>());
  return getOrCreate(known, b, () => ([...b].every((flag) => a.has(flag)) ? a : new Set([...a, ...b])));
}
