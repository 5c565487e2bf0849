import { test } from "vitest";
import { expectLinks } from "../support/links.js";

const BASE = `-- server/trpc.ts --
import { initTRPC } from "@trpc/server";
const t = initTRPC.context<{}>().meta<{}>().create({});
export const { router, mergeRouters, createCallerFactory } = t;
export const open = t.procedure;
`;
const SERVER = `${BASE}-- server/root.ts --
import { open, router } from "./trpc";
export const appRouter = router({
  post: router({
    list: open.query(() => []),
    add: open.input({}).mutation(() => 1),
  }),
});
export type AppRouter = typeof appRouter;
`;
const LIST = "server/root.ts#appRouter.post.list [trpc post.list]";
const ADD = "server/root.ts#appRouter.post.add [trpc post.add]";

test("routers that are nested, merged, lazy or plain, with procedures and their bases in other files", () =>
  expectLinks(
    `${BASE}-- server/guarded.ts --
import { open } from "./trpc";
export const guarded = open.use(({ next }) => next());
-- server/admin.ts --
import { guarded } from "./guarded";
export const admin = (role) => guarded.meta({ role }).use(({ next }) => next());
-- server/ban.ts --
import { admin } from "./admin";
export const banRoute = admin("root")
  .input({})
  .mutation(async () => {});
-- server/user.ts --
import { banRoute } from "./ban";
import { open, router } from "./trpc";
function findUser() {}
const extra = { count: open.query(() => 1) };
export const userRouter = router({
  byId: open.query(findUser),
  ban: banRoute,
  keys: { a: open.query(() => 1), b: open.query(() => 2) },
  ...extra,
});
-- server/late.ts --
import { open, router } from "./trpc";
export const lateRouter = router({
  run: open.mutation(() => 1),
});
-- server/root.ts --
import { lazy } from "@trpc/server";
import { mergeRouters, open, router } from "./trpc";
import { userRouter } from "./user";
const health = router({
  ping: open.query(() => 1),
});
export const appRouter = mergeRouters(
  health,
  router({
    user: userRouter,
    late: lazy(() => import("./late").then((m) => m.lateRouter)),
    later: lazy(() => import("./late")),
  }),
);
export type AppRouter = typeof appRouter;
-- web/client.ts --
import { createTRPCClient } from "@trpc/client";
import type { AppRouter } from "../server/root";
const api = createTRPCClient<AppRouter>({});
export function all(db) {
  api.ping.query();
  api.user.byId.query();
  api.user.ban.mutate();
  api.user.keys.a.query();
  api.user.keys.b.query();
  api.user.count.query();
  api.late.run.mutate();
  api.later.run.mutate();
}
export function none(db) {
  db.user.byId.query();
  api.byId.query();
}
`,
    `web/client.ts#all -> server/root.ts#health.ping [trpc ping]
    web/client.ts#all -> server/user.ts#findUser [trpc user.byId]
    web/client.ts#all -> server/ban.ts#banRoute [trpc user.ban]
    web/client.ts#all -> server/user.ts#userRouter.keys.a [trpc user.keys.a]
    web/client.ts#all -> server/user.ts#userRouter.keys.b [trpc user.keys.b]
    web/client.ts#all -> server/user.ts#extra.count [trpc user.count]
    web/client.ts#all -> server/late.ts#lateRouter.run [trpc late.run]
    web/client.ts#all -> server/late.ts#lateRouter.run [trpc later.run]`,
  ));

