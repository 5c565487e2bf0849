// From a file that is read and not imported, such as a template or a config, to the code that reads it.
import { LANGUAGE_SUPPORTS, settingsFamilyOf } from "../../../languages/registry.js";
import { groupBy } from "../../../model/collections.js";
import { folderOf, foldersUpFrom, isWithin, nameOf } from "../../../model/paths.js";
import { repositoryOf } from "../../../model/siblings.js";
import { escapeRegExp } from "../../../model/words.js";
import { type Cause, further } from "../../trails/trails.js";
import { isForPeople } from "../prose-files.js";
import type { Mention } from "../sources.js";
import type { Walking } from "../walk.js";
import { Browsers } from "./browsers.js";

const EMBEDDING = LANGUAGE_SUPPORTS.flatMap(({ conventions }) => conventions.modules.embedding ?? []).join("|");
const TEMPLATE =
  /\.(html?(\.\w+)?|blade\.php|phtml|twig|jinja2?|j2|njk|hbs|handlebars|mustache|liquid|ejs|pug|erb|haml|slim|latte|tmpl|tpl|gohtml|cshtml|jsp)$|(^|\/)templates\/.*\.(txt|json|xml|md)$/i;
const TEMPLATE_ROOT = /^(.*\/)?(templates?|views)\//i;

export const isTemplate = (path: string): boolean => TEMPLATE.test(path);

export class Readers {
  /** The files that no code names, each with the folder whose tests stand for it. */
  readonly unnamed = new Map<string, string>();
  /** The files that code is known to read. */
  private readonly read = new Set<string>();
  private byName: ReadonlyMap<string, readonly string[]> | undefined;

  readonly browsers: Browsers;

  constructor(private readonly walking: Walking) {
    this.browsers = new Browsers(walking);
  }

  /** For a file that holds the name of something affected. */
  reachThrough(path: string, cause: Cause, mustArrive: boolean): void {
    if (this.reachAll(path, cause) || !mustArrive) return;
    this.walking.walk.trails.once(`unnamed ${path}`, cause, (onward) => {
      this.unnamed.set(path, this.selectNearestTests(path, undefined, further(onward, true)));
    });
  }

  /** Reaches the code that names a file, or names one that includes it. Says whether there is any. */
  reachAll(path: string, cause: Cause, isWanted: (reader: string) => boolean = () => true): boolean {
    this.walking.walk.trails.once(`readers ${path}`, cause, (onward) => {
      const isThere = !!this.walking.context.catalog.file(path);
      const isRead = spellingsOf(path).some(([literal, pattern]) => {
        const mentions = this.mentions(path, literal, pattern, isWanted);
        // A server may refuse to render a page whose asset is gone.
        const causeAt = (mention: Mention): Cause =>
          isThere ? this.browsers.causeAt(mention, further(onward, true)) : further(onward, true);
        return mentions.map((mention) => this.reachReader(mention, causeAt(mention))).includes(true);
      });
      if (isRead) this.read.add(path);
    });
    return this.read.has(path);
  }

  /** Reaches the code that writes a part of a file's path. */
  reachByPart(path: string, part: string, cause: Cause, isWanted: (reader: string) => boolean): void {
    for (const mention of this.mentions(path, part, inPath(part), isWanted))
      if (mention.file.family) this.reachReader(mention, cause);
  }

  /** Selects the tests that are nearest to a path, and gives that folder. */
  selectNearestTests(path: string, family: string | undefined, cause: Cause): string {
    const folder = nearestTestFolder(this.walking, path, family);
    this.walking.walk.selectFolder(folder, family, cause);
    return folder;
  }

  private mentions(path: string, literal: string, pattern: RegExp, isWanted: (reader: string) => boolean): Mention[] {
    const { sources } = this.walking;
    const mayRead = (reader: string, family: string | null): boolean =>
      !!family || (!isForPeople(reader) && !settingsFamilyOf(reader));
    return sources
      .mentions(
        literal,
        pattern,
        (file) => file.path !== path && mayRead(file.path, file.family) && isWanted(file.path),
      )
      .filter((mention) => !this.meansAnother(path, mention));
  }

