// The text for routes and topics: how many are linked, and what could be a client of one.
import { clip, counted } from "../../model/words.js";
import type { LinkCounts, SentCounts } from "../../query/boundaries/link-counts.js";
import type { PossibleClients } from "../../query/boundaries/possible-clients.js";
import type { Paging } from "../../query/replies.js";
import { heading } from "../reply.js";
import { byFile, localId } from "../text.js";

/** `12 routes; requests: 30 linked, 2 with no handler (in tests: 80 and 1)`, and the like for topics. */
export function renderLinkCounts({ routes, requests, topics, messages }: LinkCounts): string[] {
  const sent = ({ linked, unlinked, linked_in_tests, unlinked_in_tests }: SentCounts): string =>
    `${linked} linked, ${unlinked} with no handler${
      linked_in_tests + unlinked_in_tests > 0 ? ` (in tests: ${linked_in_tests} and ${unlinked_in_tests})` : ""
    }`;
  return [
    ...(requests ? [`${counted(routes, "route")}; requests: ${sent(requests)}`] : []),
    ...(topics + messages.unlinked > 0 ? [`${counted(topics, "topic")}; messages: ${sent(messages)}`] : []),
  ];
}

export function renderPossibleClients(
  { possible_clients = [], possible_clients_total = 0 }: PossibleClients,
  paging: Paging,
): string[] {
  if (possible_clients_total === 0) return [];
  return [
    heading("possible clients, not linked,", possible_clients.length, possible_clients_total, paging),
    ...byFile(possible_clients, ({ node_id, file_path, line, why, label, test, text }) => {
      const marks = [
        why === "unknown" ? "address unknown" : [why, label && clip(label, 120)].join(" ").trim(),
        test && "test",
      ];
      return `${localId(node_id, file_path)} at ${line} [${marks.filter(Boolean).join("; ")}]: ${text}`.trimStart();
    }),
  ];
}
