import { execFileSync, spawn } from "node:child_process";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import {
  Client as StatelessClient,
  StreamableHTTPClientTransport as StatelessHttpTransport,
} from "@modelcontextprotocol/client";
import { StdioClientTransport as StatelessTransport } from "@modelcontextprotocol/client/stdio";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import { ElicitRequestSchema } from "@modelcontextprotocol/sdk/types.js";
import { afterAll, afterEach, expect } from "vitest";
import { CLI, Project } from "../support/project.js";
import { StandIn } from "./stand-in.js";

/** It has no prefix that a pattern could know it by. */
export const TOKEN = randomBytes(15).toString("hex");
export const APPROVE = { action: "accept", content: { approve: true } };

const FILES = `
-- .gitignore --
ignored.txt
-- README.md --
# Shop
-- src/tax.ts --
export function vat(net: number): number {
  return net * 0.2;
}
-- src/cart.ts --
import { vat } from "./tax";
export function total(net: number): number {
  return net + vat(net);
}
-- test/cart.test.ts --
import { total } from "../src/cart";
total(1);
`;

const checkouts = [];
const clients = [];
afterEach(() => {
  for (const { github } of checkouts) expect(github.faults.splice(0)).toEqual([]);
});
afterAll(async () => {
  await Promise.all(clients.splice(0).map((client) => client.close()));
  for (const { github } of checkouts) github.close();
});

/** A clone of acme/shop, whose origin is a real bare repository behind the stand-in. */
export class Checkout extends Project {
  bare = join(this.scratch, "github/acme/shop.git");
  auditLog = join(this.scratch, "audit.jsonl");
  #policies = 0;

  static async create(files = {}) {
    const checkout = new Checkout(FILES);
    checkout.write(files);
    checkout.github = await StandIn.start(join(checkout.scratch, "github"), TOKEN);
    checkouts.push(checkout);
    Object.assign(checkout.env, { GITHUB_API_URL: checkout.github.url, GITHUB_TOKEN: TOKEN });
    mkdirSync(checkout.env.HOME);
    writeFileSync(join(checkout.env.HOME, ".gitconfig"), "[user]\nname = test\nemail = test@example.com\n");
    checkout.local("init", "--initial-branch=main");
    checkout.local("add", "--all");
    checkout.local("commit", "--message=Start", "--author=maintainer <maintainer@example.com>");
    checkout.local("clone", "--bare", ".", checkout.bare);
    checkout.local("remote", "add", "origin", `${checkout.github.url}/acme/shop.git`);
    return checkout;
  }

  local(...args) {
    return execFileSync("git", args, { cwd: this.root, env: this.env, encoding: "utf8", stdio: "pipe" }).trimEnd();
  }

  remote(...args) {
    return this.local("--git-dir", this.bare, ...args);
  }

  /** Adds a commit to a branch on GitHub, as somebody else would. */
  advance(branch, from = branch) {
    const sha = this.remote("commit-tree", `${from}^{tree}`, "-p", from, "-m", randomBytes(4).toString("hex"));
    this.remote("update-ref", `refs/heads/${branch}`, sha);
    return sha;
  }

  audit(file = this.auditLog) {
    if (!existsSync(file)) return [];
    return readFileSync(file, "utf8")
      .split("\n")
      .filter((line) => line.endsWith("}"))
      .map((line) => JSON.parse(line));
  }

