// Which function a filter, a tag or a global means, and which handlers a route's name does.
import { nearestTo } from "../../languages/parsed/meaning.js";
import { groupBy, memoized } from "../../model/collections.js";
import { withoutExtension } from "../../model/paths.js";
import type { NameSpace } from "../frameworks/templates/engine.js";
import { TEMPLATE_ENGINES } from "../frameworks/templates/index.js";
import { withinReach } from "../link/peers.js";
import type { Programs } from "../link/repositories/programs.js";
import type { ServedRoute } from "../link/route-table.js";
import { type FactThat, factsThat, type TemplateFact } from "./facts.js";
import type { Choice, Template } from "./folders.js";

export type Definition = FactThat<"defines">;

/** A module of filters and tags. */
export interface Library {
  readonly path: string;
  readonly definitions: readonly Definition[];
}

export class TemplateNames {
  private readonly libraries: readonly Library[];
  private readonly offers: readonly (FactThat<"offers"> & { readonly path: string })[];
  private readonly definitions: ReadonlyMap<string, readonly Definition[]>;
  private readonly routes: ReadonlyMap<string, readonly { readonly route: ServedRoute }[]>;
  private readonly inModule = memoized((module: string): Library[] =>
    this.libraries.filter(({ path }) => `/${withoutExtension(path)}`.endsWith(`/${module.replaceAll(".", "/")}`)),
  );

  constructor(
    facts: readonly TemplateFact[],
    routes: readonly ServedRoute[],
    private readonly programs: Programs,
  ) {
    const definitions = factsThat(facts, "defines");
    this.definitions = groupBy(definitions, ({ space, name }) => `${space} ${name}`);
    // A module that imports another's library and adds to it offers all of that.
    this.libraries = [...new Set(definitions.flatMap(({ file, library }) => [file, library]))].map((path) => {
      const shared = new Set(definitions.flatMap(({ file, library }) => (file === path ? library : []))).add(path);
      return { path, definitions: definitions.filter(({ library }) => shared.has(library)) };
    });
    this.offers = factsThat(facts, "offers").map((fact) => ({ ...fact, path: fact.file }));
    this.routes = groupBy(
      routes.flatMap((route) => route.names.map((name) => ({ name, route }))),
      ({ name }) => name,
    );
  }

  /** The libraries that a template has before it loads any. */
  preloadedIn({ path }: Template): Choice<Library>[] {
    return this.offered(path, undefined).map((found) => this.choiceAmong(path, found));
  }

  library(name: string, { path, engine }: Template): Choice<Library> {
    const offered = this.offered(path, name).flat();
    const found =
      offered.length > 0 ? offered : this.libraries.filter((each) => engine.libraryNameOf?.(each.path) === name);
    return this.choiceAmong(path, [...new Set(found)]);
  }

  /** Where every template of an environment has all of its names. */
  everywhere(space: NameSpace, name: string, { path, engine: own }: Template): Choice<Definition> {
    const all = (this.definitions.get(`${space} ${name}`) ?? []).filter(({ engine }) =>
      TEMPLATE_ENGINES.some((each) => each.name === engine && each.syntax === own.syntax),
    );
    return this.choiceAmong(path, [
      ...new Map(all.map((each) => [each.symbol, { ...each, path: each.file }])).values(),
    ]);
  }

  /** The ids of the handlers. A name that starts with a dot is in the namespace of its user, whichever that is. */
  handlersOf(name: string, from: string): Choice<string> {
    const names = name.startsWith(".") ? [...this.routes.keys()].filter((each) => each.endsWith(name)) : [name];
    const routes = withinReach(
      from,
      names.flatMap((each) => this.routes.get(each) ?? []).map(({ route }) => route),
    ).filter(({ handler }) => this.programs.areTogether(from, handler.path));
    // One name may serve several methods. It is ambiguous if it leads to several paths and to several files.
    const isOnePath = new Set(routes.map(({ path }) => path)).size === 1;
    const byFile = [...groupBy(routes, ({ handler }) => handler.path)].map(([path, own]) => ({ path, own }));
    const isInherited = isOnePath && new Set(routes.map(({ method }) => method)).size === routes.length;
    const { chosen, isGuess } = isInherited ? { chosen: byFile, isGuess: false } : this.choiceAmong(from, byFile);
    const ids = new Set(chosen.flatMap(({ own }) => own.map(({ handler }) => handler.id)));
    return { chosen: [...ids], isGuess: isGuess || names.length > 1 };
  }

  /** For each module that the nearest settings offer under a name, the libraries that it may be. */
  private offered(from: string, name: string | undefined): Library[][] {
    return nearestTo(from, this.offers).flatMap((offer) => (offer.name === name ? [this.inModule(offer.module)] : []));
  }

  private choiceAmong<Item extends { readonly path: string }>(from: string, all: readonly Item[]): Choice<Item> {
    const items = all.filter(({ path }) => this.programs.areTogether(from, path));
    return { chosen: nearestTo(from, items), isGuess: items.length > 1 };
  }
}
