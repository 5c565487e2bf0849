import { type ChildProcess, fork } from "node:child_process";
import { availableParallelism } from "node:os";
import { fileURLToPath } from "node:url";
import { codeOf } from "../../model/errors.js";
import { clip } from "../../model/words.js";
import type { HostMessage, HostRequest } from "./protocol.js";

const TIMEOUT_MS = Number(process.env.TRUEGRAPH_ENGINE_TIMEOUT_MS) || 120_000;
/** An engine needs none of the user's secrets, and options such as NODE_OPTIONS could load foreign code into it. */
const PASSED_VARIABLES = /^(PATH|HOME|TMPDIR|TEMP|TMP|SYSTEMROOT|USERPROFILE|GOGC|GOMEMLIMIT|GOMAXPROCS)$/i;

/** One run of the host and its compiler. After any failure it is of no more use. */
export class HostProcess {
  private readonly child: ChildProcess;
  private enginePid: number | undefined;
  private pending: { resolve(result: unknown): void; reject(error: Error): void } | undefined;
  private failure: Error | undefined;
  private lastWords = "";

  constructor(root: string) {
    this.child = fork(fileURLToPath(new URL("./host.js", import.meta.url)), [root], {
      serialization: "advanced",
      stdio: ["ignore", "ignore", "pipe", "ipc"],
      // Long operator chains in generated code nest deeply. Windows gives a process too small a stack for more.
      execArgv: ["--max-semi-space-size=8", ...(process.platform === "win32" ? [] : ["--stack-size=4000"])],
      env: {
        // Two hosts share the machine during a large update, and idle Go threads spin while they wait for work.
        GOMAXPROCS: String(Math.ceil(availableParallelism() / 2)),
        ...Object.fromEntries(Object.entries(process.env).filter(([name]) => PASSED_VARIABLES.test(name))),
      },
    });
    this.child.stderr?.setEncoding("utf8").on("data", (text: string) => {
      this.lastWords ||= text.match(/^(panic|fatal error|\w*Error)\b.*/im)?.[0] ?? "";
    });
    this.child.on("message", (message: HostMessage) => {
      if (message.type === "started") this.enginePid = message.enginePid;
      else if (message.type === "result") this.pending?.resolve(message.result);
      else this.stop(message.message);
    });
    this.child.on("error", (error) => this.stop(error.message));
    this.child.on("exit", (code, signal) => this.stop(`its host ended with ${signal ?? `status ${code}`}`));
  }

  async request(request: HostRequest): Promise<unknown> {
    if (this.failure) throw this.failure;
    const timer = setTimeout(() => this.stop(`it gave no answer in ${TIMEOUT_MS / 1000} s`), TIMEOUT_MS);
    try {
      return await new Promise((resolve, reject) => {
        this.pending = { resolve, reject };
        this.child.send(request);
      });
    } finally {
      clearTimeout(timer);
    }
  }

  stop(reason: string): void {
    if (this.failure) return;
    this.failure = new Error(clip((this.lastWords || reason).split("\n")[0] ?? "", 200));
    try {
      if (this.enginePid !== undefined) process.kill(this.enginePid, "SIGKILL");
    } catch (error) {
      if (codeOf(error) !== "ESRCH") throw error;
    }
    this.child.kill("SIGKILL");
    this.pending?.reject(this.failure);
  }
}
