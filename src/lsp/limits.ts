/** How long an engine may be silent before it is taken to hang. */
export const ENGINE_TIMEOUT_MS = Number(process.env.TRUEGRAPH_ENGINE_TIMEOUT_MS) || 120_000;
