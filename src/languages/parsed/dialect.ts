// What a language must supply to be analysed by tree-sitter, the scope resolver and, if it has one, an engine.

import type { EngineSetup } from "../../lsp/engine.js";
import type { FindEngine } from "../../lsp/programs.js";
import type { ProjectPlan, WorkspaceView } from "../analysis.js";
import type { Siblings } from "../packages/siblings.js";
import type { NameRules } from "./name-rules.js";
import type { FileRules } from "./parsed-files.js";
import type { Resolver } from "./resolver.js";
import type { StartEngine } from "./running-engine.js";

export interface Dialect extends FileRules {
  survey(root: string, view: WorkspaceView, siblings: Siblings): Survey;
  /** Set if an import gives an address that no other package has. It then reaches a repository that is not required. */
  readonly importsByAddress?: boolean;
  /** The text that engines get in place of a file's own. Every name must stay where it is. */
  forEngines?(text: string): string;
  /** In the order of preference. With none, every call is `inferred`. */
  readonly engines: readonly EngineChoice[];
  /** Set if its engine is a `Compiler`: whether that reads a file. The family's other files have no engine. */
  isCompiled?(path: string): boolean;
}

export interface EngineChoice {
  readonly name: string;
  /** Another name by which `TRUEGRAPH_ENGINES` may allow it. */
  readonly formerName?: string;
  /** Where it is, the best first. Without this, it is looked for by its name. */
  readonly find?: FindEngine;
  readonly versionArguments?: readonly string[];
}

/** How a repository is put together. It holds until a file appears or goes, or a config changes. */
export interface Survey {
  readonly projects: readonly ProjectPlan[];
  readonly inputs?: Readonly<Record<string, string>>;
  readonly warnings?: readonly string[];
  /**
   * Makes the rules for one file's analysis. They must read other files through the resolver alone.
   * A file that no compiler reads has the engine `none`.
   */
  rules(resolver: Resolver, engine: string): NameRules;
  /** An engine is started again when a project with another fingerprint comes up. */
  setUp?(engine: string, program: string, project: string): EngineSetup | StartEngine;
}
