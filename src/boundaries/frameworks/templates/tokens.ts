// The words, strings and signs between a template's delimiters.
import { partitionPoint } from "../../../model/collections.js";

export interface Token {
  readonly is: "word" | "string" | "sign";
  /** A string's is without its quotes. */
  readonly name: string;
  readonly at: number;
  readonly length: number;
  readonly line: number;
}

export type Place = Omit<Token, "is">;

const TOKEN = /(?<word>[\p{L}\p{N}_]+)|"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|==|\S/gsu;

/** Gives a function that splits a range of the text. */
export function tokenizerOf(text: string): (start: number, end: number) => Token[] {
  const breaks = [...text.matchAll(/\n/g)].map(({ index }) => index);
  return (start, end) =>
    [...text.slice(start, end).matchAll(TOKEN)].map(({ 0: written, index, groups }) => {
      const is = groups?.word ? "word" : /^["']./s.test(written) ? "string" : "sign";
      const at = start + index;
      const line = 1 + partitionPoint(breaks.length, (each) => (breaks[each] as number) < at);
      return { is, name: is === "string" ? written.slice(1, -1) : written, at, length: written.length, line };
    });
}

export const placeOf = ({ name, at, length, line }: Token): Place => ({ name, at, length, line });

/** Whether a token is one of some words or signs. */
export const isOneOf = (token: Token | undefined, ...names: string[]): boolean =>
  token !== undefined && token.is !== "string" && names.includes(token.name);
