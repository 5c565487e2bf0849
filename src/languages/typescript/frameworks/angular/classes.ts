// What Angular's decorators say of a file's classes, as plain data.
import { SyntaxKind as Kind, ModifierFlags } from "typescript/ast";
import { folderOf, joinPaths } from "../../../../model/paths.js";
import {
  declaredName,
  dottedName,
  entryNamed,
  isStringLike,
  namingToken,
  type SyntaxNode,
  unwrap,
} from "../../syntax/nodes.js";
import type { SourceFile } from "../framework.js";
import { importOf } from "../imported-names.js";

/** A class as one file names it. `target` is the module that the name comes from. */
export interface ClassName {
  readonly name: string;
  readonly target: string | undefined;
}

export interface AngularClass {
  readonly name: string;
  /** Unset if it is not exported. */
  readonly exportedAs: string | undefined;
  readonly role: "Component" | "Directive" | "Pipe" | "NgModule";
  /** For a pipe, its name. */
  readonly selector: string | undefined;
  readonly exportAs: readonly string[];
  /** Members, by the names that a template binds. */
  readonly inputs: readonly (readonly [binding: string, member: string])[];
  readonly outputs: readonly (readonly [binding: string, member: string])[];
  readonly base: ClassName | undefined;
  readonly isStandalone: boolean;
  /** These three leave out what dependencies declare. */
  readonly imports: readonly ClassName[];
  readonly declarations: readonly ClassName[];
  readonly exports: readonly ClassName[];
  readonly templatePath: string | undefined;
}

export interface DecoratedClass {
  readonly facts: AngularClass;
  readonly template: SyntaxNode | undefined;
  readonly host: SyntaxNode | undefined;
}

export const DECORATES = /@(\w+\.)?(Component|Directive|Pipe|NgModule)\s*\(/;
const ROLE = /^(Component|Directive|Pipe|NgModule)$/;
/** Constants can spread each other. */
const MAX_CONSTANTS = 4;

const textOf = (node: SyntaxNode | undefined): string | undefined => (isStringLike(node) ? node?.text : undefined);
const valueIn = (object: SyntaxNode | undefined, name: string): SyntaxNode | undefined => {
  const entry = entryNamed(object, name);
  return unwrap(entry?.initializer ?? entry?.name);
};
const calleeOf = (call: SyntaxNode | undefined): string => namingToken(call?.expression)?.text ?? "";
const decoratorsOf = ({ modifiers }: SyntaxNode): SyntaxNode[] =>
  [...(modifiers ?? [])].flatMap(({ kind, expression }) => (kind === Kind.Decorator && expression) || []);

export function decoratedClassesIn(file: SourceFile): DecoratedClass[] {
  const found: DecoratedClass[] = [];
  file.syntax().forEachChild((node) => {
    const call = node.kind === Kind.ClassDeclaration && decoratorsOf(node).find((each) => ROLE.test(calleeOf(each)));
    const name = node.name?.text;
    if (!call || name === undefined) return;
    const role = calleeOf(call) as AngularClass["role"];
    const settings = call.arguments?.at(0);
    const value = (key: string): SyntaxNode | undefined => valueIn(settings, key);
    const [heritage] = [...(node.heritageClauses ?? [])].filter(({ token }) => token === Kind.ExtendsKeyword);
    const url = textOf(value("templateUrl"));
    const isExported = node.modifierFlags & ModifierFlags.Export;
    const facts: AngularClass = {
      name,
      exportedAs: node.modifierFlags & ModifierFlags.Default ? "default" : isExported ? name : undefined,
      role,
      selector: textOf(value(role === "Pipe" ? "name" : "selector")),
      exportAs: textOf(value("exportAs"))?.split(/\s*,\s*/) ?? [],
      inputs: bindingsOf(node, value("inputs"), "Input"),
      outputs: bindingsOf(node, value("outputs"), "Output"),
      base: classesIn(heritage?.types?.at(0), file)[0],
      isStandalone: value("imports") !== undefined || value("standalone")?.kind === Kind.TrueKeyword,
      imports: classesIn(value("imports"), file),
      declarations: classesIn(value("declarations"), file),
      exports: classesIn(value("exports"), file),
      templatePath: url === undefined ? undefined : joinPaths(folderOf(file.path), url),
    };
    found.push({
      facts,
      template: isStringLike(value("template")) ? value("template") : undefined,
      host: value("host"),
    });
  });
  return found;
}

/** From `inputs: ["size: width"]`, `@Input("width") size` and `size = input(0, { alias: "width" })`. */
function bindingsOf(type: SyntaxNode, listed: SyntaxNode | undefined, side: "Input" | "Output"): [string, string][] {
  const ofList = [...(listed?.elements ?? [])].flatMap((entry): [string, string][] => {
    const [member, alias] =
      textOf(entry)?.split(/\s*:\s*/) ?? ["name", "alias"].map((key) => textOf(valueIn(entry, key)));
    return member ? [[alias ?? member, member]] : [];
  });
  const ofMembers = [...(type.members ?? [])].flatMap((member): [string, string][] => {
    const name = declaredName(member.name) ?? "";
    const maker = dottedName(member.initializer?.expression) ?? "";
    const decorator = decoratorsOf(member).find((each) => calleeOf(each) === side);
    const makes =
      side === "Input" ? /^(input|model)(\.required)?$/ : /^(output|outputFromObservable|model(\.required)?)$/;
    const call = decorator ?? (makes.test(maker) ? member.initializer : undefined);
    if (!call) return [];
    const given = [...(call.arguments ?? [])];
    const alias = textOf(decorator && given[0]) ?? textOf(valueIn(given.at(-1), "alias")) ?? name;
    return [[side === "Output" && maker.startsWith("model") ? `${alias}Change` : alias, name]];
  });
  return [...ofList, ...ofMembers];
}

/** Also through lists in lists, the file's constants, `forwardRef(() => A)` and `A.forRoot()`. */
function classesIn(written: SyntaxNode | undefined, file: SourceFile, steps = MAX_CONSTANTS): ClassName[] {
  const node = unwrap(written);
  if (!node) return [];
  if (node.elements) return [...node.elements].flatMap((each) => classesIn(each, file, steps));
  if (calleeOf(node) === "forwardRef") return classesIn(node.arguments?.at(0)?.body, file, steps);
  if (node.expression) return classesIn(node.expression, file, steps);
  const name = node.text ?? "";
  const imported = importOf(file, name);
  if (imported)
    return imported.isDependency
      ? []
      : [{ name: imported.name === "default" ? name : imported.name, target: imported.target }];
  const constant = file
    .syntax()
    .forEachChild(({ declarationList }) =>
      [...(declarationList?.declarations ?? [])].find((each) => each.name?.text === name),
    );
  return constant && steps > 0 ? classesIn(constant.initializer, file, steps - 1) : [{ name, target: file.path }];
}
