// Follows an import to the package that it ends in, through the modules of the project that only hand it on.
import { isBuiltin } from "node:module";
import { SyntaxKind as Kind, ModifierFlags } from "typescript/ast";
import { getOrCreate } from "../../../model/collections.js";
import { type DependencyName, nameIn, packageNamed } from "../../../model/dependencies.js";
import type { ModuleAnswer } from "../projects/module-resolution.js";
import type { Questions } from "../resolve/questions.js";
import { declaredName, dottedName, isAssignment, isExportsObject, type SyntaxNode } from "../syntax/nodes.js";
import type { Outline } from "../syntax/outline.js";
import { BindingScope, bind } from "../syntax/scopes.js";
import { moduleOrigin, type Origin, Origins } from "./origins.js";

export interface Followed extends DependencyName {
  readonly inferred: boolean;
}

interface Exports {
  /** What the module makes itself has no origin. */
  readonly named: Map<string, Origin | undefined>;
  readonly stars: Origin[];
}

const PACKAGE = /^(@[\w.-]+\/)?\w[\w.-]*(\/[^#?!]*)?$|^\w+:[^#?!]+$/;
const MAX_MODULES = 16;
const EXPORTS = new WeakMap<Outline, Exports>();

/** `fs` and `node:fs` are one package. A name that no manifest lists may also be a bundler's alias. */
export function packageOf(specifier: string, { answer: { outcome } }: ModuleAnswer): Followed | undefined {
  if ((outcome !== "external" && outcome !== "unknown") || !PACKAGE.test(specifier)) return undefined;
  const name = isBuiltin(specifier) ? specifier.replace(/^(node:)?/, "node:") : specifier;
  const { id, path } = packageNamed(name);
  return { id, path, inferred: outcome === "unknown" };
}

export class ReExports {
  private readonly answers = new Map<string, ModuleAnswer>();

  constructor(private readonly questions: Questions) {}

  answerTo(path: string, specifier: string): ModuleAnswer {
    const ask = (): ModuleAnswer =>
      this.questions.modules.resolve([{ path, specifier, mode: "import" }])[0] as ModuleAnswer;
    return getOrCreate(this.answers, `${path}\0${specifier}`, ask);
  }

  /** Gives `"own"` for what the project declares, and nothing for a name that the module does not have. */
  follow(path: string, origin: Origin, seen: readonly string[] = []): Followed | "own" | undefined {
    const { specifier, names } = origin;
    const answer = this.answerTo(path, specifier);
    const found = packageOf(specifier, answer);
    // A default import and a namespace have the same members.
    if (found) {
      const named = names.slice(names[0] === "default" ? 1 : 0).reduce(nameIn, found);
      return { id: named.id, path: named.path, inferred: found.inferred };
    }
    const target = this.questions.program.targetOf(answer);
    const step = `${target}\0${names[0]}`;
    if (target === undefined || !this.questions.has(target) || seen.includes(step) || seen.length > MAX_MODULES)
      return undefined;
    const inner = this.inModule(target, names, [...seen, step]);
    return typeof inner === "object" && answer.guessed ? { ...inner, inferred: true } : inner;
  }

  private inModule(path: string, names: readonly string[], seen: readonly string[]): Followed | "own" | undefined {
    const { named, stars } = getOrCreate(EXPORTS, this.questions.outlineOf(path), () => this.exportsOf(path));
    const onwards = (origin: Origin, rest: readonly string[]): Followed | "own" | undefined =>
      this.follow(path, { specifier: origin.specifier, names: [...origin.names, ...rest] }, seen);
    const [first = "default", ...rest] = names;
    if (named.has(first)) {
      const origin = named.get(first);
      return (origin && onwards(origin, rest)) ?? "own";
    }
    if (first === "default")
      return named.has("module.exports") ? this.inModule(path, ["module.exports", ...rest], seen) : "own";
    const whole = named.get("module.exports");
    const found = [...stars, ...(whole ? [whole] : [])].flatMap((star) => onwards(star, names) ?? []);
    if (found.includes("own")) return "own";
    // Nothing says which of several packages has the name.
    return new Set(found.map((each) => (each as Followed).path)).size === 1 ? found[0] : undefined;
  }

  private exportsOf(path: string): Exports {
    const file = this.questions.syntaxOf(path);
    const outline = this.questions.outlineOf(path);
    const [origins, scope] = [new Origins(outline), new BindingScope(undefined, file)];
    const exports: Exports = { named: new Map(), stars: [] };
    const values = new Map<string, () => Origin | undefined>();
    const visit = (node: SyntaxNode, isExported: boolean): void => {
      bind(node, scope, scope, outline);
      const { kind, name, expression, exportClause } = node;
      const isVariable = kind === Kind.VariableDeclaration || kind === Kind.BindingElement;
      const source = kind === Kind.ExportDeclaration ? moduleOrigin(node.moduleSpecifier) : undefined;
      if (source && !exportClause) exports.stars.push(source);
      else if (source && exportClause?.name) values.set(exportClause.name.text ?? "", () => source);
      else if (kind === Kind.ExportSpecifier)
        values.set(name?.text ?? "", () => origins.ofToken(node.propertyName ?? (name as SyntaxNode), scope, "value"));
      else if (kind === Kind.ExportAssignment) values.set("default", () => origins.ofValue(expression, scope));
      else if (kind === Kind.ExpressionStatement && expression && isAssignment(expression))
        for (const [key, value] of assignedExports(expression)) values.set(key, () => origins.ofValue(value, scope));
      else if (isExported && name?.text !== undefined)
        values.set(name.text, () =>
          isVariable && origins.isConstant(node) ? origins.ofDeclaration(node, scope) : undefined,
        );
      if (isVariable && name) visit(name, isExported);
      else if (HOLDS_BINDINGS.has(kind)) node.forEachChild((child) => visit(child, isExported));
    };
    file.forEachChild((statement) => visit(statement, (statement.modifierFlags & ModifierFlags.Export) !== 0));
    // Names are looked up after the walk, as a declaration may follow its use.
    for (const [name, originOf] of values) exports.named.set(name, originOf());
    return exports;
  }
}

const HOLDS_BINDINGS: ReadonlySet<Kind> = new Set([
  Kind.ImportDeclaration,
  Kind.ImportClause,
  Kind.NamedImports,
  Kind.ExportDeclaration,
  Kind.NamedExports,
  Kind.VariableStatement,
  Kind.VariableDeclarationList,
  Kind.ObjectBindingPattern,
  Kind.ArrayBindingPattern,
]);

/** For `exports.a = b`, `module.exports = { a: b }` and `module.exports = b`. */
function assignedExports({ left, right }: SyntaxNode): [string, SyntaxNode | undefined][] {
  if (dottedName(left) !== "module.exports")
    return isExportsObject(left?.expression) ? [[left?.name?.text ?? "", right]] : [];
  if (right?.kind !== Kind.ObjectLiteralExpression) return [["module.exports", right]];
  return [...(right.properties ?? [])].map(({ kind, name, initializer }) => [
    declaredName(name) ?? "",
    kind === Kind.ShorthandPropertyAssignment ? name : initializer,
  ]);
}
