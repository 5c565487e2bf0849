import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { EventEmitter } from "node:events";
import { basename } from "node:path";
import { Writable } from "node:stream";
import { setTimeout as sleep } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import pLimit from "p-limit";
import {
  createMessageConnection,
  ErrorCodes,
  type MessageConnection,
  ResponseError,
  StreamMessageReader,
  StreamMessageWriter,
} from "vscode-jsonrpc/node";
import { clip } from "../model/words.js";
import { ENGINE_TIMEOUT_MS } from "./limits.js";

/** The server dropped the request because a file changed, or because it is still loading. */
const ASK_AGAIN = new Set([-32800, -32801, -32802]);
/** ty turns a request down with the code for any failure when its queue is full. */
const BUSY = /\bis busy\b/;
const MAX_ASKS = 50;
/** Enough to keep a server at work while this process resolves the next files, and too few to fill its queue. */
const MAX_IN_FLIGHT = 512;
const CONNECTION_LOST = new Set<number>([ErrorCodes.MessageWriteError, ErrorCodes.PendingResponseRejected]);
/** The host's own limit is twice this, so that a hung server is replaced without the host. */
const SILENCE_MS = ENGINE_TIMEOUT_MS / 2;

export interface Launch {
  readonly command: string;
  readonly args: readonly string[];
  readonly env: Readonly<Record<string, string | undefined>>;
  /** The workspace folder, which is also the working folder. */
  readonly folder: string;
  readonly options?: unknown;
  /** The answers to `workspace/configuration`, by section. */
  readonly settings?: Readonly<Record<string, unknown>>;
  /** Hears each notification, before whoever waits in `until`. */
  onNotification?(method: string, parameters: unknown): void;
}

/** The server ended, hung or could not be started. */
export class ServerFailure extends Error {}

/** Passes on what one turn of the event loop wrote as one write. Otherwise each request costs two, and wakes the server. */
function batched(pipe: Writable): Writable {
  return new Writable({
    write(chunk: Buffer, _, done) {
      if (!pipe.writableCorked) {
        pipe.cork();
        setImmediate(() => pipe.uncork());
      }
      pipe.write(chunk);
      done();
    },
  });
}

/** One run of a language server. After a failure it is of no more use. */
export class LspClient {
  encoding = "utf-16";
  /** The last parameters of each notification, and for `$/progress` of each token. */
  readonly notices = new Map<string, unknown>();
  private readonly child: ChildProcessWithoutNullStreams;
  private readonly connection: MessageConnection;
  private readonly events = new EventEmitter().setMaxListeners(0);
  private readonly silence = setTimeout(() => this.onSilence(), SILENCE_MS).unref();
  private readonly waiting = new Set<(failure: Error) => void>();
  private readonly inTurn = pLimit(MAX_IN_FLIGHT);
  private failure: ServerFailure | undefined;
  private lastWords = "";

  constructor(
    private readonly launch: Launch,
    private readonly onProgress: () => void,
  ) {
    this.child = spawn(launch.command, launch.args, { cwd: launch.folder, env: launch.env });
    this.child.on("error", (error) => this.stop(error.message));
    this.child.stdin.on("error", () => undefined); // The exit that follows gives the reason.
    this.child.on("exit", (code, signal) => this.stop(`it ended with ${signal ?? `status ${code}`}${this.lastWords}`));
    this.child.stderr.setEncoding("utf8").on("data", (text: string) => {
      const line = text.match(/^.*\b(panic|fatal|error)\b.*/im)?.[0];
      if (line) this.lastWords = ` (${clip(line.trim(), 160)})`;
    });
    const reader = new StreamMessageReader(this.child.stdout);
    // Otherwise a server that ends in mid-message leaves a timer that never stops.
    reader.partialMessageTimeout = 0;
    this.connection = createMessageConnection(reader, new StreamMessageWriter(batched(this.child.stdin)));
    this.connection.onRequest((method, parameters) => {
      const { items = [] } = (parameters ?? {}) as { items?: { section?: string }[] };
      return method === "workspace/configuration"
        ? items.map(({ section = "" }) => launch.settings?.[section] ?? {})
        : null;
    });
    this.connection.onNotification((method, parameters) => this.onNotice(method, parameters));
    this.connection.onUnhandledProgress(({ token, value }) => this.onNotice(`$/progress ${token}`, value));
    this.connection.listen();
  }

