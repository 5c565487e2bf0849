import { Account } from "../../../model/occurrences/account.js";
import { markMarkup } from "../../../model/occurrences/markup.js";
import { accountOfText } from "../../../model/occurrences/other-files.js";
import { withPlainCharacters, withPlainExtension } from "../../../model/paths.js";
import { AddendumWriter, isComponent, type Script } from "./addendum.js";
import { translateAstro } from "./astro.js";
import { attributeOf, type ComponentFormat, languageOf, lineBreaksIn, readMarkup } from "./markup.js";
import { usesIn } from "./template-scope.js";
import { camelCase } from "./template-uses.js";

/** This comes first, so that the file is a module even while a script has an unclosed brace. */
const MODULE = "export {};";
/** A script's own default export comes before this one, and the compiler keeps the first. */
const opening = "export default ({})[0]";

/** Whether the compiler knows a file by another name than its own, and so cannot find it by itself. */
export const isRenamed = (path: string): boolean =>
  isComponent(path) || withPlainCharacters(withPlainExtension(path)) !== path;

/** What a file's own text tells the compiler. Its frameworks may add to that. */
export function scriptOf(path: string, text: string): Script {
  const plain = withPlainExtension(path);
  if (!isComponent(path))
    return { code: text, suffix: isRenamed(path) ? `.(script)${plain.match(/(\.d(?=\.[cm]?ts$))?\.\w+$/)?.[0]}` : "" };
  if (plain.endsWith(".html")) return withMarkup(text, lineBreaksIn(text), () => accountOfText(path, text));
  if (!plain.endsWith(".astro")) return singleFileScript(text, plain.endsWith(".vue") ? "vue" : "svelte");
  const { code, copied } = translateAstro(text);
  return withMarkup(text, code, () => {
    const account = new Account(text, "unread");
    markMarkup(account, 0, text.length);
    for (const { text, offset } of copied) account.mark(offset, offset + text.length, "explained");
    return account;
  });
}

function withMarkup(text: string, code: string, account: () => Account): Script {
  const script = { code: MODULE + code, suffix: ".(script).ts" };
  const writer = new AddendumWriter(text, script, { opening, offset: text.trimEnd().length });
  writer.accounts.push(account);
  return writer.finish();
}

function singleFileScript(text: string, dialect: ComponentFormat): Script {
  const markup = readMarkup(text, dialect);
  const scripts = markup.scripts.filter((tag) => /^([jt]sx?|(java|type)script)$/.test(languageOf(tag)));
  let code = MODULE;
  let copiedUpTo = 0;
  for (const { content } of scripts) {
    // A carriage return ends a comment for the compiler, but is no new line to us.
    code += `${lineBreaksIn(text.slice(copiedUpTo, content.offset))}${content.text}\r;`;
    copiedUpTo = content.offset + content.text.length;
  }
  code += lineBreaksIn(text.slice(copiedUpTo));

  const languages = scripts.map(languageOf);
  const hasJsx = languages.some((language) => language.endsWith("x"));
  const extension = languages.some((language) => language.startsWith("t")) ? (hasJsx ? "tsx" : "ts") : "jsx";
  const script = { code, suffix: `.(script).${extension}` };
  const writer = new AddendumWriter(text, script, { opening, offset: Math.max(0, copiedUpTo - 1) });
  for (const tag of dialect === "vue" ? scripts : []) {
    const source = attributeOf(tag, "src");
    if (source) writer.write(`import ${JSON.stringify(source)};`, tag.name.offset, "exact");
  }
  const { uses, tags } = usesIn({ ...markup, scripts }, dialect);
  writer.append("void (() => {");
  // In a list, a value counts as handed on, and a module as taken whole.
  for (const { chain, isKeyed, isCall, offset } of uses)
    writer.write(`void [${chain.join(".")}${isKeyed ? "[String()]" : ""}${isCall ? "()" : ""}];`, offset, "guess");
  writer.append("});");
  writer.tags.push(...tags);
  writer.accounts.push((ofCode) => {
    const account = new Account(text, "unread");
    markMarkup(account, 0, text.length, true);
    // `:max-size` may set the prop `maxSize`.
    for (const { name } of markup.tags.flatMap(({ attributes }) => attributes)) {
      const prop = name.text.match(/^(?:v-bind:|v-model:|:|(?!v-|aria-|data-))(\w+(?:-\w+)+)/)?.[1];
      if (prop) ofCode.add(camelCase(prop), writer.lineAt(name.offset), "unread");
    }
    return account;
  });
  return writer.finish();
}
