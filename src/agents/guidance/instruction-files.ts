// Some agents read one instruction file only while another is missing, so a new file can hide the user's rules.
import { existsSync, lstatSync, readFileSync } from "node:fs";
import { dirname, join, relative, sep } from "node:path";
import { checkoutOf } from "../../workspace/checkouts.js";
import { gitTextIfPossible } from "../../workspace/git.js";
import { absoluteFoldersUpFrom } from "../../workspace/location.js";
import { recordedChange } from "../addition.js";
import { AGENTS, type Fallback } from "../catalog.js";
import type { ChangeRecord } from "../change-record.js";
import { followLinks, readTextFile } from "../editing/text-file.js";
import { TOML_SYNTAX } from "../editing/toml-syntax.js";
import { type AgentPath, locate } from "../places.js";
import { ReportBuilder } from "../report.js";
import { InstructionBlock, isOnlyBlock } from "./instruction-block.js";

/** Whether the file, by holding just our block, keeps or would keep some agent from reading other instructions. */
export function wouldHide(record: ChangeRecord, place: AgentPath): boolean {
  if (isUsersFile(record, locate(place, record.root))) return false;
  return (
    fallbacksOf(place).some((fallback) => fallback.atAnyDepth) ||
    filesBehind(record, place).length > 0 ||
    hidesInSubfolder(record.root, place)
  );
}

/** The files that `init` hid when it made this one, which cannot go because the user has since written in it. */
export function filesStillHidden(record: ChangeRecord, place: AgentPath): string[] {
  if (!wasCreated(record, locate(place, record.root))) return [];
  return filesBehind(record, place).filter((path) => !wasCreated(record, join(record.root, path)));
}

/** The user's files that some agent reads only while `place` is missing, as paths from the root. */
function filesBehind(record: ChangeRecord, place: AgentPath): string[] {
  const { root } = record;
  const folders = absoluteFoldersUpFrom(root);
  const inCheckout = folders.slice(0, folders.indexOf(checkoutOf(root)?.top ?? root) + 1);
  const isMissingAbove = !inCheckout.slice(1).some((folder) => existsSync(join(folder, place.path)));
  const paths = fallbacksOf(place).flatMap((fallback) => {
    const searched = fallback.alsoAbove ? (isMissingAbove ? inCheckout : []) : [root];
    return searched.flatMap((folder) => namesIn(fallback, root).map((name) => join(folder, name)));
  });
  return [...new Set(paths)]
    .filter((path) => existsSync(path) && isUsersFile(record, path) && !isLinkBetween(path, locate(place, root)))
    .map((path) => relative(root, path).split(sep).join("/"));
}

/** An agent that is started in a subfolder looks upward from there, and so finds `place` in the root. */
function hidesInSubfolder(root: string, place: AgentPath): boolean {
  const names = fallbacksOf(place).flatMap(({ reads, alsoAbove }) => (alsoAbove ? reads : []));
  if (names.length === 0) return false;
  const patterns = names.map((name) => `*/${name}`);
  const listed = gitTextIfPossible(root, ["ls-files", "-z", "--", ...patterns], {
    env: { GIT_LITERAL_PATHSPECS: "0" },
  });
  const isHiddenAlready = (path: string): boolean =>
    absoluteFoldersUpFrom(dirname(join(root, path))).some(
      (folder) => folder !== root && existsSync(join(folder, place.path)),
    );
  // Nobody starts an agent in a folder such as `.claude`.
  return (listed?.split("\0") ?? []).some((path) => path !== "" && !path.startsWith(".") && !isHiddenAlready(path));
}

function fallbacksOf(place: AgentPath): Fallback[] {
  return AGENTS.flatMap(({ fallback }) => (fallback?.without === place.path ? [fallback] : []));
}

function namesIn({ reads, setting }: Fallback, root: string): string[] {
  // The agent itself reports a config that it cannot read.
  const probe = new ReportBuilder(root);
  const configured = setting?.configs.flatMap((config) =>
    probe.attempt(config, () => TOML_SYNTAX.read(readTextFile(locate(config, root)).text, [setting.key])),
  );
  return [...reads, ...(configured ?? []).filter((name) => typeof name === "string")];
}

/** Without a record, a file that holds just the block is taken to come from a teammate's `init`. */
function isUsersFile(record: ChangeRecord, path: string): boolean {
  if (!existsSync(path)) return false;
  const stats = lstatSync(path);
  if (!stats.isFile() || !isOnlyBlock(readFileSync(path, "utf8"))) return true;
  return wasCreated(record, path) === false;
}

function wasCreated(record: ChangeRecord, path: string): boolean | undefined {
  return recordedChange(record, path, InstructionBlock.PART)?.createdFile;
}

function isLinkBetween(one: string, other: string): boolean {
  return existsSync(other) && followLinks(one) === followLinks(other);
}
