import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { ServerFailure } from "../../lsp/client.js";
import { ENGINE_TIMEOUT_MS } from "../../lsp/limits.js";
import { clip } from "../../model/words.js";
import type { HostServices } from "../hosting/protocol.js";

/** The host's own limit is twice this, so that a hung helper is replaced without the host. */
const SILENCE_MS = ENGINE_TIMEOUT_MS / 2;

export interface HelperCommand {
  readonly program: string;
  readonly args: readonly string[];
  /** It gets no other variable. */
  readonly env: NodeJS.ProcessEnv;
  /** The line of its standard error that says why it died. */
  readonly lastWords: RegExp;
}

export interface PipeOwner<Message> {
  /** Whether a reply is due. */
  isWaiting(): boolean;
  onMessage(message: Message): void;
  onEnd(failure: ServerFailure): void;
}

/** The process of a helper that answers in lines of JSON. Once it has ended, for any reason, it is of no more use. */
export class HelperPipe<Message> {
  failure: ServerFailure | undefined;
  private child: ChildProcessWithoutNullStreams | undefined;
  private readonly silence = setTimeout(() => {
    if (this.child && this.owner.isWaiting()) this.stop(`it gave no answer in ${SILENCE_MS / 1000} s`);
  }, SILENCE_MS).unref();

  constructor(
    private readonly host: HostServices,
    private readonly owner: PipeOwner<Message>,
  ) {}

  start({ program, args, env, lastWords: pattern }: HelperCommand): void {
    if (this.failure) return;
    const child = spawn(program, args, { cwd: this.host.scratchFolder(), env });
    this.child = child;
    this.silence.refresh();
    let lastWords = "";
    child.stderr.setEncoding("utf8").on("data", (text: string) => {
      lastWords ||= text.match(pattern)?.[0] ?? "";
    });
    child.stdin.on("error", () => undefined); // The exit that follows gives the reason.
    child.on("error", (error) =>
      this.stop(
        `its helper ${program} does not run (${error.message}); delete it, or set XDG_CACHE_HOME to a folder from which programs may run`,
      ),
    );
    child.on("close", (code, signal) =>
      this.stop(`its helper ended with ${signal ?? `status ${code}`}${lastWords && ` (${clip(lastWords, 160)})`}`),
    );
    createInterface({ input: child.stdout }).on("line", (line) => {
      // A helper that dies may leave half a line, and its runtime may print warnings.
      if (this.failure || !line.startsWith("{") || !line.endsWith("}")) return;
      this.silence.refresh();
      this.host.onProgress();
      this.owner.onMessage(JSON.parse(line));
    });
  }

  /** Call it before the owner starts to wait for this message's reply. */
  send(message: string | Uint8Array): void {
    if (!this.owner.isWaiting()) this.silence.refresh();
    this.child?.stdin.write(message);
  }

  stop(reason = "it was stopped"): void {
    if (this.failure) return;
    this.failure = new ServerFailure(reason);
    clearTimeout(this.silence);
    this.child?.kill("SIGKILL");
    this.owner.onEnd(this.failure);
  }
}
