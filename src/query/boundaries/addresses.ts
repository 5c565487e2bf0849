// How well an address that is known only in part fits a route or a topic. This is looser than linking is.
import { ANY, isLiteral, OPTIONAL, patternOf, REST, segmentsOf, takes } from "../../model/route-paths.js";
import type { Unlinked } from "../../store/boundary-tables.js";

const HOLES = /(⟦[^⟧]*⟧|⟨[^⟩]*⟩|…)+/g;
/** What the languages and templates put a value into a string with. */
const INTERPOLATION =
  /\{\{.*?\}\}|\{%.*?%\}|<[%?].*?[%?]>|[$#]?\{[^{}"']*\}|\\\([^()]*\)|\$\w+|%(\(\w+\))?[sd@]|(?<=\/)(:\w+|<[\w:]+>)/g;
/** The end of a string that something is added to, as in `"/orders/" + id + "/pay"`. */
const CONCATENATION = /["'`] *[+.~&] *[\w$@.>()[\]-]+(?: *[+.~&] *["'`])?/g;
const PATH = /[\w.~/⟦⟧@-]+/g;

/** A route's label starts with its method, in capitals, and a topic's with its protocol. */
export const isTopic = (label: string): boolean => /^[a-z]/.test(label);
export const addressIn = (label: string): string => label.slice(label.indexOf(" ") + 1);

/** A label, and for a route with capitals also the way in which clients of a server that ignores case write it. */
export const spellingsOf = (label: string): string[] =>
  isTopic(label) ? [label] : [...new Set([label, label.replace(/ .*/, (path) => path.toLowerCase())])];

/** As a route is shown: `POST /orders/…`. */
export function labelOfUnlinked({ method, address }: Unlinked): string {
  return `${method || "ANY"} ${address.replace(/⟦[^⟧]*⟧/g, "…").replace(/…+/g, "…") || "…"}`;
}

/** The last fixed part of a route, or a topic's name. Code can hardly build the address without it. */
export function fixedPartOf(label: string): string | undefined {
  const parts = isTopic(label) ? addressIn(label).split(/[…/]/) : routeOf(label).filter(isLiteral);
  return parts.findLast((part) => /\w\w/.test(part));
}

/** The fit of an address that has all the fixed parts of a label. */
export const fullFitOf = (label: string): number => (isTopic(label) ? 1 : routeOf(label).filter(isLiteral).length);

/** How many of its fixed parts a request or a message has in common with a label; nothing if it cannot mean that. */
export function fitOfUnlinked(
  { method, address }: Pick<Unlinked, "method" | "address">,
  label: string,
): number | undefined {
  const [own = ""] = label.split(" ");
  const marked = address.replace(HOLES, ANY);
  if (isTopic(label) || isTopic(method)) {
    // The receiver of `mail` also gets `mail/welcome`.
    const topic = [marked || ANY, marked.replace(/\/[^/]*$/, "")].find((each) =>
      patternOf(each).test(addressIn(label)),
    );
    return method === own && topic !== undefined ? Number(/\w/.test(topic)) : undefined;
  }
  const takesMethod = method === "" || own === "ANY" || method === own;
  return takesMethod ? fitOfPath(marked.replace(/[?#].*/s, "") || ANY, label) : undefined;
}

/** The paths in a line of any language that could mean a label. */
export function pathsFitting(line: string, label: string): { readonly path: string; readonly fit: number }[] {
  const part = fixedPartOf(label) ?? "";
  const isQuoted = (text: string): boolean => [...`"'\``].some((quote) => line.includes(quote + text + quote));
  if (isTopic(label)) return isQuoted(part) ? [{ path: part, fit: 1 }] : [];
  // A word without a slash may be a path too, as in `post("orders.list")`, unless it is an everyday one.
  const isPath = (text: string): boolean => /[^.]\/|^\//.test(text) || (/\w[.-]\w/.test(text) && isQuoted(text));
  const marked = line
    .replace(INTERPOLATION, (whole) => (whole.includes(part) ? whole : ANY))
    .replace(CONCATENATION, ANY);
  // A closing tag has a slash too.
  return (marked.replaceAll("</", " ").match(PATH) ?? []).flatMap((path) => {
    const fit = path.includes(part) && isPath(path) && !/^[.@~]/.test(path) ? fitOfPath(path, label) : undefined;
    return fit ? { path, fit } : [];
  });
}

function routeOf(label: string): string[] {
  return segmentsOf(addressIn(label).replace(/^…/, "").replaceAll("…", "{x}"));
}

/**
 * Compares from the end, since either may lack a prefix that a base URL or a proxy gives. A hole may stand for several
 * segments, of which only the last can be a fixed one that ends the route.
 */
function fitOfPath(url: string, label: string): number | undefined {
  const served = routeOf(label);
  const asked = url
    .replace(/^[^/]*\/\/[^/⟦]*/, "")
    .split("/")
    .filter(Boolean);
  if (asked.length === 0 || served.length === 0)
    return served.length === 0 && asked.every((segment) => segment === ANY) ? 0 : undefined;
  const known = new Map<number, number>();
  const best = (left: number, own: number): number => {
    if (left === 0 || own === 0) return 0;
    const key = left * (served.length + 1) + own;
    const [segment = "", wanted = ""] = [asked[left - 1], served[own - 1]];
    const options = (): number[] => {
      const isSame = isLiteral(wanted) && segment !== ANY && patternOf(segment).test(wanted);
      // `/help/pay` is not the end of `/orders/:id/pay`.
      const mayBeValue = !isLiteral(wanted) && (left > 1 || own === 1 || !isLiteral(segment));
      const isTaken =
        isSame || segment === ANY || (mayBeValue && (wanted === OPTIONAL || wanted === REST || takes(wanted, segment)));
      return [
        isTaken ? best(left - 1, own - 1) + Number(isSame) : -Infinity,
        segment.endsWith(ANY) || wanted === OPTIONAL ? best(left, own - 1) : -Infinity,
        wanted === REST ? best(left - 1, own) : -Infinity,
      ];
    };
    if (!known.has(key)) known.set(key, Math.max(...options()));
    return known.get(key) as number;
  };
  const fit = best(asked.length, served.length);
  // With a fixed part that is none of the route's, it is about something else.
  return fit > 0 || (fit === 0 && asked.every((segment) => segment === ANY)) ? fit : undefined;
}
