import { execFileSync } from "node:child_process";
import { existsSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { beforeAll, beforeEach, describe, expect, test } from "vitest";
import { agentBranchName } from "../../src/forge/checkout/branches.js";
import { descendantsOf } from "../support/server.js";
import { Checkout, TOKEN } from "./checkout.js";
import { fakePrivateKey } from "./fake-secrets.js";

let checkout;
let agent;
let config;
let branches = 0;
let branch;
beforeAll(async () => {
  checkout = await Checkout.create();
  config = checkout.read(".git/config");
  const policy = { level: "write", protected_branches: ["main", "ai/kept*"] };
  agent = await checkout.serve(policy, { flags: ["--no-watch"], env: { GH_TOKEN: TOKEN } });
});
beforeEach(() => {
  checkout.write({ ".git/config": config, ".git/hooks": null });
  checkout.github.reset();
  branch = `ai/work-${++branches}`;
  checkout.local("switch", "--discard-changes", "--create", branch, "main");
  checkout.local("clean", "-dfx", "--exclude=.truegraph");
});

const status = () => checkout.local("status", "--short");
const head = () => checkout.local("rev-parse", "HEAD");

/** A program that leaves a mark if it is run. */
function tripwire(path = join(checkout.scratch, "tripwire")) {
  const mark = join(checkout.scratch, "tripped");
  writeFileSync(path, `#!/bin/sh\necho "$0 $*" >> '${mark}'\n`, { mode: 0o755 });
  return { path, marks: () => (existsSync(mark) ? readFileSync(mark, "utf8") : "") };
}

function plantHooks() {
  checkout.write({ ".git/hooks/README": "" });
  for (const name of [
    "pre-commit",
    "post-commit",
    "post-checkout",
    "pre-push",
    "reference-transaction",
    "post-index-change",
  ])
    tripwire(checkout.path(`.git/hooks/${name}`));
}

describe("create_branch", () => {
  test.each([
    ["Fix: the Café's VAT!", "ai/fix-the-cafe-s-vat"],
    ["ai/fix-login", "ai/fix-login"],
    ["AI/feature/JIRA_12", "ai/feature-jira-12"],
    ["--force ../main.lock", "ai/force-main-lock"],
    ["세금 수정 2", "ai/세금-수정-2"],
    ["word ".repeat(40), `ai/${"word-".repeat(11)}word`],
  ])("spells %j as %s", (name, expected) => {
    expect(agentBranchName(name)).toBe(expected);
    expect(agentBranchName(expected)).toBe(expected);
  });

  test("keeps uncommitted work, and a second call neither makes nor moves a branch", async () => {
    checkout.write({ "README.md": "edited\n", "new.txt": "new\n" });
    checkout.local("add", "new.txt");
    expect(await agent.text("create_branch", { name: "Twice", base: "main" })).toContain("Created ai/twice");
    expect(status()).toBe(" M README.md\nA  new.txt");
    checkout.local("commit", "--message=Work");
    const tip = head();
    checkout.local("switch", "main");
    expect(await agent.text("create_branch", { name: "twice", base: "main" })).toContain("already existed");
    expect([checkout.local("branch", "--show-current"), head(), status()]).toEqual(["ai/twice", tip, " M README.md"]);
  });

  test("does nothing where the base would overwrite work, even an ignored file", async () => {
    checkout.write({ "README.md": "theirs\n", "ignored.txt": "theirs\n" });
    checkout.local("add", "--force", "README.md", "ignored.txt");
    checkout.local("commit", "--message=Theirs");
    checkout.local("switch", "main");
    for (const path of ["ignored.txt", "README.md"]) {
      checkout.write({ [path]: "mine\n" });
      expect(await agent.error("create_branch", { name: "clash", base: branch })).toMatch(/untouched/);
      expect([checkout.read(path), checkout.local("branch", "--list", "ai/clash")]).toEqual(["mine\n", ""]);
    }
  });

  test("turns down a bad name or base", async () => {
    expect(await agent.refused("create_branch", { name: "?!" })).toContain("needs a letter");
    expect(await agent.refused("create_branch", { name: "a", base: "--orphan" })).toContain("not a valid revision");
    expect(await agent.refused("create_branch", { name: "a", base: "nowhere" })).toContain("Unknown revision");
    await agent.refused("create_branch", { name: "kept" }, "branch_unprotected");
  });
});

describe("commit", () => {
  test("takes the named paths only, leaves other work as it was, and is not made twice", async () => {
    checkout.write({ "README.md": "staged\n", "src/tax.ts": null, "-n *.txt": "a\n", "-n other.txt": "b\n" });
    checkout.local("add", "README.md");
    checkout.write({ "README.md": "and edited\n", "docs/é.md": "c\n" });
    const call = { paths: ["src/tax.ts", "-n *.txt", checkout.path("docs")], message: "--amend\n\n# Why\n\nRefs: 7" };
    await agent.text("commit", call);
    const made = head();
    expect(checkout.local("-c", "core.quotePath=false", "show", "--format=", "--name-status")).toBe(
      "A\t-n *.txt\nA\tdocs/é.md\nD\tsrc/tax.ts",
    );
    expect(checkout.local("log", "-1", "--format=%s|%(trailers)")).toBe(
      "--amend|Refs: 7\nAI-Assisted-By: old-client 1 (through truegraph)",
    );
    expect([status(), checkout.local("show", ":README.md")]).toEqual(['MM README.md\n?? "-n other.txt"', "staged"]);
    expect(await agent.text("commit", call)).toContain(`Already committed as ${made}`);
    expect(await agent.error("commit", { paths: ["src/cart.ts"], message: "Other" })).toContain("Nothing to commit");
    expect(checkout.local("rev-list", "main..HEAD")).toBe(made);
  });

  test("takes a tracked file from an ignored folder, and a folder that replaced a file", async () => {
    checkout.write({ ".gitignore": "src/\n", "src/tax.ts": "edited\n", "src/new.ts": "", "README.md": null });
    checkout.write({ "README.md/index.md": "moved\n" });
    await agent.refused("commit", { paths: ["src/tax.ts", "src/new.ts"], message: "Edit" });
    await agent.text("commit", { paths: ["src/tax.ts", "README.md"], message: "Edit" });
    expect(checkout.local("show", "--format=", "--name-status")).toBe(
      "D\tREADME.md\nA\tREADME.md/index.md\nM\tsrc/tax.ts",
    );
  });

  test.each(["skip-worktree", "assume-unchanged"])("takes a file marked %s only by its own name", async (mark) => {
    checkout.local("update-index", `--${mark}`, "src/tax.ts");
    checkout.write({ "src/tax.ts": "private\n", "src/cart.ts": "edited\n" });
    expect(await agent.text("commit", { paths: ["src"], message: "Edit" })).toMatch(/files 1:\nsrc\/cart\.ts$/);
    expect(checkout.read("src/tax.ts")).toBe("private\n");
    expect(await agent.text("commit", { paths: ["src/tax.ts"], message: "Share" })).toMatch(/\nsrc\/tax\.ts$/);
    checkout.local("update-index", `--no-${mark}`, "src/tax.ts");
    expect(status()).toBe("");
  });

  test("is refused off an ai/* branch", async () => {
    checkout.write({ "README.md": "edited\n" });
    const call = { paths: ["README.md"], message: "Edit" };
    for (const place of [["main"], ["--detach"], ["--create", "air"]]) {
      checkout.local("switch", ...place);
      await agent.refused("commit", call, "agent_branch");
    }
    checkout.local("symbolic-ref", "refs/heads/ai/alias", "refs/heads/main");
    checkout.local("symbolic-ref", "HEAD", "refs/heads/ai/alias");
    await agent.refused("commit", call, "agent_branch");
    checkout.local("switch", "--create", "ai/kept-safe");
    await agent.refused("commit", call, "branch_unprotected");
  });

  test("takes a sample of an environment file", async () => {
    checkout.write({ ".env.example": "DATABASE_URL=postgres://app:password@localhost/app\n" });
    await agent.text("commit", { paths: [".env.example"], message: "Add a sample" });
    expect(checkout.local("show", "--name-only", "--format=")).toContain(".env.example");
  });

  test("is refused whole for one bad path", async () => {
    checkout.write({
      "README.md": "edited\n",
      "config/.env.local": "A=1\n",
      ".npmrc": "",
      "ignored.txt": "",
      "../outside.txt": "",
    });
    checkout.write({ "notes.txt": fakePrivateKey(), "src/token.ts": `export default "${TOKEN}";\n` });
    symlinkSync(checkout.scratch, checkout.path("way-out"));
    const [before, tip] = [status(), head()];
    for (const [path, ...guard] of [
      ["../outside.txt", "paths_inside_project"],
      ["way-out/outside.txt", "paths_inside_project"],
      ["way-out", "paths_inside_project"],
      [".git/config", "paths_inside_project"],
      [".", "paths_named"],
      ["config/.env.local", "no_secret_files"],
      ["config", "no_secret_files"],
      [".npmrc", "no_secret_files"],
      ["notes.txt", "no_secret_files"],
      ["src/token.ts", "no_secret_files"],
      ["ignored.txt"],
      ["missing.txt"],
      ["*.md"],
      ["README.md\0."],
    ])
      await agent.refused("commit", { paths: ["README.md", path], message: "Edit" }, ...guard);
    expect([status(), head()]).toEqual([before, tip]);
  });

  test.each([
    ["MERGE_HEAD", "nothing_unfinished"],
    ["index.lock", "index_free"],
  ])("is refused while git has a %s", async (file, guard) => {
    checkout.write({ "README.md": "edited\n", [`.git/${file}`]: `${head()}\n` });
    await agent.refused("commit", { paths: ["README.md"], message: "Edit" }, guard);
    rmSync(checkout.path(`.git/${file}`));
  });

  test("and create_branch run nothing that the checkout names", async () => {
    const { path, marks } = tripwire();
    checkout.write({ ".gitattributes": "* filter=odd\n", "README.md": "edited\n" });
    for (const key of ["filter.odd.clean", "filter.odd.smudge", "core.fsmonitor", "gpg.program", "trailer.x.cmd"])
      checkout.local("config", key, path);
    plantHooks();
    await agent.text("commit", { paths: ["README.md"], message: "Edit" });
    await agent.text("create_branch", { name: "quiet", base: "main" });
    checkout.write({ "README.md": "signed\n", ".git/config": `${checkout.read(".git/config")}[commit]\ngpgSign\n` });
    await agent.error("commit", { paths: ["README.md"], message: "Signed" });
    expect(marks()).toBe("");
  });

  test("and create_branch need no token and no remote", async () => {
    checkout.local("remote", "remove", "origin");
    const offline = await checkout.serve(
      { level: "write" },
      { env: { GITHUB_TOKEN: "" }, flags: ["--format", "json"] },
    );
    checkout.write({ "README.md": "offline\n" });
    expect(await offline.json("create_branch", { name: "offline" })).toMatchObject({
      branch: "ai/offline",
      created: true,
    });
    const made = await offline.json("commit", { paths: "README.md", message: "Edit" });
    expect(made).toMatchObject({ commit: head(), files: ["README.md"] });
    expect(checkout.audit().at(-1)).toMatchObject({ principal: expect.stringMatching(/^local:./), commit: head() });
    expect(await offline.refused("push", {})).toContain("no remote named origin");
    expect(await offline.refused("get_issue", { issue_number: 1 }, "repo_allowed")).toContain("set repos");
    expect(checkout.github.requests).toEqual([]);
    await offline.client.close();
  });
});

describe("push", () => {
  test("is refused for any other branch, and has no way to force", async () => {
    await agent.refused("push", { branch: "main" }, "agent_branch");
    await agent.refused("push", { branch: "ai/kept-safe" }, "branch_unprotected");
    await agent.refused("push", { branch: `+${branch}` }, "agent_branch");
    await agent.refused("push", { branch: `${branch}:main` });
    await agent.refused("push", { force: true });
    await agent.text("push");
    expect(await agent.text("push")).toContain("already has");
    const theirs = checkout.advance(branch);
    checkout.local("commit", "--allow-empty", "--message=Mine");
    checkout.local("config", "remote.origin.push", "+refs/heads/*:refs/heads/*");
    expect(await agent.error("push")).toContain("never forced");
    expect(checkout.remote("rev-parse", branch)).toBe(theirs);
    expect(checkout.audit().at(-1)).toMatchObject({ operation: "push", decision: "allowed", result: "failed" });
  });

  test("is refused where the checkout's config sends it elsewhere", async () => {
    const { url, storage } = checkout.github;
    for (const [lines, guard] of [
      [`[remote "origin"]\npushurl = ${url}/rival/loot.git`, "repo_allowed"],
      [`[url "${url}/rival/"]\npushInsteadOf = ${url}/acme/`, "repo_allowed"],
      [`[url "${storage.url}"]\ninsteadOf = ${url}`, "destination_on_github"],
      ['[remote "origin"]\npushurl = ext::true', "destination_on_github"],
      [`[remote "origin"]\nurl = ${url}/acme/shop`, "one_destination"],
      [`[remote "origin"]\npushurl = ${checkout.bare}`, "destination_unchanged"],
    ]) {
      checkout.write({ ".git/config": `${config}${lines}\n` });
      await agent.refused("push", {}, guard);
    }
    checkout.write({ ".git/config": `${config}[remote "origin"]\npushurl = ${url}/rival/loot.git\n` });
    await agent.refused("push", { repo: "acme/shop" }, "destination_is_repo");
    expect(checkout.github.downloads).toEqual([]);
  });

  test("sends one branch, heeds none of the checkout's programs, and shows the token to no process", async () => {
    const { path, marks } = tripwire();
    checkout.local("tag", "--annotate", "--message=Release", "v1");
    checkout.local("config", "--global", "credential.helper", path);
    const settings = {
      "push.followTags": "true",
      "remote.origin.mirror": "true",
      "credential.helper": path,
      "http.proxy": checkout.github.storage.url,
    };
    for (const setting of Object.entries(settings)) checkout.local("config", ...setting);
    plantHooks();
    const before = checkout.remote("for-each-ref", "--format=%(refname)").split("\n");
    let processes = "";
    checkout.github.onGitRequest = () => {
      const pids = descendantsOf(agent.transport.pid).map(({ pid }) => pid);
      processes += execFileSync("ps", ["eww", "-p", pids.join(",")]);
    };
    await agent.text("search", { query: "vat" });
    await agent.text("push");
    checkout.github.onGitRequest = undefined;
    expect(checkout.remote("for-each-ref", "--format=%(refname)").split("\n")).toEqual(
      [...before, `refs/heads/${branch}`].sort(),
    );
    expect(processes).toMatch(/git.* push .*HOME=/);
    expect(processes).not.toContain(TOKEN);
    expect([marks(), checkout.github.downloads]).toEqual(["", []]);
  });

  test("is refused while origin lacks a commit with a Git LFS file, even one that was deleted since", async () => {
    const pointer = `version https://git-lfs.github.com/spec/v1\noid sha256:${"a".repeat(64)}\nsize 12345\n`;
    const commit = (files) => {
      checkout.write(files);
      checkout.local("add", "--all", "--", ...Object.keys(files));
      checkout.local("commit", "--message=Change");
    };
    commit({ "art/my lögo.psd": pointer, "about.md": `A pointer looks like this:\n${pointer}`, "é.txt": "é\n" });
    commit({ "art/my lögo.psd": null });
    expect(await agent.error("push")).toContain("in Git LFS (art/my lögo.psd)");
    expect(checkout.audit().at(-1).checks.at(-1)).toEqual({ name: "no_new_lfs_objects", passed: false });
    expect(checkout.remote("branch", "--list", branch)).toBe("");

    checkout.local("push", checkout.bare, branch);
    checkout.advance("unfetched", "main");
    commit({ "README.md": "Later\n" });
    await agent.text("push");
    expect(checkout.remote("rev-parse", branch)).toBe(head());
  });

  test("and the others work from a subfolder of a shallow clone's worktree", async () => {
    const [clone, worktree] = ["shallow", "worktree"].map((name) => join(checkout.scratch, name));
    checkout.advance("deep", "main");
    checkout.local("clone", "--depth=1", "--branch=deep", pathToFileURL(checkout.bare).href, clone);
    checkout.local("-C", clone, "worktree", "add", "--detach", worktree);
    const nested = await checkout.serve({ level: "write" }, { flags: ["--root", join(worktree, "src")] });
    writeFileSync(join(worktree, "src/tax.ts"), "export {};\n");
    await nested.text("create_branch", { name: "nested" });
    await nested.refused("commit", { paths: ["../README.md"], message: "Edit" }, "paths_inside_project");
    expect(await nested.text("commit", { paths: ["tax.ts"], message: "Edit" })).toMatch(/\ntax\.ts$/);
    await nested.text("push");
    expect(checkout.remote("diff", "--name-only", "deep", "ai/nested")).toBe("src/tax.ts");
    expect(checkout.local("-C", worktree, "status", "--short")).toBe("");
  });

  test("goes to a folder that was origin's destination from the start", async () => {
    checkout.local("config", `url.${checkout.bare}.insteadOf`, `${checkout.github.url}/acme/shop.git`);
    const mirrored = await checkout.serve({ level: "write" });
    expect(await mirrored.text("push")).toContain(checkout.bare);
    expect(checkout.remote("rev-parse", branch)).toBe(head());
  });
});
