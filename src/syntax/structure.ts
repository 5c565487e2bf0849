import { append } from "../model/collections.js";
import type { LineColumn } from "../model/positions.js";
import { identifiersIn } from "../model/words.js";
import type { Captures, Subject } from "./captures.js";
import { Declarations, type Home } from "./declarations.js";
import { childrenOf, Expressions } from "./expressions.js";
import type { SyntaxRules } from "./grammar.js";
import { asInlineHandler } from "./inline-handlers.js";
import {
  CALLABLE_KINDS,
  type Declaration,
  type Extension,
  type Import,
  type Local,
  type Scope,
  scopesAround,
  TYPE_KINDS,
  type Typed,
  UNKNOWN,
} from "./parsed-file.js";
import { END_OF_FILE, Regions } from "./regions.js";
import { type SourceText, spanOf } from "./source-text.js";
import type { Node } from "./tree/tree.js";

/** The order of nesting, outermost first, for captures that cover the same text. */
const ROLES = [
  "namespace",
  "extension",
  "definition",
  "scope",
  "nonlocal",
  "local",
  "import",
  "outer",
  "ignore",
] as const;
type Role = (typeof ROLES)[number];

/** Walks a file's captures from top to bottom, and builds its scopes and all that is bound in them. */
export class Structure {
  readonly scope: Scope;
  readonly regions: Regions;
  readonly expressions: Expressions;
  readonly declarations: Declarations;
  readonly extensions: Extension[] = [];
  readonly imports: Import[] = [];
  /** By the id of a name's node: 1 if it binds something, and so is no use. */
  readonly binds: Uint8Array;
  namespace = "";
  private readonly additions = new Map<Scope, Home["addition"]>();
  private readonly nonlocals = new Map<Scope, Set<string>>();
  /** Work that reads expressions. They refer to scopes, so it waits until all scopes are built. */
  private readonly deferred: (() => void)[] = [];

  constructor(
    path: string,
    private readonly rules: SyntaxRules,
    private readonly captures: Captures,
    source: SourceText,
  ) {
    this.scope = scopeOf("file", path, undefined, "");
    this.binds = new Uint8Array(captures.tree.size);
    this.regions = new Regions(this.scope);
    this.expressions = new Expressions(captures, this.regions, rules.keepsArgumentsOf);
    this.declarations = new Declarations(path, rules, captures, source, (declaration, node) =>
      this.deferred.push(() => {
        declaration.detail = rules.detailOf?.(node, (inner) => this.expressions.of(inner));
      }),
    );
    const steps: { rank: number; subject: Subject; start: number; end: number }[] = [];
    ROLES.forEach((role, rank) => {
      for (const subject of captures.all(role)) {
        const first = role === "definition" ? this.declarations.firstNodeOf(subject) : subject.node;
        steps.push({ rank, subject, start: first.startIndex, end: subject.node.endIndex });
      }
    });
    steps.sort((a, b) => a.start - b.start || b.end - a.end || a.rank - b.rank);
    for (const { rank, subject, start } of steps) this.take(ROLES[rank] as Role, subject, start);
    this.declarations.assignIds();
    for (const read of this.deferred) read();
  }

  private take(role: Role, subject: Subject, start: number): void {
    const { node } = subject;
    const { scope } = this.regions.at(start);
    const span = { start, end: node.endIndex };
    if (role === "definition") {
      const refined = subject.verb
        ? asInlineHandler(subject)
        : this.rules.refine
          ? this.rules.refine(subject)
          : subject;
      if (refined) this.define(refined, start);
    } else if (role === "local") for (const name of this.namesIn(subject)) this.bindLocal(subject, name, scope);
    else if (role === "import") this.import(subject, scope);
    else if (role === "namespace") this.enterNamespace(subject, scope);
    else if (role === "ignore") this.regions.add(span, { isIgnored: true });
    else if (role === "outer") this.regions.add(span, { scope: scope.parent ?? scope });
    else if (role === "nonlocal") this.nonlocals.set(scope, (this.nonlocals.get(scope) ?? new Set()).add(node.text));
    else if (role === "scope") {
      const kind = (subject.variant as Scope["kind"]) || "block";
      if (!subject.flags.has("none")) this.regions.add(span, { scope: inside(scope, kind) });
    } else {
      const addition = this.additionFor(subject);
      const inner = inside(scope, "type", undefined, addition.extension);
      this.additions.set(inner, addition);
      this.regions.add(span, { scope: inner });
    }
  }

