import type { Routine } from "../../syntax/flow/flow.js";
import { needsOf, type Text, type Thing } from "../evaluate/values.js";
import type { Anchor, Fact, Origin } from "../facts.js";
import type { Selector } from "../frameworks/framework.js";
import type { Site } from "./matched-call.js";
import { sharedIdOf } from "./objects.js";

const METHOD = /(?:^|[._]|Method|^require_)(get|post|put|patch|delete|head|options)$/i;

/** Gathers what one call does at a boundary, and what is still needed to say it in full. */
export class Effects {
  readonly facts: Fact[] = [];
  /** The functions whose callers could say more. Those in `pathNeeds` only fill a request's path. */
  readonly needs: Routine[] = [];
  readonly pathNeeds: Routine[] = [];

  constructor(readonly origin: () => Origin) {}

  need(routines: readonly (Routine | undefined)[], list = this.needs): void {
    for (const routine of routines) if (routine) list.push(routine);
  }

  settled({ text, needs }: Text): string {
    this.need(needs);
    return text;
  }

  anchorOf(site: Site, subject: Thing | undefined): Anchor {
    if (!subject) return { id: sharedIdOf(site.match.framework), base: "", path: "", isRoot: true };
    const { id, via, base, path, isRoot } = subject;
    return { id, via, base: this.settled(base), path: this.settled(path), isRoot };
  }

  /** The empty method stands for any, or for one that is not known. */
  methodsOf(site: Site, selector: Selector | undefined): string[] {
    const values = site.items(selector);
    this.need(values.map(needsOf));
    const named = values.flatMap((value) => {
      const written = value.is === "outside" ? value.path : value.is === "text" ? value.text : "";
      return written.split(/\s*[|,]\s*/).flatMap((word) => word.match(METHOD)?.[1]?.toUpperCase() ?? []);
    });
    return named.length > 0 ? [...new Set(named)] : [""];
  }
}

export function foundAt({ call }: Site, subject: Thing | undefined): Pick<Fact, "file" | "at" | "isAssumed"> {
  return { file: call.scope.flow.path, at: call.at, isAssumed: subject?.isAssumed ?? false };
}
