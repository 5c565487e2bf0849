import { getOrCreate, increment } from "../model/collections.js";
import { type SymbolKind, symbolId } from "../model/graph.js";
import { cleanDoc } from "../model/signatures.js";
import type { Captures, Subject } from "./captures.js";
import type { SyntaxRules } from "./grammar.js";
import { CALLABLE_KINDS, type Declaration, type Extension, type Scope } from "./parsed-file.js";
import type { SourceText } from "./source-text.js";
import type { Node } from "./tree/tree.js";

const SHOWN_VALUE = 80;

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
  private readonly instanceMembers = new Set<string>();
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
    const qualifiedName = [owner?.qualifiedName, addition?.type, name].filter(Boolean).join(".");
    const localId = qualifiedName + (addition?.trait ? `~${addition.trait}` : "");
    const first = this.firstNodeOf(subject);
    const place = { line: nameNode.startPosition.row + 1, column: nameNode.startPosition.column };
    const { row, column } = node.endPosition;
    const endLine = row + (column === 0 ? 0 : 1);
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
      again.endLine = Math.max(again.endLine, endLine);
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
      start: node.startIndex,
      end: node.endIndex,
      places: [place],
      signature: this.signatureOf(subject, kind),
      doc,
      decorators,
      bases: [],
      arity,
      flags,
    };
    if (!flags.has("static")) this.instanceMembers.add(localId);
    namesakes.push(declaration);
    this.all.push(declaration);
    this.detailOf(declaration, node);
    return declaration;
  }

  /** Must come last, since an id depends on the symbols that follow it too. */
  assignIds(): void {
    for (const [localId, namesakes] of this.byLocalId) {
      const counts = new Map<string, number>();
      for (const declaration of namesakes) {
        const stem =
          declaration.flags.has("static") && this.instanceMembers.has(localId) ? `${localId}~static` : localId;
        const count = increment(counts, stem);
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
    const keyword = [...flags].find((flag) => flag.startsWith("keyword."))?.slice("keyword.".length);
    const text = this.source.signature(node.startIndex, end) + (!head && end < node.endIndex ? "…" : "");
    return keyword ? `${keyword} ${text}` : text;
  }

  private arityOf({ node, parameters }: Subject): [number, number] | undefined {
    const list = parameters ?? node.childForFieldName("parameters");
    if (!list) return undefined;
    const variants = list.namedChildren.flatMap((child) => {
      if (!child || child.isExtra) return [];
      const variant = this.captures.at("parameter", child)?.variant;
      // One declaration can name several, as `a, b int` does.
      return Array<string | undefined>(child.childrenForFieldName("name").length || 1).fill(variant);
    });
    const count = (wanted: string | undefined): number => variants.filter((variant) => variant === wanted).length;
    return [count(undefined), count("rest") > 0 ? Number.POSITIVE_INFINITY : count(undefined) + count("optional")];
  }
}

/** For `constructorName`, where a constructor bears its type's name. */
export const OWN_NAME = "(the type's own)";
