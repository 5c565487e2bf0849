import type { DynamicUse } from "../../model/facts.js";
import type { ParsedFile } from "../../syntax/parsed-file.js";

const OF_OBJECT = /^(ToString|Equals|GetHashCode)$/;
const UNITY_MESSAGE = /^(Awake|Start|Reset|(Fixed|Late)?Update|On[A-Z]\w*)$/;

/**
 * The members that a framework calls, where no written base tells. A generator gives the class behind a Razor component
 * its base, and Unity calls even private methods. `linked` are the lines of the members that override one of ours.
 */
export function usesByFrameworks({ declarations, imports }: ParsedFile, linked: ReadonlySet<number>): DynamicUse[] {
  const isUnity = imports.some(({ path }) => /^Unity(Engine|Editor)\b/.test(path));
  return declarations.flatMap(({ id, kind, name, signature, owner, line, places }): DynamicUse[] => {
    if (!owner) return [];
    const use = { from: owner.id, line, prefix: "", isCall: false };
    if (isUnity && kind === "method" && owner.bases.length > 0 && UNITY_MESSAGE.test(name))
      return [{ ...use, reaches: "symbol", target: id }];
    const isOverride = /^[\w ]*\boverride /.test(signature) && !OF_OBJECT.test(name);
    return isOverride && !places.some((place) => linked.has(place.line))
      ? [{ ...use, reaches: "foreign base", target: owner.id }]
      : [];
  });
}
