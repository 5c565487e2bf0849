import { statSync } from "node:fs";
import { text } from "node:stream/consumers";
import { isTable, type Table } from "../agents/editing/config-syntax.js";
import type { AgentId } from "../agents/ids.js";
import { locateForAgent } from "../agents/served-checkout.js";
import { maySendBack, STOP_PROTOCOLS } from "../agents/stop-protocols.js";
import { headBeforeOwnCommits } from "../check/own-commits.js";
import { type OwnRevisions, ownRevisions } from "../git/own-revisions.js";
import type { Repositories } from "../git/repositories.js";
import { findChangeSince } from "../impact/project/project-change.js";
import { messageOf, unlessRefused } from "../model/errors.js";
import { counted } from "../model/words.js";
import type { Connection } from "../store/connection.js";
import { openIndex } from "../store/index-file.js";
import type { Location } from "../workspace/location.js";
import { type CheckOptions, findProblems, linesFor, repositoriesToCheck } from "./check.js";
import { EXIT, type ExitStatus, log, print } from "./output.js";

const MAX_SHOWN = 30;
/** Stands for the session's length if the agent keeps no transcript. */
const LONGEST_TURN_MS = 3_600_000;

export interface HookOptions extends CheckOptions {
  readonly hook: AgentId;
  readonly root?: string;
  readonly db?: string;
}

/** Agents take some exit statuses for an objection, so a check that fails must still end well, and object to nothing. */
export async function runStopHook(options: HookOptions): Promise<ExitStatus> {
  const reply = await objectionOf(options).catch((error: unknown) =>
    log(`The changes were not checked: ${messageOf(error)}`),
  );
  print(JSON.stringify(reply ?? {}));
  return EXIT.done;
}

async function objectionOf({ hook, root, db, ...options }: HookOptions): Promise<object | undefined> {
  const protocol = STOP_PROTOCOLS[hook];
  if (!protocol) throw new Error(`--hook takes one of ${Object.keys(STOP_PROTOCOLS).join(", ")}.`);
  // Some shells put a byte order mark before the event, which `trim` takes for a space.
  const event: unknown = JSON.parse((process.stdin.isTTY ? "" : await text(process.stdin)).trim() || "{}");
  if (!isTable(event) || !maySendBack(event)) return undefined;
  const workspace = typeof event.cwd === "string" ? event.cwd : undefined;
  const location = await locateForAgent({ root, db, workspace });
  const repositories = await repositoriesToCheck(location, options);
  const revisions =
    options.base === undefined
      ? await beforeOwnCommits(location, repositories, event)
      : await ownRevisions(repositories, options);
  const { problems, notes } = await findProblems(location, await findChangeSince(repositories, revisions));
  const heads = repositories.all.flatMap(({ head }) => head ?? []);
  inIndex(location, (index) => index.setMeta("checkedCommits", heads));
  if (problems.length === 0) return undefined;
  const more = problems.length - MAX_SHOWN;
  return protocol.objection(
    [
      `truegraph check found ${counted(problems.length, "place")} that the latest changes broke:`,
      ...linesFor(problems.slice(0, MAX_SHOWN)),
      ...(more > 0 ? [`… and ${more} more, which truegraph check lists.`] : []),
      ...notes,
      "Fix them before you stop. If one is intended, or comes from a change that is not yours, tell the user instead.",
    ].join("\n"),
  );
}

/** An agent may have committed its work: what was committed here in its session, and since the last check, counts too. */
async function beforeOwnCommits(location: Location, repositories: Repositories, event: Table): Promise<OwnRevisions> {
  const transcript = typeof event.transcript_path === "string" ? event.transcript_path : "";
  const after = {
    time: statSync(transcript, { throwIfNoEntry: false })?.birthtimeMs || Date.now() - LONGEST_TURN_MS,
    commits: inIndex(location, (index) => index.meta("checkedCommits")) ?? [],
  };
  const bases = new Map(
    await repositories.map(async (each) => [each, await headBeforeOwnCommits(each, after)] as const),
  );
  return { repositories, of: (repository) => ({ base: bases.get(repository) }), notes: [] };
}

/** Without an index that can be used, commits are only checked once more. */
function inIndex<Result>({ db }: Location, use: (index: Connection) => Result): Result | undefined {
  const index = openIndex(db);
  try {
    return index && unlessRefused(() => use(index));
  } finally {
    index?.close();
  }
}
