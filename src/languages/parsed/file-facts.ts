import type {
  AliasFact,
  DynamicUse,
  EdgeFact,
  FileFacts,
  ImportFact,
  SymbolFact,
  UnresolvedSite,
} from "../../model/facts.js";
import type { Parse } from "../../syntax/parse.js";
import {
  type Base,
  type Declaration,
  type Expression,
  type Extension,
  isNamed,
  type NameExpression,
  type ParsedFile,
  type Site,
  scopesAround,
} from "../../syntax/parsed-file.js";
import { dependencyFactsOf } from "./dependency-uses.js";
import { dynamicUsesIn } from "./dynamic-uses.js";
import { declared, distinctBy, type Meaning, onlyDeclarationOf } from "./meaning.js";
import { moduleNamesOf } from "./module-names.js";
import type { Resolver } from "./resolver.js";
import type { Judged, Verdict } from "./site-targets.js";
import { settleAccount } from "./unexplained.js";

export type Graph = Pick<
  FileFacts,
  "symbols" | "edges" | "imports" | "moduleNames" | "unresolved" | "aliases" | "dynamicUses" | "words" | "dependencies"
>;

export function symbolsOf(
  { declarations }: ParsedFile,
  ownerOf: (each: Declaration) => Declaration | undefined,
): SymbolFact[] {
  return declarations.map((each) => {
    const { id, name, qualifiedName, kind, line, endLine, signature, doc, decorators } = each;
    const [owner, extent] = [ownerOf(each)?.id, { column: each.column, endColumn: each.endColumn, names: each.places }];
    return { id, name, qualifiedName, kind, owner, line, endLine, signature, doc, decorators, extent };
  });
}

/** `compiledOverrides` take the place of those that the name rules find. */
export function graphOf(
  parse: Parse,
  judged: readonly Judged[],
  resolver: Resolver,
  compiledOverrides?: readonly EdgeFact[],
): Graph {
  const { file } = parse;
  const { rules } = resolver;
  const byExpression = verdictsOnTypes(file, judged);
  const typeAt = (type: Expression): Meaning => {
    const known = resolver.typeNamedBy(type);
    const { targets = [], grade } = byExpression.get(type) ?? {};
    return known.sure
      ? known
      : (declared(
          targets.filter(({ inner }) => inner),
          grade === "exact",
        ) ?? known);
  };
  const extended = (extension: Extension | undefined): Declaration | undefined =>
    extension && onlyDeclarationOf(typeAt(extension.type));
  const { edges, unresolved, firstUses, foreignBases } = usesIn(file, judged, resolver, extended);
  const { imports, aliases, edges: importEdges } = importsOf(file, resolver);
  for (const [to, { line, resolution }] of firstUses) {
    if (to !== file.path && !importEdges.some((edge) => edge.to === to))
      edges.push({ kind: "imports", from: file.path, to, line, resolution });
  }
  const symbols = symbolsOf(file, (each) => extended(each.extension) ?? each.owner);
  const dynamicUses = [...dynamicUsesIn(file, judged, resolver), ...foreignBases];
  const words = settleAccount(parse, judged, resolver);
  const dependencies = dependencyFactsOf(file, judged, resolver);
  const moduleNames = moduleNamesOf(parse, judged, rules);
  if (rules.inheritanceEdges) resolver.reader.readOnlySurfacesFromNowOn();
  // A base that the compiler could not see may be in a language that it does not read.
  const isGuessed = ({ targets, grade }: Verdict): boolean => targets.length > 0 && grade !== "exact";
  const byRules =
    compiledOverrides && ![...byExpression.values()].some(isGuessed)
      ? []
      : (rules.inheritanceEdges?.(file) ?? resolver.hierarchy.overridesIn(file, ({ type }: Base) => typeAt(type)));
  const inheritance = compiledOverrides ? [...byRules.map(unconfirmed), ...compiledOverrides] : byRules;
  return {
    symbols,
    edges: [
      ...importEdges,
      ...edges,
      ...(rules.furtherEdges?.(file) ?? []),
      ...new Map(inheritance.map((edge) => [`${edge.kind} ${edge.from} ${edge.to}`, edge])).values(),
    ],
    imports,
    moduleNames,
    unresolved,
    aliases,
    dynamicUses,
    words,
    dependencies,
  };
}

/** Where a compiler's word is wanted and missing, a language's rules are too rough to vouch for a use. */
export function unconfirmed(edge: EdgeFact): EdgeFact {
  return ["calls", "references", "overrides"].includes(edge.kind) ? { ...edge, resolution: "inferred" } : edge;
}

/** The verdicts on the types that a file extends, or gives as bases. */
function verdictsOnTypes(
  { declarations, extensions }: ParsedFile,
  judged: readonly Judged[],
): Map<Expression, Verdict> {
  const types = new Set(extensions.map(({ type }) => type));
  for (const { bases } of [...declarations, ...extensions]) for (const { type } of bases) types.add(type);
  const offsets = new Set([...types].map((type) => isNamed(type) && type.offset));
  const verdicts = new Map<Expression, Verdict>();
  for (const { site, verdict } of types.size > 0 ? judged : [])
    if (verdict && site.kind !== "calls" && offsets.has(site.expression.offset)) verdicts.set(site.expression, verdict);
  return verdicts;
}

