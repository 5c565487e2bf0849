// What the linker sees of a file. One symbol may hold several overloads, some with a body and some without.
import type { Declaration, ParsedFile } from "../../syntax/parsed-file.js";
import type { Node } from "../../syntax/tree/tree.js";
import { fullNameOf } from "../syntax-only/full-names.js";

/** One declarator of a function or a variable. */
export interface Shape {
  readonly isDefinition: boolean;
  /** Whether other files can link to it. They cannot if it is `static`, or in a nameless namespace. */
  readonly isLinked: boolean;
  /** These two are only for a method in the body of its class. */
  readonly isConst: boolean;
  readonly saysVirtual: boolean;
  /** The types of its parameters, without qualifiers, and with a star for a pointer. A variable has none. */
  readonly parameters: readonly string[] | undefined;
}

/** The `detail` of a file: by the line and column of a name. */
export type Shapes = ReadonlyMap<string, Shape>;

export interface Linkable extends Shape {
  readonly declaration: Declaration;
  readonly fullName: string;
  readonly line: number;
}

export const placeKey = (line: number, column: number): string => `${line}:${column}`;

export const shapeAt = ({ detail }: ParsedFile, line: number, column: number): Shape | undefined =>
  (detail as Shapes).get(placeKey(line, column));

const linkables = new WeakMap<ParsedFile, readonly Linkable[]>();

export function linkablesIn(file: ParsedFile): readonly Linkable[] {
  const known =
    linkables.get(file) ??
    file.declarations.flatMap((declaration) =>
      declaration.places.flatMap(({ line, column }) => {
        const shape = shapeAt(file, line, column);
        const fullName = shape?.isLinked && fullNameOf(declaration);
        return shape && fullName ? { ...shape, declaration, fullName, line } : [];
      }),
    );
  linkables.set(file, known);
  return known;
}

/** Nothing for a local or a plain field. */
export function shapeOf(node: Node, parameters: Node | undefined): Shape | undefined {
  let [isMember, isNameless] = [false, false];
  for (let outer = node.parent; outer; outer = outer.parent) {
    if (outer.type === "compound_statement" && !isMember) return undefined;
    isNameless ||= outer.type === "compound_statement";
    isNameless ||= outer.type === "namespace_definition" && !outer.childForFieldName("name");
    isMember ||= outer.type === "field_declaration_list";
  }
  const storage = node.namedChildren.flatMap(({ type, text }) => (type === "storage_class_specifier" ? text : []));
  const isStatic = storage.includes("static");
  if (isMember && !isStatic && !parameters) return undefined;
  const isDefinition = parameters
    ? node.type === "function_definition" && !node.namedChildren.some(({ type }) => type === "pure_virtual_clause")
    : !isMember && !storage.includes("extern");
  const suffixes = isMember ? (parameters?.parent?.namedChildren.map(({ text }) => text) ?? []) : [];
  const prefix = isMember && parameters ? node.text.slice(0, parameters.startIndex - node.startIndex) : "";
  return {
    isDefinition,
    isLinked: !isNameless && (isMember || !isStatic),
    isConst: suffixes.includes("const"),
    saysVirtual: /\bvirtual\b/.test(prefix) || suffixes.includes("override"),
    parameters: parameters && typesIn(parameters),
  };
}

function typesIn(parameters: Node): string[] {
  const typeOf = (parameter: Node): string =>
    (parameter.childForFieldName("type") ?? parameter).text.replace(/\w+::|\s/g, "") +
    (/[*[]/.test(parameter.childForFieldName("declarator")?.text ?? "") ? "*" : "");
  const types = parameters.namedChildren.filter(({ type }) => type !== "comment").map(typeOf);
  return String(types) === "void" ? [] : types;
}
