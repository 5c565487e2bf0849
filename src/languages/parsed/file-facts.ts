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
import type { Base, Declaration, Expression, Extension, ParsedFile, Site } from "../../syntax/parsed-file.js";
import { dependencyFactsOf } from "./dependency-uses.js";
import { dynamicUsesIn } from "./dynamic-uses.js";
import { declared, type Meaning, onlyDeclarationOf } from "./meaning.js";
import type { Resolver } from "./resolver.js";
import { type AskEngine, judgeSites, type Verdict } from "./site-targets.js";
import { settleAccount } from "./unexplained.js";

export type Graph = Pick<
  FileFacts,
  "symbols" | "edges" | "imports" | "unresolved" | "aliases" | "dynamicUses" | "words" | "dependencies"
>;

export function symbolsOf(
  { declarations }: ParsedFile,
  ownerOf: (each: Declaration) => Declaration | undefined,
): SymbolFact[] {
  return declarations.map((each) => {
    const { id, name, qualifiedName, kind, line, endLine, signature, doc, decorators } = each;
    return { id, name, qualifiedName, kind, owner: ownerOf(each)?.id, line, endLine, signature, doc, decorators };
  });
}

export async function graphOf(parse: Parse, resolver: Resolver, ask: AskEngine): Promise<Graph> {
  const { file, sites } = parse;
  const { rules } = resolver;
  rules.dependOnContext?.(file);
  const verdicts = await judgeSites(file.path, sites, resolver, ask);
  const byExpression = new Map<Expression, Verdict>([...verdicts].map(([site, verdict]) => [site.expression, verdict]));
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
  const extensionWith = new Map(
    file.extensions.flatMap((extension) => extension.bases.map(({ type }) => [type, extension])),
  );

  const edges: EdgeFact[] = [];
  const unresolved: UnresolvedSite[] = [];
  const firstUses = new Map<string, number>();
  for (const [site, { targets, grade, variants = [] }] of verdicts) {
    const { expression, line } = site;
    const from = (extended(extensionWith.get(expression)) ?? site.from)?.id ?? file.path;
    if (grade !== "unresolved") {
      for (const target of distinct([...targets, ...variants].map((each) => rules.aliased?.(each) ?? each))) {
        const kind = rules.useKind?.(target, site) ?? site.kind;
        if (kind === "extends" && target.id === from) continue;
        const resolution = variants.includes(target) ? "inferred" : grade;
        if (!firstUses.has(target.path)) firstUses.set(target.path, line);
        edges.push({
          kind,
          from,
          to: target.id,
          line,
          resolution,
          direct: isDirect(site, resolver),
          handsOn: kind === "references" && site.isValue,
        });
      }
    } else if (site.kind === "calls" || (expression.is === "member" && !isUnasked(expression))) {
      const isRead = site.kind !== "calls";
      unresolved.push({ from, name: expression.name, line, member: expression.is === "member", isRead });
    }
  }
  const foreignBases = sites.flatMap((site): DynamicUse | [] => {
    const { kind, from, line, expression } = site;
    if ((kind !== "extends" && kind !== "implements") || !from || verdicts.get(site)?.targets.length) return [];
    return { reaches: "foreign base", from: from.id, target: from.id, line, prefix: expression.name, isCall: false };
  });
  const { imports, aliases, edges: importEdges } = importsOf(file, resolver);
  for (const [to, line] of rules.importsByUse ? firstUses : []) {
    if (to !== file.path && !importEdges.some((edge) => edge.to === to))
      edges.push({ kind: "imports", from: file.path, to, line, resolution: "inferred" });
  }
  const symbols = symbolsOf(file, (each) => extended(each.extension) ?? each.owner);
  const dynamicUses = [...dynamicUsesIn(parse, resolver), ...foreignBases];
  const words = settleAccount(parse, verdicts, resolver);
  const dependencies = dependencyFactsOf(parse, verdicts, resolver);
  if (rules.inheritanceEdges) resolver.reader.readOnlySurfacesFromNowOn();
  const inheritance =
    rules.inheritanceEdges?.(file) ?? resolver.hierarchy.overridesIn(file, ({ type }: Base) => typeAt(type));
  return {
    symbols,
    edges: [
      ...importEdges,
      ...edges,
      ...(rules.furtherEdges?.(file) ?? []),
      ...new Map(inheritance.map((edge) => [`${edge.kind} ${edge.from} ${edge.to}`, edge])).values(),
    ],
    imports,
    unresolved,
    aliases,
    dynamicUses,
    words,
    dependencies,
  };
}

const isUnasked = ({ flags }: Site["expression"]): boolean => flags.has("guess") || flags.has("inText");

const distinct = (declarations: readonly Declaration[]): Declaration[] => [
  ...new Map(declarations.map((each) => [each.id, each])).values(),
];

/** No override can step in on `super.save()`, or on `Base.save(self)`. */
function isDirect({ expression }: Site, resolver: Resolver): boolean {
  if (expression.is !== "member") return false;
  const { receiver } = expression;
  return (
    receiver.is === "super" ||
    (receiver.is === "name" && onlyDeclarationOf(resolver.meaningOf(receiver))?.kind === "class")
  );
}

function importsOf(file: ParsedFile, { rules }: Resolver): Pick<Graph, "imports" | "aliases" | "edges"> {
  const imports = new Map<string, ImportFact>();
  const aliases = new Map<string, AliasFact>();
  const edges: EdgeFact[] = [];
  const common = { from: file.path, resolution: "exact" } as const;
  for (const entry of file.imports) {
    const { path: specifier, alias, line } = entry;
    const isWildcard = entry.flags.has("wildcard");
    for (const answer of rules.importAnswers(entry)) {
      const key = answer.outcome === "file" ? answer.target : `${answer.outcome} ${specifier}`;
      const known = imports.get(key);
      if (known && isWildcard) imports.set(key, { ...known, isWildcard });
      if (key === file.path || known) continue;
      imports.set(key, { specifier, mode: "", line, answer, isWildcard });
      if (answer.outcome === "file") edges.push({ ...common, kind: "imports", to: answer.target, line });
    }
    const isReexport = rules.isReexport?.(entry) ?? false;
    if (isWildcard || (alias === undefined && !isReexport)) continue;
    const meanings = (["type", "function", "value"] as const).map((space) => rules.imported(entry, space));
    for (const { id, name } of distinct(
      meanings.flatMap((meaning) => (meaning.sure && onlyDeclarationOf(meaning)) || []),
    )) {
      if (isReexport) edges.push({ ...common, kind: "references", to: id, line });
      if (alias !== undefined && alias !== name) aliases.set(`${alias} ${id}`, { name: alias, target: id });
    }
  }
  return { imports: [...imports.values()], aliases: [...aliases.values()], edges };
}
