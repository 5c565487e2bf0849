import type { FileFacts } from "../../../model/facts.js";
import { Account } from "../../../model/occurrences/account.js";
import { markMarkup } from "../../../model/occurrences/markup.js";
import { withPlainCharacters, withPlainExtension } from "../../../model/paths.js";
import { lineFinder } from "../../../workspace/text.js";
import { isComponent, TEMPLATE_MARKER } from "./addendum.js";
import { type ComponentFormat, type Markup, readMarkup, type Tag } from "./markup.js";
import { namesIn, renderedComponents, storesReadIn, type TemplateUse, usesInExpressions } from "./template-uses.js";

/** What the compiler is given for a file. */
export interface Script {
  readonly code: string;
  /** Added to the file's name: it tells the compiler the language, and keeps `a.svelte` apart from `a.svelte.ts`. */
  readonly suffix: string;
  readonly addendum?: Addendum;
}

export interface Addendum {
  /** The component's own text. */
  readonly text: string;
  readonly firstLine: number;
  /** For each of its lines, the line of the component that it stands for. */
  readonly origins: readonly number[];
}

const attributeOf = ({ attributes }: Tag, name: string): string | undefined => {
  const found = attributes.find((attribute) => attribute.name.text === name);
  return found && (found.value?.text ?? "");
};

/** Whether the compiler knows a file by another name than its own, and so cannot find it by itself. */
export const isRenamed = (path: string): boolean =>
  isComponent(path) || withPlainCharacters(withPlainExtension(path)) !== path;

export function scriptOf(path: string, text: string): Script {
  const plain = withPlainExtension(path);
  if (!isComponent(path))
    return { code: text, suffix: isRenamed(path) ? `.(script)${plain.match(/(\.d(?=\.[cm]?ts$))?\.\w+$/)?.[0]}` : "" };
  const dialect = plain.endsWith(".vue") ? "vue" : "svelte";
  const markup = readMarkup(text, dialect);
  const scripts = markup.scripts.filter((tag) => /^([jt]sx?|(java|type)script)$/.test(languageOf(tag)));
  const lineBreaksIn = (start: number, end?: number): string => text.slice(start, end).replace(/[^\n]+/g, "");

  // This comes first, so that the file is a module even while a script has an unclosed brace.
  let code = "export {};";
  let copiedUpTo = 0;
  for (const { content } of scripts) {
    // A carriage return ends a comment for the compiler, but is no new line to us.
    code += `${lineBreaksIn(copiedUpTo, content.offset)}${content.text}\r;`;
    copiedUpTo = content.offset + content.text.length;
  }
  code += lineBreaksIn(copiedUpTo);

  const lineAt = lineFinder(text);
  const scriptEnd = Math.max(0, copiedUpTo - 1);
  const lines = [
    ...scripts.flatMap((tag) => {
      const source = attributeOf(tag, "src");
      return source && dialect === "vue"
        ? [{ code: `import ${JSON.stringify(source)};`, offset: tag.name.offset }]
        : [];
    }),
    // A script's own default export comes before this one, and the compiler keeps the first.
    { code: `export default ({})[0]${TEMPLATE_MARKER} void (() => {`, offset: scriptEnd },
    ...usesIn({ ...markup, scripts }, dialect).map(({ chain, isCall, offset }) => ({
      code: `void ${chain.join(".")}${isCall ? "()" : ""};`,
      offset,
    })),
    { code: "});", offset: scriptEnd },
  ];
  const languages = scripts.map(languageOf);
  const hasJsx = languages.some((language) => language.endsWith("x"));
  const extension = languages.some((language) => language.startsWith("t")) ? (hasJsx ? "tsx" : "ts") : "jsx";
  return {
    code: [code, ...lines.map((line) => line.code)].join("\n"),
    suffix: `.(script).${extension}`,
    addendum: { text, firstLine: lineAt(text.length) + 1, origins: lines.map(({ offset }) => lineAt(offset)) },
  };
}

function languageOf(script: Tag): string {
  const type = attributeOf(script, "type")?.replace(/^(text|application)\/|^module$/, "");
  return attributeOf(script, "lang") || (type === "babel" ? "jsx" : type) || "js";
}

function usesIn(markup: Markup, dialect: ComponentFormat): TemplateUse[] {
  const { scripts } = markup;
  const known = new Set(scripts.flatMap(({ content }) => namesIn(content.text)));
  // Without `setup`, a Vue template sees the members of its component, and not the names of its script.
  const seesScript = dialect === "svelte" || scripts.some((tag) => attributeOf(tag, "setup") !== undefined);
  const expressions = usesInExpressions(markup, dialect);
  const isKnown = ({ chain }: TemplateUse): boolean => known.has(chain[0] ?? "");
  const inherits = known.has("mixins") || known.has("extends");
  const members = (seesScript ? [] : expressions).filter((use) =>
    use.chain[0]?.startsWith("$") ? use.chain[0] === "$refs" : inherits || isKnown(use),
  );
  return [
    ...[
      ...renderedComponents(markup, dialect, known),
      ...(seesScript ? expressions : []),
      ...(dialect === "svelte" ? scripts.flatMap(({ content }) => storesReadIn(content)) : []),
    ].filter(isKnown),
    ...members.map((use) => ({ ...use, chain: ["this", ...use.chain] })),
  ];
}

/** Moves what was found in the addendum to the lines that it stands for. A use in the template is only a guess. */
export function onTrueLines(facts: FileFacts, addendum: Addendum | undefined): FileFacts {
  if (!addendum) return facts;
  const { firstLine, origins } = addendum;
  const trueLine = (line: number): number => origins[line - firstLine] ?? line;
  const moved = <Fact extends { readonly line: number }>(fact: Fact): Fact => ({ ...fact, line: trueLine(fact.line) });
  return {
    ...facts,
    symbols: facts.symbols.map((symbol) => ({
      ...moved(symbol),
      endLine: symbol.endLine < firstLine ? symbol.endLine : Math.max(symbol.line, origins.at(-1) ?? 1),
    })),
    edges: facts.edges.map((edge) =>
      edge.line < firstLine || edge.kind === "imports" ? moved(edge) : { ...moved(edge), resolution: "inferred" },
    ),
    imports: facts.imports.map(moved),
    unresolved: facts.unresolved.map(moved),
    dynamicUses: (facts.dynamicUses ?? []).map(moved),
    dependencies: facts.dependencies && {
      ...facts.dependencies,
      uses: facts.dependencies.uses.map((use) => ({ ...moved(use), inferred: use.inferred || use.line >= firstLine })),
    },
    fault: facts.fault && moved(facts.fault),
  };
}

/**
 * A component's template is accounted for in its own text, and not in the addendum that stands for it.
 * `resolved` gives the names in the addendum whose meaning is known.
 */
export function packAccount(
  account: Account,
  addendum: Addendum | undefined,
  resolved: () => readonly { readonly text: string; readonly line: number }[],
): Uint8Array {
  if (!addendum) return account.pack();
  const template = new Account(addendum.text, "unread");
  markMarkup(template, 0, addendum.text.length, true);
  for (const { text, line } of resolved()) account.explain(text, addendum.origins[line - addendum.firstLine] ?? line);
  account.mark(account.text.lastIndexOf(TEMPLATE_MARKER), account.text.length, "explained");
  return account.pack(template);
}
