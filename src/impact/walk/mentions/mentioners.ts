// Follows the account that `relations` shows: the names that nothing could resolve, strings, configs and templates.
import { conventionsOf, settingsFamilyOf } from "../../../languages/registry.js";
import { groupBy, memoized } from "../../../model/collections.js";
import { symbolId } from "../../../model/graph.js";
import { mayBeUse } from "../../../model/occurrences/kinds.js";
import { folderOf, nameOf, topicOf } from "../../../model/paths.js";
import { escapeRegExp, holdsWord, wordsOf } from "../../../model/words.js";
import { confinementOf, isMember, keyWordOf, mayMean, mayUse } from "../../../query/mentions.js";
import { usesByUndeclaredImport } from "../../../query/mistaken-dependencies.js";
import type { NodeRow } from "../../../store/graph-reader.js";
import { type Cause, further } from "../../trails/trails.js";
import { ASIDE, isForPeople } from "../prose-files.js";
import type { Written } from "../sources.js";
import type { AffectedNode, Walking } from "../walk.js";
import { isModuleFunction, Lookalikes } from "./lookalikes.js";
import { isTemplate, type Readers } from "./readers.js";

export interface Mentioned extends AffectedNode {
  readonly owner: NodeRow | undefined;
  readonly isUnused: boolean;
  readonly servesRoute: boolean;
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
/** It changed itself, or nothing but a mention can lead on from it. */
const isNearChange = ({ cause, isUnused }: Mentioned): boolean => cause.depth === 0 || isUnused;

export class Mentioners {
  private readonly lookalikes: Lookalikes;
  private readonly importersOf = memoized((path: string) => {
    const { context, sources } = this.walking;
    return new Set(context.graph.adjacent([sources.node(path)?.ref ?? -1], { direction: "in", kinds: ["imports"] }));
  });
  constructor(
    private readonly walking: Walking,
    private readonly readers: Readers,
  ) {
    this.lookalikes = new Lookalikes(walking);
  }

  reachAll(nodes: readonly Mentioned[]): void {
    const subjects = nodes.flatMap((node) => {
      // A constructor is written as its class.
      const subject =
        node.row.kind === "constructor" && node.owner ? { ...node, row: node.owner, owner: undefined } : node;
      const names = [subject.row.name, conventionsOf(node.row).calls.nameInTemplates?.(node.row) ?? []].flat();
      return names.map((name) => ({ ...subject, name }));
    });
    for (const subject of subjects) this.reachUndeclaredUsers(subject);
    const byName = groupBy(subjects, ({ name }) => name);
    for (const [name, all] of this.walking.sources.unexplained(byName.keys())) {
      const uses = all.flatMap((each): Written | [] =>
        mayBeUse(each.kind) ? each : this.isInTag(name, each) ? { ...each, kind: "string" } : [],
      );
      const [members, rest] = [
        uses.filter(({ kind }) => kind === "member"),
        uses.filter(({ kind }) => kind !== "member"),
      ];
      for (const subject of byName.get(name) ?? []) {
        const { row, cause, servesRoute } = subject;
        // `thing.save()` may mean any method of that name, so all of those share their steps to it.
        const isShared = isMember(row) && row.role !== "test" && row.name === name && !servesRoute;
        this.reachSome(subject, name, all, isShared ? rest : uses);
        if (isShared && members.length > 0)
          this.walking.walk.trails.once(`member ${row.family} ${name}`, further(cause, true), (onward) => {
            for (const each of members)
              if (each.file.family === row.family && !this.lookalikes.isOfForeignBase(name, each))
                this.reach(each, onward, isNearChange(subject));
          });
      }
    }
  }

  /** No edge leads from a repository that imports a sibling without requiring it. */
  private reachUndeclaredUsers({ row, cause }: Mentioned): void {
    const { context, walk } = this.walking;
    for (const { source, line } of row.role === "test" ? [] : usesByUndeclaredImport(context, row))
      walk.reach(source, { ...further(cause, true), way: "mention" }, { line, isCall: 1 });
  }

  private reachSome(subject: Mentioned, name: string, all: readonly Written[], uses: readonly Written[]): void {
    if (uses.length === 0) return;
    const { row, owner, cause } = subject;
    const named = { name, path: row.path, family: row.family, ownerName: owner?.name };
    const confinedTo = confinementOf(this.walking.context, row, owner);
    const isTelling = this.judge(named, all, cause.depth === 0);
    const isRare = new Set(uses.flatMap((each) => (each.kind === "member" ? each.file.id : []))).size <= FEW_FILES;
    for (const each of uses) {
      const { file, line, kind } = each;
      // A test's own symbols are out of the reach of other files.
      const isInReach = (row.role !== "test" || file.path === row.path) && (name === row.name || isTemplate(file.path));
      // `url_for("index")` links to a handler, and does not run it.
      if (subject.servesRoute && isTemplate(file.path)) continue;
      if (!isInReach || !mayUse(row, kind) || !mayMean(row, confinedTo, each)) continue;
      if (subject.servesRoute && file.family && !this.mayRunHandler(subject, each)) continue;
      // Another language may run a function by its name, but shares only the names of data.
      const isForeign = !!file.family && file.family !== row.family && !isTemplate(file.path);
      if (isForeign && cause.depth > 0 && !/^(function|method|class)$/.test(row.kind)) continue;
      if (kind === "member" && isModuleFunction(row)) {
        // A fixture can hand a test a module.
        const mayBeGiven = isRare && this.walking.tests.has(file.path);
        // Each example has a `main` or a `cli` of its own, which no other one runs.
        const mayBeLoaded = !ASIDE.test(file.path) && this.lookalikes.mayBeOnModule(name, each);
        if (!mayBeGiven && !mayBeLoaded && !this.imports(file.path, row.path)) continue;
      } else if (!this.isLikely(subject, each) && !isTelling(each)) continue;
      if (isTemplate(file.path) && this.lookalikes.isOtherInTemplate(row, name, each)) continue;
      if (!isNearChange(subject) && this.meansNamesake(named, each)) continue;
      if (file.path === row.path && row.line <= line && line <= row.endLine && row.kind !== "class") continue;
      const mustArrive = isNearChange(subject) && (isTemplate(file.path) || this.qualifies(named, each));
      if (kind === "string" && file.family && !isTemplate(file.path))
        this.walking.walk.reachString(each, further(cause, true));
      else this.reach(each, further(cause, true), mustArrive);
    }
  }

