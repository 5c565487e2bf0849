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
import type { Parse } from "../../syntax/parse.js";
import { type Expression, type Import, isNamed, type ParsedFile, type Site } from "../../syntax/parsed-file.js";
import { type Meaning, onlyDeclarationOf, originsOf } from "./meaning.js";
import type { Resolver } from "./resolver.js";
import type { Verdict } from "./site-targets.js";

const MAX_ALIASES = 8;

export function dependencyFactsOf(
  { file, sites }: Parse,
  verdicts: ReadonlyMap<Site, Verdict>,
  resolver: Resolver,
): DependencyFacts {
  const uses = file.imports.flatMap((entry) => importedBy(entry, file, resolver));
  const outside = new Account("", "explained");
  const submodules = file.imports.filter(({ flags, path }) => flags.has("bindsRoot") && path.includes("."));
  const lookedInto = new Set(file.lookups.map(({ receiver }) => receiver && isNamed(receiver) && receiver.offset));
  // `transaction.atomic` is one use, so a receiver counts only if its member is on another line.
  const memberLines = new Map<number, number>();
  for (const site of sites.toReversed()) {
    const { expression, kind, from, line } = site;
    const meaning = throughAliases(expression, resolver, 0);
    const verdict = verdicts.get(site);
    // The project can add a trait's methods to a dependency's type.
    const origins = verdict?.targets.length && meaning === resolver.meaningOf(expression) ? [] : originsOf(meaning);
    if (origins.length === 0) {
      if (verdict?.grade === "exact" && verdict.targets.length === 0 && mayBeOfDependency(site, meaning))
        outside.add(expression.name, line, expression.is);
      continue;
    }
    if (expression.is === "member" && isNamed(expression.receiver)) memberLines.set(expression.receiver.offset, line);
    if (memberLines.get(expression.offset) === line) continue;
    const handsOn = site.isValue === true || lookedInto.has(expression.offset);
    const common = {
      kind,
      from: from?.id ?? file.path,
      line,
      handsOn,
      inferred: !isProved(expression, resolver) || origins.length > 1,
    };
    for (const origin of origins) uses.push({ ...withinSubmodule(origin, submodules), ...common });
  }
  return { uses, outsideWords: outside.pack() };
}

function importedBy(entry: Import, file: ParsedFile, { rules }: Resolver): DependencyUse[] {
  const spaces = ["type", "function", "value"] as const;
  const origins = spaces.map((space) => originsOf(rules.imported(entry, space))).find(({ length }) => length > 0);
  const { line, alias, flags, path } = entry;
  return (flags.has("module") ? [] : (origins ?? [])).map((origin) => ({
    ...(flags.has("bindsRoot") ? packageNamed(path, ".") : origin),
    kind: "imports",
    from: file.path,
    line,
    inferred: false,
    handsOn: flags.has("wildcard"),
    alias: alias === "_" && flags.has("bindsNothing") ? undefined : alias,
  }));
}

/** After `atomic = transaction.atomic` at the top of a module, a use of `atomic` is one of the dependency's. */
function throughAliases(expression: Expression, resolver: Resolver, depth: number): Meaning {
  const meaning = resolver.meaningOf(expression);
  const { kind, places, value } = onlyDeclarationOf(meaning) ?? {};
  const isAlias = meaning.sure && kind === "variable" && places?.length === 1 && value && isNamed(value);
  return isAlias && depth < MAX_ALIASES ? throughAliases(value, resolver, depth + 1) : meaning;
}

/** Whether it starts at an import or at a constant, and not at a variable that may since hold something else. */
function isProved(expression: Expression, resolver: Resolver): boolean {
  const meaning = resolver.rules.aliased ? throughAliases(expression, resolver, 0) : resolver.meaningOf(expression);
  if (meaning.sure && originsOf(meaning).length > 0) return true;
  return expression.is === "member" && isProved(expression.receiver, resolver);
}

/** A bare name that is surely outside, and that no import gives, is the language's own. */
function mayBeOfDependency({ expression }: Site, meaning: Meaning): boolean {
  if (meaning.is === "local" || meaning.is === "module") return false;
  return expression.is === "member" ? expression.receiver.is !== "literal" : !meaning.sure;
}

/** After `import urllib.parse`, `urllib.parse.quote` is the `quote` of that submodule. */
function withinSubmodule(origin: DependencyName, submodules: readonly Import[]): DependencyName {
  const [longest] = submodules
    .map(({ path }) => packageNamed(path, "."))
    .filter(({ id, path }) => `${origin.path}/`.startsWith(`${path}/`) && id.length > origin.id.indexOf("#"))
    .sort((a, b) => b.path.length - a.path.length);
  if (!longest || isPackageId(origin.id)) return origin;
  return origin.path.slice(longest.path.length).split("/").slice(1).reduce(nameIn, longest);
}
