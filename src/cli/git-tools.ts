import { writeFileSync } from "node:fs";
import { basename, resolve } from "node:path";
import { findRepositories, type Scope } from "../impact/project/find-repositories.js";
import { messageOf, UsageError, UserError } from "../model/errors.js";
import { parseArguments } from "../tools/arguments.js";
import { impactComment } from "../tools/git/comment/comment.js";
import { answer, type Ending, type GitInput, type GitTool, type Workplace } from "../tools/git/git-tool.js";
import { describeDoubts, findImpact, impactFindings, impactTool } from "../tools/git/impact.js";
import { reviewersTool } from "../tools/git/reviewers.js";
import type { Format } from "../tools/runner.js";
import type { Location } from "../workspace/location.js";
import { EXIT, type ExitStatus, log, print } from "./output.js";
import { type Options, withGraph } from "./shell-call.js";

/** A command waits for the whole index: a list of tests from half a graph would pass for a complete one. */
function inRepositories(
  location: Location,
  scope: Scope,
  work: (workplace: Workplace) => Promise<void>,
): Promise<ExitStatus> {
  return withGraph(location, undefined, async (graph) => {
    await work({ repositories: await findRepositories(location.root, scope), graph });
    return EXIT.done;
  });
}

export function runTool(
  tool: GitTool<GitInput, Ending>,
  location: Location,
  given: Options,
  format: Format,
): Promise<ExitStatus> {
  const input = parseArguments(tool, given);
  return inRepositories(location, { only: input.repository }, async (workplace) =>
    print(answer(tool, input, await tool.find(workplace, input), format).output),
  );
}

/** A test runner takes `-a.test.ts` for a flag, and pytest takes `@a_test.py` for a file of arguments. */
function asOperand(path: string): string {
  return /^[-@]/.test(path) ? `./${path}` : path;
}

/** xargs splits at blanks and line ends, and reads quotes and backslashes. */
function escapedForXargs(path: string): string {
  return path.replace(/[ \t-\r'"\\]/g, "\\$&");
}

/** What a script reads is never cut, unless it asks for a limit. */
export function runImpact(
  location: Location,
  { null: endsWithNul, format: wanted, ...given }: Options,
  usual: Format,
): Promise<ExitStatus> {
  const format = wanted === "json" ? "json" : usual;
  if (wanted === "markdown" && (given.tests || given.symbol || given.offset !== undefined))
    throw new UsageError("--format markdown is the whole comment. Pass it without --tests, --symbol and --offset.");
  // `--base "$UNSET"` must fail, and not select the tests of no change.
  const empty = Object.entries(given).filter(([flag, value]) => /^(base|head)$/.test(flag) && value === "");
  const input = { ...parseArguments(impactTool, given), ...Object.fromEntries(empty) };
  if (endsWithNul && (format === "json" || !input.tests))
    throw new UsageError("--null is for the plain list of tests. Pass it with --tests, and without --json.");
  return inRepositories(location, { only: input.repository, withClones: true }, async (workplace) => {
    const impact = await findImpact(workplace, input);
    if (wanted === "markdown") return print(impactComment(impact, given.limit === undefined ? undefined : input.limit));
    if (format === "json" || !input.tests) {
      const limit = format === "json" && given.limit === undefined ? 2 ** 30 : input.limit;
      return print(answer(impactTool, input, impactFindings(impact, { ...input, limit }, input.tests), format).output);
    }
    const paths = impact.tests.map(({ file_path }) => file_path).map(asOperand);
    process.stdout.write(paths.map((path) => (endsWithNul ? `${path}\0` : `${escapedForXargs(path)}\n`)).join(""));
    if (impact.files.length === 0 && !input.symbol)
      log("Nothing has changed, so no test is listed. Pass --base to include commits.");
    for (const doubt of describeDoubts(impact.doubts)) log(`Could not tell for ${doubt}.`);
    for (const note of impact.notes) log(note);
  });
}

export async function runReviewers(
  location: Location,
  { chart, locale, ...given }: Options,
  format: Format,
): Promise<ExitStatus> {
  const input = parseArguments(reviewersTool, given);
  const { LOCALES, reviewersPage } = await import("./reviewers-page.js");
  // Also takes a whole tag, such as ko-KR.
  const language = LOCALES.find(
    (each) =>
      each ===
      String(locale ?? "en")
        .toLowerCase()
        .split(/[-_]/)[0],
  );
  if (!language) throw new UsageError(`There are no labels for --locale ${locale}. Pass ${LOCALES.join(" or ")}.`);
  return inRepositories(location, { only: input.repository }, async (workplace) => {
    const findings = await reviewersTool.find(workplace, input);
    if (typeof chart === "string") {
      const page = reviewersPage(basename(location.root), findings.showing(findings.size), language);
      try {
        writeFileSync(chart, page);
      } catch (error) {
        throw new UserError(
          `Cannot write the chart: ${messageOf(error)}. Pass a file in a folder that you can write to.`,
        );
      }
      log(`Wrote ${resolve(chart)}.`);
    }
    print(answer(reviewersTool, input, findings, format).output);
  });
}
