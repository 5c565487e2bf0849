// The mounts that a call adds: which objects are served under which, and with what prefix.
import { supportFor } from "../../../languages/registry.js";
import { asText, EMPTY, type FrameworkObject, type Values } from "../../evaluate/values.js";
import { ROOT_PATH } from "../../facts.js";
import type { MountRule } from "../../frameworks/framework.js";
import type { Selector } from "../../frameworks/selector.js";
import { objectsAmong } from "../handlers.js";
import type { MatchedCall } from "../matched-call.js";
import { classIdOf, fileIdOf, sharedIdOf } from "../objects.js";
import { type Effects, foundAt } from "./effects.js";
import { namespacesOf } from "./route-effects.js";

const MAX_TREE_DEPTH = 8;

export function addMounts(
  effects: Effects,
  matched: MatchedCall,
  rule: MountRule,
  subject: FrameworkObject | undefined,
): void {
  if (rule.tree) {
    addTree(effects, matched, rule.tree, matched.values(rule.tree.roots), "", 0);
    return;
  }
  const given = matched.items(rule.child);
  const objects = objectsAmong(matched.evaluator, given).filter(
    ({ id }) => id !== subject?.id || rule.child === "this",
  );
  const children = rule.child ? objects : [{ id: sharedIdOf(matched.match.framework), via: undefined }];
  effects.need(objects.map((object) => object.needs));
  if (children.length === 0) return;
  const isPlain = rule.child === undefined || rule.child === "this";
  const [parent] = objectsAmong(matched.evaluator, matched.items(rule.parent));
  const on = parent ? effects.pathOf(matched, parent) : isPlain ? ROOT_PATH : effects.pathOf(matched, subject);
  // In `app.use(cors(), router)`, the first argument is no prefix.
  const isMiddleware =
    rule.child === "rest" && matched.items(rule.prefix).every((value) => value.madeBy && value.is !== "text");
  const namespaces = rule.namespace ? namespacesOf(matched, rule.namespace) : undefined;
  for (const written of isMiddleware ? [EMPTY] : matched.texts(rule.prefix)) {
    const prefix = effects.textOf(written);
    const replaces = rule.replaces === true && matched.values(rule.prefix).length > 0;
    for (const { id, via } of children)
      effects.facts.push({
        is: "mount",
        ...foundAt(matched, subject),
        on,
        prefix,
        child: { id, via },
        replaces,
        namespaces,
        defaultVersions: rule.defaultVersion ? matched.names(rule.defaultVersion) : undefined,
        isRewrite: rule.isRewrite,
        isOwnPrefix: rule.isOwnPrefix,
        except: rule.except ? matched.names(rule.except) : undefined,
      });
  }
}

export function addFileMounts(
  effects: Effects,
  matched: MatchedCall,
  enters: Selector,
  subject: FrameworkObject | undefined,
): void {
  for (const value of matched.items(enters)) {
    const tail = value.is === "text" ? value.text.replace(/^.*(⟧|\.\.)\/?/, "") : "";
    if (supportFor(tail)?.id !== matched.match.framework.family) continue;
    const on = effects.pathOf(matched, subject);
    effects.facts.push({
      is: "mount",
      ...foundAt(matched, subject),
      on,
      prefix: "",
      child: { id: fileIdOf(tail) },
      replaces: true,
    });
  }
}

function addTree(
  effects: Effects,
  matched: MatchedCall,
  tree: NonNullable<MountRule["tree"]>,
  tables: Values,
  above: string,
  depth: number,
): void {
  const { evaluator } = matched;
  const on = effects.pathOf(matched, undefined);
  for (const table of depth > MAX_TREE_DEPTH ? [] : evaluator.items(tables)) {
    const [own] = table.is === "table" ? matched.along([table], tree.prefix).map(asText) : [];
    const prefix = `${above}/${own?.text ?? ""}`;
    for (const child of tree.classes.flatMap((steps) => matched.along([table], steps)))
      if (child.is === "class")
        effects.facts.push({
          is: "mount",
          ...foundAt(matched, undefined),
          on,
          prefix,
          child: { id: classIdOf(child.symbol) },
          replaces: false,
        });
    if (table.is === "table") addTree(effects, matched, tree, matched.along([table], tree.children), prefix, depth + 1);
  }
}
