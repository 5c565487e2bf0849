// Speaks to the compiler's checker in its own protocol. The package's client checks, registers and wraps every symbol
// and type that it receives, which costs more than most answers do. The protocol is that of the pinned version.
import { type __String, type SyntaxKind as Kind, symbolName } from "typescript/ast";
import type {
  APIMethodInfo,
  BatchResponse,
  ProtocolSymbolResponse as SymbolResponse,
  TypeResponse,
} from "typescript/proto";
import type { Checker as ClientChecker, SymbolFlags, TypeFlags } from "typescript/sync";
import type { SyntaxNode } from "../syntax/nodes.js";

export interface Declaration {
  /** The compiler's key for the file. */
  readonly path: string;
  readonly index: number;
  readonly kind: Kind;
}

/** There is one object for each symbol, and one for each type. */
export interface EngineSymbol {
  readonly escapedName: string;
  readonly flags: SymbolFlags;
  readonly declarations: readonly Declaration[];
  readonly reference: SymbolResponse["reference"];
}

export type Type = Readonly<Pick<TypeResponse, "id" | "value" | "escapedName" | "symbol"> & { flags: TypeFlags }>;

/** The answer to a question that may not have been sent yet. Calling it sends all that wait, in one round trip. */
export type Later<Answer> = () => Answer;

type Method = keyof APIMethodInfo;
type Result<Name extends Method> = APIMethodInfo[Name]["result"];

/** The private parts of the client that say whom to ask. */
interface Connection {
  readonly snapshotId: number;
  readonly project: { readonly handle: number };
  readonly client: {
    apiRequest(method: Method, params: object): unknown;
    batchRequests(requests: readonly Request[]): { responses: BatchResponse[] };
  };
}

interface Request {
  readonly method: Method;
  readonly params: object;
}

interface Question {
  readonly request: Request;
  response: Pick<BatchResponse, "result" | "error"> | undefined;
}

export const nameOf = ({ escapedName }: EngineSymbol): string => symbolName({ escapedName: escapedName as __String });

const handleOf = (node: SyntaxNode): string => `${node.index}.${node.getSourceFile().handleFileKey}`;

/** For one state of one program. */
export class Checker {
  private readonly client: Connection["client"];
  private readonly snapshot: number;
  private readonly project: number;
  private readonly symbols = new Map<number, EngineSymbol>();
  private readonly types = new Map<number, Type>();
  private readonly declarations = new Map<string, Declaration>();
  private waiting: Question[] = [];

  constructor(checker: ClientChecker) {
    const { client, snapshotId, project } = checker as unknown as Connection;
    [this.client, this.snapshot, this.project] = [client, snapshotId, project.handle];
  }

  symbolsAt(nodes: readonly SyntaxNode[]): Later<(EngineSymbol | undefined)[]> {
    if (nodes.length === 0) return () => [];
    return this.ask("getSymbolsAtLocations", { locations: nodes.map(handleOf) }, (all) => all.map(this.symbolOrNone));
  }

  typesAt(nodes: readonly SyntaxNode[]): Later<Type[]> {
    if (nodes.length === 0) return () => [];
    return this.ask("getTypeAtLocations", { locations: nodes.map(handleOf) }, this.allTypes);
  }

  valueOfShorthand(entry: SyntaxNode): Later<EngineSymbol | undefined> {
    return this.ask("getShorthandAssignmentValueSymbol", { location: handleOf(entry) }, this.symbolOrNone);
  }

  expectedTypeAt(expression: SyntaxNode): Later<Type | undefined> {
    return this.ask("getContextualType", { location: handleOf(expression) }, this.typeOrNone);
  }

  global(name: string, meaning: SymbolFlags): Later<EngineSymbol | undefined> {
    return this.ask("resolveName", { name, meaning }, this.symbolOrNone);
  }

  moduleOf(file: string): Later<EngineSymbol | undefined> {
    return this.ask("getSymbolOfSourceFile", { file }, this.symbolOrNone);
  }

  exportOf({ reference }: EngineSymbol, name: string): Later<EngineSymbol | undefined> {
    return this.ask("getMemberInModuleExports", { symbol: reference, name }, this.symbolOrNone);
  }

  exportsOf({ reference }: EngineSymbol): Later<EngineSymbol[]> {
    return this.ask("getExportsOfModule", { symbol: reference }, this.allSymbols);
  }

