// The git tools as commands. Their flags are made from their schemas, so the two cannot drift apart.
import { type Command, Option } from "commander";
import * as z from "zod";
import { UsageError } from "../model/errors.js";
import { GIT_TOOLS } from "../tools/git/toolset.js";
import type { Location } from "../workspace/location.js";
import { runImpact, runReviewers, runTool } from "./git-tools.js";
import type { ExitStatus } from "./output.js";
import { type Options, parametersOf } from "./shell-call.js";
import { wholeNumber } from "./whole-number.js";

type RunCommand = (location: Location, options: Options) => Promise<ExitStatus>;

/** The parameters that can also be given without their flags, in order. */
const POSITIONAL: Readonly<Record<string, readonly string[]>> = {
  git_structure: ["sub_dir"],
  git_search: ["keyword"],
  git_log: ["path"],
  git_commit_detail: ["commit_hash"],
  git_diff: ["base", "compare"],
  impact: ["base"],
  recommend_reviewers: ["paths"],
};

const kebab = (name: string): string => name.replaceAll("_", "-");

export function addGitCommands(
  command: (name: string, description: string, load: () => Promise<RunCommand>) => Command,
): void {
  for (const tool of GIT_TOOLS) {
    const isReviewers = tool.name === "recommend_reviewers";
    const [name = "", ...aliases] = new Set([...(isReviewers ? ["reviewers"] : []), kebab(tool.name), tool.name]);
    const positional = POSITIONAL[tool.name] ?? [];
    const added: Command = command(name, tool.description, async () => (location, options) => {
      const given = withPositional(parametersOf(options), positional, added.processedArgs);
      const format = options.json ? "json" : "text";
      if (isReviewers) return runReviewers(location, given, format);
      return tool.name === "impact" ? runImpact(location, given, format) : runTool(tool, location, given, format);
    });
    added.aliases(aliases).summary(tool.description.split(/[:.] |\.$/)[0] ?? "");
    const { properties = {} } = z.toJSONSchema(tool.schema, { io: "input" });
    for (const parameter of positional) added.argument(`[${kebab(parameter)}${isReviewers ? "..." : ""}]`);
    for (const [parameter, schema] of Object.entries(properties))
      added.addOption(optionFor(kebab(parameter), schema as z.core.JSONSchema.JSONSchema));
    if (isReviewers) {
      added
        .option("--chart <file>", "Also write an HTML page with a chart and a table")
        .option("--locale <locale>", "The page's language: en or ko (default: en)");
    }
    if (tool.name === "impact") {
      const format = new Option("--format <format>", "markdown is a short comment for a pull request");
      added
        .option("-z, --null", "With --tests: end each path with NUL, and escape nothing")
        .addOption(format.choices(["text", "json", "markdown"]).conflicts("json"));
    }
    added.option("--json", "print JSON");
  }
}

function optionFor(flag: string, { type, description = "", default: fallback }: z.core.JSONSchema.JSONSchema): Option {
  if (type === "boolean")
    return fallback
      ? new Option(`--no-${flag}`, `Do not ${description.replace(/^./, (first) => first.toLowerCase())}`)
      : new Option(`--${flag}`, description);
  const help = fallback === undefined ? description : `${description} (default: ${fallback})`.trimStart();
  if (type === "integer") return new Option(`--${flag} <n>`, help).argParser(wholeNumber);
  return new Option(`--${flag} <${type === "string" ? "text" : "text..."}>`, help);
}

function withPositional(flags: Options, parameters: readonly string[], values: readonly unknown[]): Options {
  const given = parameters.flatMap((name, at) =>
    String(values[at] ?? "") === "" ? [] : [[name, values[at]] as const],
  );
  const [twice] = given.find(([name]) => name in flags) ?? [];
  if (twice) throw new UsageError(`${twice} is given twice. Pass it either with --${kebab(twice)} or without.`);
  return { ...flags, ...Object.fromEntries(given) };
}
