// Works out the library calls that build, or merely pass on, a string, a table or an object. Each language lists its own.

import { memoized } from "../../../model/collections.js";
import { type FlowCall, type FlowExpression, literal } from "../../../syntax/flow/flow.js";
import { interpolate, PLACEHOLDERS } from "../../../syntax/flow/formats.js";
import type { FlowReader, LibraryFunction, LibraryMethod } from "../../../syntax/flow/reader.js";
import type { Evaluation } from "../evaluation.js";
import { asText, type CallContext, concatenate, firstKnown, isKnown, unknown, type Values } from "../values.js";
import { contentOfSignal, contentThrough, statePair } from "./state-cells.js";
import { changed, replaced, sliced, split } from "./text-methods.js";
import { resolveUrl } from "./urls.js";

interface LibraryCall {
  readonly call: FlowCall;
  readonly context: CallContext;
  readonly evaluator: Evaluation;
  argument(at: number | string): Values;
}

const format = (template: Values, placeholders: RegExp, fill: (key: string | number) => Values): Values =>
  template.flatMap((value) => {
    if (value.is !== "text") return unknown();
    // Each hole that the format already has is given the first function that could fill any of them.
    const parts = interpolate(value.text, placeholders, fill);
    return concatenate(
      parts.map((part) =>
        typeof part === "string"
          ? [
              {
                ...value,
                text: part,
                needs: part
                  .split("⟦")
                  .slice(1)
                  .map(() => value.needs.find(Boolean)),
              },
            ]
          : part,
      ),
    );
  });

const between = (glue: string, parts: readonly Values[]): Values =>
  concatenate(parts.flatMap((part, at) => (at === 0 ? [part] : [glue, part])));

const all = ({ call, argument }: LibraryCall): Values[] => call.positional.map((_, at) => argument(at));

const resolved = (bases: Values, paths: Values): Values =>
  bases.flatMap((base) => paths.map((path) => resolveUrl(asText(base), asText(path))));

/** A template may write to a cell too, so an empty string says nothing of what it holds. */
const unlessBlank = (values: Values): Values =>
  values.flatMap((value) => (value.is === "text" && value.text === "" ? unknown() : value));

const FUNCTIONS: Readonly<Record<LibraryFunction, (library: LibraryCall) => Values>> = {
  firstArgument({ argument }) {
    const first = argument(0);
    const bases = argument(1).filter((value) => value.is !== "text" || /^(⟦|\w+:\/\/)/.test(value.text));
    return bases.length === 0 ? first : resolved(bases, first);
  },
  secondArgument: ({ argument }) => argument(1),
  defaultArgument: ({ argument }) => [...argument(0), ...argument("default")],
  environmentVariable: ({ argument }) =>
    firstKnown([
      () => argument(0).flatMap((name) => unknown(name.is === "text" ? `$${name.text}` : "")),
      () => [...argument(1), ...argument("default")],
    ]),
  resolvedUrl: ({ argument }) => resolved(argument(0), argument(1)),
  urlText({ argument, call }) {
    const { length } = call.positional;
    return length === 1 ? concatenate([argument(0)]) : length === 2 ? resolved(argument(0), argument(1)) : unknown();
  },
  firstAsText: ({ argument, call }) => concatenate(call.positional.length > 0 ? [argument(0)] : []),
  format: ({ argument }) => format(argument(0), PLACEHOLDERS.braces, (key) => argument(Number(key) + 1)),
  joinedPath: (library) => between("/", all(library)),
  printf: ({ argument }) => format(argument(0), PLACEHOLDERS.percent, (key) => argument(Number(key) + 1)),
  tableValues: ({ argument }) =>
    argument(0).flatMap((holder) => {
      if (holder.is !== "table") return unknown();
      const { table, context } = holder;
      return { is: "list", items: table.entries.map(([, expression]) => ({ expression, context })) };
    }),
  tableEntries: ({ argument }) =>
    argument(0).flatMap((holder): Values => {
      if (holder.is !== "table") return unknown();
      const pairs = holder.table.entries.flatMap(([key, value]): FlowExpression[] =>
        key ? [{ is: "list", items: [literal(key), value] }] : [],
      );
      return [{ is: "list", items: pairs.map((expression) => ({ expression, context: holder.context })) }];
    }),
  namedArguments: ({ call, context }) => [{ is: "table", table: call.named, context }],
  mergedTables: ({ call, context, argument }) => [
    // `Object.assign(f, members)` can still be called.
    ...argument(0).filter(({ is }) => is === "function"),
    { is: "table", table: { is: "table", entries: call.positional.map((part) => [undefined, part]) }, context },
  ],
  calledArgument: ({ argument, call, context, evaluator }) =>
    argument(0).flatMap((value) => evaluator.called(value, { ...call, positional: [] }, context)),
  urlEntry: ({ argument, evaluator }) => argument(0).flatMap((table) => evaluator.memberOf(table, "url")),
  lowerFirst: ({ argument }) => changed(argument(0), (word) => word.replace(/^./, (first) => first.toLowerCase())),
  plural: ({ argument }) =>
    changed(argument(0), (word) => `${word.replace(/(?<![aeiou])y$/, "ie").replace(/(s|x|[cs]h)$/, "$1e")}s`),
  memberOfObject: ({ argument, evaluator }) =>
    argument(0).flatMap((holder) =>
      holder.is === "external" && holder.object ? evaluator.memberOf(holder, "each") : unknown(),
    ),
  routeByName: ({ argument }) => concatenate(["⟨", [...argument(0), ...argument("viewname")], "⟩"]),
  valueCell: ({ call, context, evaluator }) => unlessBlank(evaluator.values(contentThrough("value", call), context)),
  signalCell: ({ call, context, evaluator }) => unlessBlank(evaluator.values(contentOfSignal(call), context)),
  statePair: ({ call, context }) => statePair(call, context),
  firstOfPair: ({ call, context }) => [
    { is: "list", items: call.positional.slice(0, 1).map((expression) => ({ expression, context })) },
  ],
  refCell: ({ call, context }) => [
    { is: "table", table: { is: "table", entries: [["current", contentThrough("current", call)]] }, context },
  ],
  sharedCell: ({ call, context, evaluator }) => evaluator.values(contentThrough("Provider", call), context),
  instanceOfType: ({
    call: {
      positional: [type],
    },
    context,
    evaluator,
  }) => evaluator.values(type && { is: "typed", type, value: { is: "unknown" } }, context),
};
const FUNCTION_KINDS = Object.keys(FUNCTIONS) as LibraryFunction[];

