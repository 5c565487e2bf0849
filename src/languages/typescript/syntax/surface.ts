import { SyntaxKind as Kind, NodeFlags } from "typescript/ast";
import type { Surface } from "../../../model/facts.js";
import { type PartStart, SurfaceBuilder } from "../../../syntax/surface.js";
import { bindingRoot, isFunctionKind, isJavaScript, type SyntaxFile, type SyntaxNode } from "./nodes.js";
import type { Outline } from "./outline.js";
import { type LinkingPart, linkingPartsOf, membersOf, topLevelPartOf } from "./surface-parts.js";
import { wrappedParametersOf } from "./wrappers.js";
import { functionAround } from "./writes.js";

const LOADS_A_MODULE = /\b(import|require)\b/;
const COMMENT = /\/\*[\s\S]*?\*\/|\/\/.*/g;
const DIRECTIVE = /^\/\/\/\s*<|@jsx/;
/** Declaration files export without saying so, and a component's names belong to its template too. */
const PLAIN_MODULE = /(?<!\.d(\.\w+)?)\.[cm]?tsx?$/i;
/** In any other file, the compiler's offsets are not those of the text on disk. */
const PLAIN_SCRIPT = /\.[cm]?[jt]sx?$/i;
const MARKUP: ReadonlySet<Kind> = new Set([Kind.JsxElement, Kind.JsxSelfClosingElement, Kind.JsxFragment]);
const LITERALS: ReadonlySet<Kind> = new Set([
  Kind.NullKeyword,
  Kind.TrueKeyword,
  Kind.FalseKeyword,
  Kind.NumericLiteral,
  Kind.StringLiteral,
]);
const VARIABLES: ReadonlySet<Kind> = new Set([Kind.VariableDeclaration, Kind.Parameter, Kind.BindingElement]);

/**
 * Hashes what other files can observe: the text up to `end` without comments and sealed bodies, and the ids declared in it.
 * While this stays the same, an edit cannot move an edge in any other file.
 */
