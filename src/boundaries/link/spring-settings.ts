// The settings of Spring applications. Findings keep placeholders such as `${orders.url:/v1}` as they are written, and
// those are filled here, so that an edit of a settings file needs no scan of a controller.

import { nearestTo } from "../../languages/parsed/meaning.js";
import { groupBy, memoized } from "../../model/collections.js";
import { folderOf } from "../../model/paths.js";
import { hashOf } from "../../workspace/text.js";
import { holeFor } from "../facts.js";
import type { ProxyRewrite } from "./proxies.js";

const SETTINGS_FILE =
  /^(?<module>(?:.*\/)?)src\/main\/resources\/(?:config\/)?(?:application|bootstrap)(?:-(?<profile>[\w-]+))?\.(?:properties|ya?ml)$/;
const PLACEHOLDER = /\$\{([^${}:]+)(?::([^${}]*))?\}/g;
const MAX_NESTING = 8;

type Entry = readonly [key: string, value: string];

interface TextFile {
  readonly path: string;
  readonly text: string;
}

/** A file, or one of the documents in it. */
interface Sheet {
  readonly module: string;
  readonly profile: string | undefined;
  readonly entries: readonly Entry[];
}

interface Module {
  readonly path: string;
  readonly values: ReadonlyMap<string, string>;
}

/** `contextPath` and `context-path` are one key. */
const plain = (key: string): string => key.trim().toLowerCase().replace(/[-_]/g, "");

