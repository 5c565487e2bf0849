import { partitionPoint } from "../../model/collections.js";
import type { Part, SurfaceParts } from "../../model/surface-parts.js";
import { escapeRegExp } from "../../model/words.js";
import { hashOf } from "../../workspace/text.js";

const WORD_CHARACTER = /[\p{ID_Continue}$]/u;

/** A file's text with its parts, for finding where a name stands. */
export class SurfaceText {
  readonly parts: readonly Part[];
  /** Set if the text on disk is not the one that was analysed. It may then have held any name, anywhere. */
  readonly hasDrifted: boolean;
  private readonly hidden: readonly number[];
  private readonly imports: SurfaceParts["imports"];

  constructor(
    readonly path: string,
    readonly text: string,
    { parts, hidden, imports, hash }: SurfaceParts & { readonly hash: string | undefined },
  ) {
    this.parts = parts;
    this.hidden = hidden;
    this.imports = imports;
    this.hasDrifted = hashOf(text) !== hash;
  }

  /** Where a name stands as a whole word. One that ends in a dot is a qualifier. */
  offsetsOf(name: string): number[] {
    const { text } = this;
    const offsets: number[] = [];
    for (let at = text.indexOf(name); at >= 0; at = text.indexOf(name, at + 1)) {
      const goesOn = !name.endsWith(".") && WORD_CHARACTER.test(text[at + name.length] ?? "");
      if (!goesOn && !WORD_CHARACTER.test(text[at - 1] ?? "")) offsets.push(at);
    }
    return offsets;
  }

  matchesOf(pattern: RegExp): number[] {
    return [...this.text.matchAll(pattern)].map(({ index }) => index);
  }

  /** Whether a comment or a sealed body is there. */
  isHidden(offset: number): boolean {
    const { hidden } = this;
    return partitionPoint(hidden.length, (at) => (hidden[at] as number) <= offset) % 2 === 1;
  }

  /** The innermost part there. */
  partAt(offset: number): Part | undefined {
    const { parts } = this;
    let part = parts[partitionPoint(parts.length, (at) => (parts[at] as Part).start <= offset) - 1];
    while (part && part.end <= offset) part = this.parentOf(part);
    return part;
  }

  parentOf({ parent }: Part): Part | undefined {
    return parent === undefined ? undefined : this.parts[parent];
  }

  /** The specifier of the import statement that is there, if one is. */
  importAt(offset: number): string | undefined {
    return this.imports.find(([start, end]) => start <= offset && offset < end)?.[2];
  }

  /** The text before the dot, as far as it is one word, if the name there comes after one. */
  receiverAt(offset: number): string | undefined {
    return /(\w*)(?:\s*\.\s*|:)$/.exec(this.text.slice(Math.max(0, offset - 80), offset))?.[1];
  }
}

/** The spellings from which frameworks make other names: `size`, `get_size_display`, `getSize`, `page-size`. */
export function spellingsOf(member: string): { readonly literals: string[]; readonly pattern: RegExp } {
  const bare = member.replace(/^_+(?=.)/, "");
  const literals = [...new Set([bare, bare.replace(/(?<=[a-z\d])[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)])];
  const inner = escapeRegExp(bare.charAt(0).toUpperCase() + bare.slice(1));
  const words = `(?<![A-Za-z\\d])(?:${literals.map(escapeRegExp).join("|")})`;
  // A capital starts a name of its own in some languages, where `SetSize` is not made from `Size`.
  return {
    literals,
    pattern: new RegExp(`(?:${words}${/^[a-z]/.test(bare) ? `|(?<=[a-z\\d])${inner}` : ""})(?![a-z\\d])`, "g"),
  };
}
