// The surface of a file that tree-sitter has read, cut into parts where its grammar's captures say.
import type { Surface } from "../model/facts.js";
import type { Reach } from "../model/surface-parts.js";
import { identifiersIn } from "../model/words.js";
import type { Captures, Subject } from "./captures.js";
import type { Flags } from "./parsed-file.js";
import type { Span } from "./regions.js";
import { SurfaceBuilder } from "./surface.js";

/** A declaration, or a statement of imports, that the grammar offers as a part. */
interface Candidate extends Span {
  readonly variant: string;
  readonly flags: Flags;
  readonly subject: Subject;
  readonly names: string[];
  readonly inner: Candidate[];
}

const SEPARATOR = /[ \t]*,[ \t]*/y;
/** The `yaml` of `yaml.Node`. */
const QUALIFIER = /(?<![\w.])[a-z]\w*(?=\.[A-Z])/g;

const spanOf = ({ node }: Subject): Span => ({ start: node.startIndex, end: node.endIndex });
const holds = ({ start, end }: Span, offset: number): boolean => offset >= start && offset < end;
const unquoted = ({ path }: Subject): string => path?.text.replace(/["`]/g, "") ?? "";

export class CapturedSurface {
  private readonly builder = new SurfaceBuilder();
  private readonly hidden: Span[];
  /** What stands in statements of imports besides the names that they take. */
  private readonly skipped: Span[] = [];
  private readonly leaks: number[];
  private readonly entangled: number[];
  private readonly wholes: Span[];
  private readonly imports: readonly Subject[];
  private strangeQualifiers: string[] | undefined;
  private at = 0;
  private nextHidden = 0;

  constructor(
    private readonly text: string,
    private readonly captures: Captures,
    comments: readonly Span[],
  ) {
    const startsOf = (role: string): number[] => captures.all(role).map(({ node }) => node.startIndex);
    const visible = new Set(startsOf("surface"));
    this.entangled = startsOf("entangling");
    this.leaks = [...startsOf("unsealing"), ...this.entangled];
    this.wholes = captures.all("whole").map(spanOf);
    this.imports = captures.all("import");
    const sealed = captures
      .all("sealed")
      .map(spanOf)
      .filter((span) => !this.leaks.some((offset) => holds(span, offset)));
    this.hidden = outermost([...comments.filter(({ start }) => !visible.has(start)), ...sealed]);
  }

  /** `startOf` moves a declaration's start back over its attributes, and gives nothing if they keep it from isolation. */
  read(startOf: (offset: number) => number | undefined): Surface {
    for (const candidate of this.candidates(startOf)) this.visit(candidate, undefined, undefined);
    this.copyUpTo(this.text.length);
    for (const { start, end } of outermost([...this.hidden, ...this.skipped])) this.builder.hide(start, end);
    const statements = this.imports.filter((each, at, all) => each.path?.id !== all[at - 1]?.path?.id);
    return this.builder.finish(statements.map((each) => [each.node.startIndex, each.node.endIndex, unquoted(each)]));
  }

  /** The outermost ones that are not hidden, each with those in it. */
  private candidates(startOf: (offset: number) => number | undefined): Candidate[] {
    const [top, open]: [Candidate[], Candidate[]] = [[], []];
    const subjects = this.captures.all("isolated");
    let next = 0;
    for (const subject of subjects.toSorted(
      (a, b) => a.node.startIndex - b.node.startIndex || b.node.endIndex - a.node.endIndex,
    )) {
      const { node, name, variant, flags } = subject;
      while ((this.hidden[next]?.end ?? Number.POSITIVE_INFINITY) <= node.startIndex) next++;
      if ((this.hidden[next]?.start ?? Number.POSITIVE_INFINITY) <= node.startIndex) continue;
      while ((open.at(-1)?.end ?? Number.POSITIVE_INFINITY) <= node.startIndex) open.pop();
      const [around, names] = [open.at(-1), name ? [name.text] : []];
      // One declaration can have several names.
      if (around?.subject.node.id === node.id) around.names.push(...names);
      else {
        const start = startOf(node.startIndex);
        if (start === undefined) continue;
        const candidate = { start, end: node.endIndex, variant, flags, subject, names, inner: [] };
        (around?.inner ?? top).push(candidate);
        open.push(candidate);
      }
    }
    return top;
  }

  /** `around` is the candidate that holds this one, and `type` the name of the type that they are in. */
  private visit(candidate: Candidate, around: Candidate | undefined, type: string | undefined): void {
    const { start, end, variant, flags, names, inner, subject } = candidate;
    if (start < this.at || this.isInWhole(candidate)) return;
    const owner = variant === "member" ? (type ?? identifiersIn(subject.owner?.text ?? "")[0]) : undefined;
    const isInPlace = around
      ? owner !== undefined && (around.variant === "type" || flags.has("assigns"))
      : variant !== "member" || owner !== undefined;
    if (!isInPlace) return;
    if (variant === "imports") {
      this.copyImports(candidate);
      return;
    }
    const isPart = !this.entangled.some((offset) => holds(candidate, offset)) && !this.leaksFrom(candidate);
    if (isPart) {
      const reach: Reach = flags.has("inMethodSet")
        ? "method set"
        : variant === "member" || variant === "module"
          ? variant
          : "name";
      this.copyUpTo(start);
      this.builder.open({ start, names, reach, owner, follows: flags.has("follows") });
      // Indentation says which block it is in, and `const` and `var` stand outside their specs.
      this.builder.write(`${subject.node.type} ${flags.has("listed") ? "" : subject.node.startPosition.column}`);
    }
    for (const each of inner) this.visit(each, candidate, variant === "type" ? names[0] : owner);
    if (!isPart) return;
    this.copyUpTo(end);
    this.builder.close(end);
    SEPARATOR.lastIndex = end;
    if (flags.has("listed") && SEPARATOR.test(this.text)) this.at = SEPARATOR.lastIndex;
  }

  private isInWhole({ start }: Candidate): boolean {
    return this.wholes.some((span) => holds(span, start));
  }

  /** Whether it holds what unseals a body, outside the parts that are there to hold that. */
  private leaksFrom(candidate: Candidate): boolean {
    const { flags, inner } = candidate;
    const isKept = (offset: number): boolean =>
      inner.some((each) => each.flags.has("assigns") && holds(each, offset) && !this.isInWhole(each));
    return !flags.has("assigns") && this.leaks.some((offset) => holds(candidate, offset) && !isKept(offset));
  }

  /** Each name that a statement imports is a part, and how the statement is laid out is of no account. */
  private copyImports(statement: Candidate): void {
    const { builder } = this;
    this.copyUpTo(statement.start);
    const reach = statement.flags.has("public") ? "module" : "file";
    for (const entry of this.imports) {
      const { node, path, name, alias, flags } = entry;
      if (!path || !holds(statement, node.startIndex)) continue;
      const specifier = unquoted(entry);
      const text = `${statement.subject.node.startPosition.column} ${specifier} ${name?.text} ${alias?.text}`;
      if (flags.has("wildcard") || flags.has("unnamed")) {
        builder.write(`${text} ${[...flags]}`);
        continue;
      }
      const taken = name ?? path;
      const bound = (alias ?? name)?.text ?? identifiersIn(specifier)[0] ?? "";
      const names = flags.has("bindsNothing") ? this.qualifiersFor(specifier) : [bound];
      const start = name ? name.startIndex : path.endIndex;
      this.skipped.push({ start: this.at, end: start });
      this.at = taken.endIndex;
      builder.open({ start, names, reach, specifier });
      builder.write(text);
      builder.close(taken.endIndex);
    }
    this.skipped.push({ start: this.at, end: statement.end });
    this.at = statement.end;
  }

  /** An import that goes by its package's own name may be any qualifier that no import's path shows. */
  private qualifiersFor(specifier: string): string[] {
    const wordsIn = (path: string): string[] => identifiersIn(path.replace(/\/v\d+$/, "").replace(/.*\//, ""));
    if (!this.strangeQualifiers) {
      const known = new Set(this.imports.flatMap((each) => each.alias?.text ?? wordsIn(unquoted(each))));
      // Of a body that is unsealed, only what unseals it can hold a qualifier that matters. The rest has its locals.
      const bodies = outermost([...this.hidden, ...this.captures.all("sealed").map(spanOf)]);
      const bounds = [0, ...bodies.flatMap(({ start, end }) => [start, end]), this.text.length];
      const visible = bounds.flatMap((start, at) => (at % 2 === 0 ? this.text.slice(start, bounds[at + 1]) : []));
      visible.push(...this.captures.all("unsealing").map(({ node }) => node.text));
      this.strangeQualifiers = [...new Set(visible.join(" ").match(QUALIFIER))].filter((word) => !known.has(word));
    }
    return [...wordsIn(specifier), ...this.strangeQualifiers].map((word) => `${word}.`);
  }

  private copyUpTo(end: number): void {
    let kept = "";
    for (let span = this.hidden[this.nextHidden]; span && span.start < end; span = this.hidden[++this.nextHidden]) {
      kept += this.text.slice(this.at, Math.max(this.at, span.start));
      this.at = Math.max(this.at, span.end);
    }
    kept += this.text.slice(this.at, Math.max(this.at, end));
    this.at = Math.max(this.at, end);
    this.builder.write(withoutBlankLines(kept));
  }
}

function withoutBlankLines(text: string): string {
  if (text.trim() === "") return "";
  const lines = text.split("\n").map((line) => line.trimEnd());
  return lines.filter(Boolean).join("\n");
}

function outermost(spans: Span[]): Span[] {
  let end = 0;
  return spans
    .sort((a, b) => a.start - b.start || b.end - a.end)
    .filter((span) => {
      if (span.end <= end) return false;
      end = span.end;
      return true;
    });
}
