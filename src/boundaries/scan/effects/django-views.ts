// What a Python class serves: by its own methods, and by those that Django and its REST framework give it.
import type { SymbolRow } from "../../../store/source-reader.js";
import { MAX_ANCESTORS } from "../../evaluate/classes.js";
import type { Evaluator } from "../../evaluate/evaluator.js";
import { ROOT, type Value } from "../../evaluate/values.js";
import type { Handler } from "../../places.js";
import { handlerOf, handlersIn, memberHandlers } from "../handlers.js";
import { MatchedCall } from "../matched-call.js";

export interface ServedAction {
  readonly method: string;
  readonly tail: string;
  readonly handler: Handler;
  /** Its name, given that of the whole view. */
  nameFrom?(base: string | undefined): string | undefined;
}

type ViewClass = Extract<Value, { is: "class" | "instance" }>;

const VERBS = ["get", "post", "put", "patch", "delete", "head", "options"];
/** Each action's verb, and the names of the base classes that supply it. */
const ACTIONS = [
  ["list", "get", /List|ModelViewSet/],
  ["retrieve", "get", /Retrieve|ModelViewSet|^(Detail|Template|Form|Create|Update|Delete)ViewClass/],
  ["create", "post", /Create|^ModelViewSet|^(Form|Update|Delete)ViewClass/],
  ["update", "put", /Update(?!ViewClass)|^ModelViewSet/],
  ["partial_update", "patch", /Update(?!ViewClass)|^ModelViewSet/],
  ["destroy", "delete", /Destroy|^ModelViewSet/],
] as const;

/** The paths of a class's ancestors among the dependencies. */
function externalBasesOf(evaluator: Evaluator, symbol: SymbolRow, depth = 0): string[] {
  const bases = depth > MAX_ANCESTORS ? [] : evaluator.members.classes.shapesOf(symbol).flatMap((shape) => shape.bases);
  return bases
    .flatMap((base) => evaluator.values(base, ROOT))
    .flatMap((base) =>
      base.is === "class"
        ? externalBasesOf(evaluator, base.symbol, depth + 1)
        : base.is === "external"
          ? base.path
          : [],
    );
}

const supplies = (base: string, pattern: RegExp): boolean => pattern.test(base.slice(base.lastIndexOf(".") + 1));

/** A base from another library may supply any action. */
export function inherits(evaluator: Evaluator, { symbol }: ViewClass, action: string): boolean {
  return externalBasesOf(evaluator, symbol).some(
    (base) =>
      !/^(rest_framework|typing|abc|django)\.|^object$/.test(base) ||
      ACTIONS.some(([name, , pattern]) => name === action && supplies(base, pattern)),
  );
}

export function servedByView({ evaluator, call, context }: MatchedCall, view: ViewClass): ServedAction[] {
  const own = handlerOf(view.symbol);
  const serving = (verb: string, handlers: readonly Handler[]): ServedAction[] =>
    handlers.map((handler) => ({ method: verb.toUpperCase(), tail: "", handler }));
  const byAction = (verb: string, action: string): ServedAction[] => {
    const handlers = memberHandlers(evaluator, view, action);
    return serving(verb, handlers.length > 0 ? handlers : [own]);
  };
  // `Users.as_view({"get": "list"})` says which action each verb gets.
  const tables = call.positional.flatMap((argument) =>
    argument.is === "call" && argument.callee.is === "member" && argument.callee.name === "as_view"
      ? evaluator.values(argument.positional[0], context).filter(({ is }) => is === "table")
      : [],
  );
  if (tables.length > 0)
    return VERBS.flatMap((verb) =>
      tables
        .flatMap((table) => evaluator.members.of(table, verb))
        .flatMap((action) => (action.is === "text" ? byAction(verb, action.text) : [])),
    );
  const bases = externalBasesOf(evaluator, view.symbol).filter((base) => /^(django|rest_framework)\./.test(base));
  const served = VERBS.flatMap((verb) => {
    const handlers = memberHandlers(evaluator, view, verb);
    if (handlers.length > 0) return serving(verb, handlers);
    const [action] =
      ACTIONS.find(([, its, pattern]) => its === verb && bases.some((base) => supplies(base, pattern))) ?? [];
    return action ? byAction(verb, action) : [];
  });
  return served.length > 0 ? served : serving("", [own]);
}

/** A view set's usual actions and its extra ones, with names such as `order-list` and `order-mark-paid`. */
export function servedByViewSet(matched: MatchedCall, view: ViewClass, usual: readonly ServedAction[]): ServedAction[] {
  const model = modelOf(matched.evaluator, view.symbol);
  const withEndings = usual.map((action) => ({ ...action, ending: action.tail === "/" ? "list" : "detail" }));
  return [...withEndings, ...extraActionsOf(matched, view)].map(({ ending, ...action }) => ({
    ...action,
    nameFrom: (base = model) => base && `${base}-${ending}`,
  }));
}

/** `order`, for a view set with `queryset = Order.objects.all()`. */
function modelOf(evaluator: Evaluator, symbol: SymbolRow): string | undefined {
  let [part] = evaluator.members.classes.shapesOf(symbol).flatMap(({ members }) => members.get("queryset") ?? []);
  while (part?.is === "call" || (part?.is === "member" && part.name !== "objects"))
    part = part.is === "call" ? part.callee : part.of;
  return part?.is === "member" && "name" in part.of ? part.of.name?.toLowerCase() : undefined;
}

/** The methods of a view set that are marked with `@action`. */
function extraActionsOf({ evaluator, match }: MatchedCall, view: ViewClass): (ServedAction & { ending: string })[] {
  const members = evaluator.members.namesIn(view).flatMap((name) => evaluator.members.of(view, name));
  const routines = members.flatMap((member) => (member.is === "function" ? evaluator.routinesOf(member) : []));
  return routines.flatMap((routine) =>
    routine.decorators.flatMap((written) => {
      // `@lend.mapping.delete` serves one more verb at the path of the action `lend`.
      const { callee: verb } = written;
      const mapped =
        verb.is === "member" && verb.of.is === "member" && verb.of.name === "mapping" ? verb.of.of : undefined;
      const action = mapped?.is === "name" ? routines.find(({ name }) => name === mapped.name) : routine;
      return (mapped ? (action?.decorators ?? []) : [written]).flatMap((mark) => {
        const isAction = evaluator
          .values(mark.callee, ROOT)
          .some((callee) => callee.is === "external" && callee.path === "rest_framework.decorators.action");
        if (!isAction) return [];
        const matched = new MatchedCall(evaluator, match, mark, ROOT, undefined);
        const isDetail = matched.texts("detail|1").some(({ text }) => text === "True");
        const tail = `${isDetail ? "{pk}/" : ""}${matched.texts("url_path")[0]?.text || action?.name}/`;
        const [ending = action?.name?.replaceAll("_", "-") ?? ""] = matched.names("url_name");
        return handlersIn(evaluator, evaluator.values(routine, ROOT)).flatMap((handler) =>
          matched
            .texts(mapped && verb.is === "member" ? `=${verb.name}` : "methods|0|=GET")
            .map(({ text }) => ({ method: text.toUpperCase(), tail, handler, ending })),
        );
      });
    }),
  );
}
