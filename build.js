import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { promisify } from "node:util";
import { gzip } from "node:zlib";
import picomatch from "picomatch";
import { build } from "rolldown";

const manifestIn = (folder) => JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));

/** The files that `src/workspace/runtime/packed.ts` reads, by package. */
const PACKED = {
  "@vscode/tree-sitter-wasm": "wasm/tree-sitter-*.wasm",
  // Of its many grammars, those that a folder of queries is named after, and that the package above lacks.
  "tree-sitter-wasms": readdirSync("grammars")
    .filter((name) => !existsSync(`node_modules/@vscode/tree-sitter-wasm/wasm/tree-sitter-${name}.wasm`))
    .map((name) => `out/tree-sitter-${name}.wasm`),
  "web-tree-sitter": "tree-sitter.wasm",
  "chart.js": "dist/chart.umd.min.js",
  "onnxruntime-node": "bin/**/*.{node,dll,dylib,so.*}",
};

/** Compressing takes seconds, so the result is kept for the next build. */
async function compressed(name, path) {
  const folder = join("node_modules", name);
  const kept = join("node_modules/.cache/truegraph", `${name}@${manifestIn(folder).version}`, `${path}.gz`);
  if (!existsSync(kept)) {
    mkdirSync(dirname(kept), { recursive: true });
    writeFileSync(`${kept}.part`, await promisify(gzip)(readFileSync(join(folder, path))));
    renameSync(`${kept}.part`, kept);
  }
  return readFileSync(kept);
}

const packedFiles = {
  name: "packed-files",
  async generateBundle() {
    const emitting = Object.entries(PACKED).flatMap(([name, glob]) =>
      readdirSync(join("node_modules", name), { recursive: true })
        .map((path) => path.replaceAll("\\", "/"))
        .filter((path) => picomatch.isMatch(path, glob))
        .map(async (path) =>
          this.emitFile({ type: "asset", fileName: `packed/${name}/${path}.gz`, source: await compressed(name, path) }),
        ),
    );
    await Promise.all(emitting);
  },
};

/** The user's own toolchains build the helpers from these. */
const helperSources = {
  name: "helper-sources",
  generateBundle() {
    for (const family of readdirSync("src/languages")) {
      const folder = join("src/languages", family, "helper");
      for (const name of existsSync(folder) ? readdirSync(folder) : [])
        this.emitFile({
          type: "asset",
          fileName: `${family}-helper/${name}`,
          source: readFileSync(join(folder, name)),
        });
    }
  },
};

/** Bundles the model runtime, which transformers.js would look for at run time, with our loader of its binaries. */
const packedRuntime = {
  name: "packed-runtime",
  resolveId: (id, importer) =>
    id === "./binding" && importer.includes("onnxruntime-node") ? resolve("src/embedding/onnx-binding.ts") : null,
  transform: {
    filter: { id: /transformers\.node\.mjs$/ },
    handler: (code) =>
      code
        .replace('requireFromHere("onnxruntime-node")', 'require("onnxruntime-node")')
        .replace('typeof import.meta !== "undefined" && ', ""),
  },
};

/** The compiler's client is bundled, and the compiler itself stays in its package. */
const compilerClient = {
  name: "compiler-client",
  // Code that reads a tree compares kinds all the time. As declared enums they become numbers, and a switch one jump.
  load: {
    filter: { id: /node_modules[\\/]typescript[\\/]enums[\\/]\w+\.js$/ },
    handler: (id) => ({
      code: readFileSync(id.replace(/js$/, "d.ts"), "utf8").replaceAll("declare enum", "enum"),
      moduleType: "ts",
    }),
  },
  transform: {
    filter: { id: /node_modules[\\/]typescript[\\/]lib[\\/]getExePath\.js$/ },
    handler: (code) =>
      code
        .replaceAll("import.meta.resolve", "undefined")
        .replaceAll(
          "import.meta.url",
          'new URL("lib/getExePath.js", url.pathToFileURL(require.resolve("typescript/package.json")))',
        ),
  },
};

