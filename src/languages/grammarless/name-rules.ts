// What is made of a file that no index describes as it is: declarations by their keywords, and uses by their names.
import type { EdgeFact } from "../../model/facts.js";
import { wordPattern } from "../../model/words.js";
import type { IndexedSymbol } from "../compilers/indexed-file.js";
import { sectionsOf } from "../unparsed/sections.js";
import type { Declared, Layout } from "./layout.js";

const NAME = /[\p{L}_$][\p{L}\p{N}_$]*/gu;

export function declarationsByRules(layout: Layout): Declared[] {
  const sections = sectionsOf(layout.path, layout.text) ?? [];
  const kinds = new Map(sections.map(({ qualifiedName, kind }) => [qualifiedName, kind]));
  return sections.flatMap(({ name, qualifiedName, kind, line, endLine, doc }) => {
    const names = qualifiedName.split(".");
    const owner = kinds.get(names.slice(0, -1).join("."));
    // An index has no symbol for what a function declares.
    if (owner === "function") return [];
    const { start, end } = layout.spanOfLines(line, endLine);
    const offset = start + Math.max(0, layout.code.slice(start, end).search(wordPattern(name)));
    return { names, kind: owner && kind === "function" ? "method" : kind, offset, end, doc };
  });
}

/** Only a call, a member or a type's name is taken for a use, since a bare word is mostly a local. */
export function edgesByRules(
  layout: Layout,
  declarations: readonly Declared[],
  meanings: ReadonlyMap<string, IndexedSymbol>,
): EdgeFact[] {
  const { code, path } = layout;
  const [declared, ownerAt] = [new Set(declarations.map(({ offset }) => offset)), layout.ownersAmong(declarations)];
  const own = new Map(declarations.map((each) => [each.names.at(-1), each]));
  return [...code.matchAll(NAME)].flatMap(({ 0: word, index }): EdgeFact | [] => {
    const [isMember, isCalled] = [code[index - 1] === ".", code[index + word.length] === "("];
    const [known, here] = [meanings.get(word), own.get(word)];
    const target = here && (!isMember || known?.path === path) ? { names: here.names, path } : known;
    if (!target || declared.has(index) || !(isMember || isCalled || /^\p{Lu}/u.test(word))) return [];
    const kind = isCalled || known?.is === "method" ? "calls" : "references";
    return {
      kind,
      from: ownerAt(index),
      to: layout.idOf(target.names, target.path),
      line: layout.placeAt(index).line,
      resolution: "inferred",
    };
  });
}
