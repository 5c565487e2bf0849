import { getOrCreate } from "../../model/collections.js";
import type { SymbolRow } from "../../store/source-reader.js";
import type { ClassShape, Routine } from "../../syntax/flow/flow.js";
import type { Evaluation } from "./evaluation.js";
import { gather } from "./gather.js";
import { ROOT, type Values } from "./values.js";

export const MAX_ANCESTORS = 6;
const MAX_DESCENDANTS = 200;

/** How the project's classes descend from each other. */
export class Classes {
  private readonly descendants = new Map<string, SymbolRow[]>();
  private readonly constructions = new Map<Routine, number>();

  constructor(private readonly evaluator: Evaluation) {}

  shapesOf(symbol: SymbolRow): ClassShape[] {
    const { evaluator } = this;
    return evaluator.mayRead(symbol.path)
      ? evaluator.inputs.definitionsOf(symbol).filter((each) => each.is === "shape")
      : [];
  }

  basesOf(symbol: SymbolRow): Values {
    const { evaluator } = this;
    const shape = this.shapesOf(symbol)[0];
    if (shape) return evaluator.valuesOfAll(shape.bases, ROOT);
    return gather(evaluator.inputs.above(symbol, "extends"), (base) => evaluator.ofSymbol(base));
  }

  initializerOf(symbol: SymbolRow, depth = 0): Routine | undefined {
    const own = this.shapesOf(symbol)[0]?.initializer;
    if (own || depth > MAX_ANCESTORS) return own;
    return this.basesOf(symbol)
      .map((base) => (base.is === "class" ? this.initializerOf(base.symbol, depth + 1) : undefined))
      .find(Boolean);
  }

  isKindOf(symbol: SymbolRow, base: SymbolRow, depth = 0): boolean {
    if (symbol.id === base.id || depth > MAX_ANCESTORS) return symbol.id === base.id;
    return this.evaluator.inputs.above(symbol, "extends").some((each) => this.isKindOf(each, base, depth + 1));
  }

  /** Outside tests. */
  descendantsOf(symbol: SymbolRow): SymbolRow[] {
    const { inputs } = this.evaluator;
    return getOrCreate(this.descendants, symbol.id, () => {
      const found = new Map([[symbol.id, symbol]]);
      for (const { id } of found.values())
        for (const each of found.size > MAX_DESCENDANTS ? [] : inputs.subclassesOf(id))
          if (inputs.source(each.path)?.role !== "test") found.set(each.id, each);
      return [...found.values()].slice(1);
    });
  }

  /** Whether a subclass declares, overrides or assigns a member. */
  isSuppliedBelow(symbol: SymbolRow, name: string): boolean {
    return this.descendantsOf(symbol).some((each) => this.shapesOf(each).some(({ members }) => members.has(name)));
  }

  /** For a constructor or a factory, outside tests. */
  isCalledMoreThanOnce(maker: Routine): boolean {
    return getOrCreate(this.constructions, maker, () => this.evaluator.inputs.callersOf(maker, false).length) > 1;
  }
}
