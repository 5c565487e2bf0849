import { type DependencyName, nameIn } from "../../model/dependencies.js";
import { ALL_NAMES, type ForeignName, type ModuleNames } from "../../model/positions.js";
import type { Parse } from "../../syntax/parse.js";
import { type Import, isNamed, type ParsedFile } from "../../syntax/parsed-file.js";
import { declarationsOf } from "./meaning.js";
import type { NameRules } from "./name-rules.js";
import type { Judged } from "./site-targets.js";
import { nameTakenBy } from "./unexplained.js";

export function moduleNamesOf({ file, sites }: Parse, judged: readonly Judged[], rules: NameRules): ModuleNames {
  const imported: ModuleNames["imported"][number][] = [];
  const exported: ModuleNames["exported"][number][] = [];
  const inCode = rules.handsOn ? sites.filter(({ expression }) => !expression.flags.has("inText")) : [];
  const used = new Set(inCode.map(({ expression }) => expression.name));
  for (const entry of file.imports) {
    const { place, flags, scope } = entry;
    const name = flags.has("wildcard") ? ALL_NAMES : (entry.alias ?? nameTakenBy(entry));
    // `mod cart;` stands in the scope of the module that it declares.
    const around = (flags.has("module") ? scope.parent : scope)?.declaration?.qualifiedName.split(".") ?? [];
    const isHandedOn = rules.handsOn?.(entry, used.has(name)) ?? false;
    for (const target of targetsOf(entry, rules)) {
      if (place) imported.push({ ...place, target });
      if (isHandedOn) exported.push({ name: [...around, name].join("/"), target });
    }
  }
  const isInOne = file.declarations.every(({ scope }) => scope.namespace === file.namespace);
  const foreign = foreignNamesIn(file, judged, rules);
  return { namespace: isInOne ? file.namespace : undefined, imported, exported, foreign };
}

/** The imports of a dependency's names, the uses of those, and the members of such a type, as in `Table.of()`. */
function foreignNamesIn({ imports }: ParsedFile, judged: readonly Judged[], rules: NameRules): ForeignName[] {
  const found = imports.flatMap((entry): ForeignName | [] => {
    const name = rules.foreignName?.(entry);
    return name ? { ...name, kind: "imports", alias: entry.alias ?? nameTakenBy(entry), place: entry.place } : [];
  });
  const imported = new Map(found.map(({ id, path, alias }) => [alias, { id, path }]));
  const byOffset = new Map<number, DependencyName>();
  for (const { site, meaning, verdict } of imported.size > 0 ? judged : []) {
    const { expression, kind, line, column } = site;
    if (meaning.is === "local" || verdict?.targets.length) continue;
    const receiver = expression.is === "member" ? expression.receiver : undefined;
    // A constant is written in capitals alone, and its members are its type's.
    const type =
      receiver && isNamed(receiver) && /^\p{Lu}.*\p{Ll}/u.test(receiver.name) && byOffset.get(receiver.offset);
    const name = receiver ? type && nameIn(type, expression.name) : imported.get(expression.name);
    if (!name) continue;
    byOffset.set(expression.offset, name);
    found.push({ ...name, kind, from: site.from?.id, place: { line, column } });
  }
  return found;
}

/** The symbols that an import surely takes, or else the one file that it takes as a module. */
function targetsOf(entry: Import, rules: NameRules): string[] {
  const files = (): string[] =>
    rules.importAnswers(entry).flatMap((each) => (each.outcome === "file" ? each.target : []));
  if (entry.flags.has("file") || entry.flags.has("module")) return files();
  const meanings = (["type", "function", "value"] as const)
    .map((space) => rules.imported(entry, space))
    .filter(({ sure }) => sure);
  // A module's declaration without a body stands for the module's file.
  const targets = meanings
    .flatMap(declarationsOf)
    .flatMap(({ id, kind, path }) => (kind === "namespace" && files().some((each) => each !== path) ? files() : id));
  if (targets.length > 0 || !meanings.some(({ is }) => is === "module")) return [...new Set(targets)];
  // `from shop import cart` loads the package first. A package of several files has none that stands for it.
  const loaded = files().slice(entry.member === undefined ? 0 : 1);
  return loaded.length === 1 ? loaded : [];
}
