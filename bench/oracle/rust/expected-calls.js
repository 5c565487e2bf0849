/**
 * The call edges that the graph's contract demands, according to rust-analyzer when it is asked about every site.
 *
 * - A site is a call or a macro invocation, also inside a macro's arguments, on the line of the callee's name.
 *   Calling a tuple struct or a variant is a call. Struct literals, patterns and attributes are not.
 * - Its target is whatever the engine says, even an item that a macro declares. The engine leads `x.into()`,
 *   `x.parse()` and `x.to_string()` on to the `from`, `from_str` and `fmt` behind them.
 * - A parameter or a plain local is no target; a local that holds a closure is an optional one.
 * - All features and `cfg(test)` are on. Build scripts, procedural macros and downloaded dependencies are absent,
 *   so sites in a file that only a procedural macro makes a module are unanswered.
 */
import { mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { findEngine } from "../engines.js";
import { withLanguageServer } from "../lsp/language-server.js";
import { lineOf, parseFiles } from "../lsp/syntax-trees.js";
import { listSourceFiles } from "../repository-files.js";
import { findCallSites } from "./call-sites.js";
import { resolveTargets } from "./call-targets.js";
import { describeProject } from "./rust-project.js";

export const SHARED_FOLDERS = ["lsp"];

export const isSourcePath = (file) => file.endsWith(".rs");

export const engineVersion = () => findEngine("rust-analyzer").version;

export async function findExpectedCalls(root, listedFiles = []) {
  const { command } = findEngine("rust-analyzer");
  const sources = await parseFiles("rust", root, listSourceFiles(root, isSourcePath, listedFiles));
  // Outside the repository, neither its toolchain file nor its cargo settings apply.
  const folder = realpathSync(mkdtempSync(path.join(tmpdir(), "rust-oracle-")));
  try {
    const projectFile = path.join(folder, "rust-project.json");
    writeFileSync(projectFile, JSON.stringify(describeProject(root, folder)));
    const server = {
      command,
      folder,
      capabilities: { experimental: { serverStatusNotification: true } },
      settings: {
        linkedProjects: [projectFile],
        cargo: { buildScripts: { enable: false } },
        procMacro: { enable: false },
        checkOnSave: false,
        cachePriming: { enable: false },
      },
      isLoaded: (method, status) => method === "experimental/serverStatus" && status.quiescent,
    };
    return await withLanguageServer(server, (client) => answerSites(client, sources));
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

async function answerSites(client, sources) {
  const sitesByFile = {};
  for (const source of sources.values()) {
    const sites = findCallSites(source.tree).map(async ({ anchor, name }) => ({
      line: lineOf(anchor),
      name: name?.text,
      ...(name ? await resolveTargets(client, sources, source, name) : { answered: false, targets: [] }),
    }));
    sitesByFile[source.file] = await Promise.all(sites);
  }
  return sitesByFile;
}
