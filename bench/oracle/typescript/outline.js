/**
 * Classes, interfaces, their methods and named functions, according to the TypeScript 5 checker.
 *
 * - A base is what `extends` or `implements` names. One that is only mentioned there, as in `Omit<Base, "a">` or
 *   `mixin(Base)`, or that an alias stands for, is optional.
 * - A member that holds a function, or has a function's type, is a method.
 */
import ts from "typescript5";
import { withOverridesByName } from "../overrides-by-name.js";
import { pathInRepository } from "../repository-files.js";
import { lineOf } from "./call-targets.js";
import { checkedFiles } from "./checked-files.js";
import { isModuleLevelVariable } from "./declarations.js";
import { finalName, unwrapValue } from "./expressions.js";

export function findOutline(root) {
  const declarationsByFile = {};
  for (const { file, sourceFile, checker } of checkedFiles(root)) {
    const declarations = [];
    const visit = (node, around) => {
      const kind = kindOf(node);
      const declaration = kind && describe(node, kind, around);
      if (declaration) declarations.push({ ...declaration, bases: basesOf(root, checker, node) });
      ts.forEachChild(node, (child) => visit(child, declaration || around));
    };
    if (sourceFile) visit(sourceFile);
    declarationsByFile[file] = declarations;
  }
  return withOverridesByName(declarationsByFile);
}

const isType = (node) => (ts.isClassDeclaration(node) || ts.isInterfaceDeclaration(node)) && node.name !== undefined;

const holdsFunction = ({ initializer }) => initializer !== undefined && ts.isFunctionLike(unwrapValue(initializer));

const containsFunction = (node) => ts.isFunctionLike(node) || ts.forEachChild(node, containsFunction);

function kindOf(node) {
  if (isType(node)) return "type";
  if (ts.isConstructorDeclaration(node)) return "other";
  if (!node.name?.text) return undefined;
  if (ts.isFunctionDeclaration(node)) return "function";
  if (isModuleLevelVariable(node) && node.initializer) {
    if (holdsFunction(node)) return "function";
    return containsFunction(node.initializer) ? "other" : undefined;
  }
  if (!isType(node.parent)) return undefined;
  if (ts.isAccessor(node)) return "other";
  const isCallable = ts.isFunctionLike(node) || holdsFunction(node) || (node.type && ts.isFunctionTypeNode(node.type));
  return isCallable ? "method" : undefined;
}

function describe(node, kind, around) {
  const owner = isType(node.parent) ? node.parent : undefined;
  const block = ts.findAncestor(node.parent, (above) => ts.isBlock(above) || ts.isModuleBlock(above));
  return {
    name: node.name?.text ?? "constructor",
    kind,
    owner: owner?.name.text,
    scope: block && !owner ? lineOf(block) : (around?.line ?? 0),
    isNested: block !== undefined,
    isApart: Boolean(ts.getCombinedModifierFlags(node) & (ts.ModifierFlags.Private | ts.ModifierFlags.Static)),
    start: lineOf(node),
    line: lineOf(node.name ?? node),
    end: node.getSourceFile().getLineAndCharacterOfPosition(node.end).line + 1,
  };
}

function basesOf(root, checker, node) {
  const typesOf = (symbol, optional) =>
    ((symbol?.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol)?.declarations ?? [])
      .filter(isType)
      .map(({ name }) => ({
        file: pathInRepository(root, name.getSourceFile().fileName),
        line: lineOf(name),
        name: name.text,
        optional,
      }))
      .filter(({ file }) => file);
  return (node.heritageClauses ?? [])
    .flatMap((clause) => clause.types)
    .flatMap((written) => {
      const name = finalName(written.expression);
      const named = name ? typesOf(checker.getSymbolAtLocation(name), false) : [];
      if (named.length > 0) return named;
      const type = checker.getTypeAtLocation(written);
      if (name && type.flags & ts.TypeFlags.Any) return [{ name: name.text }];
      const parts = type.isIntersection() ? type.types : [type];
      const mentioned = identifiersIn(written).map((identifier) => checker.getSymbolAtLocation(identifier));
      return [...parts.map((part) => part.symbol), ...mentioned].flatMap((symbol) => typesOf(symbol, true));
    });
}

const identifiersIn = (node) => (ts.isIdentifier(node) ? [node] : node.getChildren().flatMap(identifiersIn));
