import { readFileSync } from "node:fs";
import type { Account } from "../model/occurrences/account.js";
import { readPacked } from "../workspace/runtime/packed.js";
import type { Captures, Subject } from "./captures.js";
import type { Declaration, Expression, Import, Scope, Site } from "./parsed-file.js";
import type { Regions } from "./regions.js";
import { Parser } from "./tree/parser.js";
import { Query } from "./tree/query.js";
import type { Node, Vocabulary } from "./tree/tree.js";

export interface GrammarFiles {
  /** The folder under `grammars` that holds its queries. */
  readonly queries: string;
  /** The compiled grammar, as a path into a package that `build.js` packs it from. */
  readonly wasm: string;
}

/** What a query cannot say about a language's syntax. */
export interface SyntaxRules extends GrammarFiles {
  /** Whether a local can be named in all of its function, and not only after its declaration. */
  readonly hoistsLocals?: boolean;
  readonly constructorName?: string;
  /** The keywords that the grammar does not list as such, with spaces between them. */
  readonly moreKeywords?: string;
  /** Whether an id keeps all of an `@owner` such as `A::B`, and not just its last name. */
  readonly qualifiesOwners?: boolean;
  /** The names of the functions whose arguments tell what they return. */
  readonly keepsArgumentsOf?: RegExp;
  /** Gives a text of the same length that parses into more of what the file declares. */
  rewrite?(root: Node, text: string, parses: (text: string) => boolean): string;
  /** Completes a `@definition`, or gives nothing if it declares no symbol after all. */
  refine?(subject: Subject): Subject | undefined;
  /** Reads an `@import` that has no `@path`. */
  importsIn?(node: Node): ImportClause[];
  /** Reads the `@tokens` that the grammar gives no structure. */
  sitesIn?(node: Node, scope: Scope): Omit<Site, "from">[];
  /** Marks what is code though it stands in a comment or in a page's text. */
  markCode?(account: Account): void;
  /** The type that a doc comment gives a symbol which has none written. */
  documentedType?(declaration: Declaration): Expression | undefined;
  detailOf?(definition: Node, read: (node: Node) => Expression): unknown;
  fileDetailOf?(captures: Captures, regions: Regions, read: (node: Node) => Expression): unknown;
}

export interface Grammar {
  readonly rules: SyntaxRules;
  readonly parser: Parser;
  readonly query: Query;
  readonly keywords: RegExp;
}

export const vscodeWasm = (name: string): string => `@vscode/tree-sitter-wasm/wasm/tree-sitter-${name}.wasm`;
/** These builds are older and stumble over more of today's syntax, so they only fill the gaps. */
export const olderWasm = (name: string): string => `tree-sitter-wasms/out/tree-sitter-${name}.wasm`;

export const loadParser = (wasm: string): Promise<Parser> =>
  Parser.load(readPacked(wasm), () => readPacked("web-tree-sitter/tree-sitter.wasm"));

export async function loadGrammar(rules: SyntaxRules): Promise<Grammar> {
  const parser = await loadParser(rules.wasm);
  // The build puts all its files in one folder, beside `grammars`.
  const source = readFileSync(new URL(`../grammars/${rules.queries}/facts.scm`, import.meta.url), "utf8");
  const { vocabulary } = parser;
  return { rules, parser, query: new Query(vocabulary, source), keywords: keywordsOf(vocabulary, rules) };
}

/** Matches a grammar's keywords, which are its tokens that have no name. */
function keywordsOf({ unnamed }: Vocabulary, { moreKeywords }: SyntaxRules): RegExp {
  const words = [...unnamed.keys()]
    .map((word) => word.replace(/^#|[!?]$/, ""))
    .filter((word) => /^[a-z]\w+$/i.test(word))
    .concat(moreKeywords?.split(/\s+/) ?? []);
  return new RegExp(`(?<![\\w.>$])(?:${[...new Set(words)].join("|")})\\b`, "g");
}

/** One of the things that a statement imports. `written` is the node that ends in its name. */
export type ImportClause = Pick<Import, "path" | "alias" | "flags"> & { readonly written?: Node | null | undefined };
