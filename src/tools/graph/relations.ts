import * as z from "zod";
import { groupBy, tally } from "../../model/collections.js";
import { nameOf, shownPath } from "../../model/paths.js";
import { clip, counted } from "../../model/words.js";
import type { PossibleClients } from "../../query/boundaries/possible-clients.js";
import type { Flows } from "../../query/flows/flows.js";
import type { Impact } from "../../query/relations/impact-summary.js";
import { RELATIONS, type Relation } from "../../query/relations/names.js";
import type { Relations, RelationsRequest } from "../../query/relations/relations.js";
import type { Mentions, NoSingleMatch, RelatedNode, Status } from "../../query/replies.js";
import { heading, shownOf } from "../reply.js";
import { briefSignature, byFile, headline, localId, renderNoSingleMatch, shortId } from "../text.js";
import { limit, offset, pathGlob, requiredText, root, source, type Tool, text } from "../tool.js";
import { renderPossibleClients } from "./boundaries.js";
import { renderDependencies, renderUsedNames } from "./dependencies.js";
import { renderFlows } from "./flows.js";

type List = Relation | "test_clients";

const SHOWN_LINES = 12;
const SHOWN_IMPORTS = 5;
const SHOWN_PROSE = 5;
/** The lists that are found in the files which hold the symbol's name. */
const USES: ReadonlySet<string> = new Set(["callers", "references", "implementors", "mentions"]);
const CALLABLE: ReadonlySet<string> = new Set(["function", "method", "constructor", "class", "dependency"]);

export const relationsTool: Tool<RelationsRequest, Relations | Flows | NoSingleMatch> = {
  name: "relations",
  description:
    "Who calls, implements or uses a symbol, what it calls, its peers across HTTP, gRPC and queues (remote), and what breaks if it changes (impact), each site with its line. mentions are the other places that hold its name (templates, strings, configs), so no grep is needed. No search needed first.",
  schema: z.strictObject({
    symbol: requiredText.describe(
      "Name, Owner.name, id (path#Owner.name), path:line, file, route (POST /orders), topic, or dependency (axios.get)",
    ),
    to: requiredText.optional().describe("A second one: gives the call paths from symbol to it, across services too"),
    source,
    file: text.optional().describe("Picks among namesakes"),
    depth: z.int().min(1, "use 1 to 5").max(5, "use 1 to 5").default(1).describe("Levels to follow"),
    limit: limit(25),
    offset,
    kinds: z
      .preprocess(
        (value) => (typeof value === "string" ? value.split(/\s*,\s*/) : value),
        z.array(z.enum([...RELATIONS, "dependencies", "mentions", "impact"])),
      )
      .optional()
      .describe("Lists to return; default all"),
    path_glob: pathGlob,
    query: text.optional().describe("Words to rank long lists by"),
    root,
  }),
  load: async () => {
    const [{ relationsOfSymbolOrDependency }, { flows }, { wantedInRelations }] = await Promise.all([
      import("../../query/dependencies/users.js"),
      import("../../query/flows/flows.js"),
      import("../../query/source/wanted.js"),
    ]);
    return {
      ask: (context, input) =>
        input.to === undefined ? relationsOfSymbolOrDependency(context, input) : flows(context, input, input.to),
      phraseOf: (_, { query }) => query?.trim(),
      wantedIn: wantedInRelations,
    };
  },
  // A path may lead through any file.
  subjectOf: ({ symbol, to, file, depth, kinds }) =>
    to === undefined && depth === 1 && (kinds ?? []).every((kind) => USES.has(kind))
      ? { text: symbol, file, wantsUses: true }
      : undefined,
  render(reply, input) {
    if (reply.node === null)
      return "not_found" in reply && input.to === undefined
        ? renderNotFound(reply, input)
        : renderNoSingleMatch(reply, input);
    if ("paths" in reply) return renderFlows(reply, input);
    return [
      headline(reply.node),
      ...(reply.serves ? [clip(`serves: ${reply.serves.join(", ")}`, 600)] : []),
      ...renderUsedNames(reply),
      ...RELATIONS.flatMap((relation) => renderList(reply, relation, input)),
      ...renderList(reply, "test_clients", input),
      ...renderCalledLocals(reply, input),
      ...renderPossibleClients(reply, input),
      ...renderDependencies(reply, input),
      ...renderImports(reply),
      ...renderVerdict(reply, input),
      ...renderImpact(reply.impact),
      ...renderMentions(reply, input),
    ];
  },
};

