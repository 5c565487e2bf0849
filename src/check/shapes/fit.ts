// Whether a call fits a signature, and an override its base.
import type { Argument, Call, Definition, Parameter, SignatureReader } from "../../languages/signatures.js";
import { clip, counted, holdsWord } from "../../model/words.js";

export interface Misfit {
  /** It completes "This call …". */
  readonly text: string;
  readonly isOfTypes?: boolean;
  readonly lacks?: readonly string[];
}

export interface Rules extends Pick<SignatureReader, "literalTypes"> {
  readonly ignoresExtras: boolean;
}

const byPosition = (parameters: readonly Parameter[]): Parameter[] =>
  parameters.filter(({ passedBy, isRest }) => passedBy !== "name" && !isRest);
const gathers = (parameters: readonly Parameter[], how: "name" | "position"): boolean =>
  parameters.some(({ passedBy, isRest }) => isRest && (passedBy === "name") === (how === "name"));
const missingKeys = (parameter: Parameter | undefined, { keys }: Argument): string[] =>
  parameter?.requiredKeys?.filter((key) => keys && !keys.includes(key)) ?? [];
const lacking = (names: readonly string[]): Misfit | undefined =>
  names.length > 0 ? { text: `lacks ${names.map((name) => `\`${name}\``).join(" and ")}`, lacks: names } : undefined;

/** `given` are the call's positional arguments, without a receiver. */
export function misfitOf(
  call: Call,
  given: readonly Argument[],
  definition: Definition,
  rules: Rules,
): Misfit | undefined {
  const { parameters, results } = definition;
  if (!parameters || (definition.isLiteral && !call.isLiteral)) return undefined;
  // An element's attributes are all that it passes, and a component need take none.
  if (call.isLiteral && given[0]) return lacking(missingKeys(parameters[0], given[0]));
  const places = byPosition(parameters);
  const allowsMore = rules.ignoresExtras || definition.ignoresExtras || gathers(parameters, "position");
  if (given.length > places.length && !allowsMore)
    return { text: `passes ${counted(given.length, "argument")}, which is ${given.length - places.length} too many` };
  const bound = new Map(places.slice(0, given.length).map((parameter, at) => [parameter, given[at] as Argument]));
  for (const [name, argument] of call.named) {
    const parameter = parameters.find((each) => each.name === name && each.passedBy !== "position" && !each.isRest);
    if (parameter && bound.has(parameter)) return { text: `passes \`${name}\` twice, by position and by name` };
    if (parameter) bound.set(parameter, argument);
    else if (!gathers(parameters, "name")) return { text: `passes \`${name}\`, which it does not take` };
  }
  const missing = [
    ...parameters.flatMap((each) => (each.isRequired && !bound.has(each) ? each.name : [])),
    ...[...bound].flatMap(([parameter, argument]) => missingKeys(parameter, argument)),
  ];
  if (missing.length > 0) return lacking(missing);
  if (results !== undefined && call.results !== undefined && results !== call.results)
    return { text: `takes ${counted(call.results, "result")} of the ${results} that it returns` };
  for (const [{ name, type = "" }, argument] of bound)
    if (refuses(type, argument, rules))
      return {
        text: `passes ${clip(argument.text.replace(/\s+/g, " "), 40)} for \`${name}\`, whose type is ${type}`,
        isOfTypes: true,
      };
  return undefined;
}

const isPrimitive = (type: string, { literalTypes }: Pick<Rules, "literalTypes">): boolean =>
  Object.values(literalTypes).some((types) => types.test(type));
const refuses = (type: string, { literal, keys }: Argument, rules: Rules): boolean =>
  isPrimitive(type, rules) && (literal ? !rules.literalTypes[literal].test(type) : keys !== undefined);

/** A call that is too short seems to lack the last parameter. If one was put in before that, it lacks the new one. */
export function blamingNew(misfit: Misfit, was: Definition, { parameters = [] }: Definition): Misfit {
  const fresh = parameters.filter(
    ({ name, isRequired }) => isRequired && !was.parameters?.some((old) => old.name === name),
  );
  const isShort = misfit.lacks?.length === fresh.length && parameters.some(({ name }) => misfit.lacks?.includes(name));
  return (isShort && lacking(fresh.map(({ name }) => name))) || misfit;
}

