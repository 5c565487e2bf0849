import type { Connection } from "../connection.js";

export interface MainProject {
  readonly family: string;
  /** How many files of main code it has, and the one that changed last. */
  readonly files: number;
  readonly path: string;
}

/** The projects that have main code: the one that was edited last comes first, and else the largest. */
export function mainProjectsIn(connection: Connection): MainProject[] {
  return connection.all(
    `SELECT family, count(*) AS files, path, max(changed_at) AS changedAt FROM files
     WHERE family IS NOT NULL AND role = 'main' AND fault_cause IS NOT 'engine'
     GROUP BY family, project ORDER BY changedAt DESC, files DESC`,
  );
}
