import { groupBy, partitionPoint } from "../../model/collections.js";
import type { Part, SurfaceParts } from "../../model/surface-parts.js";
import { escapeRegExp } from "../../model/words.js";
import { hashOf } from "../../workspace/text.js";

const WORD_CHARACTER = /[\p{ID_Continue}$]/u;
const RECEIVER = /(?<![\w$])([\w$]*)(?:\s*\.\s*|:)$/;
/** The first name of a chain such as `shop.cart.`. */
const ROOT = /(?<![\p{ID_Continue}$])([\p{ID_Continue}$]+)(?:\s*\??\.\s*[\p{ID_Continue}$]+)*\s*\??\.\s*$/u;
const LOOK_BACK = 200;

/** A file's text with its parts, for finding where a name stands. */
export class SurfaceText {
  readonly parts: readonly Part[];
  /** Set if the text on disk is not the one that was analysed. It may then have held any name, anywhere. */
  readonly hasDrifted: boolean;
  private readonly hidden: readonly number[];
  private readonly imports: SurfaceParts["imports"];
  private byParent: ReadonlyMap<Part | undefined, readonly Part[]> | undefined;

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
    for (let at = text.indexOf(name); at >= 0; at = text.indexOf(name, at + 1))
      if (this.isWordAt(at, name)) offsets.push(at);
    return offsets;
  }

  isWordAt(offset: number, name: string): boolean {
    const { text } = this;
    const goesOn = !name.endsWith(".") && WORD_CHARACTER.test(text[offset + name.length] ?? "");
    return text.startsWith(name, offset) && !goesOn && !WORD_CHARACTER.test(text[offset - 1] ?? "");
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

  restingOn(part: Part): readonly Part[] {
    this.byParent ??= groupBy(this.parts, (each) => this.parentOf(each));
    return this.byParent.get(part) ?? [];
  }

  private parentOf({ parent }: Part): Part | undefined {
    return parent === undefined ? undefined : this.parts[parent];
  }

  /** The specifier of the import statement that is there, if one is. */
  importAt(offset: number): string | undefined {
    return this.imports.find(([start, end]) => start <= offset && offset < end)?.[2];
  }

  hasImportOf(specifier: string): boolean {
    return this.imports.some((statement) => statement[2] === specifier);
  }

  /** The word that the name there is picked from, as in `cart.total` and `"shop.cart:total"`. Any other code gives "". */
  receiverAt(offset: number): string | undefined {
    return this.importAt(offset) === undefined ? RECEIVER.exec(this.before(offset))?.[1] : undefined;
  }

  /** Whether the name there is picked from something that the file imports. */
  isOfImport(offset: number): boolean {
    const before = this.before(offset);
    const root = before.trimEnd().endsWith(".") ? ROOT.exec(before)?.[1] : undefined;
    if (root === undefined) return false;
    return this.parts.some(({ names, start }) => names.includes(root) && this.importAt(start) !== undefined);
  }

  /** The text that leads up to an offset. */
  before(offset: number): string {
    return this.text.slice(Math.max(0, offset - LOOK_BACK), offset);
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
