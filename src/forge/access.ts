import { UserError } from "../model/errors.js";

/** Which GitHub the server speaks to, and with what. */
export interface Access {
  /** The REST API's address, with no slash at its end. */
  readonly apiUrl: string;
  /** Where the same GitHub serves its repositories, such as `https://github.com`. */
  readonly web: URL;
  /** An API on this machine is a tunnel or a proxy, whose name says nothing of the GitHub behind it. */
  readonly isLoopback: boolean;
  readonly token: string | undefined;
}

/** Shorter values turn up by chance in other variables. */
const MIN_DISTINCT_TOKEN = 12;

/** Takes the token out of an environment, copies under other names too, so that no child process inherits it. */
export function takeAccess(env: NodeJS.ProcessEnv): Access {
  const token = env.GITHUB_TOKEN?.trim() || undefined;
  const api = parseApiUrl(env.GITHUB_API_URL?.trim() || "https://api.github.com");
  delete env.GITHUB_TOKEN;
  if (token && token.length >= MIN_DISTINCT_TOKEN)
    for (const name of Object.keys(env)) if (env[name]?.includes(token)) delete env[name];
  if (token && /[^!-~]/.test(token))
    throw new UserError("GITHUB_TOKEN holds a space or a character that no token has. Set it to the token alone.");

  const isLoopback = /^(localhost|127(\.\d+){3}|\[::1\])$/.test(api.hostname);
  if (api.protocol !== "https:" && !isLoopback)
    throw new UserError(`GITHUB_API_URL would send the token to ${api.host} unencrypted. Use https.`);
  const path = api.pathname.replace(/\/+$/, "");
  const hasOwnHost = path === "" && api.hostname.startsWith("api.");
  const web = new URL(`${api.protocol}//${hasOwnHost ? api.host.slice("api.".length) : api.host}`);
  const apiUrl =
    web.host === "github.com"
      ? "https://api.github.com"
      : `${api.origin}${path || (hasOwnHost || isLoopback ? "" : "/api/v3")}`;
  return { apiUrl, web, isLoopback, token };
}

function parseApiUrl(given: string): URL {
  const url = URL.canParse(given) ? new URL(given) : undefined;
  if (url && /^https?:$/.test(url.protocol) && url.username === "" && url.password === "") return url;
  throw new UserError("GITHUB_API_URL is not a plain web address. Set it like https://github.example.com/api/v3.");
}
