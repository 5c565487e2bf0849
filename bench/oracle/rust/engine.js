import { mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { findEngine } from "../engines.js";
import { withLanguageServer } from "../lsp/language-server.js";
import { parseFiles } from "../lsp/syntax-trees.js";
import { listSourceFiles } from "../repository-files.js";
import { describeProject } from "./rust-project.js";

export const isSourcePath = (file) => file.endsWith(".rs");

export const engineVersion = () => findEngine("rust-analyzer").version;

export async function withRustAnalyzer(root, listedFiles, work) {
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
    return await withLanguageServer(server, (client) => work(client, sources));
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
