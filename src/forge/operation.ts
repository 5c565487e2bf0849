import { randomUUID } from "node:crypto";
import { userInfo } from "node:os";
import { messageOf, UserError, unlessRefused } from "../model/errors.js";
import { clip } from "../model/words.js";
import { type AuditEntry, AuditFailure, type Check, type RunRequest } from "./audit-log.js";
import { connectToGitHub, type GitHub, GitHubError } from "./client.js";
import type { Forge } from "./forge.js";
import { redactSecrets } from "./redaction.js";
import { fullNameOf, parseRepo, type Repo } from "./scope.js";

/** A guard said no. */
export class Refusal extends UserError {}

export interface Guard {
  readonly name: string;
  readonly passed: boolean;
  /** Why not, and the way out. */
  readonly otherwise: string;
}

export interface Requester {
  readonly client: string;
  readonly connectionId: string;
  readonly signal?: AbortSignal | undefined;
}

export interface RepoChoice {
  readonly owner?: string | undefined;
  readonly repo?: string | undefined;
}

const MAX_LOGGED_TEXT = 1000;

/** One call of one tool: the guards that it met, and its lines in the audit log. Every write goes through `write`. */
export class Operation {
  target: string | null = null;
  commit: string | null = null;
  runRequest: RunRequest | undefined;
  /** What the reader of the reply must know. */
  readonly notes: string[] = [];
  private readonly id = randomUUID();
  private readonly checks = new Map<string, Check>();
  private requestId: string | null = null;
  private failureStatus: number | undefined;
  private connection: GitHub | undefined;
  private lastResult: AuditEntry["result"] | undefined;

  constructor(
    readonly forge: Forge,
    readonly name: string,
    readonly requester: Requester,
  ) {}

  get github(): GitHub {
    this.connection ??= connectToGitHub(this.forge.access, {
      signal: this.requester.signal,
      onRequestId: (id) => {
        this.requestId = id ?? null;
      },
    });
    return this.connection;
  }

  /** The repository that a call names, or else the checkout's own, if the policy allows it. */
  repo({ owner, repo }: RepoChoice, place = ""): Repo {
    const { scope } = this.forge;
    const [homeOwner, homeName] = scope.home?.split("/") ?? [];
    const parts = repo?.includes("/") ? repo.split("/") : [owner ?? homeOwner, repo ?? homeName];
    this.require(
      "repo_allowed",
      !parts.includes(undefined),
      `This checkout has no origin on this GitHub, so pass repo as owner/name. ${scope.describe()}`,
    );
    const name = parts.join("/");
    this.target = `${name}${place}`;
    const chosen = parseRepo(name);
    if (owner !== undefined && owner.toLowerCase() !== chosen.owner.toLowerCase())
      throw new UserError(`owner is ${owner}, but repo is ${name}. Pass repo alone.`);
    this.require(
      "repo_allowed",
      scope.allows(name),
      `The repository ${fullNameOf(chosen)} is outside the policy's repos. ${scope.describe()}`,
    );
    return chosen;
  }

  require(name: string, passed: boolean, otherwise: string): void {
    this.requireAll([{ name, passed, otherwise }]);
  }

  /** Names every guard that fails, so that mending one does not just reveal the next. */
  requireAll(guards: readonly Guard[]): void {
    for (const { name, passed } of guards) this.checks.set(name, { name, passed });
    const failed = guards.filter(({ passed }) => !passed);
    if (failed.length > 0) throw new Refusal(`Refused: ${failed.map(({ otherwise }) => otherwise).join(" ")}`);
  }

  async write<Result>(act: () => Promise<Result>): Promise<Result> {
    await this.learnLogin();
    this.requester.signal?.throwIfAborted();
    this.requestId = null;
    await this.record("allowed", "started");
    let result: Result;
    try {
      result = await act();
    } catch (error) {
      if (error instanceof GitHubError) this.failureStatus = error.httpStatus;
      await this.recordOrNote("allowed", "failed", messageOf(error));
      throw error;
    }
    await this.recordOrNote("allowed", "done");
    return result;
  }

  /** A question that is never answered still leaves this line. */
  async recordQuestion(question: string): Promise<void> {
    await this.learnLogin();
    await this.record("pending", "asked", question);
  }

  /** Closes a call that may write. One that did not had found its work already done. */
  async recordSuccess(): Promise<void> {
    if (this.lastResult === undefined) await this.recordOrNote("allowed", "unchanged");
  }

  async recordRefusal(error: unknown): Promise<void> {
    if (error instanceof AuditFailure) {
      if (this.lastResult === undefined) this.notes.push("Nothing was done.");
    } else if (this.lastResult !== "failed") await this.recordOrNote("refused", "refused", messageOf(error));
  }

  /** An app's token has no user, and is then logged by the account that runs the server. */
  private async learnLogin(): Promise<void> {
    if (!this.connection || "login" in this.forge) return;
    try {
      this.forge.login = (await this.connection.request("GET /user")).data.login;
    } catch (error) {
      if (!(error instanceof GitHubError)) throw error;
      if (error.waitMs === undefined && (error.httpStatus ?? 500) < 500) this.forge.login = undefined;
    }
  }

  /** What has happened stays so, whether or not the log takes it. */
  private async recordOrNote(...line: Parameters<Operation["record"]>): Promise<void> {
    await this.record(...line).catch((error: unknown) => this.notes.push(messageOf(error)));
    this.lastResult = line[1];
  }

  private record(decision: AuditEntry["decision"], result: AuditEntry["result"], detail?: string): Promise<void> {
    const bounded = (text: string | null | undefined): string | null =>
      text ? clip(this.forge.conceal(text), MAX_LOGGED_TEXT) : null;
    return this.forge.log.append({
      version: 1,
      time: new Date().toISOString(),
      principal: this.forge.login ?? `local:${accountName()}`,
      client: this.requester.client,
      connection_id: this.requester.connectionId,
      call_id: this.id,
      operation: this.name,
      target: bounded(this.target),
      commit: this.commit,
      checks: [...this.checks.values()],
      decision,
      result,
      detail: bounded(detail && redactSecrets(detail)),
      request_id: this.requestId,
      http_status: this.failureStatus,
      run_request: this.runRequest,
    });
  }
}

/** A container may run under an id that has no name. */
function accountName(): string {
  return unlessRefused(() => userInfo().username) ?? String(process.getuid?.());
}
