// Uses that led to a symbol before the edit, and lead nowhere now.
import { supportFor } from "../../languages/registry.js";
import { topicOf } from "../../model/paths.js";
import { escapeRegExp, holdsWord, identifiersIn } from "../../model/words.js";
import type { NodeRow } from "../../store/graph-reader.js";
import type { Departure } from "../edit.js";
import type { FormerEdge, Past } from "../past.js";
import { type Problem, problemAt } from "../problem.js";
import type { Scene } from "../scene.js";
import { type Departures, describeLoss, isMember, isRenamed, ownerNameOf } from "./departures.js";
import { importTextsOf, mayGetAnyName } from "./imports.js";
import { isDistinctive, isNamedAfter, receiversOf } from "./names.js";
import type { Suspect } from "./suspects.js";

export function plainlyLostUses(scene: Scene, suspects: readonly Suspect[]): Problem[] {
  return suspects.flatMap((suspect) => {
    const { plainlyMeant: departure } = suspect;
    return departure && !scene.expectsError(suspect) ? problemAt(suspect, departure.id, describeLoss(departure)) : [];
  });
}

export function lostUses(scene: Scene, past: Past, suspects: readonly Suspect[], departures: Departures): Problem[] {
  const judge = new Judge(scene, past, departures);
  const lost = suspects.flatMap((suspect) => {
    const verdict = scene.expectsError(suspect) ? undefined : (judge.byEdge(suspect) ?? judge.byName(suspect));
    return verdict ? { ...suspect, ...verdict } : [];
  });
  // An import makes no edge, and is broken if what it gave its file is.
  const imports = suspects.flatMap((suspect) => {
    if (suspect.kind !== "import") return [];
    const use = lost.find(({ path, name }) => path === suspect.path && name === suspect.name);
    const verdict = use ?? judge.byImport(suspect);
    return verdict ? { ...verdict, ...suspect } : [];
  });
  return [...lost, ...imports].map((each) => problemAt(each, each.cause, each.message));
}

type Verdict = Pick<Problem, "cause" | "message">;

const verdictOn = (departure: Departure): Verdict => ({ cause: departure.id, message: describeLoss(departure) });

const isOnlyListed = (scene: Scene, suspect: Suspect): boolean =>
  scene.isKept(suspect) &&
  new RegExp(`["']${escapeRegExp(suspect.name)}["']`).test(scene.textAt(suspect)) &&
  !mayGetAnyName(scene, suspect.path);

class Judge {
  constructor(
    private readonly scene: Scene,
    private readonly past: Past,
    private readonly departures: Departures,
  ) {}

  /** The same words had an edge before. */
  byEdge(suspect: Suspect): Verdict | undefined {
    const { scene } = this;
    const { path, line, name, kind } = suspect;
    const formerPath = scene.edit.previousPathOf(path);
    if (formerPath === undefined) return undefined;
    const lines = this.formerLinesLike(suspect, formerPath);
    const edges = this.formerEdgesOf(suspect, lines);
    const now = scene.edgesAt(path, line).filter(({ targetName }) => targetName === name);
    // With an edge for each use that had one, the occurrence is something else.
    if (now.length >= this.usesLeftOf(suspect, formerPath, edges)) return undefined;
    const isImported = importTextsOf(scene, path).some((text) => holdsWord(text, name));
    if (kind === "name" && !isImported && scene.syntaxOf(path)?.reader.builtIns?.test(name)) return undefined;
    for (const { target, inferred } of edges) {
      const departure = this.departures.get(scene.formerSymbol(target)?.name ?? "")?.find(({ id }) => id === target);
      if (departure && (!inferred || departure.path === formerPath || this.isDeclaredNowhere(departure)))
        return verdictOn(departure);
      const stays = scene.node(target);
      if (stays && !inferred && !isMember(stays) && !this.departures.has(name))
        return this.ofUnbound(suspect, stays, isImported);
    }
    return undefined;
  }

