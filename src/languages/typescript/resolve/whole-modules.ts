// How a file can depend on a module's exports without naming them, as `Object.values(handlers)` does.
import { SyntaxKind as Kind } from "typescript/ast";
import { type ImportFact, passesOnKey, takesWholeKey } from "../../../model/facts.js";
import type { SyntaxNode } from "../syntax/nodes.js";
import { type ModuleUse, type NameUse, wholeAs } from "../syntax/sites.js";
import type { EngineSymbol, Questions } from "./questions.js";

/** For the modules that are loaded as a value or exported with `*`. `imports` are the answers to `uses`. */
export function keysOfLoads(uses: readonly ModuleUse[], imports: readonly ImportFact[]): string[] {
  return uses.flatMap(({ whole }, at) => {
    const answer = imports[at]?.answer;
    return whole && answer?.outcome === "file" ? keyOf(whole, answer.target) : [];
  });
}

/** For a name that stands for a module, unless one member is picked from it. */
export function keysOfName({ token, receiver }: NameUse, module: EngineSymbol, questions: Questions): string[] {
  const named = receiver ? token.parent : token;
  const { parent } = named;
  if (isDotted(parent) && parent.end !== named.end) return [];
  const isExported = parent.kind === Kind.ExportAssignment || parent.kind === Kind.ExportSpecifier;
  return questions.placesOf(module).map(({ path }) => keyOf(isExported ? wholeAs(parent.name) : "taken", path));
}

const keyOf = (whole: ModuleUse["whole"], path: string): string =>
  whole === "passed" ? passesOnKey(path) : takesWholeKey(path);

const isDotted = ({ kind }: SyntaxNode): boolean =>
  kind === Kind.PropertyAccessExpression || kind === Kind.QualifiedName;
