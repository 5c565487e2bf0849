// Which statements and members of a module count only where they are named.
import { SyntaxKind as Kind, ModifierFlags } from "typescript/ast";
import { identifiersIn } from "../../../model/words.js";
import type { PartStart } from "../../../syntax/surface.js";
import type { SyntaxNode } from "./nodes.js";

type Declares = Omit<PartStart, "start">;

/** One name of an import or an export, with all that its statement says of it. */
export interface LinkingPart extends Declares {
  readonly node: SyntaxNode;
  readonly words: string;
}

export interface Members {
  readonly start: number;
  partOf(member: SyntaxNode): Declares | undefined;
}

const DECLARATIONS: ReadonlySet<Kind> = new Set([
  Kind.FunctionDeclaration,
  Kind.ClassDeclaration,
  Kind.InterfaceDeclaration,
  Kind.TypeAliasDeclaration,
  Kind.EnumDeclaration,
  Kind.ModuleDeclaration,
]);
/** Importers and JSX use these without naming them. */
const IMPLICIT_NAMES = /^(default|JSX|React|h|jsx|Fragment)$/;
/** So do the language, its library and the frameworks' templates use these members. */
const IMPLICIT_MEMBERS =
  /^(then|next|return|throw|done|value|length|toString|valueOf|toJSON|prototype|call|apply|bind|children|props|\$props|render|subscribe|transform|modelValue|(on|ng)[A-Z].*)$/;
const PRIMITIVES = /^(string|number|boolean|bigint|true|false|null|undefined|Date|-?[\d._]|"[^"]*"|'[^']*'|[\s|[\]])+$/;
const OPTIONAL = /^[^(:=<]*\?/;

const isExported = ({ modifierFlags }: SyntaxNode): boolean => (modifierFlags & ModifierFlags.Export) !== 0;

export function topLevelPartOf(statement: SyntaxNode): Declares | undefined {
  if (statement.modifierFlags & ModifierFlags.Default) return undefined;
  if (statement.kind === Kind.ModuleDeclaration && /\bJSX\b/.test(statement.getText())) return undefined;
  const declarations = statement.declarationList?.declarations ?? (DECLARATIONS.has(statement.kind) ? [statement] : []);
  const names = [...declarations].flatMap(({ name }) => namesBoundBy(name));
  const isNamed = names.length > 0 && names.every((name) => !IMPLICIT_NAMES.test(name));
  return isNamed ? { names, reach: isExported(statement) ? "export" : "file" } : undefined;
}

function namesBoundBy(name: SyntaxNode | undefined): string[] {
  return name?.elements
    ? [...name.elements].flatMap((element) => namesBoundBy(element.name))
    : [name?.text ?? []].flat();
}

/** Gives nothing for any other statement, and for one that gives what no name shows. */
export function linkingPartsOf(statement: SyntaxNode): LinkingPart[] | undefined {
  const { kind, importClause, exportClause, moduleSpecifier } = statement;
  if (kind !== Kind.ImportDeclaration && !(kind === Kind.ExportDeclaration && exportClause)) return undefined;
  const entriesOf = (clause: SyntaxNode): SyntaxNode[] => (clause.elements ? [...clause.elements] : [clause]);
  const entries = exportClause ? entriesOf(exportClause) : [];
  importClause?.forEachChild((child) => void entries.push(...entriesOf(child)));
  const nameOf = (entry: SyntaxNode): string => (entry.name ?? entry).text ?? "";
  if (entries.map(nameOf).some((name) => IMPLICIT_NAMES.test(name) || identifiersIn(name)[0] !== name))
    return undefined;
  const text = statement.getText();
  const source = moduleSpecifier ? text.slice(moduleSpecifier.getStart() - statement.getStart()) : "";
  const common = `${statement.isTypeOnly} ${importClause?.phaseModifier} ${source}`;
  return entries.map((node) => ({
    node,
    words: `${node.kind} ${node.getText()} ${common}`,
    names: [nameOf(node)],
    reach: exportClause ? "passed on" : "file",
  }));
}

/** For a class or an interface that has a name. */
export function membersOf(type: SyntaxNode): Members | undefined {
  const hasMembers = type.kind === Kind.ClassDeclaration || type.kind === Kind.InterfaceDeclaration;
  const [owner, first] = [type.name?.text, hasMembers ? type.members?.at(0) : undefined];
  if (owner === undefined || !first) return undefined;
  const parameters: string[] = [];
  type.forEachChild(({ kind, name }) => void (kind === Kind.TypeParameter && parameters.push(name?.text ?? "")));
  return { start: first.pos, partOf: (member) => memberPartOf(member, owner, parameters) };
}

function memberPartOf(member: SyntaxNode, owner: string, typeParameters: readonly string[]): Declares | undefined {
  const { name, modifierFlags, body, type } = member;
  if (name?.kind !== Kind.Identifier && name?.kind !== Kind.PrivateIdentifier) return undefined;
  const word = name.text?.replace("#", "") ?? "";
  if (IMPLICIT_MEMBERS.test(word)) return undefined;
  const { text } = member.getSourceFile();
  // A use of a type parameter bears on which instances of the type are assignable to each other.
  const signature = typeParameters.length > 0 ? text.slice(name.end, body && type ? body.pos : member.end) : "";
  if (identifiersIn(signature).some((each) => typeParameters.includes(each))) return undefined;
  const isHidden = name.kind === Kind.PrivateIdentifier || modifierFlags & ModifierFlags.NonPublicAccessibilityModifier;
  const isRequired = !(modifierFlags & ModifierFlags.Static) && !OPTIONAL.test(text.slice(name.end, name.end + 3));
  const reach = isHidden || !mayHoldObject(member) ? "shape" : "owner";
  return { names: [word], reach, owner, marksType: isRequired ? (isHidden ? "alone" : "by name") : undefined };
}

/** With `each<T>(all: T): T[keyof T]`, a new `sms: Sms` in `Services` gives `each(services).start()` a new target. */
function mayHoldObject({ kind, type, initializer }: SyntaxNode): boolean {
  const isField = kind === Kind.PropertyDeclaration || kind === Kind.PropertySignature || kind === Kind.GetAccessor;
  return isField && !PRIMITIVES.test((type ?? initializer)?.getText() ?? "");
}
