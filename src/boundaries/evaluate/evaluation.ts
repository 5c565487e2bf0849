import type { SymbolRow } from "../../store/source-reader.js";
import type { Call, Expression, Routine } from "../../syntax/flow/flow.js";
import type { FlowReader } from "../../syntax/flow/reader.js";
import type { Project } from "./inputs.js";
import type { Bound, Callable, Context, Frame, Outside, Value, Values } from "./values.js";

/** What the frameworks' rules say of a dependency's calls and types. */
export interface Frameworks {
  resultOf(callee: Outside, call: Call, context: Context): Values | undefined;
  instanceOf(type: Outside, where: Expression, needs: Routine | undefined): Values;
  /** Whether a framework fills any parameter of this name. */
  injects(name: string): boolean;
}

/** What the parts of the evaluator call back into. `Evaluator` describes each member. */
export interface Evaluation {
  readonly project: Project;
  readonly language: FlowReader;
  readonly frameworks: Frameworks;
  values(expression: Expression | undefined, context: Context): Values;
  of(bound: Bound): Values;
  ofSymbol(symbol: SymbolRow): Values;
  called(callee: Value, call: Call, context: Context): Values;
  routinesOf(callable: Callable): Routine[];
  frameOf(routine: Routine | undefined, context: Context): Frame | undefined;
  mayRead(path: string): boolean;
}
