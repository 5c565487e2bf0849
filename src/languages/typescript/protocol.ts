import type { Analyzer } from "./analyzer.js";

/** Hashes by path for what changed since the last request; no hash means that the file is gone. */
export interface ViewChange {
  readonly sources: ReadonlyMap<string, string | undefined>;
  readonly configs: ReadonlyMap<string, string | undefined>;
  readonly newLayout: boolean;
}

export type HostMethods = Pick<Analyzer, "layout" | "resolveImports" | "analyze" | "outline">;

export interface HostRequest {
  readonly change: ViewChange;
  readonly method: keyof HostMethods;
  readonly parameters: readonly unknown[];
}

export type HostMessage =
  | { readonly type: "started"; readonly enginePid: number | undefined }
  | { readonly type: "result"; readonly result: unknown }
  | { readonly type: "error"; readonly message: string };
