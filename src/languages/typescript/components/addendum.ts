// The compiler gets a file's own code on its true lines, and then an addendum: code that says what the file's template
// uses, and what a framework imports for it. A component's starts with a default export that stands for the component.

import type { Account } from "../../../model/occurrences/account.js";
import type { LineColumn } from "../../../model/positions.js";
import { lineColumnFinder } from "../../../workspace/text.js";
import type { Snippet } from "./markup.js";

/** No source holds this, and it ends an addendum too. */
const MARKER = ";/*\u0001*/";

/** An HTML file is a source only if it looks like an Angular template. */
export const isComponent = (path: string): boolean => /\.(vue|svelte|astro|html)$/i.test(path);

/** Where the first statement of the addendum ends. Other files can observe nothing after it. */
export function templateStartIn(code: string): number {
  return code.endsWith(MARKER)
    ? code.lastIndexOf(MARKER, code.length - MARKER.length - 1) + 1
    : Number.POSITIVE_INFINITY;
}

/** What the compiler is given for a file. */
export interface Script {
  readonly code: string;
  /** Added to the file's name: it tells the compiler the language, and keeps `a.svelte` apart from `a.svelte.ts`. */
  readonly suffix: string;
  readonly addendum?: Addendum;
}

/** What one line of an addendum stands for. */
export interface Origin {
  readonly line: number;
  /** Where in that line the first name of its code stands. */
  readonly column: number;
  /** `scaffolding` only gives the rest its types, and is no use of anything. */
  readonly trust: "exact" | "guess" | "scaffolding";
  /** The name of the class that its uses belong to. */
  readonly owner?: string | undefined;
}

export interface Addendum {
  /** The file's own text. */
  readonly text: string;
  readonly firstLine: number;
  readonly origins: readonly Origin[];
  /** The components that the template renders, unless its script says what they are. */
  readonly tags: readonly Snippet[];
  /** The template's locals, and the words that have their edge under another name. */
  readonly explained: readonly { readonly text: string; readonly line: number }[];
  /** The files that set up the application around it. */
  readonly setUpBy: readonly string[];
  /** Each marks a template: in the account of the code, or in one of the file's own text, which it gives. */
  readonly accounts: readonly ((code: Account) => Account | undefined)[];
}

/** Starts an addendum, or goes on with one. */
export class AddendumWriter {
  readonly lineAt = (offset: number): number => this.placeAt(offset).line;
  private readonly placeAt: (offset: number) => LineColumn;
  readonly tags: Snippet[];
  readonly setUpBy: string[];
  private readonly explained: Addendum["explained"][number][];
  readonly accounts: Addendum["accounts"][number][];
  private readonly firstLine: number;
  private readonly origins: Origin[];
  private code: string;

  /** `opening` is the first statement, and `offset` the place that it stands for. */
  constructor(
    readonly text: string,
    private readonly script: Script,
    { opening = "void 0", offset = 0 } = {},
  ) {
    const { code, addendum } = script;
    this.placeAt = lineColumnFinder(text);
    this.firstLine = this.lineAt(text.length) + 1;
    this.code = addendum ? code.slice(0, -MARKER.length) : `${code}\n${opening}${MARKER}`;
    this.origins = [...(addendum?.origins ?? [{ ...this.placeAt(offset), trust: "scaffolding" }])];
    this.tags = [...(addendum?.tags ?? [])];
    this.explained = [...(addendum?.explained ?? [])];
    this.setUpBy = [...(addendum?.setUpBy ?? [])];
    this.accounts = [...(addendum?.accounts ?? [])];
  }

  /** Adds code with no line break in it, which stands for a place in the file. It may come to start a line. */
  write(code: string, offset: number, trust: Origin["trust"], owner?: string): void {
    const [{ line, column }, last] = [this.placeAt(offset), this.origins.at(-1)];
    if (last?.line !== line || last.trust !== trust || last.owner !== owner || trust === "exact") {
      this.origins.push({ line, column, trust, owner });
      this.code += "\n";
    }
    this.code += code;
  }

  /** Adds to the last line. */
  append(code: string): void {
    this.code += code;
  }

  /** Replaces a part of the file's own code with spaces. */
  erase(start: number, end: number): void {
    this.code = this.code.slice(0, start) + this.code.slice(start, end).replace(/\S/g, " ") + this.code.slice(end);
  }

  explain({ text, offset }: Snippet): void {
    const line = this.lineAt(offset);
    for (const word of text.split("-")) this.explained.push({ text: word, line });
  }

  finish(): Script {
    const { text, firstLine, origins, tags, explained, setUpBy, accounts } = this;
    const addendum = { text, firstLine, origins, tags, explained, setUpBy, accounts };
    return { code: this.code + MARKER, suffix: this.script.suffix, addendum };
  }
}
