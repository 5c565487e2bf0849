import { pathToFileURL } from "node:url";
import { ProjectPackages } from "../languages/packages/project-packages.js";
import { encodeDocument, encodeExternalSymbol, encodeMetadata } from "../model/scip/encode.js";
import { QueryContext } from "../query/context.js";
import type { Connection } from "../store/connection.js";
import { PositionTable } from "../store/position-table.js";
import { VERSION } from "../workspace/runtime/version.js";
import { ImportPaths } from "./import-paths.js";
import { SavedText } from "./saved-text.js";
import { ScipDocument } from "./scip-document.js";
import { SymbolNames } from "./symbol-names.js";

/** The graph as a SCIP index, in pieces. Each document is made when its piece is taken, from one state of the graph. */
export async function scipIndexOf(root: string, index: Connection): Promise<Iterable<Uint8Array>> {
  const packages = await ProjectPackages.open(root, new PositionTable(index).allPaths());
  return index.readEach(piecesOf(root, index, packages));
}

function* piecesOf(root: string, index: Connection, packages: ProjectPackages): Generator<Uint8Array> {
  const [table, context] = [new PositionTable(index), new QueryContext(root, index)];
  const files = table.sources();
  const importPaths = new ImportPaths(context, table, packages).find(files);
  const graph = { table, names: new SymbolNames(table, packages), importPaths };
  const external = new Map<string, string>();
  yield encodeMetadata({ tool: "truegraph", version: VERSION, projectRoot: pathToFileURL(root).href });
  for (const file of files) {
    const document = new ScipDocument(graph, file, new SavedText(root, file));
    yield encodeDocument(document.build(context.dependencies.inFile(file.path)));
    for (const [symbol, name] of document.external) external.set(symbol, name);
  }
  // A package may be required by its neighbour, and not be found by it.
  for (const symbols of importPaths.values()) for (const symbol of symbols) external.delete(symbol);
  for (const [symbol, displayName] of external)
    yield encodeExternalSymbol({ symbol, displayName, kind: 0, signature: "", documentation: [], relationships: [] });
}
