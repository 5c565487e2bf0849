// GitHub on the loopback interface: REST, the one GraphQL mutation, git over HTTP, and a second host for downloads.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:http";
import { buffer } from "node:stream/consumers";
import { describedOperation } from "./api-description.js";
import { emptyState, NOT_FOUND, ROUTES } from "./stand-in-routes.js";

const routes = Object.entries(ROUTES).map(([route, answer]) => ({
  route,
  answer,
  described: describedOperation(route),
  // The root of a repository's contents has no path.
  pattern: new RegExp(`^${route.replace("/{path}", "/?(?<path>[^/]*)").replace(/\{(\w+)\}/g, "(?<$1>[^/]+)")}$`),
}));

async function listen(handle) {
  const server = createServer(handle).listen(0, "127.0.0.1");
  await once(server, "listening");
  return { server, url: `http://127.0.0.1:${server.address().port}` };
}

export class StandIn {
  /** Whatever did not agree with GitHub's description. */
  faults = [];
  requests = [];
  /** What reached the other host. */
  downloads = [];
  gitRequests = [];
  state = emptyState();
  #interruptions = [];

  /** `folder` holds bare repositories as OWNER/NAME.git. */
  static async start(folder, token) {
    const github = Object.assign(new StandIn(), { folder, token });
    github.api = await listen((request, response) =>
      github.#serve(request, response).catch((error) => {
        github.faults.push(error.stack);
        response.writeHead(500).end();
      }),
    );
    github.storage = await listen((request, response) => {
      github.downloads.push({ url: request.url, headers: request.headers });
      const job = github.state.jobs.find(({ id }) => request.url === `/logs/${id}`);
      response.writeHead(job ? 200 : 404, { "content-type": "text/plain" }).end(job?.log);
    });
    return github;
  }

  get url() {
    return this.api.url;
  }

  get writes() {
    return this.requests.filter(({ route }) => !route.startsWith("GET "));
  }

  reset() {
    Object.assign(this, { faults: [], requests: [], downloads: [], gitRequests: [], state: emptyState() });
    this.#interruptions = [];
  }

  /** Has the next requests to a route go wrong. With `after`, they take effect first, as when only the reply is lost. */
  interrupt(route, reply, { times = 1, after = false } = {}) {
    this.#interruptions.push(...Array.from({ length: times }, () => ({ route, reply, after })));
  }

  close() {
    for (const { server } of [this.api, this.storage]) server.close().closeAllConnections();
  }

  async #serve(request, response) {
    const url = new URL(request.url, this.url);
    const bytes = await buffer(request);
    if (url.pathname.includes(".git/")) return this.#serveGit(request, url, bytes, response);
    const body = bytes.length > 0 ? JSON.parse(bytes) : undefined;
    const id = `REQUEST:${this.requests.length + 1}`;
    const line = `${request.method} ${url.pathname}`;
    const { route = line, pattern, answer, described } = routes.find(({ pattern }) => pattern.test(line)) ?? {};
    const inPath = Object.entries(pattern?.exec(line).groups ?? {}).map(([name, text]) => [
      name,
      decodeURIComponent(text),
    ]);
    const values = Object.fromEntries([...inPath, ...url.searchParams]);
    this.requests.push({ route, id, values, body });
    this.faults.push(...(described?.requestFaults(values, body) ?? (line === "POST /graphql" ? [] : [`no ${line}`])));

    const ordinary = () => {
      if (request.headers.authorization !== `token ${this.token}`)
        return { status: 401, body: { message: "Bad credentials" } };
      if (line === "POST /graphql") return this.#mutate(body);
      return answer?.({ ...values, body, accept: request.headers.accept, github: this }) ?? NOT_FOUND;
    };
    const at = this.#interruptions.findIndex((interruption) => interruption.route === route);
    const [interruption] = at < 0 ? [] : this.#interruptions.splice(at, 1);
    if (interruption?.after) ordinary();
    const reply = interruption?.reply ?? ordinary();
    const { status = 200, raw, breaksOff } = reply;
    const page = paged(reply, url);
    const headers = { "x-github-request-id": id, ...page.headers, ...reply.headers };
    if (raw !== undefined) return response.writeHead(status, headers).end(raw);
    const json = described?.complete(status, page.body) ?? page.body;
    this.faults.push(...(described?.replyFaults(status, json) ?? []));
    response.writeHead(status, { "content-type": "application/json; charset=utf-8", ...headers });
    if (breaksOff) return response.write("{", () => response.destroy());
    return response.end(JSON.stringify(json));
  }

  #mutate({ query, variables }) {
    const pull = this.state.pulls.find(({ number }) => `PR_${number}` === variables.pullRequestId);
    if (!pull || !query.includes("markPullRequestReadyForReview(input: { pullRequestId: $pullRequestId })"))
      return { body: { data: null, errors: [{ type: "NOT_FOUND", message: "Could not resolve to a node" }] } };
    pull.draft = false;
    return { body: { data: { markPullRequestReadyForReview: { pullRequest: { isDraft: false } } } } };
  }

  async #serveGit(request, url, bytes, response) {
    this.gitRequests.push(url.pathname);
    this.onGitRequest?.();
    if (request.headers.authorization !== `Basic ${btoa(`x-access-token:${this.token}`)}`)
      return response.writeHead(401, { "www-authenticate": 'Basic realm="GitHub"' }).end();
    const backend = spawn("git", ["http-backend"], {
      env: {
        PATH: process.env.PATH,
        GIT_PROJECT_ROOT: this.folder,
        GIT_HTTP_EXPORT_ALL: "1",
        REMOTE_USER: "agent",
        REQUEST_METHOD: request.method,
        PATH_INFO: url.pathname,
        QUERY_STRING: url.search.slice(1),
        CONTENT_TYPE: request.headers["content-type"],
      },
    });
    backend.stdin.on("error", () => {}).end(bytes);
    const output = await buffer(backend.stdout);
    const end = output.indexOf("\r\n\r\n");
    const fields = output.subarray(0, end).toString().split("\r\n");
    const { Status = "200", ...headers } = Object.fromEntries(fields.map((field) => field.split(": ")));
    return response.writeHead(Number.parseInt(Status, 10), headers).end(output.subarray(end + 4));
  }
}

/** A reply with a `list` is cut into pages; `key` is where the list goes in a reply that is an object. */
function paged({ list, key, body }, url) {
  if (!list) return { body };
  const size = Math.min(100, Number(url.searchParams.get("per_page") ?? 30));
  const page = Number(url.searchParams.get("page") ?? 1);
  const items = list.slice((page - 1) * size, page * size);
  const next = new URL(url);
  next.searchParams.set("page", page + 1);
  return {
    body: key ? { total_count: list.length, ...body, [key]: items } : items,
    headers: page * size < list.length ? { link: `<${next}>; rel="next"` } : {},
  };
}
