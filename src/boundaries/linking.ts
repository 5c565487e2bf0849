import { setImmediate as nextTurn } from "node:timers/promises";
import { getOrCreate, memoized } from "../model/collections.js";
import { BoundaryTables, type Link } from "../store/boundary-tables.js";
import { Catalog } from "../store/catalog.js";
import { type Connection, type LinkedState, parseStored } from "../store/connection.js";
import { History } from "../store/history.js";
import { SourceReader } from "../store/source-reader.js";
import { TemplateTables } from "../store/template-tables.js";
import { hashOf, readProjectFile } from "../workspace/text.js";
import { scanAnnotations } from "./annotations/scan.js";
import { CUE, counts } from "./cues.js";
import { KEPT_FLOWS, ScanInputs } from "./evaluate/inputs.js";
import { loadFlowReader } from "./evaluate/read-flow.js";
import { bestFindings, type Fact, jsonOf, type Scan } from "./facts.js";
import type { Framework } from "./frameworks/framework.js";
import { FRAMEWORKS } from "./frameworks/registry.js";
import { HttpLinker } from "./link/http-links.js";
import { MessageLinker } from "./link/message-links.js";
import { proxiesIn } from "./link/proxies.js";
import { Programs } from "./link/repositories/programs.js";
import { routesIn } from "./link/served-routes.js";
import { SpringSettings } from "./link/spring-settings.js";
import { unlinkedOf } from "./link/unlinked.js";
import { ProcedureLinker } from "./procedures/linker.js";
import { Rulebook } from "./scan/rulebook.js";
import { type ScanSide, scanFile } from "./scan/scanner.js";
import { TemplateLinker } from "./templates/linker.js";
import { scanForTemplates } from "./templates/scan.js";

const TURN_MS = 50;
const MAX_SOURCES = 30;

type File = { readonly path: string };
type StoredScan = Scan & { readonly sources: readonly string[]; readonly digest: string };

/** What the last update worked out. After an edit most of it is the same, which its JSON shows. */
class Recalled<Result> {
  private readonly known = new Map<string, { readonly json: string; readonly result: Result }>();

  get(key: string, json: string, make: () => Result): Result {
    const before = this.known.get(key);
    if (before?.json === json) return before.result;
    const result = make();
    this.known.set(key, { json, result });
    return result;
  }
}

const parsedScans = new Recalled<StoredScan>();
const springSettings = new Recalled<Promise<SpringSettings>>();
const httpLinkers = new Recalled<HttpLinker>();

const sideOf = memoized((name: "serves" | "asks" | "annotations"): ScanSide => {
  const isOwn = ({ role, annotations }: Framework): boolean =>
    name === (annotations ? "annotations" : role === "client" ? "asks" : "serves");
  const rulebookFor = memoized(
    (family: string) => new Rulebook(FRAMEWORKS.filter((each) => each.family === family && isOwn(each))),
  );
  return { name, cue: CUE[name], rulebookFor };
});

/** Scans servers and messaging, then HTTP clients, which are only followed as far as it takes to fit a route. */
export class Linking {
  private readonly tables: BoundaryTables;
  private readonly inputs: ScanInputs;
  /** Those of the scans so far. */
  private readonly digests: string[] = [];

  constructor(
    private readonly root: string,
    private readonly index: Connection,
    private readonly state: LinkedState,
    private readonly shouldYield: () => boolean,
  ) {
    this.tables = new BoundaryTables(index);
    this.inputs = new ScanInputs(root, new SourceReader(index));
  }

