// Which files must be resolved before a question about one name can be answered, while the rest are still waiting.
import { kebabCase, pascalCase } from "scule";
import { conventionsOf } from "../languages/registry.js";
import { topicOf } from "../model/paths.js";
import { holdsWord } from "../model/words.js";
import type { NodeRow } from "../store/graph-reader.js";
import type { QueryContext } from "./context.js";
import { classesRunning, closure } from "./dispatch.js";
import { lookUp } from "./lookup.js";
import { keyWordOf } from "./mentions.js";
import { normalizeName } from "./names.js";
import { filesNamed } from "./paths.js";

/** The one thing that a request is about. */
export interface Subject {
  /** A name, `Owner.name`, an id, `PATH:LINE` or a path. */
  readonly text: string;
  readonly file?: string | undefined;
  /** Whether the request wants its uses, and not only its declaration. */
  readonly wantsUses: boolean;
}

export interface Needs {
  readonly paths: readonly string[];
  /** Every file that holds one of these is needed too. */
  readonly words: readonly string[];
}

/** What the request's own text tells, or nothing if it names neither a file nor a symbol, as a route does. */
export function firstNeedsOf(context: QueryContext, { text }: Subject): Needs | undefined {
  const wanted = text.trim();
  const paths = filesNamed(context, wanted.replace(/(#.*|:L?\d+([:-]\d+)?)$/, "")).map(({ path }) => path);
  if (paths.length > 0) return { paths, words: [] };
  const name = normalizeName(wanted).replace(/~\w+$/, "");
  const word = /[\s/:]/.test(name) ? undefined : keyWordOf(name.slice(name.lastIndexOf(".") + 1));
  return word === undefined ? undefined : { paths: [], words: [word] };
}

/** What the files resolved so far tell, or nothing if the subject is no symbol that they declare. */
export function furtherNeedsOf(context: QueryContext, { text, file, wantsUses }: Subject): Needs | undefined {
  const found = lookUp(context, text, file, false);
  if (found.type === "none" || found.type === "folder") return undefined;
  // Any file may depend on a file, and the reply lists those.
  if (found.type === "file") return undefined;
  if (found.type === "several" || !wantsUses) return { paths: [], words: [] };
  const { graph } = context;
  const next = (refs: readonly number[]): number[] => [
    ...classesRunning(graph, refs),
    ...[...graph.byRefs(refs).values()].flatMap((row) => holdersOf(context, row)),
  ];
  const standIns = graph.byRefs(closure([found.row.ref], next)).values();
  return { paths: [], words: [found.row, ...standIns].flatMap((row) => namesOf(context, row)) };
}

/** What passes a symbol on: `const Row = memo(RowBody)`, `export default RowBody`, or a hook that returns it. */
function holdersOf({ graph, accounts }: QueryContext, row: NodeRow): number[] {
  return accounts.handOvers([row.ref]).flatMap(({ path, line }) => {
    const holder = graph.around(path, line);
    return holder && (/^(variable|field|file)$/.test(holder.kind) || holder.ref === row.owner) ? holder.ref : [];
  });
}

/** The words by which other files may use a symbol. */
function namesOf({ graph, accounts }: QueryContext, row: NodeRow): string[] {
  const { modules, calls } = conventionsOf(row);
  const { defaultExport } = modules;
  const isFile = row.kind === "file";
  const isDefault = defaultExport && (isFile || row.name === defaultExport || holdsWord(row.signature, defaultExport));
  // An importer names a default export as it likes, but it does write the file's name. So does a component's tag.
  const topic = topicOf(row.path);
  const hasOwnName = !isFile && row.kind !== "constructor" && row.name !== defaultExport;
  return [
    ...(hasOwnName ? [keyWordOf(row.name) ?? row.name] : []),
    ...(isDefault ? [topic, pascalCase(topic), kebabCase(topic)] : []),
    ...accounts.aliasesOf(row.id).map(({ name }) => name),
    ...(calls.namesGivenBy?.(graph.decoratorsOf(row.kind === "method" ? (row.owner ?? row.ref) : row.ref)) ?? []),
  ];
}
