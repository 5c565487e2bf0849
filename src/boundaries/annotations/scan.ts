// Finds the routes of controllers and the requests of declared clients. It starts from a class and not from a call,
// since an annotation means something only with those of the class, and with all that the class inherits.
import { nearestTo } from "../../languages/parsed/meaning.js";
import { append, memoized } from "../../model/collections.js";
import type { SymbolRow } from "../../store/source-reader.js";
import type { ClassShape, Routine } from "../../syntax/flow/flow.js";
import type { FlowReader } from "../../syntax/flow/reader.js";
import type { Evaluator } from "../evaluate/evaluator.js";
import type { ScanInputs } from "../evaluate/inputs.js";
import { appendUrl } from "../evaluate/libraries/urls.js";
import { EMPTY, ROOT } from "../evaluate/values.js";
import { type Fact, ROOT_PATH, type Scan } from "../facts.js";
import type { DeclaredPath, Marked } from "../frameworks/annotations.js";
import type { Framework } from "../frameworks/framework.js";
import { handlerOf } from "../scan/handlers.js";
import { classIdOf, ObjectMaker, sharedIdOf } from "../scan/objects.js";
import type { ScanSide } from "../scan/scanner.js";
import { markOf, objectsMadeBy } from "./marks.js";

const MAX_ANCESTORS = 30;

/** One declaration of a method. */
interface Method {
  readonly routine: Routine;
  readonly shape: ClassShape;
}

export function scanAnnotations(
  inputs: ScanInputs,
  side: ScanSide,
  path: string,
  language: FlowReader | undefined,
): Scan {
  if (!language) return { facts: [], spreadsTo: [] };
  const { family = "", role } = inputs.source(path) ?? {};
  const rulebook = side.rulebookFor(family);
  const { evaluator } = new ObjectMaker(inputs, language, rulebook, side.cue);
  // Routes that a test sets up serve no other code.
  const frameworks = rulebook.frameworks.filter((framework) => role !== "test" || framework.role !== "server");
  const facts = evaluator.thoroughly(() =>
    inputs.flow(path).shapes.flatMap((shape) => factsOf(evaluator, frameworks, shape)),
  );
  return { facts, spreadsTo: [] };
}

function factsOf(evaluator: Evaluator, frameworks: readonly Framework[], own: ClassShape): Fact[] {
  const symbol = evaluator.inputs.symbolOf(own);
  if (!symbol) return [];
  const parts = otherPartsOf(evaluator, own, symbol);
  const { ancestors, foreignBases } = ancestryOf(evaluator, [own, ...parts]);
  const objectsOf = memoized((marked: Routine | ClassShape) =>
    objectsMadeBy(
      evaluator,
      (marked === own ? [own, ...parts] : [marked]).flatMap(({ decorators }) => decorators),
    ),
  );
  return frameworks.flatMap((framework) => {
    const marked = (each: Routine | ClassShape, shape: ClassShape): Marked => ({
      name: each.name ?? "",
      modifiers: each.modifiers ?? [],
      isInterface: shape.modifiers?.includes("interface") ?? false,
      marks: objectsOf(each).flatMap((object) => (object.framework === framework ? markOf(object) : [])),
    });
    const type = { lineage: [marked(own, own), ...ancestors.map((each) => marked(each, each))], foreignBases } as const;
    const { annotations } = framework;
    if (!annotations?.counts(type)) return [];
    return methodsOf([own, ...ancestors]).flatMap(([nearest, ...above]) => {
      // A client's method with a body is run as it is.
      if (framework.role === "client" && !nearest.routine.modifiers?.includes("abstract")) return [];
      const inherited = above.map(({ routine, shape }) => marked(routine, shape));
      const paths = annotations.pathsOf(type, [marked(nearest.routine, nearest.shape), ...inherited]);
      const method = paths.length > 0 && evaluator.inputs.symbolOf(nearest.routine);
      return method ? paths.map((path) => factOf(framework, symbol, nearest.routine, method, path)) : [];
    });
  });
}

function factOf(
  framework: Framework,
  type: SymbolRow,
  { decorators, start, line }: Routine,
  symbol: SymbolRow,
  { method, prefix, path, values }: DeclaredPath,
): Fact {
  const common = { file: symbol.path, at: decorators.at(-1)?.at ?? start, isAssumed: false, method };
  const id = classIdOf(type);
  if (framework.role === "client") {
    const url = appendUrl({ ...EMPTY, text: prefix }, { ...EMPTY, text: path }).text;
    const origin = { symbol: symbol.id, path: symbol.path, line };
    return { is: "request", ...common, client: { id, base: prefix, path }, url, origin };
  }
  const { ignoresCase, basePath, annotations } = framework;
  const on = { ...ROOT_PATH, base: prefix, id: values || annotations?.isMounted ? sharedIdOf(framework) : id };
  return { is: "route", ...common, on, path, handler: handlerOf(symbol), ignoresCase, basePath, values };
}

/** The other declarations of a partial class. */
function otherPartsOf({ inputs, members }: Evaluator, shape: ClassShape, own: SymbolRow): ClassShape[] {
  const isPartial = ({ modifiers }: ClassShape): boolean => modifiers?.includes("partial") ?? false;
  if (!isPartial(shape)) return [];
  const namesakes = inputs.named(own.name).filter(({ id, kind }) => id !== own.id && kind === own.kind);
  return nearestTo(own.path, namesakes)
    .flatMap((symbol) => members.classes.shapesOf(symbol))
    .filter(isPartial);
}

/** The project's classes and interfaces above some, nearest first, and the dependencies'. */
function ancestryOf(
  evaluator: Evaluator,
  start: readonly ClassShape[],
): { readonly ancestors: ClassShape[]; readonly foreignBases: string[] } {
  const shapes = new Set(start);
  const foreignBases: string[] = [];
  for (const { bases } of shapes)
    for (const base of shapes.size > MAX_ANCESTORS ? [] : evaluator.valuesOfAll(bases, ROOT)) {
      if (base.is === "external") foreignBases.push(base.path);
      if (base.is === "class") for (const shape of evaluator.members.classes.shapesOf(base.symbol)) shapes.add(shape);
    }
  return { ancestors: [...shapes].slice(start.length), foreignBases };
}

/** Each method of the first class, own or inherited, with the declarations that it overrides. */
function methodsOf(shapes: readonly ClassShape[]): [Method, ...Method[]][] {
  const byArity = new Map<string, [Method, ...Method[]][]>();
  const namesOf = ({ parameters }: Routine): string => parameters.map(({ name }) => name).join();
  for (const shape of shapes)
    for (const routine of [...shape.members.values()].flat()) {
      if (routine.is !== "routine" || !routine.modifiers) continue;
      const key = `${routine.name} ${routine.parameters.length}`;
      const lower = (byArity.get(key) ?? []).filter((lineage) => lineage.every((each) => each.shape !== shape));
      // Overloads of one length are told apart by the names of their parameters, since generic types differ.
      const overriding = lower.find(([first]) => namesOf(first.routine) === namesOf(routine)) ?? lower[0];
      if (overriding) overriding.push({ routine, shape });
      else append(byArity, key, [{ routine, shape }]);
    }
  return [...byArity.values()].flat();
}
