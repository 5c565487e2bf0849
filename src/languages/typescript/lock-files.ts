import { childOf, foldersUpFrom } from "../../model/paths.js";
import { escapeRegExp } from "../../model/words.js";
import { valueAt } from "../conventions.js";
import { entriesOf, textOf } from "../packages/manifest.js";
import type { ManifestFiles } from "../packages/manifest-files.js";

/** The version that npm, pnpm or Yarn would install for what the package in `folder` requires as `key`. */
export function lockedVersion(key: string, range: string, folder: string, files: ManifestFiles): string | undefined {
  return foldersUpFrom(folder)
    .map((top) => {
      const member = folder.slice(childOf(top, "").length);
      const [npm, pnpm] = [files.json(childOf(top, "package-lock.json")), files.yaml(childOf(top, "pnpm-lock.yaml"))];
      return (
        byNpm(key, member, npm) ??
        byPnpm(key, member, pnpm) ??
        byYarn(key, range, files.text(childOf(top, "yarn.lock")))
      );
    })
    .find(Boolean);
}

const byNpm = (key: string, member: string, lock: unknown): string | undefined =>
  foldersUpFrom(member)
    .map((each) => textOf(valueAt(lock, "packages", childOf(each, `node_modules/${key}`), "version")))
    .find(Boolean);

/** A version may come with its peers, or after another name: `1.2.0(react@19.0.0)`, `cart@1.2.0`. */
function byPnpm(key: string, member: string, lock: unknown): string | undefined {
  const kinds = entriesOf(valueAt(lock, "importers", member || ".") ?? (member === "" ? lock : undefined));
  const written = kinds.map(([, required]) => textOf(valueAt(required, key, "version"))).find(Boolean);
  return written?.match(/^(?:[^(]+@)?(\d[^(]*)/)?.[1];
}

/** An entry starts with the ranges that it meets, as in `"cart@^1.0.0", "cart@npm:^1.2.0":`. */
function byYarn(key: string, range: string, lock: string): string | undefined {
  const wanted = `${escapeRegExp(key)}@(?:npm:(?:[^,"]+@)?)?${escapeRegExp(range)}`;
  return lock.match(new RegExp(`^(?:\\S.*, )?"?${wanted}"?(?:,.*)?:\\n +version:? "?([^"\\n]+)`, "m"))?.[1];
}
