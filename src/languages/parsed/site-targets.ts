import type { SourcePosition } from "../../lsp/engine.js";
import { type Declaration, type Site, scopesAround } from "../../syntax/parsed-file.js";
import { indexedBy } from "./declaration-index.js";
import { declarationsOf, isOneThing, type Meaning, onlyDeclarationOf } from "./meaning.js";
import type { Foreseen } from "./name-rules.js";
import type { Resolver } from "./resolver.js";

/** Where a site leads. With no targets it leads to a local or out of the project, unless it is `unresolved`. */
export interface Verdict {
  readonly targets: readonly Declaration[];
  readonly grade: "exact" | "inferred" | "unresolved";
  /** What it may mean besides, on another platform or for another member of a union. */
  readonly variants?: readonly Declaration[];
  /** Set if it is a compiler's. */
  readonly compiled?: { readonly isDirect: boolean };
}

/** A site with all that is known of it. One whose name the project declares nowhere needs no verdict. */
export interface Judged {
  readonly site: Site;
  readonly meaning: Meaning;
  verdict: Verdict | undefined;
}

export type AskEngine = (sites: readonly Site[]) => Promise<SourcePosition[][] | undefined>;

export const declaredOn = indexedBy(({ places }) => places.map(({ line }) => line));
const exactly = (targets: readonly Declaration[]): Verdict => ({ targets, grade: "exact" });
const NO_EDGE = exactly([]);
const UNRESOLVED: Verdict = { targets: [], grade: "unresolved" };
const FORESEEN: Readonly<Record<Foreseen, readonly SourcePosition[]>> = {
  outside: [{ path: undefined, line: 0, character: 0 }],
  "nothing new": [],
};

/** Settles what the scope resolver is sure of, asks the engine about the rest, and without one guesses. */
export async function judgeSites(
  path: string,
  sites: readonly Site[],
  resolver: Resolver,
  ask: AskEngine,
): Promise<Judged[]> {
  const { judged, open } = settleByRules(sites, resolver);
  const foreseen = open.map(({ site }) => resolver.rules.foresee?.(site));
  const answers = await ask(open.filter((_, at) => !foreseen[at]).map(({ site }) => site));
  let answered = 0;
  open.forEach((each, at) => {
    const known = foreseen[at];
    const locations = answers && (known ? FORESEEN[known] : (answers[answered++] ?? []));
    each.verdict = afterAsking(path, each, locations, resolver);
  });
  return judged;
}

/** For sites that no engine is asked about. */
export function judgeByRules(path: string, sites: readonly Site[], resolver: Resolver): Judged[] {
  const { judged, open } = settleByRules(sites, resolver);
  for (const each of open) each.verdict = afterAsking(path, each, undefined, resolver);
  return judged;
}

function settleByRules(sites: readonly Site[], resolver: Resolver): { judged: Judged[]; open: Judged[] } {
  const { rules, reader } = resolver;
  const open: Judged[] = [];
  const judged = sites.map((site) => {
    const { name, flags } = site.expression;
    const meaning = resolver.meaningOf(site.expression);
    const each: Judged = { site, meaning, verdict: undefined };
    if (flags.has("inText")) each.verdict = inText(meaning);
    else if (flags.has("guess")) each.verdict = unasked(site, meaning, resolver);
    else if (meaning.sure && !flags.has("doubtful"))
      each.verdict = meaning.is === "declared" ? exactly(meaning.declarations) : NO_EDGE;
    else if (meaning.is === "local") return each;
    else if (meaning.is === "declared" || rules.forwardingNames?.has(name) || reader.isDeclared(name)) open.push(each);
    return each;
  });
  return { judged, open };
}

/** Without `locations`, no engine has answered. */
function afterAsking(
  path: string,
  { site, meaning }: Judged,
  locations: readonly SourcePosition[] | undefined,
  resolver: Resolver,
): Verdict {
  const { rules } = resolver;
  if (locations && locations.length > 0) {
    const isMisled = locations.every((each) => each.path === undefined) && rules.mayBeOurs?.(site);
    if (!isMisled) return asAnswered(locations, site, meaning, resolver);
  }
  const only = onlyDeclarationOf(meaning);
  if (locations && only && rules.proves?.(site, only)) return exactly([only]);
  if (meaning.is === "declared") return amongNamesakes(meaning.declarations, site, meaning.areAll);
  return (locations ? undefined : guessByName(path, site, meaning, resolver)) ?? UNRESOLVED;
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

export function declarationAt(
  { path, line, character }: SourcePosition,
  site: Site | undefined,
  resolver: Resolver,
): Declaration | undefined {
  if (path === undefined || !resolver.reader.reaches(path)) return undefined;
  const onLine = declaredOn(resolver.reader.file(path), line + 1);
  const isAt = ({ places, name }: Declaration): boolean =>
    places.some(({ line: at, column }) => at === line + 1 && column <= character && character <= column + name.length);
  // Some servers point at the start of a declaration's line, which no parameter or local shares with it.
  const isBefore = ({ places, name }: Declaration): boolean =>
    name === site?.expression.name && places.some(({ line: at, column }) => at === line + 1 && character < column);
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
  if (meaning.sure) return exactly(targets);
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
