import { SyntaxKind as Kind } from "typescript/ast";
import { getOrCreate } from "../../../model/collections.js";
import type { Account } from "../../../model/occurrences/account.js";
import { accountOf, isText } from "./account.js";
import { isUsedWhole } from "./module-values.js";
import {
  declaredName,
  isIdentifier,
  isStringLike,
  loadedSpecifier,
  namingToken,
  type SyntaxFile,
  type SyntaxNode,
  unwrap,
} from "./nodes.js";
import type { FullOutline } from "./outline.js";
import { MAY_LOAD_BY_PATTERN, type PatternLoad, patternLoadOf } from "./pattern-loads.js";
import { CALL, isLookedUpByScope, type Role, receiverOf, roleAsReference, VALUE } from "./roles.js";
import { BindingScope, type BoundName, bind, boundAs, type NameKey, opensScope } from "./scopes.js";

/** A name in the code that may stand for a symbol. */
export interface NameUse extends Role {
  readonly token: SyntaxNode;
  readonly from: string;
  /** What stands before the dot, if anything does. */
  readonly receiver: SyntaxNode | undefined;
  /** Sites with equal keys stand for the same thing. */
  readonly key: Readonly<NameKey> | undefined;
  /** How the name is bound or, for `a.b.c`, how `a` is. */
  readonly binding: BoundName | undefined;
}

/** An object literal, JSX attribute list or destructuring pattern, whose keys name members of some type. */
export interface KeyedSites {
  readonly container: SyntaxNode;
  readonly keys: {
    readonly entry: SyntaxNode;
    readonly token: SyntaxNode;
    readonly name: string;
    readonly from: string;
  }[];
}

/** An access such as `table[key]`, whose member only the type of the key can name. */
export interface ComputedSite {
  readonly access: SyntaxNode;
  readonly from: string;
  readonly isCall: boolean;
}

export interface ModuleUse {
  readonly specifier: string;
  readonly mode: "import" | "dynamic" | "require" | "reference";
  readonly offset: number;
  /** Set if its exports are not picked by name, but taken as one value or passed on. */
  readonly whole?: "taken" | "passed" | undefined;
}

/** A call of `require` or `import`, or the name of a variable that holds its result. */
export interface LoadedValue {
  readonly value: SyntaxNode;
  readonly load: SyntaxNode;
  readonly from: string;
}

export interface PatternSite {
  readonly call: SyntaxNode;
  readonly load: PatternLoad;
  readonly from: string;
}

export interface FileSites {
  readonly sites: readonly NameUse[];
  /** Every name in the code, with the locals that are no sites. */
  readonly names: readonly { token: SyntaxNode; from: string; role: Role; scope: BindingScope }[];
  /** The imports, the variables and the parts of patterns. */
  readonly bindings: readonly { node: SyntaxNode; from: string; scope: BindingScope }[];
  readonly keyed: readonly KeyedSites[];
  readonly computed: readonly ComputedSite[];
  /** Classes and interfaces that extend or implement something. */
  readonly heirs: readonly SyntaxNode[];
  readonly modules: readonly ModuleUse[];
  readonly loadedValues: readonly LoadedValue[];
  /** What is called, constructed or rendered. */
  readonly callees: readonly { readonly callee: SyntaxNode; readonly from: string }[];
  readonly patterns: readonly PatternSite[];
  readonly firstJsx: SyntaxNode | undefined;
  readonly account: Account;
  /** The names that its imports take, each with the module that it is taken from. */
  readonly imported: readonly { readonly token: SyntaxNode; readonly specifier: string }[];
}

const BINDINGS: ReadonlySet<Kind> = new Set([
  Kind.ImportClause,
  Kind.NamespaceImport,
  Kind.ImportSpecifier,
  Kind.ImportEqualsDeclaration,
  Kind.VariableDeclaration,
  Kind.BindingElement,
]);

