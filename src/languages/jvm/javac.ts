// Builds and starts the helper in `helper/`.
import { dirname, join } from "node:path";
import { programFile } from "../../workspace/runtime/find-program.js";
import { stampAt } from "../../workspace/stamps.js";
import { builtHelper, type Workshop } from "../compilers/helper-build.js";
import { HelperCompiler } from "../compilers/helper-compiler.js";
import type { StartEngine } from "../parsed/running-engine.js";
import type { Units } from "./builds/units.js";
import { STAND_INS } from "./stand-ins.js";

const EXPORTS = ["api", "code", "comp", "main", "parser", "tree", "util"].map(
  (name) => `--add-exports=jdk.compiler/com.sun.tools.javac.${name}=ALL-UNNAMED`,
);
const OPENS = "--add-opens=jdk.compiler/com.sun.tools.javac.comp=ALL-UNNAMED";
/** The optimising compiler and the parallel collectors take more time than they save in a run of seconds. */
const QUICK_START = [
  "-XX:+IgnoreUnrecognizedVMOptions",
  "-XX:TieredStopAtLevel=1",
  "-XX:+UseSerialGC",
  "-XX:-UsePerfData",
];
const MEMORY = ["-Xms96m", "-Xmn64m", "-XX:MaxRAMPercentage=40", "-XX:+ExitOnOutOfMemoryError"];

const archiveIn = (folder: string): string => `-XX:SharedArchiveFile=${join(folder, "javac.jsa")}`;

export function javacFor(javac: string, units: Units): StartEngine {
  const java = programFile(dirname(javac), "java");
  // Without JAVA_TOOL_OPTIONS and CLASSPATH, which could load code of the project.
  const env = { SystemRoot: process.env.SystemRoot, LC_ALL: "C.UTF-8" };
  const build = async ({ sources, output, run }: Workshop): Promise<void> => {
    const loaded = join(output, "loaded-classes.txt");
    const flags = [...QUICK_START, `-XX:DumpLoadedClassList=${loaded}`].map((flag) => `-J${flag}`);
    const options = ["-proc:none", "-encoding", "UTF-8", "-XDstringConcat=inline", "-d", output];
    await run(javac, [...flags, ...EXPORTS, ...options, ...sources], env);
    // The classes that javac has just loaded are those that the helper needs, and from an archive they load faster. A
    // virtual machine that cannot make one starts without it.
    const dump = ["-Xshare:dump", `-XX:SharedClassListFile=${loaded}`, archiveIn(output)];
    await run(java, [...QUICK_START, ...dump], env).catch(() => undefined);
  };
  return async (sources, host) => {
    const folder = await builtHelper({ family: "jvm", identity: `${javac} ${stampAt(javac)}`, build }, host);
    const args = [...QUICK_START, ...MEMORY, ...EXPORTS, OPENS, archiveIn(folder), "-cp", folder, "Main"];
    const setup = [
      String(STAND_INS.length),
      ...STAND_INS,
      ...units.all.flatMap(({ name, sees, jars }) => [name, sees.join("\0"), jars.join("\0")]),
    ];
    return new HelperCompiler(
      {
        command: { program: java, args, env, lastWords: /^(Exception|Error|Terminating).*/m },
        setup,
        unitOf: (path) => (/\.kts$/i.test(path) ? undefined : units.of(path).name),
      },
      sources,
      host,
    );
  };
}
