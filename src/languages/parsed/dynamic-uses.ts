import type { DynamicUse } from "../../model/facts.js";
import type { Parse } from "../../syntax/parse.js";
import type { Lookup, Site } from "../../syntax/parsed-file.js";
import { isNamed, NO_FLAGS, type ParsedFile, TYPE_KINDS } from "../../syntax/parsed-file.js";
import { declarationsOf, type Meaning, onlyDeclarationOf } from "./meaning.js";
import type { Resolver } from "./resolver.js";

type Reach = Pick<DynamicUse, "reaches" | "target">;

const ANY_NAME = { name: undefined, prefix: "", isCall: false, flags: NO_FLAGS };

/** What a file reaches without naming it: by a lookup, or by using a module as a value. */
export function dynamicUsesIn(parse: Parse, resolver: Resolver): DynamicUse[] {
  const { file } = parse;
  const loaded = (resolver.rules.loadedBlindly?.(file) ?? []).flatMap(({ module, from = file.path, line, takes }) =>
    exportsOf(module, ANY_NAME, resolver)
      .filter(({ reaches, target = "" }) => reaches !== "symbol" || takes(target))
      .map((reach) => ({ ...reach, from, line, prefix: "", isCall: false })),
  );
  const lookedUp = [...file.lookups, ...modulesAsValues(parse, resolver)].flatMap((lookup) => {
    const { from = file.path, line, prefix, isCall } = lookup;
    return reachOf(lookup, file, resolver).map((reach) => ({ ...reach, from, line, prefix, isCall }));
  });
  return [...lookedUp, ...loaded];
}

/** Whoever is handed a module, as in `register(handlers)`, can look up any of its names. */
function modulesAsValues({ file, sites }: Parse, resolver: Resolver): Lookup[] {
  const { rules } = resolver;
  if (!rules.takeWhole) return [];
  const members = sites.flatMap(({ expression }) =>
    expression.is === "member" && expression.name !== rules.memberWithAllNames ? expression : [],
  );
  const receivers = new Set(
    [...file.lookups, ...members].map(({ receiver }) => receiver && isNamed(receiver) && receiver.offset),
  );
  // A local holds a module after `plugin = import_module("plugins.csv")`.
  const isModule = (expression: Site["expression"]): boolean => {
    const meaning = expression.flags.has("inText") ? undefined : resolver.meaningOf(expression);
    const isHolder = meaning?.is === "local" || (meaning && onlyDeclarationOf(meaning)?.kind === "variable");
    return (isHolder && resolver.rules.heldBy ? resolver.valueOf(expression) : meaning)?.is === "module";
  };
  return sites
    .filter(({ expression }) => !receivers.has(expression.offset) && isModule(expression))
    .map(({ expression, from, line }) => ({ ...ANY_NAME, receiver: expression, from: from?.id, line }));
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
