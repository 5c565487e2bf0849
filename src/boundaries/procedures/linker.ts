// Matches the invocations of procedures with what routers offer.
import { groupBy } from "../../model/collections.js";
import type { BoundaryTables, Endpoint, Link } from "../../store/boundary-tables.js";
import type { Fact } from "../facts.js";
import { chosenAmong, withinReach } from "../link/peers.js";
import type { InclusionFact, InvocationFact, OfferFact } from "./facts.js";

const labelOf = ({ protocol, name }: OfferFact | InvocationFact): string => `${protocol} ${name}`;

export class ProcedureLinker {
  private readonly invocations: readonly InvocationFact[];
  private readonly entries: ReadonlyMap<string, readonly (OfferFact | InclusionFact)[]>;
  private readonly offered = new Map<string, ReadonlyMap<string, readonly OfferFact[]>>();
  /** What the outermost routers offer. */
  private readonly served: readonly OfferFact[];
  private readonly byLabel: ReadonlyMap<string, readonly OfferFact[]>;

  constructor(facts: readonly Fact[], _root: string, _tables: BoundaryTables) {
    this.invocations = facts.filter((fact) => fact.is === "invokes");
    const entries = facts.filter((fact) => fact.is === "offers" || fact.is === "includes");
    this.entries = groupBy(entries, ({ holder }) => holder);
    const included = new Set(entries.flatMap((fact) => (fact.is === "includes" ? this.scanned(fact.child) : [])));
    this.served = [...this.entries.keys()]
      .filter((holder) => !included.has(holder))
      .flatMap((holder) => [...this.offersOf(holder).values()].flat());
    this.byLabel = groupBy(this.served, labelOf);
  }

  endpoints(): Endpoint[] {
    return [
      ...this.served.map((offer) => ({ node: offer.handler.id, label: labelOf(offer), serves: true })),
      ...this.links().map(({ from, label }) => ({ node: from, label, serves: false })),
    ];
  }

  links(): Link[] {
    return this.invocations.flatMap((invocation) => {
      const { holder, name, origin } = invocation;
      const fitting =
        holder === undefined
          ? withinReach(origin.path, this.byLabel.get(labelOf(invocation)) ?? [])
          : (this.offersOf(holder).get(name) ?? []);
      const { chosen, isGuess } = chosenAmong(origin.path, fitting);
      return chosen.map((offer) => ({
        kind: "communicates_with",
        from: origin.symbol,
        to: offer.handler.id,
        path: origin.path,
        line: origin.line,
        label: labelOf(this.asServed(offer)),
        isInferred: isGuess || holder === undefined,
      }));
    });
  }

  /** A procedure that is called on an inner router still goes by its whole name. */
  private asServed(offer: OfferFact): OfferFact {
    const isIt = ({ handler }: OfferFact): boolean => handler.id === offer.handler.id;
    if (this.byLabel.get(labelOf(offer))?.some(isIt)) return offer;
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
