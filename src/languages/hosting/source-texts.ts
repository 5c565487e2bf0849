import { join } from "node:path";
import { hashOf, readTextIfPossible } from "../../workspace/text.js";

/**
 * Reads sources for an engine, decoded as the index decodes them, and notices a file that has changed since the
 * scan.
 */
export class SourceTexts {
  private readonly drifted = new Set<string>();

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
    return text ?? "";
  }

  takeDrifted(): string[] {
    const paths = [...this.drifted];
    this.drifted.clear();
    return paths;
  }
}
