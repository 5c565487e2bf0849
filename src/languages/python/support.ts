import { parsedSupport } from "../parsed/support.js";
import { conventions, LOCK_FILES, PROJECT_CONFIGS, REQUIREMENT_FILES } from "./conventions.js";
import { TY } from "./ty-release.js";

const support = parsedSupport({
  id: "python",
  extensions: { ".py": "python", ".pyi": "python", ".pyw": "python" },
  configs: new RegExp([PROJECT_CONFIGS, REQUIREMENT_FILES, LOCK_FILES].map(({ source }) => source).join("|")),
  engines: ["ty", "pyright"],
  installHint: "Install ty with: pip install ty. Or reinstall truegraph, which brings pyright.",
  conventions,
  flow: () => import("./flow.js"),
  signatures: () => import("./signatures.js"),
  packages: () => import("./manifests.js"),
  optimisesWasm: true,
  load: () => import("./dialect.js"),
});

export const pythonSupport: typeof support = {
  ...support,
  fasterEngine: {
    name: TY.name,
    version: TY.version,
    download: "under 20 MB, with your pip or uv",
    install: async (root) => (await import("./install.js")).install(TY, root),
  },
};
