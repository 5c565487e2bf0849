// Turns clangd's semantic tokens into uses. The tokens settle locals and the standard library, and `symbolInfo` the
// rest. Unlike `definition`, that never consults clangd's index, which knows whichever files were read before.
import type { SourcePosition } from "../../../lsp/engine.js";
import { getOrCreate } from "../../../model/collections.js";
import type { Site } from "../../../syntax/parsed-file.js";
import type { Use } from "../../compilers/reading.js";
import type { Entity } from "./answers.js";
import type { FileInUnit, Location, Word } from "./file-in-unit.js";
import { repeatsAmong } from "./repeats.js";
import type { Token } from "./server.js";

interface SymbolInfo {
  readonly name: string;
  readonly containerName?: string | null;
  readonly usr?: string;
  readonly declarationRange?: Location;
  readonly definitionRange?: Location;
}

/** A use as the tokens show it, which is before the file is parsed. */
export interface TokenUse extends Use {
  /** For the name of a type: the class that it constructs if it is called, which an alias may stand for. */
  readonly asType?: { readonly made: Entity | undefined };
}

/** The grammar knows of more calls, such as `(*handler)(event)` and `new Cart`. */
export function withCallsAt(sites: readonly Site[], uses: readonly TokenUse[]): Use[] {
  const calls = new Set(sites.flatMap(({ kind, expression }) => (kind === "calls" ? expression.offset : [])));
  return uses.flatMap((use): Use[] => {
    if (use.kind !== "calls" && !calls.has(use.offset)) return [use];
    if (!use.asType) return [{ ...use, kind: "calls" }];
    const { made } = use.asType;
    const isAlias = typeof use.target === "string" || use.target.line !== made?.line || use.target.path !== made.path;
    return [
      ...(isAlias ? [{ ...use, kind: "references" } as const] : []),
      ...(made ? [{ ...use, kind: "calls", target: made } as const] : []),
    ];
  });
}

const NO_NAME = /^(comment|bracket|modifier|label|unknown)$/;
const LOCAL = /^(namespace|parameter|typeParameter)$/;
const CALLABLE = /^(function|method|operator)$/;
const TYPE = /^(class|enum|type|interface|concept)$/;
const TEMPLATE_ARGUMENTS = String.raw`(?:\s*<(?:[^<>;]|<(?:[^<>;]|<[^<>;]*>)*>)*>)?`;
const BEFORE_ARGUMENTS = new RegExp(String.raw`${TEMPLATE_ARGUMENTS}\s*(?=[({])`, "y");
const BEFORE_STAR = new RegExp(String.raw`${TEMPLATE_ARGUMENTS}\s*\*`, "y");
const BEFORE_VARIABLE = new RegExp(String.raw`${TEMPLATE_ARGUMENTS}\s*(?=\w+\s*[({;,])`, "y");

export class UseReader {
  private readonly text: string;
  private readonly variables: ReadonlySet<number>;
  private readonly macros: ReadonlyMap<number, Token>;
  private readonly known = new Map<string, Promise<unknown>>();
  private repeats: ReadonlyMap<Token, Token> = new Map();
  /** Whether the compiler may have left a call open, for a template's instances to settle or because of an error. */
  private readonly mayBeOpen: boolean;
  private readonly redefinesMacros: boolean;

  constructor(private readonly file: FileInUnit) {
    const { text, parsed, words, isCpp } = file;
    this.text = text;
    const isVariable = ({ token }: Word): boolean => token.type === "variable" && token.is("definition");
    this.variables = new Set(words.filter(isVariable).map(({ offset }) => offset));
    this.macros = new Map(words.flatMap(({ offset, token }) => (token.type === "macro" ? [[offset, token]] : [])));
    this.mayBeOpen = isCpp && (parsed.errorLines.length > 0 || /\btemplate\b|\bauto\b[^;=:{]*[,)]/.test(this.text));
    this.redefinesMacros = /#\s*undef\b/.test(this.text);
  }

  async all(): Promise<TokenUse[]> {
    const { words, overloadsArrow } = this.file;
    this.repeats = await repeatsAmong(this.file);
    const all = overloadsArrow ? [...words, ...words.flatMap((word) => this.arrowBefore(word))] : words;
    return (await Promise.all(all.map((word) => this.usesOf(word)))).flat();
  }

  /** clangd has no token for `->`, and yet knows the operator there. */
  private arrowBefore({ token, line, offset }: Word): Word[] {
    const isAfterArrow = token.character >= 2 && this.text.startsWith("->", offset - 2);
    const arrow = { line: token.line, character: token.character - 2, length: 2, type: "operator", is: isOverloaded };
    return isAfterArrow ? [{ token: arrow, line, offset: offset - 2, text: "->" }] : [];
  }

