import { isCalledToken } from "./macro-tokens.js";

/** `anchor` gives a site its line, and `name` is absent when the callee has none, as in `make()()`. */
export function findCallSites(tree) {
  const written = tree.descendantsOfType(["call_expression", "macro_invocation"]).map((node) => {
    const callee = node.childForFieldName("function") ?? node.childForFieldName("macro");
    const name = finalName(callee);
    return { anchor: name ?? callee, name };
  });
  const inMacros = tree
    .descendantsOfType(["token_tree", "token_repetition"])
    .flatMap(({ children }) => children.filter((_, index) => isCalledToken(children, index)))
    .map((name) => ({ anchor: name, name }));
  return [...written, ...inMacros].sort((first, second) => first.anchor.startIndex - second.anchor.startIndex);
}

const INNER_FIELDS = { scoped_identifier: "name", field_expression: "field", generic_function: "function" };

function finalName(callee) {
  if (callee.type === "identifier" || callee.type === "field_identifier") return callee;
  const inner =
    callee.type === "parenthesized_expression"
      ? callee.firstNamedChild
      : INNER_FIELDS[callee.type] && callee.childForFieldName(INNER_FIELDS[callee.type]);
  return inner ? finalName(inner) : undefined;
}
