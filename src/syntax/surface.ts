import type { Surface } from "../model/facts.js";
import { identifiersIn } from "../model/words.js";
import { hashOf } from "../workspace/text.js";

/** A piece of the text that other files can observe. One with a `name` only declares that name, with no side effect. */
export interface SurfacePiece {
  readonly text: string;
  readonly name?: string | undefined;
  /** Set if it is not exported. */
  readonly isPrivate?: boolean;
}

const DIGEST_LENGTH = 8;

/**
 * Hashes isolated declarations one by one, and the rest together. A declaration is isolated if no other piece holds its
 * name: in `def a(): ...` and `b = a`, `a` is not, since code that uses `b` can observe it.
 */
export function surfaceFrom(pieces: readonly SurfacePiece[]): Surface {
  const alone = new Set(pieces.flatMap(({ name = "" }) => (identifiersIn(name)[0] === name ? name : [])));
  for (const { name, text } of alone.size > 0 ? pieces : [])
    for (const word of identifiersIn(text)) if (word !== name) alone.delete(word);
  // A value and a type can share a name, and only one of them be exported.
  const exported = new Set(pieces.flatMap(({ name, isPrivate }) => (isPrivate ? [] : name)));
  let rest = "";
  const texts = new Map<string, string>();
  for (const { name, text } of pieces) {
    if (name === undefined || !alone.has(name)) rest += text === "" ? "" : `${text}\n`;
    // Its position is hashed too, since a wildcard import can rebind a name that is declared before it.
    else if (exported.has(name)) texts.set(name, `${texts.get(name) ?? ""}${rest.length}\0${text}\0`);
  }
  return {
    surface: hashOf(rest),
    isolated: new Map([...texts].map(([name, text]) => [name, hashOf(text).slice(0, DIGEST_LENGTH)])),
  };
}
