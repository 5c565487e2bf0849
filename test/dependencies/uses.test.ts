import { expect, test } from "vitest";
import { linesIn, Project, rowsOf } from "../support/project.js";

/** As `PATH:LINE KIND ID`, with `?` after a guess. */
async function usesIn(project) {
  await project.text("sync");
  return rowsOf(await project.text("export", "--dependencies"))
    .filter((row) => row.type === "edge" && row.to.startsWith("dep:"))
    .map(
      (row) => `${row.file_path}:${row.line} ${row.kind} ${row.to.slice(4)}${row.resolution === "exact" ? "" : " ?"}`,
    );
}

const withoutImports = (uses) => uses.filter((use) => !use.includes(" imports "));
const expectUses = async (project, expected) =>
  expect(withoutImports(await usesIn(project)).sort()).toEqual(linesIn(expected).sort());

const MANIFEST = JSON.stringify({
  dependencies: { axios: "1", react: "1", next: "1", lodash: "1", "@nestjs/common": "1", express: "1", kit: "1" },
});

test("TypeScript: every form of import and of use", async () => {
  const project = new Project(`
-- package.json --
${MANIFEST}
-- app.tsx --
import axios, { type AxiosError, post as send } from "axios";
import * as React from "react";
import Link from "next/link";
import { Injectable } from "@nestjs/common";
import { readFile } from "fs/promises";
import fs from "node:fs";
import "kit/style.css";
import { thing } from "unlisted";
import { gone } from "@/nowhere";
const { put } = axios;
const remove = axios.delete;
@Injectable()
export class View extends React.Component {
  load(error: AxiosError) {
    axios.get("/a"); axios("/b");
    send(); put(); remove();
    readFile("a"); fs.promises.readFile("b");
    thing(); gone();
    return <Link></Link>;
  }
  shadowed(axios: any) { axios.get(); let other = React.memo; other = axios; other(); }
}
`);
  await expectUses(
    project,
    `app.tsx:10 references axios#put
     app.tsx:11 references axios#delete
     app.tsx:12 calls @nestjs/common#Injectable
     app.tsx:13 extends react#Component
     app.tsx:14 references axios#AxiosError
     app.tsx:15 calls axios#get
     app.tsx:15 calls axios#default
     app.tsx:16 calls axios#post
     app.tsx:16 calls axios#put
     app.tsx:16 calls axios#delete
     app.tsx:17 calls node:fs#promises.readFile
     app.tsx:17 calls node:fs#promises.readFile
     app.tsx:18 calls unlisted#thing ?
     app.tsx:19 calls next/link#default
     app.tsx:21 references react#memo`,
  );
  expect(await usesIn(project)).toContain("app.tsx:7 imports kit/style.css");
});

test("JavaScript: require, and a module that is loaded later", () =>
  expectUses(
    new Project(`
-- package.json --
${MANIFEST}
-- app.js --
const express = require("express");
const { join, posix: { sep } } = require("path");
var pick = require("lodash").pick;
const { http } = require("./shared");
express(); express.json();
join(sep); pick();
require("os").cpus();
async function later() { const { get } = await import("axios"); get(); }
import("react").then((react) => react.memo());
http.head();
-- shared.js --
const http = require("axios");
module.exports = { http };
`),
    `app.js:5 calls express#default
     app.js:5 calls express#json
     app.js:6 calls node:path#join
     app.js:6 references node:path#posix.sep
     app.js:6 calls lodash#pick
     app.js:7 calls node:os#cpus
     app.js:8 calls axios#get
     app.js:9 calls react#memo
     app.js:10 calls axios#head
     shared.js:2 references axios`,
  ));

test("TypeScript: a re-export is followed, and stays right after an edit", async () => {
  const project = new Project(`
-- package.json --
${MANIFEST}
-- lib.ts --
import axios from "axios";
export { useState as useValue } from "react";
export * from "kit";
export const fetchIt = axios.get;
export const api = axios.create();
export function Card() {}
export default axios;
-- index.ts --
export * from "./lib";
-- use.ts --
import http from "./lib";
import { useValue, Button, Card, fetchIt, api } from "./index";
useValue(); Button(); Card(); Card.bind(null);
fetchIt(); api.get();
http.put();
`);
  const inUse = async () => withoutImports(await usesIn(project)).filter((use) => use.startsWith("use.ts"));
  expect(await inUse()).toEqual(
    linesIn(`use.ts:3 calls kit#Button
             use.ts:3 calls react#useState
             use.ts:4 calls axios#get
             use.ts:5 calls axios#put`),
  );
  expect(await usesIn(project)).toContain("use.ts:2 imports react#useState");
  project.write({ "lib.ts": project.read("lib.ts").replace("axios.get", "axios.head") });
  expect(await inUse()).toContain("use.ts:4 calls axios#head");
  project.write({ "lib.ts": `${project.read("lib.ts")}export function Button() {}\n` });
  expect(await inUse()).not.toContain("use.ts:3 calls kit#Button");
  await project.expectEqualToRebuild();
});

