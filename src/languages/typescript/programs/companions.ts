import { folderOf } from "../../../model/paths.js";
import type { Project } from "../projects/grouping.js";
import type { ModuleResolution } from "../projects/module-resolution.js";
import type { FileScans } from "./file-scans.js";
import { withJsxRuntime } from "./likely-imports.js";

/** A program this large repays its libraries. */
const ENOUGH_FILES = 600;
/** Where projects seldom fit together, looking further would only scan the whole repository early. */
const MAX_MISFITS = 30;
/** No other project shares this mark, and none is looked for. */
const ALONE = "";

interface Vertex {
  readonly path: string;
  /** What it contributes to the surroundings of any project that reaches it. */
  marks: readonly string[];
  targets: readonly Vertex[] | undefined;
  lastWalk: number;
}

/**
 * Finds projects that can be loaded as one program. Loaded one by one, each loads all that it imports again, which in
 * a deep workspace takes quadratic time. A module's meaning depends only on its imports, the options, and its
 * surroundings: the ambient files and installed packages in its program. Projects that agree on the last two thus get
 * the same answers together as apart.
 */
export class Companions {
  /** By JSX options, which decide an import that nobody wrote. */
  private readonly graphs = new Map<string, Map<string, Vertex>>();
  private readonly surroundings = new Map<Project, string>();
  private readonly mixedFolders: ReadonlySet<string>;
  private walks = 0;

  constructor(
    private readonly scans: FileScans,
    private readonly modules: ModuleResolution,
    private readonly projectOf: ReadonlyMap<string, Project>,
  ) {
    this.mixedFolders = mixedFoldersOf(projectOf);
  }

  /** Takes candidates until at least half of what is loaded is there to be analysed. */
  of(project: Project, candidates: readonly Project[]): Project[] {
    const chosen: Project[] = [];
    const loaded = new Set<Vertex>();
    const alike = candidates.filter((each) => checkerOptionsOf(each) === checkerOptionsOf(project));
    const wanted = alike.length > 0 ? this.surroundingsOf(project) : ALONE;
    if (wanted === ALONE) return [];
    let [own, misfits] = [0, 0];
    for (const each of [project, ...alike]) {
      if (this.surroundingsOf(each) !== wanted) {
        if (++misfits > MAX_MISFITS) break;
        continue;
      }
      [own, misfits] = [own + each.files.length, 0];
      if (each !== project) chosen.push(each);
      this.walk(each, (vertex) => !loaded.has(vertex) && Boolean(loaded.add(vertex)));
      if (own >= ENOUGH_FILES && loaded.size <= 2 * own) break;
    }
    return chosen;
  }

  private surroundingsOf(project: Project): string {
    let found = this.surroundings.get(project);
    if (found !== undefined) return found;
    const marks = new Set<string>(project.options.typeRoots);
    this.walk(project, (vertex) => {
      for (const mark of vertex.marks) marks.add(mark);
      return true;
    });
    // The imports of indexed files are all answered beforehand, so only installed ones can go by `paths`.
    const paths = [...marks].some((mark) => !this.projectOf.has(mark)) ? project.options.paths : undefined;
    found = marks.has(ALONE) ? ALONE : JSON.stringify([[...marks].sort(), paths]);
    this.surroundings.set(project, found);
    return found;
  }

  /** Visits what a project's imports reach, and goes on from each file for which `enters` says so. */
  private walk({ files, shared, options }: Project, enters: (vertex: Vertex) => boolean): void {
    const key = `${options.jsx} ${options.jsxImportSource}`;
    const graph = this.graphs.get(key) ?? new Map<string, Vertex>();
    this.graphs.set(key, graph);
    const vertexAt = (path: string): Vertex => {
      const vertex = graph.get(path) ?? { path, marks: [], targets: undefined, lastWalk: 0 };
      graph.set(path, vertex);
      return vertex;
    };
    const explore = (vertex: Vertex): readonly Vertex[] => {
      const { path } = vertex;
      const scan = this.scans.of(path);
      const imports = withJsxRuntime(path, scan.imports, scan.jsx, options);
      const marks = scan.isAmbient ? [path] : [];
      if (this.mixedFolders.has(folderOf(path))) marks.push(ALONE);
      vertex.marks = marks;
      return this.modules.resolve(imports).flatMap(({ answer, guessed, installed }, at) => {
        if (installed) marks.push(installed.resolvedFileName);
        if (answer.outcome !== "file") return [];
        // A guess needs a second program, and what TypeScript code requires is followed only if it happens to be loaded.
        const isRequiredAbroad =
          imports[at]?.mode === "require" &&
          /tsx?$/.test(path) &&
          this.projectOf.get(answer.target) !== this.projectOf.get(path);
        if (guessed || isRequiredAbroad) marks.push(ALONE);
        return vertexAt(answer.target);
      });
    };
    const walk = ++this.walks;
    const pending = [...files, ...shared].map(vertexAt);
    for (let vertex = pending.pop(); vertex; vertex = pending.pop()) {
      if (vertex.lastWalk === walk) continue;
      vertex.lastWalk = walk;
      vertex.targets ??= explore(vertex);
      if (enters(vertex)) for (const target of vertex.targets) pending.push(target);
    }
  }
}

const checkerOptionsOf = ({ options }: Project): string => JSON.stringify({ ...options, paths: undefined });

/** The engine takes one answer for each folder and specifier, and in these folders the files may need different ones. */
function mixedFoldersOf(projectOf: ReadonlyMap<string, Project>): Set<string> {
  const rulesOf = ({ options: { paths, rootDirs, moduleSuffixes, customConditions } }: Project): string =>
    JSON.stringify([paths, rootDirs, moduleSuffixes, customConditions]);
  const firsts = new Map<string, Project>();
  const mixed = new Set<string>();
  for (const [path, project] of projectOf) {
    const first = firsts.get(folderOf(path));
    if (!first) firsts.set(folderOf(path), project);
    else if (first !== project && rulesOf(first) !== rulesOf(project)) mixed.add(folderOf(path));
  }
  return mixed;
}
