// Strings such as "billing.jobs.send" and "billing.app:create", which settings, queues and `mock.patch` import.

import type { MemberExpression, NameExpression, Scope, Site } from "../../syntax/parsed-file.js";
import type { Node } from "../../syntax/tree/tree.js";
import { type Meaning, moduleAt, NOT_KNOWN } from "../parsed/meaning.js";
import { isHandedOver } from "./import-facts.js";
import type { Modules } from "./modules.js";

const flags = new Set(["inText"]);

export function dottedSites(content: Node, scope: Scope): Omit<Site, "from">[] {
  const { row, column } = content.startPosition;
  const [top = "", ...names] = content.text.split(/[.:]/);
  const common = { space: "value", scope, flags } as const;
  let expression: NameExpression | MemberExpression = { is: "name", name: top, offset: content.startIndex, ...common };
  return names.map((name, at) => {
    const offset = expression.offset + expression.name.length + 1;
    expression = { is: "member", receiver: expression, name, offset, ...common };
    const isValue = at === names.length - 1 && isHandedOver(content);
    return { kind: "references", expression, line: row + 1, column: column + offset - content.startIndex, isValue };
  });
}

/** The first name is a module's, whatever the code around binds. */
export function topOfDottedName({ name, scope }: NameExpression, modules: Modules): Meaning {
  const module = modules.named(name, scope.path);
  return module === undefined ? NOT_KNOWN : moduleAt(module);
}