/** Angular's parser is large, and is wanted in the middle of work that cannot wait for an `import()`. */
const angularParser = await build({
  input: "src/languages/typescript/frameworks/angular/parser.ts",
  platform: "node",
  plugins: [compilerClient],
  output: { format: "cjs", comments: { jsdoc: false } },
  write: false,
}).then(({ output: [{ code, moduleIds }] }) => ({
  name: "angular-parser",
  moduleIds,
  generateBundle() {
    this.emitFile({ type: "asset", fileName: "angular-parser.cjs", source: code });
  },
}));

/** The page of `truegraph view` runs in a browser, and is served from `dist/view`. */
const viewPage = await build({
  input: "src/view/page/main.tsx",
  platform: "browser",
  tsconfig: "src/view/page/tsconfig.json",
  output: { minify: true },
  write: false,
}).then(({ output: [{ code, moduleIds }] }) => ({
  name: "view-page",
  moduleIds,
  generateBundle() {
    const folder = "src/view/page/assets";
    this.emitFile({ type: "asset", fileName: "view/page.js", source: code });
    for (const name of readdirSync(folder))
      this.emitFile({ type: "asset", fileName: `view/${name}`, source: readFileSync(join(folder, name)) });
  },
}));

/** Ships the licence of every package whose code ends up in `dist`. */
const licences = {
  name: "licences",
  generateBundle() {
    const folders = [...this.getModuleIds(), ...angularParser.moduleIds, ...viewPage.moduleIds].flatMap(
      (id) => id.match(/^.*node_modules[\\/](@[^\\/]+[\\/])?[^\\/]+/)?.[0] ?? [],
    );
    const packed = Object.keys(PACKED).map((name) => resolve("node_modules", name));
    const texts = [...new Set([...folders, ...packed])].sort().map((folder) => {
      const { name, version, license, repository } = manifestIn(folder);
      const file = readdirSync(folder).find((entry) => /^licen[cs]e/i.test(entry));
      return `${name} ${version}\n\n${file ? readFileSync(join(folder, file), "utf8") : `${license}: ${repository.url}`}`;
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

/** The files that start a process or a thread, by their names in `dist`. */
const ENTRIES = {
  cli: "src/cli.ts",
  worker: "src/indexer/worker.ts",
  host: "src/languages/hosting/host.ts",
  parser: "src/syntax/parse-worker.ts",
  embedder: "src/embedding/process.ts",
  pyright: "src/languages/python/pyright-server.ts",
};

/** Each entry is one line, which hands its code to the loader. That runs CommonJS, whose bytecode Node 20 can keep. */
const launchers = {
  name: "launchers",
  generateBundle(_, bundle) {
    const fileOf = (entry) => Object.values(bundle).find(({ name, isEntry }) => isEntry && name === entry).fileName;
    // The model's libraries would have megabytes of bytecode, and take far less time to load than the model.
    const loaderOf = (entry) => (entry === "embedder" ? "require" : `require("./${fileOf("loader")}").load`);
    this.emitFile({ type: "asset", fileName: "package.json", source: '{ "type": "commonjs" }\n' });
    for (const name of Object.keys(ENTRIES))
      this.emitFile({
        type: "asset",
        fileName: `${name}.js`,
        source: `#!/usr/bin/env node\n${loaderOf(name)}("./${fileOf(name)}");\n`,
      });
  },
};

// Loading the MCP SDK and zod file by file takes longer than `serve` may take to answer, so libraries are bundled, and
// listed under devDependencies. Those under dependencies have binaries or data of their own, and stay outside.
await build({
  input: { ...ENTRIES, loader: "src/workspace/runtime/module-loader.ts" },
  platform: "node",
  external: Object.keys(manifestIn(".").dependencies)
    .filter((name) => name !== "typescript")
    .map((name) => new RegExp(`^${name}(/|$)`)),
  // tree-sitter's runtime has an `eval` for scripts inside a grammar, and ours have none.
  checks: { eval: false },
  // This package's main file hides its imports from bundlers.
  resolve: { alias: { "jsonc-parser": "jsonc-parser/lib/esm/main.js" } },
  plugins: [
    compilerClient,
    angularParser,
    viewPage,
    withoutImages,
    packedRuntime,
    packedFiles,
    helperSources,
    launchers,
    licences,
  ],
  output: {
    dir: "dist",
    cleanDir: true,
    format: "cjs",
    strict: true,
    dynamicImportInCjs: false,
    entryFileNames: "[name]-[hash].js",
    comments: { jsdoc: false },
  },
});
