import type { MirroredSources, SourcePosition } from "../../lsp/engine.js";
import { placeFinder } from "../../workspace/text.js";
import type { HostServices } from "../hosting/protocol.js";
import type { Compiler, FileChange } from "../parsed/running-engine.js";
import { decodeReading, encodeMessage, type FileReply, type HelperMessage } from "./helper-messages.js";
import { type HelperCommand, HelperPipe } from "./helper-pipe.js";
import type { Reading } from "./reading.js";

/** A question waits for the request that is under way. */
const FILES_AT_ONCE = 32;
const MAX_FILES_AHEAD = 3000;

export interface HelperSetup {
  readonly command: HelperCommand;
  /** The strings of the `setup` message. */
  readonly setup: readonly string[];
  /** What a file is compiled with, such as its module. Nothing if it is not for this compiler. */
  unitOf(path: string): string | undefined;
}

interface Asker {
  resolve(reply: FileReply): void;
  reject(failure: Error): void;
}

/** Drives a helper that speaks the messages of `helper-messages.ts`. It reads ahead while the host parses. */
export class HelperCompiler implements Compiler {
  private readonly pipe: HelperPipe<HelperMessage>;
  private readonly paths: string[] = [];
  private readonly numbers = new Map<string, number>();
  /** For the texts that the helper has. */
  private readonly places = new Map<number, ReturnType<typeof placeFinder>>();
  /** The units of the files that the helper has yet to hear of. */
  private readonly news = new Map<number, string>();
  private readonly askers = new Map<number, Asker>();
  private expected = new Set<number>();
  private readonly replies = new Map<number, FileReply>();
  private readonly underWay = new Set<number>();
  /** Set if a file has changed since the request that is under way. */
  private isOutdated = false;

  constructor(
    private readonly helper: HelperSetup,
    private readonly sources: MirroredSources,
    host: HostServices,
  ) {
    this.pipe = new HelperPipe(host, {
      isWaiting: () => this.underWay.size > 0,
      onMessage: (message) => this.receive(message),
      onEnd: (failure) => {
        for (const { reject } of this.askers.values()) reject(failure);
      },
    });
    this.pipe.start(helper.command);
    this.pipe.send(encodeMessage(["setup", ...helper.setup]));
    for (const path of sources.paths()) this.follow(path, "created");
  }

  follow(path: string, change: FileChange): boolean {
    const unit = this.helper.unitOf(path);
    if (unit === undefined) return true;
    if (!this.numbers.has(path)) this.numbers.set(path, this.paths.push(path) - 1);
    const file = this.numbers.get(path) as number;
    this.news.set(file, change === "deleted" ? "" : unit);
    this.expected.delete(file);
    this.replies.clear();
    this.isOutdated = true;
    return true;
  }

  expect(paths: readonly string[]): void {
    const files = paths.flatMap((path) => this.numbers.get(path) ?? []);
    this.expected = new Set(files.filter((file) => !this.replies.has(file)));
    this.askNext();
  }

  async read(path: string): Promise<Reading> {
    if (this.pipe.failure) throw this.pipe.failure;
    const file = this.numbers.get(path) as number;
    const reply =
      this.replies.get(file) ??
      (await new Promise<FileReply>((resolve, reject) => {
        this.askers.set(file, { resolve, reject });
        // The files of one group go in one request.
        queueMicrotask(() => this.askNext());
      }));
    this.replies.delete(file);
    this.askNext();
    const pathOf = (each: number): string => this.paths[each] as string;
    const placeOf = (each: number, offset: number): SourcePosition => {
      const { line, character } = this.places.get(each)?.(offset) ?? { line: 0, character: 0 };
      return { path: pathOf(each), line, character };
    };
    return decodeReading(reply, { pathOf, placeOf });
  }

  stop(): void {
    this.pipe.stop();
  }

  private askNext(): void {
    if (this.underWay.size > 0 || this.pipe.failure) return;
    const files = new Set(this.askers.keys());
    for (const file of this.replies.size < MAX_FILES_AHEAD ? this.expected : []) {
      if (files.size >= FILES_AT_ONCE) break;
      files.add(file);
    }
    if (files.size === 0) return;
    const news = [...this.news].flatMap(([file, unit]) => [String(file), this.paths[file] as string, unit]);
    if (news.length > 0) this.pipe.send(encodeMessage(["files", ...news]));
    this.news.clear();
    this.isOutdated = false;
    this.pipe.send(encodeMessage(["read", ...[...files].map(String)]));
    for (const file of files) this.underWay.add(file);
  }

  private receive(message: HelperMessage): void {
    const { need, file } = message;
    if (need) this.pipe.send(encodeMessage(["texts", ...need.map((each) => this.textOf(each))]));
    if (file === undefined) return;
    this.underWay.delete(file);
    if (!this.isOutdated) {
      const asker = this.askers.get(file);
      this.askers.delete(file);
      this.expected.delete(file);
      if (asker) asker.resolve({ ...message, file });
      else this.replies.set(file, { ...message, file });
    }
    this.askNext();
  }

  private textOf(file: number): string {
    const text = this.news.get(file) === "" ? "" : this.sources.read(this.paths[file] as string);
    this.places.set(file, placeFinder(text));
    return text;
  }
}
