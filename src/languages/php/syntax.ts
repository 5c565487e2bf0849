import { type ImportClause, type SyntaxRules, vscodeWasm } from "../../syntax/grammar.js";
import { type Declaration, type Expression, NO_FLAGS, type Scope, type Site } from "../../syntax/parsed-file.js";
import { blank } from "../../syntax/source-text.js";
import type { Node } from "../../syntax/tree/tree.js";

/** PHPUnit's tags, and annotations such as `@Assert\Callback(…)`. */
const ANNOTATIONS = [/\* *@(?:dataProvider|depends) +(\S+)/dg, /\* *@([A-Z][\w\\]*(?:\((?:(?!\*\/)[\s\S])*\))?)/dg];
/** Blade's code over several lines. */
const BLADE = [/@php\s([\s\S]{0,5000}?)@endphp/dg, /^[ \t]*@\w+ ?(\(.*\[\s*\n[\s\S]{0,2000}?\]\))/dgm];

export const SYNTAX: SyntaxRules = {
  queries: "php",
  moreKeywords:
    "php true false null void callable iterable never mixed __CLASS__ __DIR__ __FILE__ __FUNCTION__ __LINE__ __METHOD__ __NAMESPACE__",
  wasm: vscodeWasm("php"),
  hoistsLocals: true,
  constructorName: "__construct",
  importsIn,
  sitesIn: typesInDoc,
  documentedType,
  markCode(account) {
    for (const pattern of ANNOTATIONS) account.markAll(pattern, "member");
    for (const pattern of BLADE) account.markAll(pattern, "unread");
  },
  detailOf: adaptationsOf,
  // The grammar knows neither a promoted property's second visibility, nor that a file can end in data.
  rewrite: ({ hasError }, text) =>
    hasError ? text.replace(/\b(private|protected)\(set\)|(?<=\b__halt_compiler\(\);).*/gs, blank) : text,
};

/** With `insteadof` or `as`, a class says under which name it takes which trait's method. */
export interface Adaptation {
  readonly name: string;
  readonly trait: string | undefined;
  readonly method: string;
}

function adaptationsOf(definition: Node): Adaptation[] | undefined {
  const uses = definition.childForFieldName("body")?.children.filter((child) => child?.type === "use_declaration");
  if (!uses?.length) return undefined;
  const clause =
    /(?:(\w+)::)?(\w+)\s+(?:insteadof|as\s+(?:(?:public|protected|private)\s+)?(?!(?:public|protected|private)\b)(\w+))/g;
  return uses
    .flatMap((use) => [...(use?.text.matchAll(clause) ?? [])])
    .map(([, trait, method = "", alias]) => ({ name: alias ?? method, trait, method }));
}

function importsIn(node: Node): ImportClause[] {
  if (node.type !== "namespace_use_declaration") {
    const path = node.text.match(/['"](.*)['"]/)?.[1] ?? "";
    return [{ path, alias: undefined, flags: new Set(["file", "bindsNothing"]) }];
  }
  const prefix = node.children.find((child) => child?.type === "namespace_name")?.text;
  const clauses = node.descendantsOfType("namespace_use_clause");
  const keywordOf = (holder: Node | null | undefined): string | undefined =>
    holder?.childForFieldName("type")?.text.toLowerCase();
  return clauses.map((clause) => {
    const keyword = keywordOf(clause) ?? keywordOf(prefix ? node : clauses[0]);
    const written = clause?.namedChildren.find((child) => !child?.isExtra);
    return {
      written,
      path: [prefix, written?.text].filter(Boolean).join("\\").replace(/^\\/, ""),
      alias: clause?.childForFieldName("alias")?.text,
      flags: new Set([keyword === "function" ? "function" : keyword === "const" ? "value" : "type"]),
    };
  });
}

const TYPED_TAG =
  /@(?:\w+-)?(?:param|var|return|throws|property(?:-\w+)?|mixin|extends|implements|use|method|type|template\S* \w+ (?:of|as))[ \t]+((?:[^\s<({]|[<({][^\n]*[>)}]|(?<=[|,:]) | (?=\|)|(?<=\bstatic) (?=\S+ \w+\())+)/g;
const CLASS_NAME = /(?<![\w$\\'"-])\\?(?:[A-Za-z_]\w*\\)*[A-Z]\w*(?![\w\\]|\??:[^:])/g;

/** The classes that the tags of a doc comment name. An engine follows them, so they are dependencies too. */
function typesInDoc({ text, startIndex, startPosition }: Node, scope: Scope): Omit<Site, "from">[] {
  return [...text.matchAll(TYPED_TAG)].flatMap(({ 0: tag, 1: type = "", index }) =>
    [...type.matchAll(CLASS_NAME)].map(({ 0: name, index: within }) => {
      const at = index + tag.length - type.length + within;
      const lines = text.slice(0, at).split("\n");
      return {
        kind: "references" as const,
        expression: {
          is: "name" as const,
          name,
          space: "type" as const,
          scope,
          offset: startIndex + at,
          flags: NO_FLAGS,
        },
        line: startPosition.row + lines.length,
        column: (lines.length === 1 ? startPosition.column : 0) + (lines.at(-1)?.length ?? 0),
      };
    }),
  );
}

function documentedType({ doc, scope }: Declaration): Expression | undefined {
  const written = doc.match(/@(?:var|return)\s+\??([\\\w|$]+)(?:\s|$)/)?.[1]?.replace("$this", "self") ?? "";
  const options = written
    .split("|")
    .filter((name) => name !== "" && name !== "null")
    .map((name): Expression => ({ is: "name", name, space: "type", scope, offset: 0, flags: new Set(["documented"]) }));
  return options.length > 1 ? { is: "either", options } : options[0];
}