export function sitesOf(file: SyntaxFile, path: string, { outline, owners }: FullOutline): FileSites {
  const found: { token: SyntaxNode; from: string; role: Role; scope: BindingScope }[] = [];
  const bindings: FileSites["bindings"][number][] = [];
  const keyed = new Map<number, KeyedSites>();
  const computed: ComputedSite[] = [];
  const heirs: SyntaxNode[] = [];
  const modules: ModuleUse[] = file.referencedFiles.map(({ fileName, pos }) => ({
    specifier: fileName,
    mode: "reference",
    offset: pos,
  }));
  const loadedValues: LoadedValue[] = [];
  const callees: FileSites["callees"][number][] = [];
  const patterns: PatternSite[] = [];
  const mayLoadByPattern = MAY_LOAD_BY_PATTERN.test(file.text);
  const literals: SyntaxNode[] = [];
  const specifiers: SyntaxNode[] = [];
  const imported: FileSites["imported"][number][] = [];
  let firstJsx: SyntaxNode | undefined;
  /** By a node's index. */
  const roles = new Map<number, Role>();
  const staticMode = /\.c[jt]s$/i.test(path) ? "require" : "import";

  function useModule(literal: SyntaxNode | undefined, mode: ModuleUse["mode"], whole?: ModuleUse["whole"]): void {
    if (!literal || !isStringLike(literal)) return;
    specifiers.push(literal);
    modules.push({ specifier: literal.text ?? "", mode, offset: literal.end - 1, whole });
  }

  function assignRole(named: SyntaxNode | undefined, role: Role): void {
    const value = unwrap(named);
    const token = loadedSpecifier(value) ? value : namingToken(value);
    if (token) roles.set(token.index, role);
  }

  function addKey(entry: SyntaxNode, token: SyntaxNode | undefined, from: string): void {
    const name = token?.kind === Kind.ComputedPropertyName ? undefined : declaredName(token);
    if (!token || name === undefined) return;
    const group = keyed.get(entry.parent.index) ?? { container: entry.parent, keys: [] };
    group.keys.push({ entry, token, name, from });
    keyed.set(entry.parent.index, group);
  }

  function noteCall(call: SyntaxNode, from: string, scope: BindingScope): void {
    const callee = unwrap(call.expression);
    const loaded = loadedSpecifier(call);
    const constructsSelf = call.kind === Kind.NewExpression && callee?.kind === Kind.ThisKeyword;
    const load = mayLoadByPattern && call.kind === Kind.CallExpression && patternLoadOf(call);
    if (callee) callees.push({ callee, from });
    if (load) patterns.push({ call, load, from });
    if (loaded) {
      useModule(loaded, isIdentifier(callee, "require") ? "require" : "dynamic", "taken");
      loadedValues.push({ value: call, load: call, from });
      const role = roles.get(call.index) ?? (isUsedWhole(call, outline) ? VALUE : undefined);
      if (role) found.push({ token: call, from, role, scope });
    } else if (callee?.kind === Kind.ElementAccessExpression && !namingToken(callee)) {
      roles.set(callee.index, CALL);
    } else if (callee && (callee.kind === Kind.SuperKeyword || constructsSelf)) {
      found.push({ token: callee, from, role: CALL, scope });
    } else assignRole(callee, CALL);
  }

  function visit(node: SyntaxNode, outerFrom: string, outer: BindingScope): void {
    const kind = node.kind;
    if (kind <= Kind.LastToken) {
      if (kind >= Kind.FirstKeyword || (kind >= Kind.FirstPunctuation && kind <= Kind.LastPunctuation)) return;
      if (isText(kind)) literals.push(node);
      const isName = kind === Kind.Identifier || kind === Kind.PrivateIdentifier;
      const role = roles.get(node.index) ?? (isName || isStringLike(node) ? roleAsReference(node, isName) : undefined);
      if (role) found.push({ token: node, from: outerFrom, role, scope: outer });
      return;
    }
    const from = owners.get(node.index)?.id ?? outerFrom;
    const scope = opensScope(kind) ? new BindingScope(outer, node) : outer;
    bind(node, outer, scope, outline);
    if (BINDINGS.has(kind)) bindings.push({ node, from, scope });
    switch (kind) {
      case Kind.CallExpression:
      case Kind.NewExpression:
        noteCall(node, from, scope);
        break;
      case Kind.ElementAccessExpression:
        if (!namingToken(node) && node.argumentExpression?.kind !== Kind.NumericLiteral) {
          computed.push({ access: node, from, isCall: roles.has(node.index) });
        }
        break;
      case Kind.TaggedTemplateExpression:
        assignRole(node.tag, CALL);
        break;
      case Kind.Decorator:
        assignRole(node.expression, CALL);
        break;
      case Kind.JsxOpeningFragment:
      case Kind.JsxOpeningElement:
      case Kind.JsxSelfClosingElement:
        firstJsx ??= node;
        if (!node.tagName || /^[a-z]|-/.test(node.tagName.text ?? "")) break;
        assignRole(node.tagName, CALL);
        callees.push({ callee: node.tagName, from });
        break;
      case Kind.JsxClosingElement:
        return;
      case Kind.HeritageClause: {
        const isImplements = node.token === Kind.ImplementsKeyword;
        const meaning = isImplements || node.parent.kind === Kind.InterfaceDeclaration ? "type" : "value";
        for (const base of node.types ?? [])
          assignRole(base, { kind: isImplements ? "implements" : "extends", meaning });
        if (heirs.at(-1) !== node.parent) heirs.push(node.parent);
        break;
      }
      case Kind.ImportDeclaration:
      case Kind.JSImportDeclaration:
        useModule(node.moduleSpecifier, staticMode);
        break;
      case Kind.ImportSpecifier:
      case Kind.ImportClause: {
        const token = node.propertyName ?? node.name;
        const declaration = kind === Kind.ImportClause ? node.parent : node.parent.parent.parent;
        if (token) imported.push({ token, specifier: declaration.moduleSpecifier?.text ?? "" });
        break;
      }
      case Kind.ExportDeclaration:
        useModule(
          node.moduleSpecifier,
          staticMode,
          node.exportClause?.kind === Kind.NamedExports ? undefined : wholeAs(node.exportClause?.name),
        );
        break;
      case Kind.ExternalModuleReference:
        useModule(node.expression, "require", "passed");
        break;
      case Kind.ImportType:
        useModule(node.argument?.literal, staticMode, "taken");
        break;
      case Kind.ModuleDeclaration:
        if (file.moduleAugmentations.some((name) => name === node.name)) useModule(node.name, staticMode);
        break;
      case Kind.BindingElement:
        if (node.parent.kind === Kind.ObjectBindingPattern && !node.dotDotDotToken) {
          addKey(node, node.propertyName ?? node.name, from);
        }
        break;
      case Kind.PropertyAssignment:
      case Kind.ShorthandPropertyAssignment:
      case Kind.JsxAttribute:
        addKey(node, node.name, from);
        break;
      case Kind.MethodDeclaration:
      case Kind.GetAccessor:
        if (node.parent.kind === Kind.ObjectLiteralExpression) addKey(node, node.name, from);
        break;
    }
    // A decorator or a computed name stands outside the scope of what it is attached to.
    node.forEachChild((child) =>
      visit(child, from, child.kind === Kind.Decorator || child.kind === Kind.ComputedPropertyName ? outer : scope),
    );
  }

  const top = new BindingScope(undefined, file);
  file.forEachChild((child) => visit(child, path, top));

  // Names are looked up after the walk, as a declaration may follow its use.
  const sites = shareExports(
    found
      .map(({ token, from, role, scope }) => placeSite(token, from, role, scope))
      .filter((site) => site !== undefined),
  );
  for (const { token, from, scope } of loadedValues.length > 0 ? found : []) {
    const isVariable = token.kind === Kind.Identifier && !receiverOf(token);
    const load = isVariable && scope.find("value", token.text ?? "")?.load;
    if (load) loadedValues.push({ value: token, load, from });
  }
  return {
    sites,
    names: found,
    bindings,
    keyed: [...keyed.values()],
    computed,
    heirs,
    modules,
    loadedValues,
    callees,
    patterns,
    firstJsx,
    account: accountOf(file.text, literals, specifiers),
    imported,
  };
}

