import { getOrCreate } from "../../../model/collections.js";
import { folderOf } from "../../../model/paths.js";
import type { Project } from "../projects/grouping.js";
import type { RepositoryLayout } from "../projects/repository.js";
import type { FileScans } from "./file-scans.js";
import { withJsxRuntime } from "./likely-imports.js";

/** What a project's files may see without importing it. */
export interface AmbientContext {
  /** Project paths. */
  readonly ambient: readonly string[];
  /** The absolute names of the installed declarations that any file imports. */
  readonly installed: readonly string[];
  /** Whether its answers could change if the files of another project were loaded beside it. */
  readonly mustBeAlone: boolean;
  /** How many indexed files it loads. */
  readonly size: number;
}

interface Vertex {
  readonly path: string;
  details: Details | undefined;
  lastWalk: number;
}

interface Details {
  readonly targets: readonly Vertex[];
  readonly installed: readonly string[];
  readonly isAmbient: boolean;
  readonly mustBeAlone: boolean;
}

/** The likely imports between files, which say what a program would load before the engine has seen it. */
export class ImportGraph {
  /** By JSX options, which decide an import that nobody wrote. */
  private readonly graphs = new Map<string, Map<string, Vertex>>();
  private readonly ambientContexts = new Map<Project, AmbientContext>();
  private readonly mixedFolders: ReadonlySet<string>;
  private walks = 0;

  constructor(
    private readonly scans: FileScans,
    private readonly repository: RepositoryLayout,
  ) {
    this.mixedFolders = mixedFoldersOf(repository.projectOf);
  }

  noteChanged(path: string): void {
    this.ambientContexts.clear();
    for (const graph of this.graphs.values()) {
      const vertex = graph.get(path);
      if (vertex) vertex.details = undefined;
    }
  }

  ambientContextOf(project: Project): AmbientContext {
    const known = this.ambientContexts.get(project);
    if (known) return known;
    const [ambient, installed] = [new Set<string>(), new Set<string>()];
    let [mustBeAlone, size] = [false, 0];
    this.walk(project, [...project.files, ...project.shared], (path, details) => {
      if (details.isAmbient) ambient.add(path);
      for (const name of details.installed) installed.add(name);
      mustBeAlone ||= details.mustBeAlone;
      size++;
      return true;
    });
    const found = { ambient: [...ambient].sort(), installed: [...installed].sort(), mustBeAlone, size };
    this.ambientContexts.set(project, found);
    return found;
  }

  /** Adds to `loaded` all that some files of a project lead to. */
  extend(loaded: Set<string>, project: Project, starts: readonly string[]): void {
    this.walk(project, starts, (path) => loaded.size < loaded.add(path).size);
  }

  private walk(project: Project, starts: readonly string[], enters: (path: string, details: Details) => boolean): void {
    const key = `${project.options.jsx} ${project.options.jsxImportSource}`;
    const graph = getOrCreate(this.graphs, key, () => new Map<string, Vertex>());
    const vertexAt = (path: string): Vertex =>
      getOrCreate(graph, path, () => ({ path, details: undefined, lastWalk: 0 }));
    const walk = ++this.walks;
    for (let level = starts.map(vertexAt); level.length > 0; ) {
      // The engine is asked about a whole level at once.
      const unknown = level.filter(({ details }) => !details);
      if (unknown.length > 1)
        this.repository.modules.resolve(unknown.flatMap(({ path }) => this.scans.of(path).imports));
      const next: Vertex[] = [];
      for (const vertex of level) {
        if (vertex.lastWalk === walk) continue;
        vertex.lastWalk = walk;
        vertex.details ??= this.explore(vertex.path, project, vertexAt);
        if (enters(vertex.path, vertex.details)) for (const target of vertex.details.targets) next.push(target);
      }
      level = next;
    }
  }

  private explore(path: string, { options }: Project, vertexAt: (path: string) => Vertex): Details {
    const { modules, projectOf } = this.repository;
    const { imports: written, jsx, isAmbient } = this.scans.of(path);
    const imports = withJsxRuntime(path, written, jsx, options);
    const answers = modules.resolve(imports);
    // A guess needs a second program, and what TypeScript code requires is followed only if it happens to be loaded.
    const isDelicate = answers.some(
      ({ answer, guessed }, at) =>
        guessed ||
        (answer.outcome === "file" &&
          imports[at]?.mode === "require" &&
          /tsx?$/i.test(path) &&
          projectOf.get(answer.target) !== projectOf.get(path)),
    );
    return {
      targets: [
        ...answers.flatMap(({ answer }) => (answer.outcome === "file" ? answer.target : [])),
        ...imports.flatMap((entry) => modules.furtherFilesOf(entry)),
      ].map(vertexAt),
      installed: answers.flatMap(({ installed }) => installed?.resolvedFileName ?? []),
      isAmbient,
      mustBeAlone: isDelicate || this.mixedFolders.has(folderOf(path)),
    };
  }
}

/** The engine takes one answer for each folder and specifier, and in these folders the files may need different ones. */
function mixedFoldersOf(projectOf: ReadonlyMap<string, Project>): Set<string> {
  const rulesOf = ({ options: { paths, rootDirs, moduleSuffixes }, conditions }: Project): string =>
    JSON.stringify([paths, rootDirs, moduleSuffixes, conditions]);
  const firsts = new Map<string, Project>();
  const mixed = new Set<string>();
  for (const [path, project] of projectOf) {
    const first = firsts.get(folderOf(path));
    if (!first) firsts.set(folderOf(path), project);
    else if (first !== project && rulesOf(first) !== rulesOf(project)) mixed.add(folderOf(path));
  }
  return mixed;
}
