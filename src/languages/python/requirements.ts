// The ways in which Python's tools write what a project needs.
import { folderOf, joinPaths } from "../../model/paths.js";
import { stringsIn, valueAt } from "../conventions.js";
import { entriesOf, forDevelopment, type Requirement, textOf } from "../packages/manifest.js";

const STRING_COMMENT_OR_BRACKET = /"([^"\n]*)"|'([^'\n]*)'|#.*|[[\](){}]/g;

/** `Acme_Cart` and `acme-cart` are one distribution. */
export const normalized = (name: string): string => name.toLowerCase().replace(/[-_.]+/g, "-");

const pinnedTo = (tag = ""): string => (/^v?\d+\.\d/.test(tag) ? `==${tag.replace(/^v/, "")}` : "");

/** A line such as `cart[fast]>=1.2; python_version > "3.9"`, `-e ../cart` or `cart @ git+https://host/cart@v1.2`. */
export function requirementIn(written: string, path: string): Requirement[] {
  const line = written
    .replace(/(^|\s)#.*|;.*|\s--.*|\\$/g, "")
    .replace(/^\s*(-e|--editable)[ =]*/, "")
    .trim();
  const place = line.match(/^(?:file:)?(\.[^[#]*)/)?.[1];
  if (place !== undefined) return [{ name: "", range: "", path, folder: joinPaths(folderOf(path), place) }];
  const [, repository, tag] = line.match(/\bgit\+\S*\/([\w.-]+?)(?:\.git)?(?:@([^#/\s]+))?(?:#|$)/) ?? [];
  const [, named, range = ""] = line.match(/^(\w[\w.-]*) *(?:\[.*?\])? *(?:\(?([<>=!~][^)]*)\)?$|@|$)/) ?? [];
  const name = named ?? line.match(/[#&]egg=([\w.-]+)/)?.[1] ?? repository;
  return name === undefined ? [] : [{ name: normalized(name), range: range.trim() || pinnedTo(tag), path }];
}

/** Those of a `pyproject.toml` or a `Pipfile`. */
export function requirementsInToml(content: unknown, path: string): Requirement[] {
  const at = (keys: string): unknown => valueAt(content, ...keys.split("."));
  const inLists = (...lists: unknown[]): Requirement[] =>
    stringsIn(lists).flatMap(([key, line]) => (key === "include-group" ? [] : requirementIn(line, path)));
  const inTables = (...tables: unknown[]): Requirement[] =>
    tables.flatMap(entriesOf).map(([name, entry]) => {
      const [version, place, tag] = ["version", "path", "tag"].map((key) => textOf(valueAt(entry, key)));
      const isFolder = place !== undefined && !/\.(whl|gz|zip)$/.test(place);
      const folder = isFolder ? joinPaths(folderOf(path), place) : undefined;
      return { name: normalized(name), range: textOf(entry) ?? version ?? pinnedTo(tag), path, folder };
    });
  const groups = entriesOf(at("tool.poetry.group")).map(([, group]) => valueAt(group, "dependencies"));
  const others = [
    ...inLists(at("dependency-groups"), at("tool.pdm.dev-dependencies"), at("tool.uv.dev-dependencies")),
    ...inTables(at("tool.uv.sources"), at("tool.poetry.dev-dependencies"), ...groups, at("dev-packages")),
  ];
  return [
    ...inLists(at("project.dependencies"), at("project.optional-dependencies")),
    ...inTables(at("tool.poetry.dependencies"), at("packages")),
    ...others.map(forDevelopment),
  ];
}

/** The strings in the lists of a `setup.py` that are called `install_requires`, `REQUIREMENTS` or the like. */
export function requirementsInScript(text: string, path: string): Requirement[] {
  return [...text.matchAll(/(?:requi|depend|deps|reqs|extras)\w*["']?\s*[=:]\s*(?=[[({])/gi)].flatMap(
    ({ 0: head, index }) => {
      const rest = text.slice(index + head.length);
      const found: Requirement[] = [];
      let depth = 0;
      for (const { 0: token, 1: double, 2: single, index: at } of rest.matchAll(STRING_COMMENT_OR_BRACKET)) {
        depth += Number("[({".includes(token)) - Number("])}".includes(token));
        if (depth === 0) break;
        // The key of a dictionary names an extra.
        if (rest[at + token.length] !== ":") found.push(...requirementIn(double ?? single ?? "", path));
      }
      return found;
    },
  );
}
