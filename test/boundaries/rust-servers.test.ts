import { test } from "vitest";
import { expectRoutes } from "../support/routes.js";

test("axum", () =>
  expectRoutes(
    `-- Cargo.toml --
[package]
name = "app"
-- src/main.rs --
use axum::{routing::get, Router};
mod orders;
mod users;
const API: &str = "/api";
async fn health() {}
async fn main() {
    let api = Router::new().nest("/users", users::router()).merge(orders::orders());
    let mut app = Router::new().nest(API, api).route("/ping", get(|| async { "pong" })).with_state(());
    app = app.route(&format!("{API}/health"), get(health));
}
-- src/users.rs --
use axum::routing::{self, get};
pub fn router() -> axum::Router<()> {
    axum::Router::new().route("/", routing::post(create)).route("/{id}", get(show).delete(remove).layer(()))
}
async fn create() {}
async fn show() {}
async fn remove() {}
-- src/orders.rs --
use axum::{routing::*, Router};
pub struct Orders;
impl Orders { async fn list() {} }
pub fn orders() -> Router { Router::new().route("/orders", on(MethodFilter::GET, Orders::list)) }
`,
    `
    POST /api/users -> src/users.rs#create [POST /api/users]
    GET /api/users/1 -> src/users.rs#show [GET /api/users/{id}]
    DELETE /api/users/1 -> src/users.rs#remove [DELETE /api/users/{id}]
    GET /api/orders -> src/orders.rs#Orders.list [GET /api/orders]
    GET /api/health -> src/main.rs#health [GET /api/health]
    GET /ping -> src/main.rs#main.GET /ping [GET /ping]
    GET /api/users
    GET /orders
    `,
  ));

test("actix", () =>
  expectRoutes(
    `-- Cargo.toml --
[package]
name = "app"
-- src/main.rs --
use actix_web::{web, App, HttpServer};
mod users;
async fn health() {}
async fn main() {
    HttpServer::new(move || {
        App::new().app_data(()).route("/health", web::get().to(health)).service(web::scope("/api").wrap(()).configure(users::config))
    });
}
-- src/users.rs --
use actix_web::{get, http::Method, route, web};
#[get("/{id}")]
async fn show() {}
#[route("/{id}", method = "PUT", method = "PATCH")]
async fn update() {}
async fn list() {}
async fn create() {}
async fn clear() {}
pub fn config(cfg: &mut web::ServiceConfig) {
    cfg.service(web::scope("/users").service(show).service(update));
    cfg.service(web::resource("/tags").route(web::get().to(list)).route(web::post().to(create)));
    cfg.route("/cache", web::method(Method::DELETE).to(clear));
}
`,
    `
    GET /health -> src/main.rs#health [GET /health]
    GET /api/users/1 -> src/users.rs#show [GET /api/users/{id}]
    PUT /api/users/1 -> src/users.rs#update [PUT /api/users/{id}]
    PATCH /api/users/1 -> src/users.rs#update [PATCH /api/users/{id}]
    GET /api/tags -> src/users.rs#list [GET /api/tags]
    POST /api/tags -> src/users.rs#create [POST /api/tags]
    DELETE /api/cache -> src/users.rs#clear [DELETE /api/cache]
    GET /api/cache
    GET /users/1
    `,
  ));

test("rocket", () =>
  expectRoutes(
    `-- Cargo.toml --
[package]
name = "app"
-- src/main.rs --
#[macro_use] extern crate rocket;
mod tags;
mod users;
#[launch]
fn rocket() -> _ {
    rocket::build().manage(()).mount("/api/users", routes![users::show, users::create]).mount("/api", tags::routes())
}
-- src/users.rs --
#[get("/<id>?<full>")]
pub fn show(id: u32) {}
#[post("/", format = "json", data = "<user>")]
pub fn create() {}
-- src/tags.rs --
use rocket::{get, Route};
#[get("/tags")]
fn list() {}
pub fn routes() -> Vec<Route> { rocket::routes![list] }
`,
    `
    GET /api/users/1 -> src/users.rs#show [GET /api/users/<id>?<full>]
    POST /api/users -> src/users.rs#create [POST /api/users]
    GET /api/tags -> src/tags.rs#list [GET /api/tags]
    GET /tags
    POST /api/tags
    `,
  ));
