// The lives of processes: whether one still runs, and making sure that one ends with us.
import { type ChildProcess, spawn } from "node:child_process";
import { codeOf } from "../../model/errors.js";

/** Windows has none, and needs none: there Node's children belong to a job, which the system ends with their parent. */
export const HAS_PROCESS_GROUPS = process.platform !== "win32";

/** Reading ends when the pipe closes, which the system does however its holder dies. */
const GUARD = 'read -r _; kill -s KILL -- "-$1"; shift; command -p rm -rf -- "$@"';

export function isAlive(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return codeOf(error) === "EPERM";
  }
}

/**
 * Has a child, and all that it starts, killed when this process dies, and its scratch folders deleted. A child that is
 * stuck cannot do that itself, so a shell waits beside it. The child must be started with `detached: HAS_PROCESS_GROUPS`.
 */
export function endWithUs(child: ChildProcess, ...scratch: string[]): void {
  if (!HAS_PROCESS_GROUPS || child.pid === undefined) return;
  const guard = spawn("/bin/sh", ["-c", GUARD, "truegraph-guard", String(child.pid), ...scratch], {
    cwd: "/",
    env: {},
    // A signal to our own group, as from Ctrl-C, must not reach it.
    detached: true,
    stdio: ["pipe", "ignore", "ignore"],
  });
  // On a system with no shell, the child still ends when it finds its channel closed.
  guard.on("error", () => undefined).unref();
  child.once("exit", () => guard.stdin?.destroy());
}

/** Kills a child that leads a group, with all that it has started. */
export function killGroup(child: ChildProcess): void {
  try {
    if (HAS_PROCESS_GROUPS && child.pid !== undefined) process.kill(-child.pid, "SIGKILL");
    else child.kill("SIGKILL");
  } catch (error) {
    // The group is gone. macOS says EPERM while its last members wait to be collected.
    if (!["ESRCH", "EPERM"].includes(codeOf(error))) throw error;
  }
}
