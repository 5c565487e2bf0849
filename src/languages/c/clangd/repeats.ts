// Each question takes time in proportion to the size of the file, so asking about each word of a long one takes minutes.
// A name that is written very often is asked about once, and clangd says where else it means the same.
import { groupBy } from "../../../model/collections.js";
import type { FileInUnit, Word } from "./file-in-unit.js";
import type { Parsed, Range, Token } from "./server.js";

/** Finding a symbol's other places costs about as much as this many questions. */
const QUESTIONS_PER_SEARCH = 60;
const SHARED = /^(function|method|operator|variable|property|enumMember|class)$/;
const MAY_BE_OVERLOADED = /^(function|method|operator)$/;

const keyOf = ({ line, character }: Range["start"]): string => `${line}:${character}`;

function canShare({ token, offset }: Word, text: string): boolean {
  // Before a bracket, the name of a class may stand for a constructor or a specialization.
  const end = offset + token.length;
  if (token.type === "class" && !/^\s*[\w&*:]/.test(text.slice(end, end + 40))) return false;
  const isSettled = ["declaration", "functionScope", "defaultLibrary", "dependentName"].some(token.is);
  return SHARED.test(token.type) && !isSettled && (token.type !== "operator" || token.is("userDefined"));
}

/** For some tokens, an earlier one that has the same answer. */
export async function repeatsAmong({ words, parsed, text }: FileInUnit): Promise<Map<Token, Token>> {
  const firsts = new Map<Token, Token>();
  const asked = words.filter((word) => canShare(word, text));
  for (const group of groupBy(asked, (word) => `${word.token.type} ${word.text}`).values()) {
    let open = group.map(({ token }) => token);
    for (let searches = group.length / QUESTIONS_PER_SEARCH; searches >= 1; searches--) {
      const [first, ...others] = open;
      if (!first || others.length < QUESTIONS_PER_SEARCH) break;
      const places = await placesOf(first, parsed);
      for (const token of [first, ...others]) if (places.has(keyOf(token))) firsts.set(token, first);
      open = others.filter((token) => !firsts.has(token));
    }
  }
  return firsts;
}

/** None if the token stands for several overloads, since each other place may mean just one of them. */
async function placesOf({ line, character, type }: Token, parsed: Parsed): Promise<Set<string>> {
  const at = { position: { line, character } };
  if (MAY_BE_OVERLOADED.test(type) && (await parsed.ask<unknown[]>("symbolInfo", at))?.length !== 1) return new Set();
  const highlights = (await parsed.ask<{ range: Range }[]>("documentHighlight", at)) ?? [];
  return new Set(highlights.map(({ range }) => keyOf(range.start)));
}
