import {
  combinations,
  type DeclaredPath,
  isConcrete,
  type Lineage,
  type Marked,
  type MarkedClass,
  nearestMarks,
  settingOf,
} from "../annotations.js";
import { type Framework, TITLE_VERB } from "../framework.js";

const COMMON = { name: "ASP.NET Core", family: "csharp", role: "server", ignoresCase: true } as const;
const TEMPLATE = "0|template";
const ROOTED = /^~?\//;

/** Attributes are not inherited from interfaces. */
const classesIn = (lineage: Lineage): Marked[] => lineage.filter(({ isInterface }) => !isInterface);

const isController = ({ lineage, foreignBases }: MarkedClass): boolean =>
  foreignBases.some((base) => /Controller(Base)?$/.test(base)) || nearestMarks(lineage, "controller").length > 0;

function isAction(type: MarkedClass, method: readonly Marked[]): boolean {
  const { modifiers = [], name = "" } = method.at(-1) ?? {};
  if (!modifiers.includes("public") || modifiers.includes("static") || nearestMarks(method, "none").length > 0)
    return false;
  // The first declaration of `OnActionExecuting` or `Dispose` is the framework's.
  const isOwn = !modifiers.includes("override") && name !== "Dispose";
  return nearestMarks(method, "route", "verb").length > 0 || (isOwn && isController(type));
}

/** A method's own templates. A verb without one is for those of `[Route]`, or else for the controller's alone. */
function templatesOf(method: readonly Marked[]): DeclaredPath[] {
  const marks = nearestMarks(method, "route", "verb");
  const routes = marks.filter(({ kind }) => kind === "route");
  const verbs = marks.filter(({ kind }) => kind === "verb");
  const bare = verbs.filter(({ settings }) => !settings.path).flatMap(({ methods }) => methods);
  const own = verbs.flatMap(({ methods, settings }) => combinations(methods, [""], settings.path ?? []));
  const isAllSaid = own.length > 0 && bare.length + routes.length === 0;
  return isAllSaid ? own : [...own, ...combinations(bare, [""], settingOf(routes, "path"))];
}

function routesOf(type: MarkedClass, lineage: Lineage): DeclaredPath[] {
  const [classes, method] = [classesIn(type.lineage), classesIn(lineage)];
  if (!isAction(type, method)) return [];
  const nameIn = (kind: string): string => settingOf(nearestMarks([...method, ...classes], kind), "name")[0] ?? "";
  const values: Readonly<Record<string, string>> = {
    controller: type.lineage[0].name.replace(/Controller$/, ""),
    action: nameIn("action") || lineage[0].name.replace(/Async$/, ""),
    area: nameIn("area"),
  };
  const versions = nearestMarks([...method, ...classes], "version").flatMap(({ settings }) => settings.name ?? []);
  const filled = (template: string, version: string | undefined): string =>
    template
      .replace(/^~/, "")
      .replace(/\[(controller|action|area)\]/gi, (_, token: string) => values[token.toLowerCase()] ?? "")
      .replace(/\{\w+:apiVersion\}/i, (parameter) => version?.replace(/\.0$/, "") ?? parameter);
  const outer = nearestMarks(classes, "route");
  return templatesOf(method).flatMap(({ method: verb, path }): DeclaredPath[] => {
    if (outer.length === 0 && path === "") return [{ method: verb, prefix: "", path, values }];
    return (ROOTED.test(path) ? [""] : settingOf(outer, "path")).flatMap((prefix) =>
      (versions.length > 0 ? versions : [undefined]).map((version) => ({
        method: verb,
        prefix: filled(prefix, version),
        path: filled(path, version),
      })),
    );
  });
}

const controllers: Framework = {
  ...COMMON,
  cue: /\bclass \w+Controller\b[^{]*:|[[,.] ?(Http(Get|Post|Put|Patch|Delete)|ApiController)\b/,
  beforeRoute: /\b(?:Route|Http[A-Z]\w+)\(/,
  rules: [
    { call: "RouteAttribute", makes: "route", sets: { path: TEMPLATE } },
    { call: `Http${TITLE_VERB}Attribute`, makes: "verb", sets: { path: TEMPLATE, method: "$method" } },
    { call: "AcceptVerbsAttribute", makes: "verb", sets: { path: "Route", method: "rest" } },
    { call: "(Api)?ControllerAttribute", makes: "controller" },
    { call: "Non(Action|Controller)Attribute", makes: "none" },
    { call: "ActionNameAttribute", makes: "action", sets: { name: "0|name" } },
    { call: "AreaAttribute", makes: "area", sets: { name: "0|areaName" } },
    { call: "(MapTo)?ApiVersionAttribute", makes: "version", sets: { name: "0|version" } },
  ],
  annotations: {
    counts: ({ lineage }) => isConcrete(lineage[0]) && nearestMarks(lineage, "none").length === 0,
    pathsOf: routesOf,
  },
};

const PATTERN = "0.string|pattern|unknown";

const endpoints: Framework = {
  ...COMMON,
  cue: /\.Map(Get|Post|Put|Patch|Delete|Methods|Group|\w*Route)\b|\bWebApplication\.Create|\bUseEndpoints\b/,
  beforeRoute: /\.Map[A-Z]\w+\(/,
  types: { router: "IEndpointRouteBuilder|RouteGroupBuilder|IVersionedEndpointRouteBuilder" },
  rules: [
    { call: "WebApplication(.Create\\w*Builder|Builder)", makes: "builder" },
    { on: "builder", call: "Build", makes: "router", isRoot: true },
    { call: "WebApplication(.Create)?|IApplicationBuilder", makes: "router", isRoot: true },
    { on: "router", call: "MapGroup", derives: "router", prefix: "0.string|prefix|unknown" },
    {
      on: "router",
      call: `Map${TITLE_VERB}?`,
      route: { path: PATTERN, method: "$method", handler: "1|handler|requestDelegate" },
    },
    { on: "router", call: "MapMethods", route: { path: PATTERN, method: "1|httpMethods", handler: "2|handler" } },
    { on: "router", call: "UseEndpoints|UseMvc", enters: "0", gives: "this" },
    // The templates at which controllers without a route of their own are served.
    { on: "router", call: "Map(Controller)?Route", mount: { prefix: "pattern|template|1" } },
    {
      on: "router",
      call: "MapDefaultControllerRoute|UseMvcWithDefaultRoute",
      mount: { prefix: "={controller=Home}/{action=Index}/{id?}" },
    },
    {
      on: "router",
      call: "(With|Require|Has|Add|Allow|Disable|Produces|Exclude|Cache|MapTo|Report|NewVersioned|Use)\\w*",
      gives: "this",
    },
  ],
};

export const aspNet = [controllers, endpoints];
