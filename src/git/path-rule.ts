import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { getOrCreate } from "../model/collections.js";
import { UserError } from "../model/errors.js";
import { folderOf, isWithin, nameOf } from "../model/paths.js";
import { clip } from "../model/words.js";
import { hasSecretName, SECRET } from "../workspace/credentials.js";
import { IgnoreRules } from "../workspace/files/ignore-rules.js";
import { INDEX_FOLDER, projectPathOf, withoutLinks } from "../workspace/location.js";

const IGNORED = "is ignored";

/** Which paths a reply may show the content of. It judges paths of the past too, so none need exist. */
export class PathRule {
  private readonly folders = new Map<string, IgnoreRules | undefined>();

  /** `tops` are the folders of repositories below the root, in which no outer rule holds. */
  constructor(
    private readonly root: string,
    private readonly tops: readonly string[] = [],
  ) {}

  reasonToWithhold(path: string, isFolder = false): string | undefined {
    if (!isFolder && hasSecretName(path)) return SECRET;
    if (isFolder && this.tops.some((top) => isWithin(path, top))) return undefined;
    return this.rulesAdmitting(path, isFolder) ? undefined : IGNORED;
  }

  /** The project path that a user's path stands for once links are resolved. The root is the empty path. */
  admit(given: string): string {
    const refuse = (cause: string): UserError => new UserError(`${clip(given, 200)} ${cause}`);
    if (given.includes("\0")) throw new UserError("A path cannot hold a NUL character. Remove it.");
    const spellings = [given, given.normalize("NFC"), given.normalize("NFD")].map((each) => resolve(this.root, each));
    const absolute = spellings.find(existsSync) ?? resolve(this.root, given.replaceAll("\\", "/"));
    const path = projectPathOf(this.root, withoutLinks(absolute));
    if (path === undefined) throw refuse("is outside the project. Pass a path inside its root.");
    if (/(^|\/)\.git(\/|$)/i.test(path)) throw refuse("is git's own, and is never shown. Pass a path of the project.");
    const reason = path === "" ? undefined : this.reasonToWithhold(path, existsSync(`${absolute}/`));
    if (reason) throw refuse(`${reason}, and is never shown. Pass a path that git_structure lists.`);
    return path;
  }

  private rulesAdmitting(path: string, isFolder: boolean): IgnoreRules | undefined {
    const rules = this.rulesIn(folderOf(path));
    return nameOf(path) === INDEX_FOLDER || rules?.ignores(nameOf(path), isFolder) ? undefined : rules;
  }

  private rulesIn(folder: string): IgnoreRules | undefined {
    return getOrCreate(this.folders, folder, () => {
      if (folder === "") return IgnoreRules.forRoot(this.root);
      if (this.tops.includes(folder)) return IgnoreRules.forRepository(join(this.root, folder));
      return this.rulesAdmitting(folder, true)
        ?.inside(nameOf(folder))
        .withFile(join(this.root, folder, ".gitignore"));
    });
  }
}
