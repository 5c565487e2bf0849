import type { FlowExpression, Routine } from "../../syntax/flow/flow.js";
import type { CallContext, Values } from "./values.js";

/** Some functions, as bits. Several share a bit, so two such sets may seem to meet when they do not. */
export type RoutineBits = number;

export const ALL_ROUTINES: RoutineBits = -1;
export const bitOf = ({ start }: Routine): RoutineBits => 1 << (start % 29);

export interface Evaluated {
  readonly values: Values;
  /** The functions whose chosen callers were asked for. With callers for others, the values are the same. */
  readonly restsOn: RoutineBits;
}

/** The values that expressions were found to have. */
export class Memory {
  private readonly byContext = new Map<CallContext, Map<FlowExpression, Evaluated>>();

  get(expression: FlowExpression, context: CallContext): Evaluated | undefined {
    return this.byContext.get(context)?.get(expression);
  }

  in(context: CallContext): Map<FlowExpression, Evaluated> {
    let known = this.byContext.get(context);
    if (!known) {
      known = new Map();
      this.byContext.set(context, known);
    }
    return known;
  }
}
