import type { TemplateEngine } from "./engine.js";
import { environmentRules } from "./jinja.js";
import { jinjaSyntax } from "./jinja-syntax.js";

export const starlette: TemplateEngine = {
  name: "Starlette",
  family: "python",
  role: "server",
  cue: /\bJinja2Templates\b|\.TemplateResponse\(|\btemplates\.(env|get_template)\b/,
  syntax: jinjaSyntax,
  folders: ["templates"],
  rules: [
    { call: "(starlette|fastapi).templating.Jinja2Templates", makes: "templates", searches: "0|directory" },
    // The request may come before the name.
    { on: "templates", call: "TemplateResponse|get_template", renders: "name|0&1" },
    ...environmentRules("templates", "env."),
  ],
};
