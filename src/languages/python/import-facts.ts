// What a file says of imports outside its import statements: `__all__`, `sys.path`, and the modules that it loads.

import { groupBy } from "../../model/collections.js";
import type { Captures, Subject } from "../../syntax/captures.js";
import { childrenOf } from "../../syntax/expressions.js";
import type { Expression, ParsedFile } from "../../syntax/parsed-file.js";
import type { Regions } from "../../syntax/regions.js";
import type { Node } from "../../syntax/tree/tree.js";
import { ANY, inRepository, lastNameOf, WrittenPaths } from "./written-paths.js";

export interface Load {
  /** A dotted name, or a module's path in the repository without its ending. `ANY` stands for what is not known. */
  readonly wanted: string;
  readonly by: "name" | "path";
  /** The package that the path starts in, as in `iter_modules(plugins.__path__)`. */
  readonly within?: Expression;
  /** Set if it is just a string that reads like a module's name or path. */
  readonly isMereText?: boolean;
  /** Set if the module goes where its uses can be followed: into a variable, to one of its members, or nowhere. */
  readonly isFollowed?: boolean;
  readonly from: string | undefined;
  readonly line: number;
  /** Where the name of the loading function stands. */
  readonly offset: number;
}

export interface ImportFacts {
  /** `__all__`, which is not complete if a part of it is computed. */
  readonly exportList: { readonly names: ReadonlySet<string>; readonly isComplete: boolean } | undefined;
  /** In the order in which they are searched. */
  readonly searchPath: readonly { readonly folder: string; readonly isFirst: boolean }[];
  readonly loads: readonly Load[];
}

type Wanted = Pick<Load, "wanted" | "by" | "within" | "isFollowed">;

const LOADS_PATH = /^(spec_from_file_location|SourceFileLoader|load_source)$/;
const LISTS = /^(list|tuple|argument_list|expression_list|parenthesized_expression)$/;
/** Loggers are named after modules, and a patch replaces what it names. */
const ONLY_NAMES = /^(get_?[lL]ogger|assert\w+|at_level|set_level|patch|setattr|delattr|startswith)$/;

export const importFactsOf = ({ detail }: ParsedFile): ImportFacts => detail as ImportFacts;

