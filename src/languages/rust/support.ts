import { parsedSupport } from "../parsed/support.js";
import { conventions } from "./conventions.js";

export const rustSupport = parsedSupport({
  id: "rust",
  extensions: { ".rs": "rust" },
  configs: /(^|\/)Cargo\.toml$/,
  engines: ["rust-analyzer"],
  helpers: ["rustc"],
  installHint: "Install rust-analyzer with: rustup component add rust-analyzer rust-src",
  conventions,
  flow: () => import("./flow.js"),
  signatures: () => import("./signatures.js"),
  packages: () => import("./manifests.js"),
  optimisesWasm: true,
  load: () => import("./dialect.js"),
});
