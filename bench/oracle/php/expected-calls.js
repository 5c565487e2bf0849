/**
 * The call edges that the graph's contract demands, according to phpantom_lsp when it is asked about every site.
 *
 * - A site is a call, a `new` or an attribute, on the line of the callee's name. `f(...)` only makes a closure.
 * - `new X` and `#[X]` call the class X, whichever class declares the constructor. Any other target is whatever the
 *   engine says. One that only a doc comment declares is optional.
 * - A parameter or a plain local is no target; a local that is given a closure is an optional one.
 */
import { findEngine } from "../engines.js";
import { withLanguageServer } from "../lsp/language-server.js";
import { lineOf, parseFiles } from "../lsp/syntax-trees.js";
import { listSourceFiles } from "../repository-files.js";
import { findCallSites } from "./call-sites.js";
import { createTargetResolver } from "./call-targets.js";

export const SHARED_FOLDERS = ["lsp"];

export const isSourcePath = (file) => file.endsWith(".php");

export const engineVersion = () => findEngine("phpantom_lsp").version;

export async function findExpectedCalls(root, listedFiles = []) {
  const sources = await parseFiles("php", root, listSourceFiles(root, isSourcePath, listedFiles));
  const server = {
    command: findEngine("phpantom_lsp").command,
    folder: root,
    // A client that says it pulls diagnostics, and never does, is spared their cost.
    capabilities: { window: { workDoneProgress: true }, textDocument: { diagnostic: {} } },
    isLoaded: (method, progress) =>
      method === "$/progress" && progress.token === "phpantom/indexing" && progress.value.kind === "end",
  };
  return withLanguageServer(server, (client) => answerSites(client, sources));
}

async function answerSites(client, sources) {
  const resolveTargets = createTargetResolver(client, sources);
  const sitesByFile = {};
  for (const source of sources.values()) {
    await client.open(source.path, "php", source.text);
    const sites = [];
    for (const site of findCallSites(source.tree)) {
      sites.push({ line: lineOf(site.anchor), name: site.name?.text, ...(await resolveTargets(source, site)) });
    }
    sitesByFile[source.file] = sites;
    await client.close(source.path);
  }
  return sitesByFile;
}
