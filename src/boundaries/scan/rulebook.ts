import { getOrCreate, groupBy, memoized } from "../../model/collections.js";
import type { External } from "../evaluate/values.js";
import type { FixtureRules, Framework, Rule } from "../frameworks/framework.js";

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

/** One pattern for a text that any of several match. A single test of it rules most texts out. */
const anyOf = (sources: readonly string[]): RegExp =>
  patternFor(
    sources.map((source) => `(?:${source.replace(/\(\?<\w+>/g, "(?:").replace(/\\k<\w+>/g, "[^]*")})`).join("|"),
  );

const sharedPathOf = (source: string): string => `(?:${source})(?:.(?<rest>[^]*))?`;

type Matcher = (path: string) => readonly RuleMatch[];

interface TypeMatch {
  readonly framework: Framework;
  readonly kind: string;
  readonly match?: RuleMatch;
}

const MAX_KNOWN_PATHS = 20_000;

/** Finds the rules that apply to a callee, among some frameworks. */
export class Rulebook {
  readonly fixtures: FixtureRules | undefined;
  /** The frameworks that supply any parameter or unknown member of a name, by that name. */
  readonly injecting: ReadonlyMap<string | undefined, readonly Framework[]>;

  /** What the members end with whose assignments some rule speaks of. */
  readonly assignable: RegExp;

  private readonly ofImports = memoized((trigger: Trigger): Matcher => {
    const possible = anyOf(
      this.frameworks.flatMap(({ rules, shared = {} }) => [
        ...rules.flatMap((rule) => (rule.on === undefined && !rule.isRelayed ? (rule[trigger] ?? []) : [])),
        ...Object.values(shared).map(sharedPathOf),
      ]),
    );
    const among = (path: string): RuleMatch[] =>
      this.frameworks.flatMap(
        (framework) => firstMatch(framework, trigger, undefined, path) ?? sharedMatch(framework, trigger, path) ?? [],
      );
    return memoized((path) => (possible.test(path) ? among(path) : []), MAX_KNOWN_PATHS);
  });

  private readonly ofObjects = memoized((trigger: Trigger) =>
    memoized((framework: Framework) =>
      memoized(
        (kind: string): Matcher =>
          memoized((path) => [firstMatch(framework, trigger, kind, path) ?? []].flat(), MAX_KNOWN_PATHS),
      ),
    ),
  );

  private readonly ofTypes = memoized((path: string): readonly TypeMatch[] => {
    const listed = this.frameworks.flatMap((framework) =>
      Object.entries(framework.types ?? {}).flatMap(([kind, source]) =>
        patternFor(source).test(path) ? { framework, kind } : [],
      ),
    );
    if (listed.length > 0) return listed;
    return this.ofImports("call")(path).flatMap((match) =>
      match.rule.makes && !match.rule.route ? { framework: match.framework, kind: match.rule.makes, match } : [],
    );
  }, MAX_KNOWN_PATHS);

  constructor(readonly frameworks: readonly Framework[]) {
    this.fixtures = frameworks.find(({ fixtures }) => fixtures)?.fixtures;
    const assigned = frameworks.flatMap(({ rules }) => rules.flatMap(({ assigns }) => assigns?.split("|") ?? []));
    this.assignable = anyOf(assigned.map((source) => source.replace(/.*\./, "")));
    this.injecting = groupBy(frameworks, ({ injects }) => injects);
  }

  matching(trigger: Trigger, { path, object }: External): readonly RuleMatch[] {
    return object ? this.ofObjects(trigger)(object.framework)(object.kind)(path) : this.ofImports(trigger)(path);
  }

  /** The rules for a call of the project's own code, by the callee's last name. */
  relayed(name: string): RuleMatch[] {
    return this.frameworks.flatMap((framework) => firstMatch(framework, "call", undefined, name, true) ?? []);
  }

  /** The kinds of object that a declared type stands for. */
  kindsOf({ path, object }: External): readonly TypeMatch[] {
    return object ? [] : this.ofTypes(path);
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
    const found = patternFor(sharedPathOf(source)).exec(path);
    const match = found && firstMatch(framework, trigger, sharedKind, found.groups?.rest ?? "");
    if (match) return { ...match, sharedKind };
  }
  return undefined;
}
