import type { FlowExpression } from "./flow.js";

/** The placeholders of `printf`, and those of `str.format` and Rust's `format!`. The group is a name or a position. */
export const PLACEHOLDERS = {
  percent: /%%|%(?:\((\w+)\))?[-+#0 ]?[\d.]*[a-zA-Z]/g,
  braces: /\{\{|\}\}|\{(\w*)(?:[!:][^}]*)?\}/g,
};

/** Splits a format at its placeholders, and puts into each what `fill` gives for its name or position. */
export function interpolate<Filler = FlowExpression>(
  format: string,
  placeholders: RegExp,
  fill: (key: string | number) => Filler,
): (string | Filler)[] {
  const parts: (string | Filler)[] = [];
  let [copied, next] = [0, 0];
  for (const { 0: whole, 1: key, index } of format.matchAll(placeholders)) {
    const isEscape = /^(%%|\{\{|\}\})$/.test(whole);
    parts.push(
      format.slice(copied, index),
      isEscape ? whole.charAt(0) : fill(key ? (/^\d/.test(key) ? Number(key) : key) : next++),
    );
    copied = index + whole.length;
  }
  return [...parts, format.slice(copied)];
}
