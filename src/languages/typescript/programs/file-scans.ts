import type { API } from "typescript/sync";
import { getOrCreate } from "../../../model/collections.js";
import type { FileImport } from "../../analysis.js";
import type { Script } from "../components/addendum.js";
import { isGlobal } from "../syntax/surface.js";
import { type JsxUse, jsxUseIn, readParsed, writtenImports } from "./likely-imports.js";
import type { Scripts } from "./scripts.js";

/** What a file brings into a program that loads it. */
export interface Loads {
  readonly imports: readonly FileImport[];
  readonly jsx: JsxUse | undefined;
}

export interface FileScan extends Loads {
  /** Whether it may affect files that do not import it. */
  readonly isAmbient: boolean;
}

const DECLARES_FOR_ALL = /\bdeclare\s+(global|module)\b|\bexport\s+as\s+namespace\b|<reference\s+(types|lib)\b/;
const PREAMBLE = /\s+|\/\/.*|\/\*[\s\S]*?\*\/|(["'])use [\w ]+\1;?/y;
const MODULE_STATEMENT = /export\s|import\s*[{*"']|import\s+(type\s+)?(\{|\w+\s*(,|from\b))/y;

/** Scans each text once, however many programs load it. */
export class FileScans {
  private readonly known = new Map<string, FileScan>();
  private readonly loads = new Map<string, Loads>();

  constructor(
    private readonly api: API,
    private readonly scripts: Scripts,
  ) {}

  of(path: string): FileScan {
    return getOrCreate(this.known, path, () => this.scan(path));
  }

  /** The part of a scan that seldom needs a parse. */
  loadsOf(path: string, script: Script): Loads {
    return getOrCreate(this.loads, path, () => ({
      imports: writtenImports(this.api, path, script),
      jsx: jsxUseIn(script.code),
    }));
  }

  /** Says whether anything that was told of the file no longer holds. */
  noteChanged(path: string): boolean {
    const before = this.known.get(path);
    this.known.delete(path);
    this.loads.delete(path);
    return (
      before !== undefined && (!this.scripts.has(path) || JSON.stringify(before) !== JSON.stringify(this.of(path)))
    );
  }

  private scan(path: string): FileScan {
    const script = this.scripts.of(path);
    const { code } = script;
    return {
      ...this.loadsOf(path, script),
      isAmbient: DECLARES_FOR_ALL.test(code) || (!opensAsModule(code) && readParsed(this.api, path, script, isGlobal)),
    };
  }
}

/** Most files say so in their first statement, and need no parse. */
function opensAsModule(code: string): boolean {
  let start = 0;
  for (PREAMBLE.lastIndex = 0; PREAMBLE.test(code); ) start = PREAMBLE.lastIndex;
  MODULE_STATEMENT.lastIndex = start;
  return MODULE_STATEMENT.test(code);
}
