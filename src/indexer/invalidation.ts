// Turns what happened on disk, or in a project's layout, into stored work. Each runs inside the caller's transaction.

import type { Layout } from "../languages/analysis.js";
import { LANGUAGE_SUPPORTS } from "../languages/registry.js";
import { unparsedLanguageOf } from "../languages/unparsed/languages.js";
import { type ImportAnswer, RIPPLE } from "../model/facts.js";
import type { Connection } from "../store/connection.js";
import { FileTable, type StoredFile } from "../store/file-table.js";
import { History } from "../store/history.js";
import { Backlog, PROJECT_WIDE, type SourceState, type StoredImport } from "../store/work/backlog.js";
import type { DiskChange } from "./changes.js";
import { projectsLoadingAnew } from "./ripples/loads.js";
import { narrowRipple } from "./ripples/narrow.js";
import { type Ripple, wideRipples } from "./ripples/wide.js";

/** Starts a new epoch: whatever was resolved before this may be stale. */
export function advanceEpoch(connection: Connection): void {
  connection.setMeta("epoch", (connection.meta("epoch") ?? 0) + 1);
}

export function invalidateLayouts(connection: Connection, backlogs: readonly Backlog[]): void {
  if (backlogs.length > 0) advanceEpoch(connection);
  for (const backlog of backlogs) backlog.invalidateLayout();
}

/** Stores changes as they are read, so that only one file's text is held at a time. */
export function storeChanges(connection: Connection, changes: Iterable<DiskChange>): number {
  const [files, history] = [new FileTable(connection), new History(connection)];
  const reshaped = new Set<string>();
  let count = 0;
  const remove = (file: StoredFile): void => {
    if (file.family !== null) {
      const backlog = new Backlog(connection, file.family);
      const source = backlog.source(file.path);
      if (source) noteDeparture(backlog, source);
      backlog.keys.replace(file.id);
      backlog.surfaces.forget(file.id);
      reshaped.add(file.family);
    }
    files.remove(file);
  };
  for (const change of changes) {
    if (change.type === "restamp") files.restamp(change.path, change.stamp);
    if (change.type !== "save" && change.type !== "remove") continue;
    if (count++ === 0) advanceEpoch(connection);
    const { before } = change;
    if (before) history.rememberFiles([before.id]);
    else if (change.type === "save") history.rememberAbsence(change.content.path);
    if (before?.family) new Backlog(connection, before.family).keys.distrustReadersOf(before.id);
    const after = change.type === "save" ? change.content : undefined;
    if (before && (!after || before.family !== (after.source?.family ?? null))) remove(before);
    if (after) files.save(after, unparsedLanguageOf(after.path) !== undefined);
    if (after?.source && before?.family !== after.source.family) reshaped.add(after.source.family);
    const path = after?.path ?? before?.path ?? "";
    for (const support of LANGUAGE_SUPPORTS) if (support.isConfig(path)) reshaped.add(support.id);
  }
  files.flush();
  for (const family of reshaped) new Backlog(connection, family).invalidateLayout();
  return count;
}

/** When a file leaves a project, so do its global declarations, and those of the files that only it imported. */
function noteDeparture(backlog: Backlog, { path, project, global, ripple, dirty }: SourceState): void {
  if (project === null) return;
  // A dirty file may have gained global declarations that are not stored yet, so it counts as global.
  if (global === 0 && ripple < RIPPLE.global && dirty !== 1) {
    backlog.markProbe(project, path);
    return;
  }
  backlog.markProject(project);
  for (const { key, borrowed } of backlog.projects()) if (borrowed.includes(path)) backlog.markProject(key);
}

export function storeLayout(backlog: Backlog, layout: Pick<Layout, "projects">): void {
  const sources = new Map(backlog.sources().map((source) => [source.path, source]));
  const previous = new Map(backlog.projects().map((project) => [project.key, project.fingerprint]));
  const moved = layout.projects.flatMap(({ key, files }) =>
    files.flatMap((path) => {
      const source = sources.get(path);
      return source && source.project !== key ? [{ source, key }] : [];
    }),
  );
  for (const { source, key } of moved) backlog.assignProject(source.path, key);
  const widened = new Set<string>();
  for (const { source, key } of moved) {
    if (source.project === null) continue;
    backlog.markDirty(source.path, PROJECT_WIDE);
    widened.add(source.project).add(key);
  }
  for (const { key, fingerprint } of layout.projects) {
    if (previous.get(key) !== fingerprint || widened.has(key)) backlog.markProject(key);
    backlog.saveProject(key, fingerprint);
    previous.delete(key);
  }
  for (const key of previous.keys()) backlog.removeProject(key);
}

/** An import that now leads somewhere else changes its file as an edit would. */
export function storeRelinks(
  backlog: Backlog,
  imports: readonly StoredImport[],
  answers: readonly ImportAnswer[],
): void {
  imports.forEach(({ path, outcome, target }, at) => {
    const answer = answers[at];
    if (answer?.outcome !== outcome || (answer.outcome === "file" && answer.target !== target)) backlog.markSeed(path);
  });
}

export function storeRipples(backlog: Backlog, root: string): void {
  // After a full build every file has been resolved against the final text of all the others.
  if (backlog.hasFilesFromEarlierEpochs()) {
    const starts = backlog.startsOfRipples();
    const spread = wideRipples(backlog, starts);
    const changes = backlog.surfaces.changes();
    // Nobody knows what a file that defeated its engine imports.
    const opaque = starts.filter(({ faultCause }) => faultCause === "engine").map(({ path }) => path);
    const seeds = starts.filter(({ ripple }) => ripple >= RIPPLE.surface).map(({ path }) => path);
    mark(backlog, spread(seeds, opaque));
    mark(backlog, narrowRipple(backlog, root, changes, spread));
    for (const key of projectsLoadingAnew(backlog, changes)) backlog.markProbe(key, "");
  }
  backlog.clearRipples();
}

function mark(backlog: Backlog, { distances, wholeProjects, probedProjects }: Ripple): void {
  backlog.markUnlessCurrent(distances);
  for (const key of wholeProjects) backlog.markProject(key);
  for (const key of probedProjects) backlog.markProbe(key, "");
}
