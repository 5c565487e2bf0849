// The surface of a file that tree-sitter has read, cut into parts where its grammar's captures say.
import type { Surface } from "../model/facts.js";
import type { Captures } from "./captures.js";
import type { Span } from "./regions.js";
import { type SurfacePiece, surfaceFrom } from "./surface.js";

export class CapturedSurface {
  constructor(
    private readonly text: string,
    private readonly captures: Captures,
    private readonly comments: readonly Span[],
  ) {}

  read(startOf: (offset: number) => number | undefined): Surface {
    const startsOf = (role: string): number[] => this.captures.all(role).map(({ node }) => node.startIndex);
    const visible = new Set(startsOf("surface"));
    const leaks = startsOf("unsealing");
    const leaksIn = ({ start, end }: Span): boolean => leaks.some((offset) => offset >= start && offset < end);
    const sealed = this.captures
      .all("sealed")
      .map(({ node }) => ({ start: node.startIndex, end: node.endIndex }))
      .filter((span) => !leaksIn(span));
    const hidden = [...this.comments.filter(({ start }) => !visible.has(start)), ...sealed];
    hidden.sort((a, b) => a.start - b.start);
    let [at, next] = [0, 0];
    const textUpTo = (end: number): string => {
      let kept = "";
      for (let span = hidden[next]; span && span.start < end; span = hidden[++next]) {
        kept += this.text.slice(at, Math.max(at, span.start));
        at = Math.max(at, span.end);
      }
      kept += this.text.slice(at, Math.max(at, end));
      at = Math.max(at, end);
      const lines = kept.split("\n").map((line) => line.trimEnd());
      return lines.filter(Boolean).join("\n");
    };
    const pieces = this.captures.all("isolated").flatMap(({ node, name }): SurfacePiece[] => {
      const [start, end] = [startOf(node.startIndex), node.endIndex];
      if (start === undefined || start < at || leaksIn({ start, end })) return [];
      return [{ text: textUpTo(start) }, { text: textUpTo(end), name: name?.text }];
    });
    return surfaceFrom([...pieces, { text: textUpTo(this.text.length) }]);
  }
}
