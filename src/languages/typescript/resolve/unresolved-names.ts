import { SyntaxKind as Kind } from "typescript/ast";
import type { ImportAnswer } from "../../../model/facts.js";
import { dottedName } from "../syntax/nodes.js";
import type { NameUse } from "../syntax/sites.js";
import type { LostName, Targets } from "./targets.js";

/** Without their type packages these have no members, but no call on them can reach the project. */
const RUNTIME_GLOBAL = /^(process|Buffer|console|Deno|Bun)(\.|$)/;

/** Where a file's imports lead, by specifier. */
export type ImportOutcomes = ReadonlyMap<string, ImportAnswer["outcome"]>;

/** Whether a site starts at a dependency or at the runtime, as `axios.get` and `process.exit` do. */
export function isForeign({ receiver, binding }: NameUse, outcomes: ImportOutcomes): boolean {
  if (binding) return binding.imported !== undefined && outcomes.get(binding.imported.specifier) === "external";
  return RUNTIME_GLOBAL.test(dottedName(receiver) ?? "");
}

/** The names of the symbols that a site may reach without an edge to show for it. */
export function unresolvedNames(site: NameUse, found: Targets, outcomes: ImportOutcomes): readonly LostName[] {
  const { token, kind, meaning, receiver, binding } = site;
  const imported = binding?.imported;
  const outcome = imported && outcomes.get(imported.specifier);
  if (isForeign(site, outcomes)) return [];
  // Any use of an import that leads nowhere counts, as a function that is handed on will be called.
  const isStray = (outcome === "unknown" || outcome === "missing") && meaning !== "type";
  if (kind !== "calls" && !(isStray && (!receiver || receiver.kind === Kind.Identifier))) return [];
  if (found.lost.length > 0 || !found.unknown) return found.lost;
  if (receiver || !imported)
    return token.text === undefined ? [] : [{ name: token.text, member: receiver !== undefined }];
  // A default export mostly bears the name that its importers give it.
  const names = new Set([imported.name, imported.name === "default" ? token.text : undefined]);
  return [...names].flatMap((name) => (name === undefined ? [] : [{ name, member: false }]));
}
