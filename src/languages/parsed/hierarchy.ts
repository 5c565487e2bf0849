import type { EdgeFact } from "../../model/facts.js";
import {
  type Base,
  type Declaration,
  declarationsIn,
  type Expression,
  type Extension,
  type ParsedFile,
  type Space,
} from "../../syntax/parsed-file.js";
import { declared, doubting, type Meaning, NOT_KNOWN, onlyDeclarationOf, PROBABLY_OUTSIDE } from "./meaning.js";
import type { NameRules } from "./name-rules.js";
import { extensionKey } from "./parsed-files.js";
import type { Reader } from "./reader.js";

/** What a hierarchy asks of the `Resolver` that owns it. */
interface TypeResolver {
  readonly rules: NameRules;
  readonly reader: Reader;
  once(key: unknown, work: () => Meaning): Meaning;
  typeNamedBy(type: Expression): Meaning;
  memberOf(receiver: Meaning, name: string, space: Space): Meaning;
  fitting(declarations: readonly Declaration[], space: Space): Declaration[];
}

export interface Additions {
  readonly extensions: readonly Extension[];
  readonly members: readonly Declaration[];
}

/** Types' bases and members, wherever they are written. */
export class Hierarchy {
  private readonly additions = new Map<string, Additions>();

  constructor(private readonly resolver: TypeResolver) {}

  /** What extensions add to a type. */
  additionsTo(type: Declaration): Additions {
    const { resolver } = this;
    const known = this.additions.get(type.id);
    if (known || !resolver.rules.hasOpenTypes) return known ?? { extensions: [], members: [] };
    this.additions.set(type.id, { extensions: [], members: [] });
    const files = resolver.reader.filesProviding(extensionKey(type.name));
    const extensions = files.flatMap((file) =>
      file.extensions.filter(
        ({ type: extended }) =>
          "name" in extended &&
          extended.name === type.name &&
          onlyDeclarationOf(resolver.typeNamedBy(extended))?.id === type.id,
      ),
    );
    const own = new Set<Extension | undefined>(extensions);
    const members = files.flatMap(({ declarations }) => declarations.filter(({ extension }) => own.has(extension)));
    this.additions.set(type.id, { extensions, members });
    return { extensions, members };
  }

  basesOf(type: Declaration): Base[] {
    return [...type.bases, ...this.additionsTo(type).extensions.flatMap(({ bases }) => bases)];
  }

  ownMembers(type: Declaration, name: string, space: Space): Declaration[] {
    const added = this.additionsTo(type).members.filter((member) => member.name === name);
    return this.resolver.fitting([...declarationsIn(type.inner, name), ...added], space);
  }

  allOwnMembers(type: Declaration): Declaration[] {
    const written = [...(type.inner?.bindings.values() ?? [])].flat().filter((binding) => binding.is === "declaration");
    return [...written, ...this.additionsTo(type).members];
  }

  /** The type's own member, or else the first in its bases. A base that cannot be read may hide it. */
  member(type: Declaration, name: string, space: Space, skipsOwn: boolean): Meaning {
    const own = skipsOwn ? undefined : declared(this.ownMembers(type, name, space));
    if (own) return own;
    return this.resolver.once(`inherited ${type.id} ${name} ${space}`, () => {
      const found = this.basesOf(type)
        .toSorted((a, b) => Number(a.kind === "implements") - Number(b.kind === "implements"))
        .map((base) => this.inBase(this.resolver.typeNamedBy(base.type), name, space));
      const at = found.findIndex(({ is }) => is === "declared");
      if (at < 0) return found.some(({ is }) => is === "outside") ? PROBABLY_OUTSIDE : NOT_KNOWN;
      return doubting(found[at] as Meaning, !found.slice(0, at).some(({ is }) => is === "outside"));
    });
  }

  /** Links each method of a file to the nearest of its name in each base. `resolved` has the engine's word on bases. */
  overridesIn(file: ParsedFile, resolved: (base: Base) => Meaning): EdgeFact[] {
    const edges: EdgeFact[] = [];
    const link = (method: Declaration, base: Meaning, line: number): void => {
      const found = this.inBase(base, method.name, "function");
      for (const target of found.is === "declared" ? found.declarations : []) {
        if (target.kind !== "method" || target.id === method.id || target.flags.has("private")) continue;
        edges.push({
          kind: "overrides",
          from: method.id,
          to: target.id,
          line,
          resolution: base.sure ? "exact" : "inferred",
        });
      }
    };
    for (const method of file.declarations) {
      if (method.kind !== "method" || method.flags.has("private") || method.scope.kind !== "type") continue;
      for (const base of (method.extension ?? method.scope.declaration)?.bases ?? []) {
        if (base.kind === "extends" && this.resolver.rules.keepsBasesApart) continue;
        link(method, resolved(base), method.places[0]?.line ?? method.line);
      }
    }
    // In `class C extends A implements I`, a method that C inherits from A implements its namesake in I.
    for (const type of file.declarations) {
      if (type.bases.length < 2 || this.resolver.rules.keepsBasesApart) continue;
      for (const base of type.bases.map(resolved)) {
        for (const name of new Set(
          this.ancestorsOf(onlyDeclarationOf(base), new Set()).flatMap(({ inner }) => [
            ...(inner?.bindings.keys() ?? []),
          ]),
        )) {
          const winner = onlyDeclarationOf(this.inBase(declared([type]) as Meaning, name, "function"));
          const { owner } = winner ?? {};
          if (winner?.kind !== "method" || !owner || owner.id === type.id || owner.kind === "interface") continue;
          const loser = onlyDeclarationOf(this.inBase(base, name, "function"));
          if (!this.ancestorsOf(owner, new Set()).some(({ id }) => id === loser?.owner?.id))
            link(winner, base, type.line);
        }
      }
    }
    return edges;
  }

  private inBase(base: Meaning, name: string, space: Space): Meaning {
    if (base.is !== "declared") return PROBABLY_OUTSIDE;
    return this.resolver.memberOf(base, name, space);
  }

  /** A type, and all the project's types that it inherits from. */
  private ancestorsOf(type: Declaration | undefined, seen: Set<string>): Declaration[] {
    if (!type || seen.has(type.id)) return [];
    seen.add(type.id);
    const bases = this.basesOf(type).map((base) => onlyDeclarationOf(this.resolver.typeNamedBy(base.type)));
    return [type, ...bases.flatMap((base) => this.ancestorsOf(base, seen))];
  }
}
