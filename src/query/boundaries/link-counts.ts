import { groupBy } from "../../model/collections.js";
import type { LinkReader } from "../../store/link-reader.js";
import { isTopic, labelOfUnlinked } from "./addresses.js";

// These shapes are the public JSON, hence the snake case.

/** Each counts lines of code, and those of tests apart. */
export interface SentCounts {
  readonly linked: number;
  readonly unlinked: number;
  readonly linked_in_tests: number;
  readonly unlinked_in_tests: number;
}

export interface LinkCounts {
  readonly routes: number;
  /** Null in a project without routes, where no request is looked for. */
  readonly requests: SentCounts | null;
  readonly topics: number;
  readonly messages: SentCounts;
}

export interface UnlinkedEntry {
  readonly file_path: string;
  readonly line: number;
  readonly node_id: string;
  readonly label: string;
  readonly test?: true;
}

export function linkCounts(links: LinkReader): LinkCounts {
  const linked = links.linked();
  const unlinked = links.unlinked().map((row) => ({ ...row, label: labelOfUnlinked(row) }));
  const sent = (areMessages: boolean): SentCounts => {
    const count = (rows: readonly (typeof linked | typeof unlinked)[number][], inTests: boolean): number =>
      groupBy(
        rows.filter(({ label, role }) => isTopic(label) === areMessages && (role === "test") === inTests),
        ({ path, line }) => `${line} ${path}`,
      ).size;
    return {
      linked: count(linked, false),
      unlinked: count(unlinked, false),
      linked_in_tests: count(linked, true),
      unlinked_in_tests: count(unlinked, true),
    };
  };
  const served = links.servedLabels();
  const topics = served.filter(isTopic);
  const routes = served.length - topics.length;
  return { routes, requests: routes > 0 ? sent(false) : null, topics: new Set(topics).size, messages: sent(true) };
}

/** One for each line, with all the addresses that it may have. */
export function unlinkedEntries(links: LinkReader): UnlinkedEntry[] {
  return [...groupBy(links.unlinked(), ({ path, line }) => `${line} ${path}`).values()].map((rows) => {
    const [{ path, line, node, role }] = rows;
    const label = [...new Set(rows.map(labelOfUnlinked))].join(", ");
    return { file_path: path, line, node_id: node, label, ...(role === "test" ? { test: true } : {}) };
  });
}
