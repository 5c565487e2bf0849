// Reads the text of a query. The syntax is tree-sitter's, without repetition and without patterns of several roots.

/** One node of a pattern, such as `name: (identifier) @name`. */
export interface Shape {
  /** None stands for `_`. */
  readonly type: string | undefined;
  readonly isNamed: boolean;
  field: string | undefined;
  readonly captures: string[];
  /** The fields after a `!`. */
  readonly lacks: string[];
  readonly children: Choice[];
}

/** The shapes that can stand in one place: several for `[…]`. */
export interface Choice {
  readonly shapes: readonly Shape[];
  isOptional: boolean;
  /** Whether a `.` stands before it, and whether one stands between it and its parent's end. */
  isAdjacent: boolean;
  isLast: boolean;
}

/** Such as `(#eq? @name "self")`. The operands that are captures keep their `@`, and strings their first quote. */
export interface Predicate {
  readonly operator: string;
  readonly operands: readonly string[];
}

export interface WrittenPattern {
  readonly root: Choice;
  readonly predicates: readonly Predicate[];
}

const TOKEN = /;.*|"(?:[^"\\]|\\.)*"|[@#]?\w[\w.?!-]*:?|\S/g;
const ESCAPES: Readonly<Record<string, string>> = { n: "\n", r: "\r", t: "\t", 0: "\0" };

const unquoted = (token: string): string => token.slice(1, -1).replace(/\\(.)/g, (_, next) => ESCAPES[next] ?? next);

export function readPatterns(source: string): WrittenPattern[] {
  const tokens = [...source.matchAll(TOKEN)].filter(([token]) => !token.startsWith(";"));
  let at = 0;
  let predicates: Predicate[] = [];
  const peek = (ahead = 0): string => tokens[at + ahead]?.[0] ?? "";
  const fail = (): never => {
    const line = source.slice(0, tokens[at]?.index).split("\n").length;
    throw new Error(`line ${line} of the query has ${peek() || "its end"} where that is not supported`);
  };
  const take = (): string => (at < tokens.length ? (tokens[at++]?.[0] as string) : fail());
  const skip = (token: string): boolean => peek() === token && take() === token;

  const skipPredicates = (): void => {
    while (peek() === "(" && peek(1).startsWith("#")) {
      take();
      const [operator, operands] = [take(), [] as string[]];
      while (!skip(")")) operands.push(peek().startsWith('"') ? `"${unquoted(take())}` : take());
      predicates.push({ operator, operands });
    }
  };

  const shapeOf = (type: string | undefined, isNamed: boolean): Shape => {
    return { type, isNamed, field: undefined, captures: [], lacks: [], children: [] };
  };

  const readNamed = (): Shape => {
    const shape = shapeOf(skip("_") ? undefined : take(), true);
    for (;;) {
      skipPredicates();
      const isAdjacent = skip(".");
      if (skip(")")) {
        if (isAdjacent) (shape.children.at(-1) ?? fail()).isLast = true;
        return shape;
      }
      if (skip("!")) shape.lacks.push(take());
      else shape.children.push({ ...readChoice(), isAdjacent });
    }
  };

  const readShapes = (): readonly Shape[] => {
    if (skip("_")) return [shapeOf(undefined, false)];
    if (peek().startsWith('"')) return [shapeOf(unquoted(take()), false)];
    if (skip("[")) {
      const shapes: Shape[] = [];
      while (!skip("]")) shapes.push(...readRequired().shapes);
      return shapes;
    }
    if (!skip("(")) fail();
    if (/^\w/.test(peek())) return [readNamed()];
    const { shapes } = readRequired();
    skipPredicates();
    return skip(")") ? shapes : fail();
  };

  const readChoice = (): Choice => {
    const field = /^\w+:$/.test(peek()) ? take().slice(0, -1) : undefined;
    const shapes = readShapes();
    const isOptional = skip("?");
    const captures: string[] = [];
    while (peek().startsWith("@")) captures.push(take().slice(1));
    for (const shape of shapes) {
      shape.field ??= field;
      shape.captures.push(...captures);
    }
    return { shapes, isOptional, isAdjacent: false, isLast: false };
  };

  const readRequired = (): Choice => {
    const choice = readChoice();
    return choice.isOptional ? fail() : choice;
  };

  const patterns: WrittenPattern[] = [];
  while (at < tokens.length) {
    predicates = [];
    patterns.push({ root: readRequired(), predicates });
  }
  return patterns;
}
