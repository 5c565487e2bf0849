// What the stand-in answers. A reply names only the fields that matter, and the description supplies the rest.
import { spawnSync } from "node:child_process";
import { basename, join } from "node:path";

export const NOT_FOUND = { status: 404, body: { message: "Not Found" } };
const invalid = (message) => ({
  status: 422,
  body: { message: "Validation Failed", errors: [{ code: "custom", message }] },
});
const REPO = "/repos/{owner}/{repo}";
export const route = (method, path) => `${method} ${REPO}${path}`;

export const emptyState = () => ({
  repos: ["acme/shop"],
  /** By login. Anybody else may read. */
  permissions: {},
  /** Issues and pull requests are found by `number`, and so is what belongs to them. */
  issues: [],
  pulls: [],
  comments: [],
  lineComments: [],
  reviews: [],
  /** These belong to a commit by `head_sha`. */
  checkRuns: [],
  statuses: [],
  runs: [],
  jobs: [],
  workflows: [],
  code: [],
});

function git({ github, owner, repo }, ...args) {
  const identity = ["-c", "user.name=test", "-c", "user.email=test@example.com"];
  const options = {
    cwd: join(github.folder, owner, `${repo}.git`),
    env: { PATH: process.env.PATH },
    maxBuffer: 1 << 26,
  };
  const { status, stdout } = spawnSync("git", [...identity, ...args], options);
  return status === 0 ? stdout : undefined;
}

const gitLine = (...args) =>
  git(...args)
    ?.toString()
    .trim();
const commitOf = (call, ref) => gitLine(call, "rev-parse", "--verify", `${ref}^{commit}`);
const found = (body) => body && { body };
const numbered = (list, number) => list.filter((item) => item.number === Number(number));
const withId = (list, id) => list.find((item) => item.id === Number(id));
const pullOf = (call) => numbered(call.github.state.pulls, call.pull_number)[0];
const withoutLog = ({ log: _, ...job }) => job;

function repoJson(full_name) {
  const [login, name] = full_name.split("/");
  return { full_name, name, owner: { login, type: "Organization" }, default_branch: "main" };
}

function pullJson(call, { head, base = "main", from = "acme/shop", files: _, undecided: __, authors: ___, ...pull }) {
  return {
    state: "open",
    mergeable: true,
    node_id: `PR_${pull.number}`,
    html_url: `${call.github.url}/acme/shop/pull/${pull.number}`,
    user: { login: "agent" },
    head: {
      ref: head,
      label: `${from.split("/")[0]}:${head}`,
      sha: pull.sha ?? commitOf(call, head),
      repo: repoJson(from),
    },
    base: { ref: base, sha: commitOf(call, base), repo: repoJson("acme/shop") },
    ...pull,
  };
}

function changedFiles(call, { head, base = "main" }) {
  const range = `${base}...${head}`;
  return gitLine(call, "diff", "--numstat", range)
    .split("\n")
    .map((line) => line.split("\t"))
    .map(([additions, deletions, filename]) => ({
      filename,
      status: "modified",
      additions: Number(additions),
      deletions: Number(deletions),
      patch: gitLine(call, "diff", range, "--", filename).replace(/^.*?(?=^@@)/ms, ""),
    }));
}

function ofCommit(call, list, key) {
  const sha = commitOf(call, call.ref);
  return sha && { list: list.filter(({ head_sha }) => head_sha === sha), key, body: key === "statuses" ? { sha } : {} };
}

function refJson(call, ref) {
  const sha = gitLine(call, "rev-parse", "--verify", ref);
  return sha && { ref, object: { sha, type: gitLine(call, "cat-file", "-t", sha) } };
}

function contents(call) {
  const object = `${call.ref ?? "main"}:${call.path}`;
  const type = gitLine(call, "cat-file", "-t", object);
  if (type === "tree") {
    const entries = gitLine(call, "ls-tree", object).split("\n");
    return {
      body: entries.map((line) => ({ name: line.split("\t")[1], type: line.includes(" tree ") ? "dir" : "file" })),
    };
  }
  const bytes = git(call, "cat-file", "blob", object);
  if (!bytes) return undefined;
  if (call.accept.includes("raw")) return { raw: bytes };
  const content =
    bytes.length > 1 << 20
      ? { encoding: "none", content: "" }
      : { encoding: "base64", content: bytes.toString("base64") };
  return { body: { type: "file", path: call.path, size: bytes.length, ...content } };
}

