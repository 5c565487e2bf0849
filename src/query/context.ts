import type { VectorSpace } from "../embedding/vector-space.js";
import { memoized } from "../model/collections.js";
import { excerptAround } from "../model/words.js";
import { AccountReader } from "../store/account-reader.js";
import { BoundaryTables } from "../store/boundary-tables.js";
import { Catalog } from "../store/catalog.js";
import type { Connection } from "../store/connection.js";
import { DependencyTable } from "../store/dependency-table.js";
import { DependentsReader } from "../store/dependents-reader.js";
import { FlowReader } from "../store/flow-reader.js";
import { FolderReader } from "../store/folder-reader.js";
import { GraphReader } from "../store/graph-reader.js";
import { LinkReader } from "../store/link-reader.js";
import { SearchReader } from "../store/text/search-reader.js";
import { TermIndex } from "../store/text/term-index.js";
import { UnusedReader } from "../store/unused-reader.js";
import { readProjectFile, readProjectLines } from "../workspace/text.js";

/** Either is absent when there is no model, and a query does without. */
export interface Embeddings {
  readonly space?: VectorSpace | undefined;
  /** The vector of the request's own words. */
  readonly vector?: Int8Array | undefined;
}

/** What a query may read: one state of the index, the files that it lists, and their vectors. */
export class QueryContext {
  readonly graph: GraphReader;
  readonly catalog: Catalog;
  readonly terms: TermIndex;
  readonly searchable: SearchReader;
  readonly folders: FolderReader;
  readonly boundaries: BoundaryTables;
  readonly flows: FlowReader;
  readonly links: LinkReader;
  readonly dependents: DependentsReader;
  readonly accounts: AccountReader;
  readonly dependencies: DependencyTable;
  readonly unused: UnusedReader;
  readonly linesOf = memoized((path: string): readonly string[] => readProjectLines(this.root, path));

  constructor(
    readonly root: string,
    private readonly connection: Connection,
    readonly meaning: Embeddings = {},
  ) {
    this.graph = new GraphReader(connection);
    this.catalog = new Catalog(connection);
    this.folders = new FolderReader(connection);
    this.boundaries = new BoundaryTables(connection);
    this.flows = new FlowReader(connection);
    this.links = new LinkReader(connection);
    this.dependents = new DependentsReader(connection);
    this.accounts = new AccountReader(connection);
    this.dependencies = new DependencyTable(connection);
    this.unused = new UnusedReader(connection);
    this.terms = new TermIndex(connection);
    this.searchable = new SearchReader(connection, this.graph);
  }

  /** The same for two contexts only if they read the same index and the same vectors. */
  get version(): string {
    return `${this.connection.state} ${this.meaning.space?.file.connection.state}`;
  }

  textOf(path: string): string {
    return readProjectFile(this.root, path);
  }

  /** A line without its indentation. A long one is cut around a word. */
  lineText(path: string, line: number, word: string): string {
    const text = this.linesOf(path)[line - 1] ?? "";
    return excerptAround(text, text.indexOf(word));
  }
}
