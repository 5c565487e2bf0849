import type { TemplateEngine, TemplateRule } from "./engine.js";
import { jinjaSyntax } from "./jinja-syntax.js";

/** The rules for an environment, which an object of a kind holds at a path such as `jinja_env.`. */
export function environmentRules(on: string, path: string): TemplateRule[] {
  const tables = (["filter", "global", "test"] as const).flatMap((space): TemplateRule[] => [
    { on, assigns: `${path}${space}s.(?<name>\\w+)`, defines: { space, name: "$name", function: "0" } },
    { on, call: `${path}${space}s.update`, defines: { space, table: "0&named" } },
    { on, call: `${path}${space}s.setdefault`, defines: { space, name: "0", function: "1" } },
  ]);
  return [...tables, { on, call: `${path}(get_template|select_template|get_or_select_template)`, renders: "0|name" }];
}

export const jinja: TemplateEngine = {
  name: "Jinja",
  family: "python",
  role: "server",
  cue: /\b(import|from) (\w+, *)*jinja2\b|\.jinja2\b|env\w*\.get_template\(/i,
  syntax: jinjaSyntax,
  folders: ["templates", "jinja2"],
  rules: [
    { call: "jinja2(.environment|.sandbox)?.(Environment|SandboxedEnvironment)", makes: "environment" },
    { call: "jinja2(.loaders)?.FileSystemLoader", searches: "0|searchpath" },
    { call: "jinja2(.loaders)?.PackageLoader", searches: "1|package_path|=templates" },
    ...environmentRules("environment", ""),
    // Django's settings, where they choose this engine.
    { assigns: "TEMPLATES", when: { "0.BACKEND": "[^]*Jinja2" }, searches: "0.DIRS" },
  ],
};
