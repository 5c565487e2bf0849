import { UserError } from "../../model/errors.js";
import { hasSecretName, isKeyFile, SECRET } from "../../workspace/credentials.js";
import { isBinary } from "../../workspace/files/skip-reasons.js";
import { decodeText, linesOf } from "../../workspace/text.js";
import type { Operation } from "../operation.js";
import type { Repo } from "../scope.js";

export interface RemotePath {
  readonly type: "file" | "folder";
  readonly path: string;
  /** A file's lines, or a folder's entries. */
  readonly lines: readonly string[];
  readonly url: string | undefined;
}

const ROUTE = "GET /repos/{owner}/{repo}/contents/{path}";
const MAX_BYTES = 20 * 1024 * 1024;

export async function readRemotePath(
  operation: Operation,
  repo: Repo,
  given: string,
  ref: string | undefined,
): Promise<RemotePath> {
  const parts = given.split("/").filter((part) => part !== "" && part !== ".");
  const path = parts.join("/");
  const requireNoSecret = (isSecret: boolean): void =>
    operation.require("no_secret_files", !isSecret, `${path} ${SECRET}, and is never shown.`);
  operation.require("path_inside_repo", !parts.includes(".."), `${given} has a "..". Pass a path from the root.`);
  requireNoSecret(hasSecretName(path));

  const parameters = { ...repo, path, ...(ref ? { ref } : {}) };
  const { data } = await operation.github.request(ROUTE, parameters);
  if (Array.isArray(data)) {
    const lines = data.map(({ name, type }) => (type === "dir" ? `${name}/` : name));
    return { type: "folder", path, lines, url: undefined };
  }
  if (data.type === "symlink") throw new UserError(`${path} is a link to something that is no file of the repository.`);
  if (data.type !== "file") throw new UserError(`${path} is a submodule. Read its own repository.`);
  // GitHub answers for a link with the file that it leads to.
  requireNoSecret(hasSecretName(data.path));
  if (data.size > MAX_BYTES) throw new UserError(`${path} is over ${MAX_BYTES >> 20} MB. Clone the repository for it.`);

  const readRaw = async (): Promise<Uint8Array> => {
    const request = { parseSuccessResponseBody: false };
    const raw = await operation.github.request(ROUTE, { ...parameters, mediaType: { format: "raw" }, request });
    return new Uint8Array(await new Response(raw.data as unknown as ReadableStream).arrayBuffer());
  };
  // A file over 1 MB comes without its content.
  const text = decodeText(data.encoding === "none" ? await readRaw() : Buffer.from(data.content, "base64"));
  requireNoSecret(isKeyFile(path, text));
  if (isBinary(text)) throw new UserError(`${path} is a binary file of ${data.size} bytes, and is not shown.`);
  return { type: "file", path, lines: linesOf(operation.forge.conceal(text)), url: data.html_url ?? undefined };
}
