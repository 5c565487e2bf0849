import { getOrCreate } from "../model/collections.js";
import { type SymbolKind, symbolId } from "../model/graph.js";
import { cleanDoc } from "../model/signatures.js";
import type { Captures, Subject } from "./captures.js";
import type { SyntaxRules } from "./grammar.js";
import { CALLABLE_KINDS, type Declaration, type Extension, type Flags, type Scope } from "./parsed-file.js";
import { END_OF_FILE } from "./regions.js";
import type { SourceText } from "./source-text.js";
import type { Node } from "./tree/tree.js";

const SHOWN_VALUE = 80;

const dotted = (first = "", second = ""): string => (first && second ? `${first}.${second}` : first || second);

function keywordIn(flags: Flags): string | undefined {
  for (const flag of flags) if (flag.startsWith("keyword.")) return flag.slice("keyword.".length);
  return undefined;
}

/** Where a new symbol goes. */
export interface Home {
  readonly scope: Scope;
  readonly owner: Declaration | undefined;
  /** For a member that is written outside its type: the block, and the names of the type and the trait. */
  readonly addition?: { readonly extension: Extension; readonly type: string; readonly trait?: string | undefined };
}

/** Names a file's symbols, in source order, and folds overloads and repeated assignments into one. */
export class Declarations {
  readonly all: Declaration[] = [];
  private readonly byLocalId = new Map<string, Declaration[]>();
  private readonly withoutBody = new Set<Declaration>();
  private readonly decorators: Node[];
  private passed = 0;

  constructor(
    private readonly path: string,
    private readonly rules: SyntaxRules,
    private readonly captures: Captures,
    private readonly source: SourceText,
    private readonly detailOf: (declaration: Declaration, node: Node) => void,
  ) {
    const decorators = ["attribute", "decorator"].flatMap((role) => captures.all(role).map(({ node }) => node));
    this.decorators = decorators.sort((a, b) => a.startIndex - b.startIndex);
  }

  declare(subject: Subject, nameNode: Node, { scope, owner, addition }: Home): Declaration {
    const { node, flags } = subject;
    const name = subject.title ?? nameNode.text.replace(/^\$|^:/, "");
    const ownerName = addition?.type ?? (scope.kind === "type" ? owner?.name : undefined);
    const kind = this.kindOf(subject, name, ownerName);
    const qualifiedName = dotted(dotted(owner?.qualifiedName, addition?.type), name);
    const localId = qualifiedName + (addition?.trait ? `~${addition.trait}` : "");
    const first = this.firstNodeOf(subject);
    const { startPosition } = nameNode;
    const place = { line: startPosition.row + 1, column: startPosition.column };
    const { row, column } = node.endPosition;
    const endLine = row + (column === 0 ? 0 : 1);
    // A node that takes in its last line's end ends with that line.
    const endColumn = column === 0 ? END_OF_FILE : column;
    const doc = subject.doc ? cleanDoc(subject.doc.text) : this.source.docAbove(first.startIndex);
    const decorators = this.decoratorsBetween(first.startIndex, nameNode.startIndex);
    const arity = CALLABLE_KINDS.has(kind) ? this.arityOf(subject) : undefined;

    const namesakes = getOrCreate(this.byLocalId, localId, () => []);
    const twin = namesakes.findLast(
      (other) => other.kind === kind && other.flags.has("static") === flags.has("static"),
    );
    const isOverload = twin && (twin.flags.has("overload") || flags.has("overload"));
    const again = isOverload ? twin : flags.has("assigned") ? (twin ?? namesakes[0]) : undefined;
    if (again && (again.scope === scope || addition)) {
      again.places.push(place);
      if (!isOverload) return again;
      // A method's prototype can stand far above its body, and what lies between is no part of it.
      if (!flags.has("prototype") && this.withoutBody.delete(again))
        Object.assign(again, { line: first.startPosition.row + 1, column: first.startPosition.column });
      if (endLine >= again.endLine) Object.assign(again, { endLine, endColumn });
      again.doc ||= doc;
      again.decorators.push(...decorators);
      again.arity = arity && again.arity && [Math.min(arity[0], again.arity[0]), Math.max(arity[1], again.arity[1])];
      return again;
    }
    const declaration: Declaration = {
      is: "declaration",
      id: "",
      name,
      qualifiedName,
      kind,
      path: this.path,
      owner,
      extension: addition?.extension,
      scope,
      inner: undefined,
      line: first.startPosition.row + 1,
      endLine,
      column: first.startPosition.column,
      endColumn,
      start: node.startIndex,
      end: node.endIndex,
      places: [place],
      signature: this.signatureOf(subject, kind),
      doc,
      decorators,
      bases: [],
      arity,
      flags,
      type: undefined,
      value: undefined,
      rewrites: undefined,
      detail: undefined,
    };
    if (flags.has("prototype")) this.withoutBody.add(declaration);
    namesakes.push(declaration);
    this.all.push(declaration);
    this.detailOf(declaration, node);
    return declaration;
  }

