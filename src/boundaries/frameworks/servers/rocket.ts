import { type Framework, VERB } from "../framework.js";

export const rocket: Framework = {
  name: "rocket",
  family: "rust",
  role: "server",
  cue: /#\[(rocket::)?(get|post|put|patch|delete|head|options)\("|\broutes!\[|\.mount\(/,
  rules: [
    { call: "rocket.(build|custom|ignite|Rocket)", makes: "app", isRoot: true },
    // With `#[macro_use] extern crate rocket`, no file imports the attributes.
    { call: `(rocket.)?${VERB}`, makes: "route", route: { path: "0", method: "$method", handler: "decorated" } },
    { call: "rocket.fairing.AdHoc.(try_)?on_ignite", makes: "app", isRoot: true, enters: "1" },
    { on: "app", call: "mount", derives: "app", mount: { prefix: "0", child: "1" } },
    { on: "app", call: "\\w+", gives: "this" },
  ],
};
