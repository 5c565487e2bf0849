// Words that are spelled like a symbol, and whose line shows that they mean something else.
import { conventionsOf } from "../../../languages/registry.js";
import { memoized } from "../../../model/collections.js";
import { escapeRegExp, holdsWord, identifiersIn } from "../../../model/words.js";
import { kinOf } from "../../../query/dynamic-uses.js";
import { foreignBasesOf } from "../../../query/relations/outside-users.js";
import type { NodeRow } from "../../../store/graph-reader.js";
import type { Written } from "../sources.js";
import type { Walking } from "../walk.js";

const LOADING = /\b(_*import|require|load(?!s\b))|rewire|proxyquire/;
// It starts only where a word does, or a long run such as an inline image would be read from each of its letters.
const ASSET = /(?<![\w./-])[\w./-]+\.(s?css|js|png|svg|html?)\b(?=["'?])/g;

export class Lookalikes {
  /** The words on those lines of a file that load a module. */
  private readonly loadedIn = memoized((path: string): ReadonlySet<string> => {
    const lines = this.walking.sources.lines(path).filter((text) => LOADING.test(text));
    return new Set(lines.flatMap(identifiersIn).filter((word) => word !== "self" && word !== "this"));
  });
  private readonly hasForeignBase = memoized((id: string): boolean => {
    const type = this.walking.sources.node(id);
    return !!type && foreignBasesOf(this.walking.context, type).some((name) => name !== "");
  });
  /** Whether code only calls a function. No decorator takes it, and nothing hands on the function or its module. */
  private readonly isOnlyCalled = memoized((ref: number): boolean => {
    const { context, sources, tests } = this.walking;
    const { graph, dependents } = context;
    const uses = dependents.usesOf([ref], ["calls", "references"]);
    const users = graph.byRefs(uses.map(({ source }) => source));
    const isHarmless = (path: string, line: number): boolean => tests.has(path) || sources.isImportLine(path, line);
    return (
      uses.some(({ isCall }) => isCall) &&
      uses.every(({ isCall, source, line }) => isCall || isHarmless(users.get(source)?.path ?? "", line)) &&
      graph.decoratorsOf(ref).length === 0 &&
      dependents.dynamicUses("symbol", [ref]).every(({ path }) => tests.has(path))
    );
  });

  constructor(private readonly walking: Walking) {}

  /** `css/order_form.css` is not the function `order_form`, and `{{ user.limit }}` is no function that only code calls. */
  isOtherInTemplate(row: NodeRow, name: string, { file, line }: Written): boolean {
    const text = this.walking.sources.line(file.path, line);
    if (holdsWord(text, name) && !holdsWord(text.replace(ASSET, ""), name)) return true;
    if (file.family || !isModuleFunction(row) || new RegExp(`${escapeRegExp(name)}\\s*\\(`).test(text)) return false;
    return this.isOnlyCalled(row.ref);
  }

  /** `client.login()` is a module's function only if `client` is a module, which a line of its file then loads. */
  mayBeOnModule(name: string, { file, line }: Written): boolean {
    const text = this.walking.sources.line(file.path, line);
    const onReceiver = new RegExp(`(?:\\b(?:self|this)\\.)?([\\w$]+)[\\w$.?!]*\\.${escapeRegExp(name)}\\b`, "g");
    const receivers = [...text.matchAll(onReceiver)].map(([, receiver = ""]) => receiver);
    return LOADING.test(text) || receivers.some((receiver) => this.loadedIn(file.path).has(receiver));
  }

  /** In a class whose base is a dependency's, so are `super().save()` and, in a test, a `self.client` that nothing sets. */
  isOfForeignBase(name: string, { file, line }: Written): boolean {
    const { context, sources } = this.walking;
    const text = sources.line(file.path, line);
    const word = escapeRegExp(name);
    const own = text.match(
      `(?:\\bsuper(?:\\(\\))?\\.|\\bparent::|\\b(?:self|this)(?:\\.|->)(\\w+)(?:\\.|->))${word}\\b`,
    );
    if (!own || holdsWord(text.replace(own[0], ""), name)) return false;
    let type = sources.around(file.path, line);
    while (type && type.kind !== "class") type = context.graph.ownerOf(type);
    if (!type || !this.hasForeignBase(type.id)) return false;
    const [, field] = own;
    if (field !== undefined && file.role !== "test") return false;
    const kin = kinOf(context, type.ref).filter((ref) => field !== undefined || ref !== type.ref);
    return !context.graph.named(field ?? name).some(({ owner }) => kin.includes(owner ?? -1));
  }
}

/** One that other files get only by importing it, or its module. */
export const isModuleFunction = (row: NodeRow): boolean =>
  row.kind === "function" && row.owner === null && conventionsOf(row).modules.needsImports;
