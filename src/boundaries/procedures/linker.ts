// Matches the invocations of procedures with what is offered.
import { nearestTo } from "../../languages/parsed/meaning.js";
import { groupBy } from "../../model/collections.js";
import { isLiteral, OPTIONAL, REST, segmentsOf, takes } from "../../model/route-paths.js";
import type { BoundaryTables, Endpoint, Link, Unlinked } from "../../store/boundary-tables.js";
import { readProjectFile } from "../../workspace/text.js";
import { type Fact, HOLE } from "../facts.js";
import { chosenAmong, withinReach } from "../link/peers.js";
import { DOCUMENT_FILES } from "./document-files.js";
import { type Operation, operationsIn } from "./documents.js";
import type { InclusionFact, InvocationFact, OfferFact } from "./facts.js";

type Placed = Operation & { readonly path: string };

const labelOf = ({ protocol, name }: OfferFact | InvocationFact): string => `${protocol} ${name}`;
/** Each language spells a field in its own way. */
const plain = (name: string): string => name.toLowerCase().replaceAll("_", "");

export class ProcedureLinker {
  private readonly entries: ReadonlyMap<string, readonly (OfferFact | InclusionFact)[]>;
  private readonly offered = new Map<string, ReadonlyMap<string, readonly OfferFact[]>>();
  /** What the outermost holders offer, the largest first. */
  private readonly served: readonly OfferFact[];
  private readonly byLabel: ReadonlyMap<string, readonly OfferFact[]>;
  private readonly found: Link[] = [];
  private readonly missed: InvocationFact[] = [];

  constructor(facts: readonly Fact[], root: string, tables: BoundaryTables) {
    const entries = facts.filter((fact) => fact.is === "offers" || fact.is === "includes");
    this.entries = groupBy(entries, ({ holder }) => holder);
    const included = new Set(entries.flatMap((fact) => (fact.is === "includes" ? this.scanned(fact.child) : [])));
    this.served = [...this.entries.keys()]
      .filter((holder) => !included.has(holder))
      .map((holder) => [...this.offersOf(holder).values()].flat())
      .sort((a, b) => b.length - a.length)
      .flat();
    this.byLabel = groupBy(this.served, (offer) => plain(labelOf(offer)));

    const invocations = facts.filter((fact) => fact.is === "invokes");
    const files = invocations.some(namesDocument) ? tables.filesLike(DOCUMENT_FILES) : [];
    const operations: Placed[] = [
      ...facts.flatMap((fact) => (fact.is === "defines" ? { ...fact, path: fact.file } : [])),
      ...files.flatMap(({ path }) => operationsIn(readProjectFile(root, path)).map((each) => ({ ...each, path }))),
    ];
    const byName = groupBy(operations, ({ name }) => plain(name));
    for (const invocation of invocations.flatMap((each) =>
      namesDocument(each) ? fieldsRunBy(each, operations, byName) : each,
    )) {
      const links = this.linksOf(invocation);
      this.found.push(...links);
      if (links.length === 0 && !invocation.isOptional) this.missed.push(invocation);
    }
  }

  endpoints(): Endpoint[] {
    return [
      ...this.served.map((offer) => ({ node: offer.handler.id, label: labelOf(offer), serves: true })),
      ...this.found.map(({ from, label }) => ({ node: from, label, serves: false })),
      ...this.missed.map((each) => ({
        node: each.origin.symbol,
        label: labelOf(each).replace(HOLE, "…"),
        serves: false,
      })),
    ];
  }

  links(): Link[] {
    return this.found;
  }

  unlinked(): Unlinked[] {
    return this.missed.map(({ origin: { symbol, path, line }, protocol, name }) => {
      return { node: symbol, path, line, method: protocol, address: name };
    });
  }

  private linksOf(invocation: InvocationFact): Link[] {
    const { origin } = invocation;
    const { chosen, isGuess } = chosenAmong(origin.path, this.fitting(invocation));
    return chosen.map((offer) => ({
      kind: "communicates_with",
      from: origin.symbol,
      to: offer.handler.id,
      path: origin.path,
      line: origin.line,
      label: labelOf(this.asServed(offer)),
      isInferred: Boolean(isGuess || invocation.isGuess || offer.isGuess),
    }));
  }

