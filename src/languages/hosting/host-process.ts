import { type ChildProcess, fork } from "node:child_process";
import { randomUUID } from "node:crypto";
import { rmSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { ENGINE_TIMEOUT_MS } from "../../lsp/limits.js";
import { clip } from "../../model/words.js";
import { endWithUs, HAS_PROCESS_GROUPS, killGroup } from "../../workspace/runtime/processes.js";
import { scratchPrefix } from "../../workspace/runtime/scratch.js";
import { earlierTexts } from "../../workspace/text.js";
import type { LanguageSupport } from "../language.js";
import { environmentFor, flagsFor } from "./host-options.js";
import type { HostListener, HostMessage, HostRequest } from "./protocol.js";

/** One run of the host and its engine. After any failure it is of no more use. */
export class HostProcess {
  private readonly child: ChildProcess;
  private pending: { resolve(result: unknown): void; reject(error: Error): void } | undefined;
  private failure: Error | undefined;
  private lastWords = "";
  private hasAsked = false;
  private timer: NodeJS.Timeout | undefined;
  private readonly scratch = scratchPrefix() + randomUUID();

  constructor(support: LanguageSupport, root: string, listener: HostListener) {
    this.child = fork(fileURLToPath(new URL("./host.js", import.meta.url)), [support.id, root, this.scratch], {
      detached: HAS_PROCESS_GROUPS,
      serialization: "advanced",
      stdio: ["ignore", "ignore", "pipe", "ipc"],
      execArgv: flagsFor(support),
      env: environmentFor(support),
    });
    endWithUs(this.child, this.scratch);
    this.child.stderr?.setEncoding("utf8").on("data", (text: string) => {
      this.lastWords ||= text.match(/^(panic|fatal error|\w*Error)\b.*/im)?.[0] ?? "";
    });
    this.child.on("message", (message: HostMessage) => {
      this.timer?.refresh();
      if (message.type === "incident") listener.onIncident(message.message);
      else if (message.type === "progress" && message.parsed) listener.onParsed(message.parsed);
      else if (message.type === "result") this.pending?.resolve(message.result);
      else if (message.type === "error") this.stop(message.message);
    });
    this.child.on("error", (error) => this.stop(error.message));
    this.child.on("exit", (code, signal) => this.stop(`its host ended with ${signal ?? `status ${code}`}`));
  }

  async request(request: HostRequest): Promise<unknown> {
    if (this.failure) throw this.failure;
    this.timer = setTimeout(() => this.stop(`it gave no answer in ${ENGINE_TIMEOUT_MS / 1000} s`), ENGINE_TIMEOUT_MS);
    try {
      return await new Promise((resolve, reject) => {
        this.pending = { resolve, reject };
        this.child.send(this.hasAsked ? request : { ...request, earlier: earlierTexts });
        this.hasAsked = true;
      });
    } finally {
      clearTimeout(this.timer);
      this.timer = undefined;
    }
  }

  stop(reason: string): void {
    if (this.failure) return;
    this.failure = new Error(clip((this.lastWords || reason).split("\n")[0] ?? "", 200));
    killGroup(this.child);
    rmSync(this.scratch, { recursive: true, force: true, maxRetries: 3 });
    this.pending?.reject(this.failure);
  }
}
