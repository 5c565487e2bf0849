import { lstatSync } from "node:fs";
import { join } from "node:path";
import { Catalog } from "../store/catalog.js";
import type { Connection } from "../store/connection.js";
import { GraphReader } from "../store/graph-reader.js";
import { readTextIfPossible } from "../workspace/text.js";

/** What a query may read: one state of the index, and the files that it lists. */
export class QueryContext {
  readonly graph: GraphReader;
  readonly catalog: Catalog;

  constructor(
    readonly root: string,
    connection: Connection,
  ) {
    this.graph = new GraphReader(connection);
    this.catalog = new Catalog(connection);
  }

  /** The text of an indexed file; empty if it has since gone, or been replaced by a link that could lead anywhere. */
  textOf(path: string): string {
    const file = join(this.root, path);
    return lstatSync(file, { throwIfNoEntry: false })?.isFile() ? (readTextIfPossible(file) ?? "") : "";
  }
}
