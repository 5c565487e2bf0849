// Requests, messages and uses in templates that were linked before the edit, and reach nothing now.
import { groupBy } from "../../model/collections.js";
import { nameOf } from "../../model/paths.js";
import { repositoryOf } from "../../model/siblings.js";
import { escapeRegExp, holdsWord, wordsOf } from "../../model/words.js";
import { addressIn, fixedPartOf, isTopic } from "../../query/boundaries/addresses.js";
import type { Links } from "../../store/history.js";
import type { SiteRow } from "../../store/site-reader.js";
import type { EditedFile } from "../edit.js";
import { type Problem, problemAt } from "../problem.js";
import type { Scene } from "../scene.js";
import { type Departures, describeLoss, describeVacated } from "./departures.js";
import { isOverridingTemplate } from "./written-paths.js";

/** Whoever sends one of these does not mind if nobody listens. */
const BROADCASTS = /^(signal|event) /;
/** How far a call, or the assertion after it, may go on. */
const STATEMENT_LINES = 4;
const EXPECTS_NO_ROUTE = /\b(404|405|410)\b|not_?found/i;

const quotedIn = (lines: Iterable<string>): string[] =>
  [...lines].flatMap((line) => [...line.matchAll(/["'`]([\w:./-]{2,})["'`]/g)].map(([, text = ""]) => text));

/** The receiver of `mail` also gets `mail/welcome`. */
const isAmong = (served: ReadonlySet<string>, label: string): boolean =>
  served.has(label) || (isTopic(label) && served.has(label.replace(/\/[^/]*$/, "")));

/** Whether a link may have been lost. Only the past can tell, which takes a while to work out. */
export function mayHaveLostLinks(scene: Scene, departures: Departures): boolean {
  const unlinked = new Set(
    scene.links.unlinked().flatMap(({ method, address }) => wordsOf(`${method} ${address.replace(/⟦[^⟧]*⟧/g, " ")}`)),
  );
  const isInTemplate = (name: string): boolean =>
    scene.occurrencesOf(name).some(({ kind, file }) => kind === "unread" && !file.family);
  const isStillWritten = (text: string): boolean =>
    scene.catalog
      .filesThatMayHold(text)
      .some(({ path }) => new RegExp(`["'/:]${text.replace(/\W/g, ".")}["']`).test(scene.textOf(path)));
  const mayUnlink = (file: EditedFile): boolean => {
    const { path, previousPath, added, removed, outer, after } = file;
    const hasLeft = previousPath !== undefined && previousPath !== path;
    if (hasLeft && !outer) return isStillWritten(nameOf(previousPath));
    if (!hasLeft && !(path !== undefined && scene.sites.isReadByServers(path)) && !outer?.withdrawnRoutes.length)
      return false;
    // Another service may have the route too, so that its requests are still linked.
    if (outer?.withdrawnRoutes.length && scene.catalog.repositories().length > 1) return true;
    const kept = new Set(wordsOf([...added].join(" ")));
    const lost = wordsOf([...removed, hasLeft ? previousPath : ""].join(" ")).filter((word) => !kept.has(word));
    const addsPrefix = [...added].some(
      (line) => /prefix|mount|\buse\(|include|group|controller\(/i.test(line) && quotedIn([line]).length > 0,
    );
    if (lost.some((word) => unlinked.has(word)) || (addsPrefix && unlinked.size > 0)) return true;
    // With no route left, requests are not looked for.
    if (
      (outer?.withdrawnRoutes.length || hasLeft) &&
      scene.links.servedLabels().every(isTopic) &&
      /route|\.(get|post)\(/i.test(file.before + previousPath)
    )
      return true;
    const names = quotedIn([...removed].filter((line) => /\bname\b|register|_name\b/.test(line)));
    return names.some((name) => !quotedIn([after]).includes(name) && isStillWritten(name));
  };
  return scene.edit.files.some(mayUnlink) || [...departures.keys()].some(isInTemplate);
}

export function lostLinks(scene: Scene, past: Links, departures: Departures): Problem[] {
  const served = new Set(scene.links.servedLabels());
  const formerlyServed = new Set(past.served);
  const fresh = [...served].filter((label) => !formerlyServed.has(label));
  const present = groupBy(scene.sites.derived(), ({ path, line }) => `${line} ${path}`);
  const former = past.edges.filter(({ inferred }) => !inferred);
  const formerByLine = groupBy(former, ({ path, line }) => `${line} ${path}`);
  const lost = former.flatMap((edge) => {
    const { label, kind } = edge;
    if (label !== null && (kind !== "communicates_with" || isAmong(served, label))) return [];
    const countIn = (edges: readonly SiteRow[] = []): number => edges.filter((each) => each.kind === kind).length;
    const had = label === null ? countIn(formerByLine.get(`${edge.line} ${edge.path}`)) : 1;
    const places = scene.placesOfFormer(edge);
    if (places.some(({ path, line }) => countIn(present.get(`${line} ${path}`)) >= had)) return [];
    return places.flatMap((place) => {
      const statement = scene.linesOf(place.path).slice(place.line - 1, place.line + STATEMENT_LINES);
      if (statement.some((line) => EXPECTS_NO_ROUTE.test(line) && scene.edit.isNewLine(place.path, line))) return [];
      const message =
        label === null
          ? describeName(scene, edge, statement.join("\n"), departures)
          : describeAddress(scene, label, fresh);
      return message ? problemAt(place, edge.target, message) : [];
    });
  });
  return [...lost, ...divertedRequests(scene, former, present), ...strandedHandlers(scene, past, former)];
}

/** Requests for a route that one repository has dropped, and that are now only guessed to reach another's. */
function divertedRequests(
  scene: Scene,
  former: readonly SiteRow[],
  present: ReadonlyMap<string, readonly SiteRow[]>,
): Problem[] {
  const repositories = scene.catalog.repositories();
  const homeOf = (id: string): string => repositoryOf(id.replace(/#.*/s, ""), repositories);
  const requests = repositories.length > 1 ? former.filter(({ label }) => label !== null && !isTopic(label)) : [];
  return requests.flatMap((edge) =>
    scene.placesOfFormer(edge).flatMap((place) => {
      const home = homeOf(edge.target);
      const now = present.get(`${place.line} ${place.path}`)?.filter(({ label }) => label === edge.label) ?? [];
      const isDiverted = now.length > 0 && now.every(({ inferred, target }) => inferred && homeOf(target) !== home);
      const message = `${home || "."}/ no longer serves \`${edge.label}\`. Send this to another service, or restore it.`;
      return isDiverted && !scene.boundaries.labelsServedBy(edge.target).includes(edge.label ?? "")
        ? problemAt(place, edge.target, message)
        : [];
    }),
  );
}

function describeAddress(scene: Scene, label: string, fresh: readonly string[]): string | undefined {
  const kin = fresh.filter((other) => (isTopic(label) ? other.split(" ")[0] === label.split(" ")[0] : !isTopic(other)));
  if (BROADCASTS.test(label) && kin.length === 0) return undefined;
  // The route may now be registered in a way that cannot be followed.
  const part = fixedPartOf(label) ?? addressIn(label);
  const isRewritten = scene.edit.files.some(
    ({ path = "", added }) =>
      scene.sites.isReadByServers(path) && quotedIn(added).some((text) => holdsWord(text, part)),
  );
  if (isRewritten && !kin.some((other) => other.includes(part))) return undefined;
  const words = new Set(wordsOf(label));
  const likeness = (other: string): number => wordsOf(other).filter((word) => words.has(word)).length;
  const [nearest] = kin.toSorted((a, b) => likeness(b) - likeness(a));
  const advice = nearest ? `Send it to \`${nearest}\`, which is new, or restore it` : "Remove this, or restore it";
  return `Nothing ${isTopic(label) ? "receives" : "serves"} \`${label}\` any more. ${advice}.`;
}

/** For a template, a filter or a route's name. The statement must spell out a name that the edit took away. */
function describeName(
  scene: Scene,
  { target, targetName, kind }: SiteRow,
  statement: string,
  departures: Departures,
): string | undefined {
  const file = scene.edit.formerlyAt(target);
  if (file && file.path !== target) {
    const isWritten = quotedIn([statement]).some((text) => `/${target}`.endsWith(`/${text}`));
    return isWritten && !isOverridingTemplate(target) ? describeVacated(scene, target) : undefined;
  }
  const departure = departures.get(targetName)?.find(({ id }) => id === target);
  if (departure && kind === "calls") return holdsWord(statement, targetName) ? describeLoss(departure) : undefined;
  const withdrawn = scene.edit.files
    .flatMap(({ removed, after }) => quotedIn(removed).filter((name) => !quotedIn([after]).includes(name)))
    .concat(departure ? targetName : [])
    .find((name) => new RegExp(`(?<![\\w-])${escapeRegExp(name)}(?![\\w-])`).test(statement));
  return (
    withdrawn && `The name \`${withdrawn}\`, by which this reached ${target}, is gone. Use the new name, or restore it.`
  );
}

/** A topic that was renamed where it is sent, and not where it is received. */
function strandedHandlers(scene: Scene, past: Links, former: readonly SiteRow[]): Problem[] {
  const linked = new Set(scene.links.linked().map(({ label }) => label));
  const known = new Set(past.unlinked);
  return scene.links.unlinked().flatMap((sender) => {
    const { node, method, address } = sender;
    if (!isTopic(method) || known.has(`${method} ${address}`) || address.includes("⟦")) return [];
    const edge = former.find(
      ({ source, label, inferred }) =>
        source === node && !inferred && label?.startsWith(`${method} `) && !linked.has(label),
    );
    const handler = edge && scene.node(edge.target);
    if (!handler || !isAmong(new Set(scene.boundaries.labelsServedBy(handler.id)), edge.label ?? "")) return [];
    const message = `This now sends \`${method} ${address}\`, and its handler at ${handler.path}:${handler.line} still waits for \`${edge.label}\`. Make the two agree.`;
    return problemAt(sender, node, message);
  });
}
