// Reads Jinja's template language, with its usual delimiters.
import type { Macro, TemplateOutline, TemplateSyntax, TemplateUse } from "./engine.js";
import { isOneOf, placeOf, type Token, tokenizerOf } from "./tokens.js";

const TAG =
  /\{%[-+]?\s*raw\s*[-+]?%\}[\s\S]*?(?:\{%[-+]?\s*endraw\s*[-+]?%\}|$)|\{#[\s\S]*?(?:#\}|$)|\{%[-+]?(?<statement>[\s\S]{0,5000}?)[-+]?%\}|\{\{[-+]?(?<expression>[\s\S]{0,5000}?)-?\}\}/dg;
/** The words that end the template's name in `include`, `import` and `from`. */
const AFTER_NAME = ["ignore", "with", "without", "as", "import"];

export const jinjaSyntax: TemplateSyntax = {
  language: "jinja",
  loadsLibraries: false,
  outlineOf: (text) => new Outliner(text).outline(),
};

/** A name that an import binds: one macro, or without `macro` the whole template. */
interface Imported {
  readonly from: string;
  readonly macro?: string;
  readonly isGuess: boolean;
}

class Outliner {
  private readonly macros: Macro[] = [];
  private readonly open: Omit<Macro, "endLine">[] = [];
  private readonly uses: TemplateUse[] = [];
  private readonly imported = new Map<string, Imported>();
  /** The names that the template binds to values anywhere. Such a name may hide a macro or a global. */
  private readonly variables = new Set<string>();

  constructor(private readonly text: string) {}

  outline(): TemplateOutline {
    const tokensIn = tokenizerOf(this.text);
    const expressions = [...this.text.matchAll(TAG)].map(({ indices }) => {
      const { statement, expression } = indices?.groups ?? {};
      return statement ? this.readStatement(tokensIn(...statement)) : expression ? tokensIn(...expression) : [];
    });
    const inExpressions = expressions.flatMap((tokens) =>
      tokens.flatMap((token, at) => (token.is === "word" && this.useOf(token, at, tokens)) || []),
    );
    return { macros: this.macros, uses: [...this.uses, ...inExpressions].sort((a, b) => a.at - b.at) };
  }

  /** Gives the tokens that are an expression. */
  private readStatement([keyword, ...rest]: Token[]): Token[] {
    const [first] = rest;
    const before = (...names: string[]): Token[] => {
      const end = rest.findIndex((token) => isOneOf(token, ...names));
      return end < 0 ? rest : rest.slice(0, end);
    };
    switch (keyword?.name) {
      case "extends":
      case "include":
        this.readNames(before(...AFTER_NAME), keyword.name);
        return rest;
      case "import":
      case "from":
        this.readImport(before(...AFTER_NAME), rest);
        return before(...AFTER_NAME);
      case "macro": {
        const last = rest.at(-1);
        if (!first || !last) return [];
        const signature = `macro ${this.text.slice(first.at, last.at + last.length).replace(/\s+/g, " ")}`;
        this.open.push({ name: first.name, at: first.at, line: first.line, signature });
        this.bind(rest.filter((_, at) => isOneOf(rest[at - 1], "(", ",")));
        return rest.slice(1);
      }
      case "endmacro": {
        const macro = this.open.pop();
        // One that is inside another is that one's local.
        if (macro && this.open.length > 0) this.variables.add(macro.name);
        else if (macro) this.macros.push({ ...macro, endLine: keyword.line });
        return [];
      }
      case "filter":
        return [{ ...keyword, is: "sign", name: "|" }, ...rest];
      case "set":
        this.bind(before("=", "|"));
        return rest;
      case "for":
        this.bind(before("in"));
        return rest;
      case "with":
        this.bind(rest.filter((_, at) => isOneOf(rest[at + 1], "=")));
        return rest;
      case "call":
        if (isOneOf(first, "(")) this.bind(before(")"));
        return rest;
      default:
        return rest;
    }
  }

  private bind(tokens: readonly Token[]): void {
    for (const { is, name } of tokens) if (is === "word") this.variables.add(name);
  }

  /** In any expression but a plain string, each whole string is a guess. */
  private readNames(tokens: readonly Token[], is: "extends" | "include" | "import"): Token[] {
    const isJoined = tokens.some((token) => isOneOf(token, "~", "+", "%", "format"));
    const names = isJoined ? [] : tokens.filter((token) => token.is === "string");
    for (const token of names) this.uses.push({ ...placeOf(token), is, isGuess: tokens.length > 1 });
    return names;
  }

  /** `import "forms.html" as forms` or `from "forms.html" import field, button as submit`. */
  private readImport(source: readonly Token[], all: readonly Token[]): void {
    const [only, ...others] = this.readNames(source, "import");
    const [keyword, ...rest] = all.slice(source.length);
    const origin = only && others.length === 0 && { from: only.name, isGuess: source.length > 1 };
    if (!origin) this.bind(rest);
    else if (isOneOf(keyword, "as")) this.imported.set(rest[0]?.name ?? "", origin);
    else {
      for (const [at, token] of rest.entries()) {
        if (token.is !== "word" || (at > 0 && !isOneOf(rest[at - 1], ","))) continue;
        const alias = isOneOf(rest[at + 1], "as") ? rest[at + 2] : token;
        this.imported.set(alias?.name ?? "", { ...origin, macro: token.name });
        this.uses.push({ ...placeOf(token), ...origin, is: "macro", as: "import" });
      }
    }
  }

  private useOf(token: Token, at: number, tokens: readonly Token[]): TemplateUse | undefined {
    const [before, next, first] = [tokens[at - 1], tokens[at + 1], tokens[at + 2]];
    const place = placeOf(token);
    if (isOneOf(before, "|")) return { ...place, is: "filter" };
    if (isOneOf(isOneOf(before, "not") ? tokens[at - 2] : before, "is")) return { ...place, is: "test" };
    const [isCall, isMember] = [isOneOf(next, "("), isOneOf(before, ".")];
    if (token.name === "url_for" && isCall && first?.is === "string" && isOneOf(tokens[at + 3], ",", ")"))
      return { ...placeOf(first), is: "route" };
    const root = isMember ? (isOneOf(tokens[at - 3], ".") ? undefined : tokens[at - 2]) : token;
    if (root?.is !== "word" || isOneOf(next, "=")) return undefined;
    const [imported, mayBeHidden] = [this.imported.get(root.name), this.variables.has(root.name)];
    const use = { ...place, is: "macro", as: isCall ? "call" : "value" } as const;
    if (imported) {
      const { from, macro } = imported;
      const isGuess = imported.isGuess || mayBeHidden;
      if (macro !== undefined) return isMember ? undefined : { ...use, name: macro, from, isGuess };
      if (isMember) return { ...use, from, isGuess };
      // As in `forms[kind](field)`.
      return isOneOf(next, ".") ? undefined : { ...use, name: "", from, isGuess: true };
    }
    if (isMember || mayBeHidden) return undefined;
    if (this.macros.some(({ name }) => name === token.name)) return use;
    return isCall ? { ...place, is: "global" } : undefined;
  }
}
