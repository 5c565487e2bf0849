import type { SourcePosition } from "../../lsp/engine.js";
import { type Declaration, type Site, scopesAround } from "../../syntax/parsed-file.js";
import { indexedBy } from "./declaration-index.js";
import { declarationsOf, isOneThing, type Meaning, onlyDeclarationOf } from "./meaning.js";
import type { Resolver } from "./resolver.js";

/** Where a site leads. With no targets it leads to a local or out of the project, unless it is `unresolved`. */
export interface Verdict {
  readonly targets: readonly Declaration[];
  readonly grade: "exact" | "inferred" | "unresolved";
  /** What it may mean besides, on another platform or for another member of a union. */
  readonly variants?: readonly Declaration[];
}

export type AskEngine = (sites: readonly Site[]) => Promise<SourcePosition[][] | undefined>;

const declaredOn = indexedBy(({ places }) => places.map(({ line }) => line));
const NO_EDGE: Verdict = { targets: [], grade: "exact" };
const UNRESOLVED: Verdict = { targets: [], grade: "unresolved" };

/** Settles what the scope resolver is sure of, asks the engine about the rest, and without one guesses. */
export async function judgeSites(
  path: string,
  sites: readonly Site[],
  resolver: Resolver,
  ask: AskEngine,
): Promise<Map<Site, Verdict>> {
  const verdicts = new Map<Site, Verdict>();
  const open: Site[] = [];
  const { rules } = resolver;
  for (const site of sites) {
    const { expression } = site;
    const meaning = resolver.meaningOf(expression);
    const { name, flags } = expression;
    if (flags.has("inText")) verdicts.set(site, inText(meaning));
    else if (flags.has("guess")) verdicts.set(site, unasked(site, meaning, resolver));
    else if (meaning.sure && !flags.has("doubtful")) {
      verdicts.set(site, meaning.is === "declared" ? { targets: meaning.declarations, grade: "exact" } : NO_EDGE);
    } else if (meaning.is === "local") continue;
    else if (meaning.is === "declared" || rules.forwardingNames?.has(name) || resolver.reader.isDeclared(name))
      open.push(site);
  }
  const answers = await ask(open);
  open.forEach((site, at) => {
    const locations = answers?.[at] ?? [];
    const meaning = resolver.meaningOf(site.expression);
    const only = onlyDeclarationOf(meaning);
    const isMisled =
      locations.length > 0 && locations.every((each) => each.path === undefined) && rules.mayBeOurs?.(site);
    if (locations.length > 0 && !isMisled) verdicts.set(site, asAnswered(locations, site, meaning, resolver));
    else if (answers && only && rules.proves?.(site, only)) verdicts.set(site, { targets: [only], grade: "exact" });
    else if (meaning.is === "declared") verdicts.set(site, amongNamesakes(meaning.declarations, site, meaning.areAll));
    else verdicts.set(site, (answers ? undefined : guessByName(path, site, meaning, resolver)) ?? UNRESOLVED);
  });
  return verdicts;
}

function asAnswered(locations: readonly SourcePosition[], site: Site, meaning: Meaning, resolver: Resolver): Verdict {
  const targets = locations.flatMap((location) => declarationAt(location, site, resolver) ?? []);
  // What a macro declares has no symbol, though it may implement something that has.
  const isInMacro = ({ path, line }: SourcePosition): boolean =>
    path !== undefined &&
    (resolver.reader.file(path)?.declarations ?? []).some(
      (each) => each.kind === "macro" && each.line <= line + 1 && line < each.endLine,
    );
  if ((targets.length === 0 && locations.some(isInMacro)) || resolver.rules.distrusts?.(site, targets))
    return UNRESOLVED;
  const known = meaning.is === "declared" && meaning.areAll ? meaning.declarations : [];
  const others = known.filter((each) => !targets.some(({ id }) => id === each.id));
  return { targets, grade: "exact", variants: others.length < known.length ? others : [] };
}

function declarationAt(
  { path, line, character }: SourcePosition,
  site: Site,
  resolver: Resolver,
): Declaration | undefined {
  if (path === undefined) return undefined;
  const onLine = declaredOn(resolver.reader.file(path), line + 1);
  const isAt = ({ places, name }: Declaration): boolean =>
    places.some(({ line: at, column }) => at === line + 1 && column <= character && character <= column + name.length);
  // Some servers point at the start of a declaration's line, which no parameter or local shares with it.
  const isBefore = ({ places, name }: Declaration): boolean =>
    name === site.expression.name && places.some(({ line: at, column }) => at === line + 1 && character < column);
  return onLine.find(isAt) ?? onLine.find(isBefore);
}

const takes = ({ arity }: Declaration, { argumentCount: count }: Site): boolean =>
  !arity || count === undefined || (count >= arity[0] && count <= arity[1]);

function amongNamesakes(declarations: readonly Declaration[], site: Site, areAll = false): Verdict {
  const fitting = declarations.length > 1 ? declarations.filter((each) => takes(each, site)) : declarations;
  return fitting.length === 1 || (areAll && fitting.length > 0) || isOneThing(fitting)
    ? { targets: fitting, grade: "inferred" }
    : UNRESOLVED;
}

/** A name in a string, or the keyword of an argument: no engine is asked, and what leads nowhere stays a mention. */
function inText(meaning: Meaning): Verdict {
  const targets = declarationsOf(meaning);
  if (meaning.sure) return { targets, grade: "exact" };
  return targets.length > 0 ? { targets, grade: "inferred" } : UNRESOLVED;
}

/** A site that no engine reads, such as one in the body of a macro. */
function unasked(site: Site, meaning: Meaning, resolver: Resolver): Verdict {
  if (meaning.is !== "declared") {
    // What a foreign base may have, a subclass may have too.
    const isOpen =
      meaning.is === "unknown" || (meaning.is === "outside" && !meaning.sure && site.expression.is === "member");
    const mayBeOurs = site.expression.space !== "macro" && isOpen;
    return mayBeOurs && resolver.reader.isDeclared(site.expression.name) ? UNRESOLVED : NO_EDGE;
  }
  const fitting = meaning.declarations.filter((each) => resolver.rules.mayBeGuessed?.(each, site) ?? true);
  return fitting.length === 0 ? NO_EDGE : amongNamesakes(fitting, site);
}

/** A call on a value of unknown type goes to the project's one method that fits, if no standard type has its name. */
function guessByName(path: string, site: Site, meaning: Meaning, resolver: Resolver): Verdict | undefined {
  const { expression } = site;
  if (site.kind !== "calls" || expression.is !== "member" || meaning.is !== "unknown") return undefined;
  if (resolver.rules.commonNames.has(expression.name) || /^__/.test(expression.name)) return undefined;
  // A type that is known and lacks the member says that the call goes somewhere else.
  const receiver = resolver.valueOf(expression.receiver);
  if (receiver.is !== "unknown") return undefined;
  const isTest = resolver.isTest(path);
  const [only, ...others] = resolver.reader
    .candidates(expression.name)
    .filter((each) => (each.kind === "method" || each.kind === "field") && takes(each, site))
    .filter((each) => each.path === path || isTest || !resolver.isTest(each.path));
  const isReachable =
    only?.kind === "method" &&
    (only.path === path || !scopesAround(only.scope).some(({ kind }) => kind === "function"));
  return isReachable && others.length === 0 ? { targets: [only], grade: "inferred" } : undefined;
}
