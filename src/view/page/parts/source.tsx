import type { JSX } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import type { Source } from "../../answers/source.js";
import { figure } from "../words.js";
import { highlight, type Token } from "./highlight.js";

const STEP_BACK = 900;
const MAX_HANGING = 20;

export type FoundSource = Extract<Source, { lines: unknown }>;

interface SourceProps {
  readonly source: FoundSource;
  /** Lines to point out. The first is scrolled into view. */
  readonly marked: readonly number[];
  /** Changes when the reader asks for another place. An edit alone never scrolls. */
  readonly occasion: string;
  readonly linkToLine: (line: number) => string;
}

export function SourceCode({ source, marked, occasion, linkToLine }: SourceProps): JSX.Element {
  const { node, first, lines } = source;
  // A later stretch may begin within a comment or a string, and would be coloured inside out.
  const extension = first > node.line ? "" : node.file_path.slice(node.file_path.lastIndexOf(".") + 1);
  const rows = useMemo(() => highlight(withoutIndent(lines), extension), [lines, extension]);
  const box = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    const line = box.current?.querySelector<HTMLElement>(".marked");
    box.current?.scrollTo(0, line ? line.offsetTop - box.current.clientHeight / 3 : 0);
  }, [occasion]);
  const last = first + lines.length - 1;
  return (
    <>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
      <section ref={box} class="source" aria-label={`Source of ${node.name}`} data-key="source" tabIndex={0}>
        <code>
          {rows.map((tokens, at) => (
            <span
              key={at}
              style={{ "--indent": indentOf(tokens) }}
              class={marked.includes(first + at) ? "row marked" : "row"}
              data-line={first + at}
            >
              <span>
                {tokens.map(({ text, classes }) => (classes ? <span class={classes}>{text}</span> : text))}
                {"\n"}
              </span>
            </span>
          ))}
        </code>
      </section>
      {lines.length > 0 && (first > node.line || last < node.end_line) && (
        <p class="line muted">
          Lines {figure(first)}–{figure(last)} of {figure(node.line)}–{figure(node.end_line)}
          {first > node.line && <a href={linkToLine(Math.max(node.line, first - STEP_BACK))}>Earlier</a>}
          {last < node.end_line && <a href={linkToLine(last + 1)}>Later</a>}
        </p>
      )}
    </>
  );
}

/** A line that wraps goes on under its own start. */
const indentOf = (tokens: readonly Token[]): number =>
  Math.min(
    MAX_HANGING,
    Math.max(
      0,
      tokens
        .map(({ text }) => text)
        .join("")
        .replaceAll("\t", "  ")
        .search(/\S/),
    ),
  );

/** A method stands deep in its class, and the room is narrow. */
function withoutIndent(lines: readonly string[]): string[] {
  const indent = Math.min(...lines.filter((line) => line.trim()).map((line) => line.search(/\S/)));
  return lines.map((line) => line.slice(indent));
}
