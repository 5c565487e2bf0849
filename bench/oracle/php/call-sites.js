const CALLS = [
  "function_call_expression",
  "member_call_expression",
  "nullsafe_member_call_expression",
  "scoped_call_expression",
];
const CONSTRUCTIONS = ["object_creation_expression", "attribute"];

/** `anchor` gives a site its line, and `name` is absent when the callee has none, as in `$object->$method()`. */
export function findCallSites(tree) {
  return tree
    .descendantsOfType([...CALLS, ...CONSTRUCTIONS])
    .filter((node) => node.childForFieldName("arguments")?.firstNamedChild?.type !== "variadic_placeholder")
    .map((node) => {
      const isConstruction = CONSTRUCTIONS.includes(node.type);
      const callee = node.childForFieldName("function") ?? node.childForFieldName("name") ?? node.firstNamedChild;
      const isVariable = node.type === "function_call_expression" && callee.type === "variable_name";
      const name = isVariable ? callee.firstNamedChild : finalName(callee);
      return { anchor: name ?? callee, name, callee, isConstruction, isVariable };
    })
    .sort((first, second) => first.anchor.startIndex - second.anchor.startIndex);
}

function finalName(callee) {
  switch (callee.type) {
    case "name":
      return callee;
    case "qualified_name":
    case "relative_name":
      return callee.lastNamedChild;
    case "parenthesized_expression":
      return finalName(callee.firstNamedChild);
    case "member_access_expression":
      return finalName(callee.childForFieldName("name"));
    case "scoped_property_access_expression":
      return callee.childForFieldName("name").firstNamedChild;
    default:
      return undefined;
  }
}
