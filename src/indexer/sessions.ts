import { availableParallelism } from "node:os";
import type { HostListener } from "../languages/hosting/protocol.js";
import { LanguageSession } from "../languages/hosting/session.js";
import type { LanguageSupport } from "../languages/language.js";
import { supportFor } from "../languages/registry.js";
import { getOrCreate, tally } from "../model/collections.js";
import { clearAbandonedScratch } from "../workspace/runtime/scratch.js";

/** A second engine must warm up and load its projects too, which only a large update repays. */
const FILES_WORTH_A_HELPER = 300;
/** The writer, one host and its engine keep two cores busy. */
const CORES_WORTH_A_HELPER = 3;

export function isWorthAHelper({ sharesWork }: LanguageSupport, files: number): boolean {
  return sharesWork === true && files >= FILES_WORTH_A_HELPER && availableParallelism() >= CORES_WORTH_A_HELPER;
}

/** The engines that one indexer has running: one for each family, and during a large update a helper. */
export class Sessions {
  private readonly mains = new Map<LanguageSupport, LanguageSession>();
  private readonly helpers = new Map<LanguageSupport, LanguageSession>();

  constructor(
    private readonly root: string,
    private readonly onParsed: HostListener["onParsed"],
  ) {
    clearAbandonedScratch();
  }

  get hasAny(): boolean {
    return this.mains.size > 0;
  }

  main(support: LanguageSupport): LanguageSession {
    return this.among(this.mains, support);
  }

  helper(support: LanguageSupport): LanguageSession {
    return this.among(this.helpers, support);
  }

  /** Starts the hosts that these files will need, which then load while the files are read. */
  warmUpFor(paths: readonly string[]): void {
    const counts = tally(paths.flatMap((path) => supportFor(path) ?? []));
    for (const [support, files] of counts) {
      this.main(support).warmUp();
      if (isWorthAHelper(support, files)) this.helper(support).warmUp();
    }
  }

  /** Ends a family's helper, and describes the crashes that its engines survived. */
  finish(support: LanguageSupport): string[] {
    const helper = this.helpers.get(support);
    helper?.close();
    this.helpers.delete(support);
    return [this.mains.get(support), helper].flatMap((session) => session?.takeIncidents() ?? []);
  }

  close(support: LanguageSupport): void {
    this.mains.get(support)?.close();
    this.mains.delete(support);
  }

  closeAll(): void {
    for (const sessions of [this.mains, this.helpers]) {
      for (const session of sessions.values()) session.close();
      sessions.clear();
    }
  }

  private among(sessions: Map<LanguageSupport, LanguageSession>, support: LanguageSupport): LanguageSession {
    return getOrCreate(
      sessions,
      support,
      () => new LanguageSession(support, this.root, this.onParsed, () => !this.helpers.has(support)),
    );
  }
}
