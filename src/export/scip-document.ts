import { getOrCreate, groupBy } from "../model/collections.js";
import { type DependencyName, isPackageId, lastNameOf, packageIn } from "../model/dependencies.js";
import { compareText } from "../model/graph.js";
import { folderOf } from "../model/paths.js";
import type { Extent, ForeignName, LineColumn, ModuleNames } from "../model/positions.js";
import {
  type Document,
  ENCODINGS,
  KINDS,
  type Occurrence,
  type Range,
  type Relationship,
  ROLES,
  type SymbolInformation,
} from "../model/scip/messages.js";
import type { DependencySite } from "../store/dependency-table.js";
import type { PlacedFile, PositionTable } from "../store/position-table.js";
import type { SavedText } from "./saved-text.js";
import type { NamedNode, SymbolNames } from "./symbol-names.js";

/** SCIP's spellings of the languages that are not simply written with a capital. */
const SPELLINGS = ["CPP", "CSharp", "HTML", "JavaScript", "PHP", "TypeScript"];
const START: LineColumn = { line: 1, column: 0 };

export interface Graph {
  readonly table: PositionTable;
  readonly names: SymbolNames;
  /** By a node's row, the symbols by which other packages import it. */
  readonly importPaths: ReadonlyMap<number, ReadonlySet<string>>;
}

/** Makes one file's document. Only exact edges get into it, since SCIP cannot say that a reference is a guess. */
export class ScipDocument {
  /** The symbols of other packages that it refers to, each with its name. */
  readonly external = new Map<string, string>();
  private readonly occurrences = new Map<string, Occurrence>();
  private readonly symbols = new Map<string, SymbolInformation>();
  private readonly locals = new Map<number, string>();

  constructor(
    private readonly graph: Graph,
    private readonly file: PlacedFile,
    private readonly text: SavedText,
  ) {}

  build(dependencies: readonly DependencySite[]): Document {
    const { file, graph } = this;
    const { table, names } = graph;
    const nodes = table.nodesIn(file.path).flatMap(({ ref }) => names.named(ref) ?? []);
    for (const node of nodes) if (names.isLocal(node)) this.locals.set(node.ref, `local ${this.locals.size}`);
    const extents = table.extentsIn(file.id);
    const { imported = [], foreign = [] } = table.moduleNamesOf(file.path) ?? {};
    const ofPackages = [
      ...dependencies.flatMap((site) => (site.inferred ? [] : { ...site, from: names.named(site.source)?.id })),
      ...foreign,
    ];
    const inherited = groupBy(
      ofPackages.filter(({ kind }) => kind === "extends" || kind === "implements"),
      ({ from }) => from,
    );
    for (const node of nodes) this.define(node, extents.get(node.ref), inherited.get(node.id) ?? []);
    this.addImports(imported);
    for (const use of table.usesIn(file.id)) {
      const target = names.named(use.target);
      if (target) this.add(this.text.nameAt(use, target.spellings), this.symbolOf(target), 0);
    }
    this.addDependencies(ofPackages);
    const byPlace = ({ range: a }: Occurrence, { range: b }: Occurrence): number => a[0] - b[0] || a[1] - b[1];
    return {
      path: file.path,
      language: languageNamed(file.language),
      encoding: ENCODINGS.utf16,
      text: this.text.embedded,
      occurrences: [...this.occurrences.values()].sort((a, b) => byPlace(a, b) || compareText(a.symbol, b.symbol)),
      symbols: [...this.symbols.values()],
    };
  }

  private define(node: NamedNode, extent: Extent | undefined, foreignBases: readonly DependencyName[]): void {
    const { text, graph } = this;
    const paths = graph.importPaths.get(node.ref) ?? new Set<string>();
    const start = { line: node.line, column: extent?.column ?? 0 };
    const enclosing = extent && text.between(start, { line: node.endLine, column: extent.endColumn });
    const written = (extent?.names ?? []).map((place) => text.nameAt(place, [node.name])).filter((range) => !!range);
    // A file, or a function that has no name, is defined where it starts.
    const point = node.kind === "file" ? START : start;
    const ranges = written.length > 0 ? written : [text.between(point, point)];
    const relationships = this.relationshipsOf(node, foreignBases);
    const isWanted = written.length + paths.size + relationships.length > 0 || graph.table.isUsed(node.ref);
    if (!isWanted) return;

    const symbol = this.symbolOf(node);
    const owner = this.locals.has(node.ref) ? graph.names.ownerOf(node) : undefined;
    this.symbols.set(symbol, {
      ...informationOf(node),
      symbol,
      relationships,
      enclosingSymbol: owner && this.symbolOf(owner),
    });
    for (const range of ranges) {
      // A later assignment to a variable lies outside its declaration.
      if (enclosing && !isWithin(range, enclosing)) this.add(range, symbol, ROLES.write);
      else
        for (const each of [symbol, ...paths])
          this.add(range, each, ROLES.definition, each === symbol ? enclosing : undefined);
    }
    for (const path of paths) {
      const same = { symbol, isReference: true, isImplementation: false };
      const known = this.symbols.get(path)?.relationships ?? [];
      this.symbols.set(path, { ...informationOf(node), symbol: path, relationships: [...known, same] });
    }
  }

