import { serveStdio } from "@modelcontextprotocol/server/stdio";
import { createServer, type Service } from "./server.js";
import { whenSignalled } from "./signals.js";

const PARENT_CHECK_MS = 1000;

/** Serves over stdin and stdout, and resolves when there is nobody left to serve. */
export function serveOverStdio(service: Service, log: (message: string) => void): Promise<void> {
  serveStdio(() => createServer(service), { onerror: (error) => log(error.message) });
  return new Promise((resolve) => {
    for (const event of ["end", "close", "error"]) process.stdin.once(event, () => resolve());
    process.stdout.on("error", () => resolve());
    void whenSignalled().then(resolve);
    // A dead parent does not close stdin if another of its children has inherited the pipe.
    const parent = process.ppid;
    setInterval(() => process.ppid !== parent && resolve(), PARENT_CHECK_MS).unref();
  });
}
