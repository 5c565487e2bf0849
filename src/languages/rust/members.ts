import { type Declaration, isNamed, type MemberExpression } from "../../syntax/parsed-file.js";
import {
  allOf,
  declared,
  doubting,
  type Meaning,
  NOT_KNOWN,
  OUTSIDE,
  onlyDeclarationOf,
  originsOfMember,
  PROBABLY_OUTSIDE,
  withOrigins,
  wordSet,
} from "../parsed/meaning.js";
import type { Resolver } from "../parsed/resolver.js";

/** Methods of standard traits that take their receiver by value, and so can win over a type's own. */
export const TRAIT_METHODS = wordSet(`
  all any chain clone cloned cmp collect count enumerate eq filter find flatten fold for_each into into_iter last map max
  min partition position product rev skip sum take to_owned to_string try_into zip`);

/** Only a type's own fields and methods are settled here. Which trait's method is meant takes type inference. */
export function memberOfType(receiver: Meaning, member: MemberExpression, resolver: Resolver): Meaning | undefined {
  const { name, space, flags } = member;
  const isDotted = flags.has("dot");
  // The project can add a trait's methods to any type of a dependency.
  if (receiver.is === "outside") {
    const meaning = receiver.sure && !receiver.by && !isDotted && !/^[a-z]/.test(name) ? OUTSIDE : PROBABLY_OUTSIDE;
    return isDotted ? meaning : withOrigins(meaning, originsOfMember(receiver, name));
  }
  const holder = holderOf(receiver, member, resolver);
  const type = typeOf(holder);
  if (!type) return undefined;

  const isField = isDotted && (space !== "function" || flags.has("field"));
  const isOfTrait = !isDotted && type.kind === "trait";
  const own = resolver.hierarchy
    .ownMembers(type, name, isField ? "value" : space)
    .filter(({ kind, extension }) => isOfTrait || (kind === "field" && !extension) === isField);
  if (own.length === 0)
    return isField ? NOT_KNOWN : doubting(resolver.hierarchy.member(type, name, space, true), false);
  const inherent = own.filter(({ extension }) => !extension?.bases.length);
  // A trait's method that takes its receiver by value comes before an own one that borrows it.
  if (inherent.length === 0 || (isDotted && own.length > inherent.length)) return declared(own, false);
  const isSettled = holder.sure && !isOfTrait && !(isDotted && !isField && TRAIT_METHODS.has(name));
  // Namesakes are variants for a `cfg`, unless they belong to different type arguments.
  return (type.signature.includes("<") ? declared : allOf)(inherent, isSettled);
}

function holderOf(receiver: Meaning, { flags, receiver: written }: MemberExpression, resolver: Resolver): Meaning {
  // In `Shape::Line { length }` the field is the variant's.
  if (flags.has("dot") && isNamed(written) && written.space === "type") return resolver.meaningOf(written);
  return receiver.is === "many" && receiver.isPointer ? doubting(receiver.of, false) : receiver;
}

function typeOf(holder: Meaning): Declaration | undefined {
  if (holder.is === "instance") return holder.of;
  const named = onlyDeclarationOf(holder);
  return named?.flags.has("alias") || named?.kind === "namespace" ? undefined : named;
}
