import { SyntaxKind as Kind } from "typescript/ast";
import type { EngineSymbol, Questions } from "../resolve/questions.js";
import { valueHeldBy } from "../syntax/aliases.js";
import { declaredName, finalValueOf, loadedSpecifier, namingToken, type SyntaxNode } from "../syntax/nodes.js";

/** Aliases can form a cycle. */
const MAX_ALIASES = 6;

/**
 * What an expression stands for as it is written in the project, past imports and aliases: a function, a class, a
 * literal or a call. Gives nothing for what a dependency declares.
 */
export function writtenValuesOf(
  expression: SyntaxNode | undefined,
  questions: Questions,
  steps = MAX_ALIASES,
): SyntaxNode[] {
  const value = finalValueOf(expression);
  if (!value || steps === 0) return [];
  const ofSymbol = (symbol: EngineSymbol | undefined): SyntaxNode[] => {
    const target = questions.throughImport(symbol);
    return (target ? questions.placesOf(target) : []).flatMap((place) => {
      const node = questions.nodeAt(place);
      const held = node.kind === Kind.BindingElement ? node : (valueHeldBy(node) ?? node);
      const isFinal = held === node && node.kind !== Kind.BindingElement && !isShorthand(node);
      return isFinal ? node : writtenValuesOf(held, questions, steps - 1);
    });
  };
  if (isShorthand(value)) return ofSymbol(questions.askShorthand(value)());
  if (value.kind === Kind.BindingElement) {
    const name = declaredName(value.propertyName ?? value.name) ?? "";
    return questions
      .membersOf([{ type: questions.typesAt([value.parent])[0], name }])
      .flat()
      .flatMap(ofSymbol);
  }
  if (loadedSpecifier(value)) {
    const path = questions.fileLoadedBy(value);
    const replacements = path === undefined ? [] : questions.exportReplacementsIn(path);
    return replacements.flatMap(({ right }) => writtenValuesOf(right, questions, steps - 1));
  }
  const token = namingToken(value);
  return token ? ofSymbol(questions.symbolsAt([token])[0]) : [value];
}

const isShorthand = ({ kind }: SyntaxNode): boolean => kind === Kind.ShorthandPropertyAssignment;
