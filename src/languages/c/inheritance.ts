// What clangd does not tell of a class's bases, read off the declarations.
import { type Declaration, declarationsIn, type Expression } from "../../syntax/parsed-file.js";
import { declarationsOf } from "../parsed/meaning.js";
import type { Resolver } from "../parsed/resolver.js";
import { type Shape, shapeAt } from "./linkage.js";

/** Any other type may be an alias, or a template's parameter. */
const BUILT_IN = /^(unsigned|signed|long|short|int|char|bool|float|double|void)+\*?$/;
/** Their classes hide no name that a project would choose, or have a stand-in. */
const KNOWN_NAMESPACES = /^(std|testing)$/;

type Fits = (a: string, b: string) => boolean;
const isSame: Fits = (a, b) => a === b;
const mayBeSame: Fits = (a, b) => a === b || !BUILT_IN.test(a) || !BUILT_IN.test(b);

export class Inheritance {
  constructor(private readonly resolver: Resolver) {}

  /** For a virtual method that is not marked `override`. If it does not even say `virtual`, it must override one. */
  overriddenBy(method: Declaration, shape: Shape): { declarations: Declaration[]; isGuess: boolean } {
    const same = this.above(method.owner, method.name, shape, isSame, []);
    if (same.length > 0) return { declarations: same, isGuess: false };
    const alike = this.above(method.owner, method.name, shape, mayBeSame, []);
    return { declarations: alike, isGuess: shape.saysVirtual || alike.length > 1 };
  }

  /** Whether a line is in a method whose class has a base that the project lacks. Any name may be that base's. */
  hasForeignBaseAt(path: string, line: number): boolean {
    const { resolver } = this;
    const method = resolver.reader
      .file(path)
      ?.declarations.findLast((each) => /^(method|constructor)$/.test(each.kind) && holds(each, line));
    const types = new Set(method?.inner ? declarationsOf(resolver.typeAround(method.inner)) : []);
    for (const { bases } of types)
      for (const { type } of bases) {
        const found = declarationsOf(resolver.typeNamedBy(type));
        if (found.length === 0 && !KNOWN_NAMESPACES.test(firstNameOf(type))) return true;
        for (const each of found) types.add(each);
      }
    return false;
  }

  /** The nearest virtual method that fits, in each line of bases. */
  private above(
    type: Declaration | undefined,
    name: string,
    shape: Shape,
    fits: Fits,
    below: readonly Declaration[],
  ): Declaration[] {
    if (!type || below.includes(type)) return [];
    const { resolver } = this;
    const bases = type.bases.flatMap((base) => declarationsOf(resolver.typeNamedBy(base.type)));
    return bases.flatMap((base) => {
      const further = this.above(base, name, shape, fits, [...below, type]);
      const file = resolver.reader.fileAround(base.scope);
      const isOverridden = (other: Shape | undefined): boolean =>
        other !== undefined && (other.saysVirtual || further.length > 0) && isAlike(shape, other, fits);
      const own = declarationsIn(base.inner, name).filter(({ places }) =>
        places.some(({ line, column }) => isOverridden(shapeAt(file, line, column))),
      );
      return own.length > 0 ? own : further;
    });
  }
}

const holds = ({ line: first, endLine }: Declaration, line: number): boolean => first <= line && line <= endLine;

const isAlike = (a: Shape, b: Shape, fits: Fits): boolean =>
  a.isConst === b.isConst &&
  a.parameters?.length === b.parameters?.length &&
  (a.parameters ?? []).every((type, at) => fits(type, b.parameters?.[at] ?? ""));

const firstNameOf = (type: Expression): string =>
  type.is === "member" ? firstNameOf(type.receiver) : type.is === "name" ? type.name : "";
