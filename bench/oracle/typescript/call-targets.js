import ts from "typescript5";
import { pathInRepository } from "../repository-files.js";
import {
  bindsImport,
  declaresValue,
  heldValue,
  isCommonJsExport,
  isModuleLevelVariable,
  nameOf,
  standingOf,
} from "./declarations.js";
import { finalName, requiredSpecifier } from "./expressions.js";
import { isSourcePath } from "./source-paths.js";

export const lineOf = (node) => node.getSourceFile().getLineAndCharacterOfPosition(node.getStart()).line + 1;

/**
 * Returns a function from a callee's name to its answer. `answered` is false when the checker knows nothing of the
 * callee, which differs from knowing that it is a local or lies outside the repository.
 */
export function createTargetResolver(root, checker) {
  const unanswered = { answered: false, found: [] };
  const noTarget = { answered: true, found: [] };

  function followSymbol(symbol, trail) {
    if (!symbol || checker.isUnknownSymbol(symbol)) return unanswered;
    if (symbol.flags & ts.SymbolFlags.Alias && !(symbol.flags & ts.SymbolFlags.Value)) {
      const onward = followSymbol(checker.getAliasedSymbol(symbol), trail);
      const binding = symbol.declarations?.find((node) => isModuleLevelVariable(node) || isCommonJsExport(node));
      return binding ? orAliasItself(onward, binding, symbol) : onward;
    }
    const answers = (symbol.declarations ?? [])
      .filter((node) => declaresValue(node) && !trail.includes(node))
      .map((node) => followDeclaration(node, symbol, [...trail, node]));
    return { answered: answers.some(({ answered }) => answered), found: answers.flatMap(({ found }) => found) };
  }

  function followDeclaration(node, symbol, trail) {
    if (!fileOf(node) || ts.isIndexSignatureDeclaration(node)) return noTarget;
    const alias = aliasedSymbols(node);
    if (alias) {
      const answers = alias.map((aliased) => followSymbol(aliased, trail));
      const found = answers.flatMap((answer) => answer.found);
      return orAliasItself({ answered: answers.some(({ answered }) => answered), found }, node, symbol);
    }
    const standing = standingOf(node, symbol);
    if (standing === "local") return bindsImport(node) ? unanswered : noTarget;
    return { answered: !bindsImport(node), found: [{ node, symbol, optional: standing === "optional" }] };
  }

  /** An alias that reaches no symbol leaves the call with the last module-level variable on the way. */
  function orAliasItself(onward, node, symbol) {
    if (onward.found.some(({ optional }) => !optional) || !fileOf(node)) return onward;
    if (standingOf(node, symbol) === "local") return onward;
    const isRequired = isModuleLevelVariable(node) && !bindsImport(node);
    return {
      answered: onward.answered || isRequired,
      found: [...onward.found, { node, symbol, optional: !isRequired }],
    };
  }

  /** Returns what an immutable plain alias stands for, and nothing when the declaration is not one. */
  function aliasedSymbols(node) {
    if (ts.isShorthandPropertyAssignment(node)) return [checker.getShorthandAssignmentValueSymbol(node)];
    if (ts.isBindingElement(node)) return isPlainConstantBinding(node) ? destructuredSymbols(node) : undefined;
    const mayBeAlias = ts.isVariableDeclaration(node)
      ? isConstant(node) || isNeverAssigned(node)
      : ts.isPropertyAssignment(node) || ts.isExportAssignment(node) || isCommonJsExport(node);
    const value = mayBeAlias && heldValue(node);
    if (!value) return undefined;
    // The compiler does not treat `module.exports = require("m")` as the re-export that it is.
    const specifier = requiredSpecifier(value);
    if (specifier) return [checker.getSymbolAtLocation(specifier)?.exports?.get(ts.InternalSymbolName.ExportEquals)];
    const name = finalName(value);
    return name ? [checker.getSymbolAtLocation(name)] : undefined;
  }

  function destructuredSymbols(element) {
    const type = checker.getApparentType(checker.getNonNullableType(checker.getTypeAtLocation(element.parent)));
    const { text } = element.propertyName ?? element.name;
    return (type.isUnion() ? type.types : [type]).map((member) => checker.getPropertyOfType(member, text));
  }

  function fileOf(node) {
    const { fileName } = node.getSourceFile();
    return isSourcePath(fileName) ? pathInRepository(root, fileName) : undefined;
  }

  /** Overloads and accessor pairs share the symbol that they were bound to; the members of a union do not. */
  function mergeIntoTargets(found) {
    const targets = new Map();
    for (const { node, symbol, optional } of found) {
      const { name, anchor } = nameOf(node, symbol);
      const identity = node.symbol ?? node;
      const target = targets.get(identity) ?? { file: fileOf(node), name, lines: [], optional };
      target.lines = [...new Set([...target.lines, lineOf(anchor)])].sort((first, second) => first - second);
      target.optional &&= optional;
      targets.set(identity, target);
    }
    return [...targets.values()];
  }

  return (name) => {
    const { answered, found } = followSymbol(name && checker.getSymbolAtLocation(name), []);
    return { answered, targets: mergeIntoTargets(found) };
  };
}

const isConstant = (node) => (ts.getCombinedNodeFlags(node) & ts.NodeFlags.BlockScoped) === ts.NodeFlags.Const;

/** A `let` that no file but its own can assign to, and that nothing there does. */
function isNeverAssigned(variable) {
  const file = variable.getSourceFile();
  const isLet = (ts.getCombinedNodeFlags(variable) & ts.NodeFlags.BlockScoped) === ts.NodeFlags.Let;
  const isModule = ts.isExternalModule(file) || file.commonJsModuleIndicator !== undefined;
  const assigns = (node) =>
    ts.isIdentifier(node)
      ? node.text === variable.name.text && ts.isAssignmentTarget(node)
      : ts.forEachChild(node, assigns);
  return isLet && isModule && !ts.isModuleBlock(variable.parent.parent.parent) && !assigns(file);
}

const isPlainConstantBinding = (element) =>
  isConstant(element) &&
  ts.isObjectBindingPattern(element.parent) &&
  !element.initializer &&
  !element.dotDotDotToken &&
  !ts.isComputedPropertyName(element.propertyName ?? element.name);