  /** `namespace A { … }` covers its body. `namespace A;` covers the file up to the next such statement. */
  private enterNamespace({ node, name, body }: Subject, around: Scope): void {
    const outer = body || !name ? around : this.scope;
    const namespace = [body && outer.namespace, name?.text].filter(Boolean).join(".");
    this.namespace ||= namespace;
    if (name) this.regions.add(spanOf(name), { isIgnored: true });
    // A package that covers the whole file needs no scope apart from the file's.
    if (!body && this.scope.bindings.size === 0 && this.scope.namespace === "") this.scope.namespace = namespace;
    else {
      const span = body ? spanOf(body) : { start: node.endIndex, end: END_OF_FILE };
      this.regions.add(span, { scope: scopeOf("module", outer.path, outer, namespace) });
    }
  }

  private additionFor({ owner, trait }: Subject): NonNullable<Home["addition"]> {
    const nameOf = (node: Node | undefined): string | undefined =>
      (this.expressions.nameNodeOf(node) ?? node)?.text.replace(/\s+/g, " ");
    const extension: Extension = { type: UNKNOWN, bases: [] };
    this.deferred.push(() => {
      extension.type = this.expressions.of(owner);
    });
    this.extensions.push(extension);
    const type = this.rules.qualifiesOwners
      ? owner?.text.replace(/<.*>|\s|^::/gs, "").replaceAll("::", ".")
      : nameOf(owner);
    return { extension, type: type ?? "", trait: nameOf(trait) };
  }

  private define(subject: Subject, start: number): void {
    const { node, variant, flags } = subject;
    const region = this.regions.at(start);
    if (region.isIgnored || flags.has("none")) return;
    const names = this.namesIn(subject);
    if (flags.has("onSelf")) {
      this.defineOnSelf(subject, region.scope);
      return;
    }
    const isInBody = region.scope.kind === "function" || region.scope.kind === "block";
    if (variant === "variable" && isInBody && !flags.has("item")) {
      for (const name of names) this.bindLocal(subject, name, region.scope);
      return;
    }
    const isInFunction = (): boolean => scopesAround(region.scope).some(({ kind }) => kind === "function");
    if (flags.has("plain") && !region.scope.declaration && isInFunction()) return;
    for (const name of names) {
      if (name.text === "_" && variant === "variable") continue;
      const addition = subject.owner ? this.additionFor(subject) : this.additions.get(region.scope);
      // In `a, b = …`, the region here may already be that of `a`, which is the sibling of `b` and not its owner.
      const isSibling = region.start === start && region.end === node.endIndex;
      const owner = isSibling ? region.owner?.owner : region.owner;
      const { scope } = region;
      const declaration = this.declarations.declare(subject, name, { scope, owner, addition });
      this.bindDeclaration(declaration, subject, name, subject.owner ? undefined : scope);
      if (names.length > 1 || isSibling || flags.has("ownsNothing")) continue;
      const kind = scopeKindOf(declaration);
      const extension = subject.owner && kind !== "type" ? addition?.extension : undefined;
      const inner = kind && inside(scope, kind, declaration, extension);
      declaration.inner ??= inner;
      this.regions.add({ start, end: node.endIndex }, { owner: declaration, scope: inner ?? scope });
    }
  }

  /** `self.name = …` declares a field of the class around it, and the sites in it stay the method's. */
  private defineOnSelf(subject: Subject, around: Scope): void {
    const scope = scopesAround(around).find(({ kind }) => kind === "type");
    if (!subject.name || !scope?.declaration || scope === around) return;
    const declaration = this.declarations.declare(subject, subject.name, { scope, owner: scope.declaration });
    this.bindDeclaration(declaration, subject, subject.name, scope);
  }

  private bindDeclaration(declaration: Declaration, subject: Subject, name: Node, scope: Scope | undefined): void {
    const isFirst = declaration.places.length === 1;
    // A further assignment is a write, and so a use.
    if (isFirst || !subject.flags.has("assigned")) this.binds[name.id] = 1;
    if (!isFirst) {
      const rewrite: Typed = {};
      declaration.rewrites ??= [];
      declaration.rewrites.push(rewrite);
      this.readTypes(rewrite, subject, name);
      return;
    }
    if (scope) append(scope.bindings, declaration.name, declaration);
    this.readTypes(declaration, subject, name);
    if (!this.rules.documentedType) return;
    this.deferred.push(() => {
      declaration.type ??= this.rules.documentedType?.(declaration);
    });
  }

