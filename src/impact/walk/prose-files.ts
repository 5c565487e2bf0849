import { LANGUAGE_SUPPORTS } from "../../languages/registry.js";
import { roleOf } from "../../languages/roles.js";
import { nameOf } from "../../model/paths.js";

const PROSE = /\.(mdx?|markdown|rst|adoc|png|jpe?g|gif|svg|webp|ico|pdf)$|(^|\/)docs?\//i;
const HOUSEKEEPING =
  /(^|\/)\.(github|gitlab|circleci|vscode|idea|husky|changeset|devcontainer|claude|cursor|codex|gemini|agents)\/|(^|\/)(LICEN[CS]E|COPYING|NOTICE|AUTHORS|CHANGE(S|LOG)|README|CODEOWNERS|\.(git|mailmap|editorconfig|pre-commit|readthedocs|mcp\.json|dockerignore)|opencode\.json|renovate\.json|truegraph\.json|mkdocs\.yml)[^/]*$/;

/** Whether a file is written for people, or for tools that run no test. */
export const isForPeople = (path: string): boolean =>
  HOUSEKEEPING.test(path) ||
  LANGUAGE_SUPPORTS.some(({ conventions }) => conventions.project.toolFiles?.test(nameOf(path))) ||
  (PROSE.test(path) && roleOf(path, "") !== "test");

/** What lies in these is no part of a package's code, and no framework loads it for a test. */
export const ASIDE = /(^|\/)_?(examples?|samples?|demos?|docs?|bench(es|marks?)?|scripts?)\//i;
