import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { parse } from "jsonc-parser";
import type { EngineSetup } from "../../lsp/engine.js";
import { readTextIfPossible } from "../../workspace/text.js";

/** Left alone, the engine runs the linters that it finds in `vendor/bin` or on the PATH. An empty command forbids it. */
const CONFIG = [
  '[indexing]\nstrategy = "self"',
  ...["phpstan", "phpcs", "mago"].map((linter) => `[${linter}]\ncommand = ""`),
].join("\n");
export const INSTALLED_PACKAGES = "vendor/composer/installed.json";

/** The installed copies of the `published` packages are left out, since their sources are there. */
export function setUpPhpantom(program: string, root: string, published: ReadonlySet<string | undefined>): EngineSetup {
  return {
    languageId: "php",
    reopensEditedFiles: true,
    launch(mirror) {
      mirror.write(".phpantom.toml", CONFIG);
      // What a project requires tells the engine its framework and its version of PHP.
      const { require = {} } = (parse(readTextIfPossible(join(root, "composer.json")) ?? "") ?? {}) as {
        require?: unknown;
      };
      mirror.write("composer.json", JSON.stringify({ require }));
      if (existsSync(join(root, INSTALLED_PACKAGES)) && !existsSync(mirror.fileOf("vendor"))) {
        const link = (path: string): void => {
          if (path === "vendor/bin" || published.has(path.replace("vendor/", ""))) return;
          const holdsPublished =
            path === "vendor" || [...published].some((name) => `vendor/${name}`.startsWith(`${path}/`));
          if (holdsPublished) for (const name of readdirSync(join(root, path))) link(`${path}/${name}`);
          else mirror.link(path, join(root, path));
        };
        link("vendor");
      }
      const env = { PATH: "", SYSTEMROOT: process.env.SYSTEMROOT, XDG_CONFIG_HOME: mirror.folder, HOME: mirror.folder };
      return { command: program, args: [], env, folder: mirror.folder };
    },
    async whenLoaded(client) {
      const stage = (token: string) =>
        (client.notices.get(`$/progress phpantom/${token}`) as { kind: string } | undefined)?.kind;
      await client.until(() => stage("indexing") === "end" && (stage("full-index") ?? "end") === "end");
    },
  };
}
