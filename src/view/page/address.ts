// All that a view shows is in its address, such as `#/symbol?id=src/cart.ts%23total`. So a control is a plain link, and
// Back, a reload and a copied address need no code.
import { useEffect, useState } from "preact/hooks";
import type { Node } from "../../query/replies.js";

export type ViewName = "map" | "search" | "symbol" | "file" | "flow" | "changes";
/** A parameter without a value is left out, and one with a list is repeated. */
export type Values = Readonly<Record<string, string | number | readonly string[] | undefined>>;

export class Address {
  readonly view: string;
  private readonly parameters: URLSearchParams;

  constructor(hash: string) {
    const [, view, query] = hash.match(/^#?\/?([^?]*)\??(.*)$/s) ?? [];
    this.view = view || "map";
    this.parameters = new URLSearchParams(query);
  }

  get(name: string): string | undefined {
    return this.parameters.get(name) || undefined;
  }

  all(name: string): string[] {
    return this.parameters.getAll(name);
  }

  number(name: string): number | undefined {
    return countIn(this.get(name));
  }

  /** A link to the same view, with some values changed. */
  with(values: Values): string {
    const own = Object.fromEntries([...this.parameters.keys()].map((name) => [name, this.all(name)]));
    return `#/${this.view}${queryOf({ ...own, ...values })}`;
  }
}

export const countIn = (text = ""): number | undefined => (/^[1-9]\d{0,8}$/.test(text) ? Number(text) : undefined);

export function queryOf(values: Values): string {
  const pairs = Object.entries(values).flatMap(([name, value]) =>
    [value ?? []].flat().flatMap((each) => (each === "" ? [] : [[name, String(each)]])),
  );
  // These signs need no escape, and paths read better with them.
  const query = String(new URLSearchParams(pairs)).replace(/%(2F|3A|2C)/g, (sign) => decodeURIComponent(sign));
  return query && `?${query}`;
}

export const linkTo = (view: ViewName, values: Values = {}): string => `#/${view}${queryOf(values)}`;

export function linkToNode({ id, kind }: Pick<Node, "id" | "kind">, line?: number): string {
  if (kind === "folder") return linkTo("map", { folder: id });
  return kind === "file" ? linkTo("file", { path: id, line }) : linkTo("symbol", { id, line });
}

/** To a line, within the symbol around it if there is one. */
export const linkToLine = (id: string, path: string, line?: number): string =>
  linkToNode({ id, kind: id === path ? "file" : "function" }, line);

export function go(link: string, how: "push" | "replace" = "push"): void {
  if (how === "push") location.assign(link);
  else location.replace(link);
}

export function useAddress(): Address {
  const [hash, setHash] = useState(location.hash);
  useEffect(() => {
    const follow = (): void => setHash(location.hash);
    follow();
    addEventListener("hashchange", follow);
    return () => removeEventListener("hashchange", follow);
  }, []);
  return new Address(hash);
}
