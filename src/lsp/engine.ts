import { getOrCreate } from "../model/collections.js";
import { type Launch, LspClient } from "./client.js";
import { Mirror } from "./mirror.js";
import { decodeColumn, encodeColumn, type Position } from "./positions.js";

const MAX_OPEN_FILES = 24;
const CHANGED = 2;

export interface MirroredSources {
  paths(): Iterable<string>;
  read(path: string): string;
}

/** How to run one language server. */
export interface EngineSetup {
  readonly languageId: string;
  /** For a server that parses a changed file in the background, and an opened one at once. */
  readonly reopensEditedFiles?: boolean;
  /** Whether the server is shown a source. By default it sees all. */
  readonly sees?: ((path: string) => boolean) | undefined;
  /** Adds the server's own config to the mirror, and says how to start it. */
  launch(mirror: Mirror): Launch | Promise<Launch>;
  /** Resolves once the server has loaded the project. Before that, an empty answer means nothing. */
  whenLoaded?(client: LspClient): Promise<void>;
}

export interface SourcePosition extends Position {
  /** Nothing for a place in a dependency. */
  readonly path: string | undefined;
}

interface Range {
  readonly start: Position;
}
type DefinitionLink = { uri: string; range: Range } | { targetUri: string; targetSelectionRange: Range };

/** A language server that runs on a mirror, and follows edits to the files that it started with. */
export class Engine {
  private readonly open = new Map<string, string>();
  /** Edited files stay open, since a server may be slow to read a file again by itself. */
  private readonly edited = new Set<string>();
  /** The files that are being asked about. */
  private readonly busy = new Set<string>();
  /** The lines of each file on which encodings count differently. */
  private readonly wideLines = new Map<string, ReadonlyMap<number, string>>();
  private loading: Promise<void> | undefined;
  private version = 0;

  private constructor(
    readonly client: LspClient,
    private readonly mirror: Mirror,
    private readonly setup: EngineSetup,
    private readonly sources: MirroredSources,
  ) {}

  static async create(
    setup: EngineSetup,
    sources: MirroredSources,
    folder: string,
    onProgress: () => void,
  ): Promise<Engine> {
    const paths = [...sources.paths()].filter(setup.sees ?? Boolean);
    const mirror = new Mirror(folder, paths);
    for (const path of paths) mirror.write(path, sources.read(path));
    return new Engine(new LspClient(await setup.launch(mirror), onProgress), mirror, setup, sources);
  }

  /** Passes on a file's new text. */
  update(path: string): void {
    if (this.setup.sees?.(path) === false) return;
    const text = this.sources.read(path);
    const uri = this.mirror.uriOf(path);
    this.mirror.write(path, text);
    this.wideLines.delete(path);
    this.edited.add(path);
    if (this.setup.reopensEditedFiles) this.close(path);
    if (!this.open.has(path)) {
      this.show(path);
      this.client.notify("workspace/didChangeWatchedFiles", { changes: [{ uri, type: CHANGED }] });
      return;
    }
    this.open.set(path, text);
    this.client.notify("textDocument/didChange", {
      textDocument: { uri, version: ++this.version },
      contentChanges: [{ text }],
    });
  }

  /** Asks about all the places of one file at once. Lines count from 0, and columns in UTF-16 units. */
  async definitions(path: string, places: readonly Position[]): Promise<SourcePosition[][]> {
    const { client } = this;
    this.busy.add(path);
    this.show(path);
    const { encoding } = client;
    const lines = encoding === "utf-16" ? undefined : this.open.get(path)?.split("\n");
    this.loading ??= this.setup.whenLoaded?.(client);
    await this.loading;
    const textDocument = { uri: this.mirror.uriOf(path) };
    const replies = await Promise.all(
      places.map(({ line, character: column }) => {
        const character = lines ? encodeColumn(encoding, lines[line] ?? "", column) : column;
        const parameters = { textDocument, position: { line, character } };
        return client.request<DefinitionLink | DefinitionLink[] | null>("textDocument/definition", parameters);
      }),
    );
    this.busy.delete(path);
    return replies.map((reply) =>
      (Array.isArray(reply) ? reply : reply ? [reply] : []).map((link) => this.locationOf(link)),
    );
  }

  private locationOf(link: DefinitionLink): SourcePosition {
    const [uri, { start }] = "uri" in link ? [link.uri, link.range] : [link.targetUri, link.targetSelectionRange];
    const path = this.mirror.pathOf(uri);
    const { encoding } = this.client;
    if (path === undefined || encoding === "utf-16") return { path, ...start };
    const line = this.wideLinesOf(path).get(start.line);
    return {
      path,
      line: start.line,
      character: line ? decodeColumn(encoding, line, start.character) : start.character,
    };
  }

  private wideLinesOf(path: string): ReadonlyMap<number, string> {
    return getOrCreate(this.wideLines, path, () => {
      const lines = [...this.mirror.read(path).split("\n").entries()];
      return new Map(lines.filter(([, line]) => Buffer.byteLength(line) > line.length));
    });
  }

  private close(path: string): void {
    if (this.open.delete(path))
      this.client.notify("textDocument/didClose", { textDocument: { uri: this.mirror.uriOf(path) } });
  }

  private show(path: string): void {
    if (this.open.has(path)) return;
    const idle = [...this.open.keys()].filter((other) => !this.edited.has(other) && !this.busy.has(other));
    for (const other of idle.slice(0, -MAX_OPEN_FILES)) this.close(other);
    const text = this.mirror.read(path);
    this.open.set(path, text);
    const { languageId } = this.setup;
    this.client.notify("textDocument/didOpen", {
      textDocument: { uri: this.mirror.uriOf(path), languageId, version: ++this.version, text },
    });
  }
}