  async run(proxyConfigs: readonly File[], springFiles: readonly File[]): Promise<string[]> {
    const { index, tables, state, inputs } = this;
    const served = await this.scanAll(sideOf("serves"));
    const annotated = served && (await this.scanAll(sideOf("annotations"), scanAnnotations));
    if (!served || !annotated) return [...inputs.drifted];
    const routing = [...served, ...annotated].filter(({ is }) => is === "route" || is === "mount");
    const read = ({ path }: File): string => readProjectFile(this.root, path);
    const settings = await springSettings.get("", state.proxies, () =>
      SpringSettings.read(springFiles.map((file) => ({ path: file.path, text: read(file) }))),
    );
    const proxies = [...proxyConfigs.map(read).flatMap(proxiesIn), ...settings.gatewayRoutes];
    const catalog = new Catalog(index);
    const programs = new Programs(catalog.repositories(), [...catalog.siblingLinks().values()].flat());
    const http = httpLinkers.get(
      "",
      routing.map(jsonOf).join() + JSON.stringify(proxies) + settings.digest + state.proxies,
      () => new HttpLinker(routesIn(routing, settings, programs.reaches), proxies, settings, programs),
    );
    const routes = http.digest;
    if (routes !== state.routes) {
      index.write(() => {
        tables.dropScans([...tables.scans("asks").values()].map(({ id }) => id));
        index.setMeta("linked", { ...state, routes });
      });
    }
    const asked = http.routes.length > 0 ? await this.scanAll({ ...sideOf("asks"), routing: http }) : [];
    if (!asked) return [...inputs.drifted];
    const shown = await this.scanAll({ ...sideOf("serves"), name: "renders", cue: CUE.templates }, scanForTemplates);
    if (!shown) return [...inputs.drifted];
    const findings = hashOf([state.proxies, ...this.digests].join());
    const derivedNow = (): string => `${findings} ${tables.derivedEdgeCount()}`;
    const finish = (): void => {
      index.setMeta("linked", { ...state, routes, isDone: true, derived: derivedNow() });
      index.setMeta("linkedEpoch", state.epoch);
    };
    // Most edits leave every finding as it was.
    if (state.derived === derivedNow() && new TemplateTables(index).areCurrent) {
      index.write(finish);
      return [];
    }
    const templates = new TemplateLinker(this.root, index, programs);
    const storeTemplates = templates.link(shown, http.routes);
    if (templates.drifted.size > 0) return [...templates.drifted];
    // A test may ask a part of an application, whose paths lack the prefix that it is mounted under.
    const requests = http.match([...asked, ...annotated, ...served.filter(({ is }) => is === "mount")]);
    const messages = new MessageLinker(served, programs);
    const procedures = new ProcedureLinker(served, this.root, tables);
    const delivered = [...messages.links(), ...procedures.links()];
    index.write(() => {
      storeTemplates();
      tables.replaceLinks(withoutRepeats([...requests.links, ...delivered]));
      tables.replaceUnlinked(unlinkedOf(requests.unlinked, procedures.unlinked(), served, delivered));
      tables.replaceEndpoints([...http.endpoints(), ...messages.endpoints(), ...procedures.endpoints()]);
      new History(index).rememberLinks(state.epoch);
      finish();
    });
    return [];
  }

  /** The facts of all of a side's files, or nothing if it had to yield or a file has changed on disk. */
  private async scanAll(side: ScanSide, scanOne = scanFile): Promise<Fact[] | undefined> {
    const { tables, inputs } = this;
    const stored = tables.scans(side.name);
    const cued = Object.keys(this.state.cues).filter((path) => counts(this.state.cues[path], side.cue));
    /** Each file to scan, with the files without a cue through which objects reach it. */
    const paths = new Map(cued.sort().map((path) => [path, new Set<string>()]));
    const scans = new Map<string, Scan>();
    const unsaved: (() => void)[] = [];
    const save = (): void => {
      if (unsaved.length > 0) this.index.write(() => unsaved.splice(0).map((write) => write()));
    };
    let pauseAt = performance.now() + TURN_MS;
    for (const [path, reachedBy] of paths) {
      const sources = [...reachedBy].slice(0, MAX_SOURCES);
      const before = stored.get(path);
      const parsed = (json: string): StoredScan =>
        parsedScans.get(`${side.name} ${path}`, json, () => parseStored(json));
      let scan = before && parsed(before.found);
      if (!scan || scan.sources.join() !== sources.join()) {
        if (before) unsaved.push(() => tables.dropScans([before.id]));
        const language = await loadFlowReader(path);
        const reads = new Set<string>();
        inputs.reads = reads;
        const { facts, spreadsTo } = scanOne(inputs, side, path, language, sources);
        const found = { facts, spreadsTo, sources, digest: hashOf(side.name + path + facts.map(jsonOf).join()) };
        if (inputs.drifted.size > 0) return undefined;
        const json = JSON.stringify(found);
        unsaved.push(() => tables.addScan(path, side.name, json, reads));
        scan = parsedScans.get(`${side.name} ${path}`, json, () => found);
      }
      scans.set(path, scan);
      this.digests.push(scan.digest);
      const onward = counts(this.state.cues[path], side.cue) ? [] : [path, ...sources];
      for (const user of scan.spreadsTo) {
        const its = getOrCreate(paths, user, () => new Set());
        for (const source of onward) its.add(source);
      }
      if (performance.now() < pauseAt) continue;
      save();
      await nextTurn();
      if (this.shouldYield()) return undefined;
      pauseAt = performance.now() + TURN_MS;
    }
    save();
    return bestFindings([...scans.keys()].sort().flatMap((path) => scans.get(path)?.facts ?? []));
  }
}

export async function readAhead(
  root: string,
  index: Connection,
  paths: readonly string[],
  isIdle: () => boolean,
): Promise<void> {
  const inputs = new ScanInputs(root, new SourceReader(index));
  for (const path of paths.slice(0, KEPT_FLOWS)) {
    if (!isIdle()) return;
    if ((await loadFlowReader(path)) && isIdle()) inputs.flow(path);
    await nextTurn();
  }
}

/** Where one link was found both as certain and as inferred, the certain one is kept. */
function withoutRepeats(links: readonly Link[]): Link[] {
  const keyOf = ({ kind, from, to, line, label }: Link): string => [kind, from, to, line, label].join("\0");
  const inferredFirst = links.toSorted((a, b) => Number(b.isInferred) - Number(a.isInferred));
  return [...new Map(inferredFirst.map((link) => [keyOf(link), link])).values()];
}