  /** `blog/index.html` is not `shop/index.html`, and of two applications' `base.html` each means its own. */
  meansAnother(path: string, { file, line }: Mention): boolean {
    const { context, sources } = this.walking;
    const name = nameOf(path);
    // `join("blog", "index.html")` is a path too.
    const text = sources.line(file.path, line).replace(/["'] *[/,] *["']/g, "/");
    const written = text.match(new RegExp(`([\\w-]+/)?${escapeRegExp(name)}`, "g")) ?? [];
    this.byName ??= groupBy(
      context.catalog.filesUnder("").map((each) => each.path),
      nameOf,
    );
    const others = (this.byName.get(name) ?? []).filter((other) => other !== path);
    const distanceTo = (other: string): number =>
      foldersUpFrom(folderOf(file.path)).findIndex((folder) => isWithin(folder, other));
    const isRival = (other: string, tail: string): boolean =>
      `/${path}`.endsWith(`/${tail}`)
        ? TEMPLATE_ROOT.test(path) && other.replace(TEMPLATE_ROOT, "") === tail && distanceTo(other) < distanceTo(path)
        : `/${other}`.endsWith(`/${tail}`);
    return written.length > 0 && written.every((tail) => others.some((other) => isRival(other, tail)));
  }

  private reachReader(mention: Mention, cause: Cause): boolean {
    const { sources, walk } = this.walking;
    const { path, family } = mention.file;
    if (!family || isTemplate(path)) return this.reachAll(path, cause);
    walk.reachString(mention, cause);
    // What an import or a directive reads, any symbol of the file may use.
    if (sources.around(path, mention.line)?.kind === "file") {
      walk.reachSymbolsIn(path, cause);
      walk.load(path, cause);
    }
    return true;
  }
}

const inPath = (name: string): RegExp =>
  new RegExp(`(["'\`/\\\\]|(${EMBEDDING}) .*|[:=-] )${escapeRegExp(name)}(["'\`/?\\s]|$)`);

/** How code may write a file's name, the surest first, each with a text that all its matches hold. */
function spellingsOf(path: string): [literal: string, pattern: RegExp][] {
  const name = nameOf(path);
  if (!isTemplate(path)) return [[name, inPath(name)]];
  const stem = name.replace(/^_|\..*/g, "");
  const folders = folderOf(path.replace(TEMPLATE_ROOT, "")).split("/").filter(Boolean);
  const before = TEMPLATE_ROOT.test(path) ? folders.map((folder) => `${escapeRegExp(folder)}[./]`).join("") : "";
  // `view("shop.cart")`, `render "shop/cart"`, `include("./cart")`, `{{> cart}}` and `<x-cart>` leave out the extension.
  const bare = new RegExp(
    `((["'\`]|::|> *)(${before}|(\\.\\.?/)+([\\w-]+/)*)|<x-([\\w-]+\\.)*)${escapeRegExp(stem)}(["'\`]| *(\\}\\}|/?>| [\\w:-]+=))`,
  );
  const either = new RegExp(`${inPath(name).source}|${bare.source}`);
  const folder = folders.at(-1);
  // `f"emails/{name}.html"` can be any file of its folder.
  const computed = new RegExp(`["'\`/]${escapeRegExp(folder ?? "")}[./]([{$%#]|["'] *[+.~])`);
  return folder === undefined
    ? [[stem, either]]
    : [
        [stem, either],
        [folder, computed],
      ];
}

/** The nearest folder above a path that has any tests, other than those of an unrelated repository. */
export function nearestTestFolder({ context, tests }: Walking, path: string, family: string | undefined): string {
  const reaches = context.catalog.reach();
  const kin = [...tests].filter(([test, row]) => (!family || row.family === family) && reaches(test, path));
  const nearest = foldersUpFrom(folderOf(path)).find((each) => kin.some(([test]) => isWithin(each, test)));
  return nearest ?? repositoryOf(path, context.catalog.repositories());
}