/** What is wrong with an old call that still has a valid number of arguments. */
export function driftOf(call: Call, given: readonly Argument[], was: Definition, is: Definition): Misfit | undefined {
  if (call.needsValue && is.isAsync && !was.isAsync && !is.wrappers)
    return { text: "does not await it, though it is now async" };
  const [before, after] = [byPosition(was.parameters ?? []), byPosition(is.parameters ?? [])];
  const hasSpare = given.length > after.length && !gathers(is.parameters ?? [], "position");
  for (const [at, { text, keys }] of given.entries()) {
    const [meant, met] = [before[at], after[at]];
    if (!meant || !met) continue;
    const dropped = keys?.find((key) => meant.keys?.includes(key) && met.keys?.includes(key) === false);
    if (dropped !== undefined) return { text: `passes \`${dropped}\`, which it no longer takes` };
    if (meant.name === met.name) continue;
    const place = after.findIndex(({ name }) => name === meant.name);
    // If only the names changed places, the edit may have made them fit the calls.
    const tookItsType = meant.type === after[place]?.type && meant.type !== met.type && given[place]?.text !== text;
    const hasMoved = place >= 0 && (text.match(/\w+$/)?.[0] === meant.name || tookItsType);
    if (hasMoved || (hasSpare && before.some(({ name }) => name === met.name)))
      return { text: `passes its argument for \`${meant.name}\` where \`${met.name}\` now is` };
  }
  return undefined;
}

/** A variable of a primitive type, in a file with this text, that went to a parameter which now has another type. */
export function retypingOf(
  given: readonly Argument[],
  { former, present }: Readonly<Record<"former" | "present", readonly Definition[]>>,
  text: string,
  reader: SignatureReader,
): Misfit | undefined {
  const typesAt = (definitions: readonly Definition[], at: number): string[] =>
    definitions.flatMap(({ parameters = [] }) => (parameters.length >= given.length && parameters[at]?.type) || []);
  for (const [at, { text: name }] of given.entries()) {
    const isDeclared = (type: string): boolean => holdsWord(text, `${type} ${name}`);
    const was = typesAt(former, at).find((type) => isPrimitive(type, reader) && isDeclared(type));
    const now = typesAt(present, at);
    if (was !== undefined && now.length > 0 && !now.includes(was))
      return { text: `passes the ${was} \`${name}\` where ${now[0]} is now wanted`, isOfTypes: true };
  }
  return undefined;
}

function rangeOf(parameters: readonly Parameter[]): { least: number; most: number } {
  const least = parameters.filter(({ isRequired }) => isRequired).length;
  return { least, most: parameters.some(({ isRest }) => isRest) ? Number.POSITIVE_INFINITY : parameters.length };
}

export function mayOverride(heir: Definition, base: Definition, reader: SignatureReader): boolean {
  if (!heir.parameters || !base.parameters || heir.wrappers !== base.wrappers) return true;
  const [own, wanted] = [rangeOf(heir.parameters), rangeOf(base.parameters)];
  if (reader.overrides === "no more") return own.least <= wanted.most;
  if (reader.overrides === "some call") return own.least <= wanted.most && own.most >= wanted.least;
  if (reader.overrides === "all calls") return own.least <= wanted.least && own.most >= base.parameters.length;
  const differs = ({ type = "" }: Parameter, at: number): boolean => {
    const other = base.parameters?.[at]?.type ?? "";
    return type !== other && isPrimitive(type, reader) && isPrimitive(other, reader);
  };
  return (
    heir.parameters.length === base.parameters.length && heir.results === base.results && !heir.parameters.some(differs)
  );
}

/** As in `(items, tax?, ...more)`. */
export function parameterList({ parameters = [] }: Definition): string {
  const shown = parameters.map(({ name, isRequired, isRest }) =>
    isRest ? `...${name.replace(/^\.+/, "")}` : isRequired ? name : `${name}?`,
  );
  return `(${clip(shown.join(", "), 120)})`;
}

/** The same for two versions if callers and heirs cannot tell them apart. */
export const shapeOf = (definitions: readonly Definition[]): string =>
  JSON.stringify(definitions, (key, value: unknown) => (key === "line" ? undefined : value));
