import type { Framework } from "../framework.js";
import { trpc } from "./trpc.js";

export const PROCEDURES: readonly Framework[] = [trpc];
