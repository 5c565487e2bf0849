// In Vue's Options API, `this` and the template see the members of a component: its own, its mixins' and its base's.
import { SyntaxKind as Kind, ModifierFlags } from "typescript/ast";
import { getOrCreate } from "../../../model/collections.js";
import type { EdgeFact } from "../../../model/facts.js";
import { isComponent, templateStartIn } from "../components/addendum.js";
import { attributeOf, readMarkup } from "../components/markup.js";
import { pascalCase } from "../components/template-uses.js";
import type { Questions } from "../resolve/questions.js";
import { valueHeldBy } from "../syntax/aliases.js";
import {
  declaredName,
  dottedName,
  entryNamed,
  finalValueOf,
  isFunctionKind,
  isStringLike,
  loadedSpecifier,
  namingToken,
  type SyntaxFile,
  type SyntaxNode,
  unwrap,
} from "../syntax/nodes.js";
import { DEFINES_COMPONENT, isOptions, MAY_HOLD_OPTIONS, type SetUp, setUpBy } from "../syntax/vue-options.js";
import { entriesOf } from "./tables.js";
import { writtenValuesOf } from "./written-values.js";

/** In the order in which Vue looks. Only a template sees `filters`. */
const GROUPS = ["setup", "data", "props", "methods", "computed", "filters"];
const KEEPS_MEMBERS = /^(toRefs|reactive|readonly)$/;
/** Mixins can include each other, and objects spread each other. */
const MAX_STEPS = 4;

export interface OptionMembers {
  /** Entries, or the values that they hold. */
  readonly nodes: readonly SyntaxNode[];
  /** Unset in a mixin, where the name may mean a member of any component that takes the mixin in. */
  readonly isComplete: boolean;
}

/** Looks up the members of components for one file. */
export class VueOptions {
  private readonly mayHoldAny: boolean;
  private readonly setUps = new Map<SetUp, SyntaxNode[]>();

  constructor(
    private readonly file: SyntaxFile,
    private readonly path: string,
    private readonly questions: Questions,
  ) {
    this.mayHoldAny = isComponent(path) ? /\.vue$/i.test(path) : MAY_HOLD_OPTIONS.test(file.text);
  }

  /** What `this.name`, `this.$root.name` or `this.$refs.dialog.name` stands for. */
  membersNamed(receiver: SyntaxNode | undefined, name: string): OptionMembers | undefined {
    const value = this.mayHoldAny ? unwrap(receiver) : undefined;
    if (!value) return undefined;
    const isComplete = isComponent(this.path) || this.selfAt(value) === undefined;
    const nodes =
      namingToken(value)?.text === "components" && namingToken(value.expression)?.text === "$options"
        ? this.instancesAt(value.expression?.expression).flatMap((options) => this.registered(options, name))
        : this.instancesAt(value).flatMap((options) => this.memberOf(options, name));
    return nodes.length > 0 ? { nodes, isComplete } : undefined;
  }

  /** For `this.api.users`: the values that `api` is given, and the members that are then read. */
  valuesBehind(receiver: SyntaxNode): { node: SyntaxNode; members: string[] }[] {
    const members: string[] = [];
    for (
      let at = unwrap(receiver);
      this.mayHoldAny && at?.kind === Kind.PropertyAccessExpression;
      at = unwrap(at.expression)
    ) {
      const name = at.name?.text ?? "";
      const values = this.membersNamed(at.expression, name)?.nodes.map((node) => node.initializer ?? node);
      if (values)
        return values
          .flatMap((node) => (isFunctionKind(node.kind) ? returnedBy(node) : node))
          .map((node) => ({ node, members }));
      members.unshift(name);
    }
    return [];
  }

  /** The compiler takes `this` in a watcher for the object of watchers, where each has the name of what it watches. */
  isInWatcher(receiver: SyntaxNode): boolean {
    const holder =
      this.mayHoldAny && receiver.kind === Kind.ThisKeyword ? entryAround(receiver)?.parent.parent : undefined;
    return holder?.name?.text === "watch" && isOptions(holder.parent);
  }

  /** A component's member stands in for that of a mixin, also where the mixin calls it. */
  overrides(lineOf: (node: SyntaxNode) => number): EdgeFact[] {
    const idOf = (node: SyntaxNode): string | undefined => {
      const { outline, index } = this.questions.placeOf(node);
      return outline.declared.get(index)?.id;
    };
    const mayInherit = this.mayHoldAny && /\b(mixins|extends)\s*:/.test(this.file.text);
    return (mayInherit ? this.exported() : []).flatMap((options) => {
      const bases = this.withBases(options).slice(1);
      const entries = ["methods", "computed"].flatMap((group) => [...(optionOf(options, group)?.properties ?? [])]);
      return entries.flatMap((entry): EdgeFact[] => {
        const name = declaredName(entry.name);
        const [inherited] = name === undefined ? [] : bases.flatMap((base) => this.ownMember(base, name));
        const [from, to] = [idOf(entry), inherited && idOf(inherited)];
        const isOwn = from && to && entry.name && entry.getSourceFile() === this.file;
        return isOwn ? [{ kind: "overrides", from, to, line: lineOf(entry.name), resolution: "inferred" }] : [];
      });
    });
  }