export function surfaceOf(file: SyntaxFile, path: string, outline: Outline, end: number): Surface {
  const text = file.text.slice(0, end);
  const javascript = isJavaScript(file);
  const isPlain = PLAIN_MODULE.test(path) && !isGlobal(file);
  const builder = new SurfaceBuilder();
  const imports: [start: number, end: number, specifier: string][] = [];
  const parts: string[] = [];
  let copiedUpTo = 0;
  // An assignment to a member that is an alias changes where other files' calls of it go.
  const rivalWrites = [...new Set([...outline.rivalWrites.values()].flat())].map((index) =>
    file.getOrCreateNodeAtIndex(index),
  );
  const holdsRivalWrite = ({ pos, end }: SyntaxNode): boolean =>
    rivalWrites.some((write) => write.pos >= pos && write.end <= end);

  // After `let pet: Cat | Dog = new Cat()`, `() => pet` gives a `Cat` unless some inner function assigns to `pet`.
  function isAssignedFurtherIn(node: SyntaxNode): boolean {
    const writers = VARIABLES.has(node.kind) && outline.writers.get(node.name?.text ?? "");
    if (!writers || bindingRoot(node).parent.flags & NodeFlags.Const) return false;
    const home = functionAround(node);
    if (home !== file && isSealed(home, text)) return false;
    return [...writers].some((index) => {
      const { pos, end } = file.getOrCreateNodeAtIndex(index);
      return index !== home.index && pos >= home.pos && end <= home.end;
    });
  }

  // Between literals, anything that looks like a comment is one. Line breaks stay, as they can end a statement.
  function copyCodeUpTo(offset: number): void {
    const code = text.slice(copiedUpTo, offset).replace(COMMENT, (comment, at: number) => {
      const carriesTypes = javascript && comment.startsWith("/**") && comment.includes("@");
      if (carriesTypes || DIRECTIVE.test(comment)) return comment;
      builder.hide(copiedUpTo + at, copiedUpTo + at + comment.length);
      return comment.includes("\n") ? "\n" : " ";
    });
    const spaced = code.replace(/\s+/g, (space) => (space.includes("\n") ? "\n" : " "));
    parts.push(copiedUpTo === 0 ? spaced.trimStart() : spaced);
  }

  function visit(node: SyntaxNode): void {
    const kind = node.kind;
    if (node.pos >= end) return;
    if (kind >= Kind.StringLiteral && kind <= Kind.TemplateTail) {
      const start = node.getStart();
      // Types that come from JSDoc point back into a comment, which is copied whole.
      if (start < copiedUpTo || (javascript && isInsideComment(node))) return;
      copyCodeUpTo(start);
      parts.push(text.slice(start, node.end));
      copiedUpTo = node.end;
    }
    if (kind <= Kind.LastToken) return;
    const id = outline.declared.get(node.index)?.id;
    if (id !== undefined) parts.push(id);
    // Whether a variable is an alias depends on assignments, which may lie in sealed bodies.
    if (outline.aliases.has(node.index)) parts.push(`= ${node.name?.text}`);
    // So does which of its parameters a function wraps.
    if (id !== undefined && !javascript && isFunctionKind(kind)) parts.push(...wrappedParametersOf(node).map(String));
    // A parameter's own name refers to nothing.
    const parameter = isPlain && kind === Kind.Parameter && !node.modifiers ? node.name : undefined;
    if (parameter?.text) builder.hide(parameter.end - parameter.text.length, parameter.end);
    if (isAssignedFurtherIn(node)) parts.push("assigned");
    const isClosed = !javascript && isFunctionKind(kind) && isSealed(node, text) && !holdsRivalWrite(node);
    if (isClosed && !node.type) parts.push(...new Set(fixedResultsOf(node)));
    const sealed = isClosed ? node.body : undefined;
    const members = isPlain && node.parent === file ? membersOf(node) : undefined;
    node.forEachChild((child) => {
      if (members && child.pos >= members.start) return visitApart(child, members.partOf(child));
      if (child !== sealed) return visit(child);
      copyCodeUpTo(child.pos);
      builder.hide(child.pos, child.end);
      copiedUpTo = child.end;
    });
  }

  function writeUpTo(offset: number): void {
    copyCodeUpTo(offset);
    copiedUpTo = offset;
    builder.write(parts.splice(0).join("\0").trim());
  }

  /** A statement or a member is written by itself, so that its text is the same whatever comes and goes beside it. */
  function visitApart(node: SyntaxNode, part: Omit<PartStart, "start"> | undefined): void {
    if (node.pos >= end) return;
    const start = node.getStart();
    writeUpTo(start);
    const isPart = part && !holdsRivalWrite(node) && !writesAtOnce(node);
    if (isPart) builder.open({ ...part, start });
    visit(node);
    writeUpTo(node.end);
    if (isPart) builder.close(node.end);
  }

  function visitStatement(statement: SyntaxNode): void {
    const linking = statement.pos < end ? linkingPartsOf(statement) : undefined;
    if (linking) writeLinking(statement, linking);
    else visitApart(statement, topLevelPartOf(statement));
  }

  function writeLinking(statement: SyntaxNode, linking: readonly LinkingPart[]): void {
    writeUpTo(statement.getStart());
    const specifier = statement.moduleSpecifier?.text;
    if (specifier !== undefined) imports.push([copiedUpTo, statement.end, specifier]);
    for (const { node, words, ...part } of linking) {
      const start = node.getStart();
      builder.hide(copiedUpTo, start);
      builder.open({ ...part, start });
      builder.write(words);
      builder.close(node.end);
      copiedUpTo = node.end;
    }
    builder.hide(copiedUpTo, statement.end);
    copiedUpTo = statement.end;
  }

  if (isPlain) file.forEachChild(visitStatement);
  else visit(file);
  writeUpTo(text.length);
  const { surface, isolated } = builder.finish(imports);
  return PLAIN_SCRIPT.test(path) ? { surface, isolated } : { surface };
}

