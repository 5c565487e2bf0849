// Signatures, doc comments and the surface: all that is cut from a file's text around its comments.

import { partitionPoint } from "../model/collections.js";
import type { Surface } from "../model/facts.js";
import { cleanDoc, tidySignature } from "../model/signatures.js";
import { CapturedSurface } from "./captured-surface.js";
import type { Captures } from "./captures.js";
import type { Span } from "./regions.js";
import type { Node } from "./tree/tree.js";

const MAX_READ = 2000;

export const spanOf = (node: Node): Span => ({ start: node.startIndex, end: node.endIndex });

/** The same length of white space, on the same lines. */
export const blank = (text: string): string => text.replace(/[^\n]/g, " ");

export class SourceText {
  private readonly comments: Span[];
  private readonly commentsByEnd: Map<number, Span>;
  private readonly attributesByEnd: Map<number, Span>;
  /** Comments and attributes, in the order of the text. */
  private readonly asides: Span[];

  constructor(
    private readonly text: string,
    private readonly captures: Captures,
  ) {
    const trimmed = (node: Node): Span => ({
      start: node.startIndex,
      end: node.startIndex + node.text.trimEnd().length,
    });
    this.comments = captures.all("comment").map(({ node }) => trimmed(node));
    this.commentsByEnd = new Map(this.comments.map((span) => [span.end, span]));
    const attributes = captures.all("attribute").map(({ node }) => trimmed(node));
    this.attributesByEnd = new Map(attributes.map((span) => [span.end, span]));
    this.asides = [...attributes, ...this.comments].sort((a, b) => a.start - b.start);
  }

  /** The text between two offsets on one line, without comments and attributes. */
  signature(start: number, end: number): string {
    const { asides, text } = this;
    const limit = Math.min(end, start + MAX_READ);
    let kept = "";
    let at = start;
    let next = partitionPoint(asides.length, (each) => (asides[each] as Span).start < start);
    for (let aside = asides[next]; aside && aside.start < limit; aside = asides[++next]) {
      if (aside.start < at) continue;
      kept += `${text.slice(at, aside.start)} `;
      at = Math.max(aside.start + 1, aside.end);
    }
    return tidySignature(kept + text.slice(at, limit));
  }

  /** The run of comments that ends on the line above an offset, and does not trail other code. Directives are left out. */
  docAbove(offset: number): string {
    const run: string[] = [];
    for (let at = this.text.lastIndexOf("\n", offset - 1) + 1; at > 0; ) {
      let end = at - 1;
      while (end > 0 && " \t".includes(this.text[end - 1] as string)) end--;
      const comment = this.commentsByEnd.get(end);
      if (!comment) break;
      at = this.text.lastIndexOf("\n", comment.start - 1) + 1;
      if (comment.start > at && !/^(<\?php)?\s*$/.test(this.text.slice(at, comment.start))) break;
      run.unshift(this.text.slice(comment.start, comment.end));
      if (run[0]?.startsWith("/*")) break;
    }
    if (run.length === 0) return "";
    return cleanDoc(run.filter((line) => !/^\/\/\w+:\S/.test(line)).join("\n"));
  }

  /** The text without the comments and bodies that no other file can observe. */
  surface(): Surface {
    return new CapturedSurface(this.text, this.captures, this.comments).read((start) => this.startWithMarks(start));
  }

  /** Moves a start back over attributes such as `#[test]`. Gives nothing for one with arguments, such as `cfg`. */
  private startWithMarks(start: number): number | undefined {
    let first = start;
    for (let at = start; ; ) {
      while (/\s/.test(this.text[at - 1] ?? "")) at--;
      const attribute = this.attributesByEnd.get(at);
      const aside = attribute ?? this.commentsByEnd.get(at);
      if (!aside) return first;
      if (attribute && /[(=]/.test(this.text.slice(aside.start, at))) return undefined;
      at = aside.start;
      if (attribute) first = at;
    }
  }
}
