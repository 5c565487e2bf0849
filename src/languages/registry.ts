import { extname } from "node:path";
import { nameOf } from "../model/paths.js";
import { cSupport } from "./c/support.js";
import { type Conventions, SLASH_COMMENT } from "./conventions.js";
import { csharpSupport } from "./csharp/support.js";
import { goSupport } from "./go/support.js";
import { grammarlessSupport } from "./grammarless/support.js";
import { jvmSupport } from "./jvm/support.js";
import type { LanguageSupport } from "./language.js";
import { phpSupport } from "./php/support.js";
import { protoSupport } from "./proto/support.js";
import { pythonSupport } from "./python/support.js";
import { rubySupport } from "./ruby/support.js";
import { rustSupport } from "./rust/support.js";
import { swiftSupport } from "./swift/support.js";
import { typescriptSupport } from "./typescript/support.js";

const SUPPORTS = [
  typescriptSupport,
  pythonSupport,
  goSupport,
  rustSupport,
  phpSupport,
  protoSupport,
  jvmSupport,
  csharpSupport,
  cSupport,
  rubySupport,
  swiftSupport,
  grammarlessSupport,
] as const;

export type Family = (typeof SUPPORTS)[number]["id"];
export const LANGUAGE_SUPPORTS: readonly LanguageSupport<Family>[] = SUPPORTS;

/** The family of a file that no extension gives one, but that a SCIP index makes a source. */
export const GRAMMARLESS: Family = grammarlessSupport.id;

const NONE: Conventions = {
  text: { comment: SLASH_COMMENT },
  tests: {},
  project: { manifests: [] },
  modules: { runsOnLoading: false, needsImports: false },
  calls: {},
};
const CONVENTIONS = new Map<unknown, Conventions>(SUPPORTS.map(({ id, conventions }) => [id, conventions]));

/** The conventions of a file's or a symbol's family. A file that is no source has none. */
export function conventionsOf({ family }: { readonly family: string | null | undefined }): Conventions {
  return CONVENTIONS.get(family) ?? NONE;
}

export const conventionsAt = (path: string): Conventions => supportFor(path)?.conventions ?? NONE;

/** The family whose building, dependencies or test runner a file decides. */
export function settingsFamilyOf(path: string): Family | undefined {
  return LANGUAGE_SUPPORTS.find(({ conventions }) => conventions.project.settings?.test(nameOf(path)))?.id;
}

/** By a manifest's name, the conventions of the family that it is of. */
export const MANIFESTS: ReadonlyMap<string, Conventions["project"]> = new Map(
  SUPPORTS.flatMap(({ conventions: { project } }) => project.manifests.map((name) => [name, project] as const)),
);

/** An extension such as `.inc` says nothing without the file's text. */
export function supportFor(path: string, text = ""): LanguageSupport<Family> | undefined {
  const extension = extname(path).toLowerCase();
  return LANGUAGE_SUPPORTS.find(
    ({ extensions, sharedExtensions: shared }) =>
      extension in extensions ||
      (shared?.extensions.includes(extension) && (shared.paths?.test(path) || shared.mark.test(text))),
  );
}

/** Whether a file with this name is a source for some text. */
export function mayBeSource(path: string): boolean {
  const extension = extname(path).toLowerCase();
  return !!supportFor(path) || LANGUAGE_SUPPORTS.some((each) => each.sharedExtensions?.extensions.includes(extension));
}

export function languageOf(path: string, text = ""): string | undefined {
  const support = supportFor(path, text);
  return support?.extensions[extname(path).toLowerCase()] ?? support?.sharedExtensions?.language;
}

export function isConfig(path: string): boolean {
  return LANGUAGE_SUPPORTS.some((support) => support.isConfig(path));
}
