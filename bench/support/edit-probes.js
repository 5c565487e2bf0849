import { readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { millisecondsOf } from "./figures.js";

/** A function, and another that calls it from a line further down with each `gap`. */
export const PROBES = {
  ".ts": (name, gap) => `function ${name}(): void {}\nexport function use${name}(): void {${gap} ${name}(); }`,
  ".py": (name, gap) => `def ${name}() -> None: ...\ndef use${name}() -> None:\n${gap}    ${name}()`,
  ".go": (name, gap) => `func ${name}() {}\nfunc use${name}() {${gap} ${name}() }`,
  ".rs": (name, gap) => `fn ${name}() {}\nfn use${name}() {${gap} ${name}(); }`,
  ".php": (name, gap) => `function ${name}(): void {}\nfunction use${name}(): void {${gap} ${name}(); }`,
};

/** Returns a function that writes the file with a probe at its end, and gives the line of the call. */
export function probeIn(root, file) {
  const original = readFileSync(path.join(root, file), "utf8");
  return (name, gap) => {
    const text = `${original}\n${PROBES[path.extname(file)](name, "\n".repeat(gap))}`;
    writeFileSync(path.join(root, file), `${text}\n`);
    return text.split("\n").length;
  };
}

export async function timeUntilShown(server, write, name, gap) {
  const elapsed = await millisecondsOf(async () => {
    const line = write(name, gap);
    for (;;) {
      const { callers, indexing } = await server.ask("relations", { symbol: name, kinds: ["callers"] });
      if (callers?.[0]?.lines.includes(line)) return;
      if (!indexing) throw new Error(`A settled reply does not show the call of ${name} on line ${line}`);
    }
  });
  await server.settle();
  return elapsed;
}
