// The calls of the standard libraries that build or merely pass on a string, a table or an object.
import type { Evaluator } from "./evaluator.js";
import type { Call } from "./flow/flow.js";
import { interpolate, PLACEHOLDERS } from "./flow/formats.js";
import { resolveUrl } from "./urls.js";
import { asText, type Context, concatenate, isKnown, unknown, type Values } from "./values.js";

interface Folded {
  readonly call: Call;
  readonly context: Context;
  readonly evaluator: Evaluator;
  argument(at: number | string): Values;
}

/** Methods whose result is, for our purpose, their receiver. */
const PASSES_ON =
  /^(toString|String|to_string|to_owned|as_str|as_ref|into|parse|clone|unwrap|expect|ok|map_err|context|with_context|lock|trim\w*|[lr]?strip|removesuffix|replace(All)?|bind|as_view|encode|__aenter__|__enter__)$/;
const FALLS_BACK = /^unwrap_or(_else)?$/;

const variable = ({ argument }: Folded): Values =>
  argument(0).flatMap((name) => (name.is === "text" ? unknown(`$${name.text}`) : unknown()));

const format = (template: Values, placeholders: RegExp, fill: (key: string | number) => Values): Values =>
  template.flatMap((value) => {
    if (value.is !== "text") return unknown();
    // Holes that are there already keep their places, and lose their callers.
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

const all = ({ call, argument }: Folded): Values[] => call.positional.map((_, at) => argument(at));

const FUNCTIONS: readonly (readonly [RegExp, (folded: Folded) => Values])[] = [
  [
    /^(String(\.from)?|str|string|Some|Ok|Object\.(freeze|seal)|Promise\.resolve|util\.promisify|encodeURI|[lr]?trim|base_path|strings\.Trim\w*|net\/url\.Parse|(.*\.)?Url\.parse|(.*\.)?(Arc|Box|Rc|Mutex|RwLock)\.new|(.*\.)?(Path|URL)|(vue\.)?(ref|reactive))$/,
    ({ argument }) => {
      const [relative, base] = [
        argument(0),
        argument(1).filter((value) => value.is !== "text" || /^(⟦|\w+:\/\/)/.test(value.text)),
      ];
      return base.length === 0
        ? relative
        : base.flatMap((from) => relative.map((to) => resolveUrl(asText(from), asText(to))));
    },
  ],
  [
    /^urllib\.parse\.urljoin$/,
    ({ argument }) => argument(0).flatMap((from) => argument(1).map((to) => resolveUrl(asText(from), asText(to)))),
  ],
  [
    /^(os\.(getenv|environ\.get|Getenv|LookupEnv)|(std\.)?env\.var|getenv|env|decouple\.config|Deno\.env\.get)$/,
    (folded) =>
      folded.evaluator.firstKnown([
        () => variable(folded),
        () => [...folded.argument(1), ...folded.argument("default")],
      ]),
  ],
  [/^(pydantic\.Field|dataclasses\.field)$/, ({ argument }) => [...argument(0), ...argument("default")]],
  [/^flag\.String$/, ({ argument }) => argument(1)],
  [
    /^(fmt\.Sprintf|sprintf)$/,
    ({ argument }) => format(argument(0), PLACEHOLDERS.percent, (key) => argument(Number(key) + 1)),
  ],
  [
    /^(net\/url\.JoinPath|path\.Join|(path\.posix|path|posixpath|os\.path)\.join|url-join)$/,
    (folded) => between("/", all(folded)),
  ],
  [
    /^Object\.values$/,
    ({ argument }) =>
      argument(0).flatMap((holder) => {
        if (holder.is !== "table") return unknown();
        return {
          is: "list",
          items: holder.table.entries.map(([, expression]) => ({ expression, context: holder.context })),
        };
      }),
  ],
  [/^dict$/, ({ call, context }) => [{ is: "table", table: call.named, context }]],
  [
    /^(Object\.assign|array_merge)$/,
    ({ call, context }) => [
      { is: "table", table: { is: "table", entries: call.positional.map((part) => [undefined, part]) }, context },
    ],
  ],
  [
    /^(@angular\/core\.inject|app|resolve)$/,
    ({ call, context, evaluator }) =>
      evaluator.values(
        call.positional[0] && { is: "typed", type: call.positional[0], value: { is: "unknown" } },
        context,
      ),
  ],
];

/** Gives nothing if the call is none of these. */
export function foldCall(call: Call, context: Context, evaluator: Evaluator): Values | undefined {
  const argument = (at: number | string): Values =>
    evaluator.values(
      typeof at === "number" ? call.positional[at] : call.named.entries.find(([key]) => key === at)?.[1],
      context,
    );
  const folded = { call, context, evaluator, argument };
  for (const callee of evaluator.values(call.callee, context)) {
    const [, fold] =
      (callee.is === "outside" && !callee.thing && FUNCTIONS.find(([pattern]) => pattern.test(callee.path))) || [];
    if (fold) return fold(folded);
    if (callee.is === "function") return undefined;
  }
  if (call.callee.is !== "member") return undefined;
  const { name, of } = call.callee;
  const receiver = evaluator.values(of, context);
  const hasOwnBind = receiver.some((value) => value.is === "outside" && !(value.thing && value.path));
  if (PASSES_ON.test(name) && !(name === "bind" && hasOwnBind)) return receiver;
  if (FALLS_BACK.test(name)) {
    const fallback = (): Values =>
      argument(0).flatMap((value) => (value.is === "function" ? evaluator.called(value, call, context) : value));
    return evaluator.firstKnown([() => receiver, fallback]);
  }
  // The methods of Go's and Rust's URLs.
  if (name === "JoinPath") return between("/", [receiver, ...all(folded)]);
  const isRustJoin =
    name === "join" && call.scope.flow.path.endsWith(".rs") && receiver.every(({ is }) => is !== "list");
  if (isRustJoin || name === "ResolveReference")
    return receiver.flatMap((from) => argument(0).map((to) => resolveUrl(asText(from), asText(to))));
  if (!receiver.some(isKnown) || receiver.some(({ is }) => is !== "text" && is !== "list")) return undefined;
  if (name === "format") return format(receiver, PLACEHOLDERS.braces, argument);
  if (name === "%") return format(receiver, PLACEHOLDERS.percent, argument);
  if (name === "concat") return between("", [receiver, ...all(folded)]);
  if (name !== "join") return undefined;
  // JavaScript joins a list with a glue, and Python a glue with a list.
  const sides = [...receiver, ...argument(0)];
  const [list, glue] = [sides.find((side) => side.is === "list"), sides.find((side) => side.is === "text")];
  return list && glue
    ? between(
        glue.text,
        list.items.map((item) => evaluator.of(item)),
      )
    : undefined;
}
