import { parsedSupport } from "../parsed/support.js";
import { conventions } from "./conventions.js";

export const goSupport = parsedSupport({
  id: "go",
  extensions: { ".go": "go" },
  configs: /(^|\/)go\.(mod|sum)$/,
  engines: ["gopls"],
  helpers: ["go"],
  installHint: "Install Go, and then gopls with: go install golang.org/x/tools/gopls@latest",
  conventions,
  flow: () => import("./flow.js"),
  load: () => import("./dialect.js"),
});
