// Works out the paths and module names that a file puts together, such as `Path(__file__).parent / "plugins"`.
import { posix } from "node:path";
import { groupBy } from "../../model/collections.js";
import { folderOf } from "../../model/paths.js";
import type { Captures, Subject } from "../../syntax/captures.js";
import { childrenOf } from "../../syntax/expressions.js";
import { scopesAround } from "../../syntax/parsed-file.js";
import type { Regions } from "../../syntax/regions.js";
import type { Node } from "../../syntax/tree/tree.js";

/** Stands for a part that only the running program knows. */
export const ANY = "*";
/** Stands for the repository's folder, so that a path which leaves it can be told from one that stays. */
const ROOT = "/\0";
/** Variables can double a text with each step. */
const MAX_STEPS = 200;
const KEEPS_VALUE = /^(str|fspath|abspath|realpath|normpath|resolve|absolute|as_posix|sorted|list)$/;

export const lastNameOf = (callee: Node | null): string =>
  (callee?.childForFieldName("attribute") ?? callee)?.text ?? "";

/** A worked-out path as one in the repository. A relative one starts there, as most programs do. */
export function inRepository(path: string): string | undefined {
  const normal = posix.normalize(path.startsWith("/") || path.startsWith(ANY) ? path : `${ROOT}/${path}`);
  if (normal.startsWith(ANY)) return normal.replace(/\/$/, "");
  return `${normal}/`.startsWith(`${ROOT}/`) ? normal.slice(ROOT.length + 1).replace(/\/$/, "") : undefined;
}

const join = (parts: readonly string[]): string =>
  parts.reduce((path, part) => (part.startsWith("/") || path === "" ? part : `${path}/${part}`), "");
const parentOf = (path: string): string => (path.endsWith(ANY) && !path.includes("/") ? ANY : posix.join(path, ".."));

export class WrittenPaths {
  private assignments: ReadonlyMap<string | undefined, readonly Subject[]> | undefined;
  private steps = 0;

  constructor(
    private readonly captures: Captures,
    private readonly regions: Regions,
  ) {}

  /** `__name__` and `__package__` come out as paths too, since the file cannot know its own dotted name. */
  of(node: Node | null | undefined): string {
    this.steps = 0;
    return this.read(node);
  }

  /** What a variable was given, if that happened once. Any other node stands for itself. */
  behind(node: Node): Node {
    if (node.type !== "identifier") return node;
    const { captures, regions } = this;
    this.assignments ??= groupBy(
      [...captures.all("definition"), ...captures.all("local")],
      (each) => each.pattern?.text,
    );
    const scope = scopesAround(regions.at(node.startIndex).scope).find(({ bindings }) => bindings.has(node.text));
    const [only, ...others] = (this.assignments.get(node.text) ?? []).filter(
      (each) => regions.at(each.node.startIndex).scope === scope,
    );
    return (others.length === 0 && only?.value) || node;
  }

  private read(node: Node | null | undefined): string {
    if (!node || this.steps++ > MAX_STEPS) return ANY;
    const field = (name: string): string => this.read(node.childForFieldName(name));
    switch (node.type) {
      case "string_content":
        return node.text;
      case "string":
        return childrenOf(node)
          .slice(1, -1)
          .map((part) => this.read(part))
          .join("");
      case "interpolation":
      case "parenthesized_expression":
        return this.read(node.firstNamedChild);
      case "keyword_argument":
        return field("value");
      case "identifier":
        return this.variable(node);
      case "attribute": {
        const name = lastNameOf(node);
        return name === "parent" ? parentOf(field("object")) : name === "pardir" ? ".." : ANY;
      }
      case "subscript": {
        const [value, index] = childrenOf(node);
        if (value?.text === "__path__") return this.read(value);
        if (lastNameOf(value ?? null) !== "parents" || !/^\d$/.test(index?.text ?? "")) return ANY;
        const start = this.read(value?.childForFieldName("object"));
        return Array.from({ length: Number(index?.text) + 1 }).reduce(parentOf, start);
      }
      case "binary_operator": {
        const operator = node.childForFieldName("operator")?.text;
        if (operator === "%") return field("left").replace(/%(\(\w+\))?s/g, () => field("right"));
        return operator === "/"
          ? join([field("left"), field("right")])
          : operator === "+"
            ? field("left") + field("right")
            : ANY;
      }
      default:
        return node.type === "call" ? this.call(node) : ANY;
    }
  }

  private variable(node: Node): string {
    const { path } = this.regions.at(node.startIndex).scope;
    if (node.text === "__file__") return `${ROOT}/${path}`;
    if (node.text === "__name__") return `${ROOT}/${path.replace(/(\/?__init__)?\.\w+$/, "")}`;
    if (node.text === "__package__" || node.text === "__path__") return `${ROOT}/${folderOf(path)}`;
    const value = this.behind(node);
    return value === node ? ANY : this.read(value);
  }

  private call(node: Node): string {
    const callee = node.childForFieldName("function");
    const name = lastNameOf(callee);
    const object = callee?.childForFieldName("object");
    const given = childrenOf(node.childForFieldName("arguments"));
    const parts = (): string[] => given.map((each) => this.read(each));
    const isMethod = !!object && !/^(os(\.path)?|o?s?p(ath)?|glob|pathlib)$/.test(object.text);
    if (name === "cwd" || name === "getcwd") return ROOT;
    if (KEEPS_VALUE.test(name)) return this.read(isMethod ? object : given[0]);
    if (!isMethod) {
      if (name === "dirname") return parentOf(this.read(given[0]));
      return /^((Pure)?Path|join|i?glob)$/.test(name) ? join(parts()) : ANY;
    }
    const own = this.read(object);
    if (name === "format") return own.replace(/\{\w*\}/g, ANY);
    if (name === "with_name") return join([parentOf(own), ...parts()]);
    if (name === "iterdir") return join([own, ANY]);
    return /^(joinpath|r?glob)$/.test(name) ? join([own, ...parts()]).replaceAll("**/", "") : ANY;
  }
}
