import { EDGE_KINDS, type FileRole } from "../model/graph.js";
import type { Unlinked } from "./boundary-tables.js";
import type { Connection } from "./connection.js";

export interface UnlinkedRow extends Unlinked {
  readonly role: FileRole;
}

/** A line that has an edge across a boundary. */
export interface LinkedRow {
  readonly source: number;
  readonly path: string;
  readonly role: FileRole;
  readonly line: number;
  readonly label: string;
  readonly inferred: 0 | 1;
}

/** A call that adds a route to a router, mounts one router on another, or subscribes to a topic. */
export interface Registration {
  readonly file: string;
  /** The offset at which the call ends. */
  readonly at: number;
  /** The router's id. For one that a call makes, that is `PATH:OFFSET`. A subscription has none. */
  readonly router: string | null;
  readonly handler: string | null;
  /** What code calls the route. */
  readonly name: string | null;
  /** The id of the router that is mounted. */
  readonly child: string | null;
  /** For a subscription: its protocol, and the only sender that it hears. */
  readonly protocol: string | null;
  readonly sender: string | null;
  /** The parts of the path or the topic that it and its router give. */
  readonly pieces: readonly string[];
}

/** Reads what linking found, and what it did not. */
export class LinkReader {
  private registered: Registration[] | undefined;

  constructor(private readonly connection: Connection) {}

  /** One for each route or topic of each handler. */
  servedLabels(): string[] {
    return this.connection.column("SELECT label FROM endpoints WHERE serves");
  }

  linked(): LinkedRow[] {
    return this.connection.all(
      `SELECT DISTINCT e.source, f.path, f.role, e.line, e.label, e.inferred FROM edges e INDEXED BY edges_labelled
       CROSS JOIN files f ON f.id = e.file WHERE e.label IS NOT NULL AND e.kind = ${EDGE_KINDS.indexOf("communicates_with")}`,
    );
  }

  unlinked(): UnlinkedRow[] {
    return this.connection.all(
      "SELECT u.*, f.role FROM unlinked u CROSS JOIN files f ON f.path = u.path ORDER BY u.path, u.line, u.method, u.address",
    );
  }

  registrations(): Registration[] {
    if (this.registered) return this.registered;
    const rows = this.connection.all<Omit<Registration, "pieces"> & { readonly pieces: string }>(
      `SELECT DISTINCT value ->> 'file' AS file, value ->> 'at' AS at, value ->> '$.on.id' AS router,
         value ->> '$.handler.id' AS handler, value ->> '$.child.id' AS child, value ->> 'name' AS name,
         value ->> 'protocol' AS protocol, value ->> 'group' AS sender,
         json_extract(value, '$.path', '$.prefix', '$.on.base', '$.on.path', '$.topic') AS pieces
       FROM scans s, json_each(s.found, '$.facts') WHERE s.side IN ('serves', 'annotations')
         AND value ->> 'is' IN ('route', 'mount', 'receives')`,
    );
    this.registered = rows.map((row) => ({ ...row, pieces: (JSON.parse(row.pieces) as string[]).filter(Boolean) }));
    return this.registered;
  }
}
