import * as z from "zod";
import { clip, counted } from "../../model/words.js";
import type { Impact } from "../../query/relations/impact-summary.js";
import { RELATIONS, type Relation } from "../../query/relations/names.js";
import type { Relations, RelationsRequest } from "../../query/relations/relations.js";
import type { NoSingleMatch, RelatedNode, Status } from "../../query/replies.js";
import { heading } from "../reply.js";
import { briefSignature, byFile, headline, localId, renderNoSingleMatch } from "../text.js";
import { limit, offset, pathGlob, requiredText, root, type Tool, text } from "../tool.js";

const SHOWN_LINES = 12;
const CALLABLE: ReadonlySet<string> = new Set(["function", "method", "constructor", "class"]);

export const relationsTool: Tool<RelationsRequest, Relations | NoSingleMatch> = {
  name: "relations",
  description:
    "Who calls, implements or uses a symbol, what it calls, its peers across HTTP, gRPC and queues (remote), and what breaks if it changes (impact). Compiler-exact, with call lines. No search needed first.",
  schema: z.strictObject({
    symbol: requiredText.describe(
      "Name, Owner.name, id (path#Owner.name), path:line, file, route (POST /orders) or topic",
    ),
    file: text.optional().describe("Picks among namesakes"),
    depth: z.int().min(1, "use 1 to 5").max(5, "use 1 to 5").default(1).describe("Levels to follow"),
    limit: limit(25),
    offset,
    kinds: z
      .preprocess(
        (value) => (typeof value === "string" ? value.split(/\s*,\s*/) : value),
        z.array(z.enum([...RELATIONS, "impact"])),
      )
      .optional()
      .describe("Lists to return; default all"),
    path_glob: pathGlob,
    query: text.optional().describe("What you look for, to rank long lists by"),
    root,
  }),
  load: async () => ({
    ask: (await import("../../query/relations/relations.js")).relations,
    phraseOf: (_, { query }) => query?.trim(),
  }),
  render(reply, input) {
    if (reply.node === null) return renderNoSingleMatch(reply, input);
    return [
      headline(reply.node),
      ...(reply.serves ? [clip(`serves: ${reply.serves.join(", ")}`, 600)] : []),
      ...RELATIONS.flatMap((relation) => renderList(reply, relation, input)),
      ...renderImpact(reply.impact),
    ];
  },
};

function renderList(reply: Relations & Status, relation: Relation, input: RelationsRequest): string[] {
  const nodes = reply[relation];
  const total = reply[`${relation}_total`];
  if (!nodes || total === undefined) return [];
  if (total > 0) {
    const ordered = nodes.toSorted((a, b) => a.depth - b.depth);
    return [heading(relation, nodes.length, total, input), ...byFile(ordered, (node) => relatedLine(node, relation))];
  }
  const { kind } = reply.node;
  const isExpected =
    relation === "callers"
      ? CALLABLE.has(kind)
      : relation === "remote"
        ? reply.serves !== undefined
        : relation === "implementors" && /^(interface|trait)$/.test(kind);
  if (!isExpected && !input.kinds?.includes(relation)) return [];
  const isKnown =
    !reply.indexing &&
    reply.resolver_status === "ok" &&
    !input.path_glob &&
    (relation !== "callers" || reply.callers_certain);
  if (relation === "remote") return ["remote 0 found; an address that is worked out at run time makes no link"];
  if (!isKnown) return [`${relation} 0 found; there may be some (see note)`];
  const isPassedAround = relation === "callers" && (reply.references_total ?? 0) > 0;
  return [isPassedAround ? "callers 0 direct; it is used as a value or type (see references)" : `no ${relation}`];
}

/** `L` is where the node is in its file. `at` is where the sites are, which for a callee is in the caller's file. */
function relatedLine(node: RelatedNode, relation: Relation): string {
  const more = node.lines.length - SHOWN_LINES;
  const sites = node.lines.slice(0, SHOWN_LINES).join(",") + (more > 0 ? `,+${more} more` : "");
  const place =
    relation === "callees" || node.side === "handler"
      ? `L${node.line} (called at ${sites})`
      : (relation === "bases" || relation === "implementors") && node.kind !== "file"
        ? `L${node.line}`
        : `at ${sites}`;
  const shortId = (id: string): string => id.slice(id.indexOf("#") + 1);
  const marks = [
    node.depth > 1 && `depth ${node.depth}${node.parent ? `, from ${shortId(node.parent)}` : ""}`,
    node.label && `${node.side === "client" ? "sends" : "serves"} ${clip(node.label, 200)}`,
    node.via && `via ${shortId(node.via)}`,
    node.inferred && "inferred",
  ].filter(Boolean);
  const parts = [
    localId(node.id, node.file_path) || "(top level)",
    place,
    marks.length > 0 && `[${marks.join("; ")}]`,
    briefSignature(node),
  ];
  return parts.filter(Boolean).join(" ");
}

function renderImpact({ symbols, files, test_files, nearest_files, nearest_test_files }: Impact): string[] {
  const listed = (title: string, paths: readonly string[], total: number): string[] =>
    paths.length === 0
      ? []
      : [` ${title}: ${paths.join(", ")}${total > paths.length ? `, +${total - paths.length} more` : ""}`];
  return [
    `impact: ${counted(symbols, "symbol")} in ${counted(files, "file")} (${counted(test_files, "test file")})`,
    ...listed("code", nearest_files, files - test_files),
    ...listed("tests", nearest_test_files, test_files),
  ];
}
