import { availableParallelism } from "node:os";
import { PATIENT_OPTIMISER, SPARING_THREADS } from "../../workspace/runtime/v8-flags.js";
import type { LanguageSupport } from "../language.js";

/** An engine needs none of the user's secrets, and options such as NODE_OPTIONS could load foreign code into it. */
const PASSED_VARIABLES =
  /^(PATH(EXT)?|HOME|TMPDIR|TEMP|TMP|SYSTEMROOT|USERPROFILE|(LOCAL)?APPDATA|XDG_CACHE_HOME|GO(GC|MEMLIMIT|MAXPROCS|PATH|BIN|ROOT|CACHE|MODCACHE)|(CARGO|RUSTUP)_HOME|RUST_SRC_PATH|TRUEGRAPH_ENGINE\w+)$/i;
/** A small heap is seldom collected, and a large one is kept from doubling. */
const GO_HEAP = { GOGC: "120", GOMEMLIMIT: "2GiB" };
/** Two hosts may share the machine, and idle Go threads spin. A second one parses and collects beside the checker. */
const GO_THREADS = Math.max(Math.min(2, availableParallelism()), Math.ceil(availableParallelism() / 2));
const NODE_FLAGS = [
  ...PATIENT_OPTIMISER,
  // By default a large heap may grow fourfold between collections.
  "--heap-growing-percent=60",
  "--min-semi-space-size=8",
  "--max-semi-space-size=16",
  // Long operator chains in generated code nest deeply. Windows gives a process too small a stack for more.
  ...(process.platform === "win32" ? [] : ["--stack-size=4000"]),
];

export function flagsFor({ sharesWork, optimisesWasm }: LanguageSupport): string[] {
  return [...NODE_FLAGS, ...(sharesWork ? SPARING_THREADS : []), ...(optimisesWasm ? [] : ["--liftoff-only"])];
}

export function environmentFor({ sharesWork, variables = [] }: LanguageSupport): NodeJS.ProcessEnv {
  const isPassed = (name: string): boolean => PASSED_VARIABLES.test(name) || variables.includes(name);
  return {
    ...(sharesWork ? { GOMAXPROCS: String(GO_THREADS), ...GO_HEAP } : {}),
    ...Object.fromEntries(Object.entries(process.env).filter(([name]) => isPassed(name))),
  };
}