  /** Must come last, since an id depends on the symbols that follow it too. */
  assignIds(): void {
    for (const [localId, namesakes] of this.byLocalId) {
      const isShared = namesakes.some(({ flags }) => !flags.has("static"));
      let statics = 0;
      let others = 0;
      for (const declaration of namesakes) {
        const isApart = isShared && declaration.flags.has("static");
        const stem = isApart ? `${localId}~static` : localId;
        const count = isApart ? ++statics : ++others;
        declaration.id = symbolId(this.path, count === 1 ? stem : `${stem}~${count}`);
      }
    }
  }

  /** A symbol starts with its decorators or attributes, also where the grammar has them as its siblings. */
  firstNodeOf({ node, wrapper }: Subject): Node {
    let first = wrapper ?? node;
    for (let before = first.previousNamedSibling; before; before = before.previousNamedSibling) {
      if (!this.captures.at("attribute", before)) break;
      first = before;
    }
    return first;
  }

  /** Symbols are declared in source order, so the decorators that one has passed need no second look. */
  private decoratorsBetween(start: number, end: number): string[] {
    while ((this.decorators[this.passed]?.startIndex ?? start) < start) this.passed++;
    let last = this.passed;
    while ((this.decorators[last]?.startIndex ?? end) < end) last++;
    return this.decorators.slice(this.passed, last).map(({ text }) => text.replace(/\s+/g, " ").trim());
  }

  private kindOf({ variant }: Subject, name: string, ownerName: string | undefined): SymbolKind {
    if (ownerName === undefined) return variant as SymbolKind;
    if (variant === "variable") return "field";
    if (variant !== "function") return variant as SymbolKind;
    const { constructorName } = this.rules;
    return name === (constructorName === OWN_NAME ? ownerName : constructorName) ? "constructor" : "method";
  }

  private signatureOf({ node, body, value, flags }: Subject, kind: SymbolKind): string {
    const head = body ?? (kind === "variable" || kind === "field" ? null : node.childForFieldName("body"));
    const end = Math.min(node.endIndex, head?.startIndex ?? (value ? value.startIndex + SHOWN_VALUE : node.endIndex));
    const keyword = keywordIn(flags);
    const text = this.source.signature(node.startIndex, end) + (!head && end < node.endIndex ? "…" : "");
    return keyword ? `${keyword} ${text}` : text;
  }

  private arityOf({ node, parameters }: Subject): [number, number] | undefined {
    const list = parameters ?? node.childForFieldName("parameters");
    if (!list) return undefined;
    let required = 0;
    let optional = 0;
    for (const child of list.parts) {
      const variant = this.captures.at("parameter", child)?.variant;
      // One declaration can name several, as `a, b int` does.
      const count = child.childrenForFieldName("name").length || 1;
      if (variant === undefined) required += count;
      else if (variant === "optional") optional += count;
      else if (variant === "rest") optional = Number.POSITIVE_INFINITY;
    }
    return [required, required + optional];
  }
}

/** For `constructorName`, where a constructor bears its type's name. */
export const OWN_NAME = "(the type's own)";
