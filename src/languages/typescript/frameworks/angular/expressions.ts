// Writes a template's expressions as TypeScript. Only names and the types that pass between them matter.
import * as ng from "@angular/compiler";
import type { Origin } from "../../components/addendum.js";
import type { Additions } from "../framework.js";
import type { Known, Match, TemplateScope } from "./scope.js";

/** What `async` does to a type. */
export const HELPERS =
  "let $async: <T>(source: { subscribe(next: (value: T) => void): unknown } | PromiseLike<T> | null | undefined) => T;";

/** A template's variable may have the name of a keyword, or of a class in its file. */
export const localOf = (name: string): string => `$_${name.replace(/[^\w$]/g, "_")}`;

export interface TemplateContext {
  readonly path: string;
  readonly additions: Additions;
  readonly scope: TemplateScope;
  /** The class that the uses belong to, if the template is in its file. */
  readonly owner: string | undefined;
  /** Turns a place in what was parsed into one in the file. */
  offsetOf(parsed: number): number;
}

export class ExpressionWriter {
  constructor(protected readonly context: TemplateContext) {}

  /** Starts the code of a name. No line break may come before what is only appended. */
  protected write(code: string, offset: number, trust: Origin["trust"] = "exact"): void {
    const { additions, offsetOf, owner } = this.context;
    additions.writer.write(code, offsetOf(offset), trust, owner);
  }

  protected append(code: string): void {
    this.context.additions.writer.append(code);
  }

  protected explain(text: string, offset: number): void {
    this.context.additions.writer.explain({ text, offset: this.context.offsetOf(offset) });
  }

  protected nameOf({ path, name, exportedAs }: Known): string {
    return path === this.context.path ? name : `${this.context.additions.moduleAt(path)}.${exportedAs}`;
  }

  protected construct({ type, isGuess }: Match, member: string, offset: number): void {
    this.write(`new ${this.nameOf(type)}()${member}`, offset, isGuess ? "guess" : "exact");
  }

  protected expression(node: ng.AST, locals: ReadonlySet<string>): void {
    const parts = (...all: (string | ng.AST | readonly ng.AST[])[]): void => {
      for (const part of all) {
        if (typeof part === "string") this.append(part);
        else if (part instanceof ng.AST) this.expression(part, locals);
        else for (const each of part) parts(each, ",");
      }
    };
    if (node instanceof ng.ASTWithSource) parts(node.ast);
    else if (node instanceof ng.PropertyRead || node instanceof ng.SafePropertyRead) this.read(node, locals);
    else if (node instanceof ng.ThisReceiver || node instanceof ng.ImplicitReceiver) parts("this");
    else if (node instanceof ng.Call && isBare(node.receiver, "$any")) parts("([", node.args, "] as any)");
    else if (node instanceof ng.Call) parts(node.receiver, "(", node.args, ")");
    else if (node instanceof ng.SafeCall) parts(node.receiver, "?.(", node.args, ")");
    else if (node instanceof ng.KeyedRead) parts(node.receiver, "[", node.key, "]");
    else if (node instanceof ng.SafeKeyedRead) parts(node.receiver, "?.[", node.key, "]");
    else if (node instanceof ng.NonNullAssert || node instanceof ng.ParenthesizedExpression) parts(node.expression);
    else if (node instanceof ng.PrefixNot) parts("(!", node.expression, ")");
    else if (node instanceof ng.Conditional) parts("(", node.condition, " ? ", node.trueExp, " : ", node.falseExp, ")");
    else if (node instanceof ng.Binary && !(node instanceof ng.Unary))
      parts("((", node.left, `) ${node.operation} `, node.right, ")");
    else if (node instanceof ng.LiteralPrimitive)
      parts(`(${JSON.stringify(node.value)?.replace(/[\u2028\u2029]/g, " ")})`);
    else if (node instanceof ng.LiteralArray) parts("[", node.expressions, "]");
    else if (node instanceof ng.ArrowFunction) {
      const names = node.parameters.map(({ name }) => name);
      this.append(`((${names.map(localOf).join(", ")}) => `);
      this.expression(node.body, new Set([...locals, ...names]));
      this.append(")");
    } else if (node instanceof ng.BindingPipe) {
      const pipe = this.context.scope.pipeNamed(node.name);
      if (pipe) {
        this.explain(node.name, node.nameSpan.start);
        this.construct(pipe, ".transform", node.nameSpan.start);
        parts("(", [node.exp, ...node.args], ")");
      } else if (node.name === "async") parts("$async(", node.exp, ")");
      else if (node.name === "slice") parts("(", node.args, node.exp, ")");
      else parts("([", [node.exp, ...node.args], "] as any)");
    } else parts("([", childrenOf(node), "] as any)");
  }

  private read({ receiver, name, nameSpan }: ng.PropertyRead | ng.SafePropertyRead, locals: ReadonlySet<string>): void {
    if (receiver instanceof ng.ImplicitReceiver && locals.has(name)) {
      this.explain(name, nameSpan.start);
      this.write(localOf(name), nameSpan.start);
      return;
    }
    this.expression(receiver, locals);
    // In the middle of an edit, a dot may have no name after it.
    if (name !== "") this.write(`.${name}`, nameSpan.start);
  }
}

const isBare = (node: ng.AST, name: string): boolean =>
  node instanceof ng.PropertyRead && node.receiver instanceof ng.ImplicitReceiver && node.name === name;

function childrenOf(node: ng.AST): ng.AST[] {
  return Object.values(node)
    .flat()
    .filter((part) => part instanceof ng.AST);
}