  #arguments(policy, flags) {
    const file = join(this.scratch, `policy-${++this.#policies}.json`);
    writeFileSync(file, JSON.stringify({ audit_log: this.auditLog, ...policy }));
    return [CLI, "serve", "--root", this.root, "--toolsets", "forge", ...(policy ? ["--policy", file] : []), ...flags];
  }

  serve(policy, { flags = [], env = {}, ...client } = {}) {
    const args = this.#arguments(policy, flags);
    return this.connect({ command: process.execPath, args, env: { ...this.env, ...env }, stderr: "pipe" }, client);
  }

  async serveOverHttp(policy) {
    const server = spawn(process.execPath, this.#arguments(policy, ["--http", "0"]), { env: this.env });
    const ended = once(server, "exit");
    clients.push({ close: () => server.kill() && ended });
    const [line] = await once(server.stderr, "data");
    return new URL(String(line).match(/http:\S+/)[0]);
  }

  /** Takes a URL or a command. The agent's `person` answers elicitations, unless `elicitation` is null. */
  async connect(server, { stateless = false, elicitation = {} } = {}) {
    const identity = { name: stateless ? "new-client" : "old-client", version: "1" };
    const capabilities = elicitation ? { elicitation } : {};
    const client = stateless
      ? new StatelessClient(identity, { capabilities, versionNegotiation: { mode: { pin: "2026-07-28" } } })
      : new Client(identity, { capabilities });
    const transports =
      server instanceof URL
        ? [StreamableHTTPClientTransport, StatelessHttpTransport]
        : [StdioClientTransport, StatelessTransport];
    const transport = new transports[Number(stateless)](server);
    const agent = new Agent(this, client, transport);
    if (elicitation) {
      client.setRequestHandler(stateless ? "elicitation/create" : ElicitRequestSchema, ({ params }) => {
        agent.questions.push(params.message);
        return agent.person();
      });
    }
    clients.push(client);
    await client.connect(transport);
    return agent;
  }
}

class Agent {
  questions = [];
  stderr = "";
  person = () => APPROVE;

  constructor(checkout, client, transport) {
    Object.assign(this, { checkout, client, transport });
    transport.stderr?.on("data", (text) => {
      this.stderr += text;
    });
  }

  /** Whatever is asked, the reply is bounded and has no token. */
  async #call(name, args, fails) {
    const { content, isError = false } = await this.client.callTool({ name, arguments: args });
    const [{ text }] = content;
    expect(isError, text).toBe(fails);
    expect(text + this.stderr + JSON.stringify(this.checkout.audit())).not.toContain(TOKEN);
    if (!text.startsWith("{")) expect(text.length).toBeLessThanOrEqual(16_000);
    return text;
  }

  text(name, args = {}) {
    return this.#call(name, args, false);
  }

  async json(name, args) {
    return JSON.parse(await this.text(name, args));
  }

  error(name, args = {}) {
    return this.#call(name, args, true);
  }

  /** Expects that exactly these guards refuse, that this is logged, and that nothing is written to GitHub. */
  async refused(name, args, ...guards) {
    const { checkout } = this;
    const written = () => checkout.github.writes.length + checkout.github.gitRequests.length;
    const [before, lines] = [written(), checkout.audit().length];
    const text = await this.error(name, args);
    const line = checkout.audit().slice(lines).at(-1);
    expect(line, text).toMatchObject({ operation: name, decision: "refused", result: "refused" });
    expect(
      line.checks.filter(({ passed }) => !passed).map((check) => check.name),
      text,
    ).toEqual(guards);
    expect(written()).toBe(before);
    return text;
  }
}

export const check = (head_sha, conclusion, name = "test") => ({
  head_sha,
  name,
  status: conclusion ? "completed" : "in_progress",
  conclusion,
});
export const review = (number, commit_id, state, login = "reviewer") => ({ number, commit_id, state, user: { login } });

/** A job whose steps take ten seconds each, with a log in the runner's form. `steps` are [name, conclusion, lines]. */
export function job(id, run_id, steps, name = "test") {
  const time = (seconds) => new Date(Date.UTC(2020, 0, 1, 0, 0, seconds)).toISOString().replace(".000", "");
  const logOf = ([step, , lines], at) =>
    [`##[group]Run ${step}`, "##[endgroup]", ...lines.flatMap((line) => line.split("\n"))].map(
      (line) => `${time(at * 10 + 1).replace("Z", ".1234567Z")} ${line}\r\n`,
    );
  return {
    id,
    run_id,
    name,
    status: "completed",
    conclusion: steps.some(([, conclusion]) => conclusion === "failure") ? "failure" : "success",
    steps: steps.map(([step, conclusion], at) => ({
      name: step,
      status: "completed",
      conclusion,
      started_at: time(at * 10),
      completed_at: time(at * 10 + 9),
    })),
    log: `\uFEFF${steps.flatMap(logOf).join("")}`,
  };
}
