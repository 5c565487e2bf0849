import type { MirroredSources, SourcePosition } from "../../lsp/engine.js";
import type { Position } from "../../lsp/positions.js";
import type { Parse } from "../../syntax/parse.js";
import type { Reading } from "../compilers/reading.js";
import type { HostServices } from "../hosting/protocol.js";

export type FileChange = "created" | "edited" | "deleted";

/** One run of an engine. Once it has thrown a `ServerFailure`, it is of no more use. */
interface Run {
  /** Takes in a change, and says whether it could. If not, it is started again. */
  follow(path: string, change: FileChange): boolean;
  stop(): void;
}

/** An engine that is asked about the sites which the name rules leave open. */
export interface Locator extends Run {
  /** Asks about all the places of one file at once. Lines count from 0, and columns in UTF-16 units. */
  definitions(path: string, places: readonly Position[]): Promise<SourcePosition[][]>;
}

/** An engine that reads whole files, and whose word goes before the name rules. */
export interface Compiler extends Run {
  /** Says which files will be asked for next, in order. It holds until it is said again. */
  expect(paths: readonly string[]): void;
  /** The parse is for a compiler that must be asked site by site. */
  read(path: string, parse: Parse): Promise<Reading>;
}

export type RunningEngine = Locator | Compiler;

/** Starts an engine that is no language server. */
export type StartEngine = (sources: MirroredSources, host: HostServices) => Promise<RunningEngine>;
