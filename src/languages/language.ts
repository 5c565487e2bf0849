import type { FlowReader } from "../syntax/flow/reader.js";
import type { Conventions } from "./conventions.js";
import type { Analyzer, HostServices } from "./hosting/protocol.js";
import type { PackageReader } from "./packages/manifest.js";
import type { SignatureReader } from "./signatures.js";

/** A program that takes the place of a family's bundled engine once it is installed. */
export interface FasterEngine {
  readonly name: string;
  readonly version: string;
  /** What the user agrees to: how much is fetched, and by what. */
  readonly download: string;
  /** Puts it where `findPrograms` finds it. */
  install(root: string): Promise<void>;
}

/** A family of languages that are analysed together. Loading it must be cheap: heavy code waits for its host. */
export interface LanguageSupport<Id extends string = string> {
  readonly id: Id;
  /** Language names by file extension, dot included. */
  readonly extensions: Readonly<Record<string, string>>;
  /** Extensions that other kinds of file have too, and what the text of one in this language holds. */
  readonly sharedExtensions?: {
    readonly extensions: readonly string[];
    readonly mark: RegExp;
    /** Paths that need no mark. */
    readonly paths?: RegExp;
    /** The name of their language, if it is not the family's. */
    readonly language?: string;
  };
  readonly conventions: Conventions;
  /** Loads what reads its files for links across services. With "none", they make no requests and serve no routes. */
  readonly flow: (() => Promise<{ readonly flowReader: FlowReader }>) | "none";
  /** Loads what reads its signatures and calls. Without one, `check` passes over its files. */
  readonly signatures?: () => Promise<{ readonly signatureReader: SignatureReader }>;
  /** Loads what reads its manifests for the packages that they publish and require. */
  readonly packages?: () => Promise<{ readonly packageReader: PackageReader }>;
  /** What to do when the engine does not answer. A family that has no engine has none. */
  readonly installHint?: string;
  /** Set if `reindex --check` passes without the engine. */
  readonly isEngineOptional?: boolean;
  /** Those of its languages that the engine does not read. */
  readonly languagesWithoutEngine?: readonly string[];
  /** Set if no grammar reads its files, so that all it knows of other files comes from SCIP indexes. */
  readonly hasNoGrammar?: boolean;
  /** Set if the engine takes so long that many changed files are first stored as the name rules read them. */
  readonly hasSlowEngine?: boolean;
  /** The environment variables that say where its toolchain and its packages are. */
  readonly variables?: readonly string[];
  /** What `init` offers to install. */
  readonly fasterEngine?: FasterEngine;
  /** Whether a second host speeds up a large update. */
  readonly sharesWork?: boolean;
  /**
   * Whether V8 may optimise the host's wasm, which nearly halves the time of a parse. For a grammar with a huge lexer,
   * such as Swift's, that can take gigabytes, and seldom ends before the parsing has.
   */
  readonly optimisesWasm?: boolean;
  /** Stands for the engines that are installed. It is read before every query, and a change makes all files stale. */
  engineStamp(root: string): string;
  /** Whether a file can change how sources are grouped, or where their imports lead. */
  isConfig(path: string): boolean;
  createAnalyzer(root: string, host: HostServices): Promise<Analyzer>;
}
