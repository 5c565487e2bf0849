import type { SymbolFact } from "../../model/facts.js";
import { type SymbolKind, symbolId } from "../../model/graph.js";
import type { LineColumn } from "../../model/positions.js";
import { cleanDoc, tidySignature } from "../../model/signatures.js";
import { blank } from "../../syntax/source-text.js";
import { lineColumnFinder } from "../../workspace/text.js";

export interface ProtoOutline {
  readonly package: string;
  readonly symbols: readonly SymbolFact[];
  readonly imports: readonly { readonly specifier: string; readonly line: number }[];
  /** The types that methods and messages name, as they are written, each with the place of its last name. */
  readonly uses: readonly (LineColumn & { readonly from: SymbolFact; readonly type: string })[];
}

const KINDS: Readonly<Record<string, SymbolKind>> = {
  service: "interface",
  rpc: "method",
  message: "struct",
  enum: "enum",
};
const COMMENT_OR_STRING = /\/\/.*|\/\*[\s\S]*?\*\/|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'/g;

/** Reads the services, methods, messages and enums of a .proto file, statement by statement. */
export function outlineOf(path: string, text: string): ProtoOutline {
  const code = text.replace(COMMENT_OR_STRING, blank);
  const placeAt = lineColumnFinder(text);
  const symbols = new Map<string, SymbolFact>();
  const imports: ProtoOutline["imports"][number][] = [];
  const uses: ProtoOutline["uses"][number][] = [];
  const blocks: (SymbolFact | undefined)[] = [];
  let ownPackage = "";
  for (const { 1: space = "", 2: statement = "", 3: end, index } of code.matchAll(/(\s*)([^;{}]*)([;{}]|$)/g)) {
    const start = index + space.length;
    const owner = blocks.findLast(Boolean);
    const [head = "", keyword = "", name = ""] = statement.match(/^(\w+)\s+([\w.]*)/) ?? [];
    const { line, column } = placeAt(start);
    const last = placeAt(start + statement.length);
    const kind = Object.hasOwn(KINDS, keyword) && !statement.includes("=") ? KINDS[keyword] : undefined;
    const qualifiedName = owner ? `${owner.qualifiedName}.${name}` : name;
    const id = symbolId(path, qualifiedName);
    const doc = cleanDoc(
      text
        .slice(index, start)
        .replace(/^.*\n/, index === 0 ? "$&" : "")
        .split(/\n\s*\n/)
        .at(-1)
        ?.trim() ?? "",
    );
    const signature = tidySignature(statement);
    const symbol =
      kind && name && !symbols.has(id)
        ? {
            id,
            name,
            qualifiedName,
            kind,
            owner: owner?.id,
            line,
            endLine: last.line,
            signature,
            doc,
            extent: { column, endColumn: last.column + 1, names: [placeAt(start + head.length - name.length)] },
          }
        : undefined;
    if (symbol) symbols.set(id, symbol);
    if (keyword === "package") ownPackage = name;
    const specifier = keyword === "import" && text.slice(start, start + statement.length).match(/["'](.*)["']/)?.[1];
    if (specifier) imports.push({ specifier, line });
    const from = kind === "method" ? symbol : owner?.kind === "struct" && !kind ? owner : undefined;
    const types = statement.matchAll(kind === "method" ? /([\w.]+)\s*\)/g : /(?<![\w.])([\w.]+)(?:\s*>)?\s+\w+\s*=/g);
    for (const { 1: type = "", index: at } of from ? types : [])
      if (from) uses.push({ from, type, ...placeAt(start + at + type.lastIndexOf(".") + 1) });
    if (end === "{") blocks.push(symbol);
    const closed = end === "}" ? blocks.pop() : undefined;
    if (closed) Object.assign(closed, { endLine: last.line, extent: { ...closed.extent, endColumn: last.column + 1 } });
  }
  return { package: ownPackage, symbols: [...symbols.values()], imports, uses };
}
