import { DEPENDENCY_PREFIX } from "../../model/dependencies.js";
import type { Relations, RelationsRequest } from "../../query/relations/relations.js";
import { heading } from "../reply.js";

const SHOWN_NAMES = 12;

function firstOf(items: readonly string[], total: number): string {
  const shown = items.slice(0, SHOWN_NAMES);
  return shown.join(", ") + (total > shown.length ? `, +${total - shown.length} more` : "");
}

/** One line of names, unless the list was asked for. */
export function renderDependencies(
  { dependencies = [], dependencies_total = 0 }: Relations,
  input: RelationsRequest,
): string[] {
  if (!input.kinds?.includes("dependencies")) {
    const names = dependencies.map(({ id }) => id.slice(DEPENDENCY_PREFIX.length));
    return names.length === 0 ? [] : [`dependencies: ${firstOf(names, dependencies_total)}`];
  }
  if (dependencies_total === 0) return ["no dependencies"];
  return [
    heading("dependencies", dependencies.length, dependencies_total, input),
    ...dependencies.flatMap(({ id, lines, line_texts, inferred }) => [
      ` ${id}${inferred ? " [inferred]" : ""}${lines.length > SHOWN_NAMES ? ` (${SHOWN_NAMES} of ${lines.length} lines)` : ""}`,
      ...lines.slice(0, SHOWN_NAMES).map((line, at) => `  ${line}: ${line_texts[at]}`),
    ]),
  ];
}

export function renderUsedNames({ node, used_names = {} }: Relations): string[] {
  const shortened = (id: string): string =>
    id.startsWith(`${node.id}#`) ? id.slice(node.id.length + 1) : id.slice(DEPENDENCY_PREFIX.length);
  const names = Object.entries(used_names).map(([id, sites]) => `${shortened(id)} ${sites}`);
  return names.length === 0 ? [] : [`sites by name: ${firstOf(names, names.length)}`];
}
