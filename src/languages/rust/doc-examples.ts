// `cargo test` compiles and runs the code blocks of doc comments.
import type { Examples } from "../conventions.js";

const DOC_COMMENT = /^\s*\/\/[/!](?!\/)(.*)/;
const FENCE = /^\s*(?:\* *)?(?:```|~~~)[`~]*(.*)/;
/** A block with any other word after its fence, such as `text` or `ignore`, is not compiled. */
const OF_RUST = /^([\s,]*(rust|no_run|should_panic|compile_fail|edition\d+|standalone_crate|E\d+))*\s*$/;

export const examples: Examples = {
  linesIn(lines, isDocument) {
    const found: number[] = [];
    let block: "rust" | "other" | undefined;
    let isInComment = isDocument;
    lines.forEach((line, at) => {
      isInComment ||= /^\s*\/\*[*!]/.test(line);
      const text = isInComment ? line : line.match(DOC_COMMENT)?.[1];
      const tags = text?.match(FENCE)?.[1];
      if (text === undefined) block = undefined;
      else if (tags !== undefined) block = block ? undefined : OF_RUST.test(tags) ? "rust" : "other";
      else if (block === "rust") found.push(at + 1);
      if (!isDocument && line.includes("*/")) isInComment = false;
    });
    return found;
  },
  documentsIn: (text) => [...text.matchAll(/\bdoc *= *include_str!\("([^"]+)"\)/g)].map(([, path = ""]) => path),
};
