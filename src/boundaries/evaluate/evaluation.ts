import type { SymbolRow } from "../../store/source-reader.js";
import type { FlowCall, FlowExpression, Routine } from "../../syntax/flow/flow.js";
import type { FlowReader } from "../../syntax/flow/reader.js";
import type { ScanInputs } from "./inputs.js";
import type { BoundExpression, Callable, CallContext, External, Frame, Value, Values } from "./values.js";

/** What the frameworks' rules say of a dependency's calls and types. */
export interface Frameworks {
  resultOf(callee: External, call: FlowCall, context: CallContext): Values | undefined;
  instanceOf(type: External, where: FlowExpression, needs: Routine | undefined): Values;
  /** Whether a framework fills any parameter of this name. */
  injects(name: string): boolean;
}

/** What the parts of the evaluator call back into. `Evaluator` implements it. */
export interface Evaluation {
  readonly inputs: ScanInputs;
  readonly language: FlowReader;
  readonly frameworks: Frameworks;
  values(expression: FlowExpression | undefined, context: CallContext): Values;
  of(bound: BoundExpression): Values;
  ofSymbol(symbol: SymbolRow): Values;
  called(callee: Value, call: FlowCall, context: CallContext): Values;
  routinesOf(callable: Callable): Routine[];
  frameOf(routine: Routine | undefined, context: CallContext): Frame | undefined;
  mayRead(path: string): boolean;
}
