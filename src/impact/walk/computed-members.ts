// The code that looks a member up by a name that it computes, as `getattr(self, f"do_{verb}")` and `this[verb]()` do.
import { topicOf } from "../../model/paths.js";
import { escapeRegExp } from "../../model/words.js";
import type { QueryContext } from "../../query/context.js";
import { closure } from "../../query/dispatch.js";
import type { NodeRow } from "../../store/graph-reader.js";
import type { Sources } from "./sources.js";

export interface Lookup {
  /** The symbol or file that holds it. */
  readonly user: NodeRow;
  readonly line: number;
  readonly receiver: string;
  /** How the names that it builds start, if the code shows that. */
  readonly prefixes: readonly string[];
  readonly isCalled: boolean;
}

const LOOKUPS: Readonly<Record<string, { readonly literal: string; readonly pattern: RegExp }>> = {
  python: {
    literal: "getattr(",
    pattern: /\bgetattr\(\s*(?<receiver>[\w.]+),(?!\s*["']\w+["']\s*[,)])(?:(?:[^()]|\([^()]*\))*\)(?<call>\())?/,
  },
  typescript: { literal: "this[", pattern: /\b(?<receiver>this)\[(?!["']\w+["']\]|Symbol\.)[^\]]+\](?<call>\()?/ },
  php: { literal: "$this->", pattern: /\$(?<receiver>this)->(?:\$\w+|\{.*?\})(?<call>\()?/ },
};
const PREFIX = /["'`]([A-Za-z_]\w+)(?:[{$]|%s|["'] *(?:\+|\. *\$))/g;
/** A call's arguments can go on over as many lines. */
const CALL_LINES = 4;

export class ComputedMembers {
  private readonly lookups = new Map<string, Lookup[]>();
  private readonly kin = new Map<number, Set<number>>();

  constructor(
    private readonly context: QueryContext,
    private readonly sources: Sources,
  ) {}

  /** The lookups that may give a method, or a function of a Python module. */
  thatMayGive(row: NodeRow, isUnused: boolean): Lookup[] {
    const { kind, owner, name, path, family } = row;
    if (row.role === "test" || (kind !== "method" && (kind !== "function" || owner !== null))) return [];
    return this.lookupsIn(family).filter(({ user, receiver, prefixes, isCalled }) => {
      // Without a prefix, one that is not called at once mostly reads data.
      const fits = prefixes.length > 0 ? prefixes.some((prefix) => name.startsWith(prefix)) : isCalled || isUnused;
      if (!fits) return false;
      if (owner === null) return receiver.split(".").at(-1) === topicOf(path);
      return /^(self|cls|this)$/.test(receiver) ? this.kinOf(owner).has(user.owner ?? -1) : prefixes.length > 0;
    });
  }

  private lookupsIn(family: string): Lookup[] {
    const lookups = this.lookups.get(family) ?? this.findLookups(family);
    this.lookups.set(family, lookups);
    return lookups;
  }

  private findLookups(family: string): Lookup[] {
    const form = LOOKUPS[family];
    if (!form) return [];
    const { literal, pattern } = form;
    const places = this.sources.mentions(literal, new RegExp(escapeRegExp(literal)), (file) => file.family === family);
    return places.flatMap(({ file, line }) => {
      const lines = this.sources.lines(file.path);
      const match = lines
        .slice(line - 1, line + CALL_LINES)
        .join("\n")
        .match(pattern);
      const user =
        match?.groups &&
        (match.index ?? 0) < (lines[line - 1] ?? "").length &&
        this.context.graph.around(file.path, line);
      if (!user) return [];
      // The name is often put together a few lines before.
      const lead = lines.slice(Math.max(user.line, line - CALL_LINES) - 1, line).join("\n") + match[0];
      const prefixes = [...lead.matchAll(PREFIX)].map(([, prefix]) => prefix as string);
      return { user, line, receiver: match.groups?.receiver ?? "", prefixes, isCalled: !!match.groups?.call };
    });
  }

  /** The classes whose methods can run on an object that has this one's: its heirs, and all that those inherit from. */
  private kinOf(owner: number): Set<number> {
    const along = (start: readonly number[], direction: "in" | "out"): number[] => [
      ...start,
      ...closure(start, (refs) => this.context.graph.adjacent(refs, { direction, kinds: ["extends"] })),
    ];
    const kin = this.kin.get(owner) ?? new Set(along(along([owner], "in"), "out"));
    this.kin.set(owner, kin);
    return kin;
  }
}