export class SpringSettings {
  readonly digest: string;
  /** Those of Spring Cloud Gateway, in any profile. */
  readonly gatewayRoutes: readonly ProxyRewrite[];
  private readonly modules: readonly Module[];
  private readonly modulesFor = memoized((file: string): readonly Module[] => {
    const [, module = ""] = file.match(/^(.*?\/|)src\/(main|test)\//) ?? [];
    const own = this.modules.filter(({ path }) => path === module);
    return own.length === 0 && this.libraries.includes(module) ? nearestTo(file, this.modules) : own;
  });

  /** `files` are those of `springFilesIn`. */
  static async read(files: readonly TextFile[]): Promise<SpringSettings> {
    const local: Sheet[] = [];
    for (const file of files) {
      const { module, profile } = file.path.match(SETTINGS_FILE)?.groups ?? {};
      if (module !== undefined) local.push(...(await sheetsIn(file, module, profile)));
    }
    const served = await Promise.all(local.map((sheet) => servedSheetsFor(sheet, files)));
    return new SpringSettings([...local, ...served.flat()], librariesAmong(files));
  }

  private constructor(
    sheets: readonly Sheet[],
    private readonly libraries: readonly string[],
  ) {
    this.digest = hashOf(JSON.stringify([sheets, libraries]));
    this.gatewayRoutes = sheets.flatMap(({ entries }) => gatewayRoutesIn(entries));
    this.modules = [...groupBy(sheets, ({ module }) => module)].map(([path, own]) => {
      const always = own.filter(({ profile }) => profile === undefined).flatMap(({ entries }) => entries);
      const active = filledBy(new Map(always).get("spring.profiles.active") ?? "", () => undefined).split(/\s*,\s*/);
      const chosen = active.flatMap((name) => own.filter(({ profile }) => profile === name));
      return { path, values: new Map([...always, ...chosen.flatMap(({ entries }) => entries)]) };
    });
  }

  /** A library without settings is a part of the applications nearest to it, and has a value if they agree on it. */
  filled(text: string, file: string): string {
    if (!file.endsWith(".java") || !text.includes("{")) return text;
    const filled = filledBy(text, (key) => {
      const [value, ...others] = this.modulesFor(file).map(({ values }) => values.get(plain(key)));
      return others.every((other) => other === value) ? value : undefined;
    });
    // An empty prefix must not leave `//orders`, which names a host.
    return text.startsWith("$") ? filled.replace(/^\/+/, "/") : filled;
  }
}

/** What has neither a value nor a default becomes a hole, as does an expression. */
function filledBy(text: string, lookUp: (key: string) => string | undefined): string {
  let filled = text;
  for (let depth = 0; depth < MAX_NESTING; depth++)
    filled = filled.replace(
      PLACEHOLDER,
      (_, key: string, fallback?: string) => lookUp(key) ?? fallback ?? holeFor(key),
    );
  return filled.replace(/[$#]\{[^}]*\}/g, holeFor(""));
}

/** The modules that the build file of another names, but for those above them, which list all. */
function librariesAmong(files: readonly TextFile[]): string[] {
  const builds = files.filter(({ path }) => /(^|\/)(pom\.xml|build\.gradle(\.kts)?)$/.test(path));
  return builds.flatMap(({ path: own }) => {
    const name = folderOf(own).replace(/.*\//, "");
    const isUser = ({ path, text }: TextFile): boolean =>
      path.includes("/") &&
      !own.startsWith(`${folderOf(path)}/`) &&
      !path.startsWith(`${folderOf(own)}/`) &&
      [`>${name}<`, `:${name}"`, `:${name}'`].some((spelling) => text.includes(spelling));
    return name && builds.some(isUser) ? `${folderOf(own)}/` : [];
  });
}

/** A config server keeps an application's settings in a file of that application's name. */
async function servedSheetsFor({ module, entries }: Sheet, files: readonly TextFile[]): Promise<Sheet[]> {
  const name = entries.find(([key]) => key === "spring.application.name")?.[1];
  const isNamed = ({ path }: TextFile): boolean =>
    path.replace(/^.*\/|\.\w+$/g, "") === name && !SETTINGS_FILE.test(path);
  return (await Promise.all(files.filter(isNamed).map((file) => sheetsIn(file, module, undefined)))).flat();
}

async function sheetsIn({ path, text }: TextFile, module: string, profile: string | undefined): Promise<Sheet[]> {
  const documents = path.endsWith(".properties") ? text.split(/^#---\s*$/m).map(propertiesIn) : await yamlIn(text);
  return documents.map((written) => {
    const entries = written.map(([key, value]): Entry => [plain(key), value]);
    const own = entries.find(([key]) => key === "spring.config.activate.onprofile" || key === "spring.profiles")?.[1];
    return { module, profile: own ?? profile, entries };
  });
}

function propertiesIn(text: string): Entry[] {
  const lines = text.replace(/\\\r?\n\s*/g, "").matchAll(/^[ \t]*([^#!\s=:]+)[ \t]*[=:][ \t]*(.*)/gm);
  return [...lines].map(([, key = "", value = ""]) => [key, value.trim().replace(/\\(\W)/g, "$1")]);
}

/** A document with errors still gives what could be read: Maven's `@version@` is no valid YAML until it is filled in. */
async function yamlIn(text: string): Promise<Entry[][]> {
  const { parseAllDocuments } = await import("yaml");
  const flattened = (value: unknown, key: string, depth: number): Entry[] => {
    if (typeof value !== "object") return [[key, String(value)]];
    return Object.entries(depth > 2 * MAX_NESTING ? {} : (value ?? {})).flatMap(([name, inner]) =>
      flattened(inner, Array.isArray(value) ? `${key}[${name}]` : key ? `${key}.${name}` : name, depth + 1),
    );
  };
  return parseAllDocuments(text, { merge: true, logLevel: "silent" }).map((document) => {
    try {
      return flattened(document.toJS(), "", 0);
    } catch (error) {
      // An alias that leads nowhere, or too many of them.
      if (error instanceof ReferenceError) return [];
      throw error;
    }
  });
}

/** `Path=/api/vet/**` with `StripPrefix=2` sends `/api/vet/vets` on as `/vets`. */
function gatewayRoutesIn(entries: readonly Entry[]): ProxyRewrite[] {
  const routes = groupBy(entries, ([key]) => key.match(/^spring\.cloud\.gateway\.[\w.]*routes\[\d+\]/)?.[0]);
  routes.delete(undefined);
  return [...routes.values()].flatMap((route) => {
    const listed = (name: string): string[] =>
      route.flatMap(([key, value]) => (key.includes(`].${name}`) ? value : []));
    const paths = listed("predicates").flatMap((each) => each.match(/^Path=(.*)/)?.[1]?.split(/\s*,\s*/) ?? []);
    return paths.flatMap((path) => {
      const from = path.replace(/\/?[*{].*$|\/$/, "");
      const to = listed("filters").reduce(filtered, from);
      return from === to ? [] : { from, to, host: listed("uri")[0] ?? "" };
    });
  });
}

function filtered(path: string, filter: string): string {
  const [, name, argument = ""] = filter.match(/^(\w+)\s*=\s*(.*)/) ?? [];
  if (name === "StripPrefix") return ["", ...path.split("/").slice(Number(argument) + 1)].join("/");
  if (name === "PrefixPath") return argument + path;
  // `RewritePath=/api/(?<rest>.*), /v1/$\{rest}`
  const [, from, to] = (name === "RewritePath" && argument.match(/^([\w/.-]*?)\/?\??\(.*\),\s*([\w/.-]*?)\/?\$/)) || [];
  return from !== undefined && path.startsWith(from) ? to + path.slice(from.length) : path;
}
