import { childOf, folderOf, foldersUpFrom, joinPaths } from "../../model/paths.js";
import { valueAt } from "../conventions.js";
import { entriesOf, type PackageReader, type Requirement, releaseOf, textOf } from "../packages/manifest.js";
import { acceptsSemver } from "../packages/ranges.js";
import { lockedVersion } from "./lock-files.js";

const KINDS = ["dependencies", "devDependencies", "optionalDependencies", "peerDependencies"];
/** What a manifest holds if the version is only set at a release. */
const PLACEHOLDER = /^0\.0\.0($|-)/;

export const packageReader: PackageReader = {
  manager: "npm",
  read: (files) =>
    files.matching(/(^|\/)package\.json$/).map((path) => {
      const content = files.json(path);
      const [name, version] = ["name", "version"].map((key) => textOf(valueAt(content, key)));
      return {
        folder: folderOf(path),
        name,
        version: version === undefined || PLACEHOLDER.test(version) ? undefined : version,
        // A scope has one owner.
        isPrivate: valueAt(content, "private") === true && !name?.startsWith("@"),
        requirements: KINDS.flatMap((kind) =>
          entriesOf(valueAt(content, kind)).map(([key, range]) => ({
            ...requirementOf(key, String(range), path),
            isForDevelopment: kind === "devDependencies",
          })),
        ),
      };
    }),
  // Of a git address only the end counts, as in `github:acme/cart#v1.2.0` or `#semver:^1.2`.
  accepts: (range, version) =>
    /#[\da-f]{7,}$/.test(range) ? undefined : acceptsSemver(range.replace(/.*#(semver:)?/, ""), version),
  providerOf(imported, { folder, requirements }, files) {
    const key = imported.split("/", imported.startsWith("@") ? 2 : 1).join("/");
    const required = requirements.find(({ name, alias = name }) => alias === key);
    const installed = foldersUpFrom(folder)
      .map((each) => files.json(childOf(each, `node_modules/${key}/package.json`)))
      .find(Boolean);
    const [name = key, version] = ["name", "version"].map((field) => textOf(valueAt(installed, field)));
    if (required) return releaseOf(required, version ?? lockedVersion(key, required.range, folder, files));
    return version === undefined ? undefined : { name, version };
  },
};

function requirementOf(key: string, written: string, path: string): Requirement {
  const [, name, range = ""] = written.match(/^npm:(@?[^@]+)(?:@(.*))?$/) ?? [];
  if (name !== undefined) return { name, range, alias: key, path };
  const place = written.match(/^(?:file:|link:|portal:|(?=\.\.?\/))(?!.*\.t(?:ar\.)?gz$)(.+)/)?.[1];
  return { name: key, range: written, path, folder: place && joinPaths(folderOf(path), place) };
}
