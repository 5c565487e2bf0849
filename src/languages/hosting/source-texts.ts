import { join } from "node:path";
import type { Fault } from "../../model/facts.js";
import { nestingFault } from "../../model/nesting.js";
import { hashOf, readTextIfPossible } from "../../workspace/text.js";

/** A text is wanted several times within a short while, and each read decodes, masks, hashes and checks it. */
const MAX_KEPT_CHARACTERS = 12_000_000;

/**
 * Reads sources for an engine, decoded as the index decodes them, and notices a file that has changed since the
 * scan.
 */
export class SourceTexts {
  private readonly drifted = new Set<string>();
  private readonly refusals = new Map<string, { readonly fault: Fault; readonly hash: string | undefined }>();
  /** By hash, so they are never stale. */
  private readonly kept = new Map<string | undefined, string>();
  private keptCharacters = 0;

  constructor(
    private readonly root: string,
    private readonly hashes: ReadonlyMap<string, string>,
  ) {}

  has(path: string): boolean {
    return this.hashes.has(path);
  }

  read(path: string): string {
    const hash = this.hashes.get(path);
    const kept = this.kept.get(hash);
    if (kept !== undefined) return this.refusalOf(path) ? "" : kept;
    const text = readTextIfPossible(join(this.root, path));
    const isAsPromised = text !== undefined && hashOf(text) === hash;
    if (!isAsPromised) this.drifted.add(path);
    const fault = this.refusalOf(path) ?? nestingFault(text ?? "");
    if (fault) this.refuse(path, fault);
    else if (isAsPromised) this.keep(hash, text);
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

  private keep(hash: string | undefined, text: string): void {
    if (this.keptCharacters > MAX_KEPT_CHARACTERS) {
      this.kept.clear();
      this.keptCharacters = 0;
    }
    this.kept.set(hash, text);
    this.keptCharacters += text.length;
  }
}
