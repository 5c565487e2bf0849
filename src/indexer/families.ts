import type { HostListener } from "../languages/hosting/protocol.js";
import type { LanguageSession } from "../languages/hosting/session.js";
import type { LanguageSupport } from "../languages/language.js";
import { LANGUAGE_SUPPORTS } from "../languages/registry.js";
import type { Connection } from "../store/connection.js";
import { Backlog } from "../store/work/backlog.js";
import { hasChanged } from "../workspace/stamps.js";
import { FamilyUpdate, type UpdateControl } from "./family-update.js";
import { advanceEpoch } from "./invalidation.js";
import { Sessions } from "./sessions.js";
import { Views } from "./views.js";

const OUTAGE_RETRY_MS = 10_000;

export interface FamilyWork extends Pick<UpdateControl, "shouldYield" | "onCommit" | "onDrift"> {
  /** Gets the crashes that its engines survived, also when the update fails. */
  onEnd(incidents: readonly string[]): void;
}

export const hasOutage = (index: Connection): boolean =>
  LANGUAGE_SUPPORTS.some(({ id }) => new Backlog(index, id).outage !== undefined);

/** What one process knows of each language family: its engines, its files, and whether its layout still holds. */
export class Families {
  readonly sessions: Sessions;
  private readonly views = new Views();
  /** A host takes one request at a time. */
  private readonly warming = new Map<LanguageSupport, Promise<unknown>>();
  /** By family, this process's engine stamp when it last matched the stored one. */
  private readonly agreedEngines = new Map<string, string>();
  private lastRetryAt = Number.NEGATIVE_INFINITY;

  constructor(
    private readonly root: string,
    onParsed: HostListener["onParsed"],
  ) {
    this.sessions = new Sessions(root, onParsed);
  }

  async update(index: Connection, support: LanguageSupport, work: FamilyWork): Promise<void> {
    const { root } = this;
    const control: UpdateControl = {
      ...work,
      root,
      engineStamp: () => support.engineStamp(root),
      view: () => this.views.of(index, support),
      session: async () => {
        await this.warming.get(support);
        return this.mainSession(index, support);
      },
      helper: () => this.sessions.helper(support),
    };
    try {
      await new FamilyUpdate(index, support, control).run();
    } finally {
      work.onEnd(this.sessions.finish(support));
    }
  }

  /** Has an engine load what an edit to this file needs, by analysing it. The facts are dropped. */
  warm(index: Connection, support: LanguageSupport, path: string): void {
    const session = this.mainSession(index, support);
    const { layout, keys } = new Backlog(index, support.id);
    session.see(this.views.of(index, support), layout?.generation ?? 0, () => keys.currentlyProvided());
    const analysis = session.analyze([path], { milliseconds: 0, nextProjects: [] });
    // Whatever fails here fails again in the update that needs it, which reports it.
    this.warming.set(support, Promise.allSettled([analysis]));
  }

  /** The families whose layout rests on something that has changed outside the index. */
  staleLayouts(index: Connection): Backlog[] {
    return LANGUAGE_SUPPORTS.flatMap((support) => {
      const backlog = new Backlog(index, support.id);
      const { layout } = backlog;
      if (!layout || layout.pending || backlog.outage !== undefined) return [];
      // Two servers with different engines on their PATH must not take turns at rebuilding.
      const stamp = support.engineStamp(this.root);
      if (layout.engineStamp === stamp) this.agreedEngines.set(support.id, stamp);
      const isCurrent = this.agreedEngines.get(support.id) === stamp && !hasChanged(layout.inputs);
      return isCurrent ? [] : [backlog];
    });
  }

  wantsRetry(index: Connection, evenSingleFiles: boolean): boolean {
    if (hasOutage(index)) return evenSingleFiles || performance.now() - this.lastRetryAt > OUTAGE_RETRY_MS;
    return evenSingleFiles && LANGUAGE_SUPPORTS.some((support) => mayMend(new Backlog(index, support.id)));
  }

  retry(index: Connection): void {
    this.lastRetryAt = performance.now();
    this.sessions.closeAll();
    index.write(() => {
      advanceEpoch(index);
      for (const { id } of LANGUAGE_SUPPORTS) {
        const backlog = new Backlog(index, id);
        if (backlog.outage !== undefined || mayMend(backlog)) backlog.retryFailures();
      }
    });
  }

  private mainSession(index: Connection, support: LanguageSupport): LanguageSession {
    if (index.meta("writer") !== process.pid) index.setMeta("writer", process.pid);
    return this.sessions.main(support);
  }
}

/** Whether a retry may help. A broken engine can be repaired without any change to its program's stamp. */
function mayMend(backlog: Backlog): boolean {
  return backlog.hasFailures() || backlog.layout?.engine?.isBroken === true;
}
