const IS_NODE_20 = process.versions.v8.startsWith("11.3.");

/**
 * Node 20 optimises every function that is merely warm, and during a cold index that takes a fifth of all processor
 * time, on cores that are busy. Later versions have a cheaper tier for such functions, and no such flag.
 */
export const PATIENT_OPTIMISER: readonly string[] = IS_NODE_20 ? ["--interrupt-budget=500000"] : [];

/**
 * Node 20 optimises a grammar's lexer and tree-sitter's parser within their first few lines of input, which takes
 * longer than a small update does. With this it waits for some ten kilobytes. Later versions are slower to begin.
 */
export const PATIENT_WASM_OPTIMISER: readonly string[] = IS_NODE_20 ? ["--wasm-tiering-budget=50000000"] : [];

/** For code that has many warm functions and no hot loop. This halves the work of V8's own threads. */
export const SPARING_THREADS: readonly string[] = IS_NODE_20
  ? ["--max-inlined-bytecode-size=150", "--max-inlined-bytecode-size-cumulative=150", "--no-parallel-scavenge"]
  : [];
