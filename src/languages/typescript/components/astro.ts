// An Astro file becomes TypeScript on the same lines. Its front matter stays as it is. Its markup becomes a list of the
// expressions, components and scripts in it: `<ul>{all.map((a) => <Row n={a.n} />)}</ul>` is `[[all.map((a) => [Row(), [a.n]])]]`.
import {
  type Attribute,
  attributeOf,
  languageOf,
  lineBreaksIn,
  type Snippet,
  type Tag,
  TextReader,
  VOID_ELEMENT,
} from "./markup.js";
import { isLegalName, namesIn, WHOLE_CHAIN } from "./template-uses.js";

const FRONT_MATTER = /^((?:\s|<!--[\s\S]*?-->)*---)([\s\S]*?\n)[ \t]*---/;
const IN_MARKUP = /<!--|<\/[^<>]*>|<(?:[A-Za-z][^\s/>{]*|(?=>))|\{/g;
/** Only where a value may start does `<` open a tag, and `/` a pattern. */
const BEFORE_VALUE = String.raw`(?<=(?:[(,=?:&|{[;!]|=>|\breturn|\*\/|\/\/.*\n)\s*)`;
const IN_CODE = new RegExp(
  String.raw`[{}\x60]|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|\/\*[\s\S]*?\*\/|\/\/.*|` +
    String.raw`(?=[</])${BEFORE_VALUE}(?:<(?=[A-Za-z>]|!--)|\/(?:\\.|\[[^\]\n]*\]|[^/\\[\n])+\/)`,
  "g",
);
const IMPORT =
  /(?<=^|;)([ \t]*)import\s+(?:type\s+(?=[{*]|\w+\s+from\b))?(?:([\w$\s,*{}]+?)\s*from\s*)?(["'][^"'\n]+["'])/gm;
const DECLARATION = /\bimport\s[^"'();]*?\bfrom\b|\b(?:const|let|var|function|class)\s+(?:[\w$]+|[{[][^=;]*)/g;
const KEYWORD = /^(from|as|type|arguments|eval)$/;
const MAX_DEPTH = 200;

export interface AstroTranslation {
  readonly code: string;
  /** The parts of the text that are in the code. */
  readonly copied: readonly Snippet[];
}

export function translateAstro(text: string): AstroTranslation {
  return new AstroReader(text).read();
}

class AstroReader extends TextReader {
  private readonly parts: string[] = [];
  private readonly copied: Snippet[] = [];
  private writtenUpTo = 0;
  private depth = 0;
  private frontMatter = "";

  read(): AstroTranslation {
    const [whole = "", fence = "", frontMatter = ""] = this.text.match(FRONT_MATTER) ?? [];
    this.frontMatter = frontMatter;
    this.copy({ text: frontMatter, offset: fence.length });
    this.at = whole.length;
    this.parts.push(";[");
    this.readMarkup(false);
    this.moveTo(this.text.length);
    return { code: `${this.parts.join("")}];`, copied: this.copied };
  }

  /** Inside an expression, it ends with the first element. */
  private readMarkup(isNested: boolean): void {
    const open: string[] = [];
    for (let found = this.take(IN_MARKUP); found; found = this.take(IN_MARKUP)) {
      const { text, offset } = found;
      if (text === "<!--") this.takeUpTo(/-->/g);
      else if (text === "{") this.readExpression();
      else if (text.startsWith("</")) {
        const depth = open.lastIndexOf(text.slice(2, -1).trim());
        if (depth >= 0) open.length = depth;
      } else if (this.readElement({ text: text.slice(1), offset: offset + 1 })) open.push(text.slice(1));
      if (isNested && open.length === 0) return;
    }
  }

  /** Says whether the element is still open. */
  private readElement(name: Snippet): boolean {
    if (/^\p{Lu}|\./u.test(name.text) && name.text !== "Fragment" && WHOLE_CHAIN.test(name.text)) {
      this.copy(name);
      this.parts.push("(),");
    }
    const tag = { name, attributes: this.readAttributes() };
    const closesItself = this.take(/\s*\/?>/y)?.text.endsWith("/>") ?? false;
    const isRaw = /^(script|style)$/.test(name.text) || attributeOf(tag, "is:raw") !== undefined;
    if (!isRaw) return !closesItself && !VOID_ELEMENT.test(name.text);
    const content = closesItself ? { text: "", offset: this.at } : this.takeContentOf(name.text);
    if (name.text === "script" && /^(js|ts|javascript|partytown)$/.test(languageOf(tag))) this.addScript(tag, content);
    return false;
  }

  private readAttributes(): Attribute[] {
    const attributes: Attribute[] = [];
    for (;;) {
      this.take(/(?:\s|\/(?!>))*/y);
      const name = this.take(/[^\s=<>/{]+/y);
      const hasValue = name && this.take(/\s*=\s*/y);
      const quoted = hasValue && this.take(/"[^"]*"|'[^']*'/y);
      if (name)
        attributes.push({ name, value: quoted && { text: quoted.text.slice(1, -1), offset: quoted.offset + 1 } });
      if (quoted) continue;
      if (this.take(/\{/y)) this.readExpression();
      else if (hasValue && this.take(/`/y)) {
        const offset = this.at - 1;
        if (this.skipTemplateLiteral()) this.copy({ text: this.text.slice(offset, this.at), offset });
        this.parts.push(",");
      } else if (hasValue) this.take(/[^\s>]*/y);
      else if (!name) return attributes;
    }
  }

  /** Starts after the opening brace. One that never closes is left out, with all that follows. */
  private readExpression(): void {
    const before = [this.parts.length, this.copied.length, this.writtenUpTo] as const;
    let offset = this.at;
    const copyUpTo = (end: number): void => this.copy({ text: this.text.slice(offset, end), offset });
    this.parts.push("[");
    const isClosed = this.skipCode((tagAt) => {
      copyUpTo(tagAt);
      this.at = tagAt;
      this.parts.push("[");
      do this.readMarkup(true);
      while (this.take(/\s*(?=<[A-Za-z!])/y));
      this.parts.push("]");
      offset = this.at;
    });
    if (isClosed) {
      copyUpTo(this.at - 1);
      this.parts.push("],");
    } else [this.parts.length, this.copied.length, this.writtenUpTo] = before;
  }

  /** Moves past the brace that closes the code, and says whether there is one. */
  private skipCode(onTag?: (offset: number) => void): boolean {
    let braces = 1;
    const isShallow = ++this.depth < MAX_DEPTH;
    for (let found = isShallow && this.take(IN_CODE); found; found = braces > 0 && this.take(IN_CODE)) {
      if (found.text === "{") braces++;
      else if (found.text === "}") braces--;
      else if (found.text === "`") this.skipTemplateLiteral();
      else if (found.text === "<") onTag?.(found.offset);
    }
    this.depth--;
    if (braces > 0) this.at = this.text.length;
    return braces === 0;
  }

  private skipTemplateLiteral(): boolean {
    const next = /\\[\s\S]|`|\$\{/g;
    for (let found = this.take(next); found; found = this.take(next)) {
      if (found.text === "`") return true;
      if (found.text === "${") this.skipCode();
    }
    this.at = this.text.length;
    return false;
  }

  /** A script runs in the browser as a module of its own. It becomes a function, from which the front matter is hidden. */
  private addScript(tag: Tag, content: Snippet): void {
    const words = new Set(namesIn(content.text));
    const declared = new Set((this.frontMatter.match(DECLARATION) ?? []).flatMap(namesIn));
    const hidden = [...declared].filter((name) => words.has(name) && !KEYWORD.test(name) && isLegalName(name));
    const source = attributeOf(tag, "src");
    // A path from the site's root, or to another host, is no source.
    this.moveTo(content.offset);
    if (source?.startsWith(".")) this.parts.push(`import(${JSON.stringify(source)}),`);
    this.parts.push(`async (${hidden.join(", ")}) => {{`);
    this.copy(content, content.text.replace(IMPORT, asDynamicImport));
    // A carriage return ends a comment for the compiler, but is no new line to us.
    this.parts.push("\r}},");
  }

  private copy(snippet: Snippet, code = snippet.text): void {
    this.moveTo(snippet.offset);
    this.parts.push(code);
    this.copied.push(snippet);
    this.writtenUpTo += snippet.text.length;
  }

  private moveTo(offset: number): void {
    this.parts.push(lineBreaksIn(this.text.slice(this.writtenUpTo, offset)));
    this.writtenUpTo = offset;
  }
}

/** Inside a function, `import a, { b as c } from "x"` must be `const { default: a, b: c } = await import("x")`. */
function asDynamicImport(whole: string, indent: string, clause = "", specifier: string): string {
  const namespace = clause.match(/\*\s*as\s+([\w$]+)/)?.[1];
  const first = clause.match(/^[\w$]+/)?.[0];
  const listed =
    clause
      .match(/\{([^}]*)/)?.[1]
      ?.replace(/\btype[ \t]+(?=\w)/g, "")
      .replace(/[ \t]as[ \t]/g, ": ") ?? "";
  const pattern = namespace ?? `{ ${first ? `default: ${first}, ` : ""}${listed} }`;
  const start = `${indent};${clause ? `const ${pattern} = ` : ""}await import(`;
  return `${start}${lineBreaksIn(whole).slice(lineBreaksIn(start).length)}${specifier});`;
}
