// A contender's own copy of a repository and its own home folder, so that the user's are never changed.
import { cpSync, lstatSync, mkdirSync, rmSync } from "node:fs";
import { homedir } from "node:os";
import path from "node:path";
import { CONTENDERS, findProgram } from "../contenders/contenders.js";

const OFFLINE = { DO_NOT_TRACK: "1", GOPROXY: "off", CARGO_NET_OFFLINE: "true", npm_config_offline: "true" };

/** Toolchains are found below the real home folder. The Go compiler's own cache is part of its toolchain. */
const TOOLCHAINS = Object.fromEntries(
  Object.entries({ CARGO_HOME: ".cargo", RUSTUP_HOME: ".rustup", GOPATH: "go", GOCACHE: ".cache/go-build" }).map(
    ([name, folder]) => [name, path.join(homedir(), folder)],
  ),
);

export function createPlace(contender, repository, scratch, limitSeconds) {
  const root = path.join(scratch, contender.name, "work", path.basename(repository));
  const home = path.join(scratch, contender.name, "home");
  cpSync(repository, root, { recursive: true, verbatimSymlinks: true, filter: isCopied });
  const inherited = Object.entries(process.env).filter(([name]) => !name.startsWith("XDG_"));
  const env = {
    ...TOOLCHAINS,
    ...Object.fromEntries(inherited),
    ...OFFLINE,
    // Extra certificates slow every start of Node.
    NODE_EXTRA_CA_CERTS: "",
    HOME: home,
    ...contender.environment,
  };
  return { contender, program: findProgram(contender), root, home, env, limitSeconds };
}

function isCopied(source) {
  const name = path.basename(source);
  // A `.git` that is no folder leads back to the user's own repository.
  return name === ".git"
    ? lstatSync(source).isDirectory()
    : CONTENDERS.every(({ indexFolder }) => indexFolder !== name);
}

/** Leaves nothing of an earlier run, not even an engine's cache. */
export function makeCold({ contender, root, home }) {
  for (const folder of [home, path.join(root, contender.indexFolder)]) rmSync(folder, { recursive: true, force: true });
  mkdirSync(home);
  contender.prepareHome?.(home);
}
