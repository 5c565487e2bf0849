import type { BoundaryTables } from "../../store/boundary-tables.js";

const withExtensions = (start: string): string[] => ["properties", "yml", "yaml"].map((each) => `${start}.${each}`);

const OWN = ["application", "bootstrap"].flatMap((name) => withExtensions(`*src/main/resources/*${name}*`));
/** Those of a config server, and the build files that say which modules an application is made of. */
const FURTHER = [...withExtensions("*config*/*"), "*pom.xml", "*build.gradle*"];

/** The files that may decide the settings of a project's Spring applications. */
export function springFilesIn(tables: BoundaryTables): { path: string; hash: string }[] {
  return tables.filesLike(OWN).length > 0 ? tables.filesLike([...OWN, ...FURTHER]) : [];
}
