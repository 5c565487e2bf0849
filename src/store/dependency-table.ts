import { groupBy } from "../model/collections.js";
import { type DependencyName, isPackageId, lastNameOf } from "../model/dependencies.js";
import type { FileFacts } from "../model/facts.js";
import { EDGE_KINDS, type EdgeKind, type FileRole } from "../model/graph.js";
import type { LineColumn } from "../model/positions.js";
import { type Connection, IN_LIST, jsonList } from "./connection.js";
import type { NodeIds } from "./node-ids.js";
import type { Parameter } from "./sqlite-driver.js";

/** One site. `source` is the row of the node around it. */
export interface DependencySite extends DependencyName {
  readonly file: number;
  readonly filePath: string;
  readonly role: FileRole;
  readonly family: string;
  readonly alias: string;
  readonly source: number;
  readonly line: number;
  readonly kind: EdgeKind;
  readonly inferred: boolean;
  readonly handsOn: boolean;
  readonly place: LineColumn | undefined;
}

export interface PackageUser {
  readonly id: number;
  readonly path: string;
  readonly family: string;
}

type StoredSite = readonly [source: number, line: number, kind: number, flags: number, ...place: number[]];
type Row = Omit<DependencySite, "source" | "line" | "kind" | "inferred" | "handsOn" | "place"> & {
  readonly sites: string;
};

const [INFERRED, HANDS_ON] = [1, 2];
const ROWS = `SELECT u.id, u.path, u.alias, u.sites, u.file, f.path AS filePath, f.role, f.family
  FROM dependency_uses u CROSS JOIN files f ON f.id = u.file`;

export function saveDependencyFacts(
  connection: Connection,
  files: readonly { readonly file: number; readonly facts: Pick<FileFacts, "dependencies"> }[],
  ids: NodeIds,
): void {
  const [rows, words]: [Parameter[], Parameter[]] = [[], []];
  for (const { file, facts } of files) {
    if (!facts.dependencies) continue;
    const { uses, outsideWords } = facts.dependencies;
    const groups = groupBy(uses, ({ id, path, alias }) => `${id} ${!alias || alias === lastNameOf(path) ? "" : alias}`);
    for (const [key, group] of groups) {
      const [{ id, path }] = group;
      const sites = group.map(({ from, line, kind, inferred, handsOn, place }): StoredSite => {
        const flags = (inferred ? INFERRED : 0) | (handsOn ? HANDS_ON : 0);
        return [ids.of(from), line, EDGE_KINDS.indexOf(kind), flags, ...(place ? [place.line, place.column] : [])];
      });
      rows.push(file, id, key.slice(id.length + 1), path, JSON.stringify(sites));
    }
    words.push(file, outsideWords);
  }
  connection.insert("dependency_uses", 5, rows);
  connection.insert("outside_words", 2, words);
}

/** Reads what the project uses of its dependencies. */
export class DependencyTable {
  private pathsByLastName: ReadonlyMap<string, readonly string[]> | undefined;

  constructor(private readonly connection: Connection) {}

  all(): DependencySite[] {
    return this.sites("");
  }

  inFile(path: string): DependencySite[] {
    return this.sites("WHERE u.file = (SELECT id FROM files WHERE path = ?)", path);
  }

  at(paths: readonly string[]): DependencySite[] {
    return this.sites(`WHERE u.path ${IN_LIST}`, jsonList(paths));
  }

  /** The sites of a name such as `Cart/total`, in whichever package. */
  endingWith(tail: string): DependencySite[] {
    this.pathsByLastName ??= groupBy(
      this.connection.column<string>("SELECT DISTINCT path FROM dependency_uses"),
      lastNameOf,
    );
    const paths = this.pathsByLastName.get(lastNameOf(tail))?.filter((path) => path.endsWith(`/${tail}`)) ?? [];
    return paths.length > 0 ? this.at(paths) : [];
  }

  /** The sites of all that lies within a package or a name. The character after the slash is the digit zero. */
  below(path: string): DependencySite[] {
    return this.sites("WHERE u.path > ? AND u.path < ?", `${path}/`, `${path}0`);
  }

  /** The files that use a package or anything within it. */
  filesUsing(path: string): PackageUser[] {
    return this.connection.all(
      `SELECT id, path, family FROM files WHERE id IN
         (SELECT file FROM dependency_uses WHERE path >= ? AND path < ? AND (path = ? OR path > ?))`,
      path,
      `${path}0`,
      path,
      `${path}/`,
    );
  }

  namesHolding(word: string): DependencyName[] {
    return this.connection.all("SELECT DISTINCT path, id FROM dependency_uses WHERE instr(path, ?)", word);
  }

  /** The paths that some import gives this name. */
  knownAs(alias: string): string[] {
    return this.connection.column("SELECT DISTINCT path FROM dependency_uses WHERE alias = ? AND alias <> ''", alias);
  }

  /** Of the spellings that the project has for one thing, the one with the shortest package. */
  idOf({ id, path }: DependencyName): string {
    const sql = `SELECT id FROM dependency_uses WHERE path = ? AND instr(id, '#') ORDER BY instr(id, '#'), id LIMIT 1`;
    return isPackageId(id) ? id : (this.connection.value<string>(sql, path) ?? id);
  }

  outsideWordsOf(files: readonly number[]): Map<number, Uint8Array> {
    const sql = `SELECT file, words FROM outside_words WHERE file ${IN_LIST}`;
    const rows = this.connection.all<{ file: number; words: Uint8Array }>(sql, jsonList(files));
    return new Map(rows.map(({ file, words }) => [file, words]));
  }

  private sites(filter: string, ...values: string[]): DependencySite[] {
    return this.connection.all<Row>(`${ROWS} ${filter}`, ...values).flatMap((row) => {
      const { id, path, alias, file, filePath, role, family } = row;
      return (JSON.parse(row.sites) as StoredSite[]).map(([source, line, code, flags, nameLine = 0, column]) => {
        const [kind, inferred, handsOn] = [EDGE_KINDS[code] as EdgeKind, !!(flags & INFERRED), !!(flags & HANDS_ON)];
        const place = column === undefined ? undefined : { line: nameLine, column };
        return { id, path, alias, file, filePath, role, family, source, line, kind, inferred, handsOn, place };
      });
    });
  }
}
