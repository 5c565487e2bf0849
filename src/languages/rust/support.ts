import { parsedSupport } from "../parsed/support.js";

export const rustSupport = parsedSupport({
  id: "rust",
  extensions: { ".rs": "rust" },
  configs: /(^|\/)Cargo\.toml$/,
  engines: ["rust-analyzer"],
  helpers: ["rustc"],
  installHint: "Install rust-analyzer with: rustup component add rust-analyzer rust-src",
  load: () => import("./dialect.js"),
});
