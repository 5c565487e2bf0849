import { ServerFailure } from "../../lsp/client.js";
import { environmentFor, probe } from "../../lsp/programs.js";
import { programFile } from "../../workspace/runtime/find-program.js";
import { builtHelper, type Workshop } from "../compilers/helper-build.js";
import type { HostServices } from "../hosting/protocol.js";

const OLDEST_MINOR = 18;
/** No settings of the user's, no workspace, no download and no C compiler. */
const BUILD_ENV = { GOENV: "off", GOFLAGS: "", GOWORK: "off", GO111MODULE: "on", GOPROXY: "off", CGO_ENABLED: "0" };

export interface Toolchain {
  readonly go: string;
  readonly goRoot: string;
  /** 26 for Go 1.26. */
  readonly minor: number;
  /** Tells it from any toolchain that would build another helper. */
  readonly identity: string;
}

export async function toolchainOf(go: string, root: string, host: HostServices): Promise<Toolchain> {
  const names = ["GOROOT", "GOVERSION", "GOHOSTOS", "GOHOSTARCH"];
  const [goRoot, ...rest] = (await probe(go, ["env", ...names], root, host.scratchFolder()))?.split(/\r?\n/) ?? [];
  if (!goRoot) throw new ServerFailure(`"${go} env" fails`);
  // Before 1.16 there is no GOVERSION.
  const minor = Number(rest[0]?.match(/go1\.(\d+)/)?.[1] ?? 0);
  if (minor < OLDEST_MINOR) throw new ServerFailure(`${go} is older than Go 1.${OLDEST_MINOR}`);
  return { go, goRoot, minor, identity: rest.join(" ") };
}

/** The helper's program, from the user's cache or else newly built. */
export async function helperFor(
  toolchain: Toolchain,
  root: string,
  host: HostServices,
  signal: AbortSignal,
): Promise<string> {
  const env = { ...environmentFor(root), ...BUILD_ENV, GOTMPDIR: host.scratchFolder() };
  const flags = ["-buildvcs=false", "-ldflags=-s -w"];
  const build = ({ output, run }: Workshop): Promise<unknown> =>
    run(toolchain.go, ["build", ...flags, "-o", programFile(output, "go-helper"), "."], env);
  return programFile(
    await builtHelper({ family: "go", identity: toolchain.identity, build }, host, signal),
    "go-helper",
  );
}
