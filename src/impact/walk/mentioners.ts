// Follows the account that `relations` shows: the names that nothing could resolve, strings, configs and templates.
import { conventionsOf, settingsFamilyOf } from "../../languages/registry.js";
import { groupBy } from "../../model/collections.js";
import { mayBeUse } from "../../model/occurrences/kinds.js";
import { folderOf, nameOf, topicOf } from "../../model/paths.js";
import { escapeRegExp, holdsWord, wordsOf } from "../../model/words.js";
import { confinementOf, mayMean, mayUse } from "../../query/mentions.js";
import type { NodeRow } from "../../store/graph-reader.js";
import { isForPeople } from "./prose-files.js";
import { isTemplate, type Readers } from "./readers.js";
import type { Written } from "./sources.js";
import { type AffectedNode, type Cause, further, type Walking } from "./walk.js";

export interface Mentioned extends AffectedNode {
  readonly owner: NodeRow | undefined;
  readonly isUnused: boolean;
}

/** A symbol, which may be gone, as far as a string can name it. */
interface Named {
  readonly name: string;
  readonly path: string;
  readonly family: string | undefined;
  readonly ownerName: string | undefined;
}

/** A plain word that more files than this hold in their text is everyday vocabulary, such as "name". */
export const FEW_FILES = 3;

const isCode = ({ kind }: Written): boolean => kind === "name" || kind === "member";

export class Mentioners {
  constructor(
    private readonly walking: Walking,
    private readonly readers: Readers,
  ) {}

  reachAll(nodes: readonly Mentioned[]): void {
    const { context, sources } = this.walking;
    // A constructor is written as its class.
    const subjects = nodes.map((node) =>
      node.row.kind === "constructor" && node.owner ? { ...node, row: node.owner, owner: undefined } : node,
    );
    const byName = groupBy(subjects, ({ row }) => row.name);
    for (const [name, all] of sources.unexplained(byName.keys())) {
      const left = new Set(all.filter(({ kind }) => mayBeUse(kind)));
      for (const { row, owner, cause, isUnused } of left.size > 0 ? (byName.get(name) ?? []) : []) {
        const confinedTo = confinementOf(context, row, owner);
        const possible = [...left].filter(
          (each) =>
            mayUse(row, each.kind) &&
            mayMean(row, confinedTo, each) &&
            // A test's own symbols are out of the reach of other files.
            (row.role !== "test" || each.file.path === row.path),
        );
        const named = { name, path: row.path, family: row.family, ownerName: owner?.name };
        const isTelling = this.judge(named, all);
        // A template is code, but it is not known of which language or type. So it only counts for what it is near.
        const isNear = ({ kind, file }: Written): boolean =>
          kind === "unread" && (file.family === row.family || cause.depth === 0 || isUnused) && row.kind !== "field";
        for (const each of possible) {
          if (!isCode(each) && !isNear(each) && !isTelling(each)) continue;
          if (each.file.path === row.path && context.graph.around(row.path, each.line)?.ref === row.ref) continue;
          const mustArrive =
            (cause.depth === 0 || isUnused) && (isTemplate(each.file.path) || this.qualifies(named, each));
          this.reach(each, further(cause, true), mustArrive);
          if (mustArrive || each.file.family) left.delete(each);
        }
      }
    }
  }

  /** For a name that a file no longer gives. `mayUseIt` says where code that nothing could resolve may mean it. */
  reachLost(named: Named, cause: Cause, mayUseIt: (written: Written) => boolean): void {
    const all = this.walking.sources.unexplained([named.name]).get(named.name) ?? [];
    const isTelling = this.judge(named, all);
    for (const each of all.filter(({ kind }) => mayBeUse(kind)))
      if (isCode(each) ? mayUseIt(each) : each.kind === "unread" || isTelling(each))
        this.reach(each, cause, isTemplate(each.file.path) || this.qualifies(named, each));
  }

  /** With `mustArrive`, a file that no code names stands for the tests nearest to it. */
  private reach(written: Written, cause: Cause, mustArrive: boolean): void {
    const { path, family } = written.file;
    if (family && !isTemplate(path)) this.walking.walk.reachMention(written, cause);
    else if (!isForPeople(path) && !settingsFamilyOf(path)) this.readers.reachThrough(path, cause, mustArrive);
  }

  /** Text means a symbol if the name is no everyday word, or if its line says whose name it is. */
  private judge(named: Named, all: readonly Written[]): (written: Written) => boolean {
    const holders = new Set(all.flatMap((each) => (mayBeUse(each.kind) && !isCode(each) ? each.file.id : [])));
    const isOwnName = wordsOf(named.name).length > 1 || holders.size <= FEW_FILES;
    return (written) => isOwnName || this.qualifies(named, written);
  }

  /** `"shop.jobs.run"`, `"Cart@total"`, `{{ cart.total }}`, `patch.object(cart, "total")`. */
  private qualifies({ name, path, family, ownerName }: Named, { file, line }: Written): boolean {
    const text = this.walking.sources.line(file.path, line);
    const word = escapeRegExp(name);
    const homes = (ownerName ? [ownerName] : [topicOf(path), nameOf(folderOf(path))]).filter(Boolean);
    const qualified = new RegExp(`(${homes.map(escapeRegExp).join("|")})(\\.\\w+:|[.:@#\\\\]+|->)${word}\\b`, "i");
    const getters = conventionsOf({ family }).calls.memberGetters ?? [];
    return (
      qualified.test(text) ||
      (!!ownerName && holdsWord(text, ownerName)) ||
      getters.some((getter) => new RegExp(`\\b${getter}\\(.*, *["']${word}["']`).test(text))
    );
  }
}
