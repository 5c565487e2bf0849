// Calls that load the modules which fit a pattern: `import.meta.glob`, `require.context`, and a load of a computed path.
import { SyntaxKind as Kind } from "typescript/ast";
import { declaredName, dottedName, isIdentifier, isStringLike, type SyntaxNode, unwrap } from "./nodes.js";

export type ModulePattern =
  | { readonly is: "globs"; readonly globs: readonly string[] }
  | { readonly is: "context"; readonly folder: string; readonly isDeep: boolean; readonly filter: string }
  /** `pieces` are the texts around the parts that are computed. */
  | { readonly is: "computed"; readonly pieces: readonly string[] };

export interface PatternLoad {
  readonly pattern: ModulePattern;
  /** Unset if it only takes the files' texts or addresses, as `?raw` does. */
  readonly runs: boolean;
  /** The one export that it takes of each. */
  readonly picks?: string | undefined;
}

/** Finds more than the files with such a call, and spares the others a parse. */
export const MAY_LOAD_BY_PATTERN =
  /\bmeta\s*\.\s*(glob|webpackContext)|\brequire\s*\.\s*context|\b(import|require)\s*\((?!\s*(["'])[^"'\n]*\3\s*[,)])/;

export function patternLoadsIn(file: SyntaxNode): PatternLoad[] {
  const loads: PatternLoad[] = [];
  const visit = (node: SyntaxNode): void => {
    const load = node.kind === Kind.CallExpression && patternLoadOf(node);
    if (load) loads.push(load);
    node.forEachChild(visit);
  };
  visit(file);
  return loads;
}

export function patternLoadOf(call: SyntaxNode): PatternLoad | undefined {
  const callee = unwrap(call.expression);
  const isMeta = callee?.expression?.kind === Kind.MetaProperty;
  const isLoad = callee?.kind === Kind.ImportKeyword || isIdentifier(callee, "require");
  if (!isMeta && !isLoad && !isIdentifier(unwrap(callee?.expression), "require")) return undefined;
  const [first, second, third] = [...(call.arguments ?? [])].map(unwrap);
  if (!first) return undefined;
  if (isLoad) {
    const pieces = piecesOf(first);
    return pieces.length > 1 && pieces[0]?.includes("/")
      ? { pattern: { is: "computed", pieces }, runs: true }
      : undefined;
  }
  const option = (name: string): SyntaxNode | undefined =>
    [...(second?.properties ?? [])].find((entry) => declaredName(entry.name) === name)?.initializer;
  const method = callee?.name?.text ?? "";
  if (isMeta && /^glob(Eager)?$/.test(method)) {
    const base = option("base")?.text;
    const globs = [...(first.elements ?? [first])]
      .filter(isStringLike)
      .map(({ text = "" }) => (base ? text.replace(/^(!?)(?=\.\.?\/)/, (not) => `${not}${base}/`) : text));
    const runs = !/\b(raw|url)\b/.test((option("query") ?? option("as"))?.getText() ?? "");
    return { pattern: { is: "globs", globs }, runs, picks: option("import")?.text };
  }
  if (method !== (isMeta ? "webpackContext" : "context") || !isStringLike(first)) return undefined;
  const [deep, filter] = isMeta ? [option("recursive"), option("regExp")] : [second, third];
  const pattern = {
    is: "context",
    folder: first.text ?? "",
    isDeep: deep?.kind !== Kind.FalseKeyword,
    filter: (filter?.kind === Kind.RegularExpressionLiteral && filter.text) || "/./",
  } as const;
  return { pattern, runs: true };
}

/** Gives `["./jobs/", ".js"]` for `"./jobs/" + name + ".js"`, and for `join(__dirname, "jobs", name + ".js")`. */
function piecesOf(expression: SyntaxNode | undefined): string[] {
  const value = unwrap(expression);
  if (isStringLike(value)) return [value?.text ?? ""];
  if (isIdentifier(value, "__dirname")) return ["."];
  if (value?.operatorToken?.kind === Kind.PlusToken) return joined([value.left, value.right].map(piecesOf), "");
  if (value?.kind === Kind.TemplateExpression) {
    const spans = [...(value.templateSpans ?? [])].flatMap((span) => [
      piecesOf(span.expression),
      [span.literal?.text ?? ""],
    ]);
    return joined([[value.head?.text ?? ""], ...spans], "");
  }
  const joinsPath =
    value?.kind === Kind.CallExpression && /^(path\.)?(join|resolve)$/.test(dottedName(value.expression) ?? "");
  const parts = joinsPath ? [...(value.arguments ?? [])] : [];
  return isIdentifier(parts[0], "__dirname") ? joined(parts.map(piecesOf), "/") : ["", ""];
}

const joined = (parts: readonly string[][], separator: string): string[] =>
  parts.reduce((all, [first = "", ...rest]) => [...all.slice(0, -1), `${all.at(-1)}${separator}${first}`, ...rest]);
