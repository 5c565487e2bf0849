// Takes a URL apart into its host, as far as that is known, and its path.
import { wordsOf } from "../../model/words.js";
import { HOLE } from "../facts.js";

/** Services that many programs call, with paths as plain as the programs' own. */
const THIRD_PARTIES: ReadonlySet<string> = new Set(
  `github githubusercontent gitlab bitbucket stripe paypal google googleapis amazonaws azure microsoft microsoftonline slack discord
  twitter facebook linkedin openai anthropic twilio sendgrid mailgun mailchimp shopify spotify dropbox atlassian auth0 okta cloudflare
  sentry npmjs pypi telegram typicode httpbin wikipedia reddit youtube hubspot salesforce zendesk notion airtable algolia`.split(
    /\s+/,
  ),
);
const PRIVATE_HOST =
  /^([^.]*|[\d.]+|.*\.(localhost|local|internal|svc|test|example|lan)|(.*\.)?example\.(com|org|net))$/;
const QUERY_HOLE = /(?<=[^/⟧])⟦[^⟧]*(quer|qs|search|param|filter)[^⟧]*⟧$/i;

interface Address {
  readonly path: string;
  /** Words that may name the service. */
  readonly hint: string;
  readonly hasOpenBase: boolean;
  readonly isPublic: boolean;
}

export function addressOf(url: string): Address | "elsewhere" | "unknown" {
  const bare = url
    .trim()
    .replace(/[?#].*$/s, "")
    .replace(QUERY_HOLE, "");
  if (/^(data|blob|file|mailto):/.test(bare)) return "elsewhere";
  const [start = "", scheme, host = ""] =
    bare.match(/^(?:(?:([a-z+]+):|⟦[^⟧]*⟧:|⟦[^⟧]*[pP]rotocol⟧)?\/\/([^/]*)|(?:⟦[^⟧]*⟧(?::\d*)?)+)/) ?? [];
  // Service discovery has the schemes `lb` and `https+http`.
  if (
    (scheme && !/^((http|ws)s?|lb|https\+http)$/.test(scheme)) ||
    wordsOf(start).some((word) => THIRD_PARTIES.has(word))
  )
    return "elsewhere";
  const path = bare.slice(start.length).replace(/^(\.\.?\/)+/, "");
  // In `https://host${path}`, the hole is the whole path, so nothing can be matched.
  if (path === "" && start.endsWith("⟧")) return "unknown";
  const isPublic = host !== "" && !PRIVATE_HOST.test(host.replace(/:[^.]*$/, "").replace(HOLE, "x"));
  return { path, hint: start, hasOpenBase: start.endsWith("⟧") || (start === "" && !path.startsWith("/")), isPublic };
}

export const isElsewhere = (address: ReturnType<typeof addressOf>): boolean =>
  address === "elsewhere" || (address !== "unknown" && address.isPublic);
