// Finds what one file of code does with templates: which it renders, which names it gives them, and where they lie.
import {
  type Flow,
  type FlowCall,
  type FlowExpression,
  type Name,
  UNKNOWN,
  writesSeenBy,
} from "../../syntax/flow/flow.js";
import type { FlowReader } from "../../syntax/flow/reader.js";
import type { Evaluator } from "../evaluate/evaluator.js";
import type { ScanInputs } from "../evaluate/inputs.js";
import { type External, ROOT, type Values } from "../evaluate/values.js";
import type { Scan } from "../facts.js";
import type { TemplateRule } from "../frameworks/templates/engine.js";
import { TEMPLATE_ENGINES } from "../frameworks/templates/index.js";
import type { MatchedCall } from "../scan/matched-call.js";
import { ObjectMaker } from "../scan/objects.js";
import { patternFor, Rulebook } from "../scan/rulebook.js";
import { attributesIn } from "./attributes.js";
import { definitionsBy } from "./definitions.js";
import type { TemplateFact, TemplateFinding } from "./facts.js";
import { callAt, namesGiven } from "./given-names.js";

const RULEBOOK = new Rulebook(TEMPLATE_ENGINES);
const wordsInRules = (trigger: "call" | "assigns"): ReadonlySet<string> =>
  new Set(TEMPLATE_ENGINES.flatMap(({ rules }) => rules.flatMap((rule) => rule[trigger]?.match(/\w+/g) ?? [])));
const WORDS = { call: wordsInRules("call"), assigns: wordsInRules("assigns") };

export function scanForTemplates(inputs: ScanInputs, _: unknown, path: string, language: FlowReader | undefined): Scan {
  try {
    const objects = language && new ObjectMaker(inputs, language, RULEBOOK, 0);
    return { facts: objects ? new TemplateScanner(inputs.flow(path), objects).scan() : [], spreadsTo: [] };
  } catch (error) {
    // Values that are nested too deeply for the stack cost this file its links, and no more.
    if (!(error instanceof RangeError)) throw error;
    return { facts: [], spreadsTo: [] };
  }
}

class TemplateScanner {
  private readonly facts: TemplateFact[] = [];
  private readonly evaluator: Evaluator;

  constructor(
    private readonly flow: Flow,
    private readonly objects: ObjectMaker,
  ) {
    this.evaluator = objects.evaluator;
    this.evaluator.entered.add(flow.path);
  }

  scan(): TemplateFact[] {
    const { flow, evaluator } = this;
    const top = { flow, parent: undefined, routine: undefined, names: new Map() };
    const matched = new Set(
      flow.calls.filter(
        (call) => WORDS.call.has(lastNameOf(call.callee)) && this.apply("call", call, this.calleesOf(call.callee)),
      ),
    );
    for (const { target, value } of flow.assignments)
      if (WORDS.assigns.has(lastNameOf(target.of)))
        this.apply("assigns", callAt(top, target.line, value), this.calleesOf(target));
    for (const [name, definitions] of flow.definitions) {
      for (const { line, value } of WORDS.assigns.has(name) ? definitions : []) {
        const items = evaluator.values(value, ROOT).flatMap((list) => (list.is === "list" ? list.items : []));
        const tables = items.flatMap(({ expression }) => (expression.is === "table" ? expression : []));
        for (const each of tables.length > 0 ? tables : [value])
          this.apply("assigns", callAt(top, line, each), [{ is: "external", path: name }]);
      }
    }
    const others = flow.calls.filter((call) => !matched.has(call));
    for (const { name, attributes } of TEMPLATE_ENGINES)
      if (attributes) this.add(name, 0, attributesIn(evaluator, attributes, top, others));
    return this.facts;
  }

  /** Other files are read only for a variable that is imported: `Order.objects.filter` is no library's `filter`. */
  private calleesOf(callee: FlowExpression): Values {
    const { evaluator } = this;
    let root = callee;
    while (root.is === "member") root = root.of;
    const parts = [root, callee.is === "member" ? callee.of : UNKNOWN];
    const isShared = parts.some(
      (part) =>
        (part.is === "member" || (part.is === "name" && importedAs(part) !== undefined)) &&
        evaluator.inputs.targetsOf(part).some(({ kind }) => kind === "variable"),
    );
    return isShared ? evaluator.thoroughly(() => evaluator.values(callee, ROOT)) : evaluator.values(callee, ROOT);
  }

  /** Says whether any rule matched. */
  private apply(trigger: "call" | "assigns", call: FlowCall, callees: Values): boolean {
    const matches = callees
      .filter((callee): callee is External => callee.is === "external")
      .flatMap((callee) => this.objects.matchesOf(trigger, callee, call, ROOT));
    for (const matched of matches) {
      const { framework, rule } = matched.match;
      const isMeant = Object.entries(rule.when ?? {}).every(([selector, pattern]) =>
        matched.texts(selector).some(({ text }) => patternFor(pattern).test(text)),
      );
      if (!isMeant) continue;
      const findings = this.evaluator.thoroughly(() => this.findingsOf(matched, rule));
      this.add(framework.name, call.at, findings);
    }
    return matches.length > 0;
  }

  private add(engine: string, at: number, findings: readonly TemplateFinding[]): void {
    const source = { is: "template", engine, file: this.flow.path, at, isAssumed: false } as const;
    for (const finding of findings) this.facts.push({ ...source, ...finding });
  }

  private findingsOf(matched: MatchedCall, rule: TemplateRule): TemplateFinding[] {
    const { evaluator } = this;
    const { renders, links, defines, searches, installs, preloads, namesLibraries } = rule;
    const texts = (selector: string | undefined): string[] => matched.texts(selector).flatMap(({ text }) => text || []);
    if (defines) {
      return definitionsBy(matched, defines).flatMap((definition): TemplateFinding[] => {
        const origin = { symbol: definition.symbol, path: this.flow.path, line: matched.call.line };
        return [
          definition,
          ...texts(renders).map((name) => ({ does: "renders", name, origin, isGuess: false }) as const),
        ];
      });
    }
    if (renders ?? links) {
      const given = namesGiven(evaluator, () => matched.texts(renders ?? links), matched.call);
      return given.map((each) => ({ does: renders ? "renders" : "links", ...each, isGuess: false }));
    }
    if (installs) return [{ does: "installs", modules: texts(installs) }];
    if (!searches) return [];
    const { members } = evaluator;
    const entries = matched
      .values(namesLibraries)
      .flatMap((table) => members.namesIn(table).map((name) => ({ table, name })));
    const offered = entries.flatMap(({ table, name }) =>
      members.of(table, name).flatMap((module) => (module.is === "text" ? { name, module: module.text } : [])),
    );
    const preloaded = texts(preloads).map((module) => ({ name: undefined, module }));
    return [
      { does: "searches", folders: texts(searches), isLast: rule.searchesLast ?? false },
      ...[...preloaded, ...offered].map((each) => ({ does: "offers", ...each }) as const),
    ];
  }
}

function importedAs(name: Name): string | undefined {
  const [{ value } = { value: UNKNOWN }] = writesSeenBy(name);
  return value.is === "import" ? (value.name ?? value.module) : undefined;
}

/** `render_to_string`, also after `import render_to_string as render`. */
function lastNameOf(expression: FlowExpression): string {
  if (expression.is === "name") return importedAs(expression) ?? expression.name;
  return expression.is === "member" ? expression.name : "";
}
