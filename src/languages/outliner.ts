import { getOrCreate } from "../model/collections.js";
import type { FileOutline } from "../model/facts.js";
import { hashOf } from "../workspace/text.js";
import { HostProcess } from "./hosting/host-process.js";
import type { HostListener, ViewChange } from "./hosting/protocol.js";
import type { LanguageSupport } from "./language.js";
import { mayBeSource, supportFor } from "./registry.js";

const NO_CHANGE: ViewChange = {
  sources: new Map(),
  configs: new Map(),
  repositories: [],
  newLayout: false,
  provides: new Map(),
};
/** An outline starts no engine and no first pass, so there is nothing to hear of. */
const NOBODY: HostListener = { onIncident: () => {}, onParsed: () => {} };

const MAX_RECENT = 500;
/** In the order of their last use. A server is asked about a change again and again, with few files edited between. */
const recent = new Map<string, FileOutline>();

/** Outlines texts that the index does not hold, such as a file's past. It starts no language server. */
export class Outliner {
  private readonly hosts = new Map<LanguageSupport, HostProcess>();

  private constructor(private readonly root: string) {}

  /** The parsers' processes last as long as the work. */
  static async during<Result>(root: string, work: (outliner: Outliner) => Promise<Result>): Promise<Result> {
    const outliner = new Outliner(root);
    try {
      return await work(outliner);
    } finally {
      for (const host of outliner.hosts.values()) host.stop("its work is done");
    }
  }

  /** Gives nothing for a text that no parser gets through. One call must end before the next starts. */
  async outline(path: string, text: string): Promise<FileOutline | undefined> {
    const support = supportFor(path, text);
    if (text === "" && mayBeSource(path)) return { symbols: [] };
    if (!support) return undefined;
    const key = hashOf(`${path}\0${text}`);
    const outline = recent.get(key) ?? (await this.parse(support, path, text));
    recent.delete(key);
    if (outline) recent.set(key, outline);
    if (recent.size > MAX_RECENT) recent.delete(recent.keys().next().value as string);
    return outline;
  }

  private parse(support: LanguageSupport, path: string, text: string): Promise<FileOutline | undefined> {
    const host = getOrCreate(this.hosts, support, () => new HostProcess(support, this.root, NOBODY));
    return host.request({ change: NO_CHANGE, method: "outline", parameters: [path, text] }).then(
      (outline) => outline as FileOutline,
      () => void this.hosts.delete(support),
    );
  }
}
