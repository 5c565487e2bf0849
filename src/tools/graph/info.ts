import * as z from "zod";
import { shownPath } from "../../model/paths.js";
import { counted } from "../../model/words.js";
import type { FolderMap } from "../../query/overview/folder-map.js";
import type { Info, InfoRequest, OutlineView, SourceView } from "../../query/overview/info.js";
import type { Paging } from "../../query/replies.js";
import { parseJson } from "../arguments.js";
import { heading } from "../reply.js";
import { byFile, nodeLine, rangeOf, renderNoSingleMatch } from "../text.js";
import { limit, offset, requiredText, root, type Tool, text } from "../tool.js";
import { renderLinkCounts } from "./boundaries.js";

interface InfoInput extends Omit<InfoRequest, "target"> {
  readonly target: string | readonly string[];
  readonly source?: boolean | undefined;
}

const MAX_TARGETS = 20;

/**
 * A string or a list of them. It is declared as a string: some clients refuse a union of types, others check each value
 * against the declaration, and many send a list as its JSON in any case.
 */
const targets = z
  .unknown()
  .transform((value) =>
    typeof value === "string" && /^\s*\[\s*["\]]/.test(value) ? (parseJson(value) ?? null) : value,
  )
  .pipe(
    z.union(
      [requiredText, z.array(requiredText).min(1, "must not be empty").max(MAX_TARGETS)],
      `use a string, or a JSON list of up to ${MAX_TARGETS} such as ["Cart.total", "src/tax.ts"]`,
    ),
  )
  .meta({ type: "string" });

export const infoTool: Tool<InfoInput, Info> = {
  name: "info",
  description:
    "Read a symbol (doc and numbered source), a file (outline and importers, or its lines with mode=source), or a folder (entry points, central symbols, clusters; '.' is the project).",
  schema: z.strictObject({
    target: targets.describe('Name, Owner.name, id, path:line, file, folder or cluster id; or several: ["a","b"]'),
    file: text.optional().describe("Picks among namesakes"),
    mode: z.enum(["outline", "source"]).default("outline"),
    source: z.boolean().optional().describe("As mode=source"),
    offset,
    limit: limit(200),
    root,
  }),
  load: async () => {
    const { info } = await import("../../query/overview/info.js");
    // A list is taken apart before it gets here.
    return {
      ask: (context, { target, source, mode, ...rest }) =>
        info(context, { ...rest, target: String(target), mode: source ? "source" : mode }),
    };
  },
  partsOf: ({ target, ...rest }) =>
    typeof target === "string" ? undefined : new Map(target.map((each) => [each, { ...rest, target: each }])),
  subjectOf: ({ target, file }) => (typeof target === "string" ? { text: target, file, wantsUses: false } : undefined),
  render(reply, input) {
    if (reply.node === null) return renderNoSingleMatch(reply, input);
    if ("source" in reply) return renderSource(reply, input);
    return "entries" in reply ? renderFolder(reply, input) : renderOutline(reply, input);
  },
};

function renderSource({ node, docstring, source, lines_total, members }: SourceView, input: Paging): string[] {
  const lines = source === "" ? [] : source.split("\n");
  return [
    `${shownPath(node.id)} ${node.kind} ${rangeOf(node)}`,
    ...(docstring && input.offset === 1 ? [`doc: ${docstring}`] : []),
    ...(lines.length < lines_total ? [heading("lines", lines.length, lines_total, input)] : []),
    ...lines,
    ...(members ? ["further members:", ...members.map((member) => ` ${nodeLine(member)}`)] : []),
  ];
}

function renderOutline(
  { node, file_nodes, file_nodes_total, dependents, dependents_total }: OutlineView,
  input: Paging,
): string[] {
  const rest =
    dependents.length < dependents_total ? ` of ${dependents_total} (rest: relations, kinds=references)` : "";
  return [
    `${shownPath(node.id)} file, ${counted(node.end_line, "line")}`,
    heading("symbols", file_nodes.length, file_nodes_total, input),
    ...file_nodes.map((symbol) => ` ${nodeLine(symbol)}`.trimEnd()),
    `dependents ${dependents.length}${rest}:`,
    ...dependents.map((path) => ` ${shownPath(path)}`),
  ];
}

function renderFolder(map: FolderMap, input: Paging): string[] {
  const { node, languages, entry_points, entries, entries_total, nodes, clusters } = map;
  const sources = Object.entries(languages).map(([language, files]) => counted(files, `${language} file`));
  const entryLine = ({ path, files, symbols }: FolderMap["entries"][number]): string => {
    const sizes = [path.endsWith("/") && counted(files, "file"), symbols > 0 && counted(symbols, "symbol")].filter(
      Boolean,
    );
    return ` ${shownPath(path)} ${sizes.join(", ")}`.trimEnd();
  };
  return [
    [node.kind === "cluster" ? `${node.id} "${node.name}"` : `${shownPath(node.id)} folder`, ...sources].join(", "),
    ...(map.boundaries ? renderLinkCounts(map.boundaries) : []),
    ...(entry_points.length > 0 ? ["entry points:"] : []),
    ...entry_points.map(({ id, reason }) => ` ${shownPath(id)} (${reason})`),
    ...(clusters.length > 0 ? [`clusters ${clusters.length} (pass an id to info):`] : []),
    ...clusters.map(
      ({ id, label, files, key_symbols }) =>
        ` ${id} "${label}", ${counted(files, "file")}${key_symbols.length > 0 ? `: ${key_symbols.join(", ")}` : ""}`,
    ),
    heading("entries", entries.length, entries_total, input),
    ...entries.map(entryLine),
    ...(nodes.length > 0 ? ["most used symbols:", ...byFile(nodes, nodeLine)] : []),
  ];
}
