// Written types, in C#'s flows. Global and implicit usings do not show in a file, so a dependency's type goes by its
// simple name: `HttpClient` is the framework's wherever the graph knows no class of the project for it.
import { childrenOf, type FlowBuilder, field } from "../../../syntax/flow/builder.js";
import { typeName } from "../../../syntax/flow/class-bodies.js";
import type { FlowExpression } from "../../../syntax/flow/flow.js";
import type { Node } from "../../../syntax/tree/tree.js";

/** Those that stand for what they hold, once that is awaited or taken out. */
const HOLDERS = /^(Task|ValueTask|Lazy)$/;

/** `Get` of `Get<T>`. */
export const nameIn = (node: Node): Node => (node.type === "generic_name" ? (childrenOf(node)[0] ?? node) : node);

export const typeArgumentsOf = (node: Node | undefined): Node[] =>
  node?.type === "generic_name" ? childrenOf(childrenOf(node)[1]) : [];

/** The class that a name means. `spelled` gives the class's name for the written one. */
export function classNamedBy(node: Node, b: FlowBuilder, spelled = (name: string): string => name): FlowExpression {
  const name = nameIn(field(node, "name") ?? node);
  const qualifier = field(node, "qualifier")?.text.replace(/^global::/, "");
  // The qualifier is not looked up: in `Cart.CartBase` it is generated, whatever else the project calls `Cart`.
  return qualifier ? b.member(b.imported(qualifier), name, spelled(name.text)) : typeName(b, name, spelled(name.text));
}

/** The declared type of a value; nothing for one that no framework's object has. */
export function typeOf(node: Node | undefined, b: FlowBuilder): FlowExpression | undefined {
  if (node?.type === "nullable_type") return typeOf(field(node, "type"), b);
  if (!node || !/^(identifier|(generic|qualified|alias_qualified)_name)$/.test(node.type)) return undefined;
  return HOLDERS.test(nameIn(node).text) ? typeOf(typeArgumentsOf(node)[0], b) : classNamedBy(node, b);
}
