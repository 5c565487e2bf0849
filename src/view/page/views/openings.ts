// Which parts of a symbol's neighbourhood are open, as its address says: `in=2&in_folder=src/` for the subject's own
// callers, `open=in,1,ID` for the first page of a caller's, and `at=in,ID` for the card whose source is shown.
import type { Opening, Side } from "../../answers/neighbours.js";
import { type Address, countIn } from "../address.js";

const SIDES: readonly Side[] = ["in", "out"];
/** Past this many, the one that was opened first closes. */
const MAX_OPEN = 8;

export const cardKey = (side: Side, id: string): string => `${side},${id}`;

export class Openings {
  private readonly opened: readonly Opening[];

  constructor(private readonly address: Address) {
    this.opened = address.all("open").flatMap((text) => {
      const [, side, page, id] = text.match(/^(in|out),(\d+),(.+)$/s) ?? [];
      return id ? { side: side as Side, page: countIn(page), id } : [];
    });
  }

  get all(): Opening[] {
    return [...SIDES.map((side) => this.ofSubject(side)), ...this.opened.slice(-MAX_OPEN)];
  }

  get selected(): { readonly side: Side; readonly id: string } | undefined {
    const [, side, id] = this.address.get("at")?.match(/^(in|out),(.+)$/s) ?? [];
    return id ? { side: side as Side, id } : undefined;
  }

  ofSubject(side: Side): Opening {
    const { address } = this;
    return {
      side,
      page: address.number(side),
      list: address.get(`${side}_list`),
      folder: address.get(`${side}_folder`),
    };
  }

  linkToSubject(): string {
    return this.address.with({ at: undefined, line: undefined });
  }

  linkToSide({ side, page, list, folder }: Opening): string {
    return this.address.with({ [side]: page, [`${side}_list`]: list, [`${side}_folder`]: folder });
  }

  linkToPage(side: Side, id: string, page: number | undefined): string {
    return this.address.with({ open: written([...this.without(side, id), { side, id, page }]) });
  }

  /** A click selects a card and opens it. A click on the selected card closes it. */
  linkToToggle(side: Side, id: string, canOpen: boolean): string {
    const [at, others] = [cardKey(side, id), this.without(side, id)];
    if (this.address.get("at") === at)
      return this.address.with({ at: undefined, line: undefined, open: written(others) });
    const isNew = canOpen && others.length === this.opened.length;
    return this.address.with({ at, line: undefined, open: written(isNew ? [...others, { side, id }] : this.opened) });
  }

  private without(side: Side, id: string): Opening[] {
    return this.opened.filter((each) => each.side !== side || each.id !== id);
  }
}

const written = (openings: readonly Opening[]): string[] =>
  openings.slice(-MAX_OPEN).map(({ side, page = 1, id }) => `${side},${page},${id}`);
