import type { Framework } from "../framework.js";
import { graphqlClients } from "./graphql-clients.js";
import { graphqlServers } from "./graphql-servers.js";
import { serverActions } from "./server-actions.js";
import { svelteKitPages } from "./sveltekit-pages.js";
import { trpc } from "./trpc.js";

export const PROCEDURES: readonly Framework[] = [
  trpc,
  graphqlClients,
  ...graphqlServers,
  serverActions,
  ...svelteKitPages,
];