export const ROUTES = {
  "GET /user": () => ({ body: { login: "agent", user_view_type: "public" } }),
  "GET /user/repos": ({ github }) => ({ list: github.state.repos.map(repoJson) }),
  "GET /installation/repositories": ({ github }) => ({ list: github.state.repos.map(repoJson), key: "repositories" }),
  // It heeds no qualifier, which is the worst that a query could come to.
  "GET /search/code": ({ github }) => ({
    key: "items",
    list: github.state.code.map(({ repo, path, sha = "a".repeat(40), fragment }) => ({
      path,
      repository: repoJson(repo),
      html_url: `${github.url}/${repo}/blob/${sha}/${path}`,
      text_matches: [{ property: "content", fragment }],
    })),
  }),
  [route("GET", "")]: ({ github, owner, repo }) =>
    github.state.repos.includes(`${owner}/${repo}`) ? { body: repoJson(`${owner}/${repo}`) } : undefined,
  [route("GET", "/contents/{path}")]: contents,
  [route("GET", "/collaborators/{username}/permission")]: ({ github, username }) => ({
    body: { permission: github.state.permissions[username] ?? "read" },
  }),

  [route("GET", "/issues/{issue_number}")]: ({ github, issue_number }) =>
    found(numbered(github.state.issues, issue_number)[0]),
  [route("GET", "/issues/{issue_number}/comments")]: ({ github, issue_number }) => ({
    list: numbered(github.state.comments, issue_number),
  }),
  [route("POST", "/issues/{issue_number}/comments")]: ({ github, issue_number, body }) => {
    const comment = { number: Number(issue_number), user: { login: "agent" }, ...body };
    github.state.comments.push(comment);
    return { status: 201, body: comment };
  },
  [route("POST", "/issues/{issue_number}/labels")]: ({ body }) => ({ body: body.labels.map((name) => ({ name })) }),

  [route("GET", "/pulls")]: (call) => ({
    list: call.github.state.pulls
      .filter(({ head, state = "open" }) => state === call.state && `${call.owner}:${head}` === call.head)
      .map((pull) => pullJson(call, pull)),
  }),
  [route("POST", "/pulls")]: (call) => {
    const { pulls } = call.github.state;
    if (!commitOf(call, call.body.head)) return invalid("head is invalid");
    if (pulls.some(({ head }) => head === call.body.head)) return invalid("A pull request already exists");
    pulls.push({ ...call.body, number: 100 + pulls.length });
    return { status: 201, body: pullJson(call, pulls.at(-1)) };
  },
  [route("GET", "/pulls/{pull_number}")]: (call) => {
    const pull = pullOf(call);
    return pull && { body: { ...pullJson(call, pull), ...(pull.undecided-- > 0 ? { mergeable: null } : {}) } };
  },
  [route("GET", "/pulls/{pull_number}/files")]: (call) => ({
    list: pullOf(call).files ?? changedFiles(call, pullOf(call)),
  }),
  [route("GET", "/pulls/{pull_number}/commits")]: (call) => ({
    list: pullOf(call).authors.map((email) => ({ commit: { author: { email } } })),
  }),
  [route("GET", "/pulls/{pull_number}/reviews")]: ({ github, pull_number }) => ({
    list: numbered(github.state.reviews, pull_number),
  }),
  [route("GET", "/pulls/{pull_number}/comments")]: ({ github, pull_number }) => ({
    list: numbered(github.state.lineComments, pull_number),
  }),
  [route("POST", "/pulls/{pull_number}/requested_reviewers")]: (call) => {
    if (call.body.reviewers.includes("agent")) return { status: 422, body: { message: "The author cannot review" } };
    pullOf(call).requested_reviewers = call.body.reviewers.map((login) => ({ login }));
    pullOf(call).requested_teams = call.body.team_reviewers.map((slug) => ({ slug }));
    return { status: 201, body: pullJson(call, pullOf(call)) };
  },
  [route("PUT", "/pulls/{pull_number}/merge")]: (call) => {
    const { head, base } = pullJson(call, pullOf(call));
    if (call.body.sha !== head.sha) return { status: 409, body: { message: "Head branch was modified" } };
    const sha = gitLine(call, "commit-tree", `${head.sha}^{tree}`, "-p", base.sha, "-p", head.sha, "-m", "Merge");
    git(call, "update-ref", `refs/heads/${base.ref}`, sha);
    Object.assign(pullOf(call), { state: "closed", merged: true, merge_commit_sha: sha });
    return { body: { sha, merged: true } };
  },

  [route("GET", "/commits/{ref}")]: (call) => found(commitOf(call, call.ref) && { sha: commitOf(call, call.ref) }),
  [route("GET", "/commits/{ref}/check-runs")]: (call) => ofCommit(call, call.github.state.checkRuns, "check_runs"),
  [route("GET", "/commits/{ref}/status")]: (call) => ofCommit(call, call.github.state.statuses, "statuses"),
  [route("GET", "/git/ref/{ref}")]: (call) => found(refJson(call, `refs/${call.ref}`)),
  [route("DELETE", "/git/refs/{ref}")]: (call) => git(call, "update-ref", "-d", `refs/${call.ref}`) && { status: 204 },
  [route("POST", "/git/refs")]: (call) =>
    git(call, "update-ref", call.body.ref, call.body.sha, "")
      ? { status: 201, body: refJson(call, call.body.ref) }
      : invalid("Reference already exists"),
  [route("POST", "/git/tags")]: (call) => {
    const { tag, message, object } = call.body;
    git(call, "tag", "--annotate", "--message", message, tag, object);
    const sha = gitLine(call, "rev-parse", tag);
    git(call, "tag", "--delete", tag);
    return { status: 201, body: { sha } };
  },
  [route("GET", "/git/tags/{tag_sha}")]: (call) => ({ body: { object: { sha: commitOf(call, call.tag_sha) } } }),

  [route("GET", "/actions/runs")]: ({ github, head_sha }) => ({
    list: github.state.runs.filter((run) => run.head_sha === head_sha),
    key: "workflow_runs",
  }),
  [route("GET", "/actions/runs/{run_id}")]: ({ github, run_id }) => found(withId(github.state.runs, run_id)),
  [route("GET", "/actions/runs/{run_id}/jobs")]: ({ github, run_id }) => ({
    list: github.state.jobs.filter((job) => job.run_id === Number(run_id)).map(withoutLog),
    key: "jobs",
  }),
  [route("POST", "/actions/runs/{run_id}/rerun-failed-jobs")]: ({ github, run_id }) => {
    const run = withId(github.state.runs, run_id);
    Object.assign(run, { status: "queued", conclusion: null, run_attempt: (run.run_attempt ?? 1) + 1 });
    return { status: 201, body: {} };
  },
  [route("GET", "/actions/jobs/{job_id}")]: ({ github, job_id }) =>
    found(withoutLog(withId(github.state.jobs, job_id))),
  [route("GET", "/actions/jobs/{job_id}/logs")]: ({ github, job_id }) =>
    withId(github.state.jobs, job_id).log && {
      status: 302,
      headers: { location: `${github.storage.url}/logs/${job_id}` },
    },
  [route("GET", "/actions/workflows")]: ({ github }) => ({ list: github.state.workflows, key: "workflows" }),
  [route("GET", "/actions/workflows/{workflow_id}")]: ({ github, workflow_id }) =>
    found(github.state.workflows.find(({ id, path }) => [String(id), basename(path)].includes(workflow_id))),
  [route("POST", "/actions/workflows/{workflow_id}/dispatches")]: (call) => {
    const { runs } = call.github.state;
    runs.push({
      id: Math.max(0, ...runs.map(({ id }) => id)) + 1,
      path: `.github/workflows/${call.workflow_id}`,
      event: "workflow_dispatch",
      head_branch: call.body.ref,
      head_sha: commitOf(call, call.body.ref),
      status: "queued",
    });
    return { status: 204 };
  },
};
