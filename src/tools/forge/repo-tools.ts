import * as z from "zod";
import { searchCode } from "../../forge/github/code-search.js";
import { readRemotePath } from "../../forge/github/contents.js";
import { allowedRepos } from "../../forge/github/repo-list.js";
import { fullNameOf } from "../../forge/scope.js";
import { linesOf } from "../../workspace/text.js";
import { excerpt, fairLength, forgeHeading, leading, numberedWindow, oneLine } from "../reply.js";
import { limit, offset, requiredText, text } from "../tool.js";
import { untrustedBlock, untrustedFields } from "../untrusted.js";
import { forgeTool, READS_GITHUB } from "./forge-tool.js";
import { listOf, refName, repoChoice } from "./parameters.js";

const MIN_FRAGMENT = 40;

export const listReposTool = forgeTool({
  name: "list_repos",
  level: "read",
  description: "List the GitHub repositories that the policy allows.",
  schema: z.strictObject({ offset }),
  annotations: READS_GITHUB,
  async run(input, operation) {
    const all = (await allowedRepos(operation)).map((repo) => ({
      full_name: repo.full_name,
      default_branch: repo.default_branch,
      private: repo.private,
      archived: repo.archived,
      language: repo.language,
      description: oneLine(repo.description ?? ""),
    }));
    return (room) => {
      const repos = leading(all.slice(input.offset - 1), room, ({ full_name }) => full_name.length + 40);
      const length = fairLength(
        repos.map(({ description }) => description),
        room / 4,
      );
      const lines = repos.map((repo) => {
        const facts = [repo.default_branch, repo.private && "private", repo.archived && "archived", repo.language];
        const about = oneLine(repo.description, Math.max(MIN_FRAGMENT, length));
        return `${repo.full_name} (${facts.filter(Boolean).join(", ")}) ${about}`.trimEnd();
      });
      return {
        data: { repos, total: all.length, truncated: repos.length < all.length, ...untrustedFields("description") },
        lines: [
          forgeHeading("repositories", repos.length, all.length, input.offset),
          ...untrustedBlock("repositories", lines),
        ],
      };
    };
  },
});

export const searchCodeTool = forgeTool({
  name: "search_code",
  level: "read",
  description:
    "Search the default branches of the allowed GitHub repositories, with permalinks. For this checkout, use search.",
  schema: z.strictObject({
    query: requiredText.describe('Words, or a "quoted phrase"'),
    repos: listOf(50).optional().describe("Each as owner/name; default: all that are allowed"),
    language: text.optional(),
    path_prefix: text.optional().describe("A folder"),
    limit: z.int().min(1, "use 1 to 100").max(100, "use 1 to 100, and offset for the rest").default(20),
    offset,
  }),
  annotations: READS_GITHUB,
  async run(input, operation) {
    const { matches, total } = await searchCode(operation, input, input.offset - 1 + input.limit);
    const wanted = matches.slice(input.offset - 1);
    return (room) => {
      // Every match is worth more than any fragment, so the fragments get only the room that is left.
      const lengthOf = ({ path, permalink }: (typeof wanted)[number]): number => path.length + permalink.length + 1;
      const shown = leading(wanted, room, lengthOf);
      const left = room - shown.reduce((sum, match) => sum + lengthOf(match) + 1, 0);
      const length = fairLength(
        shown.map(({ fragment }) => fragment),
        left,
      );
      const results = shown.map((match) => ({
        ...match,
        fragment: length < MIN_FRAGMENT ? "" : excerpt(match.fragment, length),
      }));
      const lines = results.flatMap(({ repo, path, permalink, fragment }, at) => [
        ...(repo === results[at - 1]?.repo ? [] : [`${repo}:`]),
        `${path} ${permalink}`,
        ...linesOf(fragment).map((line) => `  ${line}`),
      ]);
      return {
        data: { results, total, truncated: results.length < total, ...untrustedFields("path", "fragment") },
        lines:
          total === 0
            ? ["No matches. GitHub searches only the default branch."]
            : [forgeHeading("matches", results.length, total, input.offset), ...untrustedBlock("code", lines)],
      };
    };
  },
});

export const getFileTool = forgeTool({
  name: "get_file",
  level: "read",
  description: "Read a file, or list a folder, of a GitHub repository. For this checkout, use info.",
  schema: z.strictObject({
    path: text,
    ref: refName.optional().describe("A branch, tag or commit; default: the default branch"),
    ...repoChoice,
    offset,
    limit: limit(1000).describe("Lines"),
  }),
  annotations: READS_GITHUB,
  async run(input, operation) {
    const repo = operation.repo(input, `:${input.path}`);
    const { type, path, lines, url } = await readRemotePath(operation, repo, input.path, input.ref);
    const name = `${fullNameOf(repo)}:${oneLine(path, 500)}${input.ref ? ` at ${input.ref}` : ""}`;
    return (room) => {
      const numbered = numberedWindow(lines, input.offset, input.limit, room);
      const shown = numbered.map((line) => line.slice(line.indexOf("\t") + 1));
      return {
        data: {
          repo: fullNameOf(repo),
          path,
          type,
          url,
          content: shown.join("\n"),
          offset: input.offset,
          total_lines: lines.length,
          truncated: shown.join("\n") !== lines.join("\n"),
          ...untrustedFields("content"),
        },
        lines: [
          `${name} ${url ?? ""}`.trimEnd(),
          forgeHeading(type === "file" ? "lines" : "entries", shown.length, lines.length, input.offset),
          ...untrustedBlock(type, type === "file" ? numbered : shown),
        ],
      };
    };
  },
});
