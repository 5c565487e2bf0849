import { mkdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { unescape as decode } from "node:querystring";
import { type Dispatcher, EnvHttpProxyAgent, fetch } from "undici";
import writeFileAtomic from "write-file-atomic";
import { messageOf } from "../model/errors.js";
import { type ModelChoice, revisionOf, STATIC_WEIGHTS, TRANSFORMER_WEIGHTS } from "./model-choice.js";
import { isStaticModel } from "./static-model.js";

interface Hub {
  /** With no user or password, so it can be shown. */
  readonly url: string;
  /** `fetch` drops these when a redirect leads to another host. */
  readonly headers: Readonly<Record<string, string>>;
  readonly dispatcher: Dispatcher;
}

const SILENCE_SECONDS = 30;
/** For one file, however steadily it trickles in. */
const LIMIT_SECONDS = 3600;

/** Copies a model from the hub. Nothing of the project is sent. */
export async function download(model: ModelChoice): Promise<void> {
  const hub = openHub();
  try {
    await saveFirst(hub, model, ["config.json"]);
    await saveFirst(hub, model, ["tokenizer.json"]);
    if (isStaticModel(model.folder)) return await saveFirst(hub, model, [STATIC_WEIGHTS]);
    await saveFirst(hub, model, ["tokenizer_config.json"]);
    await saveFirst(hub, model, Object.values(TRANSFORMER_WEIGHTS));
  } catch (error) {
    const cause = messageOf(error instanceof Error && error.cause ? error.cause : error) || messageOf(error);
    throw new Error(`its download from ${hub.url} failed (${cause})`);
  } finally {
    await hub.dispatcher.destroy();
  }
}

/** No message here quotes a variable, since each of them may hold a secret. */
function openHub(): Hub {
  const given = process.env.HF_ENDPOINT?.trim() || "https://huggingface.co";
  const url = URL.canParse(given) ? new URL(given) : undefined;
  // In https://me:12/34@host, the password would pass for a port and a path.
  if (!url || !/^https?:$/.test(url.protocol) || `${url.pathname}${url.search}${url.hash}`.includes("@"))
    throw new Error("HF_ENDPOINT is not an address like https://host, with any password in it percent-encoded");
  const token = process.env.HF_TOKEN?.trim();
  if (token && /[^!-~]/.test(token)) throw new Error("HF_TOKEN holds a space or a character that no token has");
  const login = url.username || url.password ? decode(`${url.username}:${url.password}`) : undefined;
  const authorization = login ? `Basic ${Buffer.from(login).toString("base64")}` : token && `Bearer ${token}`;
  try {
    return {
      url: `${url.origin}${url.pathname}`.replace(/\/+$/, ""),
      headers: authorization ? { authorization } : {},
      dispatcher: new EnvHttpProxyAgent({ headersTimeout: 0, bodyTimeout: 0 }),
    };
  } catch {
    throw new Error("HTTPS_PROXY or HTTP_PROXY is not an address like http://host:3128");
  }
}

/** Saves the first of the files that the model has. */
async function saveFirst(hub: Hub, model: ModelChoice, files: readonly string[]): Promise<void> {
  for (const file of files) {
    const { status, bytes } = await read(hub, `${model.name}/resolve/${revisionOf(model)}/${file}`);
    if (status === 200) {
      mkdirSync(dirname(join(model.folder, file)), { recursive: true });
      return writeFileAtomic(join(model.folder, file), bytes);
    }
    // A mirror may answer 403 for a file that it lacks.
    if ((status === 403 || status === 404) && file !== files.at(-1)) continue;
    const advice = status === 401 || status === 403 ? "; check HF_TOKEN, or the login in HF_ENDPOINT" : "";
    throw new Error(`HTTP ${status} for ${file}${advice}`);
  }
}

async function read({ url, headers, dispatcher }: Hub, path: string): Promise<{ status: number; bytes: Buffer }> {
  const wanted = Number(process.env.HF_HUB_DOWNLOAD_TIMEOUT);
  const patience = wanted > 0 ? Math.min(wanted, LIMIT_SECONDS) : SILENCE_SECONDS;
  const stop = new AbortController();
  const stopAfter = (seconds: number, why: string): NodeJS.Timeout =>
    setTimeout(() => stop.abort(new Error(why)), seconds * 1000);
  const silence = stopAfter(patience, `timed out: nothing came for ${patience} s, see HF_HUB_DOWNLOAD_TIMEOUT`);
  const limit = stopAfter(LIMIT_SECONDS, `timed out: one file took over ${LIMIT_SECONDS} s`);
  try {
    const response = await fetch(`${url}/${path}`, { headers, dispatcher, signal: stop.signal });
    const chunks: Uint8Array[] = [];
    for await (const chunk of response.body ?? []) {
      chunks.push(chunk);
      silence.refresh();
    }
    return { status: response.status, bytes: Buffer.concat(chunks) };
  } finally {
    clearTimeout(silence);
    clearTimeout(limit);
  }
}
