// What a name, a member or an import stands for: by the writes that reach it, or by the graph's edge.

import { folderOf } from "../../model/paths.js";
import { BLANK, type FlowImport, type Member, type Name, writesSeenBy } from "../../syntax/flow/flow.js";
import { CUE } from "../cues.js";
import { afterChanges } from "./changes.js";
import { lastingWrites } from "./conditions.js";
import type { Evaluation } from "./evaluation.js";
import { gather } from "./gather.js";
import { type CallContext, isKnown, needsOf, ROOT, unknown, unknownValue, type Values } from "./values.js";

export const TYPE_KINDS = /^(class|struct|interface|trait|enum|type)$/;

function rulePathOf(evaluator: Evaluation, module: string): string {
  return evaluator.language.rulePathOf?.(module) ?? module;
}

export function valuesOfName(evaluator: Evaluation, name: Name, context: CallContext): Values {
  const writes = writesSeenBy(name);
  const isImported = writes.every(({ value }) => (value.is === "member" ? value.of : value).is === "import");
  const { flow } = name.scope;
  const targets = (isImported ? evaluator.inputs.targetsOf(name) : []).filter(({ kind }) =>
    name.isType ? TYPE_KINDS.test(kind) : kind !== "namespace",
  );
  if (name.receiver && writes.length === 0 && targets.some(({ kind }) => !TYPE_KINDS.test(kind)))
    return valuesOfMember(evaluator, { ...name, is: "member", of: name.receiver, flow }, context);
  const written = (): Values =>
    gather(lastingWrites(evaluator, writes, context), ({ value, routine }) =>
      evaluator.values(value, routine || context.turn ? context : ROOT),
    );
  if (
    targets.length > 0 &&
    !writes.some(
      ({ value }) =>
        value.is === "import" &&
        evaluator.inputs.importTarget(flow.path, value.module) === null &&
        !evaluator.language.isQualifiedName?.(value.module),
    )
  )
    return gather(targets, (target) => evaluator.ofSymbol(target));
  if (writes.length === 1 && writes[0]?.value === BLANK) return unknown(name.name);
  if (writes.length > 0)
    return withHint(
      afterChanges(evaluator, name, writes.length > 1 ? withoutPlaceholders(written()) : written(), context),
      name.name,
    );
  const homes = ["", ...flow.wildcards.map((module) => `${rulePathOf(evaluator, module)}.`)];
  return homes.map((home) => ({ is: "external", path: home + name.name, mayBeInternal: true }));
}

export function valuesOfMember(evaluator: Evaluation, member: Member, context: CallContext): Values {
  const held = evaluator.values(member.of, context);
  // A table of methods may get further members from a framework, so the graph is asked about `this.$root.x`.
  const isOfSelf = member.of.is === "member" && member.of.of.is === "self";
  const receivers = held.length === 0 && isOfSelf ? unknown() : held;
  let byGraph: Values | undefined;
  const values = gather(receivers, (receiver): Values => {
    const isVague = receiver.is === "unknown" || (receiver.is === "external" && receiver.mayBeInternal);
    const own = evaluator.memberOf(receiver, member.name);
    const isOpen = isVague || (member.of.is === "self" && !own.some(isKnown));
    if (isOpen && evaluator.frameworks.injects(member.name, member.flow.path))
      return [{ is: "external", path: member.name }];
    // What the receiver holds comes first. The graph's edge only leads to the member's declaration.
    if (!isVague && own.some((value) => value.is !== "unknown"))
      return receiver.is === "external" ? [...own, ...extensionsOf(evaluator, member)] : own;
    if (receiver.is === "table" && (own.length > 0 || member.of.is !== "self")) return own;
    // What a global holds is known only at run time, whatever is declared of it.
    if (receiver.is === "external" && evaluator.language.globalObject?.test(receiver.path)) return own;
    const isSaid = byGraph !== undefined;
    byGraph ??= gather(evaluator.inputs.targetsOf(member), (target) =>
      // A field's blank default says nothing of what this receiver holds.
      evaluator.ofSymbol(target).filter((value) => target.kind !== "field" || value.is !== "text" || value.text !== ""),
    ).filter((value) => isKnown(value) || value.is === "external");
    if (byGraph.length === 0) return own;
    return [...(isSaid ? [] : byGraph), ...(receiver.is === "instance" ? own.filter(needsOf) : [])];
  });
  return withHint(values, member.name);
}

/** The project's extension methods that a member of a dependency's object may be. */
function extensionsOf(evaluator: Evaluation, member: Member): Values {
  if (!evaluator.language.hasExtensions) return [];
  return gather(evaluator.inputs.targetsOf(member), (target) => evaluator.ofSymbol(target)).filter(
    (value) => value.is === "function" && evaluator.routinesOf(value).some(({ extensionIn }) => extensionIn),
  );
}

export function valuesOfImport(evaluator: Evaluation, { module, name, flow }: FlowImport): Values {
  const target = evaluator.inputs.importTarget(flow.path, module);
  if (target && evaluator.language.hasExports) {
    if ((evaluator.inputs.source(target)?.cues ?? 0) & CUE.stubs)
      return [{ is: "external", path: `${folderOf(target)}/stubs.${name ?? "module"}` }];
    return name === undefined
      ? [
          { is: "module", path: target },
          ...evaluator.memberOf({ is: "module", path: target }, "default").filter(isKnown),
        ]
      : evaluator.memberOf({ is: "module", path: target }, name);
  }
  const path = [rulePathOf(evaluator, module), name === "default" ? undefined : name].filter(Boolean).join(".");
  return [{ is: "external", path, mayBeInternal: target !== null || module.startsWith(".") }];
}

/** Ignores `let client;` and `client = None` if a real value is assigned elsewhere. */
const withoutPlaceholders = (values: Values): Values =>
  values.some(isKnown) ? values.filter((value) => value.is !== "unknown" || value.needs || value.hint) : values;

/** Keeps the names of an unknown value: `ordersUrl` may tell which service a request goes to. */
function withHint(values: Values, name: string): Values {
  return values.map((value) =>
    value.is === "unknown" && !value.hint.startsWith("$") && !value.hint.endsWith(name)
      ? unknownValue(`${value.hint} ${name}`, value.needs, value.madeBy, value.givenName)
      : value,
  );
}
