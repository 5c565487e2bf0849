import { isAbsolute, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import type { Repository } from "../git/repository.js";

export interface Remote {
  /** As git takes it, which may be with a password. */
  readonly url: string;
  readonly protocol: "file" | "ssh" | "http" | "https" | "unknown";
  /** With its port, if it is reached over HTTP. Empty for a folder. */
  readonly host: string;
  /** `owner/name`, by the last two parts of the path. */
  readonly repo: string;
}

/** What the checkout's config says of `origin`. */
export interface Origin {
  /** As it is written, which is what names the repository. */
  readonly declared: Remote;
  /** After `insteadOf`, which may turn a shorthand into a real address. */
  readonly fetchesFrom: Remote;
  /** Where a push would really go, after `pushurl`, `insteadOf` and `pushInsteadOf`. */
  readonly pushesTo: readonly Remote[];
}

export async function readOrigin(repository: Repository): Promise<Origin | undefined> {
  const urls = await repository.run(["config", "--get-all", "remote.origin.url"]);
  const [declared] = urls.stdout.toString().split("\n");
  if (!declared) return undefined;
  const parse = (url: string): Remote => parseRemote(url.replace(/\n$/, ""), repository.top);
  const [fetched, pushed] = await Promise.all([
    repository.text(["remote", "get-url", "origin"]),
    repository.text(["remote", "get-url", "--push", "--all", "origin"]),
  ]);
  const pushesTo = pushed.split("\n").filter(Boolean).map(parse);
  return { declared: parse(declared), fetchesFrom: parse(fetched), pushesTo };
}

/** A URL as it may be shown: with no user or password. */
export function withoutCredentials(url: string): string {
  return url.replace(/(https?:\/\/)[^/\s]*@/gi, "$1");
}

/** Parsers disagree on odd URLs, so only those pass that git, curl and ssh all read as we do. */
const PLAIN_URL =
  /^(?:(?:https?|ssh):\/\/(?:[\w.%:~-]+@)?\w[\w.-]*(?::\d+)?\/|(?:\w[\w.-]*@)?\w[\w.-]*:(?!\/\/))[\w./-]+$/;

export function parseRemote(url: string, top: string): Remote {
  const repoAt = (path: string): string =>
    path
      .replace(/(\.git)?\/*$/, "")
      .split(/[\\/:]/)
      .slice(-2)
      .join("/");
  // Git takes a name for a folder unless a colon comes before its first slash.
  if (url.startsWith("file:///") || isAbsolute(url) || !/^[^/]*:/.test(url)) {
    const folder = url.startsWith("file:///") ? fileURLToPath(url) : resolve(top, url);
    return { url: folder, protocol: "file", host: "", repo: repoAt(folder) };
  }
  if (!PLAIN_URL.test(url) || /\/\.\.?(\/|$)/.test(url)) return { url, protocol: "unknown", host: "", repo: "" };
  const protocol = url.startsWith("https://") ? "https" : url.startsWith("http://") ? "http" : "ssh";
  const host = url.includes("://")
    ? new URL(url)[protocol === "ssh" ? "hostname" : "host"]
    : url.replace(/^.*@|:.*$/g, "");
  return { url, protocol, host: host.toLowerCase(), repo: repoAt(url) };
}
