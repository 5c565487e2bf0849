/**
 * The call edges that the graph's contract demands, according to javac. The engine runs javac too, so the two share a
 * compiler. The oracle differs in having the project's real class path and its annotation processors.
 *
 * - A site is a call, on the line of the callee's name. `new Cart()` leads to the class, and `super(…)` and `this(…)`
 *   to its constructor, or to the class if it writes none. A method reference is no call.
 * - An accessor that is not written out, of a record or from Lombok, leads to its field.
 * - The constructor that an enum's constant or an unwritten `super()` runs is optional, and so is the class that a
 *   generated method constructs.
 *
 * `JAVA_ORACLE_SETTINGS` names a JSON file that lists the compilations, each as `{ sources, classPath, options }`: the
 * folders to compile, from the repository's root; its jars; and more options for javac. A file is judged in the first
 * that holds it. Without settings all files are compiled together, with no jar. The answer cache does not know them.
 */
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import path from "node:path";
import { findEngine } from "../engines.js";
import { listSourceFiles } from "../repository-files.js";

/** Lombok reaches into these. */
const OPENED = ["code", "comp", "file", "jvm", "main", "model", "parser", "processing", "tree", "util"].map(
  (name) => `--add-opens=jdk.compiler/com.sun.tools.javac.${name}=ALL-UNNAMED`,
);

export const isSourcePath = (file) => file.endsWith(".java");

export const engineVersion = () => findEngine("javac").version;

export const findExpectedCalls = (root, listedFiles = []) => askJavac(root, listedFiles).calls;

export const findOutline = (root) => askJavac(root, []).outline;

function askJavac(root, listedFiles) {
  const { JAVA_ORACLE_SETTINGS: settings } = process.env;
  const compilations = settings ? JSON.parse(readFileSync(settings, "utf8")) : [{ sources: [""] }];
  const files = listSourceFiles(root, isSourcePath, listedFiles).filter((file) => !file.endsWith("module-info.java"));
  const program = [...OPENED, "-XX:TieredStopAtLevel=1", path.join(import.meta.dirname, "Calls.java")];
  const [calls, outline] = [{}, {}];
  for (const { sources, classPath = [], options = ["-proc:none"] } of compilations) {
    const own = files.filter((file) => sources.some((folder) => file.startsWith(folder)));
    const printed = execFileSync(
      findEngine("java").command,
      [...program, ...options, "-classpath", classPath.join(path.delimiter)],
      { cwd: root, input: own.join("\n"), encoding: "utf8", maxBuffer: 2 ** 29 },
    );
    const found = readRows(printed, own);
    for (const file of own) {
      calls[file] ??= found[file].sites;
      outline[file] ??= found[file].declarations;
    }
  }
  return { calls, outline };
}

/** The rows of a declaration's bases follow its own. */
function readRows(printed, files) {
  const found = Object.fromEntries(files.map((file) => [file, { sites: [], declarations: [] }]));
  let bases;
  for (const row of printed.split("\n").filter(Boolean)) {
    const [type, file, lineText, name, ...rest] = row.split("\t");
    const line = Number(lineText);
    if (type === "base") bases.push({ file, line, name });
    else if (type === "call") found[file].sites.push({ line, name, ...answerIn(rest) });
    else {
      bases = [];
      found[file].declarations.push({ line, name, bases, ...declarationIn(rest) });
    }
  }
  return found;
}

const answerIn = ([verdict, file, line, name]) => ({
  answered: verdict !== "unanswered",
  targets: file ? [{ file, name, lines: [Number(line)], optional: verdict === "optional" }] : [],
});

const declarationIn = ([kind, start, end, , scope, owner, isNested]) => ({
  kind,
  owner: owner || undefined,
  scope: Number(scope),
  isNested: isNested === "true",
  start: Number(start),
  end: Number(end),
});
