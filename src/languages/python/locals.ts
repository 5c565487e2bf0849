import type { Local, Scope } from "../../syntax/parsed-file.js";

export interface Use {
  readonly name: string;
  readonly scope: Scope;
}

/** A class's body is no enclosing scope for the functions in it. */
export function binderOf({ name, scope }: Use): Scope | undefined {
  let at: Scope | undefined = scope;
  while (at && !(at.bindings.has(name) && (at === scope || at.kind !== "type"))) at = at.parent;
  return at;
}

/** Every binding of a name, if all are locals. */
export function localsOf(use: Use): readonly Local[] | undefined {
  const bindings = binderOf(use)?.bindings.get(use.name);
  return bindings?.every((each) => each.is === "local") ? bindings : undefined;
}