  private relationshipsOf(node: NamedNode, foreignBases: readonly DependencyName[]): Relationship[] {
    const { table, names } = this.graph;
    const bases = table.basesOf(node.ref).flatMap((ref) => names.named(ref) ?? []);
    // `scip lint` looks for a related symbol only among the documents that it happens to have read.
    for (const base of bases) if (base.path !== node.path) this.symbols.set(base.symbol, informationOf(base));
    const foreign = foreignBases.flatMap((site) => this.externalSymbol(site) ?? []);
    // A call of a base's method may run its override. A use of a base class is none of its subclass.
    const isReference = /^(method|function|field|constructor)$/.test(node.kind);
    const symbols = new Set([...bases.map(({ symbol }) => symbol), ...foreign]);
    return [...symbols].sort().map((symbol) => ({ symbol, isReference, isImplementation: true }));
  }

  private addImports(imported: ModuleNames["imported"]): void {
    const { table, names } = this.graph;
    for (const taken of imported) {
      const target = names.named(table.nodeWithId(taken.target)?.ref ?? -1);
      if (!target) continue;
      const isFile = target.kind === "file";
      const range = isFile ? this.text.moduleAt(taken) : this.text.nameAt(taken, target.spellings);
      this.add(range, this.symbolOf(target), ROLES.import);
      // An import that is never used has no edge, and without one its target may have been left out.
      if (range && !table.isUsed(target.ref) && !this.locals.has(target.ref))
        getOrCreate(this.symbols, target.symbol, () => informationOf(target));
    }
  }

  private addDependencies(sites: readonly ForeignName[]): void {
    const aliases = groupBy(sites, ({ path }) => path);
    const spellingsOf = (path: string): string[] => [
      ...new Set([lastNameOf(path), ...(aliases.get(path) ?? []).flatMap(({ alias }) => alias ?? [])]),
    ];
    // A whole module is left out, since its path is also that of its default export.
    for (const { id, path: whole, kind, place: last } of sites.filter((site) => !isPackageId(site.id))) {
      const roles = kind === "imports" ? ROLES.import : 0;
      // `Parser.create()` is one site, and two occurrences.
      for (let [path, place] = [whole, last]; place; ) {
        const [member, range] = [place, this.text.nameAt(place, spellingsOf(path))];
        const symbol = range && this.externalSymbol({ id, path });
        if (symbol) this.add(range, symbol, roles);
        path = folderOf(path);
        const hasReceiver = symbol && path.length > packageIn(id).length;
        [place] = hasReceiver ? spellingsOf(path).flatMap((name) => this.text.receiverBefore(member, name) ?? []) : [];
      }
    }
  }

  private externalSymbol(name: DependencyName): string | undefined {
    const symbol = this.graph.names.ofDependency(name, this.file);
    if (symbol) this.external.set(symbol, lastNameOf(name.path));
    return symbol;
  }

  private symbolOf({ ref, symbol }: NamedNode): string {
    return this.locals.get(ref) ?? symbol;
  }

  /** The first occurrence of a symbol at a range stands. */
  private add(range: Range | undefined, symbol: string, roles: number, enclosing?: Range): void {
    if (range) getOrCreate(this.occurrences, `${range} ${symbol}`, () => ({ range, symbol, roles, enclosing }));
  }
}

function informationOf({ symbol, name, kind, signature, doc }: NamedNode): SymbolInformation {
  return {
    symbol,
    displayName: name,
    kind: KINDS[kind],
    signature,
    documentation: doc ? [doc] : [],
    relationships: [],
  };
}

const isWithin = (inner: Range, outer: Range): boolean =>
  (inner[0] - outer[0] || inner[1] - outer[1]) >= 0 && (inner[2] - outer[2] || inner[3] - outer[3]) <= 0;

const languageNamed = (language: string): string =>
  SPELLINGS.find((name) => name.toLowerCase() === language) ?? language.charAt(0).toUpperCase() + language.slice(1);
