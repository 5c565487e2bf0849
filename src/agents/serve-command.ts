// Reads the command line of an entry that starts the server.
import type { Table } from "./editing/config-syntax.js";

interface ServeCommand {
  /** Undefined for a bare `truegraph`. */
  readonly nodeFlags: readonly string[] | undefined;
  /** The flags that `init` decides, by name. */
  readonly flags: ReadonlyMap<string, string>;
  readonly otherArguments: readonly string[];
}

const FLAG_OF_INIT = /^--(root|workspace|db|toolsets|policy)(?:=(.*))?$/s;

/** Whether an entry can only have come from an `init` of this project on this machine. */
export function isLocalLaunchOf(entry: Table | undefined, root: string): boolean {
  const command = parseServeCommand(entry);
  return command?.nodeFlags !== undefined && command.flags.get("root") === root;
}

/** Gives nothing unless the entry has one of the forms that `init` writes. */
export function parseServeCommand(entry: Table | undefined): ServeCommand | undefined {
  const words = [entry?.command, entry?.args ?? []].flat();
  if (!words.every((word) => typeof word === "string")) return undefined;
  const serveIndex = words.indexOf("serve");
  const program = words[serveIndex - 1] ?? "";
  const isBare = serveIndex === 1 && /(^|[\\/])truegraph(\.cmd)?$/.test(program);
  if (!isBare && !(serveIndex > 1 && /[\\/]cli\.js$/.test(program))) return undefined;

  const flags = new Map<string, string>();
  const otherArguments: string[] = [];
  const rest = words.slice(serveIndex + 1).values();
  for (const word of rest) {
    const [, name, attachedValue] = FLAG_OF_INIT.exec(word) ?? [];
    if (name === undefined) otherArguments.push(word);
    else flags.set(name, attachedValue ?? rest.next().value ?? "");
  }
  return { nodeFlags: isBare ? undefined : words.slice(1, serveIndex - 1), flags, otherArguments };
}
