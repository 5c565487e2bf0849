import type { LanguageSupport } from "../languages/language.js";
import { roleOf } from "../languages/roles.js";
import { groupBy, memoized } from "../model/collections.js";
import type { Framework } from "./frameworks/framework.js";
import { isHosted } from "./frameworks/message-rules.js";
import { isStub } from "./frameworks/messages/grpc.js";
import { FRAMEWORKS } from "./frameworks/registry.js";
import { TEMPLATE_ENGINES } from "./frameworks/templates/index.js";

/** What a file's text suggests. Only files with a cue, and those that their objects reach, are looked into. */
export const CUE = {
  /** It may serve routes, or take part in messaging. */
  serves: 1,
  /** It may make HTTP requests, by any means. */
  asks: 2,
  /** It uses an HTTP client itself. */
  transport: 4,
  /** It is what a gRPC compiler wrote. */
  stubs: 8,
  /** Its annotations may declare routes or requests. */
  annotations: 16,
  /** It may render templates, or give them filters and the like. */
  templates: 256,
} as const;

/** The cues that make a file's users worth reading too. */
export const NEAR_CUES: readonly number[] = [CUE.serves, CUE.asks];

/**
 * A file's cues have the bits of `CUE`, then those again that hold in any project, and then one for each framework
 * with `needs`, which leaves room for 13 of them.
 */
const SURE_SHIFT = 9;
const CUE_BITS = (1 << SURE_SHIFT) - 1;

interface Sign {
  readonly framework: Framework;
  readonly cues: number;
  /** All must match. In a test, so must `inTests`; without those, a test is not scanned for it. */
  readonly patterns: readonly RegExp[];
  readonly inTests: readonly RegExp[] | undefined;
}

function cuesFor({ role, rules, annotations }: Framework): number {
  if (annotations) return CUE.annotations;
  return role !== "client" ? CUE.serves : rules[0]?.isRelayed ? CUE.asks : CUE.asks | CUE.transport;
}

const SIGNS: readonly Sign[] = [
  ...TEMPLATE_ENGINES.map((framework) => ({
    framework,
    cues: CUE.templates,
    patterns: [framework.cue].flat(),
    inTests: [framework.cueInTests ?? []].flat(),
  })),
  ...FRAMEWORKS.map((framework) => {
    const { role, cue } = framework;
    return {
      framework,
      cues: cuesFor(framework),
      patterns: [cue].flat(),
      // Routes that a test sets up serve no other code.
      inTests: role === "server" || isHosted(role) ? undefined : [],
    };
  }),
];
const NEEDY = SIGNS.filter(({ framework }) => framework.needs);
const bitOf = (sign: Sign): number => 1 << (2 * SURE_SHIFT + NEEDY.indexOf(sign));

/** A family's signs in groups, each with one pattern that rules out the whole group in a single pass over a text. */
const groupsOf = memoized((family: string) => {
  const own = SIGNS.filter(({ framework }) => framework.family === family);
  const keyOf = ({ cues, patterns, framework: { files, paths, needs, name } }: Sign): string =>
    files || paths || needs ? `${cues} ${name}` : `${cues} ${patterns[0]?.flags}`;
  return [...groupBy(own, keyOf).values()].map((signs) => {
    const sources = signs.map(({ patterns }) => patterns[0]?.source);
    return { signs, any: signs.length > 1 ? new RegExp(sources.join("|"), signs[0].patterns[0]?.flags) : undefined };
  });
});

export function cuesOf(path: string, { id: family, flow }: LanguageSupport, text: string): number {
  const surely = (cues: number): number => cues | (cues << SURE_SHIFT);
  if (flow !== "none" && isStub(path, text)) return surely(CUE.stubs | CUE.serves);
  const groups = groupsOf(family);
  if (groups.length === 0 || isBundle(path, text)) return 0;
  const isTest = roleOf(path, "") === "test";
  const isIn = (pattern: RegExp): boolean => pattern.test(text);
  const fits = ({ framework: { paths, files }, patterns, inTests }: Sign): boolean =>
    paths?.test(path) !== false &&
    (files?.some(([pattern]) => pattern.test(path)) ?? true) &&
    (!isTest || inTests !== undefined) &&
    patterns.every(isIn) &&
    (!isTest || inTests?.every(isIn) === true);
  let cues = 0;
  for (const { signs, any } of groups) {
    const sign = any?.test(text) === false ? undefined : signs.find(fits);
    if (!sign) continue;
    const { needs } = sign.framework;
    cues |= !needs || needs.unless?.test(text) ? surely(sign.cues) : sign.cues | bitOf(sign);
  }
  return cues;
}

/** The cues that count, of those that files have. `isUsed` says whether the project imports one of some packages. */
export function cuesThatCount(
  stored: Readonly<Record<string, number>>,
  isUsed: (packages: readonly string[]) => boolean,
): Record<string, number> {
  const all = Object.values(stored).reduce((bits, cues) => bits | cues, 0);
  const met = NEEDY.filter((sign) => all & bitOf(sign) && isUsed(sign.framework.needs?.packages ?? []));
  const counted: Record<string, number> = {};
  for (const [path, cues] of Object.entries(stored)) {
    const own = met.reduce(
      (bits, sign) => (cues & bitOf(sign) ? bits | sign.cues : bits),
      (cues >> SURE_SHIFT) & CUE_BITS,
    );
    counted[path] = (cues & CUE_BITS) | (own << SURE_SHIFT);
  }
  return counted;
}

/** Whether a file is to be scanned for one of some cues, given those of `cuesThatCount`. */
export const counts = (cues: number | undefined, wanted: number): boolean =>
  (((cues ?? 0) >> SURE_SHIFT) & wanted) !== 0;

/** A copy of a library, huge or partly minified. It would take minutes to follow, and calls no route of the project. */
function isBundle(path: string, text: string): boolean {
  if (text.length > 300_000 && /(^|\/)(static|public|assets|vendor)\//.test(path)) return true;
  if (text.length > 100_000 && /(^|\/)vendor\//.test(path)) return true;
  const longLines = text.length > 50_000 ? text.split("\n").filter(({ length }) => length > 1000) : [];
  return longLines.join("").length > text.length / 2;
}
