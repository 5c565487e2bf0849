// The dependencies that Maven and Gradle have already downloaded for the user.
import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { XmlError } from "@rgrove/parse-xml";
import { getOrCreate } from "../../../model/collections.js";
import { stampAt } from "../../../workspace/stamps.js";
import { readTextIfPossible } from "../../../workspace/text.js";
import { compareVersions, namesIn } from "../jdk.js";
import { type Artifact, keyOf } from "./module.js";
import { elementsAt, Models, type Pom, parsePom, rootOf } from "./pom.js";

/** Anything else could name any folder. */
const isWellFormed = (part: string): boolean => /^\w[\w.+-]*$/.test(part);

/** By path and stamp. A survey is made again whenever a file comes or goes, and one BOM has thousands of lines. */
const parsed = new Map<string, Pom | undefined>();

/** A file that the user did not write is simply of no use when it is damaged. */
function fromXml<Result>(path: string, read: (text: string) => Result): Result | undefined {
  const text = readTextIfPossible(path);
  try {
    return text === undefined ? undefined : read(text);
  } catch (error) {
    if (!(error instanceof XmlError)) throw error;
    return undefined;
  }
}

export class Downloads {
  /** The stamps of all that was looked at, by absolute path. */
  readonly inputs: Record<string, string> = {};
  private readonly listings = new Map<string, readonly string[]>();
  private readonly models = new Models({
    parentOf: ({ parent }) => parent && this.pomOf(parent),
    find: (artifact) => this.pomOf(artifact),
  });
  private readonly maven: string;
  private readonly gradle: string;

  constructor() {
    const settings = join(homedir(), ".m2/settings.xml");
    this.inputs[settings] = stampAt(settings);
    const chosen = fromXml(settings, (text) => elementsAt(rootOf(text), "localRepository")[0]?.text.trim());
    this.maven = resolve(homedir(), chosen?.replace(/^\$\{user\.home\}/, ".") || ".m2/repository");
    this.gradle = resolve(process.env.GRADLE_USER_HOME || join(homedir(), ".gradle"), "caches/modules-2/files-2.1");
  }

  pomOf(artifact: Artifact): Pom | undefined {
    const path = this.fileOf({ ...artifact, classifier: "" }, "pom");
    return path === undefined ? undefined : getOrCreate(parsed, path + stampAt(path), () => fromXml(path, parsePom));
  }

  /** The jars of some artifacts and of all that those bring along. As in Maven, the nearest version wins. */
  jarsOf(artifacts: readonly Artifact[], versions: ReadonlyMap<string, string>): string[] {
    const queue = new Map<string, Artifact>();
    const add = (each: Artifact): unknown => getOrCreate(queue, `${keyOf(each)}:${each.classifier ?? ""}`, () => each);
    for (const each of artifacts) add(each);
    const jars: string[] = [];
    for (const wanted of queue.values()) {
      const artifact = this.atHand(wanted);
      const [jar, pom] = [this.fileOf(artifact, "jar"), this.pomOf(artifact)];
      if (jar) jars.push(jar);
      for (const each of (pom && this.models.of(pom)?.dependencies) ?? [])
        if (!each.isOptional && /^(compile)?$/.test(each.scope))
          add({ ...each, version: versions.get(keyOf(each)) ?? each.version });
    }
    return jars;
  }

  /** Where the version is not known or not there, the newest that is there stands in. */
  private atHand(artifact: Artifact): Artifact {
    if (this.fileOf(artifact, "jar")) return artifact;
    const others = this.foldersOf(artifact)
      .flatMap((folder) => this.list(folder))
      .sort(compareVersions)
      .map((version) => ({ ...artifact, version }));
    const withJar = others.findLast((each) => this.fileOf(each, "jar"));
    return withJar ?? (this.fileOf(artifact, "pom") ? artifact : (others.at(-1) ?? artifact));
  }

  private fileOf(artifact: Artifact, extension: string): string | undefined {
    const { name, version, classifier } = artifact;
    const file = `${name}-${version}${classifier ? `-${classifier}` : ""}.${extension}`;
    for (const folder of this.foldersOf(artifact)) {
      if (!this.list(folder).includes(version)) continue;
      const names = this.list(join(folder, version));
      if (names.includes(file)) return join(folder, version, file);
      // Gradle keeps each file in a folder that is named for its hash.
      const inner = names.filter((each) => /^[\da-f]+$/.test(each)).map((each) => join(folder, version, each, file));
      const found = inner.find((each) => existsSync(each));
      if (found) return found;
    }
    return undefined;
  }

  private foldersOf({ group, name }: Artifact): string[] {
    if (!isWellFormed(group) || !isWellFormed(name)) return [];
    return [
      ...(this.list(this.maven).length > 0 ? [join(this.maven, ...group.split("."), name)] : []),
      ...(this.list(this.gradle).length > 0 ? [join(this.gradle, group, name)] : []),
    ];
  }

  private list(folder: string): readonly string[] {
    return getOrCreate(this.listings, folder, () => {
      this.inputs[folder] = stampAt(folder);
      return namesIn(folder);
    });
  }
}
