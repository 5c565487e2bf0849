import type { DynamicUse } from "../../model/facts.js";
import type { ParsedFile } from "../../syntax/parsed-file.js";

const PASTING = /\b\w+(?:\s*##\s*\w+)+/g;
/** A shorter part, such as `_t`, says too little about which names are meant. */
const FEWEST_LETTERS = 3;

/** `#define RUN(name) run_##name()` can call any function that fits `run_*`. */
export function pastedNamesIn({ declarations }: ParsedFile, text: string): DynamicUse[] {
  const lines = text.includes("##") ? text.split("\n") : [];
  return declarations.flatMap(({ kind, id, line, endLine }) => {
    const definition = kind === "macro" ? lines.slice(line - 1, endLine).join(" ") : "";
    const parameters = /define\s+\w+\(([^)]*)\)/.exec(definition)?.[1]?.match(/\w+/g) ?? ([] as string[]);
    const patterns = (definition.replaceAll("\\", " ").match(PASTING) ?? []).map((pasting) =>
      pasting
        .split(/\s*##\s*/)
        .map((part) => (parameters.includes(part) ? "*" : part))
        .join(""),
    );
    return [...new Set(patterns)]
      .filter((pattern) => pattern.replaceAll("*", "").length >= FEWEST_LETTERS)
      .map((prefix): DynamicUse => ({ reaches: "pasted name", from: id, line, prefix, isCall: false }));
  });
}
