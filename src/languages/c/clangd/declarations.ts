// What clangd knows of the declarations in a file, and the grammar cannot.
import type { ClangdReading, VirtualMethod } from "./answers.js";
import type { FileInUnit, Location } from "./file-in-unit.js";
import type { Range } from "./server.js";
import { NUMBERED_TEST } from "./stand-ins.js";
import { entityAt, plain } from "./uses.js";

interface DocumentSymbol {
  readonly name: string;
  readonly kind: number;
  readonly range: Range;
  readonly selectionRange: Range;
  readonly children?: readonly DocumentSymbol[];
}

/** As the protocol numbers them. A macro's use is listed too, as the parent of what it declares. */
const KIND = { namespace: 3, class: 5, method: 6, field: 8, function: 12 };

export async function membersIn({ parsed, path, placeOf }: FileInUnit): Promise<ClangdReading["members"]> {
  const { uri } = parsed;
  type Found = ClangdReading["members"][number];
  const within = (symbols: readonly DocumentSymbol[], namespaces: string[], owners: string[]): Found[] =>
    symbols.flatMap(({ name: written, kind, range, selectionRange, children = [] }): Found[] => {
      const [name, place] = [plain(written), placeOf({ uri, range: selectionRange })];
      if (NUMBERED_TEST.test(name)) return [];
      if (kind === KIND.namespace) return within(children, [...namespaces, ...(name.match(/^\w+$/) ?? [])], owners);
      if (kind === KIND.class) return within(children, namespaces, [...owners, name]);
      if (![KIND.method, KIND.field, KIND.function].includes(kind)) return within(children, namespaces, owners);
      if (place.path !== path || !/^\w+$/.test(name)) return [];
      const endLine = place.line + range.end.line - selectionRange.start.line;
      return [{ ...entityAt(place, name, kind === KIND.field ? "value" : "function"), namespaces, owners, endLine }];
    });
  return within((await parsed.ask<DocumentSymbol[]>("documentSymbol")) ?? [], [], []);
}

export function virtualMethodsIn({ parsed, words, placeOf }: FileInUnit): Promise<VirtualMethod[]> {
  const methods: { at: Range["start"]; keyword?: Range["start"] }[] = [];
  let last: (typeof methods)[number] | undefined;
  for (const { token } of words) {
    const at = { line: token.line, character: token.character };
    if (token.type === "modifier" && last) last.keyword ??= at;
    if (!token.is("declaration") || token.type === "parameter") continue;
    last = token.type === "method" && token.is("virtual") ? { at } : undefined;
    if (last) methods.push(last);
  }
  return Promise.all(
    methods.map(async ({ at, keyword }) => {
      const overridden = keyword && (await parsed.ask<Location[]>("declaration", { position: keyword }));
      const place = placeOf({ uri: parsed.uri, range: { start: at, end: at } });
      return { place, overridden: (overridden ?? []).map(placeOf) };
    }),
  );
}
