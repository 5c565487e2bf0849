import type { Subject } from "./captures.js";
import type { Node } from "./tree/tree.js";

const MAX_ANCESTORS = 12;
const ROUTE = /^["'`]((?:[A-Z]+ )?\/[^"'`$]*)["'`]$/;
const BARE_ROUTE = /^["']([^"'$]*)["']$/;

/**
 * Names a closure for its route, which is the first argument of the call that takes it, or of one around that.
 * Gives nothing if there is no such route.
 */
export function asInlineHandler(subject: Subject): Subject | undefined {
  let node: Node | null = subject.node.parent;
  for (let step = 0; node && step < MAX_ANCESTORS && !/block|statement/.test(node.type); step++, node = node.parent) {
    const name = /^argument(s|_list)$/.test(node.type) ? node.firstNamedChild : null;
    const [, route] = name?.text.match(subject.flags.has("bareRoute") ? BARE_ROUTE : ROUTE) ?? [];
    if (!name || route === undefined) continue;
    const verb = subject.verb?.text.replace(/^Map/, "").toUpperCase() ?? "";
    return { ...subject, name, title: verb.startsWith("HANDLE") ? route : `${verb} ${route}` };
  }
  return undefined;
}
