import { existsSync } from "node:fs";
import { basename, dirname } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { type Addition, hashText, type PriorContent } from "./addition.js";
import { AGENTS, type Agent } from "./catalog.js";
import type { RecordedChange } from "./change-record.js";
import { type ConfigSyntax, isTable, type KeyPath, type Table } from "./editing/config-syntax.js";
import { JSON_SYNTAX } from "./editing/json-syntax.js";
import { TextDraft } from "./editing/text-draft.js";
import { followLinks, readTextFile } from "./editing/text-file.js";
import { TOML_SYNTAX } from "./editing/toml-syntax.js";
import { type AgentPath, locate } from "./places.js";
import { ReportBuilder } from "./report.js";
import { isLocalLaunchOf, parseServeCommand } from "./serve-command.js";
import { SetupError } from "./setup-error.js";

const SERVER_NAME = "truegraph";
/** The keys that say how a server is reached. Every other key of an entry is the user's, and stays where it is. */
const LAUNCH_KEYS = ["type", "command", "args", "url", "serverUrl", "httpUrl"];
const CREDENTIAL_KEYS = ["headers", "oauth", "auth", "http_headers", "env_http_headers", "bearer_token_env_var"];

/** Gives the fields that start the server, with what the user chose in the entry that is there. */
type Launcher = (existing: Table | undefined) => Table;

/** One project's entry in one config file of an agent. */
class ConfigEntry implements Addition {
  readonly name: string;
  readonly part: string;
  readonly #syntax: ConfigSyntax;
  readonly #path: KeyPath;

  constructor(
    readonly agent: Agent,
    readonly place: AgentPath,
    readonly root: string,
  ) {
    this.name = agent.scope === "project" ? SERVER_NAME : globalServerName(root);
    this.#syntax = agent.syntax === "toml" ? TOML_SYNTAX : JSON_SYNTAX;
    this.#path = [agent.serversKey, this.name];
    this.part = this.#path.join(".");
  }

