// Reads a SCIP index from the disk, one document at a time.
import { closeSync, existsSync, openSync, readSync, realpathSync, statSync } from "node:fs";
import { join } from "node:path";
import { unescape as unescapeUrl } from "node:querystring";
import { codeOf, messageOf, UserError } from "../../model/errors.js";
import { folderOf, foldersUpFrom, joinPaths } from "../../model/paths.js";
import { decodeDocument, decodeDocumentPath, decodeFieldHead, decodeMetadata } from "../../model/scip/decode.js";
import { type Document, FIELDS, type Metadata } from "../../model/scip/messages.js";
import { projectPathOf } from "../../workspace/location.js";

const MEGABYTE = 1024 * 1024;
const MOST_BYTES = { index: 512 * MEGABYTE, document: 64 * MEGABYTE };
const MOST_BYTES_OF_A_HEAD = 10;
/** So many documents decide which folder their paths start from. */
const SAMPLED_PATHS = 200;

export interface ReadDocument {
  /** From the project's root. A path that leaves it gives none. */
  readonly path: string | undefined;
  readonly document: Document;
}

/** Gives each document to `take`. Throws a `UserError` if the index cannot be used, perhaps after some. */
export function readIndexFile(root: string, path: string, take: (document: ReadDocument) => void): Metadata {
  const refusal = (cause: string, remedy = "Make it again"): UserError =>
    new UserError(`The SCIP index ${path} ${cause}. ${remedy}, or take it out of truegraph.json.`);
  const decoded = <Value>(decode: () => Value): Value => {
    try {
      return decode();
    } catch (error) {
      throw refusal(`is damaged, or is no SCIP index (${messageOf(error)})`);
    }
  };
  const { descriptor, size } = open(root, path, refusal);
  try {
    const fields = decoded(() => fieldsOf(descriptor, size));
    const [head] = fields.filter(({ field }) => field === FIELDS.index.metadata);
    const metadata = decoded(() => decodeMetadata(head ? head.read() : fail("it has no metadata")));
    const documents = fields.filter(({ field }) => field === FIELDS.index.document);
    const step = Math.ceil(documents.length / SAMPLED_PATHS);
    const sample = documents.flatMap(({ read }, at) => (at % step ? [] : decoded(() => decodeDocumentPath(read()))));
    const folder = folderOfPaths(root, path, metadata, sample);
    if (folder === undefined) throw refusal("describes no file of this project");
    for (const { read } of documents) {
      const document = decoded(() => decodeDocument(read()));
      take({ path: pathWithin(folder, document.path), document });
    }
    return metadata;
  } finally {
    closeSync(descriptor);
  }
}

function open(
  root: string,
  path: string,
  refusal: (cause: string, remedy?: string) => UserError,
): { descriptor: number; size: number } {
  try {
    const file = realpathSync(join(root, path));
    if (projectPathOf(root, file) === undefined) throw refusal("lies outside the project", "Copy it here");
    const stats = statSync(file);
    if (!stats.isFile()) throw refusal("is no file");
    if (stats.size > MOST_BYTES.index) {
      const [size, limit] = [stats.size, MOST_BYTES.index].map((bytes) => Math.ceil(bytes / MEGABYTE));
      throw refusal(`is too large: ${size} MB, and the limit is ${limit} MB`, "Make one for each module");
    }
    return { descriptor: openSync(file, "r"), size: stats.size };
  } catch (error) {
    const code = codeOf(error);
    if (code === "") throw error;
    throw code === "ENOENT" ? refusal("is missing", "Make it") : refusal(`cannot be read (${code})`);
  }
}

/** Only the heads are read, so a file that is cut short is refused before any of it is decoded. */
function fieldsOf(descriptor: number, size: number): { field: number; read(): Uint8Array }[] {
  const bytesAt = (position: number, length: number): Uint8Array => {
    const bytes = Buffer.allocUnsafe(length);
    return readSync(descriptor, bytes, { position }) === length ? bytes : fail("it changed while it was read");
  };
  const fields: ReturnType<typeof fieldsOf> = [];
  for (let at = 0; at < size; ) {
    const head = decodeFieldHead(bytesAt(at, Math.min(MOST_BYTES_OF_A_HEAD, size - at)));
    const start = at + head.size;
    at = start + head.length;
    if (at > size) fail("it ends in the middle of a message");
    if (head.length > MOST_BYTES.document) fail(`one message has over ${MOST_BYTES.document / MEGABYTE} MB`);
    if (head.field !== FIELDS.index.externalSymbol)
      fields.push({ field: head.field, read: () => bytesAt(start, head.length) });
  }
  return fields;
}

function fail(cause: string): never {
  throw new RangeError(cause);
}

/**
 * An index names its root as a folder of the machine that made it, such as `/ci/shop/backend`. Here that is one of the
 * ends of that path, or a folder around the index: whichever has the most of its files.
 */
function folderOfPaths(
  root: string,
  index: string,
  { projectRoot }: Metadata,
  paths: readonly string[],
): string | undefined {
  const segments = projectRoot
    .split(/[\\/]/)
    .filter(Boolean)
    .map((segment) => unescapeUrl(segment));
  const ends = segments.map((_, at) => joinPaths(...segments.slice(at)));
  const counted = [...foldersUpFrom(folderOf(index)), ...ends].map((folder) => {
    const inside = paths.flatMap((path) => pathWithin(folder, path) ?? []);
    return { folder, count: inside.filter((path) => existsSync(join(root, path))).length };
  });
  const best = counted.reduce((a, b) => (b.count > a.count ? b : a));
  return best.count > 0 ? best.folder : undefined;
}

function pathWithin(folder: string, written: string): string | undefined {
  const path = joinPaths(folder, written.replaceAll("\\", "/"));
  return /^([\\/]|[a-z]:|$)/i.test(written) || /^\.\.(\/|$)/.test(path) ? undefined : path;
}
