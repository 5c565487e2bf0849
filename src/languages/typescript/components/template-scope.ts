// Decides where each name of a Vue or Svelte template is looked up: in the script, or on the component.
import { isHTMLTag, isSVGTag } from "@vue/shared";
import { attributeOf, type ComponentFormat, type Markup, type Snippet } from "./markup.js";
import {
  camelCase,
  modulesNamedIn,
  named,
  namesIn,
  pascalCase,
  storesReadIn,
  type TemplateUse,
  usesInExpressions,
} from "./template-uses.js";

export interface TemplateUses {
  readonly uses: readonly TemplateUse[];
  /** The components that the script's `components` does not list. */
  readonly tags: readonly Snippet[];
}

/** The names that `<plot-card>` may go by, the likeliest first. */
export const spellingsOfTag = (tag: string): string[] => [...new Set([pascalCase(tag), camelCase(tag)])];

export function usesIn(markup: Markup, dialect: ComponentFormat): TemplateUses {
  const { scripts } = markup;
  const code = scripts.map(({ content }) => content.text).join("\n");
  const known = new Set(namesIn(code));
  const expressions = [
    ...usesInExpressions(markup, dialect),
    ...markup.unread.flatMap((each) => modulesNamedIn(each, code)),
  ];
  const names = markup.tags.map(({ name }) => name);
  if (dialect === "svelte") {
    const uses = [
      ...names.flatMap(({ text, offset }) => (/^\p{Lu}|\./u.test(text) ? named(text, offset, true) : [])),
      ...expressions,
      ...scripts.flatMap(({ content }) => storesReadIn(content)),
    ];
    return { uses: uses.filter(({ chain }) => known.has(chain[0] ?? "")), tags: [] };
  }

  // Without `setup`, a Vue template sees the members of its component, and not the names of its script.
  const seesScript = scripts.length === 0 || scripts.some((tag) => attributeOf(tag, "setup") !== undefined);
  const onThis = (use: TemplateUse): TemplateUse => ({ ...use, chain: ["this", ...use.chain] });
  const uses = expressions.flatMap((use) => {
    const [first = ""] = use.chain;
    if (first.startsWith("$"))
      return known.has(first) && seesScript ? use : /^\$(refs|root)$/.test(first) ? onThis(use) : [];
    // A name that the script does not hold may be a global mixin's, or one that a framework imports.
    return known.has(first) ? (seesScript ? use : onThis(use)) : [use, onThis(use)];
  });
  const keys = new Set([...code.matchAll(/[{,]\s*["']?([\w-]+)["']?\s*:/g)].map(([, key = ""]) => pascalCase(key)));
  const hasOptions = !seesScript && ["components", "mixins", "extends"].some((option) => known.has(option));
  const tags: Snippet[] = [];
  for (const tag of names.filter(({ text }) => !isHTMLTag(text) && !isSVGTag(text) && !BUILT_IN.test(text))) {
    const spellings = spellingsOfTag(tag.text);
    const [pascal = ""] = spellings;
    const isListed = hasOptions && keys.has(pascal);
    const name = isListed
      ? undefined
      : [tag.text, ...spellings].find((each) => known.has(each.split(".")[0] ?? "") && !each.includes("-"));
    if (name !== undefined) uses.push(...named(name, tag.offset, true));
    else if (hasOptions) uses.push(...named(`$options.components.${pascal}`, tag.offset, true).map(onThis));
    if (!isListed) tags.push(tag);
  }
  return { uses, tags };
}

const BUILT_IN = /^(component|transition(-group)?|keep-alive|teleport|suspense)$/;