/** Code that still writes the name shows that it was renamed or removed, and was not misspelt. */
function renderNotFound(reply: Extract<NoSingleMatch, { not_found: string }>, input: RelationsRequest): string[] {
  if ("possible_clients" in reply)
    return [...renderNoSingleMatch(reply, input), ...renderPossibleClients(reply as PossibleClients, input)];
  const isLeftOver = reply.mentions?.some(({ why }) => why === "unresolved");
  const [missing = "", ...nearest] = renderNoSingleMatch(reply, input);
  const mentions = renderMentions(reply, input);
  if (isLeftOver) return [missing.replace(/ (Nearest:|Try search\.)$/, " It is still written here."), ...mentions];
  return [missing, ...nearest, ...(mentions.length > 0 ? mentions : ["no mentions"])];
}

/** An empty list of callers says it by itself. */
function renderVerdict(
  { node, callers_certain, callers_total, references_total, implementors_total }: Relations,
  { depth }: RelationsRequest,
): string[] {
  if (!callers_certain) return [];
  if (callers_total)
    return [depth > 1 ? "only the callers at depth 1 are known to be complete" : "callers are complete"];
  if (CALLABLE.has(node.kind) || references_total === undefined) return [];
  return [references_total > 0 || implementors_total ? "references are complete" : "no uses"];
}

function renderList(reply: Relations & Status, relation: List, input: RelationsRequest): string[] {
  const nodes = reply[relation];
  const total = reply[`${relation}_total`];
  if (!nodes || total === undefined) return [];
  if (total > 0) {
    const ordered = nodes.toSorted((a, b) => a.depth - b.depth);
    return [
      heading(relation.replace("_", " "), nodes.length, total, input),
      ...byFile(ordered, (node) => relatedLine(node, relation, input)),
    ];
  }
  const { kind } = reply.node;
  const isExpected =
    relation === "callers"
      ? CALLABLE.has(kind)
      : relation === "remote"
        ? reply.serves !== undefined
        : relation === "implementors" && /^(interface|trait)$/.test(kind);
  if (relation === "test_clients") return [];
  if (!isExpected && !input.kinds?.includes(relation)) return [];
  const isKnown =
    !reply.indexing &&
    reply.resolver_status === "ok" &&
    !input.path_glob &&
    (relation !== "callers" || reply.callers_certain);
  if (reply.called_locals && (relation === "callees" || (relation === "remote" && !reply.serves)))
    return [`${relation} 0 direct; see the local values that it calls`];
  if (relation === "remote" && !reply.serves)
    return ["remote 0 found; an address that is worked out at run time makes no link"];
  if (!isKnown || relation === "remote") return [`${relation} 0 found; there may be some (see note)`];
  const isPassedAround = relation === "callers" && (reply.references_total ?? 0) > 0;
  return [isPassedAround ? "callers 0 direct; it is used as a value or type (see references)" : `no ${relation}`];
}

/** `L` is where the node is in its file. `at` is where the sites are, which for a callee is in the caller's file. */
function relatedLine(node: RelatedNode, relation: List, input: RelationsRequest): string {
  const more = node.lines.length - SHOWN_LINES;
  const sites = node.lines.slice(0, SHOWN_LINES).join(",") + (more > 0 ? `,+${more} more` : "");
  const place =
    relation === "callees" || node.side === "handler"
      ? `L${node.line} (called at ${sites})`
      : (relation === "bases" || relation === "implementors") && node.kind !== "file"
        ? `L${node.line}`
        : `at ${sites}`;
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
  ].filter(Boolean);
  // The sites of callees are the symbol's own lines, which are seldom what is asked for.
  const showsSites = place.startsWith("at") || (relation === "callees" && input.kinds?.includes(relation));
  const head = (place.startsWith("at") ? parts : [...parts, briefSignature(node)]).join(" ").trimEnd();
  if (!showsSites) return head;
  if (node.lines.length === 1 && place.startsWith("at")) return `${head}: ${node.line_texts[0]}`;
  return [head, ...node.lines.slice(0, SHOWN_LINES).map((line, at) => `  ${line}: ${node.line_texts[at]}`)].join("\n");
}

