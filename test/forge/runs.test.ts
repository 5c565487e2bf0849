import { rmSync, writeFileSync } from "node:fs";
import { beforeAll, beforeEach, describe, expect, test } from "vitest";
import { Checkout, check, review } from "./checkout.js";
import { route } from "./stand-in-routes.js";

const POLICY = { level: "merge", workflows: { allow: ["ci.yml"] } };
const SERVER_ERROR = { status: 502, body: { message: "Bad Gateway" } };

let checkout;
let github;
let agent;
let otherAgent;
let sha;
beforeAll(async () => {
  checkout = await Checkout.create();
  ({ github } = checkout);
  const options = { flags: ["--format", "json"] };
  [agent, otherAgent] = await Promise.all([checkout.serve(POLICY, options), checkout.serve(POLICY, options)]);
});
beforeEach(() => {
  github.reset();
  rmSync(checkout.auditLog, { force: true });
  sha = checkout.advance("ai/work", "main");
});

const minute = (count) => new Date(Date.UTC(2020, 0, 1, 0, count)).toISOString();
/** Run N has the check suite N, and starts in minute 10 N. */
const run = (id, conclusion, fields) => ({
  id,
  check_suite_id: id,
  path: ".github/workflows/ci.yml",
  event: "pull_request",
  head_branch: "ai/work",
  head_repository: { full_name: "acme/shop" },
  head_sha: sha,
  run_started_at: minute(id * 10),
  status: conclusion ? "completed" : "queued",
  conclusion,
  ...fields,
});

describe("a failed check", () => {
  const jobOf = (suite, conclusion, name = "test", started = suite * 10 + 1) => ({
    ...check(sha, conclusion, name),
    id: started,
    started_at: minute(started),
    app: { id: 1, slug: "github-actions" },
    check_suite: { id: suite },
  });
  const ofApp = (id, ...rest) => ({ ...jobOf(...rest), app: { id, slug: `app-${id}` } });
  const twoRuns = (fields) => ({
    runs: [run(2, "success", fields), run(1, "failure")],
    checkRuns: [jobOf(2, "success"), jobOf(1, "failure")],
  });

  test.each([
    ["a later run of its workflow", "success", () => twoRuns()],
    ["a run of another workflow", "failure", () => twoRuns({ workflow_id: 2, path: ".github/workflows/b.yml" })],
    ["a run for another event", "failure", () => twoRuns({ event: "push" })],
    ["a run on another branch", "failure", () => twoRuns({ head_branch: "ai/copy" })],
    ["a job whose workflow is not known", "failure", () => ({ ...twoRuns(), runs: [] })],
    ["an earlier success", "failure", () => twoRuns({ run_started_at: minute(0) })],
    [
      "a later run that skipped it",
      "failure",
      () => ({ ...twoRuns(), checkRuns: [jobOf(1, "failure"), jobOf(2, "skipped"), jobOf(2, "success", "lint")] }),
    ],
    [
      "a later run that has no job yet",
      "pending",
      () => ({ runs: [run(1, "failure"), run(2, null)], checkRuns: [jobOf(1, "failure"), ofApp(7, 3, "success")] }),
    ],
    [
      "a later run that was cancelled before it had a job",
      "failure",
      () => ({ runs: [run(1, "failure"), run(2, "cancelled")], checkRuns: [jobOf(1, "failure")] }),
    ],
    [
      "the run that cancelled its matrix",
      "success",
      () => ({
        runs: [run(1, "cancelled"), run(2, "success")],
        checkRuns: [jobOf(1, "cancelled", "test", 25), jobOf(2, "success", "test (20)")],
      }),
    ],
    [
      "a rerun",
      "success",
      () => ({
        runs: [run(1, "success", { run_started_at: minute(30) })],
        checkRuns: [jobOf(1, "failure"), jobOf(1, "success", "test", 31)],
      }),
    ],
    [
      "the rerun of an earlier run",
      "success",
      () => ({
        runs: [run(1, "success", { run_started_at: minute(30) }), run(2, "failure")],
        checkRuns: [jobOf(2, "failure"), jobOf(1, "success", "test", 31)],
      }),
    ],
    [
      "a job of its name in the same attempt",
      "failure",
      () => ({ runs: [run(1, "failure")], checkRuns: [jobOf(1, "failure"), jobOf(1, "success", "test", 15)] }),
    ],
    ["its app's later check", "success", () => ({ checkRuns: [ofApp(7, 2, "success"), ofApp(7, 1, "failure")] })],
    ["its app's running check", "pending", () => ({ checkRuns: [ofApp(7, 1, "failure"), ofApp(7, 2, null)] })],
    ["another app's check", "failure", () => ({ checkRuns: [ofApp(7, 1, "failure"), ofApp(8, 2, "success")] })],
    [
      "a status of its name",
      "failure",
      () => ({ checkRuns: [ofApp(7, 1, "failure")], statuses: [{ head_sha: sha, context: "test", state: "success" }] }),
    ],
  ])("beside %s makes CI %s, for a merge too", async (_, state, arrange) => {
    const pulls = [{ number: 1, head: "ai/work" }];
    Object.assign(github.state, { pulls, reviews: [review(1, sha, "APPROVED")] }, arrange());
    expect(await agent.json("get_ci_status", { pull_number: 1 })).toMatchObject({ state });
    if (state === "success") expect(await agent.json("merge_pr", { pull_number: 1 })).toMatchObject({ merged: true });
    else await agent.refused("merge_pr", { pull_number: 1 }, "checks_green");
  });
});

