// The account of a dependency's name: what else may mean it, and what can reach it without its name.
import { extname } from "node:path";
import { type DependencyName, isPackageId, lastNameOf } from "../../model/dependencies.js";
import { mayBeUse } from "../../model/occurrences/kinds.js";
import { hashOfWord, PackedWords } from "../../model/occurrences/packing.js";
import { counted } from "../../model/words.js";
import type { DependencySite } from "../../store/dependency-table.js";
import { some } from "../caveats.js";
import type { QueryContext } from "../context.js";
import { keyWordOf, occurrencesOf, ranked, type Unexplained } from "../mentions.js";
import { isDefault, withAncestors } from "./naming.js";

/** `sites` are its own, and `kin` those of its whole package. */
export function mentionsOfDependency(
  context: QueryContext,
  { id, path }: DependencyName,
  sites: readonly DependencySite[],
  kin: readonly DependencySite[],
): Unexplained[] {
  const name = lastNameOf(path).replace(/^\w+:/, "");
  const families = new Set(kin.map(({ family }) => family));
  const aliases = sites.filter((site) => site.path === path && site.alias !== "");
  // Code names a module only in an import, so a member that bears its name is something else.
  const isModule = isPackageId(id) || isDefault(id);
  const mayMean = ({ file, kind }: Unexplained): boolean =>
    kind === "name" || kind === "member"
      ? families.has(file.family ?? "") && !(isModule && kind === "member")
      : kind !== "key" && kind !== "import";
  const byAlias = [...new Set(aliases.map(({ alias }) => alias))].flatMap((alias) => {
    const users = new Set(aliases.flatMap((site) => (site.alias === alias ? site.file : [])));
    return occurrencesOf(context, alias).filter(({ file, kind }) => users.has(file.id) && mayBeUse(kind));
  });
  const shown = new Set(sites.map(({ file, line }) => `${file} ${line}`));
  const left = [...occurrencesOf(context, name), ...outsideWordsOf(context, name), ...byAlias].filter(
    (each) => mayMean(each) && !shown.has(`${each.file.id} ${each.line}`),
  );
  return ranked(left, "", new Set(kin.map(({ file }) => file)));
}

function outsideWordsOf(context: QueryContext, name: string): Unexplained[] {
  const word = keyWordOf(name);
  if (word !== name.replace(/^\$/, "")) return [];
  const files = context.accounts.thatMayHold(word).filter(({ family }) => family !== null);
  const packed = context.dependencies.outsideWordsOf(files.map(({ id }) => id));
  return files.flatMap((file) => {
    const words = packed.get(file.id);
    const found = words ? new PackedWords(words).of(hashOfWord(word)) : [];
    return found.map(({ line, kind }) => ({ file, line, kind, name, mayBeUse: true }));
  });
}

/** Empty if its lists of callers and references are known to be complete. */
export function doubtsAboutDependency(
  context: QueryContext,
  subject: DependencyName,
  kin: readonly DependencySite[],
  mentions: readonly Unexplained[],
): string[] {
  if (isPackageId(subject.id))
    return [
      "Calls on the values that it returns are not listed. Ask about one of its names to learn if the callers are certain.",
    ];
  const possible = mentions.filter((each) => each.mayBeUse).length;
  const around = new Set(withAncestors(subject).map(({ path }) => path));
  const placesOf = (isItself: boolean): string[] => {
    const found = kin.filter(
      ({ path, handsOn }) => handsOn && around.has(path) && (path === subject.path) === isItself,
    );
    return [...new Set(found.map(({ filePath, line }) => `${filePath}:${line}`))].sort();
  };
  const [handedOn, takenWhole] = [placesOf(true), placesOf(false)];
  const extensions = new Set(kin.map(({ filePath }) => extname(filePath)));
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