  /** `[Orders::class, "show"]` only registers a handler, and `client.post()` is not the `post` of a view. */
  private mayRunHandler({ row, owner }: Mentioned, written: Written): boolean {
    const { routers, sources } = this.walking;
    const { file, line } = written;
    if (!routers.isHandler(row.id)) return true;
    const around = sources.around(file.path, line);
    if (!around) return true;
    // With a name as plain as `get` or `create`, only code that names the class means its method.
    const isPlain = owner?.kind === "class" && wordsOf(row.name).length === 1;
    if (isPlain && !holdsWord(sources.of(around), owner.name)) return false;
    return !(isCode(written) ? routers.isRegistering(around, row.id) : routers.registersAny(around));
  }

  /** A test can hold a template in a string, as in `Template("{% total cart %}")`. */
  private isInTag(name: string, { file, line, kind }: Written): boolean {
    if (!kind.startsWith("string") || file.role !== "test") return false;
    const tags = this.walking.sources.line(file.path, line).match(/\{[{%].*?[%}]\}/g) ?? [];
    return tags.some((tag) => holdsWord(tag, name));
  }

  /** In `enum Kind { Text = "Text" }` beside a `class Text`, the string is not about another file's `Text`. */
  private meansNamesake(named: Named, written: Written): boolean {
    const { file, kind } = written;
    if (kind !== "string" || file.role === "test" || file.path === named.path || named.ownerName) return false;
    const namesake = this.walking.sources.node(symbolId(file.path, keyWordOf(named.name) ?? ""));
    return namesake !== undefined && !this.qualifies(named, written);
  }

  /** Whether code may mean a symbol, however common its name. */
  private isLikely(subject: Mentioned, written: Written): boolean {
    const { row, owner } = subject;
    const { kind, file } = written;
    if (kind === "member" && !owner) return file.role === "test" || this.imports(file.path, row.path);
    if (kind !== "unread") return isCode(written);
    return isTemplate(file.path) ? row.kind !== "field" && isNearChange(subject) : file.family === row.family;
  }

  /** For a name that a file no longer gives. `mayUseIt` says where code that nothing could resolve may mean it. */
  reachLost(named: Named, cause: Cause, mayUseIt: (written: Written) => boolean): void {
    const all = this.walking.sources.unexplained([named.name]).get(named.name) ?? [];
    const isTelling = this.judge(named, all, true);
    for (const each of all.filter(({ kind }) => mayBeUse(kind)))
      if (isCode(each) ? mayUseIt(each) : each.kind === "unread" || isTelling(each))
        this.reach(each, cause, isTemplate(each.file.path) || this.qualifies(named, each));
  }

  /** `jobs.run()` means a function only where `jobs` is its module. */
  private imports(importer: string, path: string): boolean {
    return this.importersOf(path).has(this.walking.sources.node(importer)?.ref ?? -1);
  }

  /** With `mustArrive`, a file that no code names stands for the tests nearest to it. */
  private reach(written: Written, cause: Cause, mustArrive: boolean): void {
    const { path, family } = written.file;
    // A doctest is a test of its own, and nothing of the code around it.
    const { tests, text } = conventionsOf(written.file);
    if (tests.examples && text.comment.test(this.walking.sources.line(path, written.line))) return;
    if (family && !isTemplate(path)) this.walking.walk.reachMention(written, cause);
    else if (!isForPeople(path) && !settingsFamilyOf(path)) this.readers.reachThrough(path, cause, mustArrive);
  }

  /** Text means a symbol if the name is no everyday word, or if its line says whose name it is. */
  private judge(named: Named, all: readonly Written[], isChanged: boolean): (written: Written) => boolean {
    const holders = new Set(all.flatMap((each) => (mayBeUse(each.kind) && !isCode(each) ? each.file.id : [])));
    // A wrong guess in a test costs that test, and one in other code all that depends on it.
    const isSafe = ({ file }: Written): boolean =>
      holders.size <= FEW_FILES && (isChanged || !file.family || file.role === "test");
    return (written) => wordsOf(named.name).length > 1 || isSafe(written) || this.qualifies(named, written);
  }

  /** `"shop.jobs.run"`, `"Cart@total"`, `{{ cart.total }}`, `patch.object(cart, "total")`. */
  private qualifies({ name, path, family, ownerName }: Named, written: Written): boolean {
    const text = this.walking.sources.line(written.file.path, written.line);
    const word = escapeRegExp(name);
    const homes = (ownerName ? [ownerName] : [topicOf(path), nameOf(folderOf(path))]).filter(Boolean);
    const qualified = new RegExp(`(${homes.map(escapeRegExp).join("|")})(\\.\\w+:|[.:@#\\\\]+|->)${word}\\b`, "i");
    const getters = conventionsOf({ family }).calls.memberGetters ?? [];
    return (
      qualified.test(text) ||
      this.isInTag(name, written) ||
      (!!ownerName && holdsWord(text, ownerName)) ||
      getters.some((getter) => new RegExp(`\\b${getter}\\(.*, *["']${word}["']`).test(text))
    );
  }
}
