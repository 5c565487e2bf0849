// What the methods of strings make of texts that may have holes.
import { HOLE, hasHole } from "../../facts.js";
import {
  concatenate,
  needsOf,
  ROOT,
  standingFor,
  type Text,
  text,
  unknown,
  type Value,
  type Values,
} from "../values.js";

/** What is not known whole stays a hole, which the same callers could fill. */
export const changed = (values: Values, change: (text: string) => string): Values =>
  values.flatMap((value) =>
    value.is === "text" && !hasHole(value.text) ? text(change(value.text)) : unknown("", needsOf(value)),
  );

/** The parts before and after the first `sign` outside the holes. */
function cutAt(whole: Text, sign: string): readonly [Text, Text] | undefined {
  const at = whole.text.replace(HOLE, (hole) => " ".repeat(hole.length)).indexOf(sign);
  if (at < 0) return undefined;
  const [head, tail] = [whole.text.slice(0, at), whole.text.slice(at + sign.length)];
  const holes = head.split("⟦").length - 1;
  return [
    { ...whole, text: head, needs: whole.needs.slice(0, holes) },
    { ...whole, text: tail, needs: whole.needs.slice(holes) },
  ];
}

const plainText = ([value]: Values): string => (value?.is === "text" && !hasHole(value.text) ? value.text : "");

/** A part that is not a plain string, such as a regular expression, is taken to change nothing. */
export function replaced(values: Values, old: Values, fillers: Values): Values {
  const sign = plainText(old);
  return values.flatMap((value): Values => {
    const parts = sign && value.is === "text" ? cutAt(value, sign) : undefined;
    return parts ? concatenate([[parts[0]], fillers, [parts[1]]]) : [value];
  });
}

/** Only a URL's cut at `?` or `#` is followed. What is unknown stays so, with its callers still to be tried. */
export function split(values: Values, signs: Values): Values {
  const sign = plainText(signs);
  if (!/^[?#]$/.test(sign)) return unknown();
  return values.map((value): Value => {
    if (value.is !== "text") return value;
    return { is: "list", items: (cutAt(value, sign) ?? [value]).map((part) => standingFor(part, ROOT)) };
  });
}

/** `path.slice(1)` is followed where it drops a slash. */
export const sliced = (values: Values, start: Values, end: Values): Values =>
  values.flatMap((value) => {
    if (plainText(start) !== "1" || end.length > 0) return unknown();
    return value.is === "text" && value.text.startsWith("/")
      ? { ...value, text: value.text.slice(1) }
      : unknown("", needsOf(value));
  });
