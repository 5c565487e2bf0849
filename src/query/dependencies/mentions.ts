// The account of a dependency's name: what else may mean it, and what can reach it without its name.

import { extname } from "node:path";
import { groupBy } from "../../model/collections.js";
import { type DependencyName, isPackageId, lastNameOf } from "../../model/dependencies.js";
import { mayBeUse } from "../../model/occurrences/kinds.js";
import { hashOfWord, PackedWords } from "../../model/occurrences/packing.js";
import { counted } from "../../model/words.js";
import type { DependencySite, PackageUser } from "../../store/dependency-table.js";
import { some } from "../caveats.js";
import type { QueryContext } from "../context.js";
import { closure } from "../dispatch.js";
import { among, keyWordOf, occurrencesOf, ranked, type Unexplained } from "../mentions.js";
import { isDefault, topPackageOf, withAncestors } from "./naming.js";

/** What returns a client or another instance, as `axios.create` and `requests.Session` do. */
const MAKER = /^([A-Z]|(create|make|new|extend|connect|session|client))/;

/** `sites` are its own, and `kin` the files that use its package. */
export function mentionsOfDependency(
  context: QueryContext,
  { id, path }: DependencyName,
  sites: readonly DependencySite[],
  kin: readonly PackageUser[],
): Unexplained[] {
  const families = new Set(kin.map(({ family }) => family));
  const aliases = sites.filter((site) => site.path === path && site.alias !== "");
  // Code names a module only in an import, so a member that bears its name is something else.
  const isModule = isPackageId(id) || isDefault(id);
  const name = isModule ? id.replace(/^dep:(\w+:)?|#.*/g, "") : lastNameOf(path);
  const mayMean = ({ file, kind }: Unexplained): boolean =>
    kind === "name" || kind === "member"
      ? families.has(file.family ?? "") && !(isModule && kind === "member")
      : kind !== "key" && kind !== "import";
  const byAlias = [...new Set(aliases.map(({ alias }) => alias))].flatMap((alias) => {
    const users = new Set(aliases.flatMap((site) => (site.alias === alias ? site.file : [])));
    return occurrencesOf(context, alias).filter(({ file, kind }) => users.has(file.id) && mayBeUse(kind));
  });
  const isShown = among(sites.map(({ file, line }) => [file, line]));
  const left = [
    ...occurrencesOf(context, name),
    ...(isModule ? [] : outsideNamesakesOf(context, path)),
    ...byAlias,
  ].filter((each) => mayMean(each) && !isShown(each));
  // `request.POST.get` is no `requests.get`, unless its file has the package, or imports a value that is made from it.
  const users = new Set(kin.map((user) => user.id));
  const reached = new Set([...users, ...importersOfValues(context, path)]);
  const judged = left.map((each) =>
    each.kind === "member" && !reached.has(each.file.id) ? { ...each, mayBeUse: false } : each,
  );
  return ranked(judged, "", users);
}

/** The files that import, at any depth, one that keeps something of a package in a variable or hands the package on. */
function importersOfValues({ graph, dependencies, accounts }: QueryContext, path: string): number[] {
  const sites = [...dependencies.at([topPackageOf(path)]), ...dependencies.below(topPackageOf(path))];
  const holders = graph.byRefs(new Set(sites.map(({ source }) => source)));
  const isKept = ({ source, kind, handsOn, path: used }: DependencySite): boolean =>
    kind !== "imports" &&
    used !== path &&
    (handsOn || /^(variable|field|file)$/.test(holders.get(source)?.kind ?? "") || MAKER.test(lastNameOf(used)));
  const files = graph.byIds(new Set(sites.filter(isKept).map(({ filePath }) => filePath))).map(({ ref }) => ref);
  const importers = closure(files, (refs) => graph.adjacent(refs, { direction: "in", kinds: ["imports"] }));
  return accounts.linesUsing([...files, ...importers]).map(([file]) => file);
}

/** The words that the account explains as something outside the project, and that may yet be this very thing. */
function outsideNamesakesOf(context: QueryContext, path: string): Unexplained[] {
  const { accounts, dependencies } = context;
  const name = lastNameOf(path);
  const word = keyWordOf(name);
  if (word === undefined) return [];
  const files = accounts.thatMayHold(word).filter(({ family }) => family !== null);
  const packed = dependencies.outsideWordsOf(files.map(({ id }) => id));
  // A package hands on the names of its submodules: `django.http.response.HttpResponse` is `django.http.HttpResponse`.
  const twins = new Set(
    dependencies
      .namesHolding(name)
      .flatMap(withAncestors)
      .map((each) => each.path)
      .filter(
        (other) => other !== path && lastNameOf(other) === name && (isShortFor(other, path) || isShortFor(path, other)),
      ),
  );
  const twinSites = groupBy(
    [...dependencies.at([...twins]), ...[...twins].flatMap((twin) => dependencies.below(twin))].filter(
      ({ kind }) => kind !== "imports",
    ),
    ({ file }) => file,
  );
  return files.flatMap((file) => {
    const words = packed.get(file.id);
    return [
      ...(words ? new PackedWords(words).of(hashOfWord(word)) : []),
      ...(twinSites.get(file.id) ?? []).map(({ line }) => ({ line, kind: "member" as const })),
    ].map(({ line, kind }) => ({ file, line, kind, name, mayBeUse: true }));
  });
}

/** Whether one path is another with some of its inner segments left out. */
function isShortFor(short: string, long: string): boolean {
  const segments = short.split("/");
  const left = long.split("/").reduce((rest, segment) => (rest[0] === segment ? rest.slice(1) : rest), segments);
  return left.length === 0 && segments.length > 1 && long.startsWith(`${segments[0]}/`);
}

/** Empty if its lists of callers and references are known to be complete. */
export function doubtsAboutDependency(
  context: QueryContext,
  subject: DependencyName,
  kin: readonly PackageUser[],
  mentions: readonly Unexplained[],
): string[] {
  if (isPackageId(subject.id))
    return [
      "Calls on the values that it returns are not listed. Ask about one of its names to learn if the callers are certain.",
    ];
  const possible = mentions.filter((each) => each.mayBeUse).length;
  const around = context.dependencies.at(withAncestors(subject).map(({ path }) => path));
  const placesOf = (isItself: boolean): string[] => {
    const found = around.filter(({ path, handsOn }) => handsOn && (path === subject.path) === isItself);
    return [...new Set(found.map(({ filePath, line }) => `${filePath}:${line}`))].sort();
  };
  const [handedOn, takenWhole] = [placesOf(true), placesOf(false)];
  const extensions = new Set(kin.map(({ path }) => extname(path)));
  const unread = context.catalog
    .skipped()
    .filter(({ path, reason }) => extensions.has(extname(path)) && /^(too large|unreadable)/.test(reason))
    .map(({ path }) => path);
  return [
    possible > 0 && `${counted(possible, "mention")} may be ${possible === 1 ? "a use" : "uses"}.`,
    takenWhole.length > 0 && `It can be reached without its name at ${some(takenWhole)}.`,
    handedOn.length > 0 && `It is handed on as a value at ${some(handedOn)}, and may be called from there.`,
    unread.length > 0 && `Not searched: ${some(unread)}.`,
  ].filter((doubt) => typeof doubt === "string");
}
