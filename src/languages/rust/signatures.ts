import { folderOf, isWithin, withoutExtension } from "../../model/paths.js";
import type { Node } from "../../syntax/tree/tree.js";
import {
  type Access,
  argumentReader,
  type Block,
  type Call,
  type Definition,
  extentOf,
  field,
  hasChild,
  type Listing,
  lastNameIn,
  lineOf,
  listingOfCases,
  NO_NAMES,
  type Parameter,
  partsOf,
  type SignatureReader,
  type SourceText,
} from "../signatures.js";
import { conventions } from "./conventions.js";

/** What needs no `use`, though older code often has one, as `use std::u32` for `u32::MAX`. */
const PRELUDE =
  /^([iu](\d+|size)|f\d+|char|str|(size|align)_of(_val)?|(Into)?(Future|Iterator)|From|Into|As(Ref|Mut)|To(String|Owned)|Default|Clone|Copy|Drop|Send|Sync|Sized|Extend|Fn(Mut|Once)?|(Partial)?(Eq|Ord)|Debug|Hash)$/;

const argumentOf = argumentReader({
  string: /string_literal$/,
  number: /^(integer|float)_literal$/,
  boolean: /^boolean/,
});

function attributesOf(node: Node): string[] {
  const before = node.previousNamedSibling;
  if (before?.isExtra) return attributesOf(before);
  return before?.type === "attribute_item" ? [...attributesOf(before), before.text] : [];
}

/** Whether it is there only for some features or platforms. */
const isConditional = (node: Node): boolean => attributesOf(node).some((text) => text.startsWith("#[cfg("));

function functionAt(node: Node, owner: string): Definition | undefined {
  const name = field(node, "name");
  if (!name) return undefined;
  const list = field(node, "parameters");
  const isReceiver = (each: Node): boolean => each.type === "self_parameter" || field(each, "pattern")?.text === "self";
  const parameters = partsOf(list)
    .filter((each) => !isReceiver(each) && each.type !== "attribute_item")
    .map(
      (each): Parameter => ({
        name: field(each, "pattern")?.text ?? each.text,
        isRequired: each.type !== "variadic_parameter" && !isConditional(each),
        isRest: each.type === "variadic_parameter",
        passedBy: "position",
        type: field(each, "type")?.text,
      }),
    );
  const lacksBody =
    /^(function_signature_item|associated_type)$/.test(node.type) ||
    (node.type === "const_item" && !field(node, "value"));
  return {
    name: name.text,
    owner,
    line: lineOf(name),
    parameters: list && parameters,
    takesReceiver: partsOf(list).some(isReceiver),
    wrappers: attributesOf(node)
      .filter((text) => !conventions.calls.describingDecorators?.test(text))
      .join(),
    isAbstract: lacksBody && owner !== "" && !isConditional(node),
    isOverride: field(node.parent?.parent, "trait") !== undefined,
  };
}

/** A struct or a variant is made from its fields, by their names or in their order. */
function fieldsAt(node: Node): Definition | undefined {
  const [name, body] = [field(node, "name"), field(node, "body")];
  if (!name || !body) return undefined;
  const isOrdered = body.type.startsWith("ordered");
  const fields = isOrdered ? body.childrenForFieldName("type") : body.parts.filter((each) => field(each, "name"));
  const parameters = fields.map(
    (each): Parameter => ({
      name: (isOrdered ? each : field(each, "name"))?.text ?? "",
      isRequired: !isConditional(each),
      passedBy: isOrdered ? "position" : "name",
      type: (isOrdered ? each : field(each, "type"))?.text,
    }),
  );
  const owner = node.type === "enum_variant" ? (field(node.parent?.parent, "name")?.text ?? "") : "";
  const wrappers = attributesOf(node).filter(
    (text) => !/^#\[(derive|serde|doc|allow|cfg|repr|error|non_exh)/.test(text),
  );
  return { name: name.text, owner, line: lineOf(name), parameters, wrappers: wrappers.join() };
}

/** One that holds an `Infallible` cannot be made, and needs no arm. */
const isCertainVariant = (node: Node): boolean =>
  node.type === "enum_variant" && !isConditional(node) && !/\bInfallible\b|!/.test(node.text);

function blockAt(node: Node): Block {
  const name = lastNameIn((field(node, "name") ?? field(node, "type"))?.text);
  const body = field(node, "body");
  const extent = extentOf(node, body);
  const hasItems = body?.type === "declaration_list";
  return {
    name,
    ...extent,
    header: [...attributesOf(node), extent.header].join(" "),
    bases: [],
    isAbstract: node.type !== "impl_item",
    isOpen: hasItems && partsOf(body).some(({ type }) => /^(macro_invocation|expression_statement)$/.test(type)),
    mustBeListed: partsOf(body).flatMap((each) => (isCertainVariant(each) && field(each, "name")?.text) || []),
    members: hasItems ? partsOf(body).flatMap((each) => functionAt(each, name) ?? []) : [],
  };
}