export function readImportFacts(captures: Captures, regions: Regions, read: (node: Node) => Expression): ImportFacts {
  const paths = new WrittenPaths(captures, regions);
  const topics = groupBy(captures.all("aboutImports"), topicOf);
  const placeOf = (node: Node): Pick<Load, "from" | "line" | "offset"> => ({
    from: regions.at(node.startIndex).owner?.id,
    line: node.startPosition.row + 1,
    offset: node.startIndex,
  });
  const calls = (topics.get("load") ?? []).flatMap(({ node }) => {
    const callee = node.childForFieldName("function") as Node;
    const place = placeOf(callee.childForFieldName("attribute") ?? callee);
    return wantedBy(node, paths, read).map((each): Load => ({ ...each, ...place }));
  });
  const texts = captures.all("tokens").flatMap(({ node }): Load | [] => {
    const isLoaded = isHandedOver(node) && !calls.some(({ line }) => line === node.startPosition.row + 1);
    return isLoaded ? { wanted: node.text, by: "name", isMereText: true, ...placeOf(node) } : [];
  });
  // A loader that is given its path, as in `load(ROOT / "tools" / "build.py")`, may get any that the file spells out.
  const hasOpenLoader = calls.some(({ by, wanted, within }) => by === "path" && !within && /(^|\/)\*$/.test(wanted));
  const files = (topics.get("file") ?? []).flatMap(({ node }): Load[] => {
    const whole = pathAround(node);
    const taker = whole.parent?.type === "argument_list" ? lastNameOf(whole.parent.parent?.firstChild ?? null) : "";
    if (LOADS_PATH.test(taker) || !(hasOpenLoader || /load|import/i.test(taker))) return [];
    const path = paths.of(whole);
    const places = /^[/*]/.test(path) ? [path] : [path, `${ANY}/${path}`];
    return places.flatMap(atPath).map((each) => ({ ...each, isMereText: true, ...placeOf(node) }));
  });
  const added = (topics.get("path") ?? []).map((each) => foldersAddedBy(each, paths));
  const searchPath = [
    ...added.filter(([one]) => one?.isFirst).reverse(),
    ...added.filter(([one]) => !one?.isFirst),
  ].flat();
  const writes = topics.get("exports");
  return { exportList: writes && exportListOf(writes), searchPath, loads: [...calls, ...texts, ...files] };
}

/** Whether something may import what a string names. A key, or a string that is compared, only names it. */
export function isHandedOver(content: Node): boolean {
  const string = content.parent as Node;
  const around = string.parent?.type === "keyword_argument" ? string.parent.parent : string.parent;
  if (around?.type === "argument_list") return !ONLY_NAMES.test(lastNameOf(around.parent?.firstChild ?? null));
  if (around?.type === "pair") return around.firstChild?.id !== string.id || !/^[a-z_.]+$/.test(content.text);
  return !/^(comparison_operator|subscript|type)$/.test(around?.type ?? "");
}

/** The whole of the path that a string ends, as in `join(HERE, "build.py")`. */
function pathAround(node: Node): Node {
  const { parent } = node;
  if (parent?.type === "binary_operator" || parent?.type === "keyword_argument") return pathAround(parent);
  const call = parent?.type === "argument_list" ? parent.parent : undefined;
  return call && /^(join(path)?|Path|str|with_name)$/.test(lastNameOf(call.firstChild)) ? pathAround(call) : node;
}

function atPath(path: string): Wanted[] {
  const wanted = inRepository(path)?.replace(/(\/__init__)?\.py$/, "");
  return wanted ? [{ wanted, by: "path" }] : [];
}

function wantedBy(call: Node, paths: WrittenPaths, read: (node: Node) => Expression): Wanted[] {
  const name = lastNameOf(call.childForFieldName("function"));
  const given = childrenOf(call.childForFieldName("arguments"));
  const byKeyword = (keywords: RegExp): Node | undefined =>
    given.find((each) => each.type === "keyword_argument" && keywords.test(each.text));
  const [first, second] = [
    byKeyword(/^(path_)?name\b/) ?? given[0],
    byKeyword(/^(location|path|package)\b/) ?? given[1],
  ];
  // `exec(open(path).read())` may run any path of the file.
  if (name === "exec") return atPath(ANY);
  if (name === "run_path") return atPath(paths.of(first));
  if (LOADS_PATH.test(name)) return atPath(paths.of(second));
  if (name === "iter_modules" || name === "walk_packages") {
    return itemsOf(first?.childForFieldName("value") ?? first, paths).flatMap((folder): Wanted[] => {
      const owner = lastNameOf(folder) === "__path__" && folder.childForFieldName("object");
      return owner ? [{ wanted: ANY, by: "path", within: read(owner) }] : atPath(`${paths.of(folder)}/${ANY}`);
    });
  }
  let wanted = paths.of(first);
  // The last name is that of a symbol, and with no unknown part the string is a site by itself.
  if (name === "import_string") wanted = wanted.includes(ANY) ? wanted.replace(/\.?[^.]*$/, "") : "";
  if (wanted.startsWith(".")) wanted = paths.of(second) + wanted;
  const isFollowed =
    name !== "__import__" && /^(assignment|attribute|expression_statement)$/.test(call.parent?.type ?? "");
  if (!/^[/*]/.test(wanted)) return wanted === "" ? [] : [{ wanted, by: "name", isFollowed }];
  // Each dot after the first goes up by a package.
  const path = wanted.replace(/\.+/g, (dots) => `/${"../".repeat(dots.length - 1)}`);
  return atPath(path).map((each) => ({ ...each, isFollowed }));
}

/** The entries of a list, or of a sum of lists. */
function itemsOf(written: Node | undefined, paths?: WrittenPaths): Node[] {
  const node = written && (paths?.behind(written) ?? written);
  if (!node) return [];
  const isSum = node.type === "binary_operator" && childrenOf(node).some(({ type }) => LISTS.test(type));
  return isSum || LISTS.test(node.type) ? childrenOf(node).flatMap((each) => itemsOf(each)) : [node];
}

function foldersAddedBy({ node, value }: Subject, paths: WrittenPaths): ImportFacts["searchPath"] {
  const verb = node.type === "call" ? lastNameOf(node.firstChild) : node.type;
  const items = itemsOf(value).slice(verb === "insert" ? 1 : 0);
  const isFirst = /^(insert|syspath_prepend|assignment)$/.test(verb) && !value?.text.startsWith("sys.path");
  return items
    .flatMap((item) => itemsOf(item, paths))
    .flatMap((item) => inRepository(paths.of(item)) ?? [])
    .filter((folder) => !folder.replace(`${ANY}/`, "").includes(ANY) && folder.indexOf(ANY) <= 0)
    .map((folder) => ({ folder, isFirst }));
}

function exportListOf(writes: readonly Subject[]): ImportFacts["exportList"] {
  const items = writes.flatMap(({ node, value }) => (lastNameOf(node.firstChild) === "remove" ? node : itemsOf(value)));
  const names = items.flatMap(({ text }) => text.match(/^["'](\w+)["']$/)?.[1] ?? []);
  return { names: new Set(names), isComplete: names.length === items.length };
}

function topicOf({ node }: Subject): "exports" | "path" | "load" | "file" {
  if (node.type === "string") return "file";
  const subject = node.firstChild?.text ?? "";
  return subject.includes("__all__")
    ? "exports"
    : /sys\.path|addsitedir|syspath_prepend/.test(subject)
      ? "path"
      : "load";
}
