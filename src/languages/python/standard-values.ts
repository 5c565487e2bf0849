import { type Expression, isNamed, NOTHING, type Typed } from "../../syntax/parsed-file.js";
import { onlyDeclarationOf, originsOf } from "../parsed/meaning.js";
import type { Resolver } from "../parsed/resolver.js";
import { changesIn, homeOf } from "./details.js";
import { localsOf } from "./locals.js";

const BUILT_IN_MAKERS = /^(str|bytes|list|sorted|dict|set|frozenset|tuple|open)$/;
/** Each gives an object whose class is the standard library's, and has no members but that class's. */
const STANDARD_MAKERS =
  /^(pathlib\/\w*Path|io\/(String|Bytes)IO|logging\/getLogger|re\/compile|decimal\/Decimal|datetime\/(date|datetime|time|timedelta)|collections\/(defaultdict|deque|OrderedDict|Counter))$/;

/** Whether a value is a string, a list, a path or the like for certain, as `names` is after `names = []`. */
export function isStandard(value: Expression, resolver: Resolver): boolean {
  if (value.is !== "name") return isMade(value, resolver);
  const meaning = resolver.meaningOf(value);
  const variable = meaning.sure ? onlyDeclarationOf(meaning) : undefined;
  const writes: readonly (Typed & { readonly flags?: ReadonlySet<string> })[] | undefined =
    meaning.is === "local"
      ? localsOf(value)
      : variable?.kind === "variable"
        ? [variable, ...(variable.rewrites ?? [])]
        : undefined;
  const isEachMade = writes?.every(
    ({ value: given, flags }) => flags?.has("gathers") || (given && isMade(given, resolver)),
  );
  if (!isEachMade) return false;
  const { narrowed, written } = changesIn(resolver.reader.fileAround(value.scope));
  const isWritten =
    written.has(value.name) ||
    (variable && changesIn(resolver.reader.fileAround(variable.scope)).written.has(variable.name));
  return !isWritten && !narrowed.get(homeOf(value.scope))?.has(value.name);
}

function isMade(value: Expression, resolver: Resolver): boolean {
  if (value.is === "literal") return value !== NOTHING;
  if (value.is !== "call") return value.is === "tuple" || value.is === "many";
  const maker = isNamed(value.inner) ? value.inner : undefined;
  const meaning = maker && resolver.meaningOf(maker);
  if (!maker || meaning?.is !== "outside" || !meaning.sure) return false;
  const origins = originsOf(meaning);
  return origins.length > 0
    ? origins.every(({ path }) => STANDARD_MAKERS.test(path))
    : maker.is === "name" && BUILT_IN_MAKERS.test(maker.name);
}
