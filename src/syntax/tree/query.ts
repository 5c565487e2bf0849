// Matches a query's patterns against a flat tree, with the results and the order of tree-sitter's own matcher. That one
// takes longer than the parse, and up to seconds to compile a query.
import { type Choice, type Predicate, readPatterns, type Shape, type WrittenPattern } from "./patterns.js";
import {
  AFTER,
  END,
  FIELD_MASK,
  IS_NAMED,
  PARENT,
  ROLES,
  ROW,
  START,
  type Tree,
  TYPE,
  TYPE_MASK,
  type Vocabulary,
} from "./tree.js";

export interface Pattern {
  readonly index: number;
  /** The name of the capture in each slot of a match. Each branch of a `[…]` has slots of its own. */
  readonly captures: readonly string[];
  /** What `#set!` gave it. */
  readonly properties: readonly string[];
}

interface CompiledPattern extends Pattern {
  readonly captures: string[];
  readonly conditions: Condition[];
}

/** `#eq?`, `#match?` or a negation. A capture's name can have a slot in each branch. */
interface Condition {
  readonly slots: readonly number[];
  readonly expected: boolean;
  readonly regex: RegExp | undefined;
  readonly text: string;
  readonly otherSlots: readonly number[] | undefined;
}

/** A shape, as the test of one node and the way to the next. */
interface Step {
  readonly pattern: CompiledPattern;
  readonly depth: number;
  /** What the node's cells must be under the masks. */
  readonly typeMask: number;
  readonly type: number;
  readonly rolesMask: number;
  readonly roles: number;
  readonly lacks: readonly number[];
  readonly isAdjacent: boolean;
  readonly isLast: boolean;
  /** A step with no captures and no children takes the first sibling that fits, and no other. */
  readonly takesFirst: boolean;
  readonly firstSlot: number;
  readonly endSlot: number;
  readonly next: Next | undefined;
}

/** What must match after a step. None means that the pattern is complete. */
interface Next {
  readonly steps: readonly Step[];
  /** Whether the match may go on with `rest` if none of the steps leads to one. */
  readonly isOptional: boolean;
  readonly rest: Next | undefined;
}

export class Query {
  readonly patterns: readonly Pattern[];
  /** The first steps of the patterns, by the type of node that they can match. */
  private readonly roots: Step[][];
  private readonly slotCount: number;

  constructor(vocabulary: Vocabulary, source: string) {
    const roots = readPatterns(source).map((written, index) => compile(vocabulary, written, index));
    this.patterns = roots.map(([first]) => (first as Step).pattern);
    this.slotCount = Math.max(0, ...this.patterns.map(({ captures }) => captures.length));
    this.roots = vocabulary.types.map(() => []);
    for (const step of roots.flat())
      for (const steps of step.typeMask & TYPE_MASK ? [this.roots[step.type]] : this.roots) steps?.push(step);
  }

  /**
   * Gives the matches one after the other, each as its pattern's index and then a node or -1 for each of its captures.
   * They come in the order of their last nodes, then of their roots, then of their patterns.
   */
  match(tree: Tree): Int32Array {
    const search = new Search(tree, this.slotCount);
    search.run(this.roots);
    return search.inOrder(this.patterns);
  }
}

class Search {
  /** For each match: where the next with the same last node is, its pattern, and its slots. */
  private found: Int32Array;
  /** By node: where the first and the last match that end with it are, or 0. */
  private readonly firstAt: Int32Array;
  private readonly lastAt: Int32Array;
  private used = 1;
  private count = 0;
  private readonly rows: Int32Array;
  private readonly slots: Int32Array;
  private readonly errorType: number;

  constructor(
    private readonly tree: Tree,
    slotCount: number,
  ) {
    this.rows = tree.rows;
    this.found = new Int32Array(3 * tree.size);
    this.firstAt = new Int32Array(tree.size);
    this.lastAt = new Int32Array(tree.size);
    this.slots = new Int32Array(slotCount).fill(-1);
    this.errorType = tree.vocabulary.types.length - 1;
  }

