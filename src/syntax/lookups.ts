import type { Captures, Subject } from "./captures.js";
import type { Expression, Lookup } from "./parsed-file.js";
import type { Structure } from "./structure.js";
import type { Node } from "./tree/tree.js";

const WHOLE_NAME = /^[a-z]?["':]+(\w+)["']?$/;
/** `f"do_{verb}"`, `"do_%s" % verb`, `"do_#{verb}"`, `"do_" + verb` and `'do' . $verb` */
const PREFIX = /^(?:sprintf)?\(*[a-z:]?["'](\w+)(?:[{$%#]|["']\s*[+.])/;

export function readLookups({ expressions, regions }: Structure, captures: Captures): Lookup[] {
  const all = captures.all("lookup");
  const receivers = new Set(all.map(({ receiver }) => receiver?.id));
  const assignments = all.length > 0 ? [...captures.all("local"), ...captures.all("definition")] : [];

  /** A variable as the key stands for its value, if its function assigns it once. */
  const heldBy = (key: Node): Node => {
    const { scope } = regions.at(key.startIndex);
    const [only, ...others] = assignments.filter(
      ({ name, pattern, node }) => regions.at(node.startIndex).scope === scope && (name ?? pattern)?.text === key.text,
    );
    return only?.value && others.length === 0 ? only.value : key;
  };

  const isOwnModule = (node: Node | undefined): boolean =>
    !!node && !!captures.at("lookup", node)?.flags.has("ownModule");
  const read = ({ node, wrapper = node, receiver, key, flags }: Subject): Lookup => {
    const { scope, owner } = regions.at(node.startIndex);
    const self: Expression = { is: "self", scope };
    return {
      receiver: isOwnModule(receiver ?? node) ? undefined : receiver ? expressions.of(receiver) : self,
      from: owner?.id,
      line: node.startPosition.row + 1,
      name: key?.text.match(WHOLE_NAME)?.[1],
      prefix: (key && heldBy(key).text.match(PREFIX)?.[1]) ?? "",
      isCall:
        flags.has("invoked") || (!!wrapper.parent && captures.at("call", wrapper.parent)?.callee?.id === wrapper.id),
      flags,
    };
  };
  // In `getattr(sys.modules[__name__], name)` the outer one says it all.
  return all.filter(({ node }) => !(isOwnModule(node) && receivers.has(node.id))).map(read);
}
