// What the linker sees of a file. One symbol may hold several overloads, some with a body and some without.
import type { Declaration, ParsedFile } from "../../syntax/parsed-file.js";
import type { Node } from "../../syntax/tree/tree.js";
import { fullNameOf } from "../syntax-only/full-names.js";

/** One declarator of a function or a variable. */
export interface Shape {
  readonly isDefinition: boolean;
  /** The types of its parameters, without qualifiers. A variable has none. */
  readonly parameters: readonly string[] | undefined;
}

/** The `detail` of a file: by the line and column of a name. What is `static` or in a nameless namespace is left out. */
export type Shapes = ReadonlyMap<string, Shape>;

export interface Linkable extends Shape {
  readonly declaration: Declaration;
  readonly fullName: string;
  readonly line: number;
}

export const placeKey = (line: number, column: number): string => `${line}:${column}`;

const linkables = new WeakMap<ParsedFile, readonly Linkable[]>();

export function linkablesIn(file: ParsedFile): readonly Linkable[] {
  const known =
    linkables.get(file) ??
    file.declarations.flatMap((declaration) =>
      declaration.places.flatMap(({ line, column }) => {
        const shape = (file.detail as Shapes).get(placeKey(line, column));
        const fullName = shape && fullNameOf(declaration);
        return shape && fullName ? { ...shape, declaration, fullName, line } : [];
      }),
    );
  linkables.set(file, known);
  return known;
}

/** Nothing for what no other file can define or link to, such as a plain field. */
export function shapeOf(node: Node, parameters: Node | undefined): Shape | undefined {
  let isMember = false;
  for (let outer = node.parent; outer; outer = outer.parent) {
    if (outer.type === "compound_statement") return undefined;
    if (outer.type === "namespace_definition" && !outer.childForFieldName("name")) return undefined;
    isMember ||= outer.type === "field_declaration_list";
  }
  const storage = node.namedChildren.flatMap(({ type, text }) => (type === "storage_class_specifier" ? text : []));
  if (storage.includes("static") ? !isMember : isMember && !parameters) return undefined;
  const isDefinition = parameters
    ? node.type === "function_definition" && !node.namedChildren.some(({ type }) => type === "pure_virtual_clause")
    : !isMember && !storage.includes("extern");
  return { isDefinition, parameters: parameters && typesIn(parameters) };
}

function typesIn(parameters: Node): string[] {
  const types = parameters.namedChildren
    .filter(({ type }) => type !== "comment")
    .map((each) => (each.childForFieldName("type") ?? each).text.replace(/\w+::|\s/g, ""));
  return parameters.text.replace(/\s/g, "") === "(void)" ? [] : types;
}
