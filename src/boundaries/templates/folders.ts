// Which files are templates, and which of them a name means.

import { nearestTo } from "../../languages/parsed/meaning.js";
import { append, groupBy, memoized } from "../../model/collections.js";
import { childOf, folderOf, foldersUpFrom, joinPaths, nameOf } from "../../model/paths.js";
import type { Reach } from "../../model/siblings.js";
import { escapeRegExp } from "../../model/words.js";
import { HOLE, hasHole } from "../facts.js";
import type { TemplateEngine } from "../frameworks/templates/engine.js";
import { TEMPLATE_ENGINES } from "../frameworks/templates/index.js";
import { factsThat, type TemplateFact } from "./facts.js";

/** More than this many, and a guess is worth nothing. */
const MAX_GUESSES = 12;

export interface Template {
  readonly path: string;
  /** The folder that its name starts from. */
  readonly root: string;
  readonly name: string;
  readonly engine: TemplateEngine;
}

export interface Choice<Item> {
  readonly chosen: readonly Item[];
  readonly isGuess: boolean;
}

/** The folders that one file of settings has searched, in order. No unknown folder comes before the `declared` ones. */
interface SearchPath {
  readonly path: string;
  readonly engine: string;
  readonly declared: readonly string[];
  readonly roots: readonly string[];
}

/** `web/pages` for `⟦BASE_DIR⟧/../web/pages/`. */
const knownEndOf = (folder: string): string => joinPaths(folder.replace(/^.*⟧/s, "")).replace(/^(\.*\/)+|^\.+$/, "");

/** How the paths of the folders that may hold templates end. */
export function folderEndsIn(facts: readonly TemplateFact[]): string[] {
  const declared = factsThat(facts, "searches").flatMap(({ folders }) => folders.map(knownEndOf));
  const usual = TEMPLATE_ENGINES.flatMap(({ name, folders }) =>
    facts.some(({ engine }) => engine === name) ? folders : [],
  );
  return [...new Set([...usual, ...declared])].filter(Boolean).sort();
}

export class TemplateFolders {
  /** By path. A file in two folders of templates is the outer one's. */
  readonly templates = new Map<string, Template>();
  private readonly byName = new Map<string, Template[]>();
  private readonly searchPaths: SearchPath[];

  /** `isAmongCode` tells a package's `templates` from those of a Helm chart or an Ansible role. */
  constructor(
    facts: readonly TemplateFact[],
    paths: readonly string[],
    isAmongCode: (folder: string, family: string) => boolean,
    private readonly reaches: Reach,
  ) {
    const folders = new Set(paths.flatMap((path) => foldersUpFrom(folderOf(path))));
    const searches = factsThat(facts, "searches").map(({ file, engine, isLast, folders: written }) => {
      const declared = written.map(knownEndOf).flatMap((end) => {
        const places = end ? foldersUpFrom(folderOf(file)).map((above) => childOf(above, end)) : [];
        return places.find((place) => folders.has(place)) ?? [];
      });
      return { path: file, engine, isLast, declared };
    });
    const users = facts.flatMap((fact) => ("isGuess" in fact && fact.isGuess ? [] : { ...fact, path: fact.file }));
    const engineOf = memoized((root: string): TemplateEngine | null => {
      const declarers = searches.filter(({ declared }) => declared.includes(root));
      const usual = TEMPLATE_ENGINES.filter(
        ({ folders, family }) => folders.includes(nameOf(root)) && isAmongCode(folderOf(root), family),
      );
      const possible = users.filter(({ engine }) => usual.some(({ name }) => name === engine));
      const nearest: readonly { engine: string }[] = declarers.length > 0 ? declarers : nearestTo(root, possible);
      return TEMPLATE_ENGINES.find(({ name }) => nearest.some(({ engine }) => engine === name)) ?? null;
    });
    for (const path of paths) {
      for (const root of foldersUpFrom(folderOf(path)).slice(0, -1)) {
        const engine = engineOf(root);
        if (!engine) continue;
        const template = { path, root, name: path.slice(root.length + 1), engine };
        this.templates.set(path, template);
        append(this.byName, template.name, template);
      }
    }
    const roots = [...new Set([...this.templates.values()].map(({ root }) => root))].map((path) => ({ path }));
    const installs = groupBy(factsThat(facts, "installs"), ({ file }) => file);
    this.searchPaths = searches.flatMap(({ path, engine, isLast, declared }) => {
      const modules = installs.get(path)?.flatMap(({ modules }) => modules) ?? [];
      const installed = modules.flatMap((module) =>
        nearestTo(
          path,
          roots.filter((root) => isOfModule(root.path, module)),
        ),
      );
      return isLast ? [] : { path, engine, declared, roots: [...declared, ...installed.map((root) => root.path)] };
    });
  }

