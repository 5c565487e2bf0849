// What the page can ask. Search, a symbol and a flow are the tools' own replies, and the rest is made of their parts.
import { basename } from "node:path";
import * as z from "zod";
import type { QueryContext } from "../query/context.js";
import type { Subject } from "../query/needs.js";
import type { Relations } from "../query/relations/relations.js";
import type { Finding, NoSingleMatch, Status } from "../query/replies.js";
import { parseArguments, type ToolDefinition } from "../tools/arguments.js";
import { relationsTool } from "../tools/graph/relations.js";
import { searchTool } from "../tools/graph/search.js";
import type { ToolRunner } from "../tools/runner.js";
import { requiredText, text } from "../tools/tool.js";
import { pageOfChanges } from "./answers/changes.js";
import { flowBetween } from "./answers/flow.js";
import { projectMap } from "./answers/map.js";
import { neighbourhood } from "./answers/neighbours.js";
import { sourceOf } from "./answers/source.js";
import { WorkingTree } from "./working-tree.js";

/** Takes the parameters of a request's address. */
export type Endpoint<Reply> = (given: Readonly<Record<string, string>>, signal: AbortSignal) => Promise<Reply>;

type Api = ReturnType<typeof apiOf>;
export type Replies = { readonly [Name in keyof Api]: Awaited<ReturnType<Api[Name]>> };

const LIST_SIZE = 20;
const MAX_OPEN = 40;

const page = z.int().min(1).default(1);
const opening = z.object({
  side: z.enum(["in", "out"]),
  id: text.optional(),
  page: page.optional(),
  list: text.optional(),
  folder: text.optional(),
});

const pagingAt = (page: number) => ({ offset: (page - 1) * LIST_SIZE + 1, limit: LIST_SIZE });

function endpoint<Input, Reply>(
  schema: ToolDefinition<Input>["schema"],
  answer: (input: Input, signal: AbortSignal) => Promise<Reply>,
): Endpoint<Reply> {
  return async (given, signal) =>
    answer(parseArguments({ name: "The address", description: "", schema }, given), signal);
}

export function apiOf(root: string, graph: () => Promise<ToolRunner>) {
  const workingTree = new WorkingTree(root, graph);
  const find = async <Body extends object>(
    ask: (context: QueryContext) => Finding<Body>,
    signal: AbortSignal,
    { subject, awaitsVectors = false }: { readonly subject?: Subject; readonly awaitsVectors?: boolean } = {},
  ): Promise<Body & Status> =>
    (await graph()).find({ load: async () => ({ ask }), subjectOf: () => subject, awaitsVectors }, pagingAt(1), signal);

  return {
    progress: endpoint(z.object({}), async () => (await graph()).progress()),

    project: endpoint(z.object({}), async () => ({
      name: basename(root),
      repositories: await workingTree.findRepositoryFolders(),
    })),

    map: endpoint(z.object({ cluster: text.optional(), folder: text.optional(), page }), (request, signal) =>
      // Clusters go by meaning too, and would be others for a moment after each edit.
      find((context) => projectMap(context, request), signal, { awaitsVectors: true }),
    ),

    search: endpoint(z.object({ q: requiredText, page }), async ({ q, page }, signal) => ({
      ...(await (await graph()).find(searchTool, { query: q, exhaustive: false, ...pagingAt(page) }, signal)),
      size: LIST_SIZE,
    })),

    symbol: endpoint(z.object({ id: requiredText, page }), async ({ id, page }, signal) => {
      const reply = await (await graph()).find(relationsTool, { symbol: id, depth: 1, ...pagingAt(page) }, signal);
      return { ...(reply as (Relations | NoSingleMatch) & Status), size: LIST_SIZE };
    }),

    neighbours: endpoint(
      z.object({ id: requiredText, open: z.array(opening).max(MAX_OPEN).default([]) }),
      async ({ id, open }, signal) => {
        const repositories = await workingTree.repositoryFolders();
        return find((context) => neighbourhood(context, id, open, repositories), signal);
      },
    ),

    source: endpoint(z.object({ id: requiredText, line: z.int().optional() }), (request, signal) =>
      find((context) => sourceOf(context, request), signal, { subject: { text: request.id, wantsUses: false } }),
    ),

    flow: endpoint(z.object({ from: requiredText, to: requiredText }), ({ from, to }, signal) =>
      find((context) => flowBetween(context, from, to), signal),
    ),

    changes: endpoint(
      z.object({
        base: text.optional(),
        folder: text.optional(),
        changed: page,
        affected: page,
        tests: page,
        routes: page,
      }),
      async (request, signal) =>
        pageOfChanges(
          await workingTree.impactSince(request.base, signal),
          await workingTree.repositoryFolders(),
          request,
        ),
    ),
  };
}
