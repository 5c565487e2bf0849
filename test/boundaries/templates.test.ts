import { expect, test } from "vitest";
import { projectFor } from "../support/engines.js";
import { edgesIn, linesIn } from "../support/project.js";

/** The edges from and to templates, and those from `links.py`, which only gives addresses. */
function templateEdges(rows) {
  const isTemplate = (id) => !/\.py(#|$)/.test(id);
  const own = rows.filter(
    ({ type, from, to }) => type === "edge" && (isTemplate(from) || isTemplate(to) || from.includes("links.py#")),
  );
  return edgesIn(own, "calls", "references", "imports");
}

async function expectTemplateEdges(files, expected) {
  expect(templateEdges(await projectFor("none", files).graph())).toEqual(linesIn(expected).sort());
}

const SHOP = `-- site/__init__.py --
-- site/settings.py --
from pathlib import Path
BASE_DIR = Path(__file__).parent.parent
INSTALLED_APPS = ["django.contrib.admin", "shop.apps.ShopConfig", "blog"]
TEMPLATES = [{
    "BACKEND": "django.template.backends.django.DjangoTemplates",
    "DIRS": [BASE_DIR / "pages"],
    "OPTIONS": {"builtins": ["shop.everywhere"], "libraries": {"dates": "blog.calendar"}},
}]
-- site/urls.py --
from django.urls import include, path
urlpatterns = [path("shop/", include("shop.urls"))]
-- shop/__init__.py --
-- shop/urls.py --
from django.urls import path
from . import views
app_name = "shop"
urlpatterns = [path("cart/", views.show_cart, name="cart"), path("about/", views.about, name="about")]
-- shop/views.py --
from django.shortcuts import render
def show_cart(request):
    return render(request, "shop/cart.html")
def about(request):
    return render(request, template_name="shop/about.html")
-- shop/everywhere.py --
from django import template
register = template.Library()
@register.filter
def shout(value): ...
-- shop/templatetags/__init__.py --
-- shop/templatetags/prices.py --
from django import template
register = template.Library()
@register.filter(name="money")
def format_money(value): ...
@register.inclusion_tag("shop/badge.html")
def badge(item): ...
-- shop/templates/shop/cart.html --
{% extends "base.html" %}
{% include "./row.html" %}
-- shop/templates/shop/row.html --
{% load prices %}
<td>{{ item.price|money }}</td>{% badge item %}
-- shop/templates/shop/badge.html --
<b>New</b>
-- shop/templates/shop/about.html --
<a href="{% url 'shop:cart' %}">{{ title|shout }}</a>
-- pages/base.html --
<main>{% block main %}{% endblock %}</main>
-- blog/__init__.py --
-- blog/calendar.py --
from django.template import Library
register = Library()
@register.simple_tag
def today(): ...
`;
const SHOP_EDGES = `
  calls shop/views.py#show_cart -> shop/templates/shop/cart.html
  calls shop/views.py#about -> shop/templates/shop/about.html
  calls shop/templates/shop/cart.html -> pages/base.html
  calls shop/templates/shop/cart.html -> shop/templates/shop/row.html
  imports shop/templates/shop/row.html -> shop/templatetags/prices.py
  calls shop/templates/shop/row.html -> shop/templatetags/prices.py#format_money
  calls shop/templates/shop/row.html -> shop/templatetags/prices.py#badge
  calls shop/templatetags/prices.py#badge -> shop/templates/shop/badge.html
  references shop/templates/shop/about.html -> shop/views.py#show_cart
  calls shop/templates/shop/about.html -> shop/everywhere.py#shout
`;

test("Django: a filter or a tag is that of a library which the template has loaded", () =>
  expectTemplateEdges(
    `${SHOP}-- blog/templatetags/extras.py --
from django import template
from store import registry
register = template.Library()
def money(value): ...
def cut(value): ...
def parse_poll(parser, token): ...
def clock(): ...
def loud(value): ...
register.filter(money)
register.filter("trim", cut)
register.tag("poll", parse_poll)
register.simple_tag(name="time")(clock)
@registry.filter
def alike(value): ...
-- blog/templates/later.html --
{% load prices extras %}{{ a|money }}
-- blog/templates/some.html --
{% load trim from extras %}{{ a|money }}{% filter trim %}{% endfilter %}
-- blog/templates/foreign.html --
{% load extras %}{% load money from currencies %}{{ a|money }}
-- blog/templates/tags.html --
{% load extras dates %}{% poll %}{% time %}{% today %}{{ a|alike }}{{ a|loud }}{{ a|cut }}{{ a.trim }}
-- blog/templates/unloaded.html --
{% extends "later.html" %}{{ a|money }}{% badge a %}
-- blog/templates/skipped.html --
{# {{ a|shout }} #}{% comment %}{{ a|shout }}{% endcomment %}{% verbatim %}{{ a|shout }}{% endverbatim %}
{{ "a|shout" }}{% url "cart" %}{% include "shop/row.html"|add:x %}
-- chart/templates/job.yaml --
name: {{ a|shout }}
`,
    `${SHOP_EDGES}
    imports blog/templates/later.html -> shop/templatetags/prices.py
    imports blog/templates/later.html -> blog/templatetags/extras.py
    calls blog/templates/later.html -> blog/templatetags/extras.py#money
    imports blog/templates/some.html -> blog/templatetags/extras.py
    calls blog/templates/some.html -> blog/templatetags/extras.py#cut
    imports blog/templates/foreign.html -> blog/templatetags/extras.py
    imports blog/templates/tags.html -> blog/templatetags/extras.py
    imports blog/templates/tags.html -> blog/calendar.py
    calls blog/templates/tags.html -> blog/templatetags/extras.py#parse_poll
    calls blog/templates/tags.html -> blog/templatetags/extras.py#clock
    calls blog/templates/tags.html -> blog/calendar.py#today
    calls blog/templates/unloaded.html -> blog/templates/later.html
    `,
  ));

test("Django: a name means the first template that the settings find, however code gives it", () =>
  expectTemplateEdges(
    `${SHOP}-- blog/models.py --
class Post: ...
-- blog/views.py --
from django.shortcuts import render
from django.template.loader import render_to_string as as_text
from django.views.generic import ListView, TemplateView
from charts import render as draw
from .models import Post
class Page(TemplateView): ...
class Home(Page):
    template_name = "both.html"
class Posts(ListView):
    model = Post
class Panel:
    template_name = "both.html"
class Box:
    def __init__(self, template_name):
        self.template_name = template_name
box = Box("base.html")
home = TemplateView.as_view(template_name="base.html")
def mail(kind):
    return as_text(f"mail/{kind}.txt")
def welcome():
    return mail("welcome")
def any_mail(request):
    return render(request, f"mail/{request.kind}.txt")
def by_default(request, name="both.html"):
    return render(request, name)
def chart(request):
    return draw(request, "both.html")
-- blog/links.py --
from django.shortcuts import redirect
def leave(request):
    return redirect("shop:about")
-- blog/templates/base.html --
-- blog/templates/both.html --
-- shop/templates/both.html --
{% extends "both.html" %}
-- blog/templates/blog/post_list.html --
-- blog/templates/mail/welcome.txt --
-- blog/templates/mail/bye.txt --
`,
    `${SHOP_EDGES}
    calls blog/views.py#Home -> shop/templates/both.html
    calls blog/views.py#Posts -> blog/templates/blog/post_list.html ?
    calls blog/views.py#Panel -> shop/templates/both.html ?
    calls blog/views.py#box -> pages/base.html ?
    calls blog/views.py#home -> pages/base.html
    calls blog/views.py#welcome -> blog/templates/mail/welcome.txt
    calls blog/views.py#any_mail -> blog/templates/mail/welcome.txt ?
    calls blog/views.py#any_mail -> blog/templates/mail/bye.txt ?
    calls blog/views.py#by_default -> shop/templates/both.html
    calls shop/templates/both.html -> blog/templates/both.html
    references blog/links.py#leave -> shop/views.py#about
    `,
  ));

const BLOG = `-- app/__init__.py --
from flask import Flask
from .posts import bp
from .filters import register
def create_app():
    app = Flask(__name__)
    app.register_blueprint(bp)
    register(app)
    return app
-- app/posts.py --
from flask import Blueprint, render_template
from flask.views import MethodView
bp = Blueprint("posts", __name__, template_folder="pages")
@bp.route("/posts")
def index():
    return render_template("index.html")
@bp.route("/posts/new")
def create(): ...
class Edit(MethodView):
    def get(self): ...
bp.add_url_rule("/posts/edit", view_func=Edit.as_view("change"))
-- app/filters.py --
from .posts import bp
@bp.app_template_filter("ago")
def time_since(value): ...
def clip(value): ...
def is_new(post): ...
def avatar(user): ...
def price(value): ...
def menu(): ...
def register(app):
    app.jinja_env.filters["clip"] = clip
    app.add_template_test(is_new, "new")
    app.jinja_env.globals.update(avatar=avatar)
    more = {}
    more["price"] = price
    app.jinja_env.filters.update(more)
    @app.context_processor
    def helpers():
        return dict(menu=menu)
-- app/pages/index.html --
-- app/pages/forms.html --
{% macro field(name) -%}
  {{ label(name) }}
{%- endmacro %}
{% macro label(text) %}{{ text | clip(20) }}{% endmacro %}
-- app/templates/index.html --
{% from "forms.html" import field as input %}
{{ input("title") }} {{ post.at|ago }} {{ post.cost|price }}
{% if post is not new %}{{ avatar(
  post.author) }}{% endif %}
{{ menu() }} <a href="{{ url_for('posts.create') }}">
`;

test("Flask: filters, tests, globals, macros and endpoints", () =>
  expectTemplateEdges(
    `${BLOG}-- app/templates/whole.html --
{% import "forms.html" as forms %}{% extends themed("index.html") %}
{% call forms.label("x") %}{% endcall %} {{ url_for(".index") }} {{ url_for("posts.change") }}
-- app/templates/alike.html --
{% raw %}{{ a|clip }}{% endraw %}{# {{ a|clip }}
#}{{ user.avatar() }} {{ clip(a) }} {{ field("x") }} {{ url_for("create") }} {{ url_for("posts.create" ~ kind) }}
{% for menu in menus %}{{ menu() }}{% endfor %}{% include "x/" ~ "index.html" %}
-- app/themes/dark/templates/page.html --
{{ a|clip }}{% include "dark/part.html" %}{% include "light/part.html" %}
-- app/themes/dark/templates/part.html --
-- app/links.py --
from flask import url_for
def address():
    return url_for("posts.index")
`,
    `
    calls app/posts.py#index -> app/templates/index.html
    imports app/templates/index.html -> app/pages/forms.html
    references app/templates/index.html -> app/pages/forms.html#field
    calls app/templates/index.html -> app/pages/forms.html#field
    calls app/templates/index.html -> app/filters.py#time_since
    calls app/templates/index.html -> app/filters.py#price
    calls app/templates/index.html -> app/filters.py#is_new
    calls app/templates/index.html -> app/filters.py#avatar
    calls app/templates/index.html -> app/filters.py#menu
    references app/templates/index.html -> app/posts.py#create
    calls app/pages/forms.html#field -> app/pages/forms.html#label
    calls app/pages/forms.html#label -> app/filters.py#clip
    imports app/templates/whole.html -> app/pages/forms.html
    calls app/templates/whole.html -> app/pages/forms.html#label
    calls app/templates/whole.html -> app/templates/index.html ?
    references app/templates/whole.html -> app/posts.py#index
    references app/templates/whole.html -> app/posts.py#Edit.get
    calls app/themes/dark/templates/page.html -> app/filters.py#clip
    calls app/themes/dark/templates/page.html -> app/themes/dark/templates/part.html ?
    references app/links.py#address -> app/posts.py#index
    `,
  ));

test("Starlette and plain Jinja: each application has its own templates", () =>
  expectTemplateEdges(
    `-- web/__init__.py --
-- web/shared.py --
from fastapi.templating import Jinja2Templates
templates = Jinja2Templates(directory="web/views")
def upper(value): ...
templates.env.filters["loud"] = upper
-- web/main.py --
from fastapi import FastAPI, Request
from .shared import templates
app = FastAPI()
@app.get("/items")
def items(request: Request):
    return templates.TemplateResponse(request, "index.html")
-- web/views/index.html --
{{ request.url_for("items") }} {{ title|loud }}
-- mailer/send.py --
import os
from jinja2 import Environment, FileSystemLoader
class Mailer:
    def __init__(self):
        self.env = Environment(loader=FileSystemLoader(os.path.join(os.path.dirname(__file__), "mails")))
    def send(self):
        return self.env.get_template("index.html").render()
-- mailer/mails/index.html --
`,
    `
    calls web/main.py#items -> web/views/index.html
    references web/views/index.html -> web/main.py#items
    calls web/views/index.html -> web/shared.py#upper
    calls mailer/send.py#Mailer.send -> mailer/mails/index.html
    `,
  ));

test("relations leads from a filter through templates to a view, and is never certain of a registered one", async () => {
  const project = projectFor("pyright", SHOP);
  await project.text("sync");
  const reply = await project.json("relations", "format_money", "--kinds", "callers", "--depth", "3");
  expect(reply.callers.map(({ id, line_texts }) => [id, ...line_texts])).toEqual([
    ["shop/templates/shop/row.html", "<td>{{ item.price|money }}</td>{% badge item %}"],
    ["shop/templates/shop/cart.html", '{% include "./row.html" %}'],
    ["shop/views.py#show_cart", 'return render(request, "shop/cart.html")'],
  ]);
  expect(reply).toMatchObject({ callers_certain: false, mentions: [] });
  expect(reply.note).toContain("registered for templates");
  const { callers, impact } = await project.json("relations", "shop/cart.html");
  expect(impact.nearest_files).toContain("shop/views.py");
  expect(impact.nearest_files).not.toContain("shop/templates/shop/about.html");
  expect(callers.map(({ id }) => id)).toEqual(["shop/views.py#show_cart"]);

  project.write({ "shop/tables.py": 'CELL = "{% load prices %}{{ value|money }}"\n' });
  await project.text("sync");
  expect(await project.json("relations", "format_money", "--kinds", "callers")).toMatchObject({
    callers_certain: false,
    mentions: [{ file_path: "shop/tables.py", why: "string" }],
  });
});

test("a macro's callers are certain unless it is handed on, alone or with its template", async () => {
  const project = projectFor("pyright", BLOG);
  for (const [page, isCertain] of [
    ['{% import "forms.html" as forms %}{{ forms.label("a") }}', true],
    ['{% import "forms.html" as forms %}{{ forms[kind]("a") }}', false],
    ['{% from "forms.html" import label as caption %}{{ table(cell=caption) }}', false],
  ]) {
    project.write({ "app/templates/page.html": page });
    await project.text("sync");
    expect((await project.json("relations", "forms.html#label")).callers_certain, page).toBe(isCertain);
  }
});

test("impact goes from a filter or a template to the tests of its views, and not along links", async () => {
  const project = projectFor(
    "pyright",
    `${SHOP}-- tests/test_cart.py --
from shop.views import show_cart
def test_cart():
    show_cart(None)
-- tests/test_about.py --
from shop.views import about
def test_about():
    about(None)
`,
  );
  await project.git("init");
  await project.git("add", ".");
  await project.git("commit", "-m", "start");
  for (const [path, from, to] of [
    ["shop/templatetags/prices.py", "format_money(value): ...", "format_money(value): return 1"],
    ["shop/templates/shop/badge.html", "New", "Old"],
  ]) {
    const before = project.read(path);
    project.write({ [path]: before.replace(from, to) });
    const { tests, affected } = await project.json("impact");
    expect(tests.filter(({ inferred }) => !inferred).map(({ file_path }) => file_path)).toEqual(["tests/test_cart.py"]);
    expect(affected.map(({ id }) => id)).not.toContain("shop/templates/shop/about.html");
    project.write({ [path]: before });
  }
});

test("the graph and the mentions equal a rebuild's after every edit", async () => {
  const project = projectFor("none", SHOP + BLOG);
  const edit = (path, from, to) => ({ [path]: project.read(path).replace(from, to) });
  const mentions = async (...flags) => (await project.json("relations", "badge", ...flags)).mentions;
  let before = templateEdges(await project.graph());
  for (const change of [
    () => edit("shop/templates/shop/row.html", "{% load prices %}", ""),
    () => ({ "pages/shop/row.html": "{% load prices %}{% badge a %}{{ a|money }}\n" }),
    () => edit("shop/templatetags/prices.py", '"money"', '"cash"'),
    () => edit("shop/urls.py", 'app_name = "shop"', 'app_name = "store"'),
    () => edit("site/settings.py", '"pages"', '"layouts"'),
    () => edit("app/pages/forms.html", "macro field", "macro entry"),
    () => ({ "shop/templates/shop/badge.html": "\0" }),
    () => ({ "app/pages/forms.html": null }),
    () => ({ "app/__init__.py": null, "app/posts.py": null, "app/filters.py": null }),
    () => ({ site: null, "shop/views.py": null, "shop/templatetags": null, "shop/everywhere.py": null, blog: null }),
  ]) {
    project.write(change());
    const after = templateEdges(await project.graph());
    expect(after).not.toEqual(before);
    before = after;
    await project.expectEqualToRebuild();
    if (after.length > 0) expect(await mentions()).toEqual(await mentions("--db", `${project.scratch}/rebuilt.db`));
  }
  expect(before).toEqual([]);
}, 300_000);
