import { expect, test } from "vitest";
import { projectFor } from "../support/engines.js";
import { linksIn } from "../support/links.js";

const ROUTER = (name) => `import { t } from "./trpc";
import { store } from "./db";
export const users = t.router({
  ${name}: t.procedure.mutation(() => store()),
});`;
const FILES = `-- server/db.ts --
export function store() {}
-- server/trpc.ts --
import { initTRPC } from "@trpc/server";
export const t = initTRPC.create();
-- server/users.ts --
${ROUTER("add")}
-- server/root.ts --
import { t } from "./trpc";
import { users } from "./users";
const root = t.router({ user: users });
export type AppRouter = typeof root;
-- server/schema.ts --
import { createSchema } from "graphql-yoga";
createSchema({ resolvers: { Query: { me() {}, you() {} } } });
-- server/actions.ts --
"use server";
export async function publish() {}
export async function unused() {}
-- web/api.ts --
import { createTRPCClient } from "@trpc/client";
import type { AppRouter } from "../server/root";
export const api = createTRPCClient<AppRouter>({});
-- web/who.graphql --
query Who { me }
-- web/page.ts --
import { request } from "graphql-request";
import { publish } from "../server/actions";
import { api } from "./api";
import WHO from "./who.graphql";
export const onClick = () => api.user.add.mutate();
export const who = () => request("/graphql", WHO);
export const send = () => publish();
-- routes/+layout.ts --
export function load() {}
-- routes/a/+layout.ts --
export function load() {}
-- routes/a/b/+page.svelte --
<form method="POST" action="?/save"></form>
-- routes/a/b/+page.server.ts --
export const actions = { save() {} };
`;

test("labels name procedures, and a flow leads through one to what it calls", async () => {
  const project = projectFor("none", FILES);
  await project.text("reindex");
  expect(await project.text("relations", "trpc user.add")).toMatch(/serves: trpc user\.add[\s\S]*onClick/);
  expect(await project.text("relations", "graphql Query.me")).toMatch(/serves: graphql Query\.me[\s\S]*who/);
  expect(await project.text("relations", "unused")).toContain("serves: action unused");
  expect(await project.text("relations", "POST /a/b?/save")).toContain("actions.save");
  expect(await project.text("relations", "onClick", "--depth", "2")).toContain("#store");
});

test("links follow edits to routers, documents, users and layouts", async () => {
  const project = projectFor("none", FILES);
  const labels = async () =>
    linksIn(await project.graph())
      .map((link) => link.match(/\[(.*)\]/)[1])
      .sort();
  expect(await labels()).toEqual(["POST /a/b?/save", "graphql Query.me", "load /", "load /a", "trpc user.add"]);
  const edits = [
    [{ "server/users.ts": ROUTER("create") }, "trpc user.add", false],
    [{ "web/who.graphql": "query Who { you }" }, "graphql Query.you", true],
    [
      { "web/button.ts": '"use client";\nimport { send } from "./page";\nexport const Button = () => send();' },
      "action publish",
      true,
    ],
    [
      { "web/button.ts": 'import { send } from "./page";\nexport const Button = () => send();' },
      "action publish",
      false,
    ],
    [{ "routes/a/b/+layout@.svelte": "<slot />" }, "load /a", false],
  ];
  for (const [files, label, isThere] of edits) {
    project.write(files);
    await project.text("sync");
    await project.expectEqualToRebuild();
    expect((await labels()).includes(label), label).toBe(isThere);
  }
});
