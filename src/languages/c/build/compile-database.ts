// Reads `compile_commands.json` and `compile_flags.txt` as data.
import { join, posix } from "node:path";
import { parseArgsStringToArgv } from "string-argv";
import { tally } from "../../../model/collections.js";
import { childOf, joinPaths } from "../../../model/paths.js";
import { readText } from "../../../workspace/text.js";
import { type Flags, flagsIn } from "./flags.js";
import { entriesOf, isAbsolute, isFile } from "./folders.js";

const NAME = "compile_commands.json";
const BUILD_FOLDER = /build|^(out|debug|release|obj)/i;

interface Entry {
  readonly directory: string;
  readonly file: string;
  readonly command?: unknown;
  readonly arguments?: unknown;
}

/** Where a database may be, the likeliest first: at the root, in a build folder, or up to two levels below one. */
export function databasePlaces(root: string): string[] {
  const foldersIn = (folder: string): string[] =>
    entriesOf(join(root, folder))
      .filter((entry) => !entry.isFile() && !/^(CMakeFiles|_deps|\.git)$/.test(entry.name))
      .map(({ name }) => childOf(folder, name))
      .sort();
  const builds = [...new Set(["build", ...foldersIn("").filter((name) => BUILD_FOLDER.test(name))])];
  const below = builds.flatMap(foldersIn);
  const deep = [...below, ...below.flatMap(foldersIn)].filter((folder) => isFile(join(root, folder, NAME)));
  return ["", ...builds, ...deep].map((folder) => childOf(folder, NAME));
}

/** The flags of each file. Throws if the text is no database. */
export function readDatabase(root: string, path: string, isSource: (path: string) => boolean): Map<string, Flags> {
  const content: unknown = JSON.parse(readText(join(root, path)));
  if (!Array.isArray(content)) throw new SyntaxError("it is not a list of commands");
  const entries = content.filter((each): each is Entry => [each?.directory, each?.file].every(isText));
  const absolute = (folder: string, file: string): string => {
    const [from, to] = [folder, file].map((each) => each.replaceAll("\\", "/")) as [string, string];
    const base = isAbsolute(from) ? from : posix.join(root.replaceAll("\\", "/"), posix.dirname(path), from);
    return joinPaths(isAbsolute(to) ? "" : base, to);
  };
  const files = entries.map(({ directory, file }) => absolute(directory, file));
  const formerRoot = rootOf(files, root.replaceAll("\\", "/"), isSource);
  const placeOf = (file: string): string =>
    formerRoot !== undefined && `${file}/`.startsWith(`${formerRoot}/`) ? file.slice(formerRoot.length + 1) : file;
  const flags = new Map<string, Flags>();
  entries.forEach((entry, at) => {
    const file = placeOf(files[at] as string);
    if (isAbsolute(file) || flags.has(file)) return;
    flags.set(
      file,
      flagsIn(wordsOf(entry), (folder) => placeOf(absolute(entry.directory, folder))),
    );
  });
  return flags;
}

/** It has one word on each line, and holds for all files in and below its folder. */
export function readFlagsFile(text: string, folder: string): Flags {
  const words = text.split("\n").map((line) => line.trim());
  return flagsIn(words, (each) => (isAbsolute(each) ? each : joinPaths(folder, each)));
}

const isText = (value: unknown): value is string => typeof value === "string";

function wordsOf({ arguments: words, command }: Entry): string[] {
  if (Array.isArray(words)) return words.filter(isText);
  if (!isText(command)) return [];
  // CMake writes a string as `-DNAME=\"text\"`, and a path with spaces as `-I"my code"`. The library knows no escapes.
  return parseArgsStringToArgv(command.replaceAll('\\"', "\0").replaceAll("\\ ", "\x01")).map((word) =>
    word
      .replace(/(["'])(.*?)\1/g, "$2")
      .replaceAll("\0", '"')
      .replaceAll("\x01", " "),
  );
}

/** The database may come from another checkout. Its root is the folder from which the most files are the project's. */
function rootOf(files: readonly string[], root: string, isSource: (path: string) => boolean): string | undefined {
  if (files.some((file) => file.startsWith(`${root}/`))) return root;
  const roots = files.flatMap((file) =>
    [...file.matchAll(/\//g)].flatMap(({ index }) => (isSource(file.slice(index + 1)) ? file.slice(0, index) : [])),
  );
  return [...tally(roots)].sort((a, b) => b[1] - a[1] || a[0].length - b[0].length)[0]?.[0];
}
