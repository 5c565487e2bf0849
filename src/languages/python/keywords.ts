// What the keyword of an argument names: `total` in `Order(total=1)` is a field, and in `add(total=1)` a parameter.
import {
  type Binding,
  type Declaration,
  declarationsIn,
  isNamed,
  type MemberExpression,
  scopesAround,
} from "../../syntax/parsed-file.js";
import { declared, doubting, type Meaning, NOT_KNOWN, onlyDeclarationOf } from "../parsed/meaning.js";
import type { Resolver } from "../parsed/resolver.js";
import { hasForeignBase, resolutionOrder } from "./resolution-order.js";

/** These copy their first argument, with other values for some of its fields. */
export const COPYING_CALLS = /^(replace|evolve)$/;
const COPYING_METHODS = /^(_replace|model_construct)$/;
const RECORD_DECORATORS = /^((pydantic\.)?dataclasses\.dataclass|attrs?\.(s|attrs|define|frozen|mutable|dataclass))$/;
const RECORD_BASES = /^(NamedTuple|TypedDict|BaseModel|BaseSettings|SQLModel)$/;
const PARAMETER: Meaning = { is: "local", holds: {}, sure: true };

export function keywordMeaning({ receiver: call, name }: MemberExpression, resolver: Resolver): Meaning {
  if (call.is !== "call" || !isNamed(call.inner)) return NOT_KNOWN;
  const { inner: callee } = call;
  const meaning = resolver.meaningOf(callee);
  const named = onlyDeclarationOf(meaning);
  const target = named && (resolver.rules.aliased?.(named) ?? named);
  if (target?.kind === "class") return doubting(setByConstructor(target, name, resolver), meaning.sure);
  if (target) return meaning.sure && hasParameter(target, name) ? PARAMETER : NOT_KNOWN;
  const isMethod = callee.is === "member" && COPYING_METHODS.test(callee.name);
  const original = isMethod ? callee.receiver : COPYING_CALLS.test(callee.name) && call.arguments?.[0]?.value;
  const value = original ? resolver.valueOf(original) : NOT_KNOWN;
  const type = value.is === "instance" ? value.of : onlyDeclarationOf(value);
  return (type?.kind === "class" && declared(fieldsOf(type, name, resolver), false)) || NOT_KNOWN;
}

const isInBody = (each: Binding): each is Declaration =>
  each.is === "declaration" && each.kind === "field" && !each.flags.has("onSelf");

/** The nearest field of a name that a class's body declares. */
export function fieldsOf(type: Declaration, name: string, resolver: Resolver): Declaration[] {
  for (const each of resolutionOrder(type, resolver)) {
    const field = typeof each !== "string" && each.inner?.bindings.get(name)?.find(isInBody);
    if (field) return [field];
  }
  return [];
}

function setByConstructor(type: Declaration, name: string, resolver: Resolver): Meaning {
  const order = resolutionOrder(type, resolver);
  const madeFromFields = order.findIndex((each) =>
    typeof each === "string"
      ? RECORD_BASES.test(each)
      : decoratorsOf(each).some((path) => RECORD_DECORATORS.test(path)),
  );
  const written = order
    .slice(0, madeFromFields < 0 ? undefined : madeFromFields + 1)
    .flatMap((each) => (typeof each === "string" ? [] : declarationsIn(each.inner, "__init__")))[0];
  if (written && hasParameter(written, name)) return doubting(PARAMETER, !hasForeignBaseBefore(order, written));
  const fields = fieldsOf(type, name, resolver);
  if (madeFromFields >= 0) {
    // attrs drops the underscore of a private field.
    const found =
      fields.length > 0 ? declared(fields, !written) : declared(fieldsOf(type, `_${name}`, resolver), false);
    return found ?? NOT_KNOWN;
  }
  // A base or a decorator that cannot be read mostly does the same, as those of Django and SQLAlchemy do.
  const mayTakeFields = written || type.decorators.length > 0 || hasForeignBase(type, /^/, resolver);
  return (mayTakeFields && declared(fields, false)) || NOT_KNOWN;
}

const hasForeignBaseBefore = (order: readonly (Declaration | string)[], { owner }: Declaration): boolean =>
  order.find((each) => typeof each === "string" || each === owner) !== owner;

/** `**options` binds a name too, and is no parameter that a keyword can name. */
const hasParameter = ({ inner, signature }: Declaration, name: string): boolean =>
  !!inner?.bindings.get(name)?.some((each) => each.is === "local" && each.flags.has("parameterName")) &&
  !signature.includes(`*${name}`);

/** Its decorators by their full names: `@define` is `attrs.define` after `from attrs import define`. */
function decoratorsOf({ decorators, scope }: Declaration): string[] {
  return decorators.flatMap((text) => {
    const [top = "", ...rest] = text.match(/[\w.]+/)?.[0].split(".") ?? [];
    const entry = scopesAround(scope).flatMap(({ bindings }) => bindings.get(top) ?? [])[0];
    if (entry?.is !== "import") return [];
    return [entry.flags.has("bindsRoot") ? top : entry.path, entry.member ?? [], rest].flat().join(".");
  });
}
