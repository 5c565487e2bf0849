import { djangoSyntax } from "./django-syntax.js";
import type { TemplateEngine } from "./engine.js";

/** What the generic views put after their model's name. */
const SUFFIXES: Readonly<Record<string, string>> = {
  ListView: "list",
  DetailView: "detail",
  CreateView: "form",
  UpdateView: "form",
  DeleteView: "confirm_delete",
};

export const django: TemplateEngine = {
  name: "Django",
  family: "python",
  role: "server",
  cue: /^(TEMPLATES|INSTALLED_APPS)\b|template\w* *= *\(?\s*f?["'][^\s"']+["']|^from django\.(template|views\.generic)\b|^from django import .*\btemplate\b|^from django\.(shortcuts|urls) import (\([^)]*|.*)\b(render|redirect|reverse|reverse_lazy)\b|\b(shortcuts\.render|template\.Library)\(|^@register\.(filter|\w*tag)\b/m,
  cueInTests: /\b(render|render_to_string|get_template|Library)\(|^TEMPLATES\b/m,
  syntax: djangoSyntax,
  folders: ["templates"],
  libraryNameOf: (path) => path.match(/(?:^|\/)templatetags\/(.+?)(\/__init__)?\.py$/)?.[1]?.replaceAll("/", "."),
  attributes: {
    names: /(^|_)template(_names?)?(_(label|div|p|table|ul))?$/,
    certain: {
      names:
        /^(get_|option_|(html_)?email_|subject_)?template_name|^(change|add|delete|object|index|login)\w*_template$/,
      bases: /^(django|rest_framework)\./,
      callees: /^as_view$/,
    },
    implied: {
      member: "model",
      nameOf(bases, { name, path }) {
        const suffix = bases
          .map((base) => SUFFIXES[base.match(/^django\.views\..*?(\w+View)$/)?.[1] ?? ""])
          .find(Boolean);
        const app = path.match(/([^/]+)\/models(\.py$|\/)/)?.[1];
        return suffix && app && `${app}/${name.toLowerCase()}_${suffix}.html`;
      },
    },
  },
  rules: [
    { call: "django.shortcuts.render", renders: "1|template_name" },
    { call: "django.template.loader.(render_to_string|get_template|select_template)", renders: "0|template_name" },
    { call: "django.template.response.TemplateResponse", renders: "1|template" },
    { call: "django.template.response.SimpleTemplateResponse", renders: "0|template" },
    { call: "django.(urls(.base)?.(reverse|reverse_lazy)|shortcuts.(redirect|resolve_url))", links: "0|viewname|to" },
    { call: "django.template(.library)?.Library", makes: "library" },
    {
      on: "library",
      call: "filter",
      defines: { space: "filter", name: "name|0", function: "decorated|filter_func|last" },
    },
    {
      on: "library",
      call: "tag",
      defines: { space: "tag", name: "name|0", function: "decorated|compile_function|last" },
    },
    {
      on: "library",
      call: "simple_tag|simple_block_tag",
      defines: { space: "tag", name: "name", function: "decorated|func|0" },
    },
    {
      on: "library",
      call: "inclusion_tag",
      defines: { space: "tag", name: "name", function: "decorated" },
      renders: "0|filename",
    },
    {
      assigns: "TEMPLATES",
      when: { "0.BACKEND": "[^]*DjangoTemplates" },
      searches: "0.DIRS",
      preloads: "0.OPTIONS.builtins",
      namesLibraries: "0.OPTIONS.libraries",
    },
    { assigns: "INSTALLED_APPS", installs: "0" },
  ],
};
