import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["test/**/*.test.ts"],
    testTimeout: 120_000,
    hookTimeout: 120_000,
    // The default leaves one worker on two cores, and it spends much of its time waiting for engines.
    maxWorkers: Math.max(3, availableParallelism() - 1),
    // A worker runs one file after another, and so loads each package once.
    isolate: false,
    // Its runtime starts once, in the memory of whoever comes first, so each file needs its own.
    server: { deps: { inline: ["web-tree-sitter"] } },
    setupFiles: ["test/support/fresh-modules.ts"],
  },
});
