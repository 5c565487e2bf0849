/** How long an engine may be silent before it is taken to hang. */
export const ENGINE_TIMEOUT_MS = Number(process.env.TRUEGRAPH_ENGINE_TIMEOUT_MS) || 120_000;
/** How long an idle server keeps its engines and its model. */
export const ENGINE_IDLE_MS = Number(process.env.TRUEGRAPH_ENGINE_IDLE_MS) || 5 * 60_000;
