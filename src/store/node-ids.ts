import type { Connection } from "./connection.js";
import { storedText } from "./sqlite.js";

/** The rows of the nodes that some facts name, looked up all at once. A key without a row gets the id for a new one. */
export class NodeIds {
  /** The keys that have no row yet, by their ids. Whoever makes such a row takes it out. */
  readonly unmade = new Map<number, string>();
  private readonly ids = new Map<string, number>();

  constructor(connection: Connection, keys: ReadonlySet<string>) {
    const { ids, unmade } = this;
    const texts = [...keys].map(storedText);
    const stored = connection.jsonRows<number | null>(
      "SELECT json_group_array((SELECT id FROM nodes WHERE key = k.value)) FROM json_each(?) k",
      JSON.stringify(texts),
    );
    let last = connection.value<number | null>("SELECT max(id) FROM nodes") ?? 0;
    [...keys].forEach((key, at) => {
      const text = texts[at] as string;
      let id = stored[at] ?? ids.get(text);
      if (id === undefined) {
        id = ++last;
        unmade.set(id, text);
      }
      ids.set(key, id).set(text, id);
    });
  }

  of(key: string): number {
    return this.ids.get(key) as number;
  }
}
