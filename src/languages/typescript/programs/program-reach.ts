import { getOrCreate } from "../../../model/collections.js";
import { hashOf } from "../../../workspace/text.js";
import type { ProjectReach } from "../../analysis.js";
import type { Project } from "../projects/grouping.js";
import type { FileScans } from "./file-scans.js";
import type { OpenProgram } from "./program.js";

/** The fingerprint must be the same in another checkout, whose packages lie elsewhere. */
const BEFORE_PACKAGES = /^.*?[\\/]node_modules[\\/]/;

/**
 * What a program's files can see without importing it. An ordinary module of another project is no part of that: its
 * changes reach its importers by their imports.
 */
export class ProgramReach {
  readonly fileNames: readonly string[];
  private readonly known = new Map<Project, ProjectReach>();
  private readonly outside: string;
  private readonly unimported: string[];

  /** `own` are files that no project which will be asked about borrows. */
  constructor(program: OpenProgram, scans: FileScans, own: readonly string[]) {
    const isOwn = new Set(own);
    const outside: string[] = [];
    this.fileNames = program.fileNames;
    this.unimported = [];
    for (const name of this.fileNames) {
      const path = program.pathNamed(name);
      if (path === undefined) outside.push(name.replace(BEFORE_PACKAGES, ""));
      else if (!isOwn.has(path) && (program.hasAdopted(path) || scans.of(path).isAmbient)) this.unimported.push(path);
    }
    this.outside = hashOf(outside.sort().join("\n"));
  }

  beyond(project: Project): ProjectReach {
    return getOrCreate(this.known, project, () => this.find(project));
  }

  private find({ files, shared }: Project): ProjectReach {
    const all = new Set([...this.unimported, ...shared]);
    if (all.size > 0) for (const path of files) all.delete(path);
    const borrowed = [...all].sort();
    return { fingerprint: hashOf([this.outside, ...borrowed].join("\n")), borrowed };
  }
}
