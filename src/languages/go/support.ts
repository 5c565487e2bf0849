import { parsedSupport } from "../parsed/support.js";
import { conventions } from "./conventions.js";

export const goSupport = parsedSupport({
  id: "go",
  extensions: { ".go": "go" },
  configs: /(^|\/)go\.(mod|sum|work)$/,
  // `TRUEGRAPH_ENGINES` may allow the engine by either name.
  engines: ["go", "gopls"],
  helpers: ["go"],
  installHint: "Install Go 1.18 or later from https://go.dev/dl",
  conventions,
  flow: () => import("./flow.js"),
  signatures: () => import("./signatures.js"),
  packages: () => import("./manifests.js"),
  optimisesWasm: true,
  load: () => import("./dialect.js"),
});
