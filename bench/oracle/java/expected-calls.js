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

export function findExpectedCalls(root, listedFiles = []) {
  const { JAVA_ORACLE_SETTINGS: settings } = process.env;
  const compilations = settings ? JSON.parse(readFileSync(settings, "utf8")) : [{ sources: [""] }];
  const files = listSourceFiles(root, isSourcePath, listedFiles).filter((file) => !file.endsWith("module-info.java"));
  const program = [...OPENED, "-XX:TieredStopAtLevel=1", path.join(import.meta.dirname, "Calls.java")];
  const sitesByFile = {};
  for (const { sources, classPath = [], options = ["-proc:none"] } of compilations) {
    const own = files.filter((file) => sources.some((folder) => file.startsWith(folder)));
    const printed = execFileSync(
      findEngine("java").command,
      [...program, ...options, "-classpath", classPath.join(path.delimiter)],
      { cwd: root, input: own.join("\n"), encoding: "utf8", maxBuffer: 2 ** 29 },
    );
    const found = Object.fromEntries(own.map((file) => [file, []]));
    for (const row of printed.split("\n").filter(Boolean)) {
      const [file, line, name, verdict, targetFile, targetLine, targetName] = row.split("\t");
      const target = {
        file: targetFile,
        name: targetName,
        lines: [Number(targetLine)],
        optional: verdict === "optional",
      };
      found[file].push({
        line: Number(line),
        name,
        answered: verdict !== "unanswered",
        targets: targetFile ? [target] : [],
      });
    }
    for (const file of own) sitesByFile[file] ??= found[file];
  }
  return sitesByFile;
}