describe("a repeated call", () => {
  const DISPATCH = route("POST", "/actions/workflows/{workflow_id}/dispatches");
  const ci = { workflow_id: "ci.yml", ref: "ai/work" };
  const trigger = (fields, caller = agent) => caller.json("trigger_workflow", { ...ci, ...fields });
  const finishRuns = () => {
    for (const each of github.state.runs) Object.assign(each, { status: "completed", conclusion: "failure" });
  };
  function passMinutes(count) {
    const aged = checkout.audit().map((line) => ({ ...line, time: new Date(Date.parse(line.time) - count * 60_000) }));
    writeFileSync(checkout.auditLog, aged.map((line) => `${JSON.stringify(line)}\n`).join(""));
  }

  test("finds the run whose reply was lost, from another server too", async () => {
    github.state.runs.push(run(1, "success", { event: "workflow_dispatch" }));
    github.interrupt(DISPATCH, SERVER_ERROR, { after: true });
    await agent.error("trigger_workflow", ci);
    expect(await trigger({}, otherAgent)).toMatchObject({ started: false, run_id: 2, status: "queued" });
    expect(github.writes).toHaveLength(1);
  });

  test("starts no run while the first may yet be listed, and takes no other call's run for it", async () => {
    github.interrupt(DISPATCH, SERVER_ERROR);
    await agent.error("trigger_workflow", ci);
    await trigger({ inputs: ["a=1"] });
    expect(await agent.refused("trigger_workflow", ci, "no_run_in_doubt")).toContain("Repeat this after");
    passMinutes(3);
    expect(await trigger()).toMatchObject({ started: true });
  });

  test("starts the run that GitHub turned down", async () => {
    github.interrupt(DISPATCH, { status: 403, body: { message: "Resource not accessible" } });
    await agent.error("trigger_workflow", ci);
    expect(await trigger()).toMatchObject({ started: true });
  });

  test("starts nothing when calls overlap, nor before GitHub lists the run", async () => {
    github.interrupt(DISPATCH, { status: 204 });
    const replies = await Promise.all([agent, otherAgent, agent].map((caller) => trigger({}, caller)));
    expect(replies.filter(({ started }) => started)).toHaveLength(1);
    expect(github.writes).toHaveLength(1);
  });

  test("is a new one with other inputs, on a new commit, or when its run has ended and is old", async () => {
    const inputs = ["a=1", "b=x=y"];
    await trigger({ inputs });
    expect(await trigger({ inputs: ["a=2"] })).toMatchObject({ started: true });
    expect(await trigger({ inputs: { b: "x=y", a: 1 } })).toMatchObject({ started: false, run_id: 1 });
    passMinutes(11);
    expect(await trigger({ inputs })).toMatchObject({ started: false });
    finishRuns();
    expect(await trigger({ inputs })).toMatchObject({ started: true });
    finishRuns();
    expect(await trigger({ inputs })).toMatchObject({ started: false, run_id: 3, status: "failure" });
    checkout.advance("ai/work");
    expect(await trigger({ inputs })).toMatchObject({ started: true });
    expect(github.writes[0].body.inputs).toEqual({ a: "1", b: "x=y" });
    expect(JSON.stringify(checkout.audit())).not.toContain("x=y");
  });

  test("reports a rerun whose reply was lost, and the next one runs it again", async () => {
    github.state.runs.push(run(1, "failure"));
    github.interrupt(route("POST", "/actions/runs/{run_id}/rerun-failed-jobs"), SERVER_ERROR, { after: true });
    await agent.error("rerun_failed", { run_id: 1 });
    finishRuns();
    expect(await agent.json("rerun_failed", { run_id: 1 })).toMatchObject({ started: false });
    expect(await agent.json("rerun_failed", { run_id: 1 })).toMatchObject({ started: true });
  });

  test.each([[["a"]], [["=1"]], [["a=1", "a=2"]], [[1]], [{ a: { b: 1 } }], [{ a: null }], [{ "a=b": 1 }], [7]])(
    "is refused for the inputs %j",
    async (inputs) => expect(await agent.refused("trigger_workflow", { ...ci, inputs })).toContain("inputs"),
  );
});
