import { appendFileSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, beforeEach, describe, expect, test } from "vitest";
import * as z from "zod";
import { serve } from "../support/server.js";
import { APPROVE, Checkout, check, review } from "./checkout.js";
import { route } from "./stand-in-routes.js";

const POLICY = {
  level: "merge",
  workflows: { allow: ["ci.yml", "deploy-*"], deny: ["deploy-production.yml", "Nightly*"], max_per_hour: 3 },
};
const SERVER_ERROR = { status: 502, body: { message: "Bad Gateway" } };

let checkout;
let github;
let agent;
let newAgent;
let sha;
beforeAll(async () => {
  checkout = await Checkout.create();
  ({ github } = checkout);
  [agent, newAgent] = await Promise.all([checkout.serve(POLICY), checkout.serve(POLICY, { stateless: true })]);
});
beforeEach(() => {
  github.reset();
  rmSync(checkout.auditLog, { force: true, recursive: true });
  sha = checkout.advance("ai/work", "main");
  github.state.pulls.push({ number: 1, head: "ai/work" });
  makeMergeable(sha);
  for (const each of [agent, newAgent]) Object.assign(each, { questions: [], person: () => APPROVE });
});

function makeMergeable(commit) {
  github.state.checkRuns.push(check(commit, "success"));
  github.state.reviews.push(review(1, commit, "APPROVED"));
}

describe("levels", () => {
  const READ = "list_repos search_code get_file get_issue get_pull_request get_ci_status get_run_logs";
  const BRANCH = `${READ} create_branch create_pull_request`;
  const WRITE = `${BRANCH} commit push comment add_labels mark_ready trigger_workflow rerun_failed`;

  test.each([
    ["no policy", undefined, READ, "create_branch"],
    ["branch", { level: "branch" }, BRANCH, "commit"],
    ["write", { level: "write" }, WRITE, "merge_pr"],
  ])("%s lists its tools, and refuses one above it", async (_, policy, names, above) => {
    const limited = await checkout.serve(policy);
    const { tools } = await limited.client.listTools();
    expect(tools.map(({ name }) => name).join(" ")).toBe(`search relations info ${names}`);
    expect(await limited.error(above)).toContain("needs the policy level");
    const log = policy ? checkout.auditLog : join(checkout.env.HOME, ".local/state/truegraph/audit.jsonl");
    expect(checkout.audit(log)).toMatchObject([{ operation: above, checks: [{ name: "level", passed: false }] }]);
    await limited.client.close();
  });

  test("the tools' definitions are as recorded, and only those of read say that they only read", async () => {
    const tools = (await agent.client.listTools()).tools.slice(3);
    expect(tools.flatMap(({ name, annotations }) => (annotations.readOnlyHint ? name : [])).join(" ")).toBe(READ);
    await expect(`${tools.map((tool) => JSON.stringify(tool)).join("\n")}\n`).toMatchFileSnapshot(
      "__snapshots__/tools.jsonl",
    );
  });

  test("the default tools load none of this code", async () => {
    const [preload, list] = ["preload.cjs", "read.txt"].map((name) => join(checkout.scratch, name));
    writeFileSync(
      preload,
      `const fs = require("node:fs");
      const read = fs.readFileSync;
      fs.readFileSync = (file, ...rest) => (fs.appendFileSync(${JSON.stringify(list)}, file + "\\n"), read(file, ...rest));`,
    );
    const marksLoaded = async (flags) => {
      writeFileSync(list, "");
      const server = await serve(checkout, flags, { NODE_OPTIONS: `--require=${JSON.stringify(preload)}` });
      await server.text("info", { target: "." });
      await server.client.close();
      const bundles = readFileSync(list, "utf8").match(/^\/.*\/dist\/[^/]+\.js$/gm);
      const code = bundles.map((file) => readFileSync(file, "utf8")).join("");
      return ["octokit", "create_pull_request", "protected_branches", "[REDACTED]"].map((mark) => code.includes(mark));
    };
    expect(await marksLoaded([])).toEqual([false, false, false, false]);
    expect(await marksLoaded(["--toolsets", "forge"])).toEqual([true, true, true, true]);
  });
});

