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
import { Clangd, type Parsed } from "./server.js";
import { Sources } from "./sources.js";
import { type Unit, Units } from "./units.js";
import { type FileInUnit, type Location, UseReader } from "./uses.js";

const MAX_AT_ONCE = 4;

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

  constructor(
    private readonly server: Clangd,
    private readonly sources: Sources,
    private readonly units: Units,
    private readonly root: string,
  ) {}

  follow(path: string, change: FileChange): boolean {
    this.sources.follow(path, change);
    return true;
  }

  /** A file's questions need its parse, and its answers are gone once the next file takes its document. */
  expect(): void {}

  read(path: string, parse: Parse): Promise<ClangdReading> {
    return this.inTurn(async () => {
      const { sources, units } = this;
      sources.catchUp();
      const chain = units.chainTo(path);
      const keys = chain.filter(isHeader).flatMap((each) => [includerKey(nameOf(each)), tailKey(nameOf(each))]);
      const alone = await this.readIn(units.unitOf(chain, false), parse);
      if (!alone.hasErrors || chain.length === 1) return { ...alone, keys };
      // Such a header counts on what its includer has declared, as `cart.inl` does on `cart.h`.
      const inPlace = await this.readIn(units.unitOf(chain, true), parse);
      const reads = sources.closureOf(chain).map((each) => each.path);
      return { ...(certaintyOf(inPlace) > certaintyOf(alone) ? inPlace : alone), keys, reads };
    });
  }

  stop(): void {
    this.server.stop();
  }

  private readIn(unit: Unit, parse: Parse): Promise<ClangdReading & { hasErrors: boolean }> {
    return this.server.parse(unit, async (parsed) => {
      const { text } = parse.account;
      const first = unit.parts.at(-1)?.line ?? 0;
      const starts = [0, ...[...text.matchAll(/\n/g)].map(({ index }) => index + 1)];
      const words = parsed.tokens.flatMap((token) => {
        const start = starts[token.line - first];
        if (start === undefined) return [];
        const offset = start + token.character;
        return { token, offset, text: text.slice(offset, offset + token.length) };
      });
      const placeOf = (location: Location): SourcePosition => this.placeOf(location, unit, parsed);
      const file: FileInUnit = { parsed, parse, isCpp: unit.isCpp, words, placeOf };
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