  private bindLocal(subject: Subject, name: Node, around: Scope): void {
    const { node, from, flags } = subject;
    const scope = flags.has("functionWide")
      ? (scopesAround(around).find(({ kind }) => kind !== "block") ?? around)
      : around;
    // A promoted parameter is a field and a local at once.
    const isTaken = this.binds[name.id] && !flags.has("onSelf");
    if (isTaken || this.nonlocals.get(scope)?.has(name.text)) return;
    this.binds[name.id] = 1;
    const isHoisted = this.rules.hoistsLocals || flags.has("type");
    // The names of parameters mean nothing yet in the rest of the signature.
    const body = flags.has("parameter") ? (node.parent?.parent?.childForFieldName("body") ?? null) : undefined;
    const start = body === undefined ? (from ?? node).endIndex : (body?.startIndex ?? END_OF_FILE);
    const local: Local = {
      is: "local",
      flags,
      from: isHoisted ? 0 : start,
      end: node.endIndex,
      type: undefined,
      value: undefined,
    };
    append(scope.bindings, name.text, local);
    this.readTypes(local, subject, name);
  }

  /** The type and value of a pattern are not those of the names inside it. */
  private readTypes(typed: Typed, { type, value, pattern, flags }: Subject, name: Node): void {
    // After a name with a star, as in `first, *rest, last`, places cannot be counted.
    const parts = flags.has("unpacks") && !pattern?.text.includes("*") ? childrenOf(pattern) : [];
    const position = parts.findIndex(({ id }) => id === name.id);
    if (pattern && pattern.id !== name.id && !flags.has("declarator") && position < 0) return;
    if (!type && !value) return;
    this.deferred.push(() => {
      const declared = type && this.expressions.of(type);
      const held = value && this.expressions.of(value);
      typed.type = declared && flags.has("variadic") ? { is: "many", inner: declared, flags } : declared;
      typed.value = held && flags.has("iterates") ? { is: "element", inner: held, flags } : held;
      if (typed.value && position >= 0) typed.value = { is: "part", inner: typed.value, position };
    });
  }

  private namesIn({ name, pattern, flags }: Subject): Node[] {
    if (name) return [name];
    const within = (node: Node | null | undefined): Node[] => {
      if (!node || this.captures.at("opaque", node)) return [];
      if (!this.captures.at("identifier", node))
        return this.captures.at("member", node) ? [] : node.namedChildren.flatMap(within);
      // In such a pattern a capitalised name is a constant to compare with.
      return flags.has("lowerCase") && /^[A-Z]/.test(node.text) ? [] : [node];
    };
    return within(pattern);
  }

  private import({ node, path, name, alias, flags }: Subject, scope: Scope): void {
    const written = path?.text.replace(/^["`<]|["`>]$/g, "").replace(/\s*(\.|::)\s*/g, "$1");
    const clauses =
      written === undefined
        ? this.rules.importsIn?.(node)
        : [{ path: written, alias: alias?.text, flags, written: name ?? path }];
    if (!this.regions.at(node.startIndex).isIgnored) this.regions.add(spanOf(node), { isIgnored: true });
    for (const clause of clauses ?? []) {
      const entry: Import = {
        is: "import",
        path: clause.path,
        alias: clause.alias,
        flags: clause.flags,
        member: name?.text,
        scope,
        line: (name ?? path ?? node).startPosition.row + 1,
        place: clause.written ? lastNameIn(clause.written) : undefined,
      };
      this.imports.push(entry);
      const segments = entry.path.split(/::|[./\\]/);
      const bound = entry.alias ?? entry.member ?? segments.at(entry.flags.has("bindsRoot") ? 0 : -1) ?? "";
      if (entry.flags.has("wildcard")) scope.wildcards.push(entry);
      else if (!entry.flags.has("bindsNothing")) append(scope.bindings, bound, entry);
    }
  }
}

function lastNameIn({ text, startPosition, endPosition }: Node): LineColumn {
  if (/^["`<]/.test(text)) return { line: startPosition.row + 1, column: startPosition.column + 1 };
  return { line: endPosition.row + 1, column: endPosition.column - (identifiersIn(text).at(-1)?.length ?? 0) };
}

function scopeOf(
  kind: Scope["kind"],
  path: string,
  parent: Scope | undefined,
  namespace: string,
  declaration?: Declaration,
  extension?: Extension,
): Scope {
  return { kind, path, parent, namespace, declaration, extension, bindings: new Map(), wildcards: [] };
}

const inside = (parent: Scope, kind: Scope["kind"], declaration?: Declaration, extension?: Extension): Scope =>
  scopeOf(kind, parent.path, parent, parent.namespace, declaration, extension);

function scopeKindOf({ kind, flags }: Declaration): Scope["kind"] | undefined {
  if (TYPE_KINDS.has(kind) || kind === "enum_member" || flags.has("mixin")) return "type";
  return CALLABLE_KINDS.has(kind) ? "function" : kind === "namespace" ? "module" : undefined;
}