  run(roots: readonly (readonly Step[])[]): void {
    for (let node = 0; node < this.tree.size; node++) {
      const steps = roots[(this.rows[node * ROW + TYPE] as number) & TYPE_MASK] as Step[];
      for (let at = 0; at < steps.length; at++)
        if (this.fits(steps[at] as Step, node)) this.take(steps[at] as Step, node);
    }
  }

  inOrder(patterns: readonly Pattern[]): Int32Array {
    const { found, firstAt } = this;
    const matches = new Int32Array(this.used - 1 - this.count);
    for (let node = 0, to = 0; node < firstAt.length; node++) {
      for (let match = firstAt[node] as number; match > 0; match = found[match] as number) {
        const end = match + 2 + (patterns[found[match + 1] as number] as Pattern).captures.length;
        for (let from = match + 1; from < end; from++) matches[to++] = found[from] as number;
      }
    }
    return matches;
  }

  private fits(step: Step, node: number): boolean {
    const type = this.rows[node * ROW + TYPE] as number;
    if ((type & step.typeMask) !== step.type) return false;
    if (((this.rows[node * ROW + ROLES] as number) & step.rolesMask) !== step.roles) return false;
    // No wildcard matches an error.
    if (step.typeMask !== TYPE_MASK && (type & TYPE_MASK) === this.errorType) return false;
    for (let at = 0; at < step.lacks.length; at++)
      if (this.tree.childIn(node, step.lacks[at] as number) >= 0) return false;
    return !step.isLast || this.isLastNamed(node);
  }

  private isLastNamed(node: number): boolean {
    const { rows } = this;
    const end = rows[(rows[node * ROW + PARENT] as number) * ROW + AFTER] as number;
    for (let next = rows[node * ROW + AFTER] as number; next < end; next = rows[next * ROW + AFTER] as number)
      if ((rows[next * ROW + TYPE] as number) & IS_NAMED) return false;
    return true;
  }

  /** Goes on from a node that fits a step. Says whether that gave a match, whatever its conditions then said. */
  private take(step: Step, node: number): boolean {
    const { slots } = this;
    for (let slot = step.firstSlot; slot < step.endSlot; slot++) slots[slot] = node;
    let matched = false;
    let next = step.next;
    for (; next !== undefined; next = next.rest) {
      for (let at = 0; at < next.steps.length; at++)
        if (this.seek(next.steps[at] as Step, node, step.depth)) matched = true;
      if (matched || !next.isOptional) break;
    }
    if (next === undefined) this.record(step.pattern, node);
    for (let slot = step.firstSlot; slot < step.endSlot; slot++) slots[slot] = -1;
    return matched || next === undefined;
  }

  /** Tries a step on the children of the node that matched last, or on the later siblings of it or of an ancestor. */
  private seek(step: Step, last: number, lastDepth: number): boolean {
    const { rows } = this;
    let parent = last;
    let node = last + 1;
    for (let depth = lastDepth; depth >= step.depth; depth--) {
      node = rows[parent * ROW + AFTER] as number;
      parent = rows[parent * ROW + PARENT] as number;
    }
    let matched = false;
    for (const end = rows[parent * ROW + AFTER] as number; node < end; node = rows[node * ROW + AFTER] as number) {
      if (this.fits(step, node)) {
        if (this.take(step, node)) matched = true;
        if (step.takesFirst) break;
      }
      if (step.isAdjacent && (rows[node * ROW + TYPE] as number) & IS_NAMED) break;
    }
    return matched;
  }

  private record({ index, captures, conditions }: CompiledPattern, last: number): void {
    for (let at = 0; at < conditions.length; at++) if (!this.holds(conditions[at] as Condition)) return;
    const match = this.used;
    this.count++;
    this.used += 2 + captures.length;
    if (this.used > this.found.length) {
      const larger = new Int32Array(2 * this.used);
      larger.set(this.found);
      this.found = larger;
    }
    const { found, slots } = this;
    found[match + 1] = index;
    for (let slot = 0; slot < captures.length; slot++) found[match + 2 + slot] = slots[slot] as number;
    const before = this.lastAt[last] as number;
    if (before === 0) this.firstAt[last] = match;
    else found[before] = match;
    this.lastAt[last] = match;
  }

