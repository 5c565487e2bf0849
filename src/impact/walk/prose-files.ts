// What files that are not code mean for tests.
import { nameOf } from "../../model/paths.js";
import { roleOf } from "../../languages/roles.js";

const SETTINGS: Readonly<Record<string, RegExp>> = {
  typescript:
    /^(package(-lock)?\.json|npm-shrinkwrap\.json|pnpm-(lock|workspace)\.yaml|yarn\.lock|bun\.lockb?|deno\.(jsonc?|lock)|[jt]sconfig.*\.json|\.(npmrc|nvmrc|node-version|babelrc.*|swcrc|mocharc.*)|(vite|vitest|jest|babel|playwright|cypress|karma|ava)\.([\w-]+\.)*(conf|config|workspace)(\.[\w-]+)+)$/,
  python:
    /^(pyproject\.toml|setup\.(py|cfg)|(tox|pytest)\.ini|(requirements|constraints).*\.(txt|in)|(uv|poetry|pdm|Pipfile)\.lock|Pipfile|\.python-version)$/,
  go: /^go\.(mod|sum|work(\.sum)?)$/,
  rust: /^(Cargo\.(toml|lock)|build\.rs|rust-toolchain(\.toml)?)$/,
  php: /^(composer\.(json|lock)|phpunit(\.dist)?\.xml(\.dist)?)$/,
  java: /^(pom\.xml|(build|settings)\.gradle)$/,
  kotlin: /^(build|settings)\.gradle\.kts$/,
  csharp: /\.(csproj|sln)$/,
  ruby: /^(Gemfile(\.lock)?|\.rspec|.*\.gemspec)$/,
  swift: /^Package\.(swift|resolved)$/,
  c: /^(CMakeLists\.txt|meson\.build)$/,
};

const PROSE = /\.(mdx?|markdown|rst|adoc|png|jpe?g|gif|svg|webp|ico|pdf)$|(^|\/)docs?\//i;
const HOUSEKEEPING =
  /(^|\/)\.(github|gitlab|circleci|vscode|idea|husky|changeset|devcontainer|claude|cursor|codex|gemini|agents)\/|(^|\/)(LICEN[CS]E|COPYING|NOTICE|AUTHORS|CHANGE(S|LOG)|README|CODEOWNERS|\.(git|mailmap|editorconfig|prettier|eslint|golangci|pre-commit|readthedocs|mcp\.json|dockerignore|npmignore)|(biome|opencode)\.json|renovate\.json|truegraph\.json|mkdocs\.yml|phpstan|psalm|\.php-cs-fixer)[^/]*$/;

/** The family whose building, dependencies or test runner a file decides. */
export function settingsFamilyOf(path: string): string | undefined {
  const name = nameOf(path);
  return Object.keys(SETTINGS).find((family) => SETTINGS[family]?.test(name));
}

/** Whether a file is written for people, or for tools that run no test. */
export const isForPeople = (path: string): boolean =>
  HOUSEKEEPING.test(path) || (PROSE.test(path) && roleOf(path, "") !== "test");
