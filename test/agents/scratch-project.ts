import * as fs from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { parse } from "jsonc-parser";
import { getStaticTOMLValue, parseTOML } from "toml-eslint-parser";
import { onTestFinished, vi } from "vitest";
import { type AgentReport, type AgentSetupOptions, removeAgents, setUpAgents } from "../../src/cli/agent-setup.js";

export const CLI_PATH = "/opt/true graph/dist/cli.js";

/** A project beside a scratch home folder. Paths are from the project's root, so `../home/x` is in that home. */
export class ScratchProject {
  readonly sandbox: string;
  readonly root: string;
  readonly home: string;

  constructor(files: Readonly<Record<string, string>> = {}, name = "shop") {
    this.sandbox = fs.realpathSync(fs.mkdtempSync(join(tmpdir(), "truegraph-agents-")));
    this.root = join(this.sandbox, name);
    this.home = join(this.sandbox, "home");
    fs.mkdirSync(this.root);
    fs.mkdirSync(this.home);
    for (const variable of ["HOME", "USERPROFILE"]) vi.stubEnv(variable, this.home);
    for (const variable of ["XDG_CONFIG_HOME", "APPDATA", "LOCALAPPDATA", "CODEX_HOME"])
      vi.stubEnv(variable, undefined);
    for (const [path, text] of Object.entries(files)) this.write(path, text);
    onTestFinished(() => {
      vi.unstubAllEnvs();
      fs.rmSync(this.sandbox, { recursive: true });
    });
  }

  options(overrides: Partial<AgentSetupOptions> = {}): AgentSetupOptions {
    return { root: this.root, cliPath: CLI_PATH, agents: [], yes: true, skills: true, portable: false, ...overrides };
  }

  init(agents: readonly string[], overrides: Partial<AgentSetupOptions> = {}): Promise<AgentReport> {
    return setUpAgents(this.options(overrides), agents);
  }

  remove(...agents: string[]): Promise<AgentReport> {
    return removeAgents(this.root, agents);
  }

  path(path: string): string {
    return join(this.root, path);
  }

  has(path: string): boolean {
    return fs.existsSync(this.path(path));
  }

  read(path: string): string {
    return fs.readFileSync(this.path(path), "utf8");
  }

  write(path: string, content: string | Buffer): void {
    fs.mkdirSync(dirname(this.path(path)), { recursive: true });
    fs.writeFileSync(this.path(path), content);
  }

  edit(path: string, from: string | RegExp, to: string): void {
    const edited = this.read(path).replace(from, to);
    if (edited === this.read(path)) throw new Error(`${path} does not hold ${from}`);
    this.write(path, edited);
  }

  link(path: string, target: string): void {
    fs.mkdirSync(dirname(this.path(path)), { recursive: true });
    fs.symlinkSync(target, this.path(path));
  }

  loseRecord(): void {
    fs.rmSync(this.path(".truegraph"), { recursive: true });
  }

  servers(path: string, key = "mcpServers"): Record<string, Record<string, unknown>> {
    const text = this.read(path).replace(/^\uFEFF/, "");
    if (path.endsWith(".toml")) return JSON.parse(JSON.stringify(getStaticTOMLValue(parseTOML(text)))).mcp_servers;
    const errors: [] = [];
    const config = parse(text, errors, { allowTrailingComma: true });
    if (errors.length > 0) throw new Error(`${path} does not parse:\n${text}`);
    return config[key];
  }

  /** Every folder, link and file of the project and the home folder. */
  snapshot(folder = this.sandbox): Record<string, string> {
    const found: Record<string, string> = {};
    for (const item of fs.readdirSync(folder, { withFileTypes: true })) {
      const path = join(folder, item.name);
      if (item.isSymbolicLink()) found[path] = `link to ${fs.readlinkSync(path)}`;
      else if (item.isDirectory()) Object.assign(found, { [path]: "folder" }, this.snapshot(path));
      else found[path] = `${fs.statSync(path).mode.toString(8)} ${fs.readFileSync(path, "latin1")}`;
    }
    return found;
  }
}

/** Makes the code under test take the paths of another platform, until the test ends. */
export function pretendPlatform(platform: NodeJS.Platform): void {
  const real = process.platform;
  Object.defineProperty(process, "platform", { value: platform });
  onTestFinished(() => void Object.defineProperty(process, "platform", { value: real }));
}
