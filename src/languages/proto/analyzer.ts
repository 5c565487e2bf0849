import type { EdgeFact, FileFacts, FileOutline, ImportAnswer } from "../../model/facts.js";
import { hashOf } from "../../workspace/text.js";
import type { Analysis, FileImport, Layout } from "../analysis.js";
import { type Analyzer, applyChanges, type ViewChange } from "../hosting/protocol.js";
import { SourceTexts } from "../hosting/source-texts.js";
import { nearestTo } from "../parsed/meaning.js";
import { oneProject } from "../parsed/one-project.js";
import { outlineOf } from "./outline.js";

/** Protocol Buffers have no calls, and their rules of naming need no engine. */
export class ProtoAnalyzer implements Analyzer {
  private readonly view = { sources: new Map<string, string>(), configs: new Map<string, string>() };
  private readonly texts: SourceTexts;

  constructor(root: string) {
    this.texts = new SourceTexts(root, this.view.sources);
  }

  apply({ sources }: ViewChange): void {
    applyChanges(this.view.sources, sources);
  }

  layout(): Layout {
    return { projects: oneProject(this.view, ""), inputs: {}, warnings: [], engine: { name: "built in", version: "" } };
  }

  /** The folders that imports start from are given to the compiler, so the nearest file with such a path is taken. */
  resolveImports(imports: readonly Pick<FileImport, "path" | "specifier">[]): ImportAnswer[] {
    const files = [...this.view.sources.keys()].sort().map((path) => ({ path }));
    return imports.map(({ path, specifier }) => {
      const [found] = nearestTo(
        path,
        files.filter((file) => file.path !== path && `/${file.path}`.endsWith(`/${specifier}`)),
      );
      return found ? { outcome: "file", target: found.path } : { outcome: "external" };
    });
  }

  analyze(paths: readonly string[]): Analysis {
    return { files: paths.map((path) => this.factsOf(path)), reach: undefined, drifted: this.texts.takeDrifted() };
  }

  outline(path: string, text = ""): FileOutline {
    return { symbols: outlineOf(path, text).symbols };
  }

  private factsOf(path: string): FileFacts {
    const own = outlineOf(path, this.texts.read(path));
    const answers = this.resolveImports(own.imports.map(({ specifier }) => ({ path, specifier })));
    const imports = own.imports.map((entry, at) => ({ ...entry, mode: "", answer: answers[at] as ImportAnswer }));
    const imported = imports.flatMap(({ answer, line }) =>
      answer.outcome === "file" ? { to: answer.target, line } : [],
    );
    const visible = new Map(
      [...imported.map(({ to }) => outlineOf(to, this.texts.read(to))), own].flatMap((outline) =>
        outline.symbols
          .filter(({ kind }) => kind === "struct" || kind === "enum")
          .map(
            ({ id, qualifiedName }) => [["", outline.package, qualifiedName].join(".").replace("..", "."), id] as const,
          ),
      ),
    );
    const references = own.uses.flatMap(({ from, type, line, column }): EdgeFact[] => {
      // A name is looked for in each scope from the innermost outwards, unless it starts with a dot.
      const scopes = `${own.package}.${from.qualifiedName}`.split(".").filter(Boolean);
      const names = [
        ...scopes.map((_, at) => `.${scopes.slice(0, scopes.length - at).join(".")}.${type}`),
        `.${type}`,
        type,
      ];
      const to = names.map((name) => visible.get(name)).find(Boolean);
      return to ? [{ kind: "references", from: from.id, to, line, column, resolution: "exact" }] : [];
    });
    return {
      path,
      surface: hashOf(JSON.stringify([own.package, own.symbols.map(({ id, kind }) => [id, kind])])),
      global: false,
      symbols: own.symbols,
      edges: [
        ...imported.map((edge): EdgeFact => ({ ...edge, kind: "imports", from: path, resolution: "exact" })),
        ...references,
      ],
      imports,
      unresolved: [],
      aliases: [],
      fault: undefined,
    };
  }
}
