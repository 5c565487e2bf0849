// What the queries for C and C++ cannot say: declarators nest without limit, and macros are not parsed.

import type { Captures, Subject } from "../../syntax/captures.js";
import { OWN_NAME } from "../../syntax/declarations.js";
import { type SyntaxRules, vscodeWasm } from "../../syntax/grammar.js";
import { NO_FLAGS, type Scope, type Site } from "../../syntax/parsed-file.js";
import type { Node } from "../../syntax/tree/tree.js";
import { withWholeConditionals } from "./conditionals.js";
import { placeKey, type Shape, type Shapes, shapeOf } from "./linkage.js";
import { COMMENT_IN_MACRO, withoutMarks } from "./macros.js";

const NAMES = /^((field_)?identifier|destructor_name|operator_name)$/;

export const C_SYNTAX: SyntaxRules = {
  queries: "cpp",
  moreKeywords: "true false auto void bool char int float double size_t define ifdef ifndef endif pragma",
  wasm: vscodeWasm("cpp"),
  constructorName: OWN_NAME,
  rewrite: ({ hasError }, text) => withoutMarks(hasError ? withWholeConditionals(text) : text, hasError),
  refine,
  sitesIn: callsInMacro,
  markCode: (account) => account.markAll(COMMENT_IN_MACRO, "prose"),
  fileDetailOf: shapesIn,
};

/** Goes down a declarator to its name, and learns on the way whether it declares a function. */
function refine(subject: Subject): Subject | undefined {
  if (!subject.declarator) return subject;
  let [node, parameters, owner]: (Node | undefined)[] = [subject.declarator];
  while (node && !NAMES.test(node.type)) {
    if (node.type === "function_declarator") parameters = node.childForFieldName("parameters") ?? undefined;
    else if (node.type === "pointer_declarator") parameters = undefined;
    else if (node.type === "qualified_identifier") owner = node.childForFieldName("scope") ?? owner;
    node = node.childForFieldName("declarator") ?? node.childForFieldName("name") ?? node.lastNamedChild ?? undefined;
  }
  if (!node) return undefined;
  const named = { ...subject, name: node, ...(owner ? { owner } : {}) };
  const holder = subject.node.parent?.type ?? "";
  // `Thing thing(a);` in a body looks like a prototype.
  if (parameters && holder !== "compound_statement") {
    const isForward =
      subject.flags.has("prototype") && subject.flags.has("internal") && holder !== "field_declaration_list";
    // `TEST(Suite, Case) { … }` is a macro's doing, and no overload of the one before.
    if (!subject.type && /^[A-Z_]{3,}$/.test(node.text)) return { ...named, parameters, flags: new Set(["internal"]) };
    return isForward ? undefined : { ...named, parameters };
  }
  const flags = [...subject.flags].filter(
    (flag) => flag === "internal" || (flag === "prototype" && /^extern\b/.test(subject.node.text)),
  );
  const isAuto = subject.type?.type === "placeholder_type_specifier";
  const { type, ...untyped } = named;
  return { ...(isAuto ? untyped : named), variant: "variable", flags: new Set(flags) };
}

function shapesIn(captures: Captures): Shapes {
  const shapes = new Map<string, Shape>();
  for (const subject of captures.all("definition")) {
    const { name, node, parameters } = (subject.declarator && refine(subject)) ?? {};
    const shape = node && shapeOf(node, parameters);
    if (name && shape) shapes.set(placeKey(name.startPosition.row + 1, name.startPosition.column), shape);
  }
  return shapes;
}

function callsInMacro({ text, startIndex, startPosition }: Node, scope: Scope): Omit<Site, "from">[] {
  return [...text.matchAll(/(?<![\w.>#])[A-Za-z_]\w*(?=\s*\()/g)].map(({ 0: name, index }) => ({
    kind: "calls",
    expression: { is: "name", name, space: "function", scope, offset: startIndex + index, flags: NO_FLAGS },
    line: startPosition.row + text.slice(0, index).split("\n").length,
    column: 0,
  }));
}