test("Python: one id for every spelling, through aliases and the project's modules", async () => {
  const project = new Project(`
-- app.py --
import os, urllib.parse
import numpy as np
from django.db import models, transaction
from django.db.transaction import atomic as whole
from compat import dumps, now
@transaction.atomic
def save():
    with whole():
        os.path.join(urllib.parse.quote("a"), np.pi)
    return dumps(now())
class Order(models.Model):
    def total(self, os):
        return os.path.join(len([]))
-- compat.py --
import time
try:
    from ujson import dumps
except ImportError:
    from json import dumps
now = time.time
`);
  await expectUses(
    project,
    `app.py:6 calls django.db#transaction.atomic
     app.py:8 calls django.db#transaction.atomic
     app.py:9 calls os#path.join
     app.py:9 calls urllib.parse#quote
     app.py:9 references numpy#pi
     app.py:10 calls json#dumps ?
     app.py:10 calls ujson#dumps ?
     app.py:10 calls time#time
     app.py:11 extends django.db#models.Model
     compat.py:6 references time#time`,
  );
  project.write({
    "compat.py": project.read("compat.py").replace("time.time", "time.monotonic"),
    "numpy.py": "pi = 3\n",
  });
  const after = await usesIn(project);
  expect(after).toContain("app.py:10 calls time#monotonic");
  expect(after.filter((use) => use.includes("numpy"))).toEqual([]);
  await project.expectEqualToRebuild();
});

test("Go: a package goes by its alias or by its customary name", () =>
  expectUses(
    new Project(`
-- go.mod --
module example.com/shop
-- cart/cart.go --
package cart
func Get() {}
-- main.go --
package main
import (
	"net/http"
	str "strings"
	"github.com/redis/go-redis/v9"
	"gopkg.in/yaml.v3"
	"example.com/shop/cart"
)
func run(r *http.Request) {
	http.Get(str.ToUpper("a")); cart.Get()
	redis.NewClient(nil); yaml.Marshal(r.Header.Get("b"))
}
`),
    `main.go:9 references net/http#Request
     main.go:10 calls net/http#Get
     main.go:10 calls strings#ToUpper
     main.go:11 calls github.com/redis/go-redis/v9#NewClient
     main.go:11 calls gopkg.in/yaml.v3#Marshal`,
  ));

test("Rust: the package is the crate", () =>
  expectUses(
    new Project(`
-- Cargo.toml --
[package]
name = "shop"
version = "0.1.0"
edition = "2021"
[dependencies]
serde = "1"
serde_json = "1"
-- src/lib.rs --
use serde::Serialize;
use std::collections::HashMap as Map;
use std::fs::{self, read};
mod own { pub fn read() {} }
#[derive(Serialize)]
pub struct Cart;
pub fn run() {
    let map = Map::<u8, u8>::new(); map.len();
    fs::read("a"); read("b"); own::read();
    serde_json::to_string(&Cart); serde_json::json!(1);
}
`),
    `src/lib.rs:5 implements serde#Serialize
     src/lib.rs:8 calls std#collections.HashMap.new
     src/lib.rs:9 calls std#fs.read
     src/lib.rs:9 calls std#fs.read
     src/lib.rs:10 calls serde_json#to_string
     src/lib.rs:10 calls serde_json#json`,
  ));

test("PHP: a name in a namespace that is not the project's", async () => {
  const project = new Project(`
-- Order.php --
<?php
namespace App\\Models;
use Illuminate\\Database\\Eloquent\\Model;
use Illuminate\\Support\\Facades\\DB as Database;
use App\\Gone\\Renamed;
use function GuzzleHttp\\json_encode;
class Order extends Model {
    function run() {
        Database::transaction(new \\Carbon\\Carbon());
        json_encode(strlen("a"), new Renamed(), new \\Exception());
    }
}
`);
  await expectUses(
    project,
    `Order.php:7 extends Illuminate\\Database\\Eloquent#Model
     Order.php:9 calls Illuminate\\Support\\Facades#DB.transaction
     Order.php:9 calls Carbon#Carbon
     Order.php:10 calls GuzzleHttp#json_encode`,
  );
  project.write({ "Clock.php": "<?php\nnamespace Carbon;\nclass Clock {}\n" });
  expect(await usesIn(project)).not.toContain("Order.php:9 calls Carbon#Carbon");
  project.write({ "composer.json": '{ "require": { "app/gone": "1" } }' });
  expect(await usesIn(project)).toContain("Order.php:10 calls App\\Gone#Renamed");
  await project.expectEqualToRebuild();
});
