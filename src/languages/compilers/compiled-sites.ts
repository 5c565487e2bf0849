// Joins a compiler's reading of a file with the sites and symbols that the grammar found.
import type { SourcePosition } from "../../lsp/engine.js";
import { groupBy } from "../../model/collections.js";
import type { EdgeFact } from "../../model/facts.js";
import { WORD } from "../../model/occurrences/packing.js";
import type { Parse } from "../../syntax/parse.js";
import { type Declaration, NO_FLAGS, type Site } from "../../syntax/parsed-file.js";
import { lineColumnFinder, lineFinder } from "../../workspace/text.js";
import { allOf, type Meaning, OUTSIDE } from "../parsed/meaning.js";
import { nameKey } from "../parsed/parsed-files.js";
import type { Resolver } from "../parsed/resolver.js";
import { declarationAt, type Judged, judgeByRules, type Verdict } from "../parsed/site-targets.js";
import type { Reading, Use } from "./reading.js";

const LOCAL: Meaning = { is: "local", holds: {}, sure: true };
const NO_EDGE: Verdict = { targets: [], grade: "exact" };
const WORD_AT = new RegExp(WORD.source, "uy");

/** The compiler's word stands. Where it has none the name rules guess, and a use that is no site becomes one. */
export function judgeByCompiler(parse: Parse, { uses, reads, keys = [] }: Reading, resolver: Resolver): Judged[] {
  const { file, sites, account, regions } = parse;
  const { reader } = resolver;
  for (const path of reads) reader.has(path);
  for (const key of keys) reader.dependOn(key, false);
  const known = uses.filter(({ target }) => target !== "unknown");
  const usesAt = groupBy(known, ({ offset }) => offset);
  const judged: Judged[] = [];
  const judge = (site: Site, found: readonly Use[]): void => {
    // A namesake that is declared anywhere may come to hide the target, or fit better.
    if (found[0]?.target !== "local") reader.dependOn(nameKey(site.expression.name), false);
    if (found.length === 1) judged.push(asCompiled(site, found, resolver));
    else
      for (const alike of groupBy(found, ({ kind, isGuess = false }) => `${kind} ${isGuess}`).values())
        judged.push(asCompiled(site, alike, resolver));
  };
  const unanswered: Site[] = [];
  for (const site of sites) {
    const found = usesAt.get(site.expression.offset);
    if (found) judge(site, found);
    else unanswered.push(site);
  }
  for (const { expression } of sites) usesAt.delete(expression.offset);
  const placeAt = lineColumnFinder(account.text);
  for (const [offset, found] of usesAt) {
    WORD_AT.lastIndex = offset;
    const name = WORD_AT.exec(account.text)?.[0] ?? "";
    if (!found.some(({ isGuess }) => isGuess)) account.mark(offset, offset + name.length, "explained");
    if (found.every(({ target }) => typeof target === "string")) continue;
    const { scope, owner: from } = regions.at(offset);
    const expression = { is: "name", name, space: "value", scope, offset, flags: NO_FLAGS } as const;
    judge({ kind: "references", expression, from, ...placeAt(offset), isValue: true }, found);
  }
  return [...judged, ...judgeByRules(file.path, unanswered, resolver).map(asGuessed)].sort(
    (a, b) => a.site.expression.offset - b.site.expression.offset,
  );
}

/** The uses are of one kind, and equally sure. */
function asCompiled(written: Site, uses: readonly Use[], resolver: Resolver): Judged {
  const { kind, target: first, isDirect = false, handsOn = written.isValue } = uses[0] as Use;
  const isBase = written.kind === "extends" || written.kind === "implements";
  const isAsWritten = (written.kind === kind && written.isValue === handsOn) || (isBase && kind === "references");
  const site = isAsWritten ? written : { ...written, kind, isValue: handsOn ?? false };
  const targets: Declaration[] = [];
  const variants: Declaration[] = [];
  let isGuess = false;
  for (const { target, isGuess: isLikely = false } of uses) {
    isGuess ||= isLikely;
    if (typeof target === "string") continue;
    const found = resolver.rules.compiledTarget?.(target);
    const declaration = found ? undefined : declarationAt(target, site, resolver);
    targets.push(...(found?.declarations ?? (declaration ? [declaration] : [])));
    variants.push(...(found?.variants ?? []));
    isGuess ||= found?.isGuess ?? false;
  }
  const meaning = allOf(targets, !isGuess);
  if (!meaning) {
    if (first === "missing" && !resolver.reader.isDeclared(site.expression.name))
      return { site, meaning: OUTSIDE, verdict: undefined };
    // Looking it up tells the reader if it is in a repository that is not on the compiler's path.
    if (first === "missing" && resolver.reader.isLimited) resolver.meaningOf(site.expression);
    const verdict: Verdict = isGuess ? { targets, grade: "unresolved" } : NO_EDGE;
    return { site, meaning: first === "local" ? LOCAL : OUTSIDE, verdict };
  }
  return {
    site,
    meaning,
    verdict: { targets, variants, grade: isGuess ? "inferred" : "exact", compiled: { isDirect } },
  };
}

function asGuessed(judged: Judged): Judged {
  const { verdict } = judged;
  return verdict?.targets.length ? { ...judged, verdict: { ...verdict, grade: "inferred" } } : judged;
}

export function overridesOf({ account }: Parse, { overrides = [] }: Reading, resolver: Resolver): EdgeFact[] {
  const lineAt = overrides.length > 0 ? lineFinder(account.text) : Number;
  const idAt = (place: SourcePosition): string | undefined => declarationAt(place, undefined, resolver)?.id;
  return overrides.flatMap((each): EdgeFact[] => {
    const [from, to] = [idAt(each.from), idAt(each.to)];
    return from && to && from !== to
      ? [{ kind: "overrides", from, to, line: lineAt(each.offset), resolution: "exact" }]
      : [];
  });
}
