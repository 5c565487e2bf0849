import { methodsAmong } from "../../evaluate/libraries/http-methods.js";
import { type FrameworkObject, type Need, needsOf, type Text } from "../../evaluate/values.js";
import { type Fact, type ObjectPath, ROOT_PATH } from "../../facts.js";
import type { Selector } from "../../frameworks/selector.js";
import type { EdgeOrigin } from "../../places.js";
import type { MatchedCall } from "../matched-call.js";
import { sharedIdOf } from "../objects.js";

/** Collects the facts of one call, and the functions whose callers could make them more exact. */
export class Effects {
  readonly facts: Fact[] = [];
  /** The functions whose parameters left holes. Those in `pathNeeds` matter only while a request fits no route. */
  readonly needs: Need[] = [];
  readonly pathNeeds: Need[] = [];

  constructor(readonly origin: () => EdgeOrigin) {}

  need(needs: readonly (Need | undefined)[], list = this.needs): void {
    for (const need of needs) if (need) list.push(need);
  }

  textOf({ text, needs }: Text): string {
    this.need(needs);
    return text;
  }

  pathOf(matched: MatchedCall, subject: FrameworkObject | undefined): ObjectPath {
    if (!subject) return { ...ROOT_PATH, id: sharedIdOf(matched.match.framework) };
    const { id, via, base, path, isRoot } = subject;
    return { id, via, base: this.textOf(base), path: this.textOf(path), isRoot };
  }

  /** The empty method stands for any, or for one that is not known. */
  methodsOf(matched: MatchedCall, selector: Selector | undefined): string[] {
    const values = matched.items(selector);
    // In `client[method](url)`, a caller may say which method it is.
    const { callee } = matched.call;
    const keys = callee.is === "item" ? matched.evaluator.values(callee.key, matched.context) : [];
    this.need([...values, ...keys].map(needsOf));
    const named = methodsAmong(values);
    return named.length > 0 ? named : [""];
  }
}

export function foundAt(
  { call }: MatchedCall,
  subject: FrameworkObject | undefined,
): Pick<Fact, "file" | "at" | "isAssumed"> {
  return { file: call.scope.flow.path, at: call.at, isAssumed: subject?.isAssumed ?? false };
}
