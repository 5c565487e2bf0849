import type { LanguageSupport } from "../languages/language.js";
import { roleOf } from "../languages/roles.js";
import { isHosted } from "./frameworks/message-rules.js";
import { isStub } from "./frameworks/messages/grpc.js";
import { FRAMEWORKS } from "./frameworks/registry.js";
import { concernsTemplates } from "./templates/cue.js";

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
  /** It may render templates, or give them filters and the like. */
  templates: 256,
} as const;

export function cuesOf(path: string, { id: family, flow }: LanguageSupport, text: string): number {
  if (flow !== "none" && isStub(path, text)) return CUE.stubs | CUE.serves;
  if (isBundle(path, text)) return 0;
  // Routes that a test sets up serve no other code, so they are not scanned.
  const isTest = roleOf(path, "") === "test";
  let cues: number = concernsTemplates(family, text, isTest) ? CUE.templates : 0;
  for (const { family: own, role, cue, files, paths, rules } of FRAMEWORKS) {
    const bits = role !== "client" ? CUE.serves : rules[0]?.isRelayed ? CUE.asks : CUE.asks | CUE.transport;
    if (
      own !== family ||
      (isTest && (role === "server" || isHosted(role))) ||
      (cues & bits) === bits ||
      paths?.test(path) === false
    )
      continue;
    if ((files?.some(([pattern]) => pattern.test(path)) ?? true) && [cue].flat().every((pattern) => pattern.test(text)))
      cues |= bits;
  }
  return cues;
}

/** A copy of a library, huge or partly minified. It would take minutes to follow, and calls no route of the project. */
function isBundle(path: string, text: string): boolean {
  if (text.length > 300_000 && /(^|\/)(static|public|assets|vendor)\//.test(path)) return true;
  const longLines = text.length > 50_000 ? text.split("\n").filter(({ length }) => length > 1000) : [];
  return longLines.join("").length > text.length / 2;
}