const MAX_KNOWN_KINDS = 20_000;

const functionKindOf = memoized(({ functions }: FlowReader) =>
  memoized((path: string) => FUNCTION_KINDS.find((each) => functions[each]?.test(path)) ?? false, MAX_KNOWN_KINDS),
);

const methodKindsOf = memoized(({ methods }: FlowReader) => {
  const kinds = Object.keys(methods) as LibraryMethod[];
  return memoized((name: string) => kinds.filter((each) => methods[each]?.test(name)), MAX_KNOWN_KINDS);
});

/** Gives nothing if the language does not list the callee. */
export function libraryResultOf(call: FlowCall, context: CallContext, evaluator: Evaluation): Values | undefined {
  const argument = (at: number | string): Values =>
    evaluator.values(
      typeof at === "number" ? call.positional[at] : call.named.entries.find(([key]) => key === at)?.[1],
      context,
    );
  const library = { call, context, evaluator, argument };
  for (const callee of evaluator.values(call.callee, context)) {
    const kind = callee.is === "external" && !callee.object && functionKindOf(evaluator.language)(callee.path);
    if (kind) return FUNCTIONS[kind](library);
    if (callee.is === "function") return undefined;
  }
  if (call.callee.is !== "member") return undefined;
  const { name, of } = call.callee;
  const receiver = evaluator.values(of, context);
  const kinds = methodKindsOf(evaluator.language)(name);
  if (kinds.length === 0) return undefined;
  const gives = (kind: LibraryMethod): boolean => kinds.includes(kind);
  // `queue.bind(exchange)` is a library's own method, while `client.get.bind(client)` binds a function.
  const hasOwnBind = receiver.some((value) => value.is === "external" && !(value.object && value.path));
  if (gives("renamedReceiver")) {
    const given = [...argument(0), ...argument("name")].find((value) => value.is === "text");
    return given ? receiver.map((value) => ({ ...value, givenName: given.text })) : receiver;
  }
  if (gives("receiver") || (gives("boundFunction") && !hasOwnBind)) return receiver;
  if (receiver.some(({ is }) => is === "text")) {
    if (gives("sameText")) return receiver;
    if (gives("longerText")) return between("", [receiver, argument(0)]);
    if (gives("longerPath")) return between("/", [receiver, ...all(library)]);
  }
  if (gives("replacement")) return replaced(receiver, argument(0), argument(1));
  if (gives("split")) return split(receiver, argument(0));
  if (gives("slice") && receiver.every(({ is }) => is !== "list")) return sliced(receiver, argument(0), argument(1));
  if (gives("lowerCase")) return changed(receiver, (word) => word.toLowerCase());
  if (gives("upperCase")) return changed(receiver, (word) => word.toUpperCase());
  if (gives("callback") && receiver.some(isKnown))
    return argument(0).flatMap((value) => evaluator.called(value, { ...call, positional: [of] }, context));
  if (gives("receiverOrFallback")) {
    const fallback = (): Values =>
      argument(0).flatMap((value) => (value.is === "function" ? evaluator.called(value, call, context) : value));
    return firstKnown([() => receiver, fallback]);
  }
  if (gives("joinedPath")) return between("/", [receiver, ...all(library)]);
  if (gives("resolvedUrl") && receiver.every(({ is }) => is !== "list")) return resolved(receiver, argument(0));
  if (!receiver.some(isKnown) || receiver.some(({ is }) => is !== "text" && is !== "list")) return undefined;
  if (gives("format")) return format(receiver, PLACEHOLDERS.braces, argument);
  if (gives("printf")) return format(receiver, PLACEHOLDERS.percent, argument);
  if (gives("concatenation")) return between("", [receiver, ...all(library)]);
  if (!gives("joinedList")) return undefined;
  // Either side can be the list: `parts.join("/")` or `"/".join(parts)`.
  const sides = [...receiver, ...argument(0)];
  const [list, glue] = [sides.find((side) => side.is === "list"), sides.find((side) => side.is === "text")];
  return list && glue
    ? between(
        glue.text,
        list.items.map((item) => evaluator.of(item)),
      )
    : undefined;
}
