// Writes a template as a method of its component, so that the compiler resolves it: `@for (a of all) { {{ a.name }} }`
// becomes `for (const $_a of this.all) { $_a.name }`.
import * as ng from "@angular/compiler";
import { ExpressionWriter, HELPERS, localOf } from "./expressions.js";
import type { Known, Match } from "./scope.js";

type Locals = ReadonlySet<string>;
type Tag = ng.TmplAstElement | ng.TmplAstTemplate;

const LOOP = /^(ngFor|cdkVirtualFor)Of$/;
const isTag = (node: unknown): node is Tag => node instanceof ng.TmplAstElement || node instanceof ng.TmplAstTemplate;

export class TemplateWriter extends ExpressionWriter {
  private directives = 0;

  writeMethod(component: Known, nodes: readonly ng.TmplAstNode[]): void {
    this.write(`void function (this: typeof ${this.nameOf(component)}.prototype) { ${HELPERS}`, 0, "scaffolding");
    this.view(nodes, new Set());
    this.append("};");
  }

  /** Its `#references` and `@let` names are seen in all of it. */
  private view(nodes: readonly ng.TmplAstNode[], outer: Locals): void {
    const all = inSameView(nodes);
    const references = all.filter(isTag).flatMap((tag) => tag.references.map((reference) => ({ tag, reference })));
    const lets = all.filter((node) => node instanceof ng.TmplAstLetDeclaration);
    const locals = new Set([
      ...outer,
      ...[...references.map(({ reference }) => reference), ...lets].map(({ name }) => name),
    ]);
    this.append("{");
    for (const { tag, reference } of references) {
      this.explain(reference.name, reference.keySpan.start.offset);
      this.write(`const ${localOf(reference.name)} = ${this.referredBy(reference, tag)};`, 0, "scaffolding");
    }
    for (const node of nodes) this.node(node, locals);
    this.append("}");
  }

  private referredBy({ value }: ng.TmplAstReference, tag: Tag): string {
    const { type } =
      this.matchesOf(tag).find(
        ({ type, isGuess }) => !isGuess && (value === "" ? type.role === "Component" : type.exportAs.includes(value)),
      ) ?? {};
    if (type) return `new ${this.nameOf(type)}()`;
    const isPlain = value === "" && tag instanceof ng.TmplAstElement && /^\w+$/.test(tag.name);
    return isPlain && this.matchesOf(tag).length === 0 ? `document.createElement("${tag.name}")` : "0 as any";
  }

  private node(node: ng.TmplAstNode, locals: Locals): void {
    if (node instanceof ng.TmplAstBoundText || node instanceof ng.TmplAstBoundDeferredTrigger)
      this.statement(node.value, locals);
    else if (node instanceof ng.TmplAstLetDeclaration) this.declare(node.name, node.nameSpan, node.value, locals);
    else if (node instanceof ng.TmplAstIcu) this.nodes(Object.values({ ...node.vars, ...node.placeholders }), locals);
    else if (node instanceof ng.TmplAstContent) this.nodes(node.children, locals);
    else if (isTag(node)) this.tag(node, locals);
    else if (node instanceof ng.TmplAstIfBlock) this.branches(node.branches, locals);
    else if (node instanceof ng.TmplAstForLoopBlock) {
      this.loop(node.expression, locals);
      const inner = this.variables(
        [node.item, ...node.contextVariables],
        locals,
        (each) => each === node.item && "$item",
      );
      this.statement(node.trackBy, inner);
      this.view(node.children, inner);
      this.append("}");
      this.view(node.empty?.children ?? [], locals);
    } else if (node instanceof ng.TmplAstSwitchBlock) {
      this.statement(node.expression, locals);
      for (const { cases, children } of node.groups) {
        for (const { expression } of cases) if (expression) this.statement(expression, locals);
        this.view(children, locals);
      }
    } else if (node instanceof ng.TmplAstDeferredBlock) {
      this.nodes(
        [node.triggers, node.prefetchTriggers, node.hydrateTriggers].flatMap(({ when }) => when ?? []),
        locals,
      );
      for (const block of [node, node.placeholder, node.loading, node.error]) this.view(block?.children ?? [], locals);
    }
  }

  private nodes(nodes: readonly ng.TmplAstNode[], locals: Locals): void {
    for (const node of nodes) this.node(node, locals);
  }

  private branches([first, ...others]: readonly ng.TmplAstIfBlockBranch[], locals: Locals): void {
    if (!first) return;
    const { expression, expressionAlias, children } = first;
    this.append("{");
    if (expression) this.condition(expression, locals);
    this.append("{");
    this.view(
      children,
      this.variables(expressionAlias ? [expressionAlias] : [], locals, () => "$value"),
    );
    this.append(expression ? "} else {" : "} {");
    this.branches(others, locals);
    this.append("}}");
  }