test("hooks, utilities and options; what only touches the cache is no call", () =>
  expectLinks(
    `${SERVER}-- web/api.ts --
import { createTRPCReact } from "@trpc/react-query";
import { createTRPCContext } from "@trpc/tanstack-react-query";
import type { AppRouter } from "../server/root";
export const api = createTRPCReact<AppRouter>();
export const { useTRPC, useTRPCClient } = createTRPCContext<AppRouter>();
-- web/page.tsx --
import { api, useTRPC, useTRPCClient } from "./api";
export function List() {
  return api.post.list.useSuspenseQuery();
}
export function Form() {
  const utils = api.useUtils();
  const add = api.post.add.useMutation({ onSuccess: () => utils.post.list.invalidate() });
  utils.post.list.setData(undefined, []);
  async function reload() {
    await utils.post.list.fetch();
  }
  async function direct() {
    await utils.client.post.add.mutate();
  }
}
export function Many() {
  return api.useQueries((t) => [1, 2].map((id) => t.post.list({ id })));
}
export function Options() {
  const trpc = useTRPC();
  useMutation(trpc.post.add.mutationOptions({ onSuccess: () => drop(trpc.post.list.queryFilter()) }));
}
export function Plain() {
  useTRPCClient().post.list.query();
}
`,
    `web/page.tsx#List -> ${LIST}
    web/page.tsx#Form -> ${ADD}
    web/page.tsx#Form.reload -> ${LIST}
    web/page.tsx#Form.direct -> ${ADD}
    web/page.tsx#Many -> ${LIST}
    web/page.tsx#Options -> ${ADD}
    web/page.tsx#Plain -> ${LIST}`,
  ));

test("callers and helpers on the server", () =>
  expectLinks(
    `${SERVER}-- web/server.ts --
import { createHydrationHelpers } from "@trpc/react-query/rsc";
import { createServerSideHelpers } from "@trpc/react-query/server";
import { type AppRouter, appRouter } from "../server/root";
import { createCallerFactory } from "../server/trpc";
const createCaller = createCallerFactory(appRouter);
export const { trpc: api } = createHydrationHelpers<AppRouter>(createCaller({}), null);
export const byFactory = () => createCaller({}).post.add();
export const byRouter = () => appRouter.createCaller({}).post.list();
export const byHelpers = () => createServerSideHelpers({ router: appRouter }).post.list.prefetch();
-- web/page.tsx --
import { api } from "./server";
export default async function Page() {
  await api.post.add();
  void api.post.list.prefetch();
}
`,
    `web/server.ts#byFactory -> ${ADD}
    web/server.ts#byRouter -> ${LIST}
    web/server.ts#byHelpers -> ${LIST}
    web/page.tsx#Page -> ${ADD}
    web/page.tsx#Page -> ${LIST}`,
  ));

test("a client asks only the router of its type; if that is not known, its links are guesses", () =>
  expectLinks(
    `${SERVER}-- admin/root.ts --
import { initTRPC } from "@trpc/server";
const t = initTRPC.create();
const root = t.router({
  post: {
    list: t.procedure.query(() => []),
  },
});
export type AppRouter = typeof root;
-- admin/client.ts --
import { createTRPCProxyClient } from "@trpc/client";
import type { AppRouter as Unbuilt } from "@shop/server/dist/types";
import type { AppRouter as Main } from "../server/root";
import type { AppRouter } from "./root";
export const main = () => createTRPCProxyClient<Main>({}).post.list.query();
export const own = () => createTRPCProxyClient<AppRouter>({}).post.list.query();
export const missing = () => createTRPCProxyClient<AppRouter>({}).post.add.mutate();
export const unbuilt = () => createTRPCProxyClient<Unbuilt>({}).post.add.mutate();
export const untyped = () => createTRPCProxyClient({}).post.add.mutate();
`,
    `admin/client.ts#main -> ${LIST}
    admin/client.ts#own -> admin/root.ts#root.post.list [trpc post.list]
    admin/client.ts#unbuilt -> ${ADD} ?
    admin/client.ts#untyped -> ${ADD} ?`,
  ));

