// Which declaration a bare name belongs to, going by what all the grammars call their nodes. Where that is unclear, the
// name counts as declared, and not as read.
import { ancestorOf, lineOf, type SignatureReader } from "../languages/signatures.js";
import { groupBy } from "../model/collections.js";
import type { Node, Tree } from "../syntax/tree/tree.js";

const NAMES = [
  "identifier",
  "variable_name",
  "implicit_parameter",
  "shorthand_property_identifier",
  "shorthand_property_identifier_pattern",
];
const FUNCTIONS =
  /^((generator_)?function_(definition|declaration|expression|item)|(method|constructor)_(definition|declaration)|arrow_function|func_literal|lambda(_expression)?)$/;
const TYPES = /^(class|record|struct)_(definition|declaration|specifier)$/;
/** These only hold a name on its way to what declares it, as in `a, b := …` and `char *text`. */
const HOLDERS = /^(expression_list|tuple|list|list_literal|(pointer|array|reference)_declarator)$/;
const DECLARES = /parameter|pattern|^(global|nonlocal|catch|import|use)_|designation|_clause$/;
const DECLARING_FIELDS = ["name", "left", "pattern", "declarator", "alias", "parameter"];
/** These have such fields, and declare nothing. */
const COMPUTES =
  /binary|comparison|boolean|invocation|access|scoped|qualified|argument|predicate|^(else|elif|if|where)_clause/;

/** A bare name that is read. */
export interface Read {
  readonly line: number;
  /** The nearest declaration that can be meant. It is `outer` if it stands in no function. */
  readonly declaredAs: "parameter" | "local" | "outer" | undefined;
}

/** The nodes that may be variables, by their text without a `$` before it. */
export function namesIn({ rootNode }: Tree): Map<string, Node[]> {
  const nodes = NAMES.flatMap((type) => rootNode.descendantsOfType(type));
  return groupBy(nodes, ({ type, text }) => (type === "variable_name" ? text.slice(1) : text));
}

/** Takes all of a file's nodes of one name. */
export function readsAmong(nodes: readonly Node[], { locals }: SignatureReader): Read[] {
  const declarations = nodes.filter((node) => isDeclaration(node, locals !== undefined));
  const scopes = declarations.map((node) => ({ node, scope: scopeOf(node) })).sort((a, b) => b.scope.id - a.scope.id);
  return nodes
    .filter((node) => !declarations.includes(node) && isBare(node))
    .map((node): Read => {
      const found = scopes.find(({ scope }) => scope.startIndex <= node.startIndex && node.endIndex <= scope.endIndex);
      const isParameter = found?.node.parent?.type.includes("parameter");
      const declaredAs = found && (FUNCTIONS.test(found.scope.type) ? (isParameter ? "parameter" : "local") : "outer");
      return { line: lineOf(node), declaredAs };
    });
}

/** A function's own name belongs to what is around it. */
function scopeOf(name: Node): Node {
  const start = name.parent?.childForFieldName("name") === name ? name.parent : name;
  return ancestorOf(start, new RegExp(`${FUNCTIONS.source}|${TYPES.source}`)) ?? name.tree.rootNode;
}

function isDeclaration(node: Node, assigningDeclares: boolean): boolean {
  const { parent } = node;
  if (!parent || COMPUTES.test(parent.type)) return false;
  if (HOLDERS.test(parent.type)) return isDeclaration(parent, assigningDeclares);
  if (DECLARES.test(node.type)) return true;
  if (["value", "right", "type"].some((field) => parent.childForFieldName(field) === node)) return false;
  if (parent.type.includes("assignment") && !parent.type.includes("pattern"))
    return assigningDeclares && parent.childForFieldName("left") === node;
  return DECLARES.test(parent.type) || DECLARING_FIELDS.some((field) => parent.childForFieldName(field) === node);
}

/** Not so in `cart.total`, `Cart::total`, `<total>`, `total: 1`, `total=1` and `total!()`. */
function isBare({ tree: { text }, startIndex, endIndex }: Node): boolean {
  const [before, after] = [text.slice(Math.max(0, startIndex - 80), startIndex), text.slice(endIndex, endIndex + 4)];
  return !/((?<!\.)\.\s*|->|::|[</@#'])$/.test(before) && !/^(:|\s*=(?!=)|!(?!=))/.test(after);
}
