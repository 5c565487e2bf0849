/**
 * Node 20 optimises every function that is merely warm, and during a cold index that takes a fifth of all processor
 * time, on cores that are busy. Later versions have a cheaper tier for such functions, and no such flag.
 */
export const PATIENT_OPTIMISER: readonly string[] = process.versions.v8.startsWith("11.3.")
  ? ["--interrupt-budget=500000"]
  : [];