/** By the file that is used. A use that a compiler proved goes before an earlier guess. */
type FirstUses = Map<string, Pick<EdgeFact, "line" | "resolution">>;

function usesIn(
  file: ParsedFile,
  judged: readonly Judged[],
  resolver: Resolver,
  extended: (extension: Extension | undefined) => Declaration | undefined,
): { edges: EdgeFact[]; unresolved: UnresolvedSite[]; firstUses: FirstUses; foreignBases: DynamicUse[] } {
  const { rules } = resolver;
  const extensionWith = new Map(
    file.extensions.flatMap((extension) => extension.bases.map(({ type }) => [type, extension])),
  );
  const edges: EdgeFact[] = [];
  const unresolved: UnresolvedSite[] = [];
  const firstUses: FirstUses = new Map();
  const foreignBases: DynamicUse[] = [];
  for (const { site, verdict } of judged) {
    const { expression, line } = site;
    const isBase = site.kind === "extends" || site.kind === "implements";
    if (isBase && site.from && !verdict?.targets.length) {
      const { id } = site.from;
      foreignBases.push({
        reaches: "foreign base",
        from: id,
        target: id,
        line,
        prefix: expression.name,
        isCall: false,
      });
    }
    if (!verdict) continue;
    const { targets, grade, variants, compiled } = verdict;
    const heir = extensionWith.size > 0 ? extended(extensionWith.get(expression)) : undefined;
    const from = (heir ?? site.from)?.id ?? file.path;
    if (grade === "unresolved") {
      const [member, isRead] = [expression.is === "member", site.kind !== "calls"];
      if (!isRead || (member && !isUnasked(expression)))
        unresolved.push({ from, name: expression.name, line, member, isRead });
    } else if (targets.length > 0 || variants?.length) {
      const all = (variants ? targets.concat(variants) : targets).map((each) => rules.aliased?.(each) ?? each);
      for (const target of distinctBy(all, "id")) {
        const kind = rules.useKind?.(target, site) ?? site.kind;
        if (kind === "extends" && target.id === from) continue;
        const [first, proof] = [firstUses.get(target.path), compiled ? grade : "inferred"];
        if (rules.importsByUse && (!first || (proof === "exact" && first.resolution !== proof)))
          firstUses.set(target.path, { line, resolution: proof });
        edges.push({
          kind,
          from,
          to: target.id,
          line,
          column: site.column,
          resolution: variants?.includes(target) ? "inferred" : grade,
          direct: compiled?.isDirect ?? isDirect(site, resolver),
          handsOn: kind === "references" && site.isValue,
        });
      }
    }
  }
  return { edges, unresolved, firstUses, foreignBases };
}

const isUnasked = ({ flags }: Site["expression"]): boolean => flags.has("guess") || flags.has("inText");

/** No override can step in on `super.save()`, or on `Base.save(self)`. On `cls.save()` one can. */
function isDirect({ expression }: Site, resolver: Resolver): boolean {
  if (expression.is !== "member") return false;
  const { receiver } = expression;
  return (
    receiver.is === "super" ||
    (receiver.is === "name" && onlyDeclarationOf(resolver.meaningOf(receiver))?.kind === "class" && !isLocal(receiver))
  );
}

const isLocal = ({ name, scope }: NameExpression): boolean =>
  scopesAround(scope).some(({ bindings }) => bindings.get(name)?.some(({ is }) => is === "local"));

function importsOf(file: ParsedFile, { rules }: Resolver): Pick<Graph, "imports" | "aliases" | "edges"> {
  const imports = new Map<string, ImportFact>();
  const aliases = new Map<string, AliasFact>();
  const edges: EdgeFact[] = [];
  const edge = (kind: EdgeFact["kind"], to: string, line: number): number =>
    edges.push({ kind, from: file.path, to, line, resolution: "exact" });
  for (const entry of file.imports) {
    const { path: specifier, alias, line } = entry;
    const isWildcard = entry.flags.has("wildcard");
    for (const answer of rules.importAnswers(entry)) {
      const key = answer.outcome === "file" ? answer.target : `${answer.outcome} ${specifier}`;
      const known = imports.get(key);
      if (known && isWildcard) imports.set(key, { ...known, isWildcard });
      if (key === file.path || known) continue;
      imports.set(key, { specifier, mode: "", line, answer, isWildcard });
      if (answer.outcome === "file") edge("imports", answer.target, line);
    }
    const isReexport = rules.isReexport?.(entry) ?? false;
    if (isWildcard || (alias === undefined && !isReexport)) continue;
    const meanings = (["type", "function", "value"] as const).map((space) => rules.imported(entry, space));
    for (const { id, name } of distinctBy(
      meanings.flatMap((meaning) => (meaning.sure && onlyDeclarationOf(meaning)) || []),
      "id",
    )) {
      if (isReexport) edge("references", id, line);
      if (alias !== undefined && alias !== name) aliases.set(`${alias} ${id}`, { name: alias, target: id });
    }
  }
  return { imports: [...imports.values()], aliases: [...aliases.values()], edges };
}
