import { join } from "node:path";
import type { Fault } from "../../model/facts.js";
import { nestingFault } from "../../model/nesting.js";
import { hashOf, readTextIfPossible } from "../../workspace/text.js";

/**
 * Reads sources for an engine, decoded as the index decodes them, and notices a file that has changed since the
 * scan.
 */
export class SourceTexts {
  private readonly drifted = new Set<string>();
  private readonly refusals = new Map<string, { readonly fault: Fault; readonly hash: string | undefined }>();

  constructor(
    private readonly root: string,
    private readonly hashes: ReadonlyMap<string, string>,
  ) {}

  has(path: string): boolean {
    return this.hashes.has(path);
  }

  read(path: string): string {
    const text = readTextIfPossible(join(this.root, path));
    if (text === undefined || hashOf(text) !== this.hashes.get(path)) this.drifted.add(path);
    const fault = this.refusalOf(path) ?? nestingFault(text ?? "");
    if (fault) this.refuse(path, fault);
    return fault ? "" : (text ?? "");
  }

  /** Has a file read as empty until it changes. */
  refuse(path: string, fault: Fault): void {
    this.refusals.set(path, { fault, hash: this.hashes.get(path) });
  }

  refusalOf(path: string): Fault | undefined {
    const refusal = this.refusals.get(path);
    return refusal?.hash === this.hashes.get(path) ? refusal?.fault : undefined;
  }

  takeDrifted(): string[] {
    const paths = [...this.drifted];
    this.drifted.clear();
    return paths;
  }
}
