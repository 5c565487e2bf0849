// What the syntax alone shows of Vue's Options API.
import { SyntaxKind as Kind } from "typescript/ast";
import { declaredName, dottedName, isFunctionKind, type SyntaxNode, unwrap } from "./nodes.js";

export const MAY_HOLD_OPTIONS = /\b(methods|computed|mixins)\s*:|\bdefine(Nuxt)?Component\b|\bVue\b|\bdata\s*\(\)/;
export const DEFINES_COMPONENT = /^((\w+\.)?define(Nuxt)?Component|\w+\.extend)$/;

/** Options that count for a whole application. */
export type SetUp = "root" | "mixin";

export function setUpBy({ kind, expression, arguments: given }: SyntaxNode): SetUp | undefined {
  if (!given) return undefined;
  const name = dottedName(expression) ?? "";
  if (kind === Kind.NewExpression ? name === "Vue" : /^(Vue\.)?create(SSR)?App$/.test(name)) return "root";
  return expression?.name?.text === "mixin" ? "mixin" : undefined;
}

function holderOf(value: SyntaxNode): SyntaxNode {
  return unwrap(value.parent) === unwrap(value) ? holderOf(value.parent) : value.parent;
}

export function isOptions(object: SyntaxNode): boolean {
  if (object.kind !== Kind.ObjectLiteralExpression) return false;
  const holder = holderOf(object);
  const callee = dottedName(holder.expression) ?? "";
  if (
    holder.arguments &&
    (/Component$|^Vue\./.test(callee) ? DEFINES_COMPONENT.test(callee) : setUpBy(holder) === "root")
  )
    return true;
  if (holder.kind === Kind.ExportAssignment && /\.vue\./i.test(holder.getSourceFile().path)) return true;
  // Other code has a list of `methods` too, as a route does.
  return [...(object.properties ?? [])].some(({ kind, name, initializer }) =>
    name?.text === "data"
      ? kind === Kind.MethodDeclaration && holder.kind === Kind.ExportAssignment
      : name?.text === "mixins" ||
        (/^(methods|computed)$/.test(name?.text ?? "") && initializer?.kind === Kind.ObjectLiteralExpression),
  );
}

const isOption = (entry: SyntaxNode, name: string): boolean =>
  declaredName(entry.name) === name && isOptions(entry.parent);

/** Whether an entry is a component's `props` or `data`, written as an object. */
export const holdsState = (entry: SyntaxNode): boolean =>
  entry.initializer?.kind === Kind.ObjectLiteralExpression && (isOption(entry, "props") || isOption(entry, "data"));

/** Whether an entry is a prop, or one of the component's data. */
export function isState(entry: SyntaxNode): boolean {
  const holder = holderOf(entry.parent);
  if (holder.kind === Kind.PropertyAssignment) return holdsState(holder);
  const made = holder.kind === Kind.ReturnStatement ? holder.parent.parent : holder;
  return isFunctionKind(made.kind) && isOption(made.kind === Kind.MethodDeclaration ? made : made.parent, "data");
}
