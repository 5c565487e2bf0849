// Signatures, doc comments and the surface: all that is cut from a file's text around its comments.
import type { Node } from "web-tree-sitter";
import { cleanDoc, tidySignature } from "../model/signatures.js";
import { hashOf } from "../workspace/text.js";
import type { Captures } from "./captures.js";
import type { Span } from "./regions.js";

const MAX_READ = 2000;

export const spanOf = (node: Node): Span => ({ start: node.startIndex, end: node.endIndex });

/** The same length of white space, on the same lines. */
export const blank = (text: string): string => text.replace(/[^\n]/g, " ");

export class SourceText {
  private readonly comments: Span[];
  private readonly commentsByEnd: Map<number, Span>;
  /** Comments and attributes, by where they start. */
  private readonly asides: Map<number, Span>;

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
    this.asides = new Map([...this.comments, ...attributes].map((span) => [span.start, span]));
  }

  /** The text between two offsets on one line, without comments and attributes. */
  signature(start: number, end: number): string {
    let kept = "";
    for (let at = start; at < Math.min(end, start + MAX_READ); ) {
      const aside = this.asides.get(at);
      kept += aside ? " " : this.text[at];
      at = Math.max(at + 1, aside?.end ?? 0);
    }
    return tidySignature(kept);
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
    return cleanDoc(run.filter((line) => !/^\/\/\w+:\S/.test(line)).join("\n"));
  }

  /** A hash of the text without the comments and bodies that no other file can observe. */
  surface(): string {
    const startsOf = (role: string): number[] => this.captures.all(role).map(({ node }) => node.startIndex);
    const visible = new Set(startsOf("surface"));
    const leaks = startsOf("unsealing");
    const sealed = this.captures
      .all("sealed")
      .map(({ node }) => spanOf(node))
      .filter(({ start, end }) => !leaks.some((offset) => offset >= start && offset < end));
    const hidden = [...this.comments.filter(({ start }) => !visible.has(start)), ...sealed];
    let [kept, at] = ["", 0];
    for (const { start, end } of hidden.sort((a, b) => a.start - b.start)) {
      if (start >= at) kept += this.text.slice(at, start);
      at = Math.max(at, end);
    }
    const lines = (kept + this.text.slice(at)).split("\n").map((line) => line.trimEnd());
    return hashOf(lines.filter(Boolean).join("\n"));
  }
}
