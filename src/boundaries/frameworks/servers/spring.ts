import { combinations, isConcrete, type Lineage, nearestMarks, settingOf, withoutPatterns } from "../annotations.js";
import { type Framework, type Rule, TITLE_VERB, UPPER_VERB } from "../framework.js";

const WEB = "org.springframework.web";
const FUNCTIONS = `${WEB}.(reactive.function.server|servlet.function)`;

// biome-ignore lint/suspicious/noTemplateCurlyInString: these are Spring's placeholders
export const SERVLET_PATH = "${server.servlet.context-path:}/${spring.mvc.servlet.path:}";
const BASE_PATH = `${SERVLET_PATH}/\${spring.webflux.base-path:}`;

/** The annotations that give a path, to a controller and to a declared client alike. */
export const MAPPINGS: readonly Rule[] = [
  {
    call: `${WEB}.bind.annotation.(${TITLE_VERB}|Request)Mapping`,
    makes: "mapping",
    sets: { path: "value|path", method: "$method|method" },
  },
  {
    call: `${WEB}.service.annotation.(${TITLE_VERB}|Http)Exchange`,
    makes: "exchange",
    sets: { path: "value|url", method: "$method|method" },
  },
  {
    call: "org.springframework.core.annotation.AliasFor",
    makes: "alias",
    sets: { annotation: "annotation", attribute: "attribute|value" },
  },
];

export const mappingsOf = (lineage: Lineage) => nearestMarks(lineage, "mapping", "exchange");

const controllers: Framework = {
  name: "Spring",
  family: "jvm",
  role: "server",
  cue: /[@.](Rest)?Controller\b|@\w+Controller\b|[@.](Request|Get|Post|Put|Patch|Delete)Mapping\b/,
  basePath: BASE_PATH,
  beforeRoute: /@\w+Mapping\((?:(?:value|path) *= *)?\{? */,
  rules: [...MAPPINGS, { call: "org.springframework.[\\w.]*Controller", makes: "controller" }],
  annotations: {
    counts: ({ lineage }) => isConcrete(lineage[0]) && nearestMarks(lineage, "controller").length > 0,
    pathsOf({ lineage }, method) {
      const outer = mappingsOf(lineage);
      const prefixes = settingOf(outer, "path").map(withoutPatterns);
      // Of several mappings on one method, Spring takes the first.
      return mappingsOf(method)
        .slice(0, 1)
        .flatMap((mark) => {
          const methods = [mark, ...outer].flatMap((each) => each.methods);
          return combinations([...new Set(methods)], prefixes, settingOf([mark], "path").map(withoutPatterns));
        });
    },
  },
};

const ROUTE = { path: "0.@path", method: "0.@method", handler: "1" };
const NESTED = { derives: "router", gives: "this", enters: "1", mount: { child: "1.result" } };

const routerFunctions: Framework = {
  name: "Spring's router functions",
  family: "jvm",
  role: "server",
  cue: /\bRouterFunctions?\b/,
  basePath: BASE_PATH,
  types: { router: `${FUNCTIONS}.RouterFunctions.Builder` },
  rules: [
    { call: `${FUNCTIONS}.RouterFunctions.route`, makes: "router", isRoot: true, route: ROUTE },
    {
      call: `${FUNCTIONS}.RouterFunctions.nest`,
      makes: "router",
      isRoot: true,
      mount: { prefix: "0.@path", child: "1" },
    },
    { on: "router", call: "(andR|r)oute", derives: "router", route: ROUTE },
    {
      on: "router",
      call: UPPER_VERB,
      derives: "router",
      route: { path: "0.string|0.@path", method: "$method", handler: "last" },
    },
    { on: "router", call: "path", prefix: "0", ...NESTED },
    { on: "router", call: "(andN|n)est", prefix: "0.@path", ...NESTED },
    { on: "router", call: "and(Other)?|add", gives: "this", mount: { child: "0" } },
    { on: "router", call: "\\w+", gives: "this" },
    {
      call: `${FUNCTIONS}.RequestPredicates.(${UPPER_VERB}|path)`,
      makes: "predicate",
      sets: { path: "0", method: "$method" },
    },
    { call: `${FUNCTIONS}.RequestPredicates.methods?`, makes: "predicate", sets: { method: "rest" } },
    { call: `${FUNCTIONS}.RequestPredicates.\\w+`, makes: "predicate" },
    { on: "predicate", call: "and", derives: "predicate", sets: { path: "0.@path", method: "0.@method" } },
    { on: "predicate", call: "or", gives: "this&0" },
  ],
};

export const spring = [controllers, routerFunctions];
