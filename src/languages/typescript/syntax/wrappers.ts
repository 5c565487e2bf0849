// A wrapper takes a function or a component, and gives one that runs it: `memo(Chart)`, `withAuth(handler)`.
import { SyntaxKind as Kind } from "typescript/ast";
import { valueHeldBy } from "./aliases.js";
import { choicesOf, finalValueOf, isFunctionKind, namingToken, type SyntaxNode, unwrap } from "./nodes.js";

/** The wrappers of dependencies are known by their names, so that it makes no difference whether they are installed. */
const WRAPPER =
  /^(memo|forwardRef|observer|(with|wrap)([A-Z]\w*)?|hot|hoistNonReactStatics|injectIntl|createAnimatedComponent|defineComponent|markRaw|debounce|throttle|memoize\w*|once|cache|unstable_cache|promisify|curry|partial|action|useCallback|asyncHandler|assign)$/;
/** These take their settings first: `connect(mapState)(Chart)`. */
const CURRIED_WRAPPER = /^(connect|compose|inject|flow|flowRight|pipe|graphql|reduxForm|reduce|reduceRight)$/;
/** These take their settings last: `styled(Chart).attrs(…)`. */
const STYLING_WRAPPER = /^(styled|motion|animated|chakra|tw)$/;
/** What runs its first argument. */
const RUNNER = /^(createElement|h|jsxs?|apply|construct|setTimeout|requestAnimationFrame|queueMicrotask|then)$/;

/** `a(1)(2)` and `a(1).b(2)` both apply `a` to two lists of arguments. */
export interface Application {
  readonly callee: SyntaxNode;
  readonly lists: readonly (readonly SyntaxNode[])[];
}

export function applicationOf(expression: SyntaxNode | undefined): Application | undefined {
  const value = finalValueOf(expression);
  if (value?.kind !== Kind.CallExpression && value?.kind !== Kind.TaggedTemplateExpression) return undefined;
  const callee = unwrap(value.tag ?? value.expression) as SyntaxNode;
  const list = [...(value.arguments ?? [])];
  const before = applicationOf(callee.kind === Kind.PropertyAccessExpression ? callee.expression : callee);
  return { callee: before?.callee ?? callee, lists: [...(before?.lists ?? []), list] };
}

/** The argument that a wrapper of a dependency wraps, if the callee has the name of one. */
export function wrappedByName({ callee, lists }: Application): SyntaxNode | undefined {
  const name = namingToken(callee)?.text ?? "";
  if (name === "bind") return callee.expression;
  if (STYLING_WRAPPER.test(name)) return lists[0]?.[0];
  const wraps = WRAPPER.test(name) || (CURRIED_WRAPPER.test(name) && lists.length > 1);
  return wraps ? lists.at(-1)?.find(({ kind }) => kind !== Kind.StringLiteral) : undefined;
}

/** Whether a declaration's value is made from other values, by a call or a choice, and so may stand in for them. */
export function mayWrap(declaration: SyntaxNode): boolean {
  const choices = choicesOf(valueHeldBy(declaration));
  return choices.length > 1 || applicationOf(choices[0]) !== undefined;
}

export function resultsOf({ body }: SyntaxNode): SyntaxNode[] {
  if (body?.kind !== Kind.Block) return choicesOf(body);
  const results: SyntaxNode[] = [];
  const visit = (node: SyntaxNode): void => {
    if (node.kind === Kind.ReturnStatement) results.push(...choicesOf(node.expression));
    else if (!isFunctionKind(node.kind) && node.kind !== Kind.ExpressionStatement && !node.declarationList)
      node.forEachChild(visit);
  };
  visit(body);
  return results;
}

/**
 * The parameters that a function's result runs, each as the list that it is in and its position there.
 * `(role) => (Page) => (props) => <Page />` gives `[1, 0]`.
 */