  /** `user` is a template, or code that calls the engine of that name. */
  find(written: string, user: { readonly path: string; readonly engine: string }, isParent = false): Choice<Template> {
    const own = this.templates.get(user.path);
    const isListed = (paths: readonly SearchPath[], { root }: Template): boolean =>
      paths.some(({ roots }) => roots.includes(root));
    // An application's template can take the place of one in a library that it requires.
    const isNear = (template: Template): boolean =>
      this.reaches(user.path, template.path) ||
      (this.reaches(template.path, user.path) && isListed(this.searchPaths, template));
    if (hasHole(written)) return { chosen: this.fitting(written).filter(isNear), isGuess: true };
    const name = joinPaths(own && /^\.\.?\//.test(written) ? folderOf(own.name) : "", written).replace(/^\//, "");
    // A template can extend the one of its own name that it hides.
    const all = (this.byName.get(name) ?? [])
      .filter(isNear)
      .filter(({ path, engine }) => !(isParent && path === user.path) && (!own || engine.syntax === own.engine.syntax));
    if (all.length === 0) return { chosen: this.prefixed(name).filter(isNear), isGuess: true };
    const applying = nearestTo(
      user.path,
      this.searchPaths.filter(({ engine, roots }) => (own && roots.includes(own.root)) || engine === user.engine),
    );
    const listed = all.filter((template) => isListed(applying, template));
    // What only another application searches is not meant.
    const unlisted = all.filter((template) => !isListed(this.searchPaths, template));
    if (listed.length === 0) {
      const chosen = nearestTo(user.path, unlisted.length > 0 ? unlisted : all);
      const isOnlyOne = unlisted.length === 1 || (all.length === 1 && applying.length === 0);
      return { chosen: chosen.length > MAX_GUESSES ? [] : chosen, isGuess: !isOnlyOne };
    }
    const firsts = new Set(
      applying.flatMap(({ roots }) => roots.flatMap((root) => listed.filter((each) => each.root === root)).slice(0, 1)),
    );
    const mayBeHidden = ({ root }: Template): boolean =>
      unlisted.length > 0 && !applying.some(({ declared }) => declared.includes(root));
    const chosen = [...firsts, ...([...firsts].some(mayBeHidden) ? unlisted : [])];
    return { chosen, isGuess: chosen.length > 1 };
  }

  /** A loader of the project's own may find `admin/users.html` at `themes/admin/templates/users.html`. */
  private prefixed(name: string): Template[] {
    const [prefix, rest = ""] = name.split(/\/(.*)/s);
    return (this.byName.get(rest) ?? []).filter(({ root }) => nameOf(folderOf(root)) === prefix);
  }

  /** For `emails/⟦kind⟧.html`. A name of which only the extension is known could be any. */
  private fitting(written: string): Template[] {
    if (!/\w/.test(written.replace(/\.\w+$/, "").replace(HOLE, ""))) return [];
    const pattern = new RegExp(
      `^${written
        .split(/(?:⟦[^⟧]*⟧)+/)
        .map(escapeRegExp)
        .join("[^/]+")}$`,
    );
    const found = [...this.byName].flatMap(([name, templates]) => (pattern.test(name) ? templates : []));
    return found.length > MAX_GUESSES ? [] : found;
  }
}

/** Whether a folder lies right in a module, which may be named by a class in it, as in `shop.apps.ShopConfig`. */
function isOfModule(root: string, module: string): boolean {
  return `/${folderOf(root)}`.endsWith(`/${module.replace(/(\.\w+)?\.[A-Z]\w*$/, "").replaceAll(".", "/")}`);
}