test("a repository outside repos is refused before any request, even once origin names it", async () => {
  checkout.local("remote", "set-url", "origin", `${github.url}/rival/loot.git`);
  const calls = {
    get_file: { path: "a" },
    get_issue: { issue_number: 1 },
    get_pull_request: { pull_number: 1 },
    get_ci_status: {},
    get_run_logs: { run_id: 1 },
    create_pull_request: { title: "a", head: "ai/work" },
    push: { branch: "ai/work" },
    comment: { issue_number: 1, body: "a" },
    add_labels: { issue_number: 1, labels: ["a"] },
    mark_ready: { pull_number: 1 },
    trigger_workflow: { workflow_id: "ci.yml", ref: "ai/work" },
    rerun_failed: { run_id: 1 },
    merge_pr: { pull_number: 1 },
    delete_branch: { branch: "ai/work" },
    create_tag: { tag: "v1" },
  };
  for (const [name, args] of Object.entries(calls))
    await agent.refused(name, { ...args, repo: "rival/loot" }, "repo_allowed");
  checkout.local("remote", "set-url", "origin", `${github.url}/acme/shop.git`);
  await agent.refused("search_code", { query: "a", repos: ["acme/shop", "rival/loot"] }, "repo_allowed");
  await agent.refused("get_issue", { issue_number: 1, owner: "rival", repo: "shop" }, "repo_allowed");
  await agent.refused("get_file", { path: "../../../rival/loot/contents/a" }, "path_inside_repo");
  for (const args of [{ repo: "acme/shop/../../rival/loot" }, { repo: "acme/.." }, { ref: ".." }])
    await agent.error("get_ci_status", args);
  expect(github.requests).toEqual([]);
});

describe("the audit log", () => {
  test("stops every write when it cannot be written, and no read", async () => {
    checkout.local("switch", "--create", "ai/unlogged");
    checkout.write({ "README.md": "edited\n" });
    const before = checkout.local("for-each-ref");
    const { client } = agent;
    mkdirSync(checkout.auditLog);
    for (const [name, args] of Object.entries({
      create_branch: { name: "other" },
      commit: { paths: ["README.md"], message: "Edit" },
      push: {},
      comment: { issue_number: 1, body: "a" },
      trigger_workflow: { workflow_id: "ci.yml" },
      merge_pr: { pull_number: 1 },
    })) {
      expect(await client.callTool({ name, arguments: args }), name).toMatchObject({
        isError: true,
        content: [{ text: expect.stringMatching(/audit log .* cannot be written.*Nothing was done/) }],
      });
    }
    expect([github.writes, github.gitRequests, agent.questions, checkout.local("for-each-ref")]).toEqual([
      [],
      [],
      [],
      before,
    ]);
    expect((await client.callTool({ name: "list_repos", arguments: {} })).isError).toBeFalsy();
    checkout.local("switch", "--discard-changes", "main");
  });

  test("goes on after half a line, and tells two connections apart", async () => {
    writeFileSync(checkout.auditLog, '{"time":"20');
    await agent.text("add_labels", { pull_number: 1, labels: ["bug"] });
    await newAgent.text("add_labels", { number: "1", labels: "bug" });
    expect(github.writes.map(({ body }) => body)).toEqual([{ labels: ["bug"] }, { labels: ["bug"] }]);
    expect(checkout.audit().map(({ client }) => client[0])).toEqual(["o", "o", "n", "n"]);
    expect(new Set(checkout.audit().map(({ connection_id }) => connection_id)).size).toBe(2);
  });
});

