import { parsedSupport } from "../parsed/support.js";
import { conventions } from "./conventions.js";

export const pythonSupport = parsedSupport({
  id: "python",
  extensions: { ".py": "python", ".pyi": "python", ".pyw": "python" },
  configs: /(^|\/)(pyproject\.toml|setup\.cfg|(\.?pytest|tox)\.ini|requirements\.txt|Pipfile)$/,
  engines: ["ty", "pyright"],
  installHint: "Install ty with: pip install ty. Or reinstall truegraph, which brings pyright.",
  conventions,
  flow: () => import("./flow.js"),
  load: () => import("./dialect.js"),
});
