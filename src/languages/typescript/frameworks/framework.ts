// A framework links files that do not import each other. Each file offers things under keys, such as a component under
// its selector. Another file's addendum then imports what it finds under the keys that it looks up.
import { posix } from "node:path";
import { getOrCreate } from "../../../model/collections.js";
import { folderOf } from "../../../model/paths.js";
import { AddendumWriter, type Script } from "../components/addendum.js";
import type { Snippet } from "../components/markup.js";
import type { RepositoryLayout } from "../projects/repository.js";
import type { SyntaxFile } from "../syntax/nodes.js";

export interface SourceFile {
  readonly path: string;
  readonly repository: RepositoryLayout;
  /** These three are read at their first use. */
  text(): string;
  script(): Script;
  syntax(): SyntaxFile;
}

export type Offered<Offer> = Offer & { readonly path: string };

/** What the files below a folder offer under a key, in the order of their paths. */
export type Find<Offer> = (key: string, folder?: string) => readonly Offered<Offer>[];

export interface Framework<Offer> {
  readonly name: string;
  /** An offer is plain data. It depends on the file's own text and on the layout, and on no other source. */
  offersOf(file: SourceFile): (readonly [key: string, offer: Offer])[];
  complete(file: SourceFile, find: Find<Offer>, additions: Additions): void;
}

/** What the frameworks add to one file's script. */
export class Additions {
  /** The names of the modules that it takes whole, by path. */
  readonly modules = new Map<string, string>();
  readonly imports: { readonly code: string; readonly offset: number | undefined; readonly bindsName: boolean }[] = [];
  readonly settledTags = new Set<Snippet>();
  private started: AddendumWriter | undefined;

  constructor(private readonly file: SourceFile) {}

  get writer(): AddendumWriter {
    this.started ??= new AddendumWriter(this.file.text(), this.file.script());
    return this.started;
  }

  /** Gives a name for a file's exports, with no edge to the file. */
  moduleAt(path: string): string {
    return getOrCreate(this.modules, path, () => {
      const name = `$module${this.modules.size}`;
      this.addImport(`* as ${name}`, this.specifierOf(path));
      return name;
    });
  }

  /** With the place of a use, the import is an edge. */
  addImport(clause: string, specifier: string, offset?: number): void {
    const code = `import ${clause && `${clause} from `}${JSON.stringify(specifier)};`;
    this.imports.push({ code, offset, bindsName: clause.startsWith("{") });
  }

  specifierOf(path: string): string {
    return `./${posix.relative(`/${folderOf(this.file.path)}`, `/${path}`)}`;
  }

  /** Gives nothing if nothing was added. */
  finish(): Script | undefined {
    for (const { code, offset } of this.imports)
      this.writer.write(code, offset ?? 0, offset === undefined ? "scaffolding" : "exact");
    return this.started?.finish();
  }
}
