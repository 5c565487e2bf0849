// The code that takes a TypeScript module as one value, as `Object.values(ops)` and `ops[key]` do. It names no export,
// so no edge leads from it to any.
import { type LinkingStatement, linkingStatements } from "../../model/linking-statements.js";
import { escapeRegExp, holdsWord } from "../../model/words.js";
import type { QueryContext } from "../../query/context.js";
import type { FileRow } from "../../store/catalog.js";
import type { NodeRow } from "../../store/graph-reader.js";
import type { Mention, Sources } from "./sources.js";

interface WholeUse extends Mention {
  /** Whether it only asks which exports there are. */
  readonly isOfNames: boolean;
  /** The export that it picks by a string, as `vi.spyOn(ops, "add")` does. */
  readonly picks: string | undefined;
}

interface Import {
  readonly file: FileRow;
  /** The name under which it binds the whole module. */
  readonly alias: string | undefined;
  readonly isExport: boolean;
  readonly clauses: readonly string[];
}

const COMMENT_OR_STRING = /\/\/.*|\/\*[\s\S]*?\*\/|(["'])(?:\\.|(?!\1)[^\\\n])*\1|`[^`$]*`/g;
const LEADS_TO_VALUE = /([(,=:?{[]|=>|\.\.\.|\b(in|return))$/;
const LOADED_AS =
  /\b(?:const|let|var|import) +([\w$]+) *= *(?:await +import|require)\([^()]*\)(?![.(])|\* *as +([\w$]+)/;

export class NamespaceUses {
  private readonly imports = new Map<string, Import[]>();
  private readonly statements = new Map<string, LinkingStatement[]>();
  private readonly uses = new Map<string, WholeUse[]>();

  constructor(
    private readonly context: QueryContext,
    private readonly sources: Sources,
  ) {}

  /** The places that can get at a symbol without naming it. */
  ofSymbol({ path, name, kind, line, owner }: NodeRow): Mention[] {
    if (owner !== null || kind === "type" || kind === "interface") return [];
    const isExported =
      /^(export|module\.exports)|^@/.test(this.sources.lines(path)[line - 1] ?? "") || this.exportsByName(path, name);
    if (!isExported) return [];
    return this.ofModule(path, name).filter(({ isOfNames, picks = name }) => !isOfNames && picks === name);
  }

  /** The places that would notice an export more or less. */
  ofExportList(path: string): Mention[] {
    return this.ofModule(path, undefined).filter(({ picks }) => picks === undefined);
  }

  private ofModule(path: string, name: string | undefined, seen = new Set<string>()): WholeUse[] {
    if (seen.size === seen.add(`${path}#${name}`).size) return [];
    return this.importsOf(path).flatMap(({ file, alias, isExport, clauses }) => {
      if (alias) return this.ofAlias(file, alias, isExport);
      return (isExport ? clauses : []).flatMap((clause) => {
        if (clause === "*") return this.ofModule(file.path, name, seen);
        const [own, outer = own] = clause.split(" as ");
        return own === name ? this.ofModule(file.path, outer, seen) : [];
      });
    });
  }

  /** Follows a module's name through the files that hand it on, as `export * as ops` does. */
  private ofAlias(file: FileRow, alias: string, isExported: boolean): WholeUse[] {
    const key = `${file.path}#${alias}#${isExported}`;
    const known = this.uses.get(key);
    if (known) return known;
    // Files can import each other.
    this.uses.set(key, []);
    const isHandedOn = isExported || this.exportsByName(file.path, alias);
    const further = (isHandedOn ? this.importsOf(file.path) : []).flatMap(({ file: importer, isExport, clauses }) =>
      clauses.flatMap((clause) => {
        const [own, outer = alias] = clause.split(" as ");
        return own === alias || (isExport && clause === "*") ? this.ofAlias(importer, outer, isExport) : [];
      }),
    );
    const uses = [...(isExported ? [] : this.valuesIn(file, alias)), ...further];
    this.uses.set(key, uses);
    return uses;
  }

  private valuesIn(file: FileRow, alias: string): WholeUse[] {
    const text = this.sources.text(file.path);
    const code = text.replace(COMMENT_OR_STRING, (part) => part.replace(/[^\n]/g, " "));
    const asValue = new RegExp(
      `(?<![\\w$])${escapeRegExp(alias)}(?=\\s*(?:[),;}[\\]]|as\\b)|\\s*\\n(?!\\s*\\??\\.))`,
      "g",
    );
    return [...code.matchAll(asValue)].flatMap(({ index }) => {
      const before = code.slice(0, index);
      if (!LEADS_TO_VALUE.test(before.trimEnd().slice(-10))) return [];
      const line = before.split("\n").length;
      if (this.sources.isLinking(file.path, "typescript", line)) return [];
      const isOfNames = /\bObject\.(keys|getOwnPropertyNames)\($/.test(before.slice(-30));
      const picks = text.slice(index + alias.length).match(/^(?:, *|\[)["']([\w$]+)["']/)?.[1];
      return { file, line, isLinking: false, isOfNames, picks };
    });
  }

  private importsOf(path: string): Import[] {
    const { graph, dependents, catalog } = this.context;
    const known = this.imports.get(path);
    if (known) return known;
    const edges = dependents.usesOf([graph.byId(path)?.ref ?? -1], ["imports"]);
    const importers = graph.byRefs(edges.map(({ source }) => source));
    const imports = edges.flatMap(({ source, line }) => {
      const file = catalog.file(importers.get(source)?.path ?? "");
      if (!file) return [];
      const lines = this.sources.lines(file.path);
      const start = lines.slice(0, line - 1).reduce((sum, each) => sum + each.length + 1, 0);
      const text = lines[line - 1] ?? "";
      const statement = this.statementsIn(file.path).find((it) => it.start <= start + text.length && start < it.end);
      if (/^(import|export) type\b/.test(statement?.frame ?? "")) return [];
      const [, loaded, starred] = text.match(LOADED_AS) ?? [];
      const isExport = statement?.frame.startsWith("export") ?? false;
      return { file, alias: loaded ?? starred, isExport, clauses: statement?.clauses ?? [] };
    });
    this.imports.set(path, imports);
    return imports;
  }

  private exportsByName(path: string, name: string): boolean {
    return this.statementsIn(path).some(
      ({ frame, clauses }) =>
        /^(export|module\.exports)/.test(frame) && clauses.some((clause) => holdsWord(clause, name)),
    );
  }

  private statementsIn(path: string): LinkingStatement[] {
    const statements = this.statements.get(path) ?? linkingStatements(this.sources.text(path), "typescript");
    this.statements.set(path, statements);
    return statements;
  }
}
