import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { basename } from "node:path";
import { pathToFileURL } from "node:url";
import { clip } from "../model/words.js";
import { ENGINE_TIMEOUT_MS } from "./limits.js";
import { type Message, messageWriter, readMessages } from "./wire.js";

/** The server dropped the request because a file changed, or because it is still loading. */
const ASK_AGAIN = new Set([-32800, -32801, -32802]);
/** ty turns a request down with the code for any failure when its queue is full. */
const BUSY = /\bis busy\b/;
const MAX_ASKS = 50;
/** Enough to keep a server at work while this process resolves the next files, and too few to fill its queue. */
const MAX_IN_FLIGHT = 512;
/** How long a server that has closed its pipe gets to end, and so to say why. */
const EXIT_MS = 500;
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
}

/** The server ended, hung or could not be started. */
export class ServerFailure extends Error {}

interface Waiter {
  resolve(result: unknown): void;
  reject(failure: ServerFailure): void;
}

interface Request extends Waiter {
  readonly method: string;
  readonly params: unknown;
  asks: number;
}

/** One run of a language server. After a failure it is of no more use. */
export class LspClient {
  encoding = "utf-16";
  /** The last parameters of each notification, and for `$/progress` of each token. */
  readonly notices = new Map<string, unknown>();
  private readonly child: ChildProcessWithoutNullStreams;
  private readonly send: (message: Message) => void;
  private readonly silence = setTimeout(() => this.onSilence(), SILENCE_MS).unref();
  private readonly requests = new Map<unknown, Request>();
  private lastId = 0;
  /** The requests after this one have not been sent yet. */
  private lastSent = 0;
  private inFlight = 0;
  private readonly awaitingNotice: Waiter[] = [];
  private failure: ServerFailure | undefined;
  private lastWords = "";

  constructor(
    private readonly launch: Launch,
    private readonly onProgress: () => void,
  ) {
    this.child = spawn(launch.command, launch.args, { cwd: launch.folder, env: launch.env });
    this.child.on("error", (error) => this.stop(error.message));
    this.child.stdin.on("error", () => setTimeout(() => this.stop("it closed its connection"), EXIT_MS));
    this.child.on("exit", (code, signal) => this.stop(`it ended with ${signal ?? `status ${code}`}${this.lastWords}`));
    this.child.stderr.setEncoding("utf8").on("data", (text: string) => {
      const line = text.match(/^.*\b(panic|fatal|error)\b.*/im)?.[0];
      if (line) this.lastWords = ` (${clip(line.trim(), 160)})`;
    });
    this.send = messageWriter(this.child.stdin);
    readMessages(
      this.child.stdout,
      (message) => this.take(message),
      () => this.stop("it sent something that is no message"),
    );
  }

  async initialize(): Promise<void> {
    const uri = pathToFileURL(this.launch.folder).href;
    const reply = await this.request<{ capabilities?: { positionEncoding?: string } }>("initialize", {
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
        textDocument: { definition: { linkSupport: true }, diagnostic: { dynamicRegistration: true } },
        experimental: { serverStatusNotification: true },
      },
    });
    if (!reply?.capabilities) throw this.stop("it refused to initialize");
    this.encoding = reply.capabilities.positionEncoding ?? "utf-16";
    this.notify("initialized", {});
  }

  /** Gives nothing where the server answers with an error, as some do for a position that has no definition. */
  request<Result>(method: string, params: unknown): Promise<Result | undefined> {
    return this.wait((resolve, reject) => this.ask({ method, params, asks: 1, resolve, reject }));
  }

  notify(method: string, params: unknown): void {
    if (!this.failure) this.send({ method, params });
  }

  /** Waits until the server's notifications satisfy a test. */
  async until(isMet: () => boolean): Promise<void> {
    while (!isMet()) await this.wait((resolve, reject) => this.awaitingNotice.push({ resolve, reject }));
  }

  stop(reason: string): ServerFailure {
    if (this.failure) return this.failure;
    this.failure = new ServerFailure(reason);
    clearTimeout(this.silence);
    this.child.kill("SIGKILL");
    for (const { reject } of [...this.requests.values(), ...this.awaitingNotice]) reject(this.failure);
    this.requests.clear();
    return this.failure;
  }

  private get isWaiting(): boolean {
    return this.requests.size > 0 || this.awaitingNotice.length > 0;
  }

  private wait<Result>(begin: (resolve: Waiter["resolve"], reject: Waiter["reject"]) => void): Promise<Result> {
    if (this.failure) return Promise.reject(this.failure);
    if (!this.isWaiting) this.silence.refresh();
    return new Promise(begin) as Promise<Result>;
  }

  private ask(request: Request): void {
    this.requests.set(++this.lastId, request);
    this.sendWaiting();
  }

  private sendWaiting(): void {
    for (; this.inFlight < MAX_IN_FLIGHT && this.lastSent < this.lastId; this.inFlight++) {
      const { method, params } = this.requests.get(++this.lastSent) as Request;
      this.send({ id: this.lastSent, method, params });
    }
  }

  private take({ id, method, params, result, error }: Message): void {
    if (this.failure) return;
    if (method === undefined) this.onReply(id, result, error);
    else if (id === undefined) this.onNotice(method, params);
    else if (method !== "workspace/configuration") this.send({ id, result: null });
    else {
      const { items } = params as { items: { section?: string }[] };
      this.send({ id, result: items.map(({ section = "" }) => this.launch.settings?.[section] ?? {}) });
    }
  }

  private onReply(id: unknown, result: unknown, error: Message["error"]): void {
    const request = this.requests.get(id);
    if (!request) return;
    this.onLife();
    this.inFlight--;
    this.sendWaiting();
    if (!error || !(ASK_AGAIN.has(error.code) || BUSY.test(error.message))) {
      this.requests.delete(id);
      request.resolve(result);
    } else if (request.asks === MAX_ASKS) this.stop("it kept dropping requests");
    else setTimeout(() => this.requests.delete(id) && this.ask(request), 10 * request.asks++);
  }

  private onNotice(method: string, params: unknown): void {
    if (method === "$/progress") {
      const { token, value } = params as { token: unknown; value: unknown };
      this.notices.set(`${method} ${token}`, value);
    } else this.notices.set(method, params);
    if (method === "$/progress" || this.awaitingNotice.length > 0) this.onLife();
    for (const { resolve } of this.awaitingNotice.splice(0)) resolve(undefined);
  }

  private onLife(): void {
    this.silence.refresh();
    this.onProgress();
  }

  private onSilence(): void {
    if (this.isWaiting) this.stop(`it gave no answer in ${SILENCE_MS / 1000} s`);
  }
}
