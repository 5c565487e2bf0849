import { test } from "vitest";
import { expectRoutes } from "../support/routes.js";

test("FastAPI", () =>
  expectRoutes(
    `-- app/__init__.py --
-- app/config.py --
from pydantic_settings import BaseSettings
class Settings(BaseSettings):
    API: str = "/api/v1"
settings = Settings()
-- app/main.py --
from fastapi import FastAPI
from app.api import api
from app.config import settings
def create_app() -> FastAPI:
    app = FastAPI()
    app.include_router(api, prefix=settings.API)
    @app.get("/health")
    def health(): ...
    return app
app = create_app()
-- app/api.py --
from fastapi import APIRouter
from . import items, users
api = APIRouter()
api.include_router(users.router)
api.include_router(items.Items().router, prefix="/items")
-- app/users.py --
import fastapi
from cache import cache
router = fastapi.APIRouter(prefix="/users")
@router.get("/{id}")
async def show(id): ...
@router.post("")
async def create(): ...
@router.websocket("/live/feed")
async def feed(): ...
@cache.get("/cached")
def cached(): ...
-- app/items.py --
from fastapi import APIRouter
class Items:
    def __init__(self):
        self.router = APIRouter()
        self.router.add_api_route("/{id}", self.update, methods=["PUT"])
    def update(self): ...
`,
    `
    GET /api/v1/users/1 -> app/users.py#show [GET /api/v1/users/{id}]
    POST /api/v1/users -> app/users.py#create [POST /api/v1/users]
    GET /api/v1/users/live/feed -> app/users.py#feed [GET /api/v1/users/live/feed]
    PUT /api/v1/items/1 -> app/items.py#Items.update [PUT /api/v1/items/{id}]
    GET /health -> app/main.py#create_app.health [GET /health]
    GET /api/v1/items/1
    GET /users/1
    GET /cached
    `,
  ));

test("Flask", () =>
  expectRoutes(
    `-- app/__init__.py --
from flask import Flask
def create_app():
    app = Flask(__name__)
    from app.api import bp as api_bp
    app.register_blueprint(api_bp, url_prefix="/api")
    from app.rest import bp
    app.register_blueprint(bp)
    return app
-- app/api/__init__.py --
from flask import Blueprint
bp = Blueprint("api", __name__, url_prefix="/old")
from app.api import users
-- app/api/users.py --
from flask.views import MethodView
from flask_login import login_required
from app.api import bp
@bp.route("/users/<int:id>", methods=("GET", "PUT"))
@login_required
def user(id): ...
@bp.post("/users")
def create(): ...
class Notes(MethodView):
    def get(self): ...
    def post(self): ...
bp.add_url_rule("/notes", view_func=Notes.as_view("notes"))
-- app/rest.py --
from flask import Blueprint
from flask_restful import Api, Resource
import flask_restx
bp = Blueprint("rest", __name__, url_prefix="/rest")
api = Api(bp)
class Todo(Resource):
    def delete(self, id): ...
api.add_resource(Todo, "/todos/<id>", "/tasks/<id>")
documented = flask_restx.Api(bp)
cats = flask_restx.Namespace("cats")
@cats.route("/<id>")
class Cat(flask_restx.Resource):
    def get(self, id): ...
documented.add_namespace(cats)
`,
    `
    PUT /api/users/1 -> app/api/users.py#user [PUT /api/users/<int:id>]
    POST /api/users -> app/api/users.py#create [POST /api/users]
    POST /api/notes -> app/api/users.py#Notes.post [POST /api/notes]
    DELETE /rest/todos/1 -> app/rest.py#Todo.delete [DELETE /rest/todos/<id>]
    DELETE /rest/tasks/1 -> app/rest.py#Todo.delete [DELETE /rest/tasks/<id>]
    GET /rest/cats/1 -> app/rest.py#Cat.get [GET /rest/cats/<id>]
    GET /api/users/me
    POST /old/users
    DELETE /todos/1
    `,
  ));

test("Starlette", () =>
  expectRoutes(
    `-- app.py --
from starlette.applications import Starlette
from starlette.routing import Mount, Route, WebSocketRoute
import users
async def home(request): ...
async def live(socket): ...
routes = [Route("/home", home), WebSocketRoute("/live", live), Mount("/users", routes=users.routes)]
app = Starlette(debug=True, routes=routes)
-- users.py --
from starlette.endpoints import HTTPEndpoint
from starlette.routing import Route
async def create(request): ...
class User(HTTPEndpoint):
    async def put(self, request): ...
routes = [Route("/new", endpoint=create, methods=["POST"]), Route("/{id:int}", User)]
`,
    `
    GET /home -> app.py#home [GET /home]
    GET /live -> app.py#live [GET /live]
    POST /users/new -> users.py#create [POST /users/new]
    PUT /users/1 -> users.py#User.put [PUT /users/{id:int}]
    POST /home
    POST /new
    `,
  ));

test("Django and its REST framework", () =>
  expectRoutes(
    `-- site/urls.py --
from django.urls import include, path
urlpatterns = [path("shop/", include("shop.urls", namespace="shop"))]
urlpatterns += [path("api/", include(("shop.api", "api")))]
-- shop/__init__.py --
-- shop/urls.py --
from django.contrib.auth.decorators import login_required
from django.urls import path, re_path
from rest_framework.urlpatterns import format_suffix_patterns
from . import views
urlpatterns = [
    path("items/<int:pk>/", views.item, name="item"),
    path("cart/", login_required(views.Cart.as_view())),
    re_path(r"^years/(?P<year>[0-9]{4})/$", views.year),
    path("notes/", views.Notes.as_view()),
    path("latest/", views.Users.as_view({"get": "list"})),
]
urlpatterns = format_suffix_patterns(urlpatterns)
-- shop/api.py --
from django.urls import include, path
from rest_framework import routers
from .views import Users
router = routers.DefaultRouter()
router.register(r"users", Users, basename="user")
urlpatterns = [path("v1/", include(router.urls))]
-- shop/views.py --
from django.views import View
from rest_framework import generics, viewsets
from rest_framework.decorators import action, api_view
def item(request, pk): ...
@api_view(["POST"])
def year(request, year): ...
class Cart(View):
    def post(self, request): ...
class Notes(generics.ListCreateAPIView):
    def post(self, request): ...
class Users(viewsets.ModelViewSet):
    def list(self, request): ...
    @action(detail=True, methods=["post"], url_path="set-password")
    def password(self, request, pk): ...
    @action(detail=False)
    def recent(self, request): ...
`,
    `
    GET /shop/items/1/ -> shop/views.py#item [GET /shop/items/<int:pk>/]
    POST /shop/cart/ -> shop/views.py#Cart.post [POST /shop/cart/]
    POST /shop/years/2020/ -> shop/views.py#year [POST /shop/years/(?P<year>[0-9]{4})/]
    GET /shop/notes/ -> shop/views.py#Notes [GET /shop/notes/]
    GET /shop/latest/ -> shop/views.py#Users.list [GET /shop/latest/]
    GET /api/v1/users/ -> shop/views.py#Users.list [GET /api/v1/users/]
    DELETE /api/v1/users/1/ -> shop/views.py#Users [DELETE /api/v1/users/{pk}/]
    POST /api/v1/users/1/set-password/ -> shop/views.py#Users.password [POST /api/v1/users/{pk}/set-password/]
    GET /api/v1/users/recent/ -> shop/views.py#Users.recent [GET /api/v1/users/recent/]
    GET /shop/years/2020/
    GET /shop/cart/
    GET /items/1/
    GET /users/
    `,
  ));
