// MSBuild's evaluation of one project: imports and properties in order, and then items. Targets and tasks are not read.
import { posix } from "node:path";
import { XmlElement } from "@rgrove/parse-xml";
import { append } from "../../../model/collections.js";
import { folderOf, nameOf, withoutExtension } from "../../../model/paths.js";
import { type BuildFiles, fullPathOf, pathFrom } from "./build-files.js";
import { holds } from "./conditions.js";
import { frameworkNamed } from "./frameworks.js";
import { type Context, expand, UNKNOWN } from "./properties.js";

/** One element of an `ItemGroup`. */
export interface Item {
  /** The parts of an attribute or a child, such as `Include` or `Version`. */
  list(name: string): string[];
}

export const elementsIn = (parent: XmlElement): XmlElement[] =>
  parent.children.filter((child) => child instanceof XmlElement);

export const listIn = (text: string): string[] =>
  text
    .split(";")
    .map((part) =>
      part.trim().replace(/%[\da-f]{2}/gi, (code) => String.fromCharCode(Number.parseInt(code.slice(1), 16))),
    )
    .filter(Boolean);

export class Evaluation {
  /** Such as `Microsoft.NET.Sdk.Web`. An old project has none. */
  readonly sdks: string[] = [];
  private readonly imported = new Set<string>();
  private readonly properties = new Map<string, string>();
  private readonly itemGroups: { readonly group: XmlElement; readonly context: Context }[] = [];
  private readonly items = new Map<string, Item[]>();

  /** `framework` is the chosen one of several, which no file can change. */
  constructor(
    private readonly files: BuildFiles,
    private readonly path: string,
    private readonly framework?: string,
  ) {
    const folder = folderOf(path);
    const name = withoutExtension(nameOf(path));
    this.set({
      MSBuildProjectDirectory: fullPathOf(folder),
      MSBuildProjectFullPath: fullPathOf(path),
      MSBuildProjectFile: nameOf(path),
      MSBuildProjectName: name,
      MSBuildProjectExtension: ".csproj",
      SolutionDir: UNKNOWN,
      Configuration: "Debug",
      Language: "C#",
    });
    this.import(files.above(folder, "Directory.Build.props"));
    this.import(files.above(folder, "Directory.Packages.props"));
    this.set({ AssemblyName: this.get("AssemblyName") || name, RootNamespace: this.get("RootNamespace") || name });
    if (files.read(path)?.attributes.Sdk) this.set({ Platform: this.get("Platform") || "AnyCPU" });
    this.import(path);
    this.set({ TargetFrameworkIdentifier: frameworkNamed(this.get("TargetFramework"))?.identifier ?? "" });
    this.import(files.above(folder, "Directory.Build.targets"));
    for (const { group, context } of this.itemGroups) this.addItems(group, context);
  }

  get(property: string): string {
    const key = property.toLowerCase();
    return (key === "targetframework" && this.framework) || (this.properties.get(key) ?? "");
  }

  is(property: string, value: string): boolean {
    return this.get(property).toLowerCase() === value;
  }

  itemsOf(type: string): readonly Item[] {
    return this.items.get(type.toLowerCase()) ?? [];
  }

  private set(values: Readonly<Record<string, string>>): void {
    for (const [name, value] of Object.entries(values)) this.properties.set(name.toLowerCase(), value);
  }

  private import(file: string | undefined): void {
    if (file === undefined || this.imported.has(file)) return;
    this.imported.add(file);
    const project = this.files.read(file);
    if (!project) return;
    this.sdks.push(...listIn(project.attributes.Sdk ?? ""));
    this.readAll(project, file, this.contextOf(file));
  }

  private readAll(parent: XmlElement, file: string, context: Context): void {
    const isOn = ({ attributes }: XmlElement): boolean | undefined => holds(attributes.Condition ?? "", context);
    for (const element of elementsIn(parent)) {
      const { name, attributes } = element;
      if (name === "ItemGroup") this.itemGroups.push({ group: element, context });
      else if (name === "PropertyGroup" && isOn(element)) {
        for (const each of elementsIn(element))
          if (isOn(each)) this.set({ [each.name]: expand(each.text.trim(), context) });
      } else if (name === "Choose") {
        const branch = elementsIn(element).find(isOn);
        if (branch) this.readAll(branch, file, context);
      } else if (name === "Sdk" || attributes.Sdk) this.sdks.push(attributes.Name ?? attributes.Sdk ?? "");
      else if (name === "ImportGroup" && isOn(element) !== false) this.readAll(element, file, context);
      else if (name === "Import" && isOn(element) !== false)
        for (const written of listIn(expand(attributes.Project ?? "", context)))
          for (const each of this.files.matching(folderOf(file), written)) this.import(each);
    }
  }

  /** Under a condition that cannot be decided, an item is added and none is removed. */
  private addItems(group: XmlElement, context: Context): void {
    const isGroupOn = holds(group.attributes.Condition ?? "", context);
    for (const element of isGroupOn === false ? [] : elementsIn(group)) {
      const { name, attributes } = element;
      const isOn = holds(attributes.Condition ?? "", context);
      if (isOn === false || (attributes.Remove && !(isOn && isGroupOn))) continue;
      const written = (key: string): string | undefined =>
        attributes[key] ?? elementsIn(element).find((child) => child.name === key)?.text;
      append(this.items, name.toLowerCase(), { list: (key) => listIn(expand(written(key) ?? "", context)) });
    }
  }

  private contextOf(file: string): Context {
    const { files } = this;
    const own = new Map([
      ["msbuildthisfiledirectory", posix.join(fullPathOf(folderOf(file)), "/")],
      ["msbuildthisfilefullpath", fullPathOf(file)],
      ["msbuildthisfile", nameOf(file)],
      ["msbuildthisfilename", withoutExtension(nameOf(file))],
    ]);
    return {
      property: (name) => own.get(name.toLowerCase()) ?? this.get(name),
      fileAbove(written, name) {
        const folder = pathFrom(folderOf(file), written);
        const found = folder === undefined ? undefined : files.above(folder, name);
        return found && fullPathOf(found);
      },
      exists: (written) =>
        [file, this.path].some((from) => files.at(pathFrom(folderOf(from), written))) ||
        (/\.(csproj|props|targets|projitems)$/i.test(written) && !written.includes(UNKNOWN) ? false : undefined),
    };
  }
}
