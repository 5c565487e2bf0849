import { SyntaxKind as Kind } from "typescript/ast";
import { cleanDoc, MAX_SIGNATURE } from "../../../model/signatures.js";
import { clip } from "../../../model/words.js";
import { valueHeldBy } from "./aliases.js";
import { propertyDefinedBy } from "./descriptors.js";
import { bindingRoot, finalValueOf, isFunctionValue, type SyntaxNode } from "./nodes.js";

const MAX_VALUE = 60;
const LITERAL_OR_COMMENT = /("(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|`[^`]*`)|\/\*[\s\S]*?(?:\*\/|$)|\/\/.*/g;
/** Whatever `oneLine` may have to change. */
const UNTIDY = /[^\S ]|\/[/*]| [ )\]]|[(<[] |[=:,] \||, >|[,;] }/;

/** The statement that a declaration is, or is the only part of: it carries the keywords and the doc comment. */
export function statementOf(node: SyntaxNode): SyntaxNode {
  const parent = node.parent;
  if (parent.kind === Kind.ExpressionStatement) return parent;
  const isOnlyVariable = parent.kind === Kind.VariableDeclarationList && parent.declarations?.length === 1;
  return isOnlyVariable && parent.parent.kind === Kind.VariableStatement ? parent.parent : node;
}

/** A declaration as written, on one line, without its decorators, comments and body. */
export function signatureOf(node: SyntaxNode): string {
  const text = node.getSourceFile().text;
  const read = (start: number, end: number): string => oneLine(text.slice(start, Math.min(end, start + 4000)));
  const keyword = variableKeyword(node);
  if (node.kind === Kind.BindingElement) return clip(`${keyword}{ ${read(node.getStart(), node.end)} }`, MAX_SIGNATURE);
  const start = decoratorNodesOf(node).at(-1)?.end ?? node.getStart();
  const held = node.kind === Kind.EnumMember ? undefined : valueHeldBy(node);
  const value = finalValueOf(held);
  let signature: string;
  if (!held || !value) signature = read(start, endOfHead(node));
  else if (isFunctionValue(value) || value.kind === Kind.ClassExpression) signature = read(start, endOfHead(value));
  else signature = `${read(start, held.pos)} ${clip(read(held.pos, held.end), MAX_VALUE)}`;
  const bare = signature.replace(/^export (?!default|=)/, "").replace(/\s*(=>|[{;,])$/, "");
  return clip(keyword + bare, MAX_SIGNATURE);
}

function variableKeyword(node: SyntaxNode): string {
  const list = bindingRoot(node).parent;
  if (list.kind !== Kind.VariableDeclarationList) return "";
  return `${oneLine(list.getSourceFile().text.slice(list.getStart(), list.declarations?.pos))} `;
}

const decoratorNodesOf = ({ modifiers }: SyntaxNode): SyntaxNode[] =>
  modifiers?.filter(({ kind }) => kind === Kind.Decorator) ?? [];

export const decoratorsOf = (node: SyntaxNode): string[] =>
  decoratorNodesOf(node).map((each) => oneLine(each.getText()));

function endOfHead(node: SyntaxNode): number {
  return node.body?.pos ?? node.members?.pos ?? propertyDefinedBy(node)?.descriptor.pos ?? node.end;
}

function oneLine(text: string): string {
  if (!UNTIDY.test(text)) return text.trim();
  return text
    .replace(LITERAL_OR_COMMENT, (_, literal: string | undefined) => literal ?? " ")
    .replace(/([\w\]>)'"])\s*\n\s*(?=(readonly )?[\w$]+\??[:(])/g, "$1; ")
    .replace(/\s+/g, " ")
    .replace(/([=:,<]) \| /g, "$1 ")
    .replace(/([(<[]) /g, "$1")
    .replace(/, ([)>\]])| ([)\]])/g, "$1$2")
    .replace(/[,;] }/g, " }")
    .trim();
}

/** The JSDoc block, or else the run of comments, that stands right above a declaration. */
export function docOf(node: SyntaxNode): string {
  const statement = statementOf(node);
  const trivia = node.getSourceFile().text.slice(statement.pos, statement.getStart());
  if (!trivia.includes("/")) return "";
  // A comment on the line of the code before belongs to that code.
  const own = statement.pos === 0 ? trivia : trivia.replace(/^[ \t]*(\/\/.*|\/\*.*\*\/[ \t]*)\n/, "\n");
  const comments = [...own.matchAll(/\/\*[\s\S]*?\*\/|(?:\/\/.*\n[ \t]*)+/g)];
  const comment = comments.findLast(([text]) => text.startsWith("/**")) ?? comments.at(-1);
  if (!comment) return "";
  const [text] = comment;
  const gap = own.slice(comment.index + text.trimEnd().length);
  const isHeader = !text.startsWith("/**") || statement.pos === 0;
  if (isHeader && /\n\s*\n/.test(gap)) return "";
  return cleanDoc(text.trimEnd());
}