test("clients that are handed around, and routers that a class holds", () =>
  expectLinks(
    `${SERVER}-- server/nest.ts --
import { open, router } from "./trpc";
export class Routers {
  app = router({
    hello: open.query(() => 1),
  });
}
export type NestRouter = Routers["app"];
-- web/api.ts --
import { createTRPCClient } from "@trpc/client";
import { createTRPCReact } from "@trpc/react-query";
import type { NestRouter } from "../server/nest";
import type * as Server from "../server/root";
export const api = createTRPCReact<Server.AppRouter>();
export const connect = () => createTRPCClient<Server.AppRouter>({});
export const greet = () => createTRPCClient<NestRouter>({}).hello.query();
-- web/uses.tsx --
import { api, connect } from "./api";
type Rows = ReturnType<typeof api.post.list.useQuery>;
function load(client) {
  return client.post.list.query();
}
export const start = () => load(connect());
export function refresh(utils: ReturnType<typeof api.useUtils>) {
  return utils.post.list.fetch();
}
export class Store {
  private client = connect();
  save() {
    return this.client.post.add.mutate();
  }
}
`,
    `web/api.ts#greet -> server/nest.ts#Routers.app.hello [trpc hello]
    web/uses.tsx#load -> ${LIST}
    web/uses.tsx#refresh -> ${LIST}
    web/uses.tsx#Store.save -> ${ADD}`,
  ));

test("routers that functions make", () =>
  expectLinks(
    `${BASE}-- server/root.ts --
import { open, router } from "./trpc";
const group = (entries) => router(entries);
function createNotes(db) {
  return group({
    read: open.query(() => db.read()),
    write: open.mutation(() => db.write()),
  });
}
const tags = group({
  read: open.query(() => []),
});
export const createRoot = (db) => router({ notes: createNotes(db), tags, ...tags._def.procedures });
export type AppRouter = ReturnType<typeof createRoot>;
-- web/client.ts --
import { createTRPCClient } from "@trpc/client";
import type { AppRouter } from "../server/root";
const api = createTRPCClient<AppRouter>({});
export const notes = () => api.notes.read.query();
export const tags = () => api.tags.read.query();
export const spread = () => api.read.query();
export const none = () => api.tags.write.mutate();
`,
    `web/client.ts#notes -> server/root.ts#createNotes.read [trpc notes.read]
    web/client.ts#tags -> server/root.ts#tags.read [trpc tags.read]
    web/client.ts#spread -> server/root.ts#tags.read [trpc read]`,
  ));

test("a client that a workspace's package makes, and hands out through a context", () =>
  expectLinks(
    `${SERVER}-- package.json --
{ "workspaces": ["server", "web", "kit"] }
-- server/package.json --
{ "name": "@shop/server", "exports": { ".": "./root.ts" } }
-- kit/package.json --
{ "name": "@shop/kit", "exports": { ".": "./index.ts" } }
-- kit/index.ts --
export * from "./client";
-- kit/client.tsx --
import type { AppRouter } from "@shop/server";
import { createTRPCClient, type TRPCClient } from "@trpc/client";
import { createTRPCContext } from "@trpc/tanstack-react-query";
import { cache, createContext, useContext, useState } from "react";
export const {
  TRPCProvider,
  useTRPC,
} = createTRPCContext<AppRouter>();
const Api = createContext<TRPCClient<AppRouter> | null>(null);
export const getApi = cache(async () => createTRPCClient<AppRouter>({}));
export const cached = async () => (await getApi()).post.list.query();
export const useApi = () => useContext(Api);
export function Keeper() {
  const [client] = useState(() => createTRPCClient<AppRouter>({}));
  return client.post.add.mutate();
}
-- web/page.tsx --
import { useApi, useTRPC } from "@shop/kit";
export const List = () => useTRPC().post.list.queryOptions();
export const Add = () => useApi().post.add.mutate();
`,
    `web/page.tsx#List -> ${LIST}
    web/page.tsx#Add -> ${ADD} ?
    kit/client.tsx#cached -> ${LIST}
    kit/client.tsx#Keeper -> ${ADD}`,
  ));
