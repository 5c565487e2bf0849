import { Account } from "../model/occurrences/account.js";
import { hashOf } from "../workspace/text.js";
import { accountOf } from "./account.js";
import { Captures } from "./captures.js";
import type { Grammar } from "./grammar.js";
import { readImportStatements } from "./import-statements.js";
import { readLookups } from "./lookups.js";
import type { ParsedFile, Site } from "./parsed-file.js";
import { readBases, readSites } from "./sites.js";
import { SourceText } from "./source-text.js";
import { Structure } from "./structure.js";
import type { Node, Tree } from "./tree/tree.js";

/** A long chain of operators or calls nests without brackets, and those who read a tree call themselves for each level. */
const MAX_TREE_DEPTH = 4000;

/** Sites take most of the memory, and only the file's own analysis needs them. */
export interface Parse {
  readonly file: ParsedFile;
  readonly sites: readonly Site[];
  readonly account: Account;
}

export function parse(grammar: Grammar, path: string, text: string, readsSites = true): Parse {
  const { rules, parser, query } = grammar;
  const read = (tree: Tree): Parse => {
    if (tree.depth >= MAX_TREE_DEPTH) throw new RangeError("nested too deeply");
    const { rootNode: root, text: parsedText } = tree;
    const captures = new Captures(query, tree);
    const source = new SourceText(parsedText, captures);
    const structure = new Structure(path, rules, captures, source);
    const { scope, namespace, extensions, imports } = structure;
    const errorLine = firstError(root)?.startPosition.row;
    // What a rewrite blanks out can still matter to other files.
    const written = parsedText === text ? source : new SourceText(text, captures);
    // After a syntax error nobody can say where a body ends, so all of the text counts.
    const surface = errorLine === undefined ? written.surface() : { surface: hashOf(text) };
    const declarations = structure.declarations.all;
    const bases = readBases(structure, captures);
    const sites = readsSites ? readSites(structure, captures, rules, bases) : [];
    return {
      file: {
        path,
        scope,
        namespace,
        declarations,
        extensions,
        imports,
        lookups: readLookups(structure, captures),
        ...readImportStatements(text, captures),
        ...surface,
        errorLine: errorLine === undefined ? undefined : errorLine + 1,
        detail: rules.fileDetailOf?.(captures, structure.regions, (node) => structure.expressions.of(node)),
      },
      sites,
      account: readsSites ? accountOf(text, grammar, structure, captures, sites) : new Account("", "unread"),
    };
  };
  const tree = parser.parse(text);
  const rewritten = rules.rewrite?.(tree.rootNode, text, (part) => !parser.parse(part).rootNode.hasError) ?? text;
  return read(rewritten === text ? tree : parser.parse(rewritten));
}

/** Grammars also miss hidden tokens, such as a last line's end, and nothing is wrong with such code. */
function firstError(node: Node): Node | undefined {
  if (node.isMissing) return node;
  if (!node.hasError) return undefined;
  for (const child of node.children) {
    const error = child && firstError(child);
    if (error) return error;
  }
  return node.isError ? node : undefined;
}
