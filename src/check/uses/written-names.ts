// Names and paths that the edit took away, and that a template, a string or a config still spells out. No edge ever
// showed these, so only forms that can mean nothing else count.
import { conventionsAt } from "../../languages/registry.js";
import { folderOf, joinPaths, nameOf, topicOf, withoutExtension } from "../../model/paths.js";
import { escapeRegExp, holdsWord, wordsOf } from "../../model/words.js";
import { occurrencesOf, type Unexplained } from "../../query/mentions.js";
import type { Departure } from "../edit.js";
import { type Problem, problemAt } from "../problem.js";
import type { Scene } from "../scene.js";
import { type Departures, describeLoss, describeVacated, isMember, isRenamed, ownerNameOf } from "./departures.js";
import { isDistinctive, isNamedAfter, receiversOf } from "./names.js";

const SEPARATOR = /::|\\+|[.:@#/]/;
/** The keys of a config under which code is named. */
const POINTS_AT_CODE =
  /(handler|class|callback|function|entry\w*|factory|method|task|controller)["']?\s*[:=]\s*["']?$/i;
/** What stands before the path of a file that is run or loaded. */
const LOADS =
  /(\b(node|tsx|ts-node|bun|deno run|python[\d.]*|php|go run)["',]*( +-[\w-]+)* +|"(main|module|bin)": *|<script\b[^>]*\bsrc=)["']?$/;
/** These record what once was. */
const HISTORY = /(^|\/)(migrations?|fixtures|testdata|__snapshots__|changelogs?)\/|baseline/i;

export function writtenNames(scene: Scene, departures: Departures): Problem[] {
  const named = [...departures.values()].flat().flatMap((departure) => {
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
  return [...named, ...scene.edit.vacated.flatMap((path) => writtenPaths(scene, path))];
}

/** Nothing if the edit itself writes the name in a string, as `name="old"` does to keep it valid. */
function textsHolding(scene: Scene, name: string): Unexplained[] {
  const all = occurrencesOf(scene, name).filter(
    ({ kind, file }) =>
      /^(string|config|unread)$/.test(kind) && !HISTORY.test(file.path) && !(kind === "unread" && file.hasFault),
  );
  const isKept = ({ file: { path }, line }: Unexplained): boolean => scene.isKept({ path, line });
  return all.some((each) => each.kind === "string" && !isKept(each) && each.file.role !== "test")
    ? []
    : all.filter(isKept);
}

function spells(scene: Scene, { file, line, kind, name }: Unexplained, departure: Departure): boolean {
  const text = scene.textAt({ path: file.path, line });
  const owner = isMember(departure) ? ownerNameOf(departure) : undefined;
  const namesakes = scene.graph.named(departure.name);
  if (kind === "unread" && owner !== undefined && !file.family && isInTemplateCode(text, name)) {
    if (isNamedAfter(text, name, owner) && !namesakes.some((each) => scene.graph.ownerOf(each)?.name === owner))
      return true;
    if (namesakes.length === 0 && isDistinctive(name) && receiversOf(text, name).length > 0)
      return !isGivenInCode(scene, name);
  }
  if (name !== departure.name) return false;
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

const isInTemplateCode = (text: string, name: string): boolean =>
  new RegExp(`(\\{[{%!]|<[%?]|[$*#]\\{|@\\w*\\(?)[^{}]*\\b${escapeRegExp(name)}\\b`).test(text);

/** A view may hand a template a table or an annotation with a key of that name. */
function isGivenInCode(scene: Scene, name: string): boolean {
  return occurrencesOf(scene, name).some(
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

/** A script or a page that runs a file which is gone, or a setting that names such a module, as `"shop.urls"` does. */
function writtenPaths(scene: Scene, gone: string): Problem[] {
  const stem = withoutExtension(gone);
  const isModule = conventionsAt(gone).modules.loadedWith !== undefined && !scene.catalog.hasFilesUnder(`${stem}/`);
  const name = withoutExtension(nameOf(gone));
  return textsHolding(scene, name.match(/\w+/g)?.at(-1) ?? name).flatMap(({ file: { path }, line }) => {
    const text = scene.textAt({ path, line });
    const isNamed = [...text.matchAll(/[\w@./-]+/g)].some(({ 0: token, index }) => {
      const before = text.slice(0, index);
      if (LOADS.test(before)) return joinPaths(folderOf(path), `./${token}`) === gone;
      const asPath = `/${token.replaceAll(".", "/")}`;
      const isQuoted = /["']$/.test(before) && /^["']/.test(text.slice(index + token.length));
      return (
        isModule &&
        isQuoted &&
        /^\w+(\.\w+)+$/.test(token) &&
        `/${stem}`.endsWith(asPath) &&
        scene.catalog.filesEndingWith(asPath.slice(1) + gone.slice(stem.length)).length === 0
      );
    });
    return isNamed ? problemAt({ path, line }, gone, describeVacated(scene, gone)) : [];
  });
}
