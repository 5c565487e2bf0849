// Written types as trees, for telling whether two methods have the same signature.

import type { Expression } from "../../syntax/parsed-file.js";
import type { Node } from "../../syntax/tree/tree.js";

/** A word, a named type that is yet to be resolved, or a list of shapes. */
export type Shape = string | Expression | readonly Shape[];

/** What is kept of a method or a type besides its symbol. */
export interface GoDetail {
  readonly shape: Shape;
  /** Set for an interface that lists types, and so is a constraint. */
  readonly listsTypes?: boolean;
}

type Read = (node: Node) => Expression;

const childrenOf = (node: Node | null): Node[] =>
  (node?.namedChildren ?? []).filter((child): child is Node => child !== null && !child.isExtra);

export function detailOf(definition: Node, read: Read): GoDetail | undefined {
  const type = definition.type === "interface_type" ? definition : definition.childForFieldName("type");
  if (definition.type === "method_declaration" || definition.type === "method_elem")
    return { shape: signatureOf(definition, read) };
  if (definition.type === "type_alias" && type) return { shape: shapeOf(type, read) };
  if (type?.type !== "interface_type") return undefined;
  const isEmbedded = (element: Node): boolean =>
    element.namedChildCount === 1 &&
    /^(type_identifier|qualified_type|generic_type|pointer_type)$/.test(element.firstChild?.type ?? "");
  return { shape: "", listsTypes: childrenOf(type).some((each) => each.type === "type_elem" && !isEmbedded(each)) };
}

function signatureOf(node: Node, read: Read): Shape {
  const listed = (list: Node | null): Shape[] =>
    list && list.type !== "parameter_list"
      ? [shapeOf(list, read)]
      : childrenOf(list).flatMap((parameter) => {
          const type = parameter.childForFieldName("type");
          const shape = type ? shapeOf(type, read) : "";
          const count = parameter.childrenForFieldName("name").filter((name) => name?.isNamed).length || 1;
          return Array<Shape>(count).fill(parameter.type === "parameter_declaration" ? shape : ["...", shape]);
        });
  return ["func", listed(node.childForFieldName("parameters")), listed(node.childForFieldName("result"))];
}

function shapeOf(node: Node, read: Read): Shape {
  const children = childrenOf(node);
  switch (node.type) {
    case "type_identifier":
    case "qualified_type":
      return read(node);
    case "function_type":
      return signatureOf(node, read);
    case "parenthesized_type":
    case "type_elem":
      return children[0] ? shapeOf(children[0], read) : "";
    case "interface_type":
    case "struct_type":
      return node.text.replace(/[\s;]+/g, "");
    case "channel_type":
      return [
        node.text.match(/^(<-)?\s*chan\s*(<-)?/)?.[0].replace(/\s/g, "") ?? "",
        ...children.map((each) => shapeOf(each, read)),
      ];
    default:
      return children.length === 0 ? node.text : [node.type, ...children.map((each) => shapeOf(each, read))];
  }
}
