// A test's trail, in words.
import type { Trail, Way } from "./trails.js";

const VERBS: Readonly<Record<Way, string>> = {
  use: "uses",
  dispatch: "may call",
  import: "imports",
  mention: "names",
  fixture: "asks for the fixture",
  mock: "gets the mock",
  request: "sends to",
  program: "starts",
  example: "has an example that names",
  folder: "is among the tests around",
  namesake: "is named after the file of",
};
/** A longer chain loses its middle. */
const MAX_NAMES = 4;

export interface Reason {
  /** The symbols and files between the test and the change, from the test on. */
  readonly via: readonly string[];
  /** Such as "uses Cart.total → withTax". */
  readonly reason: string;
}

export function reasonFor(path: string, trail: Trail): Reason {
  const ids: string[] = [];
  let way: Way = "use";
  for (let at: Trail | undefined = trail; at; at = at.before) {
    const { row } = at.point;
    if (row && (ids.length > 0 || row.path !== path || row.id === trail.origin)) ids.push(row.id);
    // The step that counts is the one into the test's file.
    if (ids.length === 0 && (row || way === "use")) way = at.way ?? "use";
  }
  const chain = [...new Set([...ids, trail.origin])];
  const via = chain.filter((id) => id !== trail.origin);
  const names = [...via, trail.origin].map((id) => id.slice(id.indexOf("#") + 1));
  if (names.length > MAX_NAMES) names.splice(2, names.length - MAX_NAMES + 1, "…");
  const isOwn = trail.depth === 0 || trail.origin === path;
  return { via, reason: isOwn ? "changed" : `${VERBS[way]} ${names.join(" → ")}` };
}
