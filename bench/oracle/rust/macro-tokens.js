/** The grammar leaves a macro's arguments as bare tokens, so calls and declarations there are told by their shape. */
import { closest } from "../lsp/syntax-trees.js";

// Inside tokens, the grammar takes these method names for keywords.
const NAME_TYPES = ["identifier", "default", "union", "gen"];
const KEYWORDS_LEFT_AS_NAMES = ["in", "else", "move", "ref", "dyn", "Fn", "FnMut", "FnOnce"];
const DECLARING_WORDS = ["fn", "struct", "const", "static"];

const isTypeLike = (name) => /^[A-Z]/.test(name.text);

export function isCalledToken(tokens, index) {
  const name = tokens[index];
  if (!NAME_TYPES.includes(name.type) || KEYWORDS_LEFT_AS_NAMES.includes(name.text)) return false;
  const isMacro = tokens[index + 1]?.type === "!" && tokens[index + 2]?.type === "token_tree";
  const isCall = tokens[skipTypeArguments(tokens, index + 1)]?.firstChild?.type === "(";
  if (!(isMacro || isCall) || DECLARING_WORDS.includes(tokens[index - 1]?.type) || isInAttribute(name)) return false;
  return !(isTypeLike(name) && isInPatternOrEnum(name));
}

function skipTypeArguments(tokens, start) {
  if (tokens[start]?.type !== "::" || !tokens[start + 1]?.type.startsWith("<")) return start;
  let depth = 0;
  for (let index = start + 1; index < tokens.length; index += 1) {
    const { type } = tokens[index];
    if (/^<+$/.test(type)) depth += type.length;
    if (/^>+$/.test(type)) depth -= type.length;
    if (depth <= 0) return index + 1;
  }
  return start;
}

function isInAttribute(node) {
  if (!node) return false;
  const before = node.type === "token_tree" && node.previousSibling;
  const hash = before?.type === "!" ? before.previousSibling : before;
  return (
    node.type === "attribute" || (hash?.type === "#" && node.firstChild.type === "[") || isInAttribute(node.parent)
  );
}

function isInPatternOrEnum(token) {
  const group = token.parent;
  if (group.type !== "token_tree") return false;
  const index = group.children.findIndex((child) => child.equals(token));
  const types = group.children.map(({ type }) => type);
  const ending = types.slice(index).find((type) => !["identifier", "token_tree", "::", "|"].includes(type));
  if (token.firstChild?.type !== "{" && (ending === "=>" || ending === "=")) return true;
  const owner = group.previousSibling?.previousSibling;
  const before = types.slice(0, index);
  if (owner?.type === "enum" || (/matches$/.test(owner?.text) && before.includes(",") && !before.includes("if"))) {
    return true;
  }
  return isInPatternOrEnum(group);
}

/** Tells a name that a macro turns into an item from one that may be a mere local. */
export function declaresItem(name) {
  const isItemArgument = name.parent.parent.type === "macro_invocation" && !closest(name, "block");
  const follows = name.previousSibling?.type;
  return isItemArgument || isTypeLike(name) || DECLARING_WORDS.includes(follows) || follows === "!";
}
