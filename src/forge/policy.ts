import { homedir } from "node:os";
import { dirname, isAbsolute, join, resolve } from "node:path";
import picomatch from "picomatch";
import * as z from "zod";
import { codeOf, describeIssues, UserError } from "../model/errors.js";
import { parseJsonWithComments } from "../workspace/settings-schema.js";
import { readText } from "../workspace/text.js";
import { resolveOutsideProject } from "./outside-project.js";

/** Each level adds to those before it. */
export const LEVELS = ["read", "branch", "write", "merge"] as const;
export type Level = (typeof LEVELS)[number];

// A pattern that is read otherwise than its writer meant would open a guard without a word.
const glob = z
  .string()
  .trim()
  .min(1, "must not be empty")
  .refine((pattern) => !pattern.startsWith("!"), "a pattern cannot be negated with !");
const repoGlob = glob.regex(/^(\*\*?|[^/\s]+\/[^/\s]+)$/, 'write "owner/name", or a glob such as "owner/*"');

const schema = z.strictObject({
  $schema: z.string().optional(),
  level: z.enum(LEVELS).default("read"),
  repos: z.array(repoGlob).optional(),
  protected_branches: z.array(glob.overwrite(withoutRefPrefix)).default(["main", "master"]),
  workflows: z
    .strictObject({
      allow: z.array(glob).default([]),
      deny: z.array(glob).default([]),
      max_per_hour: z.int().min(0).default(10),
    })
    .prefault({}),
  audit_log: z.string().min(1).optional(),
  git_hosts: z.array(z.string().min(1).toLowerCase()).default([]),
});

export type Policy = Readonly<z.output<typeof schema> & { audit_log: string }>;

const KEYS = "level, repos, protected_branches, workflows (allow, deny, max_per_hour), audit_log and git_hosts";

/** Reads the policy once, as the server starts. With no file, every key has its default. */
export function loadPolicy(root: string, given: string | undefined): Policy {
  const file = given ? resolveOutsideProject(root, resolve(expandHome(given)), "policy") : undefined;
  const result = schema.safeParse(file === undefined ? {} : readPolicy(file));
  if (!result.success) {
    throw new UserError(
      `The policy ${file} is not valid: ${describeIssues(result.error.issues)}. Its keys are ${KEYS}.`,
    );
  }
  const log = resolve(dirname(file ?? root), expandHome(result.data.audit_log ?? defaultAuditLog()));
  const auditLog = resolveOutsideProject(root, log, "audit log");
  if (auditLog === file) throw new UserError(`The policy ${file} names itself as audit_log. Name another file.`);
  return { ...result.data, audit_log: auditLog };
}

export function allowsLevel(policy: Policy, level: Level): boolean {
  return LEVELS.indexOf(level) <= LEVELS.indexOf(policy.level);
}

/** `*` also crosses slashes, as in `path_glob`. Case is ignored, as GitHub and some file systems ignore it. */
export function matchesAny(globs: readonly string[], name: string): boolean {
  return picomatch.isMatch(name, [...globs], { bash: true, dot: true, nocase: true });
}

export function withoutRefPrefix(branch: string): string {
  return branch.replace(/^refs\/heads\//, "");
}

function readPolicy(file: string): unknown {
  try {
    return parseJsonWithComments(readText(file), file);
  } catch (error) {
    if (codeOf(error) === "") throw error;
    throw new UserError(`The policy ${file} cannot be read (${codeOf(error)}). Pass a JSON file with --policy.`);
  }
}

function defaultAuditLog(): string {
  const { XDG_STATE_HOME = "" } = process.env;
  return join(isAbsolute(XDG_STATE_HOME) ? XDG_STATE_HOME : join(homedir(), ".local/state"), "truegraph/audit.jsonl");
}

/** An agent's config starts the server with no shell to do this. */
export function expandHome(path: string): string {
  return path.startsWith("~/") ? join(homedir(), path.slice(2)) : path;
}
