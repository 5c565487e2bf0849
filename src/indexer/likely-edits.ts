import type { LanguageSupport } from "../languages/language.js";
import { LANGUAGE_SUPPORTS } from "../languages/registry.js";
import { groupBy } from "../model/collections.js";
import type { Connection } from "../store/connection.js";
import { type MainProject, mainProjectsIn } from "../store/work/main-projects.js";

/** Each warm engine holds memory. */
const MAX_FAMILIES = 2;
const LEAST_SHARE_OF_FILES = 0.1;

/** For each of the chief families, a file of the project that was edited last, or else of the largest. */
export function likelyEdits(index: Connection): { readonly support: LanguageSupport; readonly path: string }[] {
  const projects = mainProjectsIn(index);
  const filesIn = (some: readonly MainProject[]): number => some.reduce((sum, { files }) => sum + files, 0);
  return [...groupBy(projects, ({ family }) => family).values()]
    .filter((own) => filesIn(own) >= LEAST_SHARE_OF_FILES * filesIn(projects))
    .slice(0, MAX_FAMILIES)
    .flatMap(([{ family, path }]) =>
      LANGUAGE_SUPPORTS.flatMap((support) => (support.id === family ? { support, path } : [])),
    );
}