  isPresent(text: string): boolean {
    // A broken config that never names the entry is no concern of `remove`.
    return text.includes(this.name) && parseServeCommand(this.#readTable(text, this.#path)) !== undefined;
  }

  namesRoot(text: string, root: string): boolean {
    return this.isPresent(text) && parseServeCommand(this.#readTable(text, this.#path))?.flags.get("root") === root;
  }

  describeOrigin(text: string): PriorContent | undefined {
    const existing = this.#readTable(text, this.#path);
    if (isLocalLaunchOf(existing, this.root)) return undefined;
    if (existing !== undefined) return { replacedLaunch: pickLaunch(existing) };
    const servers = this.#readTable(text, [this.agent.serversKey]);
    const names = Object.keys(servers ?? {});
    const holdsOtherProjectsOnly = names.length > 0 && names.every((name) => name.startsWith(`${SERVER_NAME}-`));
    return {
      createdServersKey: servers === undefined || holdsOtherProjectsOnly,
      holdsOnlyOurs: holdsOtherProjectsOnly && Object.keys(this.#readTable(text, []) ?? {}).length === 1,
    };
  }

  write(draft: TextDraft, launcher: Launcher): void {
    const existing = this.#readTable(draft.text, this.#path);
    const launch = launcher(existing);
    if (existing === undefined) {
      this.#syntax.set(draft, this.#path, launch);
      return;
    }
    // Agents reject these keys on a local server, and keeping them for `remove` would copy a secret.
    if (existing.command === undefined && CREDENTIAL_KEYS.some((key) => key in existing)) {
      throw new SetupError(
        `"${this.name}" is a remote server with credentials. Rename or delete it, then run the command again.`,
        this.#syntax.lineOf(draft.text, this.#path),
      );
    }
    this.#setLaunch(draft, existing, existing.type === "stdio" ? { type: "stdio", ...launch } : launch);
  }

  erase(draft: TextDraft, change: RecordedChange | undefined): void {
    if (change?.replacedLaunch !== undefined) {
      this.#setLaunch(draft, this.#readTable(draft.text, this.#path) ?? {}, change.replacedLaunch);
      return;
    }
    this.#syntax.remove(draft, this.#path);
    if (change?.createdServersKey ?? true) this.#syntax.removeIfEmpty(draft, [this.agent.serversKey]);
  }

  /** A config that holds just this entry as `write` would make it, without the user's own keys, which may be secret. */
  preview(text: string, launcher: Launcher): string {
    const draft = new TextDraft("");
    this.#syntax.set(draft, this.#path, launcher(this.#readTable(text, this.#path)));
    return draft.text;
  }

  #setLaunch(draft: TextDraft, existing: Table, launch: Table): void {
    for (const key of LAUNCH_KEYS) {
      if (isDeepStrictEqual(existing[key], launch[key])) continue;
      if (launch[key] === undefined) this.#syntax.remove(draft, [...this.#path, key]);
      else this.#syntax.set(draft, [...this.#path, key], launch[key]);
    }
  }

  /** The table at `path`. It is an error for that, or anything above it, to be another kind of value. */
  #readTable(text: string, path: KeyPath): Table | undefined {
    if (path.length > 0) this.#readTable(text, path.slice(0, -1));
    const value = this.#syntax.read(text, path);
    if (value === undefined || isTable(value)) return value;
    const subject = path.length === 0 ? "the top level" : `"${path.join(".")}"`;
    throw new SetupError(
      `${subject} must be ${this.#syntax.tableNoun}. Fix it, then run the command again.`,
      this.#syntax.lineOf(text, path),
    );
  }
}

/** The entry in each file that the agent may read, the preferred file first. */
export function possibleEntries(agent: Agent, root: string): readonly ConfigEntry[] {
  const places = [agent.packagedConfig ?? [], agent.otherConfigs ?? [], agent.config].flat();
  return places.map((place) => new ConfigEntry(agent, place, root));
}

/** A config that cannot be read may hold an entry, and so counts. */
export function isConfigured(agent: Agent, root: string): boolean {
  const probe = new ReportBuilder(root);
  return possibleEntries(agent, root).some(
    (entry) => probe.attempt(entry.place, () => entry.isPresent(readTextFile(locate(entry.place, root)).text)) ?? true,
  );
}

/** Whether an agent that is opened in `folder` finds an entry with `--root root`. A broken config holds none. */
export function hasEntryFor(folder: string, root: string): boolean {
  const probe = new ReportBuilder(folder);
  return AGENTS.flatMap((agent) => possibleEntries(agent, folder)).some((entry) =>
    probe.attempt(entry.place, () => entry.namesRoot(readTextFile(locate(entry.place, folder)).text, root)),
  );
}

/** The entry to write: in the file that already names it, else in the first that exists, else in the usual one. */
export function entryToWrite(agent: Agent, root: string): ConfigEntry {
  const existing = possibleEntries(agent, root).filter((entry) => existsSync(locate(entry.place, root)));
  const packaged = agent.packagedConfig;
  if (packaged !== undefined && existsSync(dirname(locate(packaged, root))))
    return existing[0] ?? new ConfigEntry(agent, packaged, root);
  const naming = existing.find(
    (entry) => existing.length > 1 && readTextFile(locate(entry.place, root)).text.includes(`"${entry.name}"`),
  );
  return naming ?? existing[0] ?? new ConfigEntry(agent, agent.config, root);
}

/** The hash tells apart folders of one name. Agents put this name into tool names, so it is short and plain. */
function globalServerName(root: string): string {
  const realRoot = followLinks(root);
  const words = basename(realRoot).normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase().slice(0, 20);
  return [SERVER_NAME, ...(words.match(/[a-z0-9]+/g) ?? []), hashText(realRoot).slice(0, 8)].join("-");
}

function pickLaunch(entry: Table): Table {
  return Object.fromEntries(Object.entries(entry).filter(([key]) => LAUNCH_KEYS.includes(key)));
}
