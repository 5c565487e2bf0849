import { join, posix } from "node:path";
import { parse as parseJson } from "jsonc-parser";
import picomatch from "picomatch";
import { parseDocument } from "yaml";
import { append, getOrCreate } from "../../../model/collections.js";
import { folderOf, foldersUpFrom, isWithin, joinPaths, nameOf } from "../../../model/paths.js";
import { readTextIfPossible } from "../../../workspace/text.js";
import type { Siblings } from "../../packages/siblings.js";

type Json = Readonly<Record<string, unknown>>;

export interface Package {
  readonly folder: string;
  readonly name: string;
  readonly manifest: Json;
  /** Version ranges by name, for every kind of dependency. */
  readonly dependencies: Json;
}

const asObject = (value: unknown): Json => (typeof value === "object" && value !== null ? (value as Json) : {});
const asStrings = (value: unknown): string[] =>
  Array.isArray(value) ? value.filter((item) => typeof item === "string" && item !== "") : [];

/** The packages in a repository, and which of them an import by name means. Nothing has to be installed. */
export class Packages {
  readonly byFolder = new Map<string, Package>();
  private readonly byName = new Map<string, Package[]>();
  private readonly workspaceGlobs = new Map<string, string[]>();
  private readonly memberships = new Map<string, boolean>();
  private readonly surroundings = new Map<string, readonly Package[]>();

  constructor(
    root: string,
    configPaths: readonly string[],
    private readonly siblings: Siblings,
  ) {
    for (const path of configPaths) {
      const folder = folderOf(path);
      const read = (): string => readTextIfPossible(join(root, path)) ?? "";
      if (nameOf(path) === "package.json") this.addPackage(folder, asObject(parseJson(read())));
      if (nameOf(path) === "lerna.json") this.addGlobs(folder, asObject(parseJson(read())).packages);
      if (nameOf(path) === "pnpm-workspace.yaml") {
        const document = parseDocument(read());
        if (document.errors.length === 0) this.addGlobs(folder, asObject(document.toJS()).packages);
      }
    }
  }

  /** The packages around a folder, nearest first. */
  around(folder: string): readonly Package[] {
    return getOrCreate(this.surroundings, folder, () =>
      foldersUpFrom(folder).flatMap((at) => this.byFolder.get(at) ?? []),
    );
  }

  /** The package under the root that `name` means to the code in `folder`. */
  find(name: string, folder: string): Package | undefined {
    return this.inWorkspace(name, folder) ?? this.inSibling(name, folder);
  }

  /** What no package around requires may still be brought along, since package managers hoist it. */
  private inSibling(name: string, folder: string): Package | undefined {
    const { siblings } = this;
    const user = this.around(folder).find(({ dependencies }) => dependencies[name] !== undefined);
    const found = user
      ? siblings.requiredBy(user.folder, name)
      : siblings.packagesOf(siblings.codebaseOf(folder)).find((each) => each.name === name);
    return found && this.byFolder.get(found.folder);
  }

  private inWorkspace(name: string, folder: string): Package | undefined {
    const namesakes = this.byName.get(name) ?? [];
    const around = this.around(folder);
    for (const owner of around) {
      if (owner.name === name && owner.dependencies[name] === undefined) return owner;
      const range = String(owner.dependencies[name] ?? "");
      const linked = range.match(/^(?:file|link|portal):(.+)|^workspace:(\.{1,2}\/.*)/);
      if (linked) return this.byFolder.get(joinPaths(owner.folder, linked[1] ?? linked[2] ?? ""));
      const renamed = range.match(/^workspace:(.+)@/)?.[1];
      if (renamed !== undefined) return this.byName.get(renamed)?.[0];
      if (range.startsWith("npm:") && range !== `npm:${name}`) return undefined;
      if (range.startsWith("workspace:") && namesakes.length === 1) return namesakes[0];
    }
    for (const top of foldersUpFrom(folder)) {
      const member = namesakes.find((candidate) => this.isMember(top, candidate));
      if (member) return member;
    }
    return undefined;
  }

  private isMember(top: string, { folder }: Package): boolean {
    const globs = this.workspaceGlobs.get(top);
    if (!globs?.length || !isWithin(top, folder)) return false;
    return getOrCreate(this.memberships, `${top}\0${folder}`, () => {
      const path = posix.relative(top, folder);
      const matching = globs.filter((glob) => picomatch.isMatch(path, joinPaths(glob.replace(/^!/, "")) || "."));
      return matching.length > 0 && !matching.some((glob) => glob.startsWith("!"));
    });
  }

  private addPackage(folder: string, manifest: Json): void {
    const fields = ["peerDependencies", "optionalDependencies", "devDependencies", "dependencies"];
    const dependencies = Object.assign(Object.create(null), ...fields.map((field) => asObject(manifest[field])));
    const entry = { folder, manifest, dependencies, name: typeof manifest.name === "string" ? manifest.name : "" };
    this.byFolder.set(folder, entry);
    append(this.byName, entry.name, entry);
    this.addGlobs(folder, asObject(manifest.workspaces).packages ?? manifest.workspaces);
  }

  private addGlobs(folder: string, globs: unknown): void {
    this.workspaceGlobs.set(folder, [...(this.workspaceGlobs.get(folder) ?? []), ...asStrings(globs)]);
  }
}

export function splitSpecifier(specifier: string): { name: string; subpath: string } {
  const name = specifier.split("/", specifier.startsWith("@") ? 2 : 1).join("/");
  return { name, subpath: `.${specifier.slice(name.length)}` };
}
