// An import of a dependency gives its meaning an origin, which the resolver carries through members and re-exports.
import {
  type DependencyFacts,
  type DependencyName,
  type DependencyUse,
  isPackageId,
  nameIn,
  packageNamed,
} from "../../model/dependencies.js";
import { Account } from "../../model/occurrences/account.js";
import { type Expression, type Import, isNamed, type ParsedFile, type Site } from "../../syntax/parsed-file.js";
import { type Meaning, onlyDeclarationOf, originsOf } from "./meaning.js";
import type { Resolver } from "./resolver.js";
import type { Judged } from "./site-targets.js";

const MAX_ALIASES = 8;

export function dependencyFactsOf(file: ParsedFile, judged: readonly Judged[], resolver: Resolver): DependencyFacts {
  const uses = file.imports.flatMap((entry) => importedBy(entry, file, resolver));
  const outside = new Account("", "explained");
  const submodules = file.imports
    .filter(({ flags, path }) => flags.has("bindsRoot") && path.includes("."))
    .map(({ path }) => packageNamed(path, "."))
    .sort((a, b) => b.path.length - a.path.length);
  const lookedInto = new Set(file.lookups.map(({ receiver }) => receiver && isNamed(receiver) && receiver.offset));
  // `transaction.atomic` is one use, so a receiver counts only if its member is on another line.
  const memberLines = new Map<number, number>();
  for (const { site, meaning: own, verdict } of judged.toReversed()) {
    const { expression, kind, from, line, column } = site;
    const meaning = throughAliases(own, resolver, 0);
    // The project can add a trait's methods to a dependency's type.
    const origins = verdict?.targets.length && meaning === own ? [] : originsOf(meaning);
    if (origins.length === 0) {
      if (verdict?.grade === "exact" && verdict.targets.length === 0 && mayBeOfDependency(site, meaning))
        outside.add(expression.name, line, expression.is);
      continue;
    }
    if (expression.is === "member" && isNamed(expression.receiver)) memberLines.set(expression.receiver.offset, line);
    if (memberLines.get(expression.offset) === line) continue;
    const handsOn = site.isValue === true || lookedInto.has(expression.offset);
    const inferred = !isProved(expression, resolver) || origins.length > 1;
    for (const origin of origins) {
      const { id, path } = withinSubmodule(origin, submodules);
      uses.push({ id, path, kind, from: from?.id ?? file.path, line, place: { line, column }, handsOn, inferred });
    }
  }
  return { uses, outsideWords: outside.pack() };
}

function importedBy(entry: Import, file: ParsedFile, { rules }: Resolver): DependencyUse[] {
  const { line, place, flags, path } = entry;
  let origins: readonly DependencyName[] = [];
  for (const space of ["type", "function", "value"] as const) {
    const found = originsOf(rules.imported(entry, space));
    if (origins.length === 0 && !flags.has("module")) origins = found;
  }
  const alias = entry.alias === "_" && flags.has("bindsNothing") ? undefined : entry.alias;
  const handsOn = flags.has("wildcard");
  return origins
    .map((origin) => (flags.has("bindsRoot") ? packageNamed(path, ".") : origin))
    .map(({ id, path }) => ({
      id,
      path,
      kind: "imports",
      from: file.path,
      line,
      place,
      inferred: false,
      handsOn,
      alias,
    }));
}

/** After `atomic = transaction.atomic` at the top of a module, a use of `atomic` is one of the dependency's. */
function throughAliases(meaning: Meaning, resolver: Resolver, depth: number): Meaning {
  const only = meaning.sure ? onlyDeclarationOf(meaning) : undefined;
  if (only?.kind !== "variable" || only.places.length !== 1 || depth >= MAX_ALIASES) return meaning;
  return only.value && isNamed(only.value)
    ? throughAliases(resolver.meaningOf(only.value), resolver, depth + 1)
    : meaning;
}

/** Whether it starts at an import or at a constant, and not at a variable that may since hold something else. */
function isProved(expression: Expression, resolver: Resolver): boolean {
  const own = resolver.meaningOf(expression);
  const meaning = resolver.rules.aliased ? throughAliases(own, resolver, 0) : own;
  if (meaning.sure && originsOf(meaning).length > 0) return true;
  return expression.is === "member" && isProved(expression.receiver, resolver);
}

/** A bare name that is surely outside, and that no import gives, is the language's own. */
function mayBeOfDependency({ expression }: Site, meaning: Meaning): boolean {
  if (meaning.is === "local" || meaning.is === "module") return false;
  return expression.is === "member" ? expression.receiver.is !== "literal" : !meaning.sure;
}

/** After `import urllib.parse`, `urllib.parse.quote` is the `quote` of that submodule. */
function withinSubmodule(origin: DependencyName, longestFirst: readonly DependencyName[]): DependencyName {
  const longest = longestFirst.find(
    ({ id, path }) => `${origin.path}/`.startsWith(`${path}/`) && id.length > origin.id.indexOf("#"),
  );
  if (!longest || isPackageId(origin.id)) return origin;
  return origin.path.slice(longest.path.length).split("/").slice(1).reduce(nameIn, longest);
}
