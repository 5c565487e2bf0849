import { availableParallelism } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import pLimit from "p-limit";
import type { SourcePosition } from "../../../lsp/engine.js";
import { nameOf } from "../../../model/paths.js";
import type { Parse } from "../../../syntax/parse.js";
import { projectPathOf } from "../../../workspace/location.js";
import type { Compiler, FileChange, StartEngine } from "../../parsed/running-engine.js";
import { tailKey } from "../../syntax-only/full-names.js";
import type { BuildSettings } from "../build/settings.js";
import { isHeader } from "../include-paths.js";
import { includerKey } from "../keys.js";
import type { ClangdReading } from "./answers.js";
import { membersIn, virtualMethodsIn } from "./declarations.js";
import type { FileInUnit, Location } from "./file-in-unit.js";
import { Clangd, type Parsed } from "./server.js";
import { Sources } from "./sources.js";
import { type Unit, Units } from "./units.js";
import { type TokenUse, UseReader, withCallsAt } from "./uses.js";

const MAX_AT_ONCE = 4;
const MAX_FILES_AHEAD = 32;

interface TokenReading extends ClangdReading {
  readonly uses: readonly TokenUse[];
  readonly hasErrors: boolean;
}

export const startClangd =
  (program: string, root: string, settings: BuildSettings): StartEngine =>
  async (texts, host) => {
    const folder = join(host.scratchFolder(), "clangd");
    const sources = new Sources(texts, root, folder, settings);
    const server = new Clangd(program, root, join(folder, "documents"), host.onProgress);
    await server.start();
    return new ClangdCompiler(server, sources, new Units(sources, root, settings), root);
  };

class ClangdCompiler implements Compiler {
  private readonly inTurn = pLimit(Math.min(MAX_AT_ONCE, availableParallelism()));
  private expected = new Set<string>();
  private readonly ahead = new Map<string, Promise<TokenReading>>();
  private underWay = 0;

  constructor(
    private readonly server: Clangd,
    private readonly sources: Sources,
    private readonly units: Units,
    private readonly root: string,
  ) {}

  follow(path: string, change: FileChange): boolean {
    this.sources.follow(path, change);
    this.expect([]);
    this.ahead.clear();
    return true;
  }

  expect(paths: readonly string[]): void {
    this.expected = new Set(paths);
    for (const path of this.ahead.keys()) if (!this.expected.delete(path)) this.ahead.delete(path);
    this.readAhead();
  }

  async read(path: string, { sites }: Parse): Promise<ClangdReading> {
    const started = this.ahead.get(path) ?? this.start(path);
    this.ahead.delete(path);
    this.expected.delete(path);
    this.readAhead();
    const reading = await started;
    return { ...reading, uses: withCallsAt(sites, reading.uses) };
  }

  stop(): void {
    this.expected.clear();
    this.server.stop();
  }

  /** Starts only as many files as there are cores free, so that a file which is asked for never waits for long. */
  private readAhead(): void {
    for (const path of this.expected) {
      if (this.underWay >= this.inTurn.concurrency || this.ahead.size >= MAX_FILES_AHEAD) return;
      this.expected.delete(path);
      this.ahead.set(path, this.start(path));
    }
  }

  private start(path: string): Promise<TokenReading> {
    const reading = this.inTurn(() => this.readFile(path));
    const onEnd = (): void => {
      this.underWay--;
      this.readAhead();
    };
    this.underWay++;
    // A failure shows when the file is asked for.
    reading.then(onEnd, onEnd);
    return reading;
  }

  private async readFile(path: string): Promise<TokenReading> {
    const { sources, units } = this;
    sources.catchUp();
    const chain = units.chainTo(path);
    const keys = chain.filter(isHeader).flatMap((each) => [includerKey(nameOf(each)), tailKey(nameOf(each))]);
    const alone = await this.readIn(path, units.unitOf(chain, false));
    if (!alone.hasErrors || chain.length === 1) return { ...alone, keys };
    // Such a header counts on what its includer has declared, as `cart.inl` does on `cart.h`.
    const inPlace = await this.readIn(path, units.unitOf(chain, true));
    const reads = sources.closureOf(chain).map((each) => each.path);
    return { ...(certaintyOf(inPlace) > certaintyOf(alone) ? inPlace : alone), keys, reads };
  }

  private readIn(path: string, unit: Unit): Promise<TokenReading> {
    const text = this.sources.texts.read(path);
    return this.server.parse(unit, async (parsed) => {
      const first = unit.parts.at(-1)?.line ?? 0;
      const starts = [0, ...[...text.matchAll(/\n/g)].map(({ index }) => index + 1)];
      const words = parsed.tokens.flatMap((token) => {
        const line = token.line - first;
        const start = starts[line];
        if (start === undefined) return [];
        const offset = start + token.character;
        return { token, line, offset, text: text.slice(offset, offset + token.length) };
      });
      const placeOf = (location: Location): SourcePosition => this.placeOf(location, unit, parsed);
      const { isCpp, overloadsArrow } = unit;
      const file: FileInUnit = { parsed, path, text, isCpp, overloadsArrow, words, placeOf };
      const [uses, members, virtualMethods] = await Promise.all([
        new UseReader(file).all(),
        membersIn(file),
        virtualMethodsIn(file),
      ]);
      const hasErrors = parsed.errorLines.length > 0;
      return { uses, members, virtualMethods, overrides: [], reads: [], hasErrors };
    });
  }

  private placeOf({ uri, range: { start } }: Location, { parts }: Unit, parsed: Parsed): SourcePosition {
    const { line, character } = start;
    if (uri === parsed.uri) {
      const part = parts.findLast((each) => each.line <= line);
      return { path: part?.path, line: line - (part?.line ?? 0), character };
    }
    const copy = this.sources.get(this.sources.mirror.pathOf(uri) ?? "");
    if (copy) return { path: copy.path, line: line - copy.addedLines, character };
    // A generated header or a fragment includes the original.
    const original = this.sources.get(projectPathOf(this.root, fileURLToPath(uri)) ?? "");
    return { path: original?.path, line, character };
  }
}

const certaintyOf = ({ uses }: ClangdReading): number =>
  uses.filter(({ target, isGuess }) => target !== "local" && !isGuess).length;
