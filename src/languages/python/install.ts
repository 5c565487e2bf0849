// ty is published as wheels. The user's own pip or uv fetches it, so their index, proxy and certificates all apply.
import { execFile } from "node:child_process";
import { mkdirSync, mkdtempSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { environmentFor } from "../../lsp/programs.js";
import { messageOf, UserError } from "../../model/errors.js";
import { clip } from "../../model/words.js";
import { findPrograms, ownProgramsFolder, programFile } from "../../workspace/runtime/find-program.js";

/** One version of a program that is published as wheels, with the SHA-256 of each. */
export interface Release {
  readonly name: string;
  readonly version: string;
  readonly hashes: readonly string[];
}

const PIP = ["install", "--no-user", "--no-input", "--disable-pip-version-check"];
const INSTALLERS: readonly (readonly [program: string, ...args: string[]])[] = [
  ["pip3", ...PIP],
  ["pip", ...PIP],
  ["uv", "pip", "install", "--no-python-downloads"],
  // Windows has only this launcher on its PATH.
  ["py", "-m", "pip", ...PIP],
];
/** Nothing is built, so nothing that is downloaded runs. */
const ONLY_THESE_WHEELS = ["--require-hashes", "--only-binary", ":all:", "--no-deps"];

/** Puts a release's program among truegraph's own, and leaves Python's environments as they are. */
export async function install({ name, version, hashes }: Release, root: string): Promise<void> {
  mkdirSync(ownProgramsFolder(), { recursive: true });
  // An installer reads the configs of its working folder, which must not be the project.
  const folder = mkdtempSync(join(ownProgramsFolder(), "install-"));
  try {
    const requirement = [`${name}==${version}`, ...hashes.map((hash) => `--hash=sha256:${hash}`)];
    writeFileSync(join(folder, "requirements.txt"), requirement.join(" "));
    await runInstaller(
      [...ONLY_THESE_WHEELS, "--requirement", "requirements.txt", "--target", "unpacked"],
      folder,
      root,
    );
    renameSync(programFile(join(folder, "unpacked/bin"), name), programFile(ownProgramsFolder(), name));
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

/** The first installer that runs decides: another would go past the index that the user set for it. */
async function runInstaller(wanted: readonly string[], cwd: string, root: string): Promise<void> {
  const options = { cwd, env: { ...environmentFor(root), PIP_REQUIRE_VIRTUALENV: "0" } };
  const run = promisify(execFile);
  for (const [name, ...args] of INSTALLERS) {
    for (const program of findPrograms(name, root)) {
      // A version manager's proxy may have nothing behind it.
      if (!(await run(program, ["--version"], options).catch(() => undefined))) continue;
      await run(program, [...args, ...wanted], options).catch((error: { stderr?: string }) => {
        const said = error.stderr?.match(/^ *error\b.*/ims)?.[0] ?? (error.stderr || messageOf(error));
        throw new UserError(`${name} failed: ${clip(said.trim().replace(/\s+/g, " "), 200)}`);
      });
      return;
    }
  }
  throw new UserError("neither pip nor uv is installed");
}
