import { expect, test } from "vitest";
import { describedOperation } from "./api-description.js";
import { APPROVE, Checkout, check, job, review } from "./checkout.js";
import { fakeSecret } from "./fake-secrets.js";
import { route } from "./stand-in-routes.js";

test("the description finds fault with a wrong request and a wrong reply", () => {
  const create = describedOperation(route("POST", "/pulls"));
  const place = { owner: "acme", repo: "shop" };
  expect(create.requestFaults(place, { head: "a", base: "b" })).toEqual([]);
  expect(create.requestFaults({ ...place, colour: "red" }, { head: "a", force: true })).toHaveLength(3);
  expect(create.replyFaults(201, create.complete(201, { number: 1 }))).toEqual([]);
  expect(create.replyFaults(201, create.complete(201, { number: "one" }))).toHaveLength(1);
  expect(create.replyFaults(200, {})).toHaveLength(1);
});

test("a change goes from a search to an approved merge", async () => {
  const checkout = await Checkout.create();
  const { state } = checkout.github;
  const agent = await checkout.serve({ level: "merge" });
  const main = checkout.local("rev-parse", "main");
  state.issues.push({ number: 7, state: "open", title: "The rate is wrong", body: "It is 21% now." });
  state.code.push({ repo: "acme/shop", path: "src/tax.ts", sha: main, fragment: "return net * 0.2;" });

  expect(await agent.text("search_code", { query: "vat" })).toContain(`/acme/shop/blob/${main}/src/tax.ts`);
  expect(await agent.text("create_branch", { name: "Fix the VAT rate!" })).toContain("ai/fix-the-vat-rate");
  const edit = async (rate, message) => {
    checkout.write({ "src/tax.ts": checkout.read("src/tax.ts").replace(/0\.\d+/, rate) });
    await agent.text("commit", { paths: ["src/tax.ts"], message });
    await agent.text("push");
    expect(checkout.remote("rev-parse", "ai/fix-the-vat-rate")).toBe(checkout.local("rev-parse", "HEAD"));
    return checkout.local("rev-parse", "HEAD");
  };
  const broken = await edit("0.12", "Raise the rate");
  expect(checkout.local("status", "--short", "--branch")).toBe("## ai/fix-the-vat-rate...origin/ai/fix-the-vat-rate");

  const opening = { title: "Raise the VAT rate", body: "Fixes #7" };
  expect(await agent.text("create_pull_request", opening)).toContain("Opened draft pull request #100");
  expect(await agent.text("create_pull_request", opening)).toContain("already open");
  expect(state.pulls).toMatchObject([
    { draft: true, base: "main", body: expect.stringMatching(/AI assistance.*Fixes #7/s) },
  ]);

  const password = fakeSecret();
  state.checkRuns.push(check(broken, "failure"));
  state.runs.push({ id: 51, name: "CI", head_sha: broken, status: "completed", conclusion: "failure" });
  state.jobs.push(
    job(61, 51, [
      ["npm ci", "success", [`DB_PASSWORD=${password}`]],
      ["npm test", "failure", ["expected 121, got 112", "##[error]Process completed with exit code 1."]],
    ]),
  );
  expect(await agent.text("get_ci_status")).toMatch(/CI: failure.*run_id 51/s);
  const logs = await agent.text("get_run_logs", { run_id: 51 });
  expect(logs).toMatch(/in step "npm test".*expected 121, got 112.*DB_PASSWORD=\[REDACTED\]/s);
  expect(logs).not.toContain(password);

  const fixed = await edit("0.21", "Mend the rate");
  state.checkRuns.push(check(fixed, "success"));
  expect(await agent.text("get_ci_status", { pull_number: 100 })).toContain("CI: success");
  await agent.refused("merge_pr", { pull_number: 100 }, "not_draft", "approving_review");
  await agent.text("mark_ready", { pull_number: 100, reviewers: ["reviewer"] });
  expect(state.pulls).toMatchObject([{ draft: false, requested_reviewers: [{ login: "reviewer" }] }]);
  await agent.refused("merge_pr", { pull_number: 100 }, "approving_review");
  expect(agent.questions).toEqual([]);

  state.reviews.push(review(100, fixed, "APPROVED"));
  const summary = await agent.text("get_pull_request", { pull_number: 100 });
  for (const part of [
    "approved by: reviewer",
    "CI: success",
    "It is 21% now.",
    "+  return net * 0.21;",
    "1. maintainer <",
  ])
    expect(summary).toContain(part);
  expect(summary).toMatch(/^impact .*#vat.*src\/cart\.ts\n #total.*test\/cart\.test\.ts/ms);
  agent.person = () => ({ action: "decline" });
  await agent.refused("merge_pr", { pull_number: 100 }, "person_approved");
  agent.person = () => APPROVE;
  expect(await agent.text("merge_pr", { pull_number: 100 })).toContain("Merged pull request #100");
  expect(agent.questions[1]).toContain(fixed);
  expect(checkout.remote("show", "main:src/tax.ts")).toContain("0.21");
  expect(await agent.text("merge_pr", { pull_number: 100 })).toContain("already merged");

  const lines = checkout.audit();
  expect(lines.map(({ operation, result }) => `${operation} ${result}`).join(", ")).toBe(
    [
      "create_branch started, create_branch done, commit started, commit done, push started, push done",
      "create_pull_request started, create_pull_request done, create_pull_request unchanged",
      "commit started, commit done, push started, push done",
      "merge_pr refused, mark_ready started, mark_ready done, mark_ready started, mark_ready done, merge_pr refused",
      "merge_pr asked, merge_pr refused, merge_pr asked, merge_pr started, merge_pr done, merge_pr unchanged",
    ].join(", "),
  );
  expect(lines.at(-2)).toEqual({
    version: 1,
    time: expect.stringMatching(/^\d{4}-.*Z$/),
    principal: "agent",
    client: "old-client 1",
    connection_id: lines[0].connection_id,
    call_id: lines.at(-3).call_id,
    operation: "merge_pr",
    target: "acme/shop#100",
    commit: fixed,
    checks: expect.arrayContaining(["checks_green", "person_approved"].map((name) => ({ name, passed: true }))),
    decision: "allowed",
    result: "done",
    detail: null,
    request_id: checkout.github.writes.at(-1).id,
  });
});
