// Finds the names that a template uses, by their look alone. The edges that come of them are therefore guesses.
import type { Attribute, ComponentFormat, Markup, Snippet } from "./markup.js";

export interface TemplateUse {
  /** A name and the members that are read from it, such as `store.save`. */
  readonly chain: readonly string[];
  /** Whether a member is then picked by a key, as in `formats[kind]`. It is that member which may be called. */
  readonly isKeyed?: boolean;
  readonly isCall: boolean;
  readonly offset: number;
}

const NAME = String.raw`[\p{L}_$][\p{L}\d_$]*`;
const NAMES = new RegExp(NAME, "gu");
const CHAIN = new RegExp(
  String.raw`(?<![\p{L}\d_$]|[^.]\.\s{0,80})${NAME}(?:!?\s*\??\.\s*${NAME})*(\s*(?:\?\.)?\()?`,
  "gu",
);
const KEY = /^!?(?:\?\.)?\[(?:(?:[^[\]]|\[[^[\]]*\])*\]!?((?:\?\.)?\())?/;
export const WHOLE_CHAIN = new RegExp(String.raw`^${NAME}(\.${NAME})*$`, "u");
const LITERAL = /"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|`(?:\\.|[^`\\])*`|\/\*[\s\S]*?\*\/|\/\/.*/g;
const ARROW_PARAMETERS = new RegExp(
  String.raw`(?:\([^()]*\)|(?<![\p{L}\d_$])${NAME})(?=\s*=>)|\b(?:const|let|var)\s[^=;]*`,
  "gu",
);
const SVELTE_BINDERS =
  /^\s*(?:#each\b.*?\bas\b([^(]*)|#await\b.*?\b(?:then|catch)\b(.*)|(?::then|:catch|#snippet)\b(.*))/s;
const RESERVED = new Set(
  `await break case catch class const continue debugger default delete do else enum export extends false finally for
   function if implements import in instanceof interface let new null package private protected public return static
   super switch this throw true try typeof var void while with yield`.split(/\s+/),
);

export const namesIn = (code: string): string[] => code.match(NAMES) ?? [];
export const camelCase = (name: string): string => name.replace(/-(\w)/g, (_, letter: string) => letter.toUpperCase());
export const pascalCase = (name: string): string => camelCase(`-${name}`);
export const isLegalName = (name: string): boolean => !RESERVED.has(name);
export const named = (name: string, offset: number, isCall = false): TemplateUse[] =>
  WHOLE_CHAIN.test(name) && isLegalName(name) ? [{ chain: name.split("."), isCall, offset }] : [];

/** The names in expressions and directives, less those that the template declares anywhere: it has no scopes here. */
export function usesInExpressions(markup: Markup, dialect: ComponentFormat): TemplateUse[] {
  const attributes = markup.tags.flatMap((tag) => tag.attributes);
  const code = [...markup.interpolations, ...(dialect === "vue" ? attributes.flatMap(vueExpression) : [])].map(
    withoutLiterals,
  );
  const declarations = [
    ...code.flatMap(({ text }) => text.match(ARROW_PARAMETERS) ?? []),
    ...(dialect === "vue" ? attributes.map(vueDeclaration) : svelteDeclarations(code, attributes)),
  ];
  const locals = new Set(declarations.flatMap(namesIn));
  const uses = [
    ...code.flatMap(chainsIn).map(withoutThis),
    ...attributes.flatMap(dialect === "vue" ? vueShorthand : svelteShorthand),
  ];
  return uses
    .map((use) => (dialect === "svelte" ? asStoreUse(use) : use))
    .filter((use) => isLegal(use) && !locals.has(use.chain[0] ?? ""));
}

/** In Svelte `$count` reads the store `count`, also in a script, where the compiler cannot know that. */
export function storesReadIn(script: Snippet): TemplateUse[] {
  return chainsIn(withoutLiterals(script))
    .filter(({ chain }) => STORE.test(chain[0] ?? ""))
    .map(asStoreUse)
    .filter(isLegal);
}

/** A template in a language that is not read, such as Pug, may do anything with a module that it names. */
export function modulesNamedIn({ text, offset }: Snippet, script: string): TemplateUse[] {
  const modules = new Set([...script.matchAll(NAMESPACE_IMPORT)].map(([, name]) => name));
  return [...text.matchAll(NAMES)].flatMap(({ 0: name, index }) =>
    modules.has(name) ? named(name, offset + index) : [],
  );
}

const NAMESPACE_IMPORT = new RegExp(String.raw`\*\s*as\s+(${NAME})\s+from\b`, "gu");
const STORE = /^\$(?!(state|derived|effect|props|bindable|inspect|host)$)[\p{L}_]/u;

function asStoreUse(use: TemplateUse): TemplateUse {
  const [name = ""] = use.chain;
  return STORE.test(name) ? { chain: [name.slice(1)], isCall: false, offset: use.offset } : use;
}

/** Vue lets a template write `this.save()` too. */
const withoutThis = (use: TemplateUse): TemplateUse =>
  use.chain[0] === "this" && use.chain.length > 1 ? { ...use, chain: use.chain.slice(1) } : use;

function isLegal({ chain }: TemplateUse): boolean {
  return isLegalName(chain[0] ?? "");
}

function withoutLiterals({ text, offset }: Snippet): Snippet {
  const blank = (part: string): string => " ".repeat(part.length);
  const code = text.replace(LITERAL, (literal) =>
    literal.startsWith("`")
      ? literal
          .replace(/(?:^`|\})(?:(?!\$\{)[\s\S])*(?:\$\{|$)/g, (words) => `;${blank(words.slice(1))}`)
          .replace(LITERAL, blank)
      : blank(literal),
  );
  return { text: code, offset };
}

function chainsIn({ text, offset }: Snippet): TemplateUse[] {
  return [...text.matchAll(CHAIN)].flatMap(({ 0: written, 1: call, index }) => {
    const before = text.slice(Math.max(0, index - 80), index);
    const after = text.slice(index + written.length, index + written.length + 200);
    const isKey = /[{,]\s*$/.test(before) && /^\s*:/.test(after);
    const key = call ? null : after.match(KEY);
    const isBlockKeyword = index < 80 && /^\s*[#:/@]$/.test(before);
    return (isKey && !call) || isBlockKeyword
      ? []
      : [
          {
            chain: namesIn(written),
            isKeyed: key !== null,
            isCall: (call ?? key?.[1]) !== undefined,
            offset: offset + index,
          },
        ];
  });
}

const VUE_SLOT = /^(#|v-slot|slot-scope$)/;

function vueExpression({ name, value }: Attribute): Snippet[] {
  if (!value || !/^(v-|[:@.])/.test(name.text) || VUE_SLOT.test(name.text)) return [];
  // A handler that is only named is called.
  const isHandler = /^(@|v-on:)/.test(name.text) && WHOLE_CHAIN.test(value.text.trim());
  return [isHandler ? { ...value, text: `${value.text}()` } : value];
}

function vueDeclaration({ name, value }: Attribute): string {
  if (name.text === "v-for") return value?.text.split(/\s(?:in|of)\s/)[0] ?? "";
  return VUE_SLOT.test(name.text) ? (value?.text ?? "") : "";
}

/** `ref="input"`, `:title` without a value, and `v-focus`, which means `vFocus`. */
function vueShorthand({ name: { text, offset }, value }: Attribute): TemplateUse[] {
  if (text === "ref") return named(value?.text ?? "", offset);
  const bound = value ? undefined : text.match(/^(?:v-bind)?:([\w-]+)/)?.[1];
  return named(camelCase(bound ?? text.match(/^v-[\w-]+/)?.[0] ?? ""), offset);
}

function svelteDeclarations(code: readonly Snippet[], attributes: readonly Attribute[]): string[] {
  return [
    ...code.map(({ text }) => text.match(SVELTE_BINDERS)?.slice(1).join(" ") ?? ""),
    ...attributes.flatMap(({ name, value }) =>
      name.text.startsWith("let:") ? (value?.text ?? name.text.slice(4)) : [],
    ),
  ];
}

/** `use:tooltip` and `transition:fade` name functions, and `bind:value` without a value a variable. */
function svelteShorthand({ name: { text, offset }, value }: Attribute): TemplateUse[] {
  const [, directive = "", name = ""] = text.match(/^(\w+):([^|]+)/) ?? [];
  if (/^(use|transition|in|out|animate)$/.test(directive)) return named(name, offset, true);
  return !value && /^(bind|class|style)$/.test(directive) ? named(name, offset) : [];
}
