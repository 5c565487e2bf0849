import { projectPathOf } from "../workspace/location.js";
import type { Addition, PriorContent } from "./addition.js";
import type { Agent } from "./catalog.js";
import type { RecordedChange } from "./change-record.js";
import { isTable, type KeyPath } from "./editing/config-syntax.js";
import { appendItem, JSON_SYNTAX } from "./editing/json-syntax.js";
import type { TextDraft } from "./editing/text-draft.js";
import { readTextFile } from "./editing/text-file.js";
import { quote, shellCommand } from "./guidance/shell-command.js";
import type { LaunchOptions } from "./launch.js";
import { type AgentPath, locate } from "./places.js";
import { ReportBuilder } from "./report.js";
import { SetupError } from "./setup-error.js";
import { STOP_PROTOCOLS, type StopProtocol } from "./stop-protocols.js";

const OWN_COMMAND = /(truegraph|cli\.js['"]?) check --hook \w+/;

/** The hook by which an agent runs `check` before it stops, among the user's other hooks. */
export class StopHook implements Addition {
  readonly place: AgentPath;
  readonly part: string;
  readonly #list: KeyPath;

  constructor(
    readonly agent: Agent,
    readonly protocol: StopProtocol,
  ) {
    this.place = { base: "project", path: protocol.file };
    this.#list = ["hooks", protocol.event];
    this.part = this.#list.join(".");
  }

  static of(agent: Agent): StopHook | undefined {
    const protocol = STOP_PROTOCOLS[agent.id];
    return protocol && new StopHook(agent, protocol);
  }

  isPresent(text: string): boolean {
    // A broken config that never names the hook is no concern of `remove`.
    return text.includes("check --hook") && this.#find(text) !== undefined;
  }

  /** A file that cannot be read holds none, as far as those who never asked for one are concerned. */
  isInstalled(root: string): boolean {
    const isThere = (): boolean => this.isPresent(readTextFile(locate(this.place, root)).text);
    return new ReportBuilder(root).attempt(this.place, isThere) ?? false;
  }

  describeOrigin(text: string): PriorContent | undefined {
    if (this.isPresent(text)) return undefined;
    const keys = [...Object.keys(this.protocol.header ?? {}).map((key) => [key]), ["hooks"], this.#list];
    return {
      createdKeys: keys.filter((path) => JSON_SYNTAX.read(text, path) === undefined).map((path) => path.join(".")),
    };
  }

  /** In a hook that is there, only the command is truegraph's. */
  write(draft: TextDraft, options: LaunchOptions): void {
    const [command, own] = [commandFor(this.agent, options), this.#find(draft.text)];
    if (own) {
      if (JSON_SYNTAX.read(draft.text, [...own, "command"]) !== command)
        JSON_SYNTAX.set(draft, [...own, "command"], command);
      return;
    }
    for (const [key, value] of Object.entries(this.protocol.header ?? {}))
      if (JSON_SYNTAX.read(draft.text, [key]) === undefined) JSON_SYNTAX.set(draft, [key], value);
    appendItem(draft, this.#list, this.protocol.entry(command));
  }

  erase(draft: TextDraft, change: RecordedChange | undefined): void {
    for (let own = this.#find(draft.text); own; own = this.#find(draft.text)) {
      const group = JSON_SYNTAX.read(draft.text, own.slice(0, -1));
      const isAloneInGroup = own.length > this.#list.length + 1 && Array.isArray(group) && group.length === 1;
      JSON_SYNTAX.remove(draft, isAloneInGroup ? own.slice(0, -2) : own);
    }
    const isCreated = (path: KeyPath): boolean => change?.createdKeys?.includes(path.join(".")) ?? true;
    for (const path of [this.#list, ["hooks"]].filter(isCreated)) JSON_SYNTAX.removeIfEmpty(draft, path);
    if (JSON_SYNTAX.read(draft.text, ["hooks"]) !== undefined) return;
    for (const key of Object.keys(this.protocol.header ?? {})) if (isCreated([key])) JSON_SYNTAX.remove(draft, [key]);
  }

  /** The path of the table that holds the command: an item of the list, or one in such an item's own `hooks`. */
  #find(text: string): KeyPath | undefined {
    const refuse = (path: KeyPath, noun: string): never => {
      const subject = path.length === 0 ? "the top level" : `"${path.join(".")}"`;
      throw new SetupError(
        `${subject} must be ${noun}. Fix it, then run the command again.`,
        JSON_SYNTAX.lineOf(text, path),
      );
    };
    for (const path of [[], ["hooks"]]) {
      const value = JSON_SYNTAX.read(text, path);
      if (value !== undefined && !isTable(value)) refuse(path, JSON_SYNTAX.tableNoun);
    }
    const list = JSON_SYNTAX.read(text, this.#list);
    return list === undefined || Array.isArray(list) ? pathOfOwn(list, this.#list) : refuse(this.#list, "a list");
  }
}

function pathOfOwn(list: unknown, path: KeyPath): KeyPath | undefined {
  const found = (Array.isArray(list) ? list : []).map((item: unknown, at) => {
    if (!isTable(item)) return undefined;
    return OWN_COMMAND.test(String(item.command))
      ? [...path, `${at}`]
      : pathOfOwn(item.hooks, [...path, `${at}`, "hooks"]);
  });
  return found.find(Boolean);
}

function commandFor({ id }: Agent, options: LaunchOptions): string {
  const { root, db, portable } = options;
  const flags = {
    "--root": portable ? undefined : root,
    "--db": db !== undefined && portable ? (projectPathOf(root, db) ?? db) : db,
  };
  const given = Object.entries(flags).flatMap(([flag, path]) => (path === undefined ? [] : [flag, quote(path)]));
  const { start, isLocal } = shellCommand(options);
  // A teammate may have no truegraph, or one that does not know the command and ends with 2, which keeps an agent from
  // ever stopping. This form suits both sh and PowerShell.
  return [start, "check --hook", id, ...given].join(" ") + (isLocal ? "" : "; exit 0");
}
