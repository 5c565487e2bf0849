// In Vue's Options API, `this` and the template see the `methods` and `computed` of a component and of its mixins.
import { SyntaxKind as Kind } from "typescript/ast";
import { templateStartIn } from "../components/addendum.js";
import { readMarkup } from "../components/markup.js";
import { camelCase } from "../components/template-uses.js";
import type { Questions } from "../resolve/questions.js";
import { declaredName, dottedName, isFunctionKind, type SyntaxNode, unwrap } from "../syntax/nodes.js";
import { entriesOf } from "./tables.js";
import { entryNamed, writtenValuesOf } from "./written-values.js";

const GROUPS = ["methods", "computed"];
const OPTIONS = [...GROUPS, "mixins", "extends"];
const DEFINES_COMPONENT = /^(define(Nuxt)?Component|\w+\.extend)$/;
/** Mixins can include each other. */
const MAX_MIXINS = 4;

/** What `this.name` or `this.$refs.dialog.name` stands for. */
export function optionsNamed(receiver: SyntaxNode, name: string, questions: Questions): SyntaxNode[] {
  const value = unwrap(receiver);
  const isRef = value?.expression?.name?.text === "$refs";
  const self = isRef ? value.expression?.expression : value;
  if (self?.kind !== Kind.ThisKeyword) return [];
  const own = optionsAround(self, questions);
  const components = isRef ? own.flatMap((each) => componentsAt(value?.name?.text, each, questions)) : own;
  return components.flatMap((options) => membersOf(options, name, questions, MAX_MIXINS));
}

function optionsAround(self: SyntaxNode, questions: Questions): SyntaxNode[] {
  const file = self.getSourceFile();
  if (self.pos >= templateStartIn(questions.placeOf(self).path, file.text)) {
    const exported = file.forEachChild((statement) => statement.kind === Kind.ExportAssignment && statement);
    return exported ? optionsIn(exported.expression, questions) : [];
  }
  let at = self;
  while (at !== file && (!isFunctionKind(at.kind) || at.kind === Kind.ArrowFunction)) at = at.parent;
  // A watcher's `handler` lies three objects deep.
  for (
    at = at.parent;
    at?.kind === Kind.ObjectLiteralExpression || at?.kind === Kind.PropertyAssignment;
    at = at.parent
  )
    if (OPTIONS.some((option) => entryNamed(at, option)) || at.parent.kind === Kind.ExportAssignment) return [at];
  return [];
}

function optionsIn(expression: SyntaxNode | undefined, questions: Questions): SyntaxNode[] {
  return writtenValuesOf(expression, questions).flatMap((value) =>
    DEFINES_COMPONENT.test(dottedName(value.expression) ?? "") ? (value.arguments?.at(0) ?? []) : value,
  );
}

/** A component's own member hides a mixin's, and a later mixin's an earlier one's. */
function membersOf(options: SyntaxNode, name: string, questions: Questions, steps: number): SyntaxNode[] {
  const optionOf = (option: string): SyntaxNode | undefined => {
    const entry = entryNamed(options, option);
    return entry?.initializer ?? entry;
  };
  const own = GROUPS.flatMap((group) => entriesOf(optionOf(group), questions)).filter((entry) => entry.name === name);
  if (own.length > 0 || steps === 0) return own.map(({ value }) => value);
  const bases = [optionOf("extends"), ...entriesOf(optionOf("mixins"), questions).map(({ value }) => value)];
  const inherited = bases
    .flatMap((base) => optionsIn(base, questions))
    .map((base) => membersOf(base, name, questions, steps - 1));
  return inherited.findLast((members) => members.length > 0) ?? [];
}

/** The components that the template marks with `ref="dialog"`. */
function componentsAt(ref: string | undefined, options: SyntaxNode, questions: Questions): SyntaxNode[] {
  const text = questions.program.addendumOf(questions.placeOf(options).path)?.text ?? "";
  const names = readMarkup(text, "vue")
    .tags.filter(({ attributes }) => attributes.some(({ name, value }) => name.text === "ref" && value?.text === ref))
    .flatMap(({ name }) => [name.text, camelCase(`-${name.text}`)]);
  return [...(entryNamed(options, "components")?.initializer?.properties ?? [])]
    .filter((entry) => names.includes(declaredName(entry.name) ?? ""))
    .flatMap((entry) => optionsIn(entry.initializer ?? entry, questions));
}
