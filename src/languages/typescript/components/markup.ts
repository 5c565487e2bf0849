// Reads as much of a component's markup as it takes to find its code. It never fails: what it cannot read is text.

export type ComponentFormat = "vue" | "svelte";

export interface Snippet {
  readonly text: string;
  readonly offset: number;
}

export interface Attribute {
  readonly name: Snippet;
  readonly value: Snippet | undefined;
}

export interface Tag {
  readonly name: Snippet;
  readonly attributes: readonly Attribute[];
}

export interface Markup {
  readonly scripts: readonly (Tag & { readonly content: Snippet })[];
  readonly tags: readonly Tag[];
  /** What stands between Vue's `{{ }}` or Svelte's `{ }`. */
  readonly interpolations: readonly Snippet[];
  /** The templates in another language than HTML. */
  readonly unread: readonly Snippet[];
}

const OPENING = /<!--|<\/?[A-Za-z][^\s/>{]*|\{/g;
export const VOID_ELEMENT = /^(area|base|br|col|embed|hr|img|input|link|meta|source|track|wbr)$/;
const BRACE_OR_LITERAL =
  /[{}]|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|`(?:\\.|[^`\\])*`|\/\*[\s\S]*?\*\/|\\.|(?<=\s)\/\/.*/g;
/** Bounds the search for a brace that never closes. */
const MAX_EXPRESSION = 20_000;

export function readMarkup(text: string, dialect: ComponentFormat): Markup {
  return new MarkupReader(text, dialect).read();
}

export const lineBreaksIn = (text: string): string => text.replace(/[^\n]+/g, "");

export function attributeOf({ attributes }: Tag, name: string): string | undefined {
  const found = attributes.find((attribute) => attribute.name.text === name);
  return found && (found.value?.text ?? "");
}

export function languageOf(script: Tag): string {
  const type = attributeOf(script, "type")?.replace(/^(text|application)\/|^module$/, "");
  return attributeOf(script, "lang") || (type === "babel" ? "jsx" : type) || "js";
}

export class TextReader {
  protected at = 0;

  constructor(protected readonly text: string) {}

  /** Moves past the next match of a global or sticky pattern. */
  protected take(pattern: RegExp): Snippet | undefined {
    pattern.lastIndex = this.at;
    const match = pattern.exec(this.text);
    if (!match) return undefined;
    this.at = match.index + match[0].length;
    return { text: match[0], offset: match.index };
  }

  protected takeUpTo(closing: RegExp): Snippet {
    const offset = this.at;
    const end = this.take(closing)?.offset;
    if (end === undefined) this.at = this.text.length;
    return { text: this.text.slice(offset, end), offset };
  }

  /** Moves past the closing tag of an element that holds no markup. */
  protected takeContentOf(element: string): Snippet {
    return this.takeUpTo(new RegExp(`</${element.replace(/\W/g, "\\$&")}\\s*>`, "g"));
  }
}

class MarkupReader extends TextReader implements Markup {
  readonly scripts: (Tag & { content: Snippet })[] = [];
  readonly tags: Tag[] = [];
  readonly interpolations: Snippet[] = [];
  readonly unread: Snippet[] = [];
  private readonly open: string[] = [];

  constructor(
    text: string,
    private readonly dialect: ComponentFormat,
  ) {
    super(text);
  }

  read(): Markup {
    for (let found = this.take(OPENING); found; found = this.take(OPENING)) {
      const { text, offset } = found;
      if (text === "<!--") this.takeUpTo(/-->/g);
      else if (text === "{") this.readInterpolation();
      else if (text.startsWith("</")) this.close(text.slice(2));
      else this.readElement({ text: text.slice(1), offset: offset + 1 });
    }
    return this;
  }

  private close(name: string): void {
    const depth = this.open.lastIndexOf(name);
    if (depth >= 0) this.open.length = depth;
  }

  private readElement(name: Snippet): void {
    const tag = { name, attributes: this.readAttributes() };
    const closesItself = this.take(/\s*\/?>/y)?.text.endsWith("/>") ?? false;
    // An element that was left open in the middle of an edit must not hide the script below it.
    const startsLine = this.text[name.offset - 2] === "\n" && !this.open.includes("svelte:head");
    const isBlock = this.open.length === 0;
    const isMarkup =
      name.text === "template" &&
      !tag.attributes.some(({ name, value }) => name.text === "lang" && value?.text !== "html");
    const isRaw = /^(script|style)$/.test(name.text) || (this.dialect === "vue" && isBlock && !isMarkup);
    if (!isRaw) {
      this.tags.push(tag);
      if (!closesItself && !VOID_ELEMENT.test(name.text)) this.open.push(name.text);
      return;
    }
    const content = closesItself ? { text: "", offset: this.at } : this.takeContentOf(name.text);
    if (name.text === "template") this.unread.push(content);
    if (name.text === "script" && (isBlock || startsLine)) this.scripts.push({ ...tag, content });
  }

  private readAttributes(): Attribute[] {
    const attributes: Attribute[] = [];
    for (;;) {
      this.take(/(?:\s|\/(?!>))*/y);
      if (this.dialect === "svelte" && this.take(/\{/y)) {
        this.readInterpolation();
        continue;
      }
      const name = this.take(/[^\s=<>/]+/y);
      if (!name) return attributes;
      attributes.push({ name, value: this.take(/\s*=\s*/y) && this.readValue(name) });
    }
  }

  private readValue(name: Snippet): Snippet {
    const quote = this.take(/["']/y)?.text;
    const hasCode = this.dialect === "svelte" && name.text !== "generics";
    const stop = new RegExp(`${quote ?? "(?=\\s|/?>)"}${hasCode ? "|\\{" : ""}`, "g");
    const offset = this.at;
    let found = this.take(stop);
    for (; found?.text === "{"; found = this.take(stop)) this.readInterpolation();
    return { text: this.text.slice(offset, found?.offset ?? this.at), offset };
  }

  /** Starts after the opening brace, and stays there if nothing closes it. */
  private readInterpolation(): void {
    const offset = this.at;
    const rest = this.text.slice(offset, offset + MAX_EXPRESSION);
    const isVue = this.dialect === "vue";
    const length = !isVue ? lengthUpToClosingBrace(rest) : rest.startsWith("{") ? rest.indexOf("}}") : -1;
    const text = rest.slice(isVue ? 1 : 0, Math.max(0, length));
    if (length < 0 || /^<script\b/m.test(text)) return;
    this.interpolations.push({ text, offset: offset + (isVue ? 1 : 0) });
    this.at = offset + length + 1;
  }
}

function lengthUpToClosingBrace(code: string): number {
  let depth = 0;
  for (const { 0: token, index } of code.matchAll(BRACE_OR_LITERAL)) {
    if (token === "{") depth++;
    else if (token === "}" && depth-- === 0) return index;
  }
  return -1;
}
