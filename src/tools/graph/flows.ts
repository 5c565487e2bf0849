// The text for `relations` with `to`. A path reads like a stack trace: each node, and under it the line that leads on.
import { shownPath } from "../../model/paths.js";
import { clip, counted } from "../../model/words.js";
import type { Flows, Hop } from "../../query/flows/flows.js";
import type { OpenEnd } from "../../query/flows/open-ends.js";
import type { HopKind } from "../../query/flows/steps.js";
import type { Paging } from "../../query/replies.js";
import { heading } from "../reply.js";
import { byFile, localId, rangeOf, shortId } from "../text.js";

const SHOWN_LINES = 3;
/** Of a longer path, the middle is left out. */
const SHOWN_HOPS = 40;
const HOP_KINDS: Readonly<Record<HopKind, string>> = {
  callback: "handed on",
  construction: "constructed",
  hook: "the language or a dependency may call it",
  message: "handles this class of message",
  read: "read",
  use: "used, not called",
};

export function renderFlows(reply: Flows, { offset }: Paging): string[] {
  const { node, to, paths, open_ends = [], open_ends_total = 0, reverse_path } = reply;
  const ends = `from ${shownPath(node.id)} to ${shownPath(to.id)}`;
  if (!reply.open_ends) {
    const shown = new Set<string>();
    return [
      `paths ${paths.length} ${ends} (the shortest; there may be others):`,
      ...paths.flatMap((path, at) => [
        `path ${offset + at}, ${counted(path.length - 1, "hop")}:`,
        ...renderPath(path, shown),
      ]),
    ];
  }
  return [
    `no known path ${ends}`,
    ...(open_ends.length > 0 ? [heading("open ends", open_ends.length, open_ends_total)] : []),
    ...byFile(open_ends, openEndLine),
    ...(reverse_path
      ? [`the other way, ${counted(reverse_path.length - 1, "hop")}:`, ...renderPath(reverse_path, new Set())]
      : []),
  ];
}

/** The hops that an earlier path has `shown` go without their lines, and of several in a row only the last is named. */
function renderPath(path: readonly Hop[], shown: Set<string>): string[] {
  const isOld = path.map((hop, at) => shown.size === shown.add(`${path[at - 1]?.id} ${hop.id} ${hop.lines}`).size);
  const hops = path.flatMap((hop, at) => {
    if (isOld[at]) return isOld[at + 1] ? [] : [[` ${at > 0 ? "… as above, to " : ""}${hopLine(hop)}`]];
    const { lines, line_texts } = hop;
    const more = lines.length > SHOWN_LINES ? [`  also at ${clip(lines.slice(SHOWN_LINES).join(), 60)}`] : [];
    const sites = lines.slice(0, SHOWN_LINES).map((line, index) => `  ${line}: ${line_texts[index]}`);
    return [[...sites, ...more, ` ${hopLine(hop)}`]];
  });
  const hidden = hops.length - SHOWN_HOPS;
  if (hidden > 0) hops.splice(SHOWN_HOPS / 2, hidden, [` … ${counted(hidden, "more hop")}`]);
  return hops.flat();
}

function hopLine(hop: Hop): string {
  const marks = [
    hop.label && clip(hop.label, 200),
    hop.by && HOP_KINDS[hop.by],
    hop.via && `via ${shortId(hop.via)}`,
    hop.inferred && "inferred",
    hop.test && "test",
  ].filter(Boolean);
  const range = hop.kind === "dependency" || hop.kind === "file" ? "" : ` ${rangeOf(hop)}`;
  return `${shownPath(hop.id)}${range}${marks.length > 0 ? ` [${marks.join("; ")}]` : ""}`;
}

function openEndLine({ node_id, file_path, line, why, label, may_reach, text }: OpenEnd): string {
  const marks = [label ? `${why} ${clip(label, 120)}` : why, may_reach && `may reach ${shownPath(may_reach)}`];
  return `${localId(node_id, file_path)} at ${line} [${marks.filter(Boolean).join("; ")}]: ${text}`.trimStart();
}
