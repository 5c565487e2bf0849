// Pages that get their data from the files beside them, and post their forms to those.
import { readMarkup, type Snippet } from "../../languages/typescript/components/markup.js";
import { lineFinder } from "../../workspace/text.js";
import type { Evaluator } from "../evaluate/evaluator.js";
import type { ScanInputs } from "../evaluate/inputs.js";
import { holeFor } from "../facts.js";
import type { PageFiles } from "../frameworks/procedure-rules.js";
import { handlerOf } from "../scan/handlers.js";
import type { InvocationFact, ProcedureFact, ProcedureSource } from "./facts.js";
import { resolversOf } from "./findings.js";

const MAX_USERS = 200;
/** A string such as `"?/save"` or `` `/items/${id}?/save` ``, up to the end of the action's name. */
const NAMED_ACTION = /(?<=["'`])(?:[/{$][^"'`\n?]*)?\?\/[\w-]+(?=["'`&])/g;

interface PageFile {
  readonly routes: string;
  readonly route: string;
  readonly kind: string;
  readonly resets?: string;
}

const pageAt = (path: string, files: PageFiles): PageFile | undefined =>
  path.match(files.path)?.groups as PageFile | undefined;
/** A folder in brackets groups routes, and is no part of the path. */
const pathOf = ({ route }: PageFile): string => route.replace(/\/\([^/]*\)(?=\/|$)/g, "") || "/";
const folderOf = ({ routes, route }: PageFile): string => routes + route;
const stemOf = (page: PageFile): string => `${folderOf(page)}/${page.kind}`;

export function pageFactsOf(evaluator: Evaluator, source: ProcedureSource, files: PageFiles): ProcedureFact[] {
  const { inputs } = evaluator;
  const { file } = source;
  const page = pageAt(file, files);
  if (!file.endsWith(files.ending)) return page ? offeredBy(evaluator, source, page, files) : [];
  return [...(page ? loadsOf(inputs, source, page, files) : []), ...postsOf(inputs, source, files)];
}

function loadsOf(inputs: ScanInputs, source: ProcedureSource, page: PageFile, files: PageFiles): InvocationFact[] {
  const origin = { symbol: source.file, path: source.file, line: 1 };
  const common = { is: "invokes", ...source, isOptional: true, origin } as const;
  return [page, ...(page.kind === files.layout ? [] : layoutsOf(inputs, page, files))].flatMap((each) =>
    files.loaders.map((loader) => ({ ...common, holder: stemOf(each) + loader, name: pathOf(each) })),
  );
}

function postsOf(inputs: ScanInputs, source: ProcedureSource, files: PageFiles): InvocationFact[] {
  const { file } = source;
  const lineAt = lineFinder(inputs.text(file));
  return targetsIn(inputs.text(file)).flatMap(({ text, offset }): InvocationFact[] => {
    const line = lineAt(offset);
    const origin = { symbol: inputs.ownerAt(file, line, undefined)?.id ?? file, path: file, line };
    const common = { is: "invokes", ...source, protocol: "POST", origin } as const;
    // What comes before the first slash is the base of the application.
    const path = text.replace(/^\$?\{[^{}]*\}(?=\/)/, "").replace(/\$?\{[^{}]*\}/g, holeFor(""));
    if (path.startsWith("/")) return [{ ...common, name: path, names: "path" }];
    return pagesShowing(inputs, file, files).map((page) => ({
      ...common,
      holder: folderOf(page),
      name: pathOf(page) + path,
    }));
  });
}

function offeredBy(evaluator: Evaluator, source: ProcedureSource, page: PageFile, files: PageFiles): ProcedureFact[] {
  const { members, inputs } = evaluator;
  const { file } = source;
  const common = { is: "offers", ...source } as const;
  const isExported = members.namesIn({ is: "module", path: file }).includes(files.load);
  const own = inputs.symbolsIn(file).filter(({ qualifiedName }) => isExported && qualifiedName === files.load);
  const loads =
    own.length > 0 ? own.map(handlerOf) : resolversOf(evaluator, members.exported(file, files.load), files.load);
  const actions = members.exported(file, files.actions).flatMap((table) =>
    members.namesIn(table).flatMap((key) => {
      const name = key === "default" ? pathOf(page) : `${pathOf(page)}?/${key}`;
      const handlers = resolversOf(evaluator, members.of(table, key), key);
      return handlers.map((handler) => ({ ...common, protocol: "POST", holder: folderOf(page), name, handler }));
    }),
  );
  const holder = file.replace(/\.\w+$/, "");
  return [...loads.map((handler) => ({ ...common, holder, name: pathOf(page), handler })), ...actions];
}

/** Innermost first. `+page@admin` skips the layouts below the folder `admin`, and `+layout@` all but the outermost. */
function layoutsOf(inputs: ScanInputs, page: PageFile, files: PageFiles): PageFile[] {
  const folders = page.route.split("/");
  const layouts: PageFile[] = [];
  let at = page.resets === undefined ? folders.length - 1 : folders.lastIndexOf(page.resets);
  while (at >= 0) {
    const above = folders.slice(0, at);
    const layout = { routes: page.routes, route: folders.slice(0, at + 1).join("/"), kind: files.layout };
    layouts.push(layout);
    const resets = above.find((folder) => inputs.source(`${stemOf(layout)}@${folder}${files.ending}`));
    at = resets === undefined ? at - 1 : above.lastIndexOf(resets);
  }
  return layouts;
}

/** Where a component posts to. An empty text is the default action of the page that shows it. */
function targetsIn(text: string): Snippet[] {
  const { tags, scripts } = readMarkup(text, "svelte");
  const namedIn = ({ text: code, offset }: Snippet): Snippet[] =>
    [...code.matchAll(NAMED_ACTION)].map(({ 0: found, index }) => ({ text: found, offset: offset + index }));
  const inTags = tags.flatMap(({ name, attributes }) => {
    const attribute = (wanted: string): Snippet | undefined =>
      attributes.find((each) => each.name.text === wanted)?.value;
    const named = attributes.flatMap(({ value }) =>
      value ? namedIn({ text: `"${value.text}"`, offset: value.offset - 1 }) : [],
    );
    const action = attribute("action")?.text ?? "";
    const isDefault =
      name.text === "form" && /^post$/i.test(attribute("method")?.text ?? "") && /^((\{\w+\})?\/[^?]*)?$/.test(action);
    return isDefault ? [{ text: action, offset: name.offset }] : named;
  });
  const uncommented = ({ text: code, offset }: Snippet): Snippet => ({
    text: code.replace(/^\s*\/\/.*/gm, (comment) => " ".repeat(comment.length)),
    offset,
  });
  return [...inTags, ...scripts.flatMap(({ content }) => namedIn(uncommented(content)))];
}

/** The page that a file is, or those that use it. A layout posts to the page in its own folder, among others. */
function pagesShowing(inputs: ScanInputs, file: string, files: PageFiles): PageFile[] {
  const reached = new Set([file]);
  for (const path of reached) {
    if (pageAt(path, files) || reached.size > MAX_USERS) continue;
    for (const site of inputs.sitesUsing(path)) if (site.path.endsWith(files.ending)) reached.add(site.path);
  }
  return [...reached].flatMap((path) => pageAt(path, files) ?? []);
}
