// Temporary folders carry their owner in their name, so that those which a killed process left can be told from the rest.
import { existsSync, lstatSync, readdirSync, readlinkSync, rmSync } from "node:fs";
import { mkdtemp, rm } from "node:fs/promises";
import { hostname, tmpdir } from "node:os";
import { join } from "node:path";
import { unlessRefused } from "../../model/errors.js";
import { hashOf } from "../text.js";
import { isAlive } from "./processes.js";

const PID_NAMESPACE = "/proc/self/ns/pid";

/** Containers and machines can share a temporary folder, and a process id means something in only one of them. */
function localPrefix(): string {
  const namespace = existsSync(PID_NAMESPACE) ? readlinkSync(PID_NAMESPACE) : "";
  return `truegraph-${hashOf(hostname() + namespace).slice(0, 8)}-pid`;
}

/** How the path of each of this process's temporary folders starts. */
export function scratchPrefix(): string {
  return join(tmpdir(), `${localPrefix()}${process.pid}-`);
}

/** Another start may be clearing the same folders, and nothing depends on their going. */
export function clearAbandonedScratch(): void {
  const prefix = localPrefix();
  unlessRefused(() => {
    for (const name of readdirSync(tmpdir()).filter((each) => each.startsWith(prefix))) {
      const owner = Number.parseInt(name.slice(prefix.length), 10);
      const folder = join(tmpdir(), name);
      if (!(owner > 0) || isAlive(owner)) continue;
      unlessRefused(() => {
        if (lstatSync(folder).uid === (process.getuid?.() ?? 0)) rmSync(folder, { recursive: true, force: true });
      });
    }
  });
}

export async function inScratchFolder<Result>(work: (folder: string) => Promise<Result>): Promise<Result> {
  const folder = await mkdtemp(scratchPrefix());
  try {
    return await work(folder);
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}