function renderCalledLocals({ called_locals = [], node }: Relations, input: RelationsRequest): string[] {
  const byOrigin = groupBy(called_locals, ({ held_by, made_at }) => `${held_by} ${made_at?.line}`);
  return [...byOrigin.values()].flatMap((locals) => {
    const [{ held_by, made_at }] = locals;
    const names = locals.map(({ name, lines }) => `${name} (at ${lines.slice(0, SHOWN_LINES).join(",")})`).join(", ");
    const origin = made_at ? `makes at ${made_at.line}: ${made_at.text}` : "is given";
    return [
      `calls ${locals.length > 1 ? "local values" : "a local value"}, ${names}, that ${localId(held_by, node.file_path)} ${origin}`,
      ...byFile(made_at?.callees ?? [], (callee) => relatedLine(callee, "callees", { ...input, kinds: [] })),
    ];
  });
}

/** A rename must change these too. A file that is listed above goes by its name alone, if no other there has that. */
function renderImports({ imported_at = [], callers = [], references = [], implementors = [] }: Relations): string[] {
  const listed = new Set([...callers, ...references, ...implementors].map(({ file_path }) => file_path));
  const names = tally([...listed].map(nameOf));
  const fileOf = (place: string): string => place.slice(0, place.lastIndexOf(":"));
  const above = imported_at
    .filter((place) => listed.has(fileOf(place)))
    .map((place) => (names.get(nameOf(fileOf(place))) === 1 ? nameOf(place) : place));
  const others = imported_at.filter((place) => !listed.has(fileOf(place)));
  const line = (title: string, places: readonly string[], most: number): string[] => {
    const more = places.length > most ? `, +${places.length - most} more` : "";
    return places.length === 0 ? [] : [`${title}: ${places.slice(0, most).map(shownPath).join(", ")}${more}`];
  };
  return [...line("imported above at", above, listed.size), ...line("also imported at", others, SHOWN_IMPORTS)];
}

/** All that could be uses. Of the rest, a few are shown and the others counted, unless mentions were asked for. */
function renderMentions(
  { mentions = [], mentions_total = 0, possible_uses = 0 }: Mentions,
  input: RelationsRequest,
): string[] {
  const isAsked = input.kinds?.includes("mentions");
  if (mentions_total === 0) return isAsked ? ["no mentions"] : [];
  const possible = mentions.slice(0, Math.max(0, possible_uses - input.offset + 1));
  const others = mentions_total - possible_uses;
  const rest = isAsked || input.offset > 1 || others <= SHOWN_PROSE ? mentions.slice(possible.length) : [];
  const lineOf = ({ node_id, file_path, line, why, text }: (typeof mentions)[number]): string =>
    `${localId(node_id, file_path)} at ${line} [${why}]: ${text}`.trimStart();
  const next = input.offset + mentions.length;
  const more =
    rest.length === others
      ? ""
      : rest.length === 0
        ? " (kinds=mentions lists them)"
        : next <= mentions_total
          ? ` (rest: offset=${next})`
          : "";
  return [
    ...(possible_uses > 0
      ? [heading("mentions that may be uses", possible.length, possible_uses, input), ...byFile(possible, lineOf)]
      : []),
    ...(others > 0
      ? [
          `other mentions ${rest.length > 0 ? shownOf(rest.length, others) : others}${more}${rest.length > 0 ? ":" : ""}`,
          ...byFile(rest, lineOf),
        ]
      : []),
  ];
}

function renderImpact({ symbols, files, test_files, nearest_files, nearest_test_files }: Impact): string[] {
  const listed = (title: string, paths: readonly string[], total: number): string[] =>
    paths.length === 0
      ? []
      : [
          ` ${title}: ${paths.map(shownPath).join(", ")}${total > paths.length ? `, +${total - paths.length} more` : ""}`,
        ];
  return [
    `impact: ${counted(symbols, "symbol")} in ${counted(files, "file")} (${counted(test_files, "test file")})`,
    ...listed("code", nearest_files, files - test_files),
    ...listed("tests", nearest_test_files, test_files),
  ];
}