  /** For `this`, and for `vm` after `const vm = this`. */
  private selfAt(value: SyntaxNode): SyntaxNode | undefined {
    const isAlias =
      value.kind === Kind.Identifier &&
      new RegExp(`\\b${value.text?.replaceAll("$", "\\$")} = this\\b(?!\\.)`).test(this.file.text);
    return (isAlias ? writtenValuesOf(value, this.questions) : [value]).find(({ kind }) => kind === Kind.ThisKeyword);
  }

  /** The options of the components that an expression may be. */
  private instancesAt(expression: SyntaxNode | undefined): SyntaxNode[] {
    const value = unwrap(expression);
    const self = value && this.selfAt(value);
    if (self) return this.optionsAround(self);
    if (!value?.expression || !namingToken(value)) return [];
    const name = namingToken(value)?.text;
    if (name === "$root") return this.selfAt(value.expression) ? this.setUp("root") : [];
    const refs = unwrap(value.expression);
    const owners = namingToken(refs)?.text === "$refs" ? this.instancesAt(refs?.expression) : [];
    return owners.flatMap((options) => this.componentsAt(name, options));
  }

  private optionsAround(self: SyntaxNode): SyntaxNode[] {
    if (self.pos >= templateStartIn(this.file.text)) return this.exported();
    // A watcher's `handler` lies three objects deep.
    let at = entryAround(self)?.parent;
    while (at && !isOptions(at) && at.parent.kind === Kind.PropertyAssignment) at = at.parent.parent;
    if (!at || !isOptions(at)) return [];
    // A mixin of the root sees the root's other mixins too.
    const own = at;
    const roots = isComponent(this.path) ? [] : this.setUp("root").filter((root) => this.withBases(root).includes(own));
    return roots.length > 0 ? roots : [own];
  }

  private exported(): SyntaxNode[] {
    const exported = this.file.forEachChild(
      (statement) =>
        (statement.kind === Kind.ExportAssignment || statement.modifierFlags & ModifierFlags.Default) && statement,
    );
    return exported ? this.optionsIn(exported.expression ?? exported) : [];
  }

  private setUp(role: SetUp): SyntaxNode[] {
    const { program } = this.questions;
    return getOrCreate(this.setUps, role, () => {
      const found: SyntaxNode[] = [];
      const visit = (node: SyntaxNode): void => {
        if (setUpBy(node) === role) found.push(...this.optionsIn(node.arguments?.at(0)));
        node.forEachChild(visit);
      };
      for (const path of new Set(program.addendumOf(this.path)?.setUpBy)) visit(this.questions.syntaxOf(path));
      return found;
    });
  }

  /** Also through `defineComponent(…)`, `() => import(…)` and a function that makes a mixin. */
  private optionsIn(expression: SyntaxNode | undefined, steps = MAX_STEPS): SyntaxNode[] {
    const { questions } = this;
    const further = (node: SyntaxNode | undefined): SyntaxNode[] =>
      steps === 0 ? [] : this.optionsIn(node, steps - 1);
    const loaded = loadedSpecifier(expression) && expression && questions.fileLoadedBy(expression);
    const exported = loaded ? questions.exportOf(loaded, "default") : undefined;
    if (exported) return questions.placesOf(exported).flatMap((place) => further(valueHeldBy(questions.nodeAt(place))));
    return writtenValuesOf(expression, questions).flatMap((value) => {
      if (isFunctionKind(value.kind)) return returnedBy(value).flatMap(further);
      if (value.kind !== Kind.CallExpression) return value;
      const callee = dottedName(value.expression) ?? "";
      return further(
        DEFINES_COMPONENT.test(callee) || callee === "defineAsyncComponent" ? value.arguments?.at(0) : value.expression,
      );
    });
  }

  /** A component's options, then those that it inherits from, each before what it hides. */
  private withBases(options: SyntaxNode, steps = MAX_STEPS): SyntaxNode[] {
    const mixins = entriesOf(optionOf(options, "mixins"), this.questions).map(({ value }) => value);
    const holder = options.parent;
    const extended = holder.expression?.name?.text === "extend" ? holder.expression.expression : undefined;
    const bases = steps === 0 ? [] : [extended, optionOf(options, "extends"), ...mixins].reverse();
    return [
      options,
      ...bases.flatMap((base) => this.optionsIn(base)).flatMap((base) => this.withBases(base, steps - 1)),
    ];
  }

