// Where a name occurs that no edge can come from: in code that is not analysed, and in strings.
import { extname } from "node:path";
import { linesOf } from "../workspace/text.js";
import type { QueryContext } from "./context.js";

interface UnreadCode {
  readonly family: string;
  readonly paths: RegExp;
  /** The parts of such a file that are analysed, or call nothing. */
  readonly harmless?: RegExp;
  /** For a file whose name does not tell its language. */
  readonly firstLine?: RegExp;
}

const UNREAD_CODE: readonly UnreadCode[] = [
  { family: "typescript", paths: /\.(vue|svelte)$/, harmless: /<(script|style)\b.*?<\/\1>/gs },
  { family: "typescript", paths: /\.astro$/, harmless: /<style\b.*?<\/style>/gs },
  { family: "typescript", paths: /\.mdx$/, harmless: /^\s*(`{3,}|~{3,}).*?^\s*\1|`[^`\n]*`/gms },
  { family: "typescript", paths: /(^|\/)[^./]+$/, firstLine: /^#!.*\b(node|deno|bun|tsx)\b/ },
  { family: "python", paths: /\.(ipynb|pyx)$/ },
  { family: "python", paths: /(^|\/)[^./]+$/, firstLine: /^#!.*\bpython/ },
  { family: "php", paths: /\.(blade\.php|twig|latte)$/, harmless: /<\?php.*?(\?>|$)/gs },
  { family: "php", paths: /(^|\/)[^./]+$|\.(inc|module|install|theme)$/, firstLine: /^(#!.*\s*)?<\?php/ },
];
/** The source files among those above. All the others have no language. */
export const PARTLY_READ: readonly string[] = ["*.vue", "*.svelte", "*.blade.php"];
/** In these families a function is often given by its name, as in a route table or a hook. */
const CALLS_BY_NAME: ReadonlySet<string> = new Set(["python", "php"]);

export function escapeRegExp(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&");
}

export function wordPattern(name: string): RegExp {
  return new RegExp(`${name.startsWith(".") ? "" : "(?<![\\w$])"}${escapeRegExp(name)}(?![\\w$])`);
}

export const holdsWord = (text: string, name: string): boolean => wordPattern(name).test(text);

/** Whether the code of a file that no engine reads has a name. Markup is full of words, so a member must follow its mark. */
export function isInUnreadCode(
  context: QueryContext,
  path: string,
  { name, isMember = false }: { readonly name: string; readonly isMember?: boolean },
  isKin: (family: string) => boolean,
): boolean {
  return UNREAD_CODE.some(({ family, paths, harmless, firstLine }) => {
    if (!isKin(family) || !paths.test(path)) return false;
    const text = context.textOf(path);
    const code = harmless ? text.replace(harmless, "") : text;
    return (
      (firstLine?.test(text) ?? true) &&
      holdsWord(isMember ? code.replace(/->|::/g, ".") : code, isMember ? `.${name}` : name)
    );
  });
}

/** The places, as `PATH:LINE`, where a string ends with the name. Only code and settings count. */
export function stringsNaming(context: QueryContext, name: string, family: string): string[] {
  if (!CALLS_BY_NAME.has(family)) return [];
  const pattern = new RegExp(`(["'])(?:[\\w.\\\\]*[.\\\\:@]:?)?${escapeRegExp(name)}\\1`);
  return context.catalog
    .filesThatMayHold(name)
    .filter((file) => file.family === family || extname(file.path) === ".toml")
    .flatMap(({ path }) =>
      linesOf(context.textOf(path)).flatMap((line, at) => (pattern.test(line) ? [`${path}:${at + 1}`] : [])),
    )
    .sort();
}
