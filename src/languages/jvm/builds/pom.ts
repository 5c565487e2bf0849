// One pom.xml, and what it comes to with its parents, its properties and the BOMs that it imports.
import { parseXml, XmlElement } from "@rgrove/parse-xml";
import { type Artifact, keyOf } from "./module.js";

/** Properties may be defined by each other, in a circle too. */
const MAX_EXPANSIONS = 8;
const MAX_VALUE_LENGTH = 1000;

export interface Entry extends Artifact {
  readonly scope: string;
  readonly type: string;
  readonly isOptional: boolean;
}

interface Inherited {
  readonly properties: ReadonlyMap<string, string>;
  readonly dependencies: readonly Entry[];
  readonly managed: readonly Entry[];
  readonly mainFolders: readonly string[];
  readonly testFolders: readonly string[];
}

export interface Pom extends Artifact, Inherited {
  readonly parent: (Artifact & { readonly path: string }) | undefined;
}

export interface Model extends Artifact, Omit<Inherited, "managed" | "properties"> {
  readonly managed: ReadonlyMap<string, Entry>;
}

export interface PomFinder {
  parentOf(pom: Pom): Pom | undefined;
  find(artifact: Artifact): Pom | undefined;
}

export function elementsAt(from: XmlElement, path: string): XmlElement[] {
  const step = (found: XmlElement[], name: string): XmlElement[] =>
    found.flatMap(({ children }) =>
      children.filter((each) => each instanceof XmlElement).filter((each) => name === "*" || each.name === name),
    );
  return path.split("/").reduce(step, [from]);
}

const textsAt = (from: XmlElement, path: string): string[] => elementsAt(from, path).map(({ text }) => text.trim());
const textAt = (from: XmlElement, path: string): string => textsAt(from, path)[0] ?? "";

const artifactIn = (element: XmlElement): Artifact => ({
  group: textAt(element, "groupId"),
  name: textAt(element, "artifactId"),
  version: textAt(element, "version"),
});

const entryIn = (element: XmlElement): Entry => ({
  ...artifactIn(element),
  classifier: textAt(element, "classifier"),
  scope: textAt(element, "scope"),
  type: textAt(element, "type"),
  isOptional: textAt(element, "optional") === "true",
});

/** Throws an `XmlError`. Maven knows HTML's entities too. */
export const rootOf = (text: string): XmlElement =>
  parseXml(text, { ignoreUndefinedEntities: true }).root as XmlElement;

/** Any profile may be the one in use, so all count, after what holds without one. */
export function parsePom(text: string): Pom {
  const project = rootOf(text);
  const everywhere = (path: string): XmlElement[] => [
    ...elementsAt(project, path),
    ...elementsAt(project, `profiles/profile/${path}`),
  ];
  const added = (goal: string): string[] =>
    everywhere("build/plugins/plugin/executions/execution")
      .filter((each) => textsAt(each, "goals/goal").includes(goal))
      .flatMap((each) => textsAt(each, "configuration/sources/source"));
  const [above] = elementsAt(project, "parent");
  const parent = above && { ...artifactIn(above), path: textsAt(above, "relativePath")[0] ?? ".." };
  const { group, name, version } = artifactIn(project);
  return {
    group: group || (parent?.group ?? ""),
    name,
    version: version || (parent?.version ?? ""),
    parent,
    properties: new Map(
      everywhere("properties/*")
        .reverse()
        .map((each) => [each.name, each.text.trim()]),
    ),
    dependencies: everywhere("dependencies/dependency").map(entryIn),
    managed: everywhere("dependencyManagement/dependencies/dependency").map(entryIn),
    mainFolders: [...textsAt(project, "build/sourceDirectory"), ...added("add-source")],
    testFolders: [...textsAt(project, "build/testSourceDirectory"), ...added("add-test-source")],
  };
}

export class Models {
  private readonly known = new Map<Pom, Model | undefined>();

  constructor(private readonly finder: PomFinder) {}

  /** Nothing for a BOM that imports itself. */
  of(pom: Pom): Model | undefined {
    if (this.known.has(pom)) return this.known.get(pom);
    this.known.set(pom, undefined);
    const model = this.build(pom);
    this.known.set(pom, model);
    return model;
  }

  private build(pom: Pom): Model {
    const lineage = new Set([pom]);
    for (const each of lineage) lineage.add(this.finder.parentOf(each) ?? pom);
    const line = [...lineage];
    const expand = expanderFor(pom, line);
    const expanded = <Item extends Artifact>(item: Item): Item => ({
      ...item,
      group: expand(item.group),
      name: expand(item.name),
      version: expand(item.version),
    });
    const listed = line.flatMap((each) => each.managed).map(expanded);
    const managed = new Map<string, Entry>();
    const imported = listed
      .flatMap((each) => (each.scope === "import" && this.finder.find(each)) || [])
      .flatMap((bom) => [...(this.of(bom)?.managed.values() ?? [])]);
    for (const each of [...listed, ...imported]) if (!managed.has(keyOf(each))) managed.set(keyOf(each), each);
    const dependencies = line
      .flatMap((each) => each.dependencies)
      .map(expanded)
      .map((each) => {
        const { version = "", scope = "" } = managed.get(keyOf(each)) ?? {};
        return { ...each, version: each.version || version, scope: each.scope || scope };
      });
    return {
      ...expanded({ group: pom.group, name: pom.name, version: pom.version }),
      dependencies,
      managed,
      mainFolders: line.flatMap((each) => each.mainFolders).map(expand),
      testFolders: line.flatMap((each) => each.testFolders).map(expand),
    };
  }
}

function expanderFor({ group, name, version, parent }: Pom, lineage: readonly Pom[]): (text: string) => string {
  const builtIn = new Map([
    ["groupId", group],
    ["artifactId", name],
    ["version", version],
    ["parent.groupId", parent?.group],
    ["parent.version", parent?.version],
    ["basedir", "."],
  ]);
  const lookUp = (written: string, key: string): string =>
    lineage.find(({ properties }) => properties.has(key))?.properties.get(key) ??
    builtIn.get(key.replace(/^(project|pom)\./, "")) ??
    written;
  return (text) => {
    let result = text;
    for (let turn = 0; turn < MAX_EXPANSIONS && result.includes("${"); turn++)
      result = result.replace(/\$\{([^}]+)\}/g, lookUp).slice(0, MAX_VALUE_LENGTH);
    return result;
  };
}
