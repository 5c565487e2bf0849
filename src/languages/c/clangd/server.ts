// clangd spends most of its time on the standard headers, and keeps them parsed only for one open document. So no
// file is opened. A few documents stay open instead, and each file's text takes its turn in one with the same flags.
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { LspClient } from "../../../lsp/client.js";
import type { Position } from "../../../lsp/positions.js";
import { environmentFor } from "../../../lsp/programs.js";
import { OLDEST_VERSION } from "./find.js";

/** Each holds about 100 MB. */
const MAX_IDLE_DOCUMENTS = 4;
const ERROR = 1;
const ARGUMENTS = [
  "--enable-config=false",
  "--compile_args_from=lsp",
  "--background-index=false",
  "--clang-tidy=false",
  "--pch-storage=memory",
  "--offset-encoding=utf-16",
  "--log=error",
];

export interface Range {
  readonly start: Position;
  readonly end: Position;
}

export interface Token extends Position {
  readonly length: number;
  readonly type: string;
  is(modifier: string): boolean;
}

export interface Input {
  readonly flags: readonly string[];
  /** Directives that many texts start with. They must include nothing that can change. */
  readonly preamble: string;
  readonly text: string;
}

/** A text that clangd has parsed. */
export interface Parsed {
  readonly uri: string;
  readonly tokens: readonly Token[];
  /** An error in a header counts for the line that includes it. */
  readonly errorLines: readonly number[];
  ask<Result>(method: string, parameters?: object): Promise<Result | undefined>;
}

interface Document {
  readonly uri: string;
  /** Its flags and its preamble. */
  readonly key: string;
  version: number;
}

interface Diagnostics {
  readonly uri: string;
  readonly version?: number;
  readonly diagnostics: readonly { readonly severity?: number; readonly range: Range }[];
}

interface Legend {
  readonly tokenTypes: readonly string[];
  readonly tokenModifiers: readonly string[];
}

export class Clangd {
  private readonly client: LspClient;
  private readonly idle: Document[] = [];
  private readonly diagnostics = new Map<string, Diagnostics>();
  private legend: Legend = { tokenTypes: [], tokenModifiers: [] };
  private opened = 0;

  constructor(
    program: string,
    root: string,
    private readonly folder: string,
    onProgress: () => void,
  ) {
    mkdirSync(folder, { recursive: true });
    const env = { ...environmentFor(root), CLANGD_FLAGS: undefined };
    const onNotification = (method: string, parameters: unknown): void => {
      const published = parameters as Diagnostics;
      if (method === "textDocument/publishDiagnostics" && published.version !== undefined)
        this.diagnostics.set(published.uri, published);
    };
    this.client = new LspClient({ command: program, args: ARGUMENTS, env, folder, onNotification }, onProgress);
  }

  async start(): Promise<void> {
    const capabilities = await this.client.initialize<{ semanticTokensProvider?: { legend: Legend } }>();
    this.legend = capabilities.semanticTokensProvider?.legend ?? this.legend;
    if (!this.legend.tokenModifiers.includes("userDefined"))
      throw this.client.stop(`it is older than version ${OLDEST_VERSION}`);
    // For completion, clangd indexes the standard library of the newest standard that it has met, which takes seconds.
    // Only a config file turns that off, so it first meets an empty one.
    for (const name of ["vector", "stdio.h"]) writeFileSync(join(this.folder, name), "");
    for (const language of [
      ["-xc++", "-std=c++2b"],
      ["-xc", "-std=c2x"],
    ])
      await this.parse({ flags: [...language, "-nostdinc", "-I."], preamble: "", text: "" }, async () => undefined);
  }

  /** The lines of the text count on from those of the preamble and one more. */
  async parse<Result>({ flags, preamble, text }: Input, read: (parsed: Parsed) => Promise<Result>): Promise<Result> {
    const { client } = this;
    const key = JSON.stringify([flags, preamble]);
    const at = this.idle.findIndex((each) => each.key === key);
    const document = at < 0 ? this.create(key, flags) : (this.idle.splice(at, 1)[0] as Document);
    const [{ uri }, version] = [document, ++document.version];
    // The semicolon ends the preamble. The version makes the text new, since a header may have changed.
    const whole = `${preamble};\n${text}\n\n// ${version}\n`;
    if (version === 1)
      client.notify("textDocument/didOpen", { textDocument: { uri, version, languageId: "cpp", text: whole } });
    else {
      const change = { textDocument: { uri, version }, contentChanges: [{ text: whole }], wantDiagnostics: true };
      client.notify("textDocument/didChange", change);
    }
    const ask: Parsed["ask"] = (method, parameters) =>
      client.request(`textDocument/${method}`, { textDocument: { uri }, ...parameters });
    await client.until(() => this.diagnostics.get(uri)?.version === version);
    const { diagnostics } = this.diagnostics.get(uri) as Diagnostics;
    const errorLines = diagnostics.flatMap(({ severity, range }) => (severity === ERROR ? range.start.line : []));
    const tokens = this.decode((await ask<{ data: number[] }>("semanticTokens/full"))?.data ?? []);
    const result = await read({ uri, tokens, errorLines, ask });
    this.idle.push(document);
    for (const oldest of this.idle.splice(0, this.idle.length - MAX_IDLE_DOCUMENTS)) {
      client.notify("textDocument/didClose", { textDocument: { uri: oldest.uri } });
      this.diagnostics.delete(oldest.uri);
    }
    return result;
  }

  stop(): void {
    this.client.stop("it was stopped");
  }

  private create(key: string, flags: readonly string[]): Document {
    const file = join(this.folder, `${++this.opened}.cc`);
    const command = { workingDirectory: this.folder, compilationCommand: ["clang", ...flags, file] };
    const settings = { compilationDatabaseChanges: { [file]: command } };
    this.client.notify("workspace/didChangeConfiguration", { settings });
    return { uri: pathToFileURL(file).href, key, version: 0 };
  }

  /** Each token is five numbers, and its place counts from the one before. */
  private decode(data: readonly number[]): Token[] {
    const { tokenTypes, tokenModifiers } = this.legend;
    const tokens: Token[] = [];
    for (let [at, line, character] = [0, 0, 0]; at < data.length; at += 5) {
      const [down = 0, right = 0, length = 0, type = 0, bits = 0] = data.slice(at, at + 5);
      line += down;
      character = down > 0 ? right : character + right;
      const is = (modifier: string): boolean => (bits & (1 << tokenModifiers.indexOf(modifier))) !== 0;
      tokens.push({ line, character, length, type: tokenTypes[type] ?? "unknown", is });
    }
    return tokens;
  }
}