/** Whether loading it writes to something, which can declare a member, narrow a variable or give an array its type. */
function writesAtOnce(node: SyntaxNode): boolean {
  const { kind, parent } = node;
  if (kind === Kind.TypeAliasDeclaration || kind === Kind.InterfaceDeclaration) return false;
  const isInvoked = parent.expression === node || kind === Kind.ClassStaticBlockDeclaration;
  if (isFunctionKind(kind) && !isInvoked) return false;
  const operator = node.operatorToken?.kind ?? Kind.Unknown;
  if (kind === Kind.ExpressionStatement || (operator >= Kind.FirstAssignment && operator <= Kind.LastAssignment))
    return true;
  if (kind === Kind.PropertyAccessExpression && /^(push|unshift)$/.test(node.name?.text ?? "")) return true;
  return node.forEachChild(writesAtOnce) ?? false;
}

function isInsideComment(node: SyntaxNode): boolean {
  for (let at = node; at.kind !== Kind.SourceFile; at = at.parent) {
    if (at.flags & (NodeFlags.JSDoc | NodeFlags.Reparsed)) return true;
  }
  return false;
}

/** A body is sealed when it cannot affect its function's type. Constructors can: they give fields their types. */
function isSealed(node: SyntaxNode, text: string): boolean {
  const { body, kind } = node;
  if (!body || LOADS_A_MODULE.test(text.slice(body.pos, body.end))) return false;
  // In `lazy(() => import("./chart").then(pick))`, the body of `pick` says which export is meant.
  if (node.parent.expression?.name?.text === "then" && LOADS_A_MODULE.test(node.parent.expression.getText()))
    return false;
  if (node.forEachChild((part) => part !== body && namesAValue(part))) return false;
  if (node.type || kind === Kind.SetAccessor) return true;
  // These return void whatever they do, whereas a function expression that always throws returns never.
  const inClass = node.parent.kind === Kind.ClassDeclaration;
  const isDeclared = kind === Kind.FunctionDeclaration || (kind === Kind.MethodDeclaration && inClass);
  if (node.asteriskToken || kind === Kind.Constructor) return false;
  return (isDeclared && resultsIn(body).every((result) => !result)) || fixedResultsOf(node) !== undefined;
}

/** What a function returns, if no other code in it can bear on the types of that: markup, `null` and plain literals. */
function fixedResultsOf({ body, parent }: SyntaxNode): string[] | undefined {
  // One that is called where it stands can narrow the variables around it.
  if (!body || parent.kind === Kind.ParenthesizedExpression || parent.expression?.body === body) return undefined;
  // Whether the end of a body can be reached bears on its type too.
  if (body.kind === Kind.Block && !body.forEachChild(({ kind }) => kind === Kind.ReturnStatement)) return undefined;
  const results = (body.kind === Kind.Block ? resultsIn(body) : [body]).map(fixedTypeOf);
  return results.every((result) => result !== undefined) ? results : undefined;
}

function fixedTypeOf(result: SyntaxNode | undefined): string | undefined {
  if (!result) return "nothing";
  if (result.kind === Kind.ParenthesizedExpression) return fixedTypeOf(result.expression);
  return MARKUP.has(result.kind) ? "markup" : LITERALS.has(result.kind) ? result.getText() : undefined;
}

/** In `function f(): typeof x { const x = … }`, the signature takes its type from the body. */
function namesAValue(node: SyntaxNode): boolean {
  const isComputedKey = node.kind === Kind.ComputedPropertyName && !isFunctionKind(node.parent.kind);
  return node.kind === Kind.TypeQuery || isComputedKey || (node.forEachChild(namesAValue) ?? false);
}

/** The values of a body's own `return` statements. */
function resultsIn(node: SyntaxNode, results: (SyntaxNode | undefined)[] = []): (SyntaxNode | undefined)[] {
  if (node.kind === Kind.ReturnStatement) results.push(node.expression);
  else if (!isFunctionKind(node.kind)) node.forEachChild((child) => void resultsIn(child, results));
  return results;
}

/** Whether files can be affected by this one without importing it. */
export function isGlobal(file: SyntaxFile): boolean {
  if (isScript(file) || file.moduleAugmentations.length > 0) return true;
  return file.forEachChild((statement) => statement.kind === Kind.NamespaceExportDeclaration) ?? false;
}

export function isScript(file: SyntaxFile): boolean {
  return !file.externalModuleIndicator && !file.commonJsModuleIndicator;
}
