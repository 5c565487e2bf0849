// The account of a file that no analyzer reads. A kind of file that is not known here is taken for code.
import { Account } from "./account.js";
import { markMarkup, TEMPLATE_EXPRESSION } from "./markup.js";

const DOCUMENT =
  /\.(md|markdown|rst|adoc|txt|text|tex|pot?|xlf|xliff|svg|eml|1)$|(^|\/)(LICEN[CS]E|COPYING|NOTICE|AUTHORS|CHANGE(S|LOG)|README|CODEOWNERS)[^/.]*$/i;
const TEXT_FOR_TOOLS = /(^|\/)(CMakeLists|entry_points)\.txt$/;
/** Nothing in these can name a symbol. */
const DATA =
  /\.(s?css|sass|less|styl|csv|tsv|log|snap|lock|lockb|sum|patch|diff)$|[.-]lock\.\w+$|(^|\/)(\.\w*ignore|\.gitattributes|\.mailmap)$|(^|\/)(_?locales?|langs?|i18n|l10n|translations?)\/.*\.(json5?|ya?ml|properties|ftl)$/i;
const CONFIG =
  /\.(json[c5l]?|ya?ml|toml|ini|cfg|conf|config|properties|xml|plist|tf|hcl|service|neon|env\.\w+)$|(^|\/)(\.\w+rc|Procfile|[\w.]*Dockerfile[\w.]*|CMakeLists\.txt|entry_points\.txt)$/i;

/** In a file of translations, these are the format's own words, and most of the file. */
const XML_TAG = /<[^<>]*>/g;

export function accountOfText(path: string, text: string): Account {
  if (DATA.test(path)) return new Account(text, "config text");
  if (DOCUMENT.test(path) && !TEXT_FOR_TOOLS.test(path)) {
    const account = new Account(text, "prose");
    // The template of an email is plain text too.
    if (/\.txt$|(^|\/)(templates?|views|emails?)\//i.test(path)) account.markAll(TEMPLATE_EXPRESSION, "unread");
    if (/\.(xlf|xliff)$/i.test(path)) account.markAll(XML_TAG, "explained");
    return account;
  }
  const isConfig = CONFIG.test(path);
  const account = new Account(text, isConfig ? "config" : "unread");
  if (
    !isConfig &&
    /\.x?html?([.-]\w+)?$|\.(twig|jinja2?|j2|njk|hbs|mustache|liquid|ejs|erb|latte|tmpl|tpl)$/i.test(path) &&
    /<\w/.test(text)
  ) {
    markMarkup(account, 0, text.length);
    return account;
  }
  if (isConfig) account.markAll(/(?<=^|\s)# .*|^\s*(?:\/\/|[#;]).*/gm, "prose");
  else {
    account.markAll(/^\s*(?:#|\/\/|--) .*/gm, "prose");
    account.markSentences("unread", "prose");
    // MDX runs its imports and its tags, and only shows what stands between backticks.
    if (/\.mdx$/i.test(path)) account.markAll(/^[ \t]*(`{3,}|~{3,})[\s\S]*?^[ \t]*\1|`[^`$\n]*`/gm, "prose");
  }
  return account;
}
