// A class or a factory is often handed what it works with: `new LoanService(new LoanRepository())`. This is the one
// rule by which a file's edges depend on its importers, so each of those provides a key for what it constructs.
import { SyntaxKind as Kind } from "typescript/ast";
import { append, getOrCreate } from "../../../model/collections.js";
import type { SourceTexts } from "../../hosting/source-texts.js";
import { isHuge, type Project } from "../projects/grouping.js";
import type { Questions } from "../resolve/questions.js";
import type { TargetFinder } from "../resolve/targets.js";
import { namingToken, type SyntaxNode } from "../syntax/nodes.js";
import type { Declared, Outline } from "../syntax/outline.js";

const FACTORY = String.raw`(?:create|make|build)[A-Z][\w$]*`;
const FACTORY_NAME = new RegExp(`^${FACTORY}$`);
const CONSTRUCTION = new RegExp(String.raw`\bnew\s+(?:[\w$]+\.)*([\w$]+)|\b(${FACTORY})\s*[(<]`, "g");

export const constructsKey = (id: string): string => `constructs ${id}`;

/** Whether the arguments that it is called with are followed. A function with a capital may be a constructor. */
export const takesInjections = ({ kind, name, path }: Declared): boolean =>
  kind === "class" || (kind === "function" && (FACTORY_NAME.test(name) || (/^[A-Z]/.test(name) && /js$/.test(path))));

/** Which files may construct a name, by their text. */
export class Constructions {
  private readonly names = new Map<string, ReadonlySet<string | undefined>>();

  constructor(private readonly texts: SourceTexts) {}

  noteChanged(path: string): void {
    this.names.delete(path);
  }

  /** No one program holds all the files of a huge project. */
  filesIn(project: Project, name: string): string[] {
    const namesIn = (path: string): Set<string | undefined> =>
      new Set([...this.texts.read(path).matchAll(CONSTRUCTION)].map(([, type, factory]) => type ?? factory));
    return isHuge(project)
      ? []
      : project.files.filter((path) => getOrCreate(this.names, path, () => namesIn(path)).has(name));
  }
}

/** By their indexes: a file's calls that pass something, under the callee's name, and the names of the members that it uses. */
interface FileCalls {
  readonly calls: Map<string | undefined, number[]>;
  readonly members: number[];
}

const CALLS = new WeakMap<Outline, FileCalls>();

function callsIn(file: SyntaxNode): FileCalls {
  const found: FileCalls = { calls: new Map(), members: [] };
  const visit = (node: SyntaxNode): void => {
    if (node.arguments?.length) append(found.calls, namingToken(node.expression)?.text, node.index);
    node.forEachChild(visit, Kind.LastToken);
    if (node.kind === Kind.PropertyAccessExpression && node.name) found.members.push(node.name.index);
  };
  visit(file);
  return found;
}

/** What the project passes to the constructors and factories of one file. */
export class Injections {
  /** By the ids of those that were asked about. */
  readonly calls = new Map<string, readonly SyntaxNode[]>();

  constructor(
    private readonly questions: Questions,
    private readonly finder: TargetFinder,
    private readonly filesConstructing: (name: string) => readonly string[],
  ) {}

  argumentsFor(parameter: SyntaxNode): SyntaxNode[] {
    const { parent } = parameter;
    const { outline, index } = this.questions.placeOf(parent.kind === Kind.Constructor ? parent.parent : parent);
    const taker = outline.declared.get(index);
    if (!taker || !takesInjections(taker) || parameter.dotDotDotToken) return [];
    const position = [...(parent.parameters ?? [])].indexOf(parameter);
    return getOrCreate(this.calls, taker.id, () => this.callsOf(taker)).flatMap(
      (call) => call.arguments?.at(position) ?? [],
    );
  }

  private callsOf(taker: Declared): SyntaxNode[] {
    const { questions, finder } = this;
    return this.filesConstructing(taker.name).flatMap((path) => {
      const { calls, members } = getOrCreate(CALLS, questions.outlineOf(path), () => callsIn(questions.syntaxOf(path)));
      const nodeAt = (index: number): SyntaxNode => questions.nodeAt({ path, index });
      const named = calls.get(taker.name)?.map(nodeAt) ?? [];
      // Asked first about the middle of a file, the compiler can settle on `any` for a variable, and keeps that answer.
      // So the file is entered from its top, as its own analysis does it.
      const known = questions.knownSymbolsIn(named[0]);
      if (named.length > 0) questions.symbolsAt(members.filter((index) => !known.has(index)).map(nodeAt));
      return named.filter(({ expression }) =>
        finder.ofWritten(expression as SyntaxNode, "final").targets.some(({ id }) => id === taker.id),
      );
    });
  }
}
