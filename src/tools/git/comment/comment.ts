// The impact of a change as a short comment for a pull request.
import { roleOf } from "../../../languages/roles.js";
import { groupBy } from "../../../model/collections.js";
import { counted } from "../../../model/words.js";
import type { Node } from "../../../query/replies.js";
import { largestFit } from "../../reply.js";
import type { ChangedSymbol } from "../changed-symbols.js";
import { type ChangeImpact, describeDoubts } from "../impact.js";
import { diagramOf } from "./diagram.js";
import { code, prose } from "./markdown.js";

/** By this a job finds its earlier comment. */
const MARKER = "<!-- truegraph impact -->";
const LINES_IN_A_LIST = 8;
const NAMES_IN_A_LINE = 4;

type Guess = { readonly inferred?: true };

/** Code in tests does not count as affected here, since the tests have a list of their own. */
export function impactComment(whole: ChangeImpact, limit = LINES_IN_A_LIST): string {
  const impact = { ...whole, affected: whole.affected.filter(({ file_path }) => roleOf(file_path, "") !== "test") };
  const head = [MARKER, "### Impact of this change", "", summaryOf(impact)];
  const lists = listsOf(impact);
  const diagram = diagramOf(impact);
  const notes = [...impact.notes, ...(impact.isDegraded ? ["Some code could not be fully analysed."] : [])];
  const write = (shown: number): string =>
    [
      head,
      ...notes.map((note) => [`> **Note:** ${prose(note)}`]),
      diagram,
      ...Object.entries(lists).map(([title, lines]) => section(title, lines, shown)),
    ]
      .flatMap((block) => (block.length > 0 ? block.join("\n") : []))
      .join("\n\n");
  return write(largestFit(limit, (shown) => write(shown).length));
}

function summaryOf({ files, symbols, affected, routes, tests, testsInProject }: ChangeImpact): string {
  if (files.length === 0) return "Nothing has changed.";
  const share = (items: readonly Guess[], noun: string): string => {
    const guesses = items.filter(({ inferred }) => inferred).length;
    return `**${counted(items.length, noun)}**${guesses > 0 ? ` (${guesses} inferred)` : ""}`;
  };
  return [
    `**${counted(symbols.length, "symbol")}** changed in ${counted(files.length, "file")}.`,
    `That affects ${share(affected, "other")}${routes.length > 0 ? ` and ${share(routes, "route")}` : ""}.`,
    `Run **${tests.length} of ${counted(testsInProject, "test file")}**.`,
  ].join(" ");
}

function listsOf({ files, symbols, affected, routes, tests, doubts }: ChangeImpact): Record<string, string[]> {
  const withSymbols = new Set(symbols.map(({ file_path }) => file_path));
  return {
    Changed: [
      ...byFile(symbols, describeChange),
      ...files.flatMap(({ file_path, status }) => (withSymbols.has(file_path) ? [] : `${code(file_path)} ${status}`)),
    ],
    "Affected, nearest first": byFile(
      affected,
      (node) => (node.kind === "file" ? "its top level" : code(node.qualified_name)) + guess(node),
    ),
    Routes: routes.map(
      (route) =>
        `${code(route.label)} ${route.side === "handler" ? "served" : "called"} by ${code(route.node_id)}${guess(route)}`,
    ),
    "Tests to run": tests.map((test) => code(test.file_path) + guess(test)),
    "Could not tell": describeDoubts(doubts).map(prose),
  };
}

function section(title: string, lines: readonly string[], shown: number): string[] {
  if (lines.length === 0) return [];
  const rest = lines.length > shown ? [`and ${lines.length - shown} more`] : [];
  return [`**${title}**`, "", ...[...lines.slice(0, shown), ...rest].map((line) => `- ${line}`)];
}

function byFile<Item extends Node>(nodes: readonly Item[], describe: (node: Item) => string): string[] {
  return [...groupBy(nodes, ({ file_path }) => file_path)].map(([path, own]) => {
    const rest = own.length > NAMES_IN_A_LINE ? ` and ${own.length - NAMES_IN_A_LINE} more` : "";
    return `${code(path)}: ${own.slice(0, NAMES_IN_A_LINE).map(describe).join(", ")}${rest}`;
  });
}

const describeChange = ({ qualified_name, change, previous_id }: ChangedSymbol): string =>
  `${code(qualified_name)} ${change}${previous_id ? ` from ${code(previous_id)}` : ""}`;

const guess = ({ inferred }: Guess): string => (inferred ? " *(inferred)*" : "");
