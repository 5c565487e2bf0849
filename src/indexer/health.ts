import { LANGUAGE_SUPPORTS, supportFor } from "../languages/registry.js";
import type { ResolverStatus } from "../model/graph.js";
import { folderOf, joinPaths } from "../model/paths.js";
import { counted } from "../model/words.js";
import { Catalog } from "../store/catalog.js";
import type { Connection } from "../store/connection.js";
import { gitPatterns } from "../workspace/ignore-rules.js";
import type { Settings } from "../workspace/settings.js";
import { UNREADABLE } from "../workspace/skip-reasons.js";

export interface LanguageHealth {
  readonly language: string;
  readonly engine: string;
  readonly version: string;
  readonly status: ResolverStatus;
  readonly files: number;
  readonly reason?: string;
  readonly hint?: string;
}

export interface Problem {
  readonly file_path: string;
  readonly line: number;
  readonly message: string;
}

/** A language is `ok` if its engine answered for every file. A syntax error is the file's fault, not the engine's. */
export function languageHealth(index: Connection): LanguageHealth[] {
  const catalog = new Catalog(index);
  const outages = catalog.outages();
  const failures = catalog.faults().filter(({ cause }) => cause === "engine");
  return catalog.languages().flatMap(({ language, family, files }): LanguageHealth[] => {
    const engine = LANGUAGE_SUPPORTS.find(({ id }) => id === family)?.engine;
    if (!engine) return [];
    const known = { language, engine: engine.name, version: engine.version(), files };
    const outage = outages.get(family);
    const failed = failures.filter((fault) => fault.language === language).length;
    if (outage !== undefined) return [{ ...known, status: "degraded", reason: outage, hint: engine.installHint }];
    if (failed === 0) return [{ ...known, status: "ok" }];
    const hint = "Run truegraph sync to try again, or list them under exclude in truegraph.json.";
    return [{ ...known, status: "degraded", reason: `its engine failed on ${counted(failed, "file")}`, hint }];
  });
}

/** The source files that could not be analysed in full. An outage is one problem, not one for each file. */
export function fileProblems(index: Connection, allowDegraded: readonly string[] = []): Problem[] {
  const catalog = new Catalog(index);
  const outages = catalog.outages();
  const faults = catalog
    .faults()
    .filter(
      ({ path, cause, language }) =>
        cause !== "engine" || !(outages.has(supportFor(path)?.id ?? "") || allowDegraded.includes(language)),
    )
    .map(({ path, line, message }) => ({ file_path: path, line, message }));
  const unreadable = catalog
    .skipped()
    .filter(({ path, reason }) => reason.startsWith(UNREADABLE) && (path.endsWith("/") || supportFor(path)))
    .map(({ path, reason }) => ({ file_path: path, line: 1, message: reason }));
  return [...faults, ...unreadable];
}

/** What `reindex --check` fails on. */
export function checkProblems(index: Connection, { check }: Settings): Problem[] {
  const catalog = new Catalog(index);
  const outages = catalog.outages();
  const down = languageHealth(index).flatMap(({ language, reason, hint }) => {
    const path = catalog.firstFileOf(language) ?? "";
    const isDown = outages.has(supportFor(path)?.id ?? "") && !check.allowDegraded.includes(language);
    return isDown ? [{ file_path: path, line: 1, message: `${language} is degraded: ${reason}. ${hint}` }] : [];
  });
  const allowed = gitPatterns(check.allowUnresolvedImports.map((pattern) => pattern.replace(/^(\.\.?\/)+/, "")));
  const imports = catalog
    .missingImports()
    .filter(({ path, specifier }) => {
      const names = [path, joinPaths(folderOf(path), specifier), specifier].map((name) =>
        name.replace(/^(\.\.?(\/|$))+/, ""),
      );
      return (
        !check.allowUnresolvedImports.includes(specifier) && !names.some((name) => name !== "" && allowed.ignores(name))
      );
    })
    .map(({ path, line, specifier }) => ({
      file_path: path,
      line,
      message: `import "${specifier}" resolves to no file`,
    }));
  return [...down, ...fileProblems(index, check.allowDegraded), ...imports];
}
