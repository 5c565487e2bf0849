import type { Node, Query } from "web-tree-sitter";
import { getOrCreate } from "../model/collections.js";
import { type Flags, NO_FLAGS } from "./parsed-file.js";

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
const IS_PART: ReadonlySet<string> = new Set(PARTS);

export type Parts = { readonly [Part in (typeof PARTS)[number]]?: Node };

export interface Subject extends Parts {
  readonly node: Node;
  /** What follows the dot in a capture such as `@definition.class`. */
  readonly variant: string;
  readonly flags: Flags;
  /** A name that is not the text of `name`. */
  readonly title?: string;
}

/**
 * A query's matches by role: the `definition` of `@definition.class`. Matches that capture the same node in one role
 * are merged, and the parts and flags of an `@of` match are added to that node in every role.
 */
export class Captures {
  private readonly roles = new Map<string, Map<number, Subject[]>>();

  constructor(query: Query, root: Node) {
    for (const { captures, setProperties } of query.matches(root)) {
      const flags = flagsOf(setProperties);
      for (const capture of captures) {
        const { role, variant } = meaningOf(capture.name);
        if (role === undefined) continue;
        const subject: Subject & Record<string, unknown> = { node: capture.node, variant, flags };
        for (const { name, node } of captures) if (IS_PART.has(name)) subject[name] = node;
        this.add(role, subject);
      }
    }
    for (const [id, [extra]] of this.roles.get("of") ?? []) {
      for (const byNode of this.roles.values()) {
        const subjects = byNode.get(id)?.map((subject) => merge(extra as Subject, subject));
        if (subjects) byNode.set(id, subjects);
      }
    }
  }

  all(role: string): Subject[] {
    const subjects: Subject[] = [];
    for (const some of this.roles.get(role)?.values() ?? []) subjects.push(...some);
    return subjects.sort((a, b) => a.node.startIndex - b.node.startIndex);
  }

  at(role: string, node: Node): Subject | undefined {
    return this.roles.get(role)?.get(node.id)?.[0];
  }

  private add(role: string, subject: Subject): void {
    const byNode = getOrCreate(this.roles, role, () => new Map<number, Subject[]>());
    const known = byNode.get(subject.node.id);
    // One node can declare several names, and each is a subject of its own.
    const twin = known?.findIndex((other) => identityOf(other) === identityOf(subject)) ?? -1;
    if (!known) byNode.set(subject.node.id, [subject]);
    else if (twin < 0) known.push(subject);
    else known[twin] = merge(known[twin] as Subject, subject);
  }
}

// A large project has millions of captures, so what depends only on the pattern is worked out once.
const meanings = new Map<string, { role: string | undefined; variant: string }>();
const flagSets = new WeakMap<object, Flags>();

function meaningOf(capture: string): { role: string | undefined; variant: string } {
  const known = meanings.get(capture);
  if (known) return known;
  const [role, variant = ""] = IS_PART.has(capture) || capture.startsWith("_") ? [] : capture.split(".");
  meanings.set(capture, { role, variant });
  return { role, variant };
}

function flagsOf(properties: object | undefined): Flags {
  if (properties && !flagSets.has(properties)) flagSets.set(properties, new Set(Object.keys(properties)));
  return (properties && flagSets.get(properties)) || NO_FLAGS;
}

const identityOf = ({ name, pattern, declarator, path }: Parts): number | undefined =>
  (name ?? pattern ?? declarator ?? path)?.id;

function merge(a: Subject, b: Subject): Subject {
  const flags = a.flags.size === 0 ? b.flags : b.flags.size === 0 ? a.flags : new Set([...a.flags, ...b.flags]);
  return Object.assign({}, a, b, { variant: b.variant || a.variant, flags });
}
