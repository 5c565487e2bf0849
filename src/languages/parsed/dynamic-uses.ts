import { type DynamicUse, takesWholeKey } from "../../model/facts.js";
import type { Expression, Lookup } from "../../syntax/parsed-file.js";
import { isNamed, NO_FLAGS, type ParsedFile, TYPE_KINDS } from "../../syntax/parsed-file.js";
import { declarationsOf, type Meaning, onlyDeclarationOf } from "./meaning.js";
import type { Resolver } from "./resolver.js";
import type { Judged } from "./site-targets.js";

type Reach = Pick<DynamicUse, "reaches" | "target">;

const ANY_NAME = { name: undefined, prefix: "", isCall: false, flags: NO_FLAGS };

/** What a file reaches without naming it: by a lookup, or by using a module as a value. */
export function dynamicUsesIn(file: ParsedFile, judged: readonly Judged[], resolver: Resolver): DynamicUse[] {
  const loaded = (resolver.rules.loadedBlindly?.(file) ?? []).flatMap(({ module, from = file.path, line, takes }) =>
    exportsOf(module, ANY_NAME, resolver)
      .filter(({ reaches, target = "" }) => reaches !== "symbol" || takes(target))
      .map((reach) => ({ ...reach, from, line, prefix: "", isCall: false })),
  );
  const usesOf = (lookup: Lookup): DynamicUse[] => {
    const { from = file.path, line, prefix, isCall } = lookup;
    return reachOf(lookup, file, resolver).map((reach) => ({ ...reach, from, line, prefix, isCall }));
  };
  const lookedUp = file.lookups.flatMap(usesOf);
  const handedOn = modulesAsValues(file, judged, resolver).flatMap(usesOf);
  // An engine follows a module that is a value, and nothing that is looked up or loaded by a computed name.
  for (const { reaches, target = "" } of handedOn)
    if (reaches === "export list") resolver.reader.dependOn(takesWholeKey(target), false);
  return [...lookedUp, ...handedOn, ...loaded];
}

/** Whoever is handed a module, as in `register(handlers)`, can look up any of its names. */
function modulesAsValues(file: ParsedFile, judged: readonly Judged[], resolver: Resolver): Lookup[] {
  const { rules } = resolver;
  if (!rules.takeWhole) return [];
  const receivers = new Set<number>();
  const note = (receiver: Expression | undefined): unknown =>
    receiver && isNamed(receiver) && receivers.add(receiver.offset);
  for (const { receiver } of file.lookups) note(receiver);
  for (const {
    site: { expression },
  } of judged)
    if (expression.is === "member" && expression.name !== rules.memberWithAllNames) note(expression.receiver);
  const isModule = ({ site: { expression }, meaning }: Judged): boolean => {
    // A local holds a module after `plugin = import_module("plugins.csv")`.
    const isHolder = rules.heldBy && (meaning.is === "local" || onlyDeclarationOf(meaning)?.kind === "variable");
    if ((!isHolder && meaning.is !== "module") || receivers.has(expression.offset) || expression.flags.has("inText"))
      return false;
    return !isHolder || resolver.valueOf(expression).is === "module";
  };
  return judged
    .filter(isModule)
    .map(({ site: { expression, from, line } }) => ({ ...ANY_NAME, receiver: expression, from: from?.id, line }));
}

function reachOf(lookup: Lookup, file: ParsedFile, resolver: Resolver): Reach[] {
  const { receiver, name, prefix, isCall, flags } = lookup;
  if (!receiver) return exportsOf(file, lookup, resolver);
  if (flags.has("onlyIfCalled") && !isCall && receiver.is !== "self") return [];
  const reachIn = (value: Meaning): Reach[] => {
    if (value.is === "module") return exportsOf(value.key, lookup, resolver);
    if (value.is === "either") return value.options.flatMap(reachIn);
    if (name !== undefined || flags.has("onlyModules") || (value.is === "outside" && value.sure)) return [];
    const types =
      value.is === "instance" ? [value.of] : declarationsOf(value).filter(({ kind }) => TYPE_KINDS.has(kind));
    const members = types.map(({ id }): Reach => ({ reaches: "members", target: id }));
    // Where a written type is only a hint, the prefix is the better sign.
    const mayBeAny = types.length === 0 ? isCall || prefix !== "" : !value.sure && prefix !== "";
    return mayBeAny ? [...members, { reaches: "unknown" }] : members;
  };
  return reachIn(resolver.valueOf(receiver));
}

function exportsOf(
  module: string | ParsedFile,
  { name, prefix }: Pick<Lookup, "name" | "prefix">,
  resolver: Resolver,
): Reach[] {
  return (resolver.rules.takeWhole?.(module) ?? []).flatMap(({ path, scope }): Reach[] => [
    ...(name === undefined ? [{ reaches: "export list", target: path } as const] : []),
    ...[...scope.bindings.keys()]
      .filter((each) => (name === undefined ? each.startsWith(prefix) : each === name))
      .flatMap((each) => resolver.boundIn(scope, each, "value") ?? [])
      .flatMap(declarationsOf)
      .map(({ id }): Reach => ({ reaches: "symbol", target: id })),
  ]);
}
