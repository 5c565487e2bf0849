import type { Repository } from "../../git/repository.js";
import { succeeded } from "../../workspace/git.js";

/** Git LFS takes no larger blob for a pointer. */
const MAX_POINTER_BYTES = 1023;
const POINTER = /^\s*version https?:\/\/\S+\r?\n(ext-.*\r?\n)*oid sha256:[0-9a-f]{64}\r?\nsize \d+\s*$/;
/** A push sends the real objects, whatever `git replace` shows in their place. */
const AS_PUSHED = { GIT_NO_REPLACE_OBJECTS: "1" };

/**
 * The paths of the Git LFS pointers that a commit's history adds to what origin has: its remote-tracking branches,
 * and the `known` commits. Like Git LFS itself, this goes by a file's content and not by `.gitattributes`.
 */
export async function newLfsFiles(
  repository: Repository,
  commit: string,
  known: readonly string[] = [],
): Promise<string[]> {
  const objects = await repository.text(
    ["rev-list", "--objects", "--missing=allow-any", "--ignore-missing", "--stdin", "--not", "--remotes=origin"],
    { input: `${[commit, ...known.map((hash) => `^${hash}`)].join("\n")}\n`, env: AS_PUSHED },
  );
  const described = await repository.text(
    ["cat-file", "--buffer", "--batch-check=%(objecttype) %(objectname) %(objectsize) %(rest)"],
    { input: objects, env: AS_PUSHED },
  );
  const small = [...described.matchAll(/^blob (\w+) (\d+) (.*)$/gm)]
    .map(([, hash, size, path = ""]) => ({ hash, size: Number(size), path }))
    .filter(({ size }) => size <= MAX_POINTER_BYTES);
  const args = ["cat-file", "--buffer", "--batch=%(objecttype)"];
  const input = small.map(({ hash }) => `${hash}\n`).join("");
  const { stdout } = succeeded(args, await repository.run(args, { input, env: AS_PUSHED, maxBytes: Infinity }));
  const paths = new Set<string>();
  let at = 0;
  for (const { size, path } of small) {
    at += "blob\n".length;
    if (POINTER.test(stdout.toString("latin1", at, at + size))) paths.add(path);
    at += size + "\n".length;
  }
  return [...paths];
}
