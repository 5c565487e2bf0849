import { SyntaxKind as Kind } from "typescript/ast";
import type { Questions } from "../resolve/questions.js";
import { type AliasDepth, merge, NOTHING, type TargetFinder, type Targets } from "../resolve/targets.js";
import { finalValueOf, type SyntaxNode, unwrap } from "../syntax/nodes.js";
import type { NameUse } from "../syntax/sites.js";
import { applicationOf } from "../syntax/wrappers.js";
import { entriesOf } from "./tables.js";
import type { Source, ValueSources } from "./value-sources.js";
import type { VueOptions } from "./vue-options.js";

/** The targets that the compiler does not give, since a value reaches its use through something untyped. */
export class IndirectTargets {
  constructor(
    private readonly sources: ValueSources,
    private readonly options: VueOptions,
    private readonly questions: Questions,
    private readonly finder: TargetFinder,
  ) {}

  /** Gives what the compiler has `found` for a member, unless its receiver's sources tell better. */
  ofMember({ token, kind, receiver, binding }: NameUse, typed: Targets, reach: AliasDepth): Targets {
    const name = token.text ?? "";
    if (!receiver) return typed;
    const found = this.options.isInWatcher(receiver) ? { ...NOTHING, unknown: true } : typed;
    const members = found.targets.length === 0 ? this.options.membersNamed(receiver, name) : undefined;
    const ofOptions = members && merge(members.nodes.map((node) => this.ofWritten(node, reach)));
    if (ofOptions && !ofOptions.unknown) return { ...ofOptions, inferred: true, isComplete: members.isComplete };
    if (!found.unknown) {
      const isMethod = kind === "calls" && found.targets.length === 1 && found.targets[0]?.kind === "method";
      const sources = isMethod ? this.sources.mistyped(receiver) : [];
      if (sources.length === 0) return found;
      const all = merge(sources.map((source) => this.ofSource(source, [name], reach)));
      const isOneOfThem = all.targets.length > 1 && all.targets.some(({ id }) => id === found.targets[0]?.id);
      return isOneOfThem ? { ...all, inferred: true } : found;
    }
    // In `handlers.entered()`, a `Record` hides the entry from the compiler.
    const isTable = kind === "calls" && binding?.nature === "other" && unwrap(receiver)?.kind === Kind.Identifier;
    const written = isTable ? entriesOf(receiver, this.questions).filter((entry) => entry.name === name) : [];
    const each = [
      ...written.map(({ value }) => this.ofWritten(value, reach)),
      ...[...this.sources.of(receiver), ...this.options.valuesBehind(receiver)].map((source) =>
        this.ofSource(source, [name], reach),
      ),
    ];
    const all = merge(each);
    if (all.targets.length === 0) return found;
    const isProved =
      all.targets.length === 1 &&
      each.every(({ targets }) => targets.length === 1) &&
      this.sources.isOnlyConstructed(unwrap(receiver));
    return { ...all, inferred: all.inferred || !isProved };
  }

  /** What a callee may be that is picked from a table, injected, or assigned. */
  ofCallee(callee: SyntaxNode): Targets {
    const all = merge(
      this.sources
        .of(callee)
        // `app.get` after `app = new App()` is a member that the compiler knows as well as we do.
        .filter(({ by, members }) => by !== "assignment" || members.length === 0)
        .map((source) => this.ofSource(source, [], "final")),
    );
    if (all === NOTHING) return all;
    return { ...NOTHING, targets: [...all.targets, ...all.wrapped], inferred: true };
  }

  private ofSource({ node, members }: Omit<Source, "by">, further: readonly string[], reach: AliasDepth): Targets {
    const { questions, finder } = this;
    const names = [...members, ...further];
    const last = names.pop();
    if (last === undefined) return this.ofWritten(node, reach);
    let types = questions.typesAt([node.kind === Kind.ShorthandPropertyAssignment ? (node.name ?? node) : node]);
    for (const name of names)
      types = questions
        .membersOf(types.map((type) => ({ type, name })))
        .flat()
        .map((member) => questions.checker.typeOf(member))
        .map((type) => type());
    const found = questions.membersOf(types.map((type) => ({ type, name: last }))).flat();
    if (found.length === 0 && names.length === 0) return finder.ofAssignedMember(node, last, reach);
    return merge(found.map((member) => finder.ofSymbol(member, "value", reach)));
  }

  private ofWritten(node: SyntaxNode, reach: AliasDepth): Targets {
    const value = finalValueOf(node) ?? node;
    // What a call gives is known by the entry or the variable that holds it.
    const isHeld = applicationOf(value) && value.parent.initializer === value;
    return this.finder.ofWritten(isHeld ? value.parent : value, reach);
  }
}
