import { createRequire } from "node:module";

export function compilerVersion(): string {
  return (createRequire(import.meta.url)("typescript/package.json") as { version: string }).version;
}