function callAt(node: Node): Call | undefined {
  const written = field(node, "function");
  const callee = written?.type === "generic_function" ? field(written, "function") : written;
  const name = field(callee, "field") ?? field(callee, "name") ?? callee;
  const list = field(node, "arguments");
  if (
    !name?.type.endsWith("identifier") ||
    hasChild(list, "attribute_item") ||
    partsOf(list).some(({ text }) => text === "..")
  )
    return undefined;
  const passesReceiver = callee?.type !== "field_expression";
  return {
    name: name.text,
    line: lineOf(name),
    passesReceiver,
    positional: partsOf(list).map(argumentOf),
    named: NO_NAMES,
  };
}

function literalAt(node: Node): Call | undefined {
  const [type, body] = [field(node, "name"), field(node, "body")];
  if (!type || hasChild(body, "base_field_initializer")) return undefined;
  const named = partsOf(body).map((each) => {
    const key = field(each, "field") ?? each.parts.at(-1) ?? each;
    return [key.text, argumentOf(field(each, "value") ?? key)] as const;
  });
  if (named.some(([key]) => /^\d/.test(key))) return undefined;
  return {
    name: lastNameIn(type.text),
    line: type.endPosition.row + 1,
    positional: [],
    named: new Map(named),
    isLiteral: true,
  };
}

/** The variants that a pattern names. One that may take others too, as `_` and a bare name may, gives `undefined`. */
function variantsIn(pattern: Node | undefined): (Node | undefined)[] {
  if (pattern?.type === "or_pattern") return pattern.parts.flatMap(variantsIn);
  const path = field(pattern, "type") ?? pattern;
  return [path?.type.startsWith("scoped_") ? field(path, "name") : undefined];
}

function matchAt(node: Node): Listing | undefined {
  const variants = partsOf(field(node, "body")).flatMap((arm) => variantsIn(partsOf(field(arm, "pattern"))[0]));
  const named = variants.flatMap((each) => each ?? []);
  // `Kind::DEFAULT` is a constant, which may stand for any variant.
  const isPlain = named.length === variants.length && named.every(({ text }) => !/^[A-Z_\d]{2,}$/.test(text));
  return isPlain ? listingOfCases(node, named) : undefined;
}

const freeFunctionAt = (node: Node): Definition | undefined =>
  /^(impl|trait)_item$/.test(node.parent?.parent?.type ?? "") ? undefined : functionAt(node, "");

/** The items of a trait and of its implementations, and the fields of a variant, are as open as what holds them. */
function accessAt(node: Node): Access | [] {
  const [name, holder] = [field(node, "name"), node.parent?.parent];
  const isOpen =
    hasChild(node, "visibility_modifier") ||
    /^(trait_item|enum_variant)$/.test(holder?.type ?? "") ||
    field(holder, "trait");
  return name ? { name: name.text, line: lineOf(name), reach: isOpen ? "everywhere" : "package", isStatic: false } : [];
}

/** What is private to a module is open to those inside it. Only below `src` does the path tell which those are. */
function isInPackageOf({ path }: SourceText, home: SourceText): boolean {
  const isRoot = /(^|\/)(mod|lib|main)\.rs$|(^|\/)bin\//.test(home.path) || !/(^|\/)src\//.test(home.path);
  const folder = isRoot ? folderOf(home.path) : withoutExtension(home.path);
  return path === home.path || isWithin(folder, path) || /#\[path\b|\binclude!/.test(home.text);
}

export const signatureReader: SignatureReader = {
  grammars: ["rust"],
  definitions: {
    function_item: freeFunctionAt,
    function_signature_item: freeFunctionAt,
    struct_item: fieldsAt,
    enum_variant: fieldsAt,
  },
  blocks: { impl_item: blockAt, trait_item: blockAt, struct_item: blockAt, enum_item: blockAt },
  calls: { call_expression: callAt, struct_expression: literalAt },
  accesses: {
    function_item: accessAt,
    field_declaration: accessAt,
    struct_item: accessAt,
    enum_item: accessAt,
    trait_item: accessAt,
    type_item: accessAt,
    const_item: accessAt,
    static_item: accessAt,
  },
  listings: { match_expression: matchAt },
  isInPackageOf,
  // A crate is known by its name everywhere, so `use serde_json;` adds nothing.
  mayBeGlobal: (name, _, formerText) =>
    PRELUDE.test(name) ||
    [...formerText.matchAll(/\b(?:use|extern crate) (\w+)(?:;|::\{self\b)/g)].some(([, crate]) => crate === name),
  fileWith: (call) => `fn f() { ${call}; }`,
  literalTypes: { string: /^&('\w+ )?str$/, number: /^([iu](\d+|size)|f\d+)$/, boolean: /^bool$/ },
  overrides: "the same",
  keepsBasesApart: true,
  builtIns:
    /^(Result|Option|Box|Vec|String|Ok|Err|Some|None|Try(From|Into)|FromIterator|drop|size_of|matches|todo|dbg)$/,
};
