import { LANGUAGE_SUPPORTS, supportFor } from "../languages/registry.js";
import type { ResolverStatus } from "../model/graph.js";
import { folderOf, joinPaths } from "../model/paths.js";
import { counted } from "../model/words.js";
import { Catalog } from "../store/catalog.js";
import type { Connection } from "../store/connection.js";
import { Backlog } from "../store/work/backlog.js";
import { gitPatterns } from "../workspace/ignore-rules.js";
import type { Settings } from "../workspace/settings-schema.js";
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

const NO_ENGINE_HINT = "Its symbols and imports are listed, and its calls are inferred.";

/** A language is `ok` if its engine answered for every file. A syntax error is the file's fault, not the engine's. */
export function languageHealth(index: Connection): LanguageHealth[] {
  const catalog = new Catalog(index);
  const failures = catalog.faultsOf("engine");
  return catalog.languages().map(({ language, family, files }): LanguageHealth => {
    const { engine = { name: family, version: "" } } = new Backlog(index, family).layout ?? {};
    const known = { language, engine: engine.name, version: engine.version, files };
    const reason = whyDown(index, family);
    if (reason !== undefined)
      return { ...known, status: "degraded", reason, hint: installHintOf(family) ?? NO_ENGINE_HINT };
    const failed = failures.filter((fault) => fault.language === language);
    if (!failed[0]) return { ...known, status: "ok" };
    const hint = "Run truegraph sync to try again, or list them under exclude in truegraph.json.";
    return { ...known, status: "degraded", reason: `${failed[0].message}, in ${counted(failed.length, "file")}`, hint };
  });
}

const installHintOf = (family: string): string | undefined =>
  LANGUAGE_SUPPORTS.find(({ id }) => id === family)?.installHint;

function whyDown(index: Connection, family: string): string | undefined {
  const { outage, layout } = new Backlog(index, family);
  return outage ?? layout?.engine?.problem;
}

/** The source files that could not be analysed in full. An outage is one problem, not one for each file. */
export function fileProblems(index: Connection, allowDegraded: readonly string[] = []): Problem[] {
  const catalog = new Catalog(index);
  const outages = catalog.outages();
  const failures = catalog
    .faultsOf("engine")
    .filter(({ family, language }) => !outages.has(family) && !allowDegraded.includes(language));
  const faults = [...catalog.faultsOf("syntax"), ...failures].map(({ path, line, message }) => ({
    file_path: path,
    line,
    message,
  }));
  const unreadable = catalog
    .skipped()
    .filter(({ path, reason }) => reason.startsWith(UNREADABLE) && (path.endsWith("/") || supportFor(path)))
    .map(({ path, reason }) => ({ file_path: path, line: 1, message: reason }));
  return [...faults, ...unreadable];
}

/** What `reindex --check` fails on. */
export function checkProblems(index: Connection, { check }: Settings): Problem[] {
  const catalog = new Catalog(index);
  const down = catalog.languages().flatMap(({ language, family }) => {
    const [reason, hint] = [whyDown(index, family), installHintOf(family)];
    if (reason === undefined || hint === undefined || check.allowDegraded.includes(language)) return [];
    const path = catalog.firstFileOf(language) ?? "";
    return [{ file_path: path, line: 1, message: `${language} is degraded: ${reason}. ${hint}` }];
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