  private holds({ slots, expected, regex, text, otherSlots }: Condition): boolean {
    const node = this.nodeIn(slots);
    if (node < 0) return !(regex && expected);
    if (regex) return regex.test(this.textOf(node)) === expected;
    if (otherSlots) return (this.textOf(node) === this.textOf(this.nodeIn(otherSlots))) === expected;
    const start = this.rows[node * ROW + START] as number;
    const isEqual = this.rows[node * ROW + END] === start + text.length && this.tree.text.startsWith(text, start);
    return isEqual === expected;
  }

  private nodeIn(slots: readonly number[]): number {
    for (let at = 0; at < slots.length; at++) {
      const node = this.slots[slots[at] as number] as number;
      if (node >= 0) return node;
    }
    return -1;
  }

  private textOf(node: number): string {
    return this.tree.text.slice(this.rows[node * ROW + START], this.rows[node * ROW + END]);
  }
}

/** Gives a pattern's first steps. */
function compile(vocabulary: Vocabulary, { root, predicates }: WrittenPattern, index: number): readonly Step[] {
  const properties = predicates.flatMap(({ operator, operands }) => (operator === "#set!" ? operands.slice(0, 1) : []));
  const pattern: CompiledPattern = { index, captures: [], properties, conditions: [] };
  const numberOf = (kind: "named" | "unnamed" | "fields", name: string): number => {
    const number = vocabulary[kind].get(name);
    if (number === undefined) throw new Error(`the query names "${name}", which its grammar does not have`);
    return number;
  };
  const firstSlots = new Map<Shape, number>();
  const giveSlots = ({ shapes }: Choice): void => {
    for (const shape of shapes) {
      firstSlots.set(shape, pattern.captures.length);
      pattern.captures.push(...shape.captures);
      shape.children.forEach(giveSlots);
    }
  };
  const stepOf = (shape: Shape, { isAdjacent, isLast }: Choice, depth: number, rest: Next | undefined): Step => {
    const { type, isNamed, field, captures, children } = shape;
    const supertype = (isNamed && type !== undefined && vocabulary.supertypes.get(type)) || 0;
    const wildcard = isNamed && !supertype ? IS_NAMED : 0;
    const isWild = type === undefined || supertype !== 0;
    const firstSlot = firstSlots.get(shape) as number;
    return {
      pattern,
      depth,
      typeMask: isWild ? wildcard : TYPE_MASK,
      type: isWild ? wildcard : numberOf(isNamed ? "named" : "unnamed", type),
      rolesMask: supertype | (field ? FIELD_MASK : 0),
      roles: supertype | (field ? numberOf("fields", field) : 0),
      lacks: shape.lacks.map((name) => numberOf("fields", name)),
      isAdjacent,
      isLast,
      takesFirst: captures.length === 0 && children.length === 0,
      firstSlot,
      endSlot: firstSlot + captures.length,
      next: children.reduceRight((later: Next | undefined, child) => nextOf(child, depth + 1, later), rest),
    };
  };
  const nextOf = (choice: Choice, depth: number, rest: Next | undefined): Next => ({
    steps: choice.shapes.map((shape) => stepOf(shape, choice, depth, rest)),
    isOptional: choice.isOptional,
    rest,
  });
  giveSlots(root);
  for (const each of predicates) if (each.operator !== "#set!") pattern.conditions.push(conditionOf(each, pattern));
  return nextOf(root, 0, undefined).steps;
}

function conditionOf({ operator, operands: [subject = "", other = ""] }: Predicate, { captures }: Pattern): Condition {
  const [, not, test] = operator.match(/^#(not-)?(eq|match)\?$/) ?? [];
  if (!test) throw new Error(`the query uses ${operator}, which is not supported`);
  const slotsOf = (operand: string): number[] => {
    const slots = captures.flatMap((name, slot) => (`@${name}` === operand ? slot : []));
    if (slots.length === 0) throw new Error(`the query tests ${operand}, which its pattern does not capture`);
    return slots;
  };
  const text = other.replace(/^"/, "");
  return {
    slots: slotsOf(subject),
    expected: !not,
    regex: test === "match" ? new RegExp(text) : undefined,
    text,
    otherSlots: other.startsWith("@") ? slotsOf(other) : undefined,
  };
}