  endOfAlias({ reference }: EngineSymbol): Later<EngineSymbol> {
    return this.ask("getAliasedSymbol", { symbol: reference }, this.symbol);
  }

  nextOfAlias({ reference }: EngineSymbol): Later<EngineSymbol | undefined> {
    return this.ask("getImmediateAliasedSymbol", { symbol: reference }, this.symbolOrNone);
  }

  typeOf({ reference }: EngineSymbol): Later<Type> {
    return this.ask("getTypeOfSymbol", { symbol: reference }, this.type);
  }

  symbolOf({ id, symbol }: Type): Later<EngineSymbol | undefined> {
    const known = symbol && this.symbols.get(symbol.id);
    return symbol && !known ? this.ask("getSymbolOfType", { objectId: id }, this.symbolOrNone) : () => known;
  }

  partsOfUnion({ id }: Type): Later<Type[]> {
    return this.ask("getTypesOfType", { objectId: id }, this.allTypes);
  }

  constraintOf({ id }: Type): Later<Type | undefined> {
    return this.ask("getBaseConstraintOfType", { type: id }, this.typeOrNone);
  }

  memberOf({ id }: Type, name: string): Later<EngineSymbol | undefined> {
    return this.ask("getPropertyOfType", { type: id, name }, this.symbolOrNone);
  }

  membersOf({ id }: Type): Later<EngineSymbol[]> {
    return this.ask("getPropertiesOfType", { type: id }, this.allSymbols);
  }

  syntaxErrorsIn(file: string): Later<NonNullable<Result<"getSyntacticDiagnostics">>> {
    return this.ask("getSyntacticDiagnostics", { files: [file] }, (all) => all ?? []);
  }

  private ask<Name extends Method, Answer>(
    method: Name,
    given: Omit<APIMethodInfo[Name]["params"], "snapshot" | "project">,
    read: (result: Result<Name>) => Answer,
  ): Later<Answer> {
    const params = Object.assign(given, { snapshot: this.snapshot, project: this.project });
    let question: Question | undefined = { request: { method, params }, response: undefined };
    let answer: Answer;
    this.waiting.push(question);
    return () => {
      if (!question) return answer;
      if (!question.response) this.send();
      const { result, error } = question.response ?? { error: `the compiler did not answer ${method}` };
      if (error) throw new Error(error);
      answer = read(result as Result<Name>);
      question = undefined;
      return answer;
    };
  }

  private send(): void {
    const questions = this.waiting;
    const [first] = questions;
    this.waiting = [];
    if (questions.length > 1) {
      const { responses } = this.client.batchRequests(questions.map(({ request }) => request));
      for (let at = 0; at < questions.length; at++) (questions[at] as Question).response = responses[at];
    } else if (first) first.response = { result: this.client.apiRequest(first.request.method, first.request.params) };
  }

  private readonly symbol = ({ reference, name, flags, declarations }: SymbolResponse): EngineSymbol => {
    let symbol = this.symbols.get(reference.id);
    if (!symbol) {
      symbol = { escapedName: name, flags, declarations: declarations?.map(this.declaration) ?? [], reference };
      this.symbols.set(reference.id, symbol);
    }
    return symbol;
  };

  /** A handle is `INDEX.KIND.#FILE.PATH`. */
  private readonly declaration = (handle: string): Declaration => {
    let declaration = this.declarations.get(handle);
    if (!declaration) {
      const path = handle.slice(handle.indexOf(".", handle.indexOf("#")) + 1);
      const kind = Number.parseInt(handle.slice(handle.indexOf(".") + 1), 10);
      declaration = { path, index: Number.parseInt(handle, 10), kind };
      this.declarations.set(handle, declaration);
    }
    return declaration;
  };

  private readonly type = ({ id, flags, value, escapedName, symbol }: TypeResponse): Type => {
    let type = this.types.get(id);
    if (!type) {
      type = { id, flags, value, escapedName, symbol };
      this.types.set(id, type);
    }
    return type;
  };

  private readonly symbolOrNone = (one: SymbolResponse | null) => (one ? this.symbol(one) : undefined);
  private readonly typeOrNone = (one: TypeResponse | null) => (one ? this.type(one) : undefined);
  private readonly allSymbols = (all: SymbolResponse[] | null) => all?.map(this.symbol) ?? [];
  private readonly allTypes = (all: TypeResponse[] | null) => all?.map(this.type) ?? [];
}
