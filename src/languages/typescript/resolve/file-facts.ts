import type { Diagnostic } from "typescript/sync";
import {
  type EdgeFact,
  type Fault,
  type FileFacts,
  type ImportFact,
  readsInsideKey,
  type Surface,
  takesWholeKey,
} from "../../../model/facts.js";
import { nameOf } from "../../../model/paths.js";
import { hashOf } from "../../../workspace/text.js";
import { templateStartIn } from "../components/addendum.js";
import { onTrueLines, originOf, packAccount } from "../components/true-lines.js";
import { DependencyUses } from "../dependencies/uses.js";
import { IndirectTargets } from "../indirect/indirect-targets.js";
import { constructsKey, Injections } from "../indirect/injections.js";
import { PlatformVariants } from "../indirect/platform-variants.js";
import { ValueSources } from "../indirect/value-sources.js";
import { VueOptions } from "../indirect/vue-options.js";
import { jsxPragmaIn, jsxRuntimeOf } from "../programs/likely-imports.js";
import { exportedIn, importLinesOf } from "../syntax/import-statements.js";
import type { SyntaxNode } from "../syntax/nodes.js";
import { isGlobal } from "../syntax/surface.js";
import { DynamicUses } from "./dynamic-uses.js";
import { ImportEdges } from "./import-edges.js";
import { Inheritance } from "./inheritance.js";
import { packagesLoadedBy } from "./loaded-packages.js";
import { moduleNamesOf } from "./module-names.js";
import type { Questions } from "./questions.js";
import { type Meanwhile, Reading } from "./reading.js";
import { SharedNames } from "./shared-names.js";
import { SiteEdges } from "./site-edges.js";
import { SiteQuestions } from "./site-questions.js";
import type { TargetFinder } from "./targets.js";
import { keysOfLoads } from "./whole-modules.js";

