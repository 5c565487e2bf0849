import type { Surface } from "../model/facts.js";
import type { Account } from "../model/occurrences/account.js";
import { hashOf } from "../workspace/text.js";
import { accountOf } from "./account.js";
import { Captures } from "./captures.js";
import type { Grammar } from "./grammar.js";
import { readImportStatements } from "./import-statements.js";
import { readLookups } from "./lookups.js";
import type { ParsedFile, Site } from "./parsed-file.js";
import type { Regions } from "./regions.js";
import { type BaseUse, readBases, readSites } from "./sites.js";
import { SourceText } from "./source-text.js";
import { Structure } from "./structure.js";
import { type FlatTree, type Node, Tree } from "./tree/tree.js";

/** A long chain of operators or calls nests without brackets, and the readers of a tree are recursive. */
const MAX_TREE_DEPTH = 4000;

/** A file with what only its own analysis needs. Sites take most of the memory. */
export interface Parse extends Surface {
  readonly file: ParsedFile;
  readonly sites: readonly Site[];
  readonly account: Account;
  /** Says which symbol and scope an offset lies in. */
  readonly regions: Pick<Regions, "at">;
}

/** A tree and the matches of its grammar's query. */
export interface Matched extends FlatTree {
  readonly matches: Int32Array;
}

/** A file's text and its tree, which may be that of a rewritten text. */
export interface Syntax {
  readonly text: string;
  readonly tree: Tree;
  readonly matches?: Int32Array | undefined;
}

/** `matched` is for the text as it is, if that is parsed already. */
export function syntaxOf({ rules, parser }: Grammar, text: string, matched?: Matched): Syntax {
  const tree = matched ? new Tree(parser.vocabulary, text, matched) : parser.parse(text);
  const rewritten = rules.rewrite?.(tree.rootNode, text, (part) => !parser.parse(part).rootNode.hasError) ?? text;
  return rewritten === text ? { text, tree, matches: matched?.matches } : { text, tree: parser.parse(rewritten) };
}

export function readParse(grammar: Grammar, path: string, syntax: Syntax): Parse {
  const { file, structure, captures, source, bases } = read(grammar, path, syntax);
  const sites = readSites(structure, captures, grammar.rules, bases);
  const { text, tree } = syntax;
  // What a rewrite blanks out can still matter to other files.
  const written = tree.text === text ? source : new SourceText(text, captures);
  // After a syntax error nobody can say where a body ends, so all of the text counts.
  const surface = file.errorLine === undefined ? written.surface() : { surface: hashOf(text) };
  const account = accountOf(text, grammar, structure, captures, sites);
  return { file, sites, account, regions: structure.regions, ...surface };
}

/** All that other files can ask for. */
export const readWithoutSites = (grammar: Grammar, path: string, syntax: Syntax): ParsedFile =>
  read(grammar, path, syntax).file;

interface Reading {
  readonly file: ParsedFile;
  readonly structure: Structure;
  readonly captures: Captures;
  readonly source: SourceText;
  readonly bases: readonly BaseUse[];
}

function read({ rules, query }: Grammar, path: string, { text, tree, matches }: Syntax): Reading {
  if (tree.depth >= MAX_TREE_DEPTH) throw new RangeError("nested too deeply");
  const captures = new Captures(query, tree, matches ?? query.match(tree));
  const source = new SourceText(tree.text, captures);
  const structure = new Structure(path, rules, captures, source);
  const { scope, namespace, extensions, imports } = structure;
  const errorLine = firstError(tree.rootNode)?.startPosition.row;
  const bases = readBases(structure, captures);
  const file: ParsedFile = {
    path,
    scope,
    namespace,
    declarations: structure.declarations.all,
    extensions,
    imports,
    lookups: readLookups(structure, captures),
    ...readImportStatements(text, captures),
    errorLine: errorLine === undefined ? undefined : errorLine + 1,
    detail: rules.fileDetailOf?.(captures, structure.regions, (node) => structure.expressions.of(node)),
  };
  return { file, structure, captures, source, bases };
}

/** Grammars also miss hidden tokens, such as a last line's end, and nothing is wrong with such code. */
function firstError(node: Node): Node | undefined {
  if (node.isMissing) return node;
  if (!node.hasError) return undefined;
  for (const child of node.children) {
    const error = firstError(child);
    if (error) return error;
  }
  return node.isError ? node : undefined;
}