/** What exporting a module under a name does with it. The compiler looks into one that is called JSX by itself. */
export const wholeAs = (name: SyntaxNode | undefined): ModuleUse["whole"] =>
  name?.text === "JSX" ? "taken" : "passed";

function placeSite(token: SyntaxNode, from: string, role: Role, scope: BindingScope): NameUse | undefined {
  const receiver = receiverOf(token);
  const { kind, meaning } = role;
  if (receiver || token.kind !== Kind.Identifier || !isLookedUpByScope(token)) {
    let root = receiver;
    while (root?.kind === Kind.PropertyAccessExpression) root = root.expression;
    const binding = root?.kind === Kind.Identifier ? scope.find("value", root.text ?? "") : undefined;
    return { token, from, kind, meaning, receiver, key: undefined, binding: binding ?? importAt(token, scope) };
  }
  const name = token.text ?? "";
  const home = scope.homeOf(meaning, name);
  const binding = home.own(meaning, name);
  const mayHideMember = kind === "calls" && binding?.element !== undefined;
  if ((binding?.nature === "local" && !mayHideMember) || (binding?.nature === "alias" && kind === "references"))
    return undefined;
  if (!binding && (name === "undefined" || name === "const")) return undefined;
  const key = token.parent.kind === Kind.ShorthandPropertyAssignment ? undefined : home.keyFor(meaning, name, token);
  return { token, from, kind, meaning, receiver, key, binding };
}

