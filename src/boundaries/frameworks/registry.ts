import { CLIENTS } from "./clients/index.js";
import type { Framework } from "./framework.js";
import { MESSAGES } from "./messages/index.js";
import { PROCEDURES } from "./procedures/index.js";
import { SERVERS } from "./servers/index.js";
import { TEST_CLIENTS } from "./test-clients/index.js";

export const FRAMEWORKS: readonly Framework[] = [...SERVERS, ...CLIENTS, ...TEST_CLIENTS, ...MESSAGES, ...PROCEDURES];
