import type { TemplateEngine, TemplateRule } from "./engine.js";
import { environmentRules } from "./jinja.js";
import { jinjaSyntax } from "./jinja-syntax.js";

/** Quart has the same names. */
const FLASK = "(flask|quart)(.\\w+)?";

const registrations = (["filter", "global", "test"] as const).flatMap((space): TemplateRule[] => [
  {
    on: "app",
    call: `template_${space}|app_template_${space}`,
    defines: { space, name: "0|name", function: "decorated" },
  },
  {
    on: "app",
    call: `add_template_${space}|add_app_template_${space}`,
    defines: { space, name: "1|name", function: "0|f" },
  },
]);

export const flask: TemplateEngine = {
  name: "Flask",
  family: "python",
  role: "server",
  cue: /\b(Flask|Quart|(render|stream)(_theme)?_template|(app_)?context_processor|url_for)\(|template_(filter|global|test)\(|\b(jinja_env|template_folder)\b|\.(app_)?context_processor$/m,
  cueInTests: /_template\(/,
  syntax: jinjaSyntax,
  folders: ["templates"],
  // As in `def register_filters(app)`.
  injects: "app",
  shared: { app: `app|${FLASK}.current_app` },
  rules: [
    { call: `${FLASK}.(Flask|Quart)`, makes: "app", searches: "template_folder|=templates" },
    { call: `${FLASK}.Blueprint`, makes: "app", searches: "template_folder", searchesLast: true },
    {
      call: `${FLASK}.(render_template|stream_template|get_template_attribute)`,
      renders: "0|template_name_or_list",
    },
    { call: "flask_themes2.render_theme_template", renders: "1" },
    { call: `${FLASK}.url_for`, links: "0|endpoint" },
    ...registrations,
    { on: "app", call: "context_processor|app_context_processor", defines: { space: "global", table: "decorated|0" } },
    ...environmentRules("app", "jinja_env."),
  ],
};