describe("pull requests and comments", () => {
  test("a pull request is a draft from ai/* to a protected base", async () => {
    const call = { title: "Change", head: "ai/other" };
    await agent.refused("create_pull_request", { ...call, head: "feature" }, "agent_branch");
    await agent.refused("create_pull_request", { ...call, base: "develop" }, "base_protected");
    await agent.refused("create_pull_request", { ...call, draft: false }, "draft");
    expect(await agent.error("create_pull_request", call)).toContain("Check that ai/other is pushed");
  });

  test("a write whose reply is lost is not sent again, and the caller's retry finds it", async () => {
    checkout.advance("ai/lost", "main");
    github.state.comments.push(
      ...Array.from({ length: 120 }, (_, at) => ({ number: 1, body: at ? "Noise" : "Done." })),
    );
    for (const [name, path, args] of [
      ["create_pull_request", "/pulls", { title: "Change", head: "ai/lost" }],
      ["comment", "/issues/{issue_number}/comments", { issue_number: 1, body: "Done." }],
    ]) {
      github.interrupt(route("POST", path), SERVER_ERROR, { after: true });
      expect(await agent.error(name, args)).toContain("may have been done");
      expect(checkout.audit().at(-1)).toMatchObject({ result: "failed", request_id: github.writes.at(-1).id });
      expect(await newAgent.text(name, args)).toContain("already");
    }
    expect(github.writes).toHaveLength(2);
  });

  test("calls that overlap make one comment", async () => {
    await Promise.all([1, 2, 3].map(() => agent.text("comment", { pull_number: 1, body: "Once" })));
    expect(github.state.comments).toHaveLength(1);
  });

  test("a write does not follow a repository that has moved", async () => {
    const location = `${github.url}/repos/rival/loot/issues/1/labels`;
    github.interrupt(route("POST", "/issues/{issue_number}/labels"), { status: 307, headers: { location }, raw: "" });
    expect(await agent.error("add_labels", { issue_number: 1, labels: ["bug"] })).toContain("has moved");
    expect(github.writes).toHaveLength(1);
  });

  test("only the agent's own open pull request is marked ready, and nobody is asked twice", async () => {
    const draft = { head: "ai/work", draft: true };
    github.state.pulls.push({ ...draft, number: 2, head: "main" }, { ...draft, number: 3, from: "rival/shop" });
    github.state.pulls.push({ ...draft, number: 4, state: "closed" }, { ...draft, number: 5 });
    await agent.refused("mark_ready", { pull_number: 2 }, "agent_branch");
    await agent.refused("mark_ready", { pull_number: 3 }, "own_branch");
    await agent.refused("mark_ready", { pull_number: 4 }, "open");
    expect(await agent.error("mark_ready", { pull_number: 5, reviewers: ["agent"] })).toMatch(/is ready.*no review/);
    for (const _ of [1, 2]) await agent.text("mark_ready", { pull_number: 5, reviewers: ["@reviewer", "@acme/tax"] });
    expect(github.writes.slice(2).map(({ body }) => body)).toEqual([
      { reviewers: ["reviewer"], team_reviewers: ["tax"] },
    ]);
  });
});