  private memberOf(options: SyntaxNode, name: string): SyntaxNode[] {
    for (const each of [options, ...this.setUp("mixin")].flatMap((top) => this.withBases(top))) {
      const found = this.ownMember(each, name);
      if (found.length > 0) return found;
    }
    return [];
  }

  private ownMember(options: SyntaxNode, name: string): SyntaxNode[] {
    // In the style of `vue-class-component`, a class is the component.
    if (options.members) return [...options.members].filter((member) => declaredName(member.name) === name);
    for (const group of GROUPS.map((each) => optionOf(options, each))) {
      const objects = group && isFunctionKind(group.kind) ? returnedBy(group) : [group];
      const found = objects.flatMap((object) => this.entryIn(object, name));
      if (found.length > 0) return found;
    }
    return [];
  }

  /** A list, as in `props: ["size"]`, has its strings for entries. */
  private entryIn(object: SyntaxNode | undefined, name: string, steps = MAX_STEPS): SyntaxNode[] {
    const { questions } = this;
    return (steps === 0 ? [] : writtenValuesOf(object, questions)).flatMap((value) => {
      if (value.elements) return [...value.elements].filter((each) => isStringLike(each) && each.text === name);
      if (value.kind === Kind.CallExpression && KEEPS_MEMBERS.test(namingToken(value.expression)?.text ?? ""))
        return this.entryIn(value.arguments?.at(0), name, steps - 1);
      if (!value.properties) {
        const [members = []] = questions.membersOf([{ type: questions.typesAt([value])[0], name }]);
        return members.flatMap((member) => questions.placesOf(member)).map((place) => questions.nodeAt(place));
      }
      for (const entry of [...value.properties].reverse()) {
        if (declaredName(entry.name) === name) return entry;
        const spread = entry.kind === Kind.SpreadAssignment ? this.entryIn(entry.expression, name, steps - 1) : [];
        if (spread.length > 0) return spread;
      }
      return [];
    });
  }

  /** What `components` lists under any spelling of a tag. */
  private registered(options: SyntaxNode, tag: string): SyntaxNode[] {
    const entries = this.withBases(options).flatMap((each) => entriesOf(optionOf(each, "components"), this.questions));
    const value = entries.find(({ name }) => pascalCase(name ?? "") === pascalCase(tag))?.value;
    const isAsync = dottedName(value?.expression) === "defineAsyncComponent";
    const loader = isAsync ? value?.arguments?.at(0) : value;
    const [load] = loader && isFunctionKind(loader.kind) ? returnedBy(loader).filter(loadedSpecifier) : [];
    return value ? [load ?? value] : [];
  }

  /** The components that the template marks with `ref="dialog"`. */
  private componentsAt(ref: string | undefined, options: SyntaxNode): SyntaxNode[] {
    const text = this.questions.program.addendumOf(this.questions.placeOf(options).path)?.text ?? "";
    return readMarkup(text, "vue")
      .tags.filter((tag) => attributeOf(tag, "ref") === ref)
      .flatMap(({ name }) => this.registered(options, name.text))
      .flatMap((value) => this.optionsIn(value));
  }
}

function optionOf(options: SyntaxNode, name: string): SyntaxNode | undefined {
  const entry = entryNamed(options, name);
  return finalValueOf(entry?.initializer) ?? entry;
}

/** The entry of an object whose function gives `this` its value. A call such as `debounce(…)` may stand between. */
function entryAround(self: SyntaxNode): SyntaxNode | undefined {
  let at = self;
  while (at.parent && (!isFunctionKind(at.kind) || at.kind === Kind.ArrowFunction)) at = at.parent;
  if (at.parent?.kind === Kind.CallExpression && at.parent.parent.kind === Kind.PropertyAssignment) at = at.parent;
  const entry = at.parent?.kind === Kind.PropertyAssignment ? at.parent : at;
  return entry.parent?.kind === Kind.ObjectLiteralExpression ? entry : undefined;
}

function returnedBy({ body }: SyntaxNode): SyntaxNode[] {
  if (body?.kind !== Kind.Block) return body ? [body] : [];
  const found: SyntaxNode[] = [];
  const visit = (node: SyntaxNode): void => {
    if (node.kind === Kind.ReturnStatement && node.expression) found.push(node.expression);
    else if (!isFunctionKind(node.kind)) node.forEachChild(visit);
  };
  visit(body);
  return found;
}