export function wrappedParametersOf(wrapper: SyntaxNode, list = 0): [list: number, position: number][] {
  const results = resultsOf(wrapper).filter(
    (result) => isRunnable(result) || result.kind === Kind.Identifier || applicationOf(result),
  );
  if (results.length === 0) return [];
  const locals = localsOf(wrapper);
  const own = [...(wrapper.parameters ?? [])].flatMap(({ name }, position): [number, number][] => {
    if (name?.kind !== Kind.Identifier) return [];
    const carriers = new Carriers(name.text ?? "", locals);
    return results.some((result) => carriers.include(result)) ? [[list, position]] : [];
  });
  const inner = results
    .map((result) => (result.kind === Kind.Identifier && locals.get(result.text ?? "")) || result)
    .filter(({ kind }) => isFunctionKind(kind));
  return [...own, ...[...new Set(inner)].flatMap((each) => wrappedParametersOf(each, list + 1))];
}

const isRunnable = ({ kind }: SyntaxNode): boolean =>
  isFunctionKind(kind) || kind === Kind.ClassExpression || kind === Kind.ClassDeclaration;

/** What the statements of a function's own block declare, by name. */
function localsOf({ body }: SyntaxNode): Map<string, SyntaxNode> {
  const locals = new Map<string, SyntaxNode>();
  if (body?.kind !== Kind.Block) return locals;
  body.forEachChild((statement) => {
    for (const each of statement.declarationList?.declarations ?? [statement]) {
      const value = isRunnable(each) ? each : finalValueOf(each.initializer);
      if (value && each.name?.text) locals.set(each.name.text, value);
    }
  });
  return locals;
}

/** The values in a function that run one of its parameters when they are run. */
class Carriers {
  private readonly verdicts = new Map<string, boolean>();

  constructor(
    private readonly parameter: string,
    private readonly locals: ReadonlyMap<string, SyntaxNode>,
  ) {}

  include(expression: SyntaxNode | undefined): boolean {
    return choicesOf(expression).some((value) => {
      if (value.kind === Kind.Identifier) return this.includeName(value.text ?? "");
      if (isRunnable(value)) return this.areRunIn(value);
      const application = applicationOf(value);
      if (!application) return false;
      // Any call may wrap a function that was made here, but `count(items)` does not run `items`.
      const isFold = CURRIED_WRAPPER.test(namingToken(application.callee)?.text ?? "");
      const made = application.lists.flat().filter((each) => isFold || unwrap(each)?.text !== this.parameter);
      return [wrappedByName(application), ...made].some((each) => this.include(each));
    });
  }

  private includeName(name: string): boolean {
    if (name === this.parameter) return true;
    if (!this.verdicts.has(name)) {
      // Locals can name each other.
      this.verdicts.set(name, false);
      this.verdicts.set(name, this.include(this.locals.get(name)));
    }
    return this.verdicts.get(name) === true;
  }

  private areRunIn(node: SyntaxNode): boolean {
    if (node.kind <= Kind.LastToken) return false;
    if (isFunctionKind(node.kind) && [...(node.parameters ?? [])].some(({ name }) => name?.text === this.parameter))
      return false;
    const isRun = namesRunBy(node).some((each) => each?.kind === Kind.Identifier && this.includeName(each.text ?? ""));
    return isRun || (node.forEachChild((child) => this.areRunIn(child)) ?? false);
  }
}

function namesRunBy(node: SyntaxNode): (SyntaxNode | undefined)[] {
  switch (node.kind) {
    case Kind.JsxOpeningElement:
    case Kind.JsxSelfClosingElement:
      return [node.tagName];
    case Kind.HeritageClause:
      return [unwrap(node.types?.at(0))];
    case Kind.NewExpression:
    case Kind.CallExpression: {
      const callee = unwrap(node.expression);
      const name = namingToken(callee)?.text ?? "";
      return [
        /^(call|apply|bind)$/.test(name) ? unwrap(callee?.expression) : callee,
        RUNNER.test(name) ? unwrap(node.arguments?.at(0)) : undefined,
      ];
    }
    default:
      return [];
  }
}