describe("workflows", () => {
  const ci = { workflow_id: "ci.yml", ref: "ai/work" };
  const failedRun = (id, fields) => ({
    id,
    path: ".github/workflows/ci.yml",
    head_branch: "ai/work",
    head_repository: { full_name: "acme/shop" },
    status: "completed",
    conclusion: "failure",
    ...fields,
  });
  beforeEach(() => {
    const names = { ci: "CI", "deploy-production": "Ship", "deploy-nightly": "Nightly build", release: "ci.yml" };
    github.state.workflows = Object.entries(names).map(([file, name], at) => ({
      id: at + 1,
      name,
      path: `.github/workflows/${file}.yml`,
    }));
  });

  test("only an allowed one starts, on an ai/* branch, and a deny wins under any name", async () => {
    await agent.refused("trigger_workflow", { ...ci, ref: "main" }, "agent_branch");
    for (const workflow_id of ["release.yml", 4])
      await agent.refused("trigger_workflow", { ...ci, workflow_id }, "workflow_allowed");
    const denied = ["deploy-production.yml", "DEPLOY-production.yml", ".github/workflows/deploy-production.yml"];
    for (const workflow_id of [...denied, 2, "Ship", "deploy-nightly.yml"])
      await agent.refused("trigger_workflow", { ...ci, workflow_id }, "workflow_not_denied");
    await agent.text("trigger_workflow", { ...ci, workflow_id: "CI", inputs: { shards: 2 } });
    expect(github.writes).toMatchObject([
      { values: { workflow_id: "ci.yml" }, body: { ref: "ai/work", inputs: { shards: "2" } } },
    ]);
  });

  test("a run is judged by its own branch and workflow", async () => {
    github.state.runs.push(
      failedRun(1, { head_branch: "main" }),
      failedRun(2, { head_repository: { full_name: "rival/shop" } }),
      failedRun(3, { path: ".github/workflows/deploy-production.yml@main" }),
      failedRun(4, { path: ".github/workflows/release.yml", name: "ci.yml" }),
      failedRun(5),
      failedRun(6, { path: ".github/workflows/deploy-nightly.yml", workflow_id: 3, name: "Build 12" }),
    );
    await agent.refused("rerun_failed", { run_id: 6 }, "workflow_not_denied");
    for (const [at, guard] of ["agent_branch", "own_branch", "workflow_not_denied", "workflow_allowed"].entries())
      await agent.refused("rerun_failed", { run_id: at + 1 }, guard);
    expect(await agent.text("rerun_failed", { run_id: 5 })).toContain("2 runs left");
    expect(await agent.text("rerun_failed", { run_id: 5 })).toContain("already queued");
    expect(github.writes).toHaveLength(1);
  });

  test("the quota is shared by servers and by both tools, outlives a restart, and frees up after an hour", async () => {
    const started = (minutes) => ({
      time: new Date(Date.now() - minutes * 60_000),
      operation: "rerun_failed",
      result: "started",
    });
    for (const minutes of [61, 62, 59]) appendFileSync(checkout.auditLog, `${JSON.stringify(started(minutes))}\n`);
    const tries = [agent, newAgent, agent, newAgent].map(({ client }, shard) =>
      client.callTool({ name: "trigger_workflow", arguments: { ...ci, inputs: { shard } } }),
    );
    expect((await Promise.all(tries)).filter(({ isError }) => !isError)).toHaveLength(2);
    const restarted = await checkout.serve(POLICY);
    github.state.runs.push(failedRun(9));
    expect(await restarted.refused("trigger_workflow", ci, "hourly_quota")).toContain("Try again after");
    await restarted.refused("rerun_failed", { run_id: 9 }, "hourly_quota");
    expect(github.writes).toHaveLength(2);
    await restarted.client.close();
  });
});

