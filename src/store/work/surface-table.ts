import { type FileFacts, RIPPLE, type RippleKind } from "../../model/facts.js";
import { changesBetween, type PartChange, type SurfaceParts, unpackParts } from "../../model/surface-parts.js";
import { type Connection, IN_LIST, parseStored } from "../connection.js";
import { codesOf } from "../edge-codes.js";
import { possibleHoldersOf } from "../text/text-grams.js";

/** What a file brings into a program: indexed files by their paths, and packages. */
export interface Loads {
  readonly files: readonly string[];
  readonly packages: readonly string[];
}

/** What has changed in a file while the rest of its surface stayed. */
export interface SurfaceChanges {
  readonly parts: readonly PartChange[];
  /** Those that came or went. */
  readonly loads: Loads;
}

export interface Loader extends Loads {
  readonly path: string;
  readonly project: string | null;
  readonly global: 0 | 1;
}

export interface ImportTarget {
  readonly specifier: string;
  readonly target: string | null;
}

export interface Heir {
  readonly id: number;
  readonly key: string;
  readonly name: string;
  readonly path: string;
  readonly bases: number;
}

const NO_LOADS: Loads = { files: [], packages: [] };
const INHERITS = codesOf(["extends", "implements"]);

const differences = (a: readonly string[], b: readonly string[]): string[] => [
  ...a.filter((each) => !b.includes(each)),
  ...b.filter((each) => !a.includes(each)),
];

/** The parts of one family's surfaces, and what else a narrow ripple asks of the index. */
export class SurfaceTable {
  constructor(
    private readonly connection: Connection,
    private readonly family: string,
  ) {}

  /** Stores a file's parts and loads, and says how far their changes spread. They add up until they have. */
  replace(file: number, facts: FileFacts, isComparable: boolean): RippleKind {
    const { connection } = this;
    const { loadedPackages, imports } = facts;
    const isolated = facts.isolated ?? null;
    const targets = imports.flatMap(({ answer }) => (answer.outcome === "file" ? answer.target : []));
    const loads = loadedPackages && { files: [...new Set(targets)], packages: [...new Set(loadedPackages)] };
    const packedLoads = loads ? JSON.stringify(loads) : null;
    const store = (changes: SurfaceChanges | undefined): void => {
      const values = [file, changes ? JSON.stringify(changes) : null, packedLoads, isolated];
      connection.run("INSERT OR REPLACE INTO surfaces VALUES (?, ?, ?, ?)", ...values);
    };
    const sql = "SELECT changes, loads, parts FROM surfaces WHERE file = ?";
    const row = isComparable && connection.get<Record<"changes" | "loads" | "parts", string | null>>(sql, file);
    if (row && row.parts === isolated && row.loads === packedLoads) return RIPPLE.none;
    const parts = row && changesBetween(unpackParts(row.parts).parts, unpackParts(isolated).parts);
    if (!row || !parts) {
      store(undefined);
      return RIPPLE.surface;
    }
    const earlier = row.changes ? parseStored<SurfaceChanges>(row.changes) : { parts: [], loads: NO_LOADS };
    const [before, after] = [row.loads ? parseStored<Loads>(row.loads) : NO_LOADS, loads ?? NO_LOADS];
    const changes = {
      parts: [...earlier.parts, ...parts],
      loads: {
        files: [...earlier.loads.files, ...differences(before.files, after.files)],
        packages: [...earlier.loads.packages, ...differences(before.packages, after.packages)],
      },
    };
    const hasChanges = changes.parts.length + changes.loads.files.length + changes.loads.packages.length > 0;
    store(hasChanges ? changes : undefined);
    return hasChanges ? RIPPLE.names : RIPPLE.none;
  }

  forget(file: number): void {
    this.connection.run("DELETE FROM surfaces WHERE file = ?", file);
  }

  /** By path, for the files in which nothing else has changed. */
  changes(): Map<string, SurfaceChanges> {
    const rows = this.connection.all<{ path: string; changes: string }>(
      `SELECT path, changes FROM files CROSS JOIN surfaces ON file = id
       WHERE family = ? AND ripple > 0 AND ripple = ${RIPPLE.names} AND changes IS NOT NULL`,
      this.family,
    );
    return new Map(rows.map(({ path, changes }) => [path, parseStored<SurfaceChanges>(changes)]));
  }

