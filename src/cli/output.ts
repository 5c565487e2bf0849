export const EXIT = { done: 0, failed: 1, usage: 2 } as const;
export type ExitStatus = (typeof EXIT)[keyof typeof EXIT];

export function print(lines: string | readonly string[]): void {
  process.stdout.write(`${[lines].flat().join("\n")}\n`);
}

export function log(message: string): void {
  process.stderr.write(`truegraph: ${message}\n`);
}