  /** Tests a constant, which the compiler narrows by as it would by the expression. */
  private condition(expression: ng.AST, locals: Locals): void {
    this.append("const $value = ");
    this.expression(expression, locals);
    this.append("; if ($value)");
  }

  private loop(items: ng.AST, locals: Locals): void {
    this.append("for (const $item of ");
    this.expression(items, locals);
    this.append(") {");
  }

  private tag(tag: Tag, locals: Locals): void {
    const isElement = tag instanceof ng.TmplAstElement;
    // `<li *ngIf>` is a template around the element, and both list the element's attributes.
    const isShorthand = !isElement && tag.templateAttrs.length > 0;
    const inputs = isShorthand ? tag.templateAttrs : [...tag.attributes, ...tag.inputs];
    const outputs = isShorthand ? [] : tag.outputs;
    const bound = inputs.filter((input) => input instanceof ng.TmplAstBoundAttribute);
    this.useDirectives(tag, inputs, outputs);
    const control = isElement ? undefined : bound.find(({ name }) => name === "ngIf" || LOOP.test(name));
    for (const { value } of bound.filter((input) => input !== control)) this.statement(value, locals);
    // In `[(size)]="width"`, the handler is the input's own expression.
    for (const { handler } of outputs.filter(({ type }) => type !== ng.ParsedEventType.TwoWay)) {
      this.append(`((${localOf("$event")}: any) => {`);
      this.statement(handler, new Set([...locals, "$event"]));
      this.append("});");
    }
    if (isElement) {
      this.nodes(tag.children, locals);
      return;
    }
    const isIf = control?.name === "ngIf";
    this.append("{");
    if (control && isIf) this.condition(control.value, locals);
    if (control && !isIf) this.loop(control.value, locals);
    else this.append("{");
    const given = ({ value }: ng.TmplAstVariable): string | false =>
      control !== undefined && /^(|\$implicit|ngIf)$/.test(value) && (isIf ? "$value" : "$item");
    this.view(tag.children, this.variables(tag.variables, locals, given));
    this.append("}}");
  }

  private useDirectives(
    tag: Tag,
    inputs: readonly (ng.TmplAstTextAttribute | ng.TmplAstBoundAttribute)[],
    outputs: readonly ng.TmplAstBoundEvent[],
  ): void {
    const properties = inputs.filter(
      (input) =>
        input instanceof ng.TmplAstTextAttribute ||
        input.type === ng.BindingType.Property ||
        input.type === ng.BindingType.TwoWay,
    );
    for (const match of this.matchesOf(tag)) {
      const instance = `$directive${this.directives++}`;
      const { element, attrs } = ng.CssSelector.parse(match.type.selector ?? "")[0] ?? {};
      const start = tag.startSourceSpan.start.offset;
      const named = match.type.role === "Directive" ? inputs.find(({ name }) => name === attrs?.[0]) : undefined;
      const offset = named?.keySpan?.start.offset ?? start;
      this.explain(named?.name ?? element ?? "", offset);
      this.append(`const ${instance} = `);
      this.construct(match, ";", offset);
      for (const [side, all] of [
        ["inputs", properties],
        ["outputs", outputs],
      ] as const)
        for (const { name, keySpan } of all) {
          const member = this.context.scope.memberFor(match.type, side, name);
          if (member === undefined || !/^[\w$]+$/.test(member)) continue;
          this.explain(name, keySpan?.start.offset ?? start);
          this.write(`${instance}.${member};`, keySpan?.start.offset ?? start, match.isGuess ? "guess" : "exact");
        }
    }
  }

  private matchesOf(tag: Tag): Match[] {
    return this.context.scope.directivesOn(ng.createCssSelectorFromNode(tag));
  }

  /** Declares each with the value that it is given, or with none that is known. */
  private variables(
    all: readonly ng.TmplAstVariable[],
    outer: Locals,
    given: (each: ng.TmplAstVariable) => string | false,
  ): Locals {
    for (const each of all) {
      if (each.keySpan.toString() === each.name) this.explain(each.name, each.keySpan.start.offset);
      this.append(`const ${localOf(each.name)} = ${given(each) || "0 as any"};`);
    }
    return new Set([...outer, ...all.map(({ name }) => name)]);
  }

  private declare(name: string, span: ng.ParseSourceSpan, value: ng.AST, locals: Locals): void {
    this.explain(name, span.start.offset);
    this.append(`const ${localOf(name)} = `);
    this.statement(value, locals);
  }

  private statement(expression: ng.AST, locals: Locals): void {
    this.expression(expression, locals);
    this.append(";");
  }
}

/** The nodes, with those in their elements. A block or a template starts a view of its own. */
function inSameView(nodes: readonly ng.TmplAstNode[]): ng.TmplAstNode[] {
  return nodes.flatMap((node) =>
    node instanceof ng.TmplAstElement || node instanceof ng.TmplAstContent
      ? [node, ...inSameView(node.children)]
      : node,
  );
}