  private fitting(invocation: InvocationFact): readonly OfferFact[] {
    const { holder, name, names, protocol, origin } = invocation;
    if (holder !== undefined) return this.offersOf(holder).get(name) ?? [];
    if (names === "path")
      return routesFor(
        name,
        this.served.filter((offer) => offer.protocol === protocol),
      );
    const alike = withinReach(origin.path, this.byLabel.get(plain(labelOf(invocation))) ?? []);
    const sure = preferring(alike, (offer) => !offer.isGuess);
    return preferring(sure, (offer) => offer.name === name);
  }

  /** A procedure that is called on an inner router still goes by its whole name. */
  private asServed(offer: OfferFact): OfferFact {
    const isIt = ({ handler }: OfferFact): boolean => handler.id === offer.handler.id;
    if (this.byLabel.get(plain(labelOf(offer)))?.some(isIt)) return offer;
    return this.served.find((each) => isIt(each) && each.name.endsWith(`.${offer.name}`)) ?? offer;
  }

  /** A factory whose router does not depend on its arguments was scanned once, for all of its calls. */
  private scanned(holder: string): string {
    return this.entries.has(holder) ? holder : holder.replace(/\0.*/s, "");
  }

  private offersOf(router: string): ReadonlyMap<string, readonly OfferFact[]> {
    const holder = this.scanned(router);
    const known = this.offered.get(holder);
    if (known) return known;
    // Ends the recursion if a router includes itself.
    this.offered.set(holder, new Map());
    const offers = (this.entries.get(holder) ?? []).flatMap((entry) =>
      entry.is === "offers"
        ? entry
        : [...this.offersOf(entry.child).values()]
            .flat()
            .map((inner) => ({ ...inner, name: entry.name ? `${entry.name}.${inner.name}` : inner.name })),
    );
    const byName = groupBy(offers, ({ name }) => name);
    this.offered.set(holder, byName);
    return byName;
  }
}

const namesDocument = ({ names }: InvocationFact): boolean => names === "operation" || names === "file";

const preferring = <Item>(items: readonly Item[], isBetter: (item: Item) => boolean): readonly Item[] =>
  items.some(isBetter) ? items.filter(isBetter) : items;

function fieldsRunBy(
  { names, ...invocation }: InvocationFact,
  operations: readonly Placed[],
  byName: ReadonlyMap<string, readonly Placed[]>,
): InvocationFact[] {
  const { name, origin } = invocation;
  // Whatever alias an import begins with, the rest of it ends the file's path.
  const tail = `/${name.replace(/^(\.\.?\/)+|^[@~$#][^/]*\//, "")}`;
  const meant =
    names === "file" ? operations.filter(({ path }) => `/${path}`.endsWith(tail)) : (byName.get(plain(name)) ?? []);
  const nearest = nearestTo(origin.path, meant);
  const isGuess = invocation.isGuess || new Set(meant.map(({ path }) => path)).size > 1;
  return nearest.flatMap(({ fields }) => fields.map((field) => ({ ...invocation, name: field, isGuess })));
}

/** The offers whose path and query fit. A literal segment beats a parameter. */
function routesFor(url: string, offers: readonly OfferFact[]): readonly OfferFact[] {
  const queryOf = (name: string): string => name.replace(/^[^?]*/, "");
  const fits = ([served, ...more]: string[], asked: string[]): boolean => {
    if (served === undefined || served === REST) return served === REST || asked.length === 0;
    const [first, ...rest] = asked;
    return (
      (first !== undefined && takes(served, first) && fits(more, rest)) || (served === OPTIONAL && fits(more, asked))
    );
  };
  // `[[lang]]` is optional, and in `[id=integer]` the matcher makes no difference here.
  const segments = (name: string): string[] =>
    segmentsOf(
      name
        .replace(/\?.*/, "")
        .replace(/=\w+\]/g, "]")
        .replace(/\[\[(\w+)\]\]/g, ":$1?"),
    );
  const fitting = offers.filter(({ name }) => queryOf(name) === queryOf(url) && fits(segments(name), segments(url)));
  const literals = ({ name }: OfferFact): number => segments(name).filter(isLiteral).length;
  return fitting.filter((offer) => fitting.every((other) => literals(other) <= literals(offer)));
}
