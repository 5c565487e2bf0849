// The symbols whose lines can be deleted with no other change. Wherever that is in doubt, a symbol is left out.
import { conventionsOf } from "../../languages/registry.js";
import { memoized } from "../../model/collections.js";
import { compareText } from "../../model/graph.js";
import { withoutExtension } from "../../model/paths.js";
import type { NodeRow } from "../../store/graph-reader.js";
import { degradation } from "../caveats.js";
import type { QueryContext } from "../context.js";
import { accountOfSymbol, type Unexplained } from "../mentions.js";
import { pathFilter } from "../path-filter.js";
import { doubtsAboutCallers } from "../relations/certainty.js";
import { mayBeRegistered } from "../relations/outside-users.js";
import { type Node, toNode } from "../replies.js";
import { PublicApi } from "./public-api.js";

/** Fields, constructors and members of enums are left out: they count by their position, or are filled from data. */
const KINDS = ["function", "method", "class", "struct", "interface", "trait", "enum", "type", "variable"];
const HOLDS_CODE = /^(class|struct|enum|namespace)$/;
const NAME = /^[#$]?[\p{L}_$][\p{L}\p{N}_$]*$/u;
/** A call, a construction or a tagged template in a value, which may run for its effect. */
const RUNS_CODE = /[(`]|\b(new|await)\b/;

export function unusedSymbols(context: QueryContext, glob: string | undefined): Node[] {
  const { graph } = context;
  const isShown = pathFilter(glob);
  const judge = new Judge(context);
  const candidates = [...graph.byRefs(context.unused.unreferenced(KINDS)).values()].filter(({ path }) => isShown(path));
  const found = candidates.filter((row) => judge.isUnused(row));
  const refs = new Set(found.map(({ ref }) => ref));
  return found
    .filter(({ owner }) => owner === null || !refs.has(owner))
    .sort((a, b) => compareText(a.path, b.path) || a.line - b.line)
    .map(toNode);
}

class Judge {
  private readonly api: PublicApi;
  private readonly symbolsIn = memoized((path: string) => this.context.graph.symbolsIn(path));

  constructor(private readonly context: QueryContext) {
    this.api = new PublicApi(context);
  }

  /** The cheap tests come first. */
  isUnused(row: NodeRow): boolean {
    const { context } = this;
    const { graph } = context;
    const owner = graph.ownerOf(row);
    const { modules } = conventionsOf(row);
    if (!NAME.test(row.name) || row.name === modules.defaultExport || !this.isDeclaration(row, owner)) return false;
    // As `cart.d.ts`, or a compiled `cart.js`, does for `cart.ts`. Users of one copy need the other too.
    const isCopy = ({ path }: NodeRow): boolean =>
      path !== row.path && withoutExtension(path) === withoutExtension(row.path);
    if (modules.declarationFiles?.test(row.path) || graph.named(row.name).some(isCopy)) return false;
    const { inside, isAlone } = this.neighboursOf(row);
    if (!isAlone || this.api.has(row, owner) || this.isNeededInPlace(row, owner)) return false;
    if (!owner && context.unused.isLoadedByGuess(row.path)) return false;
    if (inside.some((member) => member.owner === row.ref && this.isEntry(member))) return false;
    return this.isCertain(row);
  }

  /** Whether it stands at the top of its file, or is a member of a class that does. */
  private isDeclaration(row: NodeRow, owner: NodeRow | undefined): boolean {
    if (!owner) return row.kind !== "method" && !row.qualifiedName.includes(".");
    return HOLDS_CODE.test(owner.kind) && this.isDeclaration(owner, this.context.graph.ownerOf(owner));
  }

  /** In `const { a, b } = pair`, neither is alone. Nor is one of two declarations that add up. */
  private neighboursOf(row: NodeRow): { inside: NodeRow[]; isAlone: boolean } {
    const others = this.symbolsIn(row.path).filter(({ ref }) => ref !== row.ref);
    const isPartOf = (part: NodeRow, whole: NodeRow): boolean =>
      part.qualifiedName.startsWith(`${whole.qualifiedName}.`);
    const overlapping = others.filter(({ line, endLine }) => line <= row.endLine && row.line <= endLine);
    const inside = overlapping.filter((each) => isPartOf(each, row));
    const isAround = (each: NodeRow): boolean => isPartOf(row, each) && each.line < row.line;
    const isAlone =
      overlapping.every((each) => inside.includes(each) || isAround(each)) &&
      !others.some(({ qualifiedName }) => qualifiedName === row.qualifiedName);
    return { inside, isAlone };
  }

  /** Whether something relies on its being there, though nothing uses it. */
  private isNeededInPlace(row: NodeRow, owner: NodeRow | undefined): boolean {
    const { context } = this;
    const { graph, dependents } = context;
    const { text, calls } = conventionsOf(row);
    const lines = context.linesOf(row.path);
    if (row.kind === "variable") {
      const source = lines.slice(row.line - 1, row.endLine).join("\n");
      const isCounted = text.impliedValues?.(lines).has(row.line);
      return isCounted || RUNS_CODE.test(source.replace(/"[^"\n]*"|'[^'\n]*'/g, ""));
    }
    if (row.kind !== "method" || !owner) return false;
    if (graph.adjacent([row.ref], { direction: "out", kinds: ["overrides"] }).length > 0) return true;
    const mayFit = dependents
      .membersNamed([row.name])
      .some((each) => each.family === row.family && calls.isStructural?.(each));
    if (mayFit || /^[_#]|\bprivate\b/.test(`${row.name} ${row.signature}`)) return mayFit;
    // Where the project uses no member of a class, its objects are made for a dependency to call.
    const members = [...graph.byRefs(graph.ownedBy([owner.ref])).values()].filter(({ kind }) => kind !== "constructor");
    const users = graph.adjacent(
      members.map(({ ref }) => ref),
      { direction: "in", kinds: ["calls", "references"] },
    );
    return [...graph.byRefs(users).values()].every((user) => user.owner === owner.ref || user.ref === owner.ref);
  }

  /** A member by which a framework or the runtime comes to its class. */
  private isEntry(member: NodeRow): boolean {
    const { context } = this;
    const { project } = conventionsOf(member);
    const isMain = /^main$/i.test(member.name) && !project.hasNoMainMethods;
    return isMain || mayBeRegistered(context, member) || context.boundaries.labelsServedBy(member.id).length > 0;
  }

  /** Stricter than `callers_certain`: an import would break, and a word in a string may be part of a command. */
  private isCertain(row: NodeRow): boolean {
    const { context } = this;
    const { mentions, imports } = accountOfSymbol(context, row);
    const isOutside = ({ file, line }: Unexplained): boolean =>
      file.path !== row.path || line < row.line || line > row.endLine;
    if (imports.length > 0 || mentions.some((each) => each.kind !== "prose" && isOutside(each))) return false;
    return doubtsAboutCallers(context, row, []).length === 0 && !degradation(context, [row.path], row).degraded;
  }
}
