import type { Link, Unlinked } from "../../store/boundary-tables.js";
import type { Fact } from "../facts.js";
import type { MessageFact } from "../message-facts.js";
import type { EdgeOrigin } from "../places.js";
import type { UnlinkedRequest } from "./http-links.js";

/** The requests, the procedure calls and the messages among `facts` that none of `links` starts at. */
export function unlinkedOf(
  requests: readonly UnlinkedRequest[],
  calls: readonly Unlinked[],
  facts: readonly Fact[],
  links: readonly Link[],
): Unlinked[] {
  const entry = ({ symbol, path, line }: EdgeOrigin, method: string, address: string): Unlinked => {
    return { node: symbol, path, line, method, address };
  };
  const linked = new Set(
    links.flatMap(({ kind, path, line }) => (kind === "communicates_with" ? `${line} ${path}` : [])),
  );
  // `window.x.y()` is a message only if something exposes `x`.
  const received = new Set(facts.flatMap((fact) => (fact.is === "receives" ? `${fact.protocol} ${fact.topic}` : [])));
  const isMessage = ({ forwarded, protocol, topic }: MessageFact): boolean =>
    !forwarded || received.has(`${protocol} ${topic}`);
  const messages = facts.flatMap((fact) =>
    fact.is === "sends" && isMessage(fact)
      ? entry(fact.origin, fact.protocol, [fact.topic, fact.key].filter(Boolean).join("/"))
      : [],
  );
  return [...requests.map(({ origin, method, url }) => entry(origin, method, url)), ...calls, ...messages].filter(
    ({ line, path }) => !linked.has(`${line} ${path}`),
  );
}
