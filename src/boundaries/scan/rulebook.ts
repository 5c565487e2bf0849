import { getOrCreate } from "../../model/collections.js";
import type { External } from "../evaluate/values.js";
import type { Framework, Rule } from "../frameworks/framework.js";

export interface RuleMatch {
  readonly framework: Framework;
  readonly rule: Rule;
  readonly groups: Readonly<Record<string, string | undefined>>;
  /** The kind of the shared object that the call is made on, if it is. */
  readonly sharedKind?: string;
}

type Trigger = "call" | "extends" | "assigns";

const compiled = new Map<string, RegExp>();

export function patternFor(source: string): RegExp {
  return getOrCreate(compiled, source, () => new RegExp(`^(?:${source.replaceAll(".", "\\.")})$`));
}

/** Finds the rules that apply to a callee, among some frameworks. */
export class Rulebook {
  private readonly known = new Map<string, RuleMatch[]>();

  constructor(readonly frameworks: readonly Framework[]) {}

  matching(trigger: Trigger, { path, object }: External): RuleMatch[] {
    const key = `${trigger} ${object?.framework.name} ${object?.kind} ${path}`;
    const matches =
      this.known.get(key) ??
      (object ? [object.framework] : this.frameworks).flatMap((framework) => {
        const direct = firstMatch(framework, trigger, object?.kind, path);
        return direct ?? (object ? undefined : sharedMatch(framework, trigger, path)) ?? [];
      });
    this.known.set(key, matches);
    return matches;
  }

  /** The rules for a call of the project's own code, by the callee's last name. */
  relayed(name: string): RuleMatch[] {
    return this.frameworks.flatMap((framework) => firstMatch(framework, "call", undefined, name, true) ?? []);
  }

  /** The kinds of object that a declared type stands for. */
  kindsOf(type: External): { framework: Framework; kind: string; match?: RuleMatch }[] {
    const made = this.matching("call", type).flatMap((match) =>
      match.rule.makes && !match.rule.route ? { framework: match.framework, kind: match.rule.makes, match } : [],
    );
    const listed = this.frameworks.flatMap((framework) =>
      Object.entries(framework.types ?? {}).flatMap(([kind, source]) =>
        patternFor(source).test(type.path) ? { framework, kind } : [],
      ),
    );
    return type.object ? [] : listed.length > 0 ? listed : made;
  }
}

function firstMatch(
  framework: Framework,
  trigger: Trigger,
  kind: string | undefined,
  path: string,
  isRelayed = false,
): RuleMatch | undefined {
  for (const rule of framework.rules) {
    const source = rule[trigger];
    const isOnIt = rule.on === undefined ? kind === undefined : kind !== undefined && patternFor(rule.on).test(kind);
    const found =
      source !== undefined && isOnIt && (rule.isRelayed ?? false) === isRelayed && patternFor(source).exec(path);
    if (found) return { framework, rule, groups: found.groups ?? {} };
  }
  return undefined;
}

function sharedMatch(framework: Framework, trigger: Trigger, path: string): RuleMatch | undefined {
  for (const [sharedKind, source] of Object.entries(framework.shared ?? {})) {
    const found = patternFor(`(?:${source})(?:.(?<rest>[^]*))?`).exec(path);
    const match = found && firstMatch(framework, trigger, sharedKind, found.groups?.rest ?? "");
    if (match) return { ...match, sharedKind };
  }
  return undefined;
}
