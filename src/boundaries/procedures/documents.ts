// The operations in a GraphQL document, and the root fields that they select.
import { GraphQLError } from "graphql/error/GraphQLError.js";
import type { DocumentNode, SelectionSetNode } from "graphql/language/ast.js";
import { parse } from "graphql/language/parser.js";

export interface Operation {
  /** Empty if it has none. */
  readonly name: string;
  /** Such as `Query.user`. */
  readonly fields: readonly string[];
}

export const fieldName = (type: string, field: string): string =>
  `${type.charAt(0).toUpperCase()}${type.slice(1)}.${field}`;

/** A text that is no document has none. */
export function operationsIn(text: string): Operation[] {
  if (!/^\s*\{|\b(query|mutation|subscription)\b[^{}]*\{/.test(text)) return [];
  try {
    return operationsOf(parse(text, { noLocation: true }));
  } catch (error) {
    if (error instanceof GraphQLError || error instanceof RangeError) return [];
    throw error;
  }
}

/** Any part may be missing from a document that was written down already parsed. */
export function operationsOf({ definitions = [] }: Partial<DocumentNode>): Operation[] {
  const namesIn = (set: SelectionSetNode | undefined, spread: Set<string>): string[] =>
    (set?.selections ?? []).flatMap((selection) => {
      if (selection.kind === "InlineFragment") return namesIn(selection.selectionSet, spread);
      const name = selection.name?.value;
      if (selection.kind === "Field") return name && !name.startsWith("_") ? name : [];
      if (spread.has(name)) return [];
      spread.add(name);
      return definitions.flatMap((each) =>
        each.kind === "FragmentDefinition" && each.name?.value === name ? namesIn(each.selectionSet, spread) : [],
      );
    });
  return definitions.flatMap((each) => {
    if (each.kind !== "OperationDefinition") return [];
    const fields = namesIn(each.selectionSet, new Set()).map((field) => fieldName(`${each.operation}`, field));
    return { name: each.name?.value ?? "", fields };
  });
}
