import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "rolldown";

const manifest = JSON.parse(readFileSync(new URL("package.json", import.meta.url), "utf8"));

/** Ships the licence of every package whose code ends up in the bundle. */
const licences = {
  name: "licences",
  generateBundle() {
    const folders = [...this.getModuleIds()].flatMap(
      (id) => id.match(/^.*node_modules[\\/](@[^\\/]+[\\/])?[^\\/]+/)?.[0] ?? [],
    );
    const texts = [...new Set(folders)].sort().map((folder) => {
      const { name, version } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
      const file = readdirSync(folder).find((entry) => /^licen[cs]e/i.test(entry));
      return `${name} ${version}\n\n${readFileSync(join(folder, file), "utf8")}`;
    });
    this.emitFile({ type: "asset", fileName: "bundled-licences.txt", source: texts.join("\n\n----\n\n") });
  },
};

/** transformers.js insists on an image library, which text models never call. */
const withoutImages = {
  name: "without-images",
  resolveId: (id) => (id === "sharp" ? "\0sharp" : null),
  load: (id) => (id === "\0sharp" ? "export default {};" : null),
};

// Loading the MCP SDK and zod file by file takes longer than `serve` may take to answer, so the packages that start-up
// needs are bundled, and listed under devDependencies. All that is under dependencies stays outside.
await build({
  input: {
    cli: "src/cli.ts",
    worker: "src/indexer/worker.ts",
    host: "src/languages/hosting/host.ts",
    embedder: "src/embedding/process.ts",
    pyright: "src/languages/python/pyright-server.ts",
  },
  platform: "node",
  external: Object.keys(manifest.dependencies).map((name) => new RegExp(`^${name}(/|$)`)),
  plugins: [withoutImages, licences],
  output: { dir: "dist", cleanDir: true, comments: { jsdoc: false } },
});
