// Which of the dependencies' names a user means.
import { groupBy, tally } from "../../model/collections.js";
import {
  DEFAULT_EXPORT,
  DEPENDENCY_PREFIX,
  type DependencyName,
  isPackageId,
  lastNameOf,
  nameIn,
} from "../../model/dependencies.js";
import { compareText } from "../../model/graph.js";
import type { DependencySite } from "../../store/dependency-table.js";
import type { QueryContext } from "../context.js";
import type { Node } from "../replies.js";

/** `std::fs::read`, `net/http.Get` and `Support\Str::slug()` are all names with dots between them. */
const dotted = (text: string): string => text.replace(/^\\|\(\)$/g, "").replace(/::|->|[/\\#]/g, ".");
const withoutScheme = (text: string): string => text.replace(/^\w+:(?!:)/, "");
/** Code that imports `jwt/v5` writes `jwt.Parse`. */
const withoutVersion = (text: string): string => text.replace(/\.v\d+(?=\.|$)/g, "");

export const isDependencyId = (text: string): boolean => text.trim().startsWith(DEPENDENCY_PREFIX);
export const isDefault = (id: string): boolean => id.endsWith(DEFAULT_EXPORT);

/** The packages and names that the project uses and that a text fits, the most used first. */
export function dependenciesNamed(context: QueryContext, wanted: string): DependencyName[] {
  const isId = isDependencyId(wanted);
  const written = wanted.trim().slice(isId ? DEPENDENCY_PREFIX.length : 0);
  const asksForDefault = /[#.]default$/.test(written);
  const text = dotted(asksForDefault ? written.slice(0, -DEFAULT_EXPORT.length) : written);
  const [first = "", ...rest] = text.split(".");
  const aliased = isId ? [] : context.dependencies.knownAs(first).map((path) => [dotted(path), ...rest].join("."));
  const words = new Set([text, ...aliased].map((each) => withoutScheme(each).split(".").at(-1) ?? ""));
  const known = [...words].flatMap((word) => (word === "" ? [] : context.dependencies.namesHolding(word)));
  const all = known.flatMap(withAncestors).sort((a, b) => compareText(a.id, b.id));
  const fitsLoosely = (path: string): boolean =>
    withoutScheme(path) === text ||
    (!isId &&
      (aliased.includes(path) ||
        [path, withoutVersion(path)].some((each) => withoutScheme(each).endsWith(`.${text}`))));
  const whole = all.filter(({ path }) => dotted(path) === text);
  const fits = whole.length > 0 ? whole : all.filter(({ path }) => fitsLoosely(dotted(path)));
  const subjects = [...groupBy(fits, ({ path }) => path)].map(([path, spellings]): DependencyName => {
    const module = spellings.find(({ id }) => isPackageId(id) || isDefault(id));
    const named = spellings.find(({ id }) => !isPackageId(id));
    const id = named && context.dependencies.idOf(named);
    if (!module) return { id: id ?? "", path };
    // `dep:axios` is always the package, and so is `axios` unless nothing but its default export is used.
    const isPackage = isId
      ? !written.includes("#")
      : !asksForDefault && isDefault(id ?? "") && context.dependencies.below(path).length > 0;
    return { id: isPackage || id === undefined ? module.id.replace(DEFAULT_EXPORT, "") : id, path };
  });
  if (subjects.length < 2) return subjects;
  const counts = tally(subjects.flatMap((each) => sitesOf(context, each).map(() => each)));
  return subjects.sort((a, b) => (counts.get(b) ?? 0) - (counts.get(a) ?? 0));
}

/** For `axios.post` where the project imports `axios`, and never that name of it. */
export function unusedNameIn(context: QueryContext, wanted: string): DependencyName | undefined {
  const [, holder, name] = wanted.trim().match(/^(.+?)(?:::|->|[.#\\])(\w+)(?:\(\))?$/) ?? [];
  const [only, ...others] = holder === undefined ? [] : dependenciesNamed(context, holder);
  if (!only || name === undefined || others.length > 0) return undefined;
  return nameIn({ ...only, id: only.id.replace(DEFAULT_EXPORT, "") }, name);
}

/** With the sites of all that lies within it, which a package's default export does not hold. */
export function sitesOf({ dependencies }: QueryContext, { id, path }: DependencyName): DependencySite[] {
  return [...dependencies.at([path]), ...(isDefault(id) ? [] : dependencies.below(path))];
}

/** The name itself, and then each name or package that it lies in. */
export function withAncestors({ id, path }: DependencyName): DependencyName[] {
  const plain = isDefault(id) ? id.slice(0, -DEFAULT_EXPORT.length) : id;
  const ends = [...path.matchAll(/\//g)].map(({ index }) => index).reverse();
  return [{ id, path }, ...ends.map((end) => ({ id: plain.slice(0, end - path.length), path: path.slice(0, end) }))];
}

/** The first segment of a path, with the scope of `@nestjs/common` or the host and owner of `github.com/gin-gonic/gin`. */
export const topPackageOf = (path: string): string =>
  path.match(/^(@[^/]*\/|[^/]*\.[^/]*\/([^/]*\/)?)?[^/]*/)?.[0] ?? path;

export function dependencyNode({ id, path }: DependencyName): Node {
  const written = id.slice(DEPENDENCY_PREFIX.length);
  const name = isPackageId(id) ? written : isDefault(id) ? DEFAULT_EXPORT.slice(1) : lastNameOf(path);
  const place = { file_path: "", line: 0, end_line: 0, signature: "" };
  return { id, name, qualified_name: written.replace("#", "."), kind: "dependency", ...place };
}
