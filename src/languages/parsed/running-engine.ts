import type { MirroredSources, SourcePosition } from "../../lsp/engine.js";
import type { Position } from "../../lsp/positions.js";
import type { HostServices } from "../hosting/protocol.js";

export type FileChange = "created" | "edited" | "deleted";

/** One run of an engine. Once it has thrown a `ServerFailure`, it is of no more use. */
export interface RunningEngine {
  /** Takes in a change, and says whether it could. If not, it is started again. */
  follow(path: string, change: FileChange): boolean;
  /** Asks about all the places of one file at once. Lines count from 0, and columns in UTF-16 units. */
  definitions(path: string, places: readonly Position[]): Promise<SourcePosition[][]>;
  stop(): void;
}

/** Starts an engine that is no language server. */
export type StartEngine = (sources: MirroredSources, host: HostServices) => Promise<RunningEngine>;
