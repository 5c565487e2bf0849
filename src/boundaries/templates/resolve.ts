// Turns the uses in one template into edges.
import type { EdgeFact } from "../../model/facts.js";
import { type EdgeKind, symbolId } from "../../model/graph.js";
import type { NameSpace, TemplateOutline, TemplateUse } from "../frameworks/templates/engine.js";
import type { Choice, Template, TemplateFolders } from "./folders.js";
import type { Definition, Library, TemplateNames } from "./names.js";

export interface Surroundings {
  readonly folders: TemplateFolders;
  readonly names: TemplateNames;
  readonly outlines: ReadonlyMap<string, TemplateOutline>;
}

export interface ResolvedTemplate {
  readonly edges: readonly EdgeFact[];
  /** The uses whose meaning is certain. */
  readonly explained: readonly TemplateUse[];
}

type Loaded = Choice<Library> & { readonly only?: readonly string[] | undefined };

const NOTHING: Choice<string> = { chosen: [], isGuess: false };

export function resolveTemplate(template: Template, { folders, names, outlines }: Surroundings): ResolvedTemplate {
  const { path, engine } = template;
  const { macros = [], uses = [] } = outlines.get(path) ?? {};
  const user = { path, engine: engine.name };
  const loaded: Loaded[] = engine.syntax.loadsLibraries ? names.preloadedIn(template) : [];

  const pathsOf = ({ chosen, isGuess }: Choice<{ readonly path: string }>): Choice<string> => ({
    chosen: chosen.map((each) => each.path),
    isGuess,
  });
  const macrosNamed = (name: string, { chosen, isGuess }: Choice<string>): Choice<string> => ({
    chosen: chosen.flatMap((home) =>
      (outlines.get(home)?.macros ?? []).flatMap((each) =>
        name === "" || each.name === name ? symbolId(home, each.name) : [],
      ),
    ),
    isGuess,
  });
  /** Of the libraries that have a name, the last to be loaded wins. One that is asked for the name has it. */
  const inLibraries = (space: NameSpace, name: string): Choice<Definition> | undefined => {
    const isMeant = (each: Definition): boolean => each.space === space && each.name === name;
    const last = loaded.findLast(
      ({ only, chosen }) => only?.includes(name) ?? chosen.some(({ definitions }) => definitions.some(isMeant)),
    );
    return last && { ...last, chosen: last.chosen.flatMap(({ definitions }) => definitions.findLast(isMeant) ?? []) };
  };
  const targetsOf = (use: TemplateUse): [EdgeKind, Choice<string>] => {
    switch (use.is) {
      case "include":
      case "extends":
      case "import":
        return [use.is === "import" ? "imports" : "calls", pathsOf(folders.find(use.name, user, use.is === "extends"))];
      case "route":
        return ["references", names.handlersOf(use.name, path)];
      case "load": {
        const library = names.library(use.name, template);
        loaded.push({ ...library, only: use.only });
        return ["imports", pathsOf(library)];
      }
      case "macro": {
        const homes =
          use.from === undefined ? { chosen: [path], isGuess: false } : pathsOf(folders.find(use.from, user));
        return [use.as === "call" ? "calls" : "references", macrosNamed(use.name, homes)];
      }
      default: {
        const found = engine.syntax.loadsLibraries
          ? inLibraries(use.is, use.name)
          : names.everywhere(use.is, use.name, template);
        if (!found) return ["calls", NOTHING];
        const isGuess = found.isGuess || found.chosen.some((each) => each.isGuess);
        return ["calls", { chosen: found.chosen.map(({ symbol }) => symbol), isGuess }];
      }
    }
  };

  const edges: EdgeFact[] = [];
  const explained: TemplateUse[] = [];
  for (const use of uses) {
    const [kind, { chosen, isGuess }] = targetsOf(use);
    const resolution = isGuess || use.isGuess ? "inferred" : "exact";
    const macro = macros.find(({ at, endLine }) => at < use.at && use.line <= endLine);
    const from = macro ? symbolId(path, macro.name) : path;
    const flags = { direct: use.is === "route", handsOn: use.is === "macro" && use.as === "value" };
    for (const to of chosen) edges.push({ kind, from, to, line: use.line, resolution, ...flags });
    if (chosen.length > 0 && resolution === "exact") explained.push(use);
  }
  return { edges, explained };
}