  /** Gives the server's capabilities. */
  async initialize<Capabilities>(): Promise<Capabilities> {
    const uri = pathToFileURL(this.launch.folder).href;
    const reply = await this.request<{ capabilities?: Capabilities & { positionEncoding?: string } }>("initialize", {
      processId: process.pid,
      rootUri: uri,
      workspaceFolders: [{ uri, name: basename(this.launch.folder) }],
      initializationOptions: this.launch.options,
      capabilities: {
        general: { positionEncodings: ["utf-16", "utf-8", "utf-32"] },
        window: { workDoneProgress: true },
        // Told that the client watches files and pulls diagnostics, a server does neither by itself.
        workspace: {
          configuration: true,
          workspaceFolders: true,
          didChangeWatchedFiles: { dynamicRegistration: true },
        },
        textDocument: {
          definition: { linkSupport: true },
          diagnostic: { dynamicRegistration: true },
          documentSymbol: { hierarchicalDocumentSymbolSupport: true },
        },
        experimental: { serverStatusNotification: true },
      },
    });
    if (!reply?.capabilities) throw this.stop("it refused to initialize");
    this.encoding = reply.capabilities.positionEncoding ?? "utf-16";
    this.notify("initialized", {});
    return reply.capabilities;
  }

  /** Gives nothing where the server answers with an error, as some do for a position that has no definition. */
  request<Result>(method: string, parameters: unknown): Promise<Result | undefined> {
    return this.inTurn(() => this.insist<Result>(method, parameters));
  }

  private async insist<Result>(method: string, parameters: unknown): Promise<Result | undefined> {
    for (let asks = 1; asks <= MAX_ASKS; asks++) {
      try {
        return await this.unlessFailed(() => this.connection.sendRequest<Result>(method, parameters));
      } catch (error) {
        if (!(error instanceof ResponseError) || CONNECTION_LOST.has(error.code)) {
          // The pipe broke, and the server's exit is about to say why.
          await this.unlessFailed(() => sleep(500));
          throw this.stop("it closed its connection");
        }
        if (!ASK_AGAIN.has(error.code) && !BUSY.test(error.message)) return undefined;
        await sleep(10 * asks);
      }
    }
    throw this.stop("it kept dropping requests");
  }

  notify(method: string, parameters: unknown): void {
    if (this.failure) return;
    // A write that fails shows in the request that follows it.
    void (async () => this.connection.sendNotification(method, parameters))().catch(() => undefined);
  }

  /** Waits until the server's notifications satisfy a test. */
  async until(isMet: () => boolean): Promise<void> {
    while (!isMet()) await this.unlessFailed(() => new Promise((resolve) => this.events.once("notice", resolve)));
  }

  stop(reason: string): ServerFailure {
    if (this.failure) return this.failure;
    this.failure = new ServerFailure(reason);
    clearTimeout(this.silence);
    this.child.kill("SIGKILL");
    for (const reject of this.waiting) reject(this.failure);
    this.connection.dispose();
    return this.failure;
  }

  private async unlessFailed<Result>(work: () => Promise<Result>): Promise<Result> {
    if (this.failure) throw this.failure;
    if (this.waiting.size === 0) this.silence.refresh();
    let abort = (_: Error): void => undefined;
    try {
      return await new Promise<Result>((resolve, reject) => {
        abort = reject;
        this.waiting.add(abort);
        work().then(resolve, reject);
      });
    } finally {
      this.waiting.delete(abort);
      this.onLife();
    }
  }

  private onNotice(key: string, parameters: unknown): void {
    this.notices.set(key, parameters);
    this.launch.onNotification?.(key, parameters);
    if (key.startsWith("$/progress")) this.onLife();
    this.events.emit("notice");
  }

  private onLife(): void {
    if (this.failure) return;
    this.silence.refresh();
    this.onProgress();
  }

  private onSilence(): void {
    if (this.waiting.size > 0) this.stop(`it gave no answer in ${SILENCE_MS / 1000} s`);
  }
}
