// What could be a client of a route or a topic, although it has no link.
import { isBlankOrComment } from "../../languages/conventions.js";
import { conventionsOf } from "../../languages/registry.js";
import { groupBy, memoized } from "../../model/collections.js";
import { compareText, type FileRole } from "../../model/graph.js";
import { ANY } from "../../model/route-paths.js";
import type { FileRow } from "../../store/catalog.js";
import type { Registration } from "../../store/link-reader.js";
import type { QueryContext } from "../context.js";
import { endpointsNamed } from "../endpoints.js";
import { pathFilter } from "../path-filter.js";
import { ROLE_RANK } from "../ranking.js";
import { hasMore, type Paging, pageOf } from "../replies.js";
import { fitOfUnlinked, fixedPartOf, fullFitOf, labelOfUnlinked, pathsFitting, spellingsOf } from "./addresses.js";

export interface PossibleClient {
  readonly file_path: string;
  readonly line: number;
  readonly text: string;
  readonly node_id: string;
  /** `unlinked`: a request or a message whose address fits. `unknown`: one of whose address nothing is known. */
  readonly why: "unlinked" | "string" | "unknown" | "prose";
  /** What is known of the address of a request or a message. */
  readonly label?: string;
  readonly test?: true;
}

export interface PossibleClients {
  readonly possible_clients?: readonly PossibleClient[];
  readonly possible_clients_total?: number;
}

export interface Candidate extends Pick<PossibleClient, "why" | "label"> {
  readonly path: string;
  readonly line: number;
  readonly role: FileRole;
  readonly fit: number;
  /** Whether it has all the fixed parts of its label. */
  readonly isWhole: boolean;
  readonly word: string;
}

/** A longer line is data or a bundle. */
const MAX_LINE = 2000;
const DOCUMENT = /\.(md|mdx|markdown|rst|adoc|pot?|xlf)$/i;
const RANKS: Readonly<Record<Candidate["why"], number>> = { unlinked: 0, string: 0, unknown: 1, prose: 2 };

/** The likeliest first: whole addresses, then code before tests, and then what has the most in common with a label. */
export function possibleClientsOf(
  context: QueryContext,
  labels: readonly string[],
  request: Paging & { readonly path_glob?: string | undefined },
): Required<PossibleClients> & { readonly truncated: boolean } {
  const isShown = pathFilter(request.path_glob);
  const placeOf = ({ path, line }: Pick<Candidate, "path" | "line">): string => `${line} ${path}`;
  const unlinked = context.links.unlinked();
  const followed = new Set([...context.links.linked(), ...unlinked].map(placeOf));
  const requests = labels.flatMap(spellingsOf).flatMap((label) =>
    unlinked.flatMap((row): Candidate | [] => {
      const fit = fitOfUnlinked(row, label);
      if (fit === undefined) return [];
      return {
        ...row,
        fit,
        isWhole: fit >= fullFitOf(label),
        why: fit > 0 ? "unlinked" : "unknown",
        label: labelOfUnlinked(row),
        word: "",
      };
    }),
  );
  // A request whose URL could not be worked out may still show it on its line.
  const open = new Set(requests.map(placeOf));
  const isFollowed = ({ path, line }: Pick<Candidate, "path" | "line">): boolean => {
    if (followed.has(placeOf({ path, line }))) return !open.has(placeOf({ path, line }));
    // A call's first argument may stand on a line of its own.
    return /\(\{?$/.test(context.linesOf(path)[line - 2] ?? "") && isFollowed({ path, line: line - 1 });
  };
  const strings = stringsMeaning(context, labels).filter((each) => !isFollowed(each));
  const ranked = [...requests, ...strings]
    .filter(({ path }) => isShown(path))
    .sort(
      (a, b) =>
        RANKS[a.why] - RANKS[b.why] ||
        Number(b.isWhole) - Number(a.isWhole) ||
        ROLE_RANK[a.role] - ROLE_RANK[b.role] ||
        b.fit - a.fit ||
        Number(a.why === "string") - Number(b.why === "string") ||
        compareText(a.path, b.path) ||
        a.line - b.line,
    );
  const all = [...groupBy(ranked, placeOf).values()].map(([best]) => best);
  return {
    possible_clients: pageOf(all, request).map(({ path, line, role, why, label, word }) => ({
      file_path: path,
      line,
      text: context.lineText(path, line, word),
      node_id: context.graph.around(path, line)?.id ?? path,
      why,
      ...(label ? { label } : {}),
      ...(role === "test" ? { test: true } : {}),
    })),
    possible_clients_total: all.length,
    truncated: hasMore(all.length, request),
  };
}

/** The lines of any text file that write one of some routes or topics, less those that declare one. */
export function stringsMeaning(
  context: QueryContext,
  labels: readonly string[],
  isWanted: (file: FileRow) => boolean = () => true,
): Candidate[] {
  const registrations = groupBy(context.links.registrations(), ({ file }) => file);
  // `/orders/export` fits `/orders/:id`, unless it is a route of its own.
  const meansAnother = memoized((path: string): boolean => {
    const routes = path.startsWith("/") ? endpointsNamed(context, path.replaceAll(ANY, "{x}")) : [];
    const paths = labels.map((label) => label.split(" ")[1]);
    return routes.length > 0 && !routes.some(({ label }) => label.split(/,? /).some((part) => paths.includes(part)));
  });
  return labels.flatMap(spellingsOf).flatMap((label) => {
    const word = fixedPartOf(label);
    if (word === undefined) return [];
    const noClients = memoized((path: string) => [
      ...context.dependents.importLinesOf(path),
      ...declaringLines(context, path, word, registrations.get(path) ?? []),
    ]);
    return context.catalog
      .filesThatMayHold(word)
      .filter(isWanted)
      .flatMap((file) =>
        context.linesOf(file.path).flatMap((text, at): Candidate | [] => {
          if (!text.includes(word) || text.length > MAX_LINE) return [];
          const fits = pathsFitting(text, label).flatMap(({ path, fit }) => (meansAnother(path) ? [] : fit));
          if (fits.length === 0 || noClients(file.path).includes(at + 1)) return [];
          const fit = Math.max(...fits);
          return {
            ...file,
            line: at + 1,
            fit,
            isWhole: fit >= fullFitOf(label),
            why: isProse(file, text) ? "prose" : "string",
            word,
          };
        }),
      );
  });
}

const isProse = (file: FileRow, line: string): boolean =>
  file.family ? isBlankOrComment(line, conventionsOf(file)) : DOCUMENT.test(file.path);

/** A call's string is the last of its text before the call's end. */
function declaringLines(
  context: QueryContext,
  path: string,
  word: string,
  registrations: readonly Registration[],
): number[] {
  const text = registrations.length > 0 ? context.textOf(path) : "";
  return registrations.flatMap(({ at, pieces }) =>
    pieces.flatMap((piece) => {
      if (!piece.includes(word)) return [];
      const offset = Math.max(...[...`"'\``].map((quote) => text.lastIndexOf(piece + quote, at)));
      return offset < 0 ? [] : text.slice(0, offset).split("\n").length;
    }),
  );
}