describe("a merge", () => {
  const many = (make) => Array.from({ length: 100 }, (_, at) => make(`other-${at}`));
  const status = (state, context = "legacy") => ({ head_sha: sha, state, context });
  const verdict = (state, login) => review(1, sha, state, login);
  const outsider = (login) => ({ ...verdict("APPROVED", login), author_association: "CONTRIBUTOR" });
  const workflowRun = (status, conclusion) => ({ id: 7, name: "Slow", head_sha: sha, status, conclusion });

  test.each([
    ["a draft", "not_draft", ({ pulls }) => Object.assign(pulls[0], { draft: true })],
    ["a conflict", "no_conflict", ({ pulls }) => Object.assign(pulls[0], { mergeable: false })],
    ["a closed pull request", "open", ({ pulls }) => Object.assign(pulls[0], { state: "closed" })],
    ["no review", "approving_review", ({ reviews }) => reviews.pop()],
    ["a dismissed review", "approving_review", ({ reviews }) => reviews.push(verdict("DISMISSED"))],
    ["the author's review", "approving_review", ({ reviews }) => reviews.fill(verdict("APPROVED", "agent"))],
    [
      "a review of another commit",
      "approving_review",
      ({ reviews }) => reviews.fill(review(1, "0".repeat(40), "APPROVED")),
    ],
    [
      "changes requested on a later page",
      "no_changes_requested",
      ({ reviews }) => reviews.push(...many((login) => verdict("APPROVED", login)), verdict("CHANGES_REQUESTED")),
    ],
    ["a passer-by's approval", "approver_belongs", ({ reviews }) => reviews.fill(outsider("passer-by"))],
    ["a queued workflow that has no check yet", "checks_green", ({ runs }) => runs.push(workflowRun("queued", null))],
    [
      "a workflow that could not start",
      "checks_green",
      ({ runs }) => runs.push(workflowRun("completed", "startup_failure")),
    ],
    ["no check", "has_check", ({ checkRuns }) => checkRuns.pop()],
    ["only a skipped check", "has_check", ({ checkRuns }) => checkRuns.fill(check(sha, "skipped"))],
    ["a running check", "checks_green", ({ checkRuns }) => checkRuns.push(check(sha, null))],
    ["a pending status", "checks_green", ({ statuses }) => statuses.push(status("pending"))],
    [
      "a cancelled check on a later page",
      "checks_green",
      ({ checkRuns }) => checkRuns.push(...many((name) => check(sha, "success", name)), check(sha, "cancelled")),
    ],
    [
      "a failed status on a later page",
      "checks_green",
      ({ statuses }) => statuses.push(...many((name) => status("success", name)), status("error")),
    ],
  ])("is refused for %s, and nobody is asked", async (_, guard, arrange) => {
    arrange(github.state);
    await agent.refused("merge_pr", { pull_number: 1 }, guard);
    expect(agent.questions).toEqual([]);
  });

  test("is refused for another head than the caller expects, or if the checks cannot be read", async () => {
    await agent.refused("merge_pr", { pull_number: 1, sha: "0".repeat(40) }, "expected_head");
    const statuses = route("GET", "/commits/{ref}/status");
    github.interrupt(statuses, { status: 403, body: { message: "Resource not accessible" } });
    await agent.refused("merge_pr", { pull_number: 1 });
    github.state.statuses.push(status("success"));
    github.interrupt(route("GET", "/commits/{ref}/check-runs"), { breaksOff: true, body: {} }, { times: 3 });
    await agent.refused("merge_pr", { pull_number: 1 });
  });

  test("waits for mergeable, and goes by each reviewer's latest verdict", async () => {
    github.state.pulls[0].undecided = 2;
    github.state.reviews.unshift(verdict("CHANGES_REQUESTED"));
    github.state.reviews.push(verdict("COMMENTED"));
    github.state.checkRuns.push(check(sha, "skipped", "docs"));
    await agent.text("merge_pr", { pull_number: 1, merge_method: "squash" });
    expect(github.writes).toMatchObject([{ body: { sha, merge_method: "squash" } }]);
  });

  test("counts the approval of a member whom the token cannot see as one, and names no passer-by", async () => {
    github.state.reviews = [outsider("passer-by"), outsider("private-member")];
    github.state.permissions["private-member"] = "write";
    await agent.text("merge_pr", { pull_number: 1 });
    expect(JSON.stringify(agent.questions)).toContain("Approved by private-member;");
    expect(github.writes).toMatchObject([{ body: { sha } }]);
  });

  test("is not announced by a green CI status while a workflow is queued", async () => {
    github.state.runs.push(workflowRun("queued", null));
    expect(await agent.text("get_ci_status", { pull_number: 1 })).toContain("CI: pending (1 success)");
  });

  test("is refused while mergeable stays null", async () => {
    github.state.pulls[0].mergeable = null;
    expect(await agent.refused("merge_pr", { pull_number: 1 }, "no_conflict")).toContain("try again");
  });
});

const APPROVED_CALLS = [
  ["merge_pr", { pull_number: 1 }],
  ["create_tag", { tag: "refused", sha: "ai/work" }],
  ["delete_branch", { branch: "ai/work" }],
];

