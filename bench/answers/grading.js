/**
 * Grades the entries that a reader takes from a reply: `{ file, line }`, with line 0 for a file, or a bare `{ name }`.
 *
 * The reader is as kind to every tool. It passes over what is plainly not asked for, such as a function in a list of
 * subtypes, a method of another name among overrides, or a file that the oracle does not read. An entry that a reply
 * itself does not claim as an answer is `hedged`: it counts when it is right, and never against.
 */
export const TEST_PATH = /(^|\/)(tests?|__tests__|spec)\/|(^|\/)(test_[^/]*|conftest\.py)$|[._](test|spec)\.\w+$/i;

export function gradeAnswer(outline, question, entries) {
  const { required, allowed } = question;
  const given = entries.map((entry) => ({ ...entry, keys: keysOf(outline, question, entry) }));
  const found = new Set(given.flatMap(({ keys }) => keys));
  const isAcceptable = (key) => required.includes(key) || allowed.includes(key);
  const wrong = given.filter(({ keys, hedged }) => !hedged && keys.length > 0 && !keys.some(isAcceptable));
  const verdicts = {
    correct: required.filter((key) => found.has(key)),
    missed: required.filter((key) => !found.has(key)),
    false: [...new Set(wrong.map(({ keys }) => keys[0]))],
  };
  // One peer leaves tests out of its lists on purpose. A key begins with its file.
  const isOutsideTests = (key) => !TEST_PATH.test(key.split(" ")[0]);
  return { ...verdicts, f1: f1Of(verdicts, () => true), f1OutsideTests: f1Of(verdicts, isOutsideTests) };
}

function f1Of(verdicts, isCounted) {
  const [correct, missed, wrong] = ["correct", "missed", "false"].map((one) => verdicts[one].filter(isCounted).length);
  return correct + missed === 0 ? undefined : (2 * correct) / (2 * correct + missed + wrong);
}

function keysOf(outline, { asked, subject }, entry) {
  const places = entry.name ? outline.all.filter(({ name }) => name === entry.name) : [entry];
  if (asked.kind === "callers")
    return places.filter(({ file }) => outline.covers(file)).map((at) => outline.callerAt(at));
  const isOfInterest = {
    definition: ({ name }) => name === subject.name,
    implementors: ({ kind, key }) => kind === "type" && key !== subject.key,
    overrides: ({ kind, name, key }) => kind === "method" && name === subject.name && key !== subject.key,
  }[asked.kind];
  return places
    .flatMap((place) => outline.declaredAt(place))
    .filter(isOfInterest)
    .map(({ key }) => key);
}