export function factsOf(
  path: string,
  questions: Questions,
  finder: TargetFinder,
  filesConstructing: (name: string) => readonly string[],
  meanwhile: Meanwhile,
): FileFacts {
  const { program, modules } = questions;
  const reading = Reading.take(path, questions);
  const { file, full, sites: fileSites, placeAt } = reading;
  const { sites, keyed, computed, heirs, modules: written, loadedValues, firstJsx, account, imported } = fileSites;
  const lineAt = (offset: number): number => placeAt(offset).line;
  const lineOf = (node: SyntaxNode): number => lineAt(node.end - 1);

  // The JSX runtime is no edge, as nobody wrote it, but its changes must reach this file as an import's would.
  const runtime = firstJsx && jsxRuntimeOf(jsxPragmaIn(file.text), program.options);
  const uses = runtime ? [...written, { specifier: runtime, mode: "import", offset: firstJsx.getStart() }] : written;
  const answers = modules.resolve(uses.map(({ specifier, mode }) => ({ path, specifier, mode })));
  const imports = uses.map(
    ({ specifier, mode, offset }, at): ImportFact => ({
      specifier,
      mode,
      line: lineAt(offset),
      answer: answers[at]?.answer ?? { outcome: "unknown" },
    }),
  );
  const importEdges = new ImportEdges(path, modules);
  for (const [at, fact] of imports.slice(0, written.length).entries()) importEdges.addWritten(fact, answers[at]);

  const outcomes = new Map(imports.map(({ specifier, answer }) => [specifier, answer.outcome]));
  const dynamicUses = new DynamicUses(questions, finder, lineOf);
  const variants = new PlatformVariants(path, imports, questions, finder);
  const readInside: string[] = [];
  const injections = new Injections(questions, finder, (name) => {
    const paths = filesConstructing(name);
    readInside.push(...paths);
    return paths;
  });
  const options = new VueOptions(file, path, questions);
  const indirect = new IndirectTargets(
    new ValueSources(fileSites, full.outline, questions, injections),
    options,
    questions,
    finder,
  );
  const siteEdges = new SiteEdges(
    questions,
    finder,
    full.outline,
    placeAt,
    outcomes,
    dynamicUses,
    account,
    variants,
    indirect,
  );
  for (const { token, specifier } of imported)
    if (outcomes.get(specifier) !== "external") account.mark(token.getStart(), token.end, "import");
  const templateStart = templateStartIn(file.text);
  const addendum = program.addendumOf(path);
  // A template whose names are guessed sees no globals of the project.
  const asked = sites.filter(
    ({ token, binding, receiver }) =>
      token.pos < templateStart ||
      binding ||
      receiver?.getText().startsWith("this") ||
      originOf(addendum, lineOf(token))?.trust !== "guess",
  );
  // All of this is sent at once. The names come first, since types can depend on where the compiler enters a file.
  const inheritance = new Inheritance(questions, finder, lineOf);
  const shared = new SharedNames(path, questions, full.outline, uses, answers);
  const siteAnswers = new SiteQuestions(asked, keyed, questions, shared).ask();
  const keyTypes = questions.checker.typesAt(computed.map(({ access }) => access.argumentExpression as SyntaxNode));
  const overrides = inheritance.askOverrides(heirs);
  const errors = questions.checker.syntaxErrorsIn(program.fileName(path));
  const answered = meanwhile(siteAnswers, () => [reading.symbols(), reading.surface()]);
  const symbols = reading.symbols();
  siteEdges.addNames(asked, answered.symbols);
  siteEdges.addKeys(fileSites, answered.keys);
  siteEdges.addComputed(computed, keyTypes(), symbols);
  siteEdges.addIndirectCalls(fileSites.callees);
  for (const { value, from, load } of loadedValues) dynamicUses.addLoaded(value, from, load);
  dynamicUses.addGivenAway(path, symbols);
  const loadedByPatterns = fileSites.patterns.flatMap((site) => {
    const paths = importEdges.addPattern(site, lineOf(site.call.expression ?? site.call));
    dynamicUses.addPattern(site, paths);
    return paths;
  });
  const inherited = [...overrides(), ...inheritance.prototypeEdges(file, path), ...options.overrides(lineOf)];
  const distinct = new Map(inherited.map((edge) => [`${edge.kind}\0${edge.from}\0${edge.to}`, edge]));

  const fault = syntaxFault(errors(), lineAt);
  // After a syntax error nobody can say where a body ends, so all of the text counts.
  const { surface, isolated }: Surface = fault ? { surface: file.text } : reading.surface();
  const moduleKeys = [
    ...keysOfLoads(written, imports),
    ...loadedByPatterns.map(takesWholeKey),
    ...siteEdges.moduleKeys,
    ...readInside.map(readsInsideKey),
  ];
  const observable = [
    surface,
    // The name that the engine knows a component by holds its language.
    nameOf(program.fileName(path)),
    uses.filter((_, at) => answers[at]?.guessed).map(({ specifier }) => specifier),
  ];
  const digest = siteEdges.constructed.size > 0 ? hashOf(file.text) : "";
  const facts = {
    path,
    surface: hashOf(JSON.stringify(observable)),
    isolated,
    global: isGlobal(file),
    symbols,
    edges: [...importEdges.edges, ...siteEdges.edges, ...distinct.values()],
    imports: [...imports, ...importEdges.imports],
    loadedPackages: packagesLoadedBy(path, file.text, answers),
    importLines: importLinesOf(file),
    exported: exportedIn(file, { path, symbols, edges: siteEdges.edges }, lineAt),
    moduleNames: moduleNamesOf(reading, imports, siteEdges),
    unresolved: siteEdges.unresolved,
    aliases: [...siteEdges.aliases.values()],
    dynamicUses: dynamicUses.all,
    words: packAccount(
      account,
      addendum,
      asked.filter(({ token }) => token.pos >= templateStart),
      lineOf,
    ),
    dependencies: new DependencyUses(path, questions, placeAt).factsOf(fileSites, imports, templateStart),
    fault,
    keys: {
      provides: new Map([...siteEdges.constructed].map((id) => [constructsKey(id), digest])),
      dependsOn: new Map([
        ...moduleKeys.map((key) => [key, false] as const),
        ...[...injections.calls.keys()].map((id) => [constructsKey(id), true] as const),
      ]),
    },
  };
  questions.finish(path);
  return onTrueLines(facts, addendum, file.text);
}

/** Marks as inferred the edges that a program which follows no guessed import does not give. */
export function withGuessesMarked(facts: FileFacts, unguessed: FileFacts): FileFacts {
  const keyOf = ({ kind, from, to, line, resolution }: EdgeFact): string =>
    [kind, from, to, line, resolution].join("\0");
  const certain = new Set(unguessed.edges.map(keyOf));
  return {
    ...facts,
    edges: facts.edges.map((edge) => (certain.has(keyOf(edge)) ? edge : { ...edge, resolution: "inferred" })),
  };
}

/** Like codes 8000 to 8999 (types in a JavaScript file), these object to code that was parsed all the same. */
const HARMLESS_CODES = new Set([1121, 1487, 1488, 1489, 1206, 1433]);

/** The first error that kept the parser from reading the code as it was meant. */
function syntaxFault(diagnostics: readonly Diagnostic[], lineAt: (offset: number) => number): Fault | undefined {
  const error = diagnostics.find(({ code }) => !(code >= 8000 && code < 9000) && !HARMLESS_CODES.has(code));
  return error && { cause: "syntax", line: lineAt(error.pos), message: `syntax error: ${error.text}` };
}