/** The places where the local of a pattern's `entry` is a value, as in `items.map(save)` after `const { save } = api`. */
export function valuesOfPicked({ names }: FileSites, entry: SyntaxNode): FileSites["names"] {
  const name = entry.kind === Kind.BindingElement ? entry.name?.text : undefined;
  if (name === undefined) return [];
  return names.filter(({ token, role, scope }) => {
    if (role.kind !== "references" || token.text !== name || receiverOf(token)) return false;
    const binding = scope.find("value", name);
    return binding?.nature === "alias" && binding.variable?.node.index === entry.index;
  });
}

/**
 * Gives one key to all the uses of `z.string` after `import * as z`. Nothing can narrow a module that only ever stands
 * before a dot.
 */
function shareExports(sites: { -readonly [Field in keyof NameUse]: NameUse[Field] }[]): NameUse[] {
  const ofModules = sites.filter(({ binding }) => binding?.imported && !binding.variable && !binding.imported.name);
  const isDotted = ({ token: { parent } }: NameUse): boolean =>
    parent.kind === Kind.PropertyAccessExpression || parent.kind === Kind.QualifiedName;
  const usedWhole = new Set(ofModules.filter((site) => !isDotted(site)).map(({ binding }) => binding));
  const keys = new Map<string, NameKey>();
  for (const site of ofModules) {
    const { token, receiver, binding, meaning } = site;
    const { parent } = token;
    if (receiver?.kind !== Kind.Identifier || usedWhole.has(binding)) continue;
    // The compiler gives such a name all of its meanings, as it does a base.
    if (parent.parent.kind === Kind.ExportAssignment || parent.parent.kind === Kind.ExpressionWithTypeArguments)
      continue;
    const name = `${binding?.imported?.specifier} ${receiver.text}.${token.text} ${meaning} ${parent.kind}`;
    site.key = getOrCreate(keys, name, () => ({ token, isAtTop: false }));
  }
  return sites;
}

/** The import that an inline `require` or an exported name stands for. */
function importAt(token: SyntaxNode, scope: BindingScope): BoundName | undefined {
  const { parent } = token;
  const isListed = parent.kind === Kind.ExportSpecifier;
  const specifier = (isListed ? parent.parent.parent.moduleSpecifier : loadedSpecifier(token))?.text;
  if (specifier !== undefined) return boundAs("other", { specifier, name: isListed ? token.text : "default" });
  return isListed || parent.kind === Kind.ExportAssignment ? scope.find("value", token.text ?? "") : undefined;
}
