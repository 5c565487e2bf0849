import * as z from "zod";
import { isRefName } from "../../forge/checkout/branches.js";
import { withoutRefPrefix } from "../../forge/policy.js";
import { requiredText, text } from "../tool.js";

/** GitHub's own limit for a description or a comment is 65,536 characters, and we add a line. */
const MAX_BODY = 65_000;

export const repoChoice = {
  repo: text.optional().describe("owner/name; default: this checkout's origin"),
  owner: text.optional().describe("Only if repo is a bare name"),
};

/** Models often quote a number. */
export const id = z.preprocess(
  (given) => (typeof given === "string" && /^#?\d+$/.test(given) ? Number(given.replace("#", "")) : given),
  z.int().min(1),
);

export const refName = requiredText.refine(isRefName, "is not a valid name for a branch, tag or commit");
export const branchName = refName.overwrite(withoutRefPrefix);
export const commitSha = z
  .string()
  .regex(/^[0-9a-fA-F]{7,64}$/, "pass a commit's hash")
  .toLowerCase();
export const body = z.string().max(MAX_BODY, `use at most ${MAX_BODY} characters`);
export const requiredBody = body.refine((value) => value.trim() !== "", "must not be empty");

/** One name stands for a list of one. */
export function listOf(max: number): z.ZodType<string[]> {
  return z.preprocess(
    (given) => (typeof given === "string" ? [given] : given),
    z.array(requiredText).max(max, `name at most ${max}`),
  );
}

/** Spellings that other GitHub tools have taught models. Each stands for the first of ours that a tool has. */
const OTHER_SPELLINGS: ReadonlyMap<string, readonly string[]> = new Map([
  ["number", ["issue_number", "pull_number"]],
  ["pullNumber", ["pull_number"]],
  ["pr_number", ["pull_number"]],
  ["pull_request", ["pull_number"]],
  ["pull_number", ["pull_request"]],
  ["repository", ["repo"]],
  ["workflow", ["workflow_id"]],
  ["branch", ["ref", "head", "name"]],
  ["from_branch", ["base"]],
  ["name", ["tag", "branch"]],
  ["files", ["paths"]],
  ["commit", ["sha", "ref"]],
  ["tag_name", ["tag"]],
  ["ref", ["sha", "branch"]],
  ["sha", ["ref"]],
  ["expectedHeadSha", ["sha"]],
]);

export function respelled(given: unknown, { shape }: Pick<z.ZodObject, "shape">): unknown {
  if (typeof given !== "object" || given === null) return given;
  const ourName = (name: string): string =>
    (name in shape ? undefined : OTHER_SPELLINGS.get(name)?.find((ours) => ours in shape && !(ours in given))) ?? name;
  return Object.fromEntries(Object.entries(given).map(([name, value]) => [ourName(name), value]));
}
