import { accessSync, constants, existsSync, statSync } from "node:fs";
import { basename, dirname } from "node:path";
import { codeOf, messageOf, UserError } from "../model/errors.js";
import { absoluteFoldersUpFrom } from "../workspace/location.js";

const STORAGE_FAILURE =
  /^(SQLITE_(FULL|IOERR|CANTOPEN|READONLY|PERM)|E(NOSPC|DQUOT|FBIG|ROFS|ACCES|PERM|NOENT|NOTDIR|EXIST|LOOP|NAMETOOLONG)$)/;
/** SQLite takes paths of 512 bytes and file systems take names of 255, less the endings of the files beside an index. */
const MAX_PATH_BYTES = 496;
const MAX_NAME_BYTES = 240;

/** It keeps the code of its cause, by which a server knows that it may try again later. */
class StorageError extends UserError {
  constructor(
    message: string,
    readonly code: string,
  ) {
    super(message);
  }
}

/** Turns a failure to keep a file at `db` into an error that names the cause and the way out. Others pass as they are. */
export function explainFailure(db: string, error: unknown): unknown {
  const code = codeOf(error);
  if (error instanceof UserError || !STORAGE_FAILURE.test(code)) return error;
  const { path } = error as NodeJS.ErrnoException;
  if (path !== undefined && !path.startsWith(dirname(db)) && !db.startsWith(path)) return error;
  const cause =
    obstacleAt(db) ??
    `${messageOf(error)}. Free some space or check the permissions, then run the command again; or pass another path with --db.`;
  return new StorageError(`Cannot write the index at ${db}: ${cause}`, code);
}

export function explainingFailure<Result>(db: string, work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    throw explainFailure(db, error);
  }
}

function obstacleAt(db: string): string | undefined {
  if (Buffer.byteLength(db) > MAX_PATH_BYTES || Buffer.byteLength(basename(db)) > MAX_NAME_BYTES)
    return "the path is too long. Pass a shorter one with --db.";
  if (existsSync(db) && statSync(db).isDirectory()) return "it is a folder. Pass a file's path with --db.";
  const folder = absoluteFoldersUpFrom(dirname(db)).find((at) => existsSync(at));
  if (folder === undefined) return "its drive does not exist. Pass another path with --db.";
  if (!statSync(folder).isDirectory()) return `${folder} is not a folder. Pass another path with --db.`;
  const closed = [folder, db].find((at) => existsSync(at) && !isWritable(at));
  return closed && `${closed} is read-only. Pass --db with a file in a folder that you can write to.`;
}

function isWritable(path: string): boolean {
  try {
    accessSync(path, constants.W_OK);
    return true;
  } catch {
    return false;
  }
}
