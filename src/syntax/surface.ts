import type { Surface } from "../model/facts.js";
import { type Part, packParts, type SurfaceParts } from "../model/surface-parts.js";
import { hashOf } from "../workspace/text.js";

/** `follows` makes it rest on the part before it, as a Go constant without a value does. */
export type PartStart = Omit<Part, "end" | "digest" | "parent"> & { readonly follows?: boolean };

type Draft = { -readonly [Field in keyof Part]: Part[Field] };

const DIGEST_LENGTH = 8;

/** Is handed a file's observable text from top to bottom. It hashes each part by itself, and the rest together. */
export class SurfaceBuilder {
  private readonly parts: Draft[] = [];
  private readonly hidden: number[] = [];
  /** The parts around the present one, with their text so far. */
  private readonly around: { readonly at: number | undefined; readonly text: string }[] = [];
  private at: number | undefined;
  private text = "";

  write(text: string): void {
    if (text !== "") this.text += `${text}\n`;
  }

  /** Notes text in which no name bears on the surface, such as a comment or a sealed body. None may overlap. */
  hide(start: number, end: number): void {
    this.hidden.push(start, end);
  }

  /** What is written from now on is the text of this part. */
  open({ start, names, reach, owner, specifier, marksType, follows }: PartStart): void {
    const parent = follows && this.parts.length > 0 ? this.parts.length - 1 : this.at;
    this.around.push({ at: this.at, text: this.text });
    // Its position counts, since a wildcard import can rebind a name that is declared before it.
    this.text = `${this.text.length} ${reach} ${owner} ${follows ? this.parts.at(-1)?.digest : ""}\n`;
    this.at = this.parts.push({ start, end: start, digest: "", names, reach, owner, parent, specifier, marksType }) - 1;
  }

  close(end: number): void {
    const part = this.parts[this.at ?? -1];
    const outer = this.around.pop();
    if (!part || !outer) throw new Error("no part is open");
    part.end = end;
    part.digest = hashOf(this.text).slice(0, DIGEST_LENGTH);
    this.at = outer.at;
    this.text = outer.text;
  }

  finish(imports: SurfaceParts["imports"] = []): Surface {
    const hidden = this.hidden.sort((a, b) => a - b);
    return { surface: hashOf(this.text), isolated: packParts({ parts: this.parts, hidden, imports }) };
  }
}
