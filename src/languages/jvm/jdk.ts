import { readdirSync, realpathSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, isAbsolute, join } from "node:path";
import type { Installation } from "../../lsp/programs.js";
import { codeOf } from "../../model/errors.js";
import { projectPathOf } from "../../workspace/location.js";
import { findPrograms, programFile } from "../../workspace/runtime/find-program.js";
import { stampAt } from "../../workspace/stamps.js";
import { readTextIfPossible } from "../../workspace/text.js";

export const OLDEST_JDK = 17;

/** Folders that hold one JDK in each of theirs. */
function installFolders(): string[] {
  const { ProgramFiles: programs } = process.env;
  const inHome = [
    ".sdkman/candidates/java",
    ".jdks",
    ".gradle/jdks",
    ".asdf/installs/java",
    ".local/share/mise/installs/java",
    "Library/Java/JavaVirtualMachines",
  ];
  return [
    "/usr/lib/jvm",
    "/Library/Java/JavaVirtualMachines",
    ...inHome.map((each) => join(homedir(), each)),
    ...(programs
      ? ["Java", "Eclipse Adoptium", "Microsoft", "Amazon Corretto", "Zulu"].map((each) => join(programs, each))
      : []),
  ];
}

/** Nothing for a folder that is not there, or cannot be read. */
export function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder);
  } catch (error) {
    if (!codeOf(error)) throw error;
    return [];
  }
}

export const compareVersions = (a: string, b: string): number => a.localeCompare(b, "en", { numeric: true });

/** The `javac` of each JDK that can run the helper. The newest reads the most code, and comes first. */
export function findJdks(root: string): Installation[] {
  const { JAVA_HOME = "", TRUEGRAPH_ENGINE_JDK } = process.env;
  const homes = TRUEGRAPH_ENGINE_JDK
    ? [TRUEGRAPH_ENGINE_JDK]
    : [
        JAVA_HOME,
        ...findPrograms("javac", root).map((program) => dirname(dirname(realpathSync.native(program)))),
        "/opt/homebrew/opt/openjdk/libexec/openjdk.jdk",
        ...installFolders().flatMap((folder) => namesIn(folder).map((name) => join(folder, name))),
      ];
  const programs = homes
    .filter((home) => isAbsolute(home))
    .flatMap((home) => ["bin", "Contents/Home/bin"].map((each) => programFile(join(home, each), "javac")))
    .filter((program) => /^\d/.test(stampAt(program)))
    .map((program) => realpathSync.native(program))
    .filter((program) => projectPathOf(root, program) === undefined);
  return [...new Set(programs)]
    .map((program) => ({ program, version: versionOf(program) }))
    .filter(({ version }) => Number.parseInt(version, 10) >= OLDEST_JDK)
    .sort((a, b) => compareVersions(b.version, a.version));
}

/** A first release calls itself `21`, and is given as `21.0`. */
function versionOf(javac: string): string {
  const release = readTextIfPossible(join(dirname(javac), "../release"));
  return release?.match(/^JAVA_VERSION="([\d.]+)/m)?.[1]?.replace(/^\d+$/, "$&.0") ?? "";
}
