import type { SymbolRow } from "../../store/source-reader.js";
import type { FlowCall, FlowExpression, FlowParameter, Routine } from "../../syntax/flow/flow.js";
import type { FlowReader } from "../../syntax/flow/reader.js";
import type { ScanInputs } from "./inputs.js";
import type {
  BoundCall,
  BoundExpression,
  Callable,
  CallContext,
  External,
  Frame,
  Instance,
  Need,
  Value,
  Values,
} from "./values.js";

/** What the frameworks' rules say of a dependency's calls and types. */
export interface Frameworks {
  resultOf(callee: External, call: FlowCall, context: CallContext): Values | undefined;
  instanceOf(type: External, where: FlowExpression, needs: Need | undefined): Values;
  /** The objects that an instance is, since its class extends `base`, whose constructor gets the arguments of `made`. */
  inherited(base: External, instance: Instance, made: BoundCall | undefined): Values;
  /** Whether a framework supplies any parameter or unknown member of this name, in this file. */
  injects(name: string, path: string): boolean;
  /** What a test runner fills a parameter with, if one does. */
  fixtureFor(parameter: FlowParameter): Values | undefined;
}

/** What the parts of the evaluator call back into. `Evaluator` implements it. */
export interface Evaluation {
  readonly inputs: ScanInputs;
  readonly language: FlowReader;
  readonly frameworks: Frameworks;
  values(expression: FlowExpression | undefined, context: CallContext): Values;
  valuesOfAll(expressions: readonly FlowExpression[], context: CallContext): Values;
  of(bound: BoundExpression): Values;
  ofSymbol(symbol: SymbolRow): Values;
  called(callee: Value, call: FlowCall, context: CallContext): Values;
  routinesOf(callable: Callable): Routine[];
  frameOf(routine: Routine | undefined, context: CallContext): Frame | undefined;
  /** Says that the result being worked out lacks something, and so must not be used with other callers. */
  cutShort(): void;
  mayRead(path: string): boolean;
  memberOf(value: Value, name: string): Values;
  readonly isThorough: boolean;
}
