import type { ChildProcess } from "node:child_process";
import { EventEmitter, once } from "node:events";
import type { Connection } from "../store/connection.js";
import { VectorFile } from "../store/vector-file.js";
import type { Location } from "../workspace/location.js";
import { launch, type Purpose } from "./launch.js";
import { isOnDisk, type ModelChoice } from "./model-choice.js";
import type { EmbedderReply, EmbedderRequest } from "./protocol.js";
import { failureOf, isComplete, RETRY_AFTER_MS, recordFailure, whyUnavailable } from "./state.js";
import { VectorSpace } from "./vector-space.js";

export interface Embedded {
  readonly vector?: Int8Array | undefined;
  /** What the reader has not been told yet about why meaning counts for less, or not at all. */
  readonly notes?: readonly string[];
}

/** Long enough to load a model from the disk. No query waits for a download, or for the project's vectors. */
const PATIENCE_MS = 3000;

/** A handle on the model's process, which is started when needed and ends by itself when it has been idle. */
export class Embedder {
  private child: ChildProcess | undefined;
  private readonly replies = new EventEmitter().setMaxListeners(0);
  private readonly said = new Set<string>();
  private openSpace: VectorSpace | undefined;
  private failure: { readonly message: string; readonly at: number } | undefined;
  private hasStarted = false;
  /** Set from a time-out until the next answer, so that a stuck process holds up one query and not each. */
  private isLate = false;
  private requestCount = 0;

  constructor(
    private readonly location: Location,
    private readonly model: ModelChoice,
    private readonly purpose: Purpose = "companion",
  ) {}

  get space(): VectorSpace | undefined {
    if (this.openSpace?.file.connection.isCurrent()) return this.openSpace;
    this.openSpace?.file.connection.close();
    const file = VectorFile.open(this.model.vectorFile);
    this.openSpace = file && new VectorSpace(file);
    return this.openSpace;
  }

  /** The first call loads the model in any case, so that it is ready for the first question. */
  follow(index: Connection): void {
    if (this.isResting || (this.hasStarted && isComplete(this.model, this.space?.file, index))) return;
    this.send({ type: "catchUp" });
  }

  /** Resolves when the vectors are done, or cannot be. */
  async catchUp(): Promise<void> {
    this.send({ type: "catchUp" });
    await once(this.replies, "done");
  }

  /** Like `follow`, but waits if the vectors that are missing are few, as after an edit. */
  async followEdits(index: Connection): Promise<void> {
    if (!this.isResting && !isComplete(this.model, this.space?.file, index))
      await this.ask({ type: "followEdits", id: this.requestCount++ });
  }

  async embed(text: string): Promise<Embedded> {
    const { model } = this;
    const file = this.space?.file;
    const isReady = isOnDisk(model) && file !== undefined && !file.unlessDamaged(() => file.isEmpty, true);
    const vector =
      isReady && !this.isResting ? await this.ask({ type: "encode", id: this.requestCount++, text }) : undefined;
    if (vector) {
      const now = this.space?.file;
      const isPartial = now?.unlessDamaged(() => now.connection.meta("covers") === undefined, false);
      return {
        vector,
        notes: isPartial
          ? this.once("partial", "Vectors are still being computed, so meaning counts only in part.")
          : [],
      };
    }
    // In a server, a model that failed gets another try once it has rested.
    if (this.hasStarted && !this.isResting) this.send({ type: "catchUp" });
    const failure = this.failure?.message ?? failureOf(model);
    const cause = failure === undefined ? "the model is still being prepared" : whyUnavailable(model, failure);
    const note = `Ranked by names and words, not by meaning, because ${cause}. See truegraph status.`;
    return { notes: this.once(failure === undefined ? "preparing" : "failed", note) };
  }

  async close(): Promise<void> {
    const { child } = this;
    this.child = undefined;
    this.failure = { message: "it was closed", at: Number.POSITIVE_INFINITY };
    this.openSpace?.file.connection.close();
    if (child?.kill("SIGKILL")) await once(child, "exit");
  }

  private get isResting(): boolean {
    return this.failure !== undefined && Date.now() - this.failure.at < RETRY_AFTER_MS;
  }

  private once(key: string, note: string): string[] {
    if (this.said.has(key)) return [];
    this.said.add(key);
    return [note];
  }

  private ask(request: Extract<EmbedderRequest, { id: number }>): Promise<Int8Array | undefined> {
    const { id } = request;
    return new Promise((resolve) => {
      const finish = (vector?: Int8Array): void => {
        clearTimeout(timer);
        this.replies.off(`answer ${id}`, finish).off("exit", finish);
        resolve(vector);
      };
      const giveUp = (): void => {
        this.isLate = true;
        finish();
      };
      const timer = setTimeout(giveUp, this.isLate ? 0 : PATIENCE_MS);
      this.replies.on(`answer ${id}`, finish).on("exit", finish);
      this.send(request);
    });
  }

  private send(request: EmbedderRequest): void {
    this.child ??= this.start();
    // A process that is just ending takes no message, and its exit answers for it.
    this.child.send(request, () => {});
  }

  private start(): ChildProcess {
    const child = launch(this.location, this.model, this.purpose);
    this.hasStarted = true;
    this.failure = undefined;
    const end = (cause: string | undefined): void => {
      if (this.child !== child) return;
      this.child = undefined;
      if (cause !== undefined && !this.failure) {
        this.failure = { message: cause, at: Date.now() };
        recordFailure(this.model, cause);
      }
      for (const event of ["exit", "done"]) this.replies.emit(event);
    };
    child.on("message", (reply: EmbedderReply) => {
      this.isLate = false;
      if (reply.type === "answer") this.replies.emit(`answer ${reply.id}`, reply.vector);
      else if (reply.type === "failed") this.failure = { message: reply.message, at: Date.now() };
      else this.replies.emit("done");
    });
    child.on("error", (error) => end(error.message));
    child.on("close", (code, signal) =>
      end(code === 0 ? undefined : `its process ended with ${signal ?? `status ${code}`}`),
    );
    return child;
  }
}
