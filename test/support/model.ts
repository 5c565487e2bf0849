import { join } from "node:path";
import { test } from "vitest";
import { Project } from "./project.js";

/** What a download needs to pass a company's proxy or mirror. */
const NETWORK = Object.fromEntries(
  Object.entries(process.env).filter(([name]) =>
    /^(NODE_EXTRA_CA_CERTS|HF_ENDPOINT|HF_HUB_DOWNLOAD_TIMEOUT|\w+_proxy)$/i.test(name),
  ),
);

export function projectWithModel(files, env = {}) {
  const project = new Project(files);
  Object.assign(project.env, NETWORK, { TRUEGRAPH_EMBEDDINGS: "" }, env);
  return project;
}

const probe = projectWithModel({ "a.ts": "export const a = 1;" });
const isThere = (await probe.json("reindex")).embeddings.state === "ready";

export const MODEL_FOLDER = join(probe.env.XDG_CACHE_HOME, "truegraph/models/Xenova/all-MiniLM-L6-v2");
/** CI can download the model, so there a missing one must fail its tests. */
export const testWithModel = test.skipIf(!isThere && !process.env.CI);

/** Three topics whose files lie in one folder, and a function that all of them call. */
export const OFFICE = `-- package.json --
{ "name": "office", "bin": { "office": "dist/cli.js" } }
-- src/cli.ts --
import { signIn } from "./login";
export function run() { signIn("", ""); }
-- src/audit.ts --
export function record(event: string) { return event; }
-- src/login.ts --
import { record } from "./audit";
import { hashSecret } from "./secrets";
import { openSession } from "./sessions";
/** Checks a user's credentials. */
export function signIn(user: string, password: string) { record(user); hashSecret(password); return openSession(user); }
-- src/secrets.ts --
/** Salts and hashes a password. */
export function hashSecret(password: string) { return password; }
-- src/sessions.ts --
/** Issues a login token for a user. */
export function openSession(user: string) { return user; }
-- src/invoices.ts --
import { record } from "./audit";
import { vatOf } from "./tax";
import { chargeCard } from "./cards";
/** Bills a customer. */
export function issueInvoice(net: number) { record("invoice"); chargeCard(net + vatOf(net)); }
-- src/tax.ts --
/** The sales tax on a price. */
export function vatOf(net: number) { return net / 5; }
-- src/cards.ts --
/** Takes a payment from a credit card. */
export function chargeCard(amount: number) { return amount; }
-- src/thumbnails.ts --
import { record } from "./audit";
import { decodeJpeg } from "./jpeg";
/** Resizes an image. */
export function makeThumbnail(bytes: string) { record("thumbnail"); return decodeJpeg(bytes); }
-- src/jpeg.ts --
/** Reads the pixels of an image file. */
export function decodeJpeg(bytes: string) { return bytes; }
-- src/watermark.ts --
/** Draws a logo over the pixels of an image. */
export function stampImage(bytes: string) { return bytes; }
-- tests/thumbnails.test.ts --
import { makeThumbnail } from "../src/thumbnails";
export function testMakeThumbnail() { makeThumbnail("resizes an image"); }
-- notes.md --
Odd text: a.*b (x OR y) "quoted" NEAR/2 温度 计
`;
