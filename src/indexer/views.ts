import type { WorkspaceView } from "../languages/analysis.js";
import type { LanguageSupport } from "../languages/language.js";
import type { Connection } from "../store/connection.js";
import { FileTable } from "../store/file-table.js";
import { Backlog } from "../store/work/backlog.js";

interface Known {
  readonly generation: number | undefined;
  readonly epoch: number;
  readonly sources: Map<string, string>;
  readonly configs: Map<string, string>;
}

/** Each family's files as the index holds them. While none comes or goes, only the edited ones are read again. */
export class Views {
  private readonly known = new Map<LanguageSupport, Known>();

  of(index: Connection, support: LanguageSupport): WorkspaceView {
    const { layout, epoch } = new Backlog(index, support.id);
    const last = this.known.get(support);
    const before = layout && last?.generation === layout.generation ? last : undefined;
    const { sources = new Map<string, string>(), configs = new Map<string, string>() } = before ?? {};
    for (const { path, hash, family, skipped } of new FileTable(index).changedAfter(before?.epoch ?? -1)) {
      if (family === support.id) sources.set(path, hash);
      else if (skipped === null && support.isConfig(path)) configs.set(path, hash);
    }
    this.known.set(support, { generation: layout?.generation, epoch, sources, configs });
    return { sources, configs, repositories: index.meta("repositories") ?? [] };
  }
}
