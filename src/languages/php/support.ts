import { parsedSupport } from "../parsed/support.js";
import { conventions } from "./conventions.js";

export const phpSupport = parsedSupport({
  id: "php",
  extensions: { ".php": "php", ".phtml": "php" },
  sharedExtensions: {
    extensions: [".module", ".inc", ".install", ".theme", ".profile", ".engine"],
    mark: /(^|>)\s*<\?(php\s|=)/im,
  },
  configs: /(^|\/)composer\.json$/,
  engines: ["phpantom_lsp"],
  installHint: "Install phpantom_lsp with: cargo install --locked phpantom_lsp",
  conventions,
  flow: () => import("./flow.js"),
  signatures: () => import("./signatures.js"),
  packages: () => import("./manifests.js"),
  optimisesWasm: true,
  load: () => import("./dialect.js"),
});
