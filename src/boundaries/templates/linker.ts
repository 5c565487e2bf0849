// Derives the templates' nodes and edges from what code says of them, and from their own text.

import type { SymbolFact } from "../../model/facts.js";
import { symbolId } from "../../model/graph.js";
import { accountOfText } from "../../model/occurrences/other-files.js";
import type { Connection } from "../../store/connection.js";
import { type TemplateEdge, type TemplateFile, TemplateTables } from "../../store/template-tables.js";
import { hashOf, linesOf, readProjectFile } from "../../workspace/text.js";
import type { Fact } from "../facts.js";
import type { TemplateOutline } from "../frameworks/templates/engine.js";
import type { Programs } from "../link/repositories/programs.js";
import type { ServedRoute } from "../link/route-table.js";
import { factsThat, type TemplateFact } from "./facts.js";
import { folderEndsIn, type Template, TemplateFolders } from "./folders.js";
import { TemplateNames } from "./names.js";
import { type ResolvedTemplate, resolveTemplate } from "./resolve.js";

export class TemplateLinker {
  /** Files whose text on disk is not what the index holds. */
  readonly drifted = new Set<string>();
  private readonly tables: TemplateTables;
  private readonly texts = new Map<string, string>();

  constructor(
    private readonly root: string,
    index: Connection,
    private readonly programs: Programs,
  ) {
    this.tables = new TemplateTables(index);
  }

  /** Works everything out, and gives the step that stores it. That must not be run if a file has drifted. */
  link(found: readonly Fact[], routes: readonly ServedRoute[]): () => void {
    const { tables } = this;
    const facts = found.filter((fact) => fact.is === "template");
    const ends = folderEndsIn(facts);
    const files = tables.filesUnder(ends);
    const paths = files.map(({ path }) => path);
    const folders = new TemplateFolders(
      facts,
      paths,
      (folder, family) => tables.isAmongCode(folder, family),
      this.programs.reaches,
    );
    const names = new TemplateNames(facts, routes, this.programs);
    const stored = tables.stored<TemplateOutline>();
    // A source file among templates has its own nodes and edges already.
    const read = files.flatMap((file) => {
      const template = file.family === null && folders.templates.get(file.path);
      if (!template) return [];
      const { syntax } = template.engine;
      const before = stored.get(file.path);
      const isSame = before?.changedAt === file.changedAt && before.language === syntax.language;
      return { file, template, outline: isSame ? before.outline : syntax.outlineOf(this.textOf(file)) };
    });
    const outlines = new Map(read.map(({ file, outline }) => [file.path, outline]));
    const edges = edgesFromCode(facts, folders, names);
    const writes = read.flatMap(({ file, template, outline }) => {
      const resolved = resolveTemplate(template, { folders, names, outlines });
      for (const edge of resolved.edges) edges.push({ ...edge, path: file.path });
      const digest = hashOf(
        JSON.stringify([file.changedAt, template.engine.syntax.language, resolved.explained.map(({ at }) => at)]),
      );
      return stored.get(file.path)?.digest === digest ? [] : this.saving(file, template, outline, resolved, digest);
    });
    const left = tables.formerTemplates([...outlines.keys()]).map((file) => ({
      file,
      words: file.hash === "" ? undefined : accountOfText(file.path, this.textOf(file)).pack(),
    }));
    return () => {
      for (const { file, words } of left) tables.release(file, words);
      for (const write of writes) write();
      tables.finish([...outlines.keys()], edges, factsThat(facts, "defines"), ends);
    };
  }

  private saving(
    file: TemplateFile,
    { engine }: Template,
    outline: TemplateOutline,
    { explained }: ResolvedTemplate,
    digest: string,
  ): () => void {
    const text = this.textOf(file);
    const account = accountOfText(file.path, text);
    for (const { at, length } of explained) account.mark(at, at + length, "explained");
    for (const { at, name } of outline.macros) account.mark(at, at + name.length, "explained");
    const symbols = outline.macros.map(({ name, line, endLine, signature }): SymbolFact => {
      const id = symbolId(file.path, name);
      return { id, name, qualifiedName: name, kind: "macro", owner: undefined, line, endLine, signature, doc: "" };
    });
    const content = {
      language: engine.syntax.language,
      lineCount: linesOf(text).length,
      // Of two macros with one name, the later one stands.
      symbols: [...new Map(symbols.map((symbol) => [symbol.id, symbol])).values()],
      words: account.pack(),
    };
    return () => this.tables.save(file, { ...content, outline, digest });
  }

  private textOf({ path, hash }: TemplateFile): string {
    const text = this.texts.get(path) ?? readProjectFile(this.root, path);
    if (!this.texts.has(path) && hashOf(text) !== hash) this.drifted.add(path);
    this.texts.set(path, text);
    return text;
  }
}

function edgesFromCode(facts: readonly TemplateFact[], folders: TemplateFolders, names: TemplateNames): TemplateEdge[] {
  return facts.flatMap((fact) => {
    if (fact.does !== "renders" && fact.does !== "links") return [];
    const { symbol: from, path, line } = fact.origin;
    const { chosen, isGuess } =
      fact.does === "links"
        ? names.handlersOf(fact.name, path)
        : folders.find(fact.name, { path, engine: fact.engine });
    const kind = fact.does === "links" ? "references" : "calls";
    const resolution = isGuess || fact.isGuess ? "inferred" : "exact";
    return chosen.map(
      (to): TemplateEdge => ({
        kind,
        from,
        to: typeof to === "string" ? to : to.path,
        path,
        line,
        resolution,
        direct: fact.does === "links",
      }),
    );
  });
}