  /** A member of a value whose type is not known, and never was, where the spelling leaves no real doubt. */
  byName(suspect: Suspect): Verdict | undefined {
    const { scene } = this;
    const { path, name, kind } = suspect;
    const [departure, other] = this.departures.get(name)?.filter(isMember) ?? [];
    if (kind !== "member" || !departure || other || !scene.isKept(suspect) || !this.isDeclaredNowhere(departure))
      return undefined;
    const formerPath = scene.edit.previousPathOf(path) ?? "";
    const lines = this.formerLinesLike(suspect, formerPath);
    const wasOpen = this.past.openLinesIn(path, name, kind).some((line) => lines.includes(line));
    const text = scene.textAt(suspect);
    // A wrapper bears the name of what it calls.
    const ownText = scene
      .formerLinesOf(departure.path)
      .slice(departure.line - 1, departure.endLine)
      .join("\n");
    if (!wasOpen || departure.kind !== "method" || receiversOf(ownText, name).length > 0) return undefined;
    if (supportFor(departure.path)?.id !== scene.node(path)?.family) return undefined;
    const isMeant = isNamedAfter(text, name, ownerNameOf(departure)) || (isDistinctive(name) && isRenamed(departure));
    return isMeant ? verdictOn(departure) : undefined;
  }

  /** An import that nothing uses, straight from a file that no longer holds the name. */
  byImport(suspect: Suspect): Verdict | undefined {
    const { scene } = this;
    const own = this.departures.get(suspect.name)?.find(({ path, owner }) => path === suspect.path && !owner);
    // A list of what a file exports, such as `__all__`, is all that is left of it there.
    if (own && identifiersIn(scene.textOf(own.path)).filter((word) => word === own.name).length === 1)
      return isOnlyListed(scene, suspect) ? verdictOn(own) : undefined;
    const departure = this.departures
      .get(suspect.name)
      ?.find(
        ({ path, owner }) =>
          owner === undefined &&
          holdsWord(scene.textAt(suspect), topicOf(path)) &&
          scene.sites.importsIn(suspect.path).some(({ target }) => target === path) &&
          !importTextsOf(scene, path).some((text) => text.includes("*")) &&
          !holdsWord(scene.textOf(path), suspect.name),
      );
    return departure && verdictOn(departure);
  }

  private ofUnbound({ path, name }: Suspect, node: NodeRow, isImported: boolean): Verdict {
    const message = isImported
      ? `\`${name}\` is no longer exported by the module that this file takes it from. Import it from ${node.path}, or export it again.`
      : `\`${name}\` is no longer imported here. Import it from ${node.path}.`;
    return { cause: node.id, message: path === node.path ? `\`${name}\` no longer leads to ${node.id}.` : message };
  }

  /** How many of a line's former uses are surely still on it. If it lost a word, as `a(a)` to `a(b)` does, that may be the use. */
  private usesLeftOf(suspect: Suspect, formerPath: string, edges: readonly FormerEdge[]): number {
    const [first] = edges;
    if (!first) return 0;
    const timesIn = (text = ""): number => identifiersIn(text).filter((word) => word === suspect.name).length;
    const lost = timesIn(this.scene.formerLinesOf(formerPath)[first.line - 1]) - timesIn(this.scene.textAt(suspect));
    return edges.filter(({ line }) => line === first.line).length - Math.max(0, lost);
  }

  /** The lines that this one may have been: those with its text, or for an edited one, those with the same receiver. */
  private formerLinesLike(suspect: Suspect, formerPath: string): number[] {
    const { scene } = this;
    const { path, line, name, kind } = suspect;
    if (!scene.edit.at(path)) return [line];
    const receiversIn = (text: string): string => JSON.stringify(receiversOf(text, name));
    const mayHaveBecome = (former: string): boolean =>
      /^(name|member|import)$/.test(kind) &&
      holdsWord(former, name) &&
      receiversIn(former) === receiversIn(scene.textAt(suspect));
    const alike = scene.isKept(suspect)
      ? scene.formerLinesAt(suspect)
      : scene.formerLinesOf(formerPath).flatMap((former, at) => (mayHaveBecome(former) ? at + 1 : []));
    // If only some of them led to a symbol, nobody can say which this one was.
    const open = this.past
      .openLinesIn(path, name, kind)
      .filter((at) => alike.includes(at) && this.formerEdgesOf(suspect, [at]).length === 0);
    return open.length > 0 ? open : alike;
  }

  /** Those that its name made: a symbol's own name, an alias, or that of a field's generated accessor. */
  private formerEdgesOf({ path, name }: Suspect, lines: readonly number[]): FormerEdge[] {
    return this.past
      .edgesAt(path, lines)
      .filter(
        ({ target }) =>
          this.scene.formerSymbol(target)?.name === name ||
          this.past.hadAlias(path, name, target) ||
          this.departures.get(name)?.some(({ id }) => id === target),
      );
  }

  private isDeclaredNowhere({ name, path }: Departure): boolean {
    const family = supportFor(path)?.id;
    return !this.scene.graph.named(name).some((each) => each.family === family);
  }
}