  clearChanges(): void {
    this.connection.run(
      `UPDATE surfaces SET changes = NULL
       WHERE changes IS NOT NULL AND file IN (SELECT id FROM files WHERE family = ? AND ripple > 0)`,
      this.family,
    );
  }

  /** A file's parts, and the hash of the text that they are of. */
  at(path: string): SurfaceParts & { readonly hash: string | undefined } {
    const row = this.connection.get<{ hash: string; parts: string | null }>(
      "SELECT hash, parts FROM files CROSS JOIN surfaces ON file = id WHERE path = ? AND surface IS NOT NULL",
      path,
    );
    return { ...unpackParts(row?.parts), hash: row?.hash };
  }

  /** Every file that holds the text, in any case, and some that do not. */
  possibleHoldersOf(text: string): string[] {
    const ids = possibleHoldersOf(this.connection, text);
    if (!ids) return this.connection.column("SELECT path FROM files WHERE family = ?", this.family);
    const sql = "SELECT f.path FROM json_each(?) j CROSS JOIN files f ON f.id = j.value WHERE family = ?";
    return this.connection.column(sql, JSON.stringify([...new Set(ids)]), this.family);
  }

  hasMacros(path: string): boolean {
    const sql = "SELECT 1 FROM files f CROSS JOIN nodes n ON n.file = f.id WHERE f.path = ? AND n.kind = 'macro'";
    return this.connection.value(sql, path) === 1;
  }

  /** Where a file's imports lead. */
  importsOf(path: string): ImportTarget[] {
    const sql = "SELECT specifier, target FROM files f CROSS JOIN imports i ON i.file = f.id WHERE f.path = ?";
    return this.connection.all(sql, path);
  }

  /** The files that declare a name, once for each symbol. */
  declarersOf(name: string, kind?: string): string[] {
    return this.connection.column(
      `SELECT f.path FROM nodes n CROSS JOIN files f ON f.id = n.file
       WHERE n.name = ? AND f.family = ? AND n.kind = coalesce(?, n.kind)`,
      name,
      this.family,
      kind ?? null,
    );
  }

  /** The types of a name in and below a folder, and all that inherit from them or are their aliases. */
  lineageOf(name: string, folder: string): Heir[] {
    return this.connection.all(
      `WITH RECURSIVE lineage (id) AS (
         SELECT id FROM nodes WHERE name = ? AND substr(key, 1, length(?)) = ?
         UNION SELECT e.source FROM lineage l CROSS JOIN edges e ON e.target = l.id CROSS JOIN nodes n ON n.id = e.source
           WHERE e.kind IN (${INHERITS}) OR n.kind = 'type'
       )
       SELECT n.id, n.key, n.name, f.path, (SELECT count(*) FROM edges WHERE source = n.id AND kind IN (${INHERITS})) AS bases
       FROM lineage l CROSS JOIN nodes n ON n.id = l.id CROSS JOIN files f ON f.id = n.file`,
      name,
      folder,
      folder,
    );
  }

  filesWithMembersOf(types: readonly Heir[]): string[] {
    return this.connection.column(
      `SELECT DISTINCT f.path FROM nodes n CROSS JOIN files f ON f.id = n.file WHERE n.owner ${IN_LIST}`,
      JSON.stringify(types.map(({ id }) => id)),
    );
  }

  /** The files that can reach any member of these types without naming it. */
  filesReachingInto(types: readonly Heir[]): string[] {
    return this.connection.column(
      `SELECT DISTINCT f.path FROM json_each(?) t CROSS JOIN dynamic_uses d ON d.target BETWEEN t.value AND t.value || '/'
       CROSS JOIN files f ON f.id = d.file
       WHERE iif(d.target = t.value, d.reaches = 'members', d.reaches = 'symbol' AND d.file <> (SELECT file FROM nodes WHERE key = t.value))`,
      JSON.stringify(types.map(({ key }) => key)),
    );
  }

  loaders(): Loader[] {
    const rows = this.connection.all<Omit<Loader, keyof Loads> & { loads: string }>(
      "SELECT path, project, global, loads FROM files CROSS JOIN surfaces ON file = id WHERE family = ? AND loads IS NOT NULL",
      this.family,
    );
    return rows.map(({ loads, ...file }) => ({ ...file, ...parseStored<Loads>(loads) }));
  }
}
