// Names that the edit took away, and that a template, a string or a config still spells out. No edge ever
// showed these, so only forms that can mean nothing else count.
import { conventionsAt } from "../../languages/registry.js";
import { topicOf, withoutExtension } from "../../model/paths.js";
import { escapeRegExp, holdsWord, wordsOf } from "../../model/words.js";
import type { Unexplained } from "../../query/mentions.js";
import type { FileLine } from "../../store/graph-reader.js";
import type { Departure } from "../edit.js";
import { type Problem, problemAt } from "../problem.js";
import type { Scene } from "../scene.js";
import { type Departures, describeLoss, isMember, isRenamed, ownerNameOf } from "./departures.js";
import { isDistinctive, isNamedAfter, receiversOf } from "./names.js";

const SEPARATOR = /::|\\+|[.:@#/]/;
/** The keys of a config under which code is named. */
const POINTS_AT_CODE =
  /(handler|class|callback|function|entry\w*|factory|method|task|controller)["']?\s*[:=]\s*["']?$/i;
/** These record what once was. */
const HISTORY = /(^|\/)(migrations?|fixtures|testdata|__snapshots__|changelogs?)\/|baseline/i;

export function writtenNames(scene: Scene, departures: Departures): Problem[] {
  return [...new Set([...departures.values()].flat())].flatMap((departure) => {
    const inTemplates = conventionsAt(departure.path).calls.nameInTemplates?.(departure);
    const names = [
      departure.name,
      ...(inTemplates && !scene.graph.named(inTemplates).some(isMember) ? [inTemplates] : []),
    ];
    return names
      .flatMap((name) => textsHolding(scene, name))
      .filter((each) => spells(scene, each, departure))
      .map(({ file: { path }, line }) => problemAt({ path, line }, departure.id, describeLoss(departure)));
  });
}

/** Nothing if the edit itself writes the name in a string, as `name="old"` does to keep it valid. */
export function textsHolding(scene: Scene, name: string): Unexplained[] {
  const all = scene
    .occurrencesOf(name)
    .filter(
      ({ kind, file }) =>
        /^(string|config|unread)$/.test(kind) && !HISTORY.test(file.path) && !(kind === "unread" && file.hasFault),
    );
  const isKept = ({ file: { path }, line }: Unexplained): boolean => scene.isKept({ path, line });
  const isQuotedAlone = ({ file: { path }, line }: Unexplained): boolean =>
    new RegExp(`["']${escapeRegExp(name)}["']`).test(scene.textAt({ path, line }));
  return all.some((each) => each.kind === "string" && !isKept(each) && each.file.role !== "test" && isQuotedAlone(each))
    ? []
    : all.filter(isKept);
}

function spells(scene: Scene, { file, line, kind, name }: Unexplained, departure: Departure): boolean {
  const text = scene.textAt({ path: file.path, line });
  const owner = isMember(departure) ? ownerNameOf(departure) : undefined;
  const namesakes = scene.graph.named(departure.name);
  if (kind === "unread" && owner !== undefined && isInTemplateCode(text, name)) {
    // As after `@model Shop.Cart`.
    const isOfModel =
      receiversOf(text, name).includes("Model") &&
      new RegExp(`^@model [\\w.]*\\b${escapeRegExp(owner)}$`, "m").test(scene.textOf(file.path));
    if (
      (isOfModel || isNamedAfter(text, name, owner)) &&
      !namesakes.some((each) => scene.graph.ownerOf(each)?.name === owner)
    )
      return true;
    if (namesakes.length === 0 && isDistinctive(name) && receiversOf(text, name).length > 0)
      return !isGivenInCode(scene, name);
  }
  if (name !== departure.name) return false;
  if (kind === "string" && departure.kind === "field" && isInFieldList(scene, { path: file.path, line }, departure))
    return true;
  const starts = [...text.matchAll(new RegExp(`(?<![\\w$])${escapeRegExp(name)}(?![\\w$-])`, "g"))];
  return starts.some(({ index }) => {
    const before = text.slice(0, index);
    if (isQualified(scene, before, kind, departure)) return true;
    if (kind === "config")
      return (
        POINTS_AT_CODE.test(before) &&
        namesakes.length === 0 &&
        isDistinctive(name) &&
        isRenamed(departure) &&
        departure.kind !== "field"
      );
    // As in `getattr(cart, "total")` and `[Cart::class, "total"]`.
    const [, getter, holder] = before.match(/(?:(\w+)\(|\[)\s*(?:[\w.]+\.)?\$?(\w+)(?:::class)?,\s*["']$/) ?? [];
    const isLookUp = getter
      ? conventionsAt(departure.path).calls.memberGetters?.includes(getter)
      : /::class,|\$this,/.test(before);
    if (!holder || !isLookUp || kind !== "string" || (getter === "setattr" && !before.includes("monkeypatch")))
      return false;
    if (owner === undefined) return holder === topicOf(departure.path) && !isStillIn(scene, [holder], name);
    const isSelf = /^(self|this)$/.test(holder) && file.path === departure.path;
    return isSelf || wordsOf(holder).join() === wordsOf(owner).join();
  });
}

/** As in `fields = ["total"]`, unless the file declares a `total` of its own or the project computes one. */
function isInFieldList(scene: Scene, { path, line }: FileLine, departure: Departure): boolean {
  const symbols = scene.symbolsIn(path);
  const around = symbols.filter((each) => each.line <= line && line <= each.endLine);
  const [type, list] = [around.find(({ owner }) => owner === null), around.find(({ kind }) => kind === "field")];
  if (!type || !list || symbols.some(({ name }) => name === departure.name)) return false;
  const classText = scene
    .linesOf(path)
    .slice(type.line - 1, type.endLine)
    .join("\n");
  return (
    scene.syntaxes.readerOf(path)?.listsFieldsOf?.(ownerNameOf(departure), list.name, classText) === true &&
    new RegExp(`["']-?${escapeRegExp(departure.name)}["']`).test(scene.textAt({ path, line })) &&
    !scene.edit.files.some(({ added }) => [...added].some((text) => holdsWord(text, departure.name)))
  );
}

const isInTemplateCode = (text: string, name: string): boolean =>
  new RegExp(`(\\{[{%!]|<[%?]|[$*#]\\{|@\\w*\\(?)[^{}]*\\b${escapeRegExp(name)}\\b`).test(text);

/** A view may hand a template a table or an annotation with a key of that name. */
function isGivenInCode(scene: Scene, name: string): boolean {
  return scene
    .occurrencesOf(name)
    .some(
      ({ file: { path, family }, line, kind }) =>
        family !== null &&
        /^(key|string|member)$/.test(kind) &&
        new RegExp(`${escapeRegExp(name)}["']?\\]?\\s*(:|=(?!=))`).test(scene.textAt({ path, line })),
    );
}

/** Whether what stands before a name gives its home, as in `shop.cart.total`, `cart:main` and `CartController@show`. */
function isQualified(scene: Scene, before: string, kind: Unexplained["kind"], departure: Departure): boolean {
  const [, chain, separator = ""] = before.match(/((?:[\w-]+(?:::|\\+|[.:@#/]))*[\w-]+)(::|\\+|[.:@#])$/) ?? [];
  if (chain === undefined) return false;
  const written = chain.split(SEPARATOR);
  const { path, name } = departure;
  const home = homeOf(scene, path, scene.formerLinesOf(path).join("\n"));
  if (isMember(departure)) {
    const owner = ownerNameOf(departure);
    const isShort = written.length === 1 && separator !== "." && isDistinctive(owner);
    return endsWith([...home, owner], written) && (written.length > 1 || isShort);
  }
  // Where modules are not loaded by dotted names, `cart.total` is more likely the key of a translation.
  const isLoadable =
    scene.syntaxes.readerOf(path)?.namespace !== undefined || conventionsAt(path).modules.loadedWith !== undefined;
  const isWhole = written.length === home.length && (kind === "config" || separator !== ".");
  const isClear =
    isWhole || (written.length > 1 && isLoadable) || (separator === ":" && kind === "config" && isLoadable);
  return isClear && departure.owner === undefined && endsWith(home, written) && !isStillIn(scene, written, name);
}

/** The parts of the name by which a file's declarations are known: its namespace, or else its path. */
function homeOf(scene: Scene, path: string, text: string): string[] {
  const namespace = scene.syntaxes.readerOf(path, text)?.namespace;
  if (namespace) return text.match(namespace)?.[1]?.split(SEPARATOR) ?? [];
  return withoutExtension(path)
    .replace(/\/(__init__|index|mod)$/, "")
    .split("/");
}

const endsWith = (whole: readonly string[], tail: readonly string[]): boolean =>
  `/${whole.join("/")}`.endsWith(`/${tail.join("/")}`);

/** Whether some module by that name still declares a name, imports it, or may get it from a wildcard. */
function isStillIn(scene: Scene, written: readonly string[], name: string): boolean {
  return scene.dependents
    .sourceFiles()
    .filter(({ path }) => topicOf(path) === written.at(-1) || topicOf(path) === name)
    .filter(({ path }) => endsWith(homeOf(scene, path, scene.textOf(path)), written))
    .some(
      ({ path }) =>
        scene.symbolsIn(path).some((each) => each.name === name) ||
        scene.dependents.importLinesOf(path).some((line) => holdsWord(scene.textAt({ path, line }), name)) ||
        scene.sites.importsIn(path).some(({ isWildcard }) => isWildcard),
    );
}
