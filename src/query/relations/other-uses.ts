// The part of a reply that the account of a name gives: its mentions, its imports, and whether its callers are certain.
import type { NodeRow } from "../../store/graph-reader.js";
import { some } from "../caveats.js";
import type { QueryContext } from "../context.js";
import { accountOfSymbol, describeMention, mentionsOfName, type Unexplained } from "../mentions.js";
import { normalizeName } from "../names.js";
import { pathFilter } from "../path-filter.js";
import { type Finding, hasMore, type Mentions, type Paging, pageOf } from "../replies.js";
import { doubtsAboutCallers, doubtsAboutHeirs } from "./certainty.js";

interface MentionsRequest extends Paging {
  readonly path_glob?: string | undefined;
}

export interface OtherUses extends Mentions {
  readonly callers_certain?: boolean;
  /** The lines that only import it, as `PATH:LINE`. */
  readonly imported_at?: readonly string[];
}

export function otherUsesOf(
  context: QueryContext,
  symbol: NodeRow,
  request: MentionsRequest,
  isAsked: (list: "callers" | "references" | "mentions") => boolean,
): Finding<OtherUses> {
  const nothing = { body: {}, truncated: false, degraded: false, notes: [] };
  if (symbol.kind === "file") return isAsked("callers") ? { ...nothing, body: { callers_certain: false } } : nothing;
  if (!isAsked("callers") && !isAsked("references") && !isAsked("mentions")) return nothing;
  // A constructor is used by the name of its class.
  const row = (symbol.kind === "constructor" && context.graph.ownerOf(symbol)) || symbol;
  const { mentions, imports } = accountOfSymbol(context, row);
  // Whoever asks for callers alone gets the mentions that make them uncertain.
  const listed = mentions.filter(({ mayBeUse }) => mayBeUse || isAsked("mentions"));
  const { truncated, ...page } = pageOfMentions(context, listed, request);
  const isShown = pathFilter(request.path_glob);
  const importedAt = imports.flatMap(({ file, line }) => (isShown(file.path) ? `${file.path}:${line}` : []));
  // A component or a Blade view is a source file, though its template is read only in part.
  const templates = new Set(
    mentions.flatMap(({ kind, file }) => (kind === "unread" && file.family === row.family ? file.path : [])),
  );
  const doubts = isAsked("callers")
    ? [...doubtsAboutCallers(context, row, mentions), ...(row === symbol ? [] : doubtsAboutHeirs(context, symbol))]
    : undefined;
  return {
    body: {
      ...page,
      ...(importedAt.length > 0 ? { imported_at: importedAt } : {}),
      ...(doubts ? { callers_certain: doubts.length === 0 } : {}),
    },
    truncated,
    degraded: templates.size > 0,
    notes: [
      ...(templates.size > 0
        ? [`It stands in a template, or in other code that is not analysed, in ${some([...templates])}.`]
        : []),
      ...(doubts ?? []),
    ],
  };
}

/** After a rename, what still writes the old name is what is left to do. `wanted` may be a whole id. */
export function usesLeftOf(
  context: QueryContext,
  wanted: string,
  request: MentionsRequest,
): Mentions & { truncated: boolean } {
  const isPath = wanted.includes("/") && !wanted.includes("#");
  const name = normalizeName(wanted.trim().replace(/^.*#(?=.)/, "")).replace(/^.*\./, "");
  return pageOfMentions(context, isPath ? [] : mentionsOfName(context, name), request);
}

export function pageOfMentions(
  context: QueryContext,
  all: readonly Unexplained[],
  request: MentionsRequest,
): Mentions & { truncated: boolean } {
  const isShown = pathFilter(request.path_glob);
  const kept = all.filter(({ file }) => isShown(file.path));
  return {
    mentions: pageOf(kept, request).map((mention) => describeMention(context, mention)),
    mentions_total: kept.length,
    possible_uses: kept.filter(({ mayBeUse }) => mayBeUse).length,
    truncated: hasMore(kept.length, request),
  };
}