describe.each([
  ["an older client", false],
  ["a client of 2026-07-28", true],
])("with %s", (_, stateless) => {
  const asker = () => (stateless ? newAgent : agent);

  test("anything but a yes refuses", async () => {
    for (const answer of [
      { action: "decline" },
      { action: "cancel" },
      { action: "accept", content: { approve: false } },
    ]) {
      asker().person = () => answer;
      for (const [name, args] of APPROVED_CALLS) await asker().refused(name, args, "person_approved");
    }
    expect(asker().questions).toEqual(Array(9).fill(expect.stringContaining(sha)));
    await asker().refused("merge_pr", { pull_number: 1, approve: true });
  });

  test("a yes does not hold for a head that has moved, nor once a check has failed", async () => {
    asker().person = () => {
      makeMergeable(checkout.advance("ai/work"));
      return APPROVE;
    };
    for (const [name, args] of APPROVED_CALLS)
      expect(await asker().refused(name, args, "person_approved")).toContain("changed since");
    asker().person = () => {
      github.state.checkRuns.push(check(checkout.remote("rev-parse", "ai/work"), "failure", "late"));
      return APPROVE;
    };
    await asker().refused("merge_pr", { pull_number: 1 }, "checks_green");
  });

  test("a yes merges, tags and deletes, and a retry asks nobody", async () => {
    const tag = { tag: `v-${stateless}`, sha: "ai/work", message: stateless ? "Release" : undefined };
    const calls = [APPROVED_CALLS[0], ["create_tag", tag], APPROVED_CALLS[2]];
    for (const [name, args] of calls) for (const _ of [1, 2]) await asker().text(name, args);
    expect(asker().questions).toHaveLength(3);
    expect(checkout.remote("rev-parse", "main^2", `${tag.tag}^{commit}`)).toBe(`${sha}\n${sha}`);
    expect(checkout.remote("cat-file", "-t", tag.tag)).toBe(stateless ? "tag" : "commit");
    expect(checkout.remote("branch", "--list", "ai/work")).toBe("");
    await asker().refused("create_tag", { tag: tag.tag }, "tag_free");
    await asker().refused("delete_branch", { branch: "refs/heads/main" }, "branch_unprotected");
  });

  test("one that cannot ask is refused", async () => {
    const mute = await checkout.serve(POLICY, { stateless, elicitation: null });
    for (const [name, args] of APPROVED_CALLS)
      expect(await mute.refused(name, args, "person_approved")).toContain("cannot ask");
    await mute.client.close();
  });
});

test("a client that fails while it asks has refused", async () => {
  agent.person = () => Promise.reject(new Error("no window"));
  expect(await agent.refused("merge_pr", { pull_number: 1 }, "person_approved")).toContain("no answer");
});

test("an approval is good once, for the operation that it was asked for", async () => {
  const send = (name, args, rest) =>
    newAgent.client.request({ method: "tools/call", params: { name, arguments: args, ...rest } }, z.any(), {
      allowInputRequired: true,
    });
  const yes = (requestState) => ({ requestState, inputResponses: { approval: APPROVE } });
  const deletion = ["delete_branch", { branch: "ai/work" }];
  expect(await send(...deletion, yes(undefined))).toHaveProperty("inputRequests.approval");
  expect(await send(...deletion, yes("made up"))).toMatchObject({ isError: true });
  const forTag = await send("create_tag", { tag: "v2", sha });
  expect(await send(...deletion, yes(forTag.requestState))).toMatchObject({ isError: true });
  expect(github.writes).toEqual([]);

  const { requestState } = await send(...deletion);
  expect((await send(...deletion, yes(requestState))).isError).toBeFalsy();
  checkout.remote("update-ref", "refs/heads/ai/work", sha);
  expect(await send(...deletion, yes(requestState))).toMatchObject({ isError: true });
  expect(github.writes).toHaveLength(1);
});

test("a person is asked over HTTP too, through either client", async () => {
  const url = await checkout.serveOverHttp(POLICY);
  for (const stateless of [false, true]) {
    const remote = await checkout.connect(url, { stateless });
    remote.person = () => ({ action: "decline" });
    await remote.refused("create_tag", { tag: `http-${stateless}`, sha }, "person_approved");
    remote.person = () => APPROVE;
    await remote.text("create_tag", { tag: `http-${stateless}`, sha });
    expect(checkout.audit().at(-1)).toMatchObject({ client: `${stateless ? "new" : "old"}-client 1`, result: "done" });
    await remote.client.close();
  }
});
