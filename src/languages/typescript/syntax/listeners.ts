// An inline listener is a symbol, named for its event: the function in `socket.on("login", () => …)` is `on login`.
import { SyntaxKind as Kind } from "typescript/ast";
import { wordsOf } from "../../../model/words.js";
import { dottedName, isStringLike, type SyntaxNode, unwrap } from "./nodes.js";

const LISTENS = /^(on|once|addListener|handle|handleOnce|listen|define|work)$/;
/** The listeners of streams, elements and the like stay part of the function around them. */
const CARRIER = /^(sock(et)?|io|nsp|client|bus|emitter|mitt|events?|hub|ipc|agenda|boss)$/;
/** What a library itself emits. */
const BUILT_IN = /^((dis|re)?connect(ion|ing|_\w+)?|error|close|end|data|open|ready|drain|timeout|finish)$/;

export function listenerName(value: SyntaxNode): string | undefined {
  const call = value.parent;
  if (call.kind !== Kind.CallExpression || call.arguments?.at(call.arguments.length - 1) !== value) return undefined;
  const callee = call.expression;
  // A wrapper such as `action(…)` may stand between.
  if (call.arguments.length === 1) return callee?.kind === Kind.Identifier ? listenerName(call) : undefined;
  const isMethod = callee?.kind === Kind.PropertyAccessExpression;
  const verb = (isMethod ? callee.name?.text : callee?.text) ?? "";
  if (!LISTENS.test(verb) || !(isMethod ? isCarrier(callee.expression) : verb === "listen")) return undefined;
  const event = eventIn(call.arguments.at(0));
  return event && !BUILT_IN.test(event) ? `${verb} ${event}` : undefined;
}

/** Whether a name in a chain such as `getSocket().on(…).on(…)` speaks of events. */
function isCarrier(receiver: SyntaxNode | undefined): boolean {
  for (let at = unwrap(receiver); at; at = unwrap(at.expression)) {
    const name = (at.kind === Kind.Identifier ? at.text : at.name?.text) ?? "";
    if (wordsOf(name).some((word) => CARRIER.test(word))) return true;
  }
  return false;
}

/** A string, a constant such as `Events.Paid`, or the end of `prefix + "join"`. */
function eventIn(given: SyntaxNode | undefined): string | undefined {
  if (given?.kind === Kind.BinaryExpression) return eventIn(given.right);
  return isStringLike(given) ? given?.text : dottedName(given)?.match(/^(\w+\.)*[A-Z].*/)?.[0];
}