  private usesOf(word: Word): TokenUse[] | Promise<TokenUse[]> {
    const { token, offset, text } = word;
    const { type } = token;
    if (NO_NAME.test(type) || token.is("deduced")) return [];
    if (type === "operator") return token.is("userDefined") && !/^[)\]]/.test(text) ? this.asked(word) : [];
    const isLocal = LOCAL.test(type) || (type === "variable" && token.is("functionScope"));
    if (isLocal || token.is("declaration")) return [{ offset, kind: "references", target: "local" }];
    if (type === "macro") return this.macroUses(word);
    if (!token.is("defaultLibrary")) return this.asked(word);
    // The project may have its own `strlcpy`, for the systems that lack one.
    const isLinked = type === "function" && !this.isQualified(word);
    const target = isLinked ? entityAt({ path: undefined, line: 0, character: 0 }, text, "function") : "outside";
    return [{ offset, kind: this.kindOf(word), target }];
  }

  private async macroUses(word: Word): Promise<Use[]> {
    const [location] = await this.ask<Location>("definition", word, !this.redefinesMacros);
    const place = location && this.file.placeOf(location);
    const target = place?.path === undefined ? "outside" : entityAt(place, word.text, "macro");
    return [{ offset: word.offset, kind: this.kindOf(word), target }];
  }

  private async asked(word: Word): Promise<TokenUse[]> {
    const { token, offset, text } = word;
    const { isCpp, parsed } = this.file;
    const isOperator = token.type === "operator";
    // In C, a name at the top level means one thing in all of a file.
    const isAlwaysAlike = !isCpp && (token.is("globalScope") || token.is("fileScope")) && !TYPE.test(token.type);
    const answers = await this.ask<SymbolInfo>("symbolInfo", word, isAlwaysAlike);
    const symbols = answers.filter(({ usr = "" }) => !/@UD@|@macro@/.test(usr));
    const isDestructor = token.is("constructorOrDestructor") && this.text[offset - 1] === "~";
    const wanted = isDestructor ? `~${text}` : text;
    const named = symbols.filter(({ name }) => (isOperator ? /^operator\W/.test(name) : plain(name) === wanted));
    const sort = isDestructor || CALLABLE.test(token.type) ? "function" : TYPE.test(token.type) ? "type" : "value";
    const entities = named.map((symbol) => this.entityOf(symbol, sort));
    const isOurs = entities.some(({ path }) => path !== undefined);
    const isFree = isOperator || token.type === "function";
    const isOpen = token.is("dependentName") || (isOurs && isFree && this.mayBeOpen && (await this.isOpen(token)));
    if (isOperator && (isOpen || !isOurs)) return [];
    const isShaky = isCpp && isFree && parsed.errorLines.length > 0;
    const isDirect = token.is("virtual") && this.isQualified(word);
    const type = token.type === "class" && sort === "type" && isCpp ? symbols.find(isClass) : undefined;
    // `new Cart*[size]` makes no cart.
    const made = type && this.endOf(BEFORE_STAR, word) === undefined ? this.entityOf(type, "type") : undefined;
    const isCalled =
      isOperator ||
      isDestructor ||
      (isOurs && (await (type ? this.constructs(word, type) : this.isCalledByMacro(word))));
    const isGuess = isOpen || (sort === "function" && named.length > 1);
    const common = { offset, kind: isCalled ? "calls" : this.kindOf(word), isGuess, isDirect } as const;
    const line = isShaky && !isOperator && !this.isQualified(word) ? word.line : undefined;
    const doubted = (entity: Entity): Entity => ({
      ...entity,
      isShaky,
      namedAloneOn: entity.owners.length === 0 ? line : undefined,
    });
    return entities.map((entity) => ({
      ...common,
      target: entity.path === undefined ? "outside" : doubted(entity),
      ...(sort === "type" ? { asType: { made } } : {}),
    }));
  }

  /** As `Cart(1)`, `Cart{1}` and `Cart cart;` do. */
  private async constructs(word: Word, type: SymbolInfo): Promise<boolean> {
    if (this.variables.has(this.endOf(BEFORE_VARIABLE, word) ?? -1)) return true;
    // `Cart(int)` may also be the type of a function. Only a constructor owns the bracket.
    const bracket = this.endOf(BEFORE_ARGUMENTS, word);
    if (bracket === undefined || this.text.slice(word.offset, bracket).includes("\n")) return false;
    const position = { line: word.token.line, character: word.token.character + bracket - word.offset };
    const owners = await this.file.parsed.ask<SymbolInfo[]>("symbolInfo", { position });
    return owners?.some((each) => isConstructor(each) && plain(each.name) === plain(type.name)) ?? false;
  }

  /** As `RUN(test_cart)` calls its argument, if it expands to `test_cart()`. */
  private async isCalledByMacro({ token, offset, text }: Word): Promise<boolean> {
    if (token.type !== "function" || !/^\s*[,)]/.test(this.text.slice(offset + text.length, offset + text.length + 9)))
      return false;
    const call = /\w+\s*\([^()]*$/.exec(this.text.slice(Math.max(0, offset - 200), offset))?.[0];
    const macro = call && this.macros.get(offset - call.length);
    if (!macro) return false;
    const position = { line: macro.line, character: macro.character };
    const hover = await this.file.parsed.ask<{ contents: { value: string } } | null>("hover", { position });
    const [, expansion = ""] = hover?.contents.value.split("// Expands to") ?? [];
    return expansion.match(/(?<![\w.>])\w+(?=\s*\()/g)?.includes(text) ?? false;
  }

  private kindOf(word: Word): Use["kind"] {
    const { type } = word.token;
    const isCallable = CALLABLE.test(type) || type === "macro";
    return isCallable && this.text[this.endOf(BEFORE_ARGUMENTS, word) ?? -1] === "(" ? "calls" : "references";
  }

  private isQualified({ offset }: Word): boolean {
    return /::\s*(template\s+)?$/.test(this.text.slice(Math.max(0, offset - 40), offset));
  }

  private endOf(pattern: RegExp, { offset, text }: Word): number | undefined {
    pattern.lastIndex = offset + text.length;
    return pattern.test(this.text) ? pattern.lastIndex : undefined;
  }

  private async isOpen({ line, character, length }: Token): Promise<boolean> {
    const range = { start: { line, character }, end: { line, character: character + length } };
    const node = await this.file.parsed.ask<{ kind: string; arcana?: string } | null>("ast", { range });
    return !node || /^Unresolved|^Recovery/.test(node.kind) || /<dependent type>/.test(node.arcana ?? "");
  }

  private async ask<Item>(method: string, { token, text }: Word, isAlwaysAlike: boolean): Promise<Item[]> {
    const { line, character } = this.repeats.get(token) ?? token;
    const ask = (): Promise<unknown> => this.file.parsed.ask(method, { position: { line, character } });
    const key = isAlwaysAlike ? `${token.type} ${text}` : `${line}:${character}`;
    return ((await getOrCreate(this.known, key, ask)) ?? []) as Item[];
  }

  private entityOf(symbol: SymbolInfo, sort: Entity["sort"]): Entity {
    const { name, containerName, usr = "", declarationRange, definitionRange } = symbol;
    const location = definitionRange ?? declarationRange;
    const place = location ? this.file.placeOf(location) : { path: undefined, line: 0, character: 0 };
    const scopes = plain(containerName ?? "")
      .split("::")
      .filter((each) => each !== "" && each !== "(anonymous namespace)");
    const isNamespace = (scope: string): boolean =>
      `${usr.split(/@(?:S|ST|SP|U|F|FT)[@>]/)[0]}@`.includes(`@N@${scope}@`);
    const count = scopes.findIndex((scope) => !isNamespace(scope));
    const [namespaces, owners] = count < 0 ? [scopes, []] : [scopes.slice(0, count), scopes.slice(count)];
    return { ...entityAt(place, plain(name), sort), namespaces, owners, isDefined: definitionRange !== undefined };
  }
}

export function entityAt(place: SourcePosition, name: string, sort: Entity["sort"]): Entity {
  return { ...place, name, sort, namespaces: [], owners: [], isDefined: sort === "macro" };
}

/** Without template arguments. */
export function plain(name: string): string {
  const shorter = /\boperator\W/.test(name) ? name : name.replace(/<[^<>]*>/g, "");
  return shorter === name ? name : plain(shorter);
}

const isConstructor = ({ name, containerName }: SymbolInfo): boolean =>
  `::${plain(containerName ?? "")}`.endsWith(`::${plain(name)}::`);

const isOverloaded = (modifier: string): boolean => modifier === "userDefined";

const isClass = ({ usr = "" }: SymbolInfo): boolean => !/@T@\w+$/.test(usr) && /@(S|ST|SP|U)[@>]/.test(usr);
