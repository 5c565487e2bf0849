/**
 * Makes questions from the oracle's outline and calls alone. Each has `required` answers, and `allowed` ones that
 * count neither way, because tools differ on them by design and not by mistake.
 *
 * - definition: the declaration. The question gives only a name, since its file would give the answer away.
 * - callers: each function with a call whose target is the subject. Allowed are those that may reach it: callers of a
 *   method above or below it, such a method itself, and callers of its name where the oracle has no answer.
 * - implementors: the direct subtypes. Their own subtypes are allowed.
 * - overrides: the nearest overriding methods. Those that override them in turn are allowed.
 *
 * A subject is one that its name picks out, so that no tool has to guess which is meant.
 */
import { createHash } from "node:crypto";

export const QUESTION_KINDS = ["definition", "callers", "implementors", "overrides"];

/** The longest list that every contender can give in one reply. */
export const MOST_ANSWERS = 40;

/** Gives up to `count` questions of each kind. A larger count keeps the questions of a smaller one. */
export function makeQuestions(outline, sitesByFile, { count, seed }) {
  const truths = createTruths(outline, sitesByFile);
  const subjects = distinctBy(outline.all, ({ key }) => key).filter(
    ({ kind, isNested }) => kind !== "other" && !isNested,
  );
  return QUESTION_KINDS.flatMap((kind) => {
    const questions = [];
    for (const subject of shuffled(subjects, `${seed} ${kind}`)) {
      if (questions.length === count) break;
      const truth = isOnlyOfItsName(subject, outline.in(subject.file)) && truths[kind](subject);
      if (!truth) continue;
      const required = [...new Set(truth.required)];
      const allowed = [...new Set(truth.allowed)].filter((key) => !required.includes(key));
      if (required.length === 0 || required.length + allowed.length > MOST_ANSWERS) continue;
      const { name, owner, fullName, file } = subject;
      const asked = { kind, name, owner, fullName, file: kind === "definition" ? undefined : file };
      questions.push({ asked, subject, required, allowed });
    }
    return questions;
  });
}

const distinctBy = (items, keyOf) => [...new Map(items.map((item) => [keyOf(item), item])).values()];

export function shuffled(subjects, seed) {
  return subjects
    .map((subject) => ({ subject, lot: createHash("sha256").update(`${seed} ${subject.key}`).digest("hex") }))
    .sort((first, second) => first.lot.localeCompare(second.lot))
    .map(({ subject }) => subject);
}

const isOnlyOfItsName = ({ key, name, owner }, declarations) =>
  !declarations.some((other) => other.key !== key && other.name === name && (!owner || other.owner === owner));

function createTruths(outline, sitesByFile) {
  const keysAt = (file, line, name) =>
    outline
      .declaredAt({ file, line })
      .filter((declaration) => declaration.name === name)
      .map(({ key }) => key);
  const links = outline.all.flatMap(({ key, bases }) =>
    bases.flatMap(({ file, line, name, optional }) =>
      keysAt(file, line, name).map((above) => ({ below: key, above, optional })),
    ),
  );
  const calls = Object.entries(sitesByFile).flatMap(([file, sites]) =>
    sites.flatMap(({ line, name, answered, targets }) => {
      const caller = outline.callerAt({ file, line });
      const known = targets.flatMap(({ alternatives = [], ...target }) =>
        [target, ...alternatives].flatMap((one) =>
          one.lines
            .flatMap((declared) => keysAt(one.file, declared, one.name))
            .map((callee) => ({ caller, callee, optional: one.optional || alternatives.length > 0 })),
        ),
      );
      return answered ? known : [...known, { caller, callee: `unknown ${name}`, optional: true }];
    }),
  );
  const [linksTo, linksFrom, callsTo] = [lookUp(links, "above"), lookUp(links, "below"), lookUp(calls, "callee")];
  const allBelow = (key) => reachedFrom(key, (next) => linksTo(next).map(({ below }) => below));
  const allAbove = (key) => reachedFrom(key, (next) => linksFrom(next).map(({ above }) => above));
  const isCertain = ({ optional }) => !optional;
  const below = ({ key }) => ({
    required: linksTo(key)
      .filter(isCertain)
      .map((link) => link.below),
    allowed: allBelow(key),
  });
  return {
    definition: (subject) => isOnlyOfItsName(subject, outline.all) && { required: [subject.key], allowed: [] },
    callers: ({ key, kind, name }) => {
      const relatives = [...allAbove(key), ...allBelow(key)];
      const possible = [key, ...relatives, `unknown ${name}`].flatMap(callsTo);
      return (
        kind !== "type" && {
          required: callsTo(key)
            .filter(isCertain)
            .map(({ caller }) => caller),
          allowed: [...possible.map(({ caller }) => caller), ...relatives],
        }
      );
    },
    implementors: (subject) => subject.kind === "type" && below(subject),
    overrides: (subject) => subject.kind === "method" && below(subject),
  };
}

function lookUp(items, field) {
  const groups = new Map(items.map((item) => [item[field], []]));
  for (const item of items) groups.get(item[field]).push(item);
  return (value) => groups.get(value) ?? [];
}

function reachedFrom(start, stepsFrom) {
  const reached = new Set([start]);
  for (const key of reached) for (const next of stepsFrom(key)) reached.add(next);
  return [...reached].slice(1);
}
