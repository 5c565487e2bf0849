import { beforeAll, expect, test } from "vitest";
import { Project } from "../support/project.js";
import { serve } from "../support/server.js";

const project = new Project(`-- src/nodebuilder.ts --
export function assemble() { return "build a node"; }
-- src/misc.ts --
export function arrange() { return "build a node"; }
-- src/quota/limits.ts --
export function enforce() { return "quota exceeded"; }
-- src/other/limits.ts --
export function enforce() { return "quota exceeded"; }
-- src/quota/empty/index.ts --
-- src/jar.ts --
export class Jar {
  /** Stores a cookie. */
  put() {}
  /** Stores a cookie that is signed with a secret, and drops it when the browser closes. */
  putSigned() {}
  /** Stores a cookie again. */
  refresh() {}
}
-- src/header.ts --
/** Stores a cookie. */
export function writeHeader() {}
-- src/checksum_benchmark.ts --
export function time() { return "computing the checksum of one frame"; }
-- src/alpha.ts --
export function first() { return "zebra"; }
-- src/omega.ts --
export function last() { return "zebra"; }
-- src/zoo.ts --
import * as omega from "./omega";
/** Feeds a zebra. */
export function feed() { return omega; }
-- src/app.ts --
export class App { Session = 1; }
export function Session() {}
export const total = (app: App) => [app.Session + app.Session + app.Session, Session(), Session()];
-- src/models.ts --
export class Session {}
-- src/session.ts --
export class Session {}
-- src/wire.rs --
pub fn checksum(frame: &[u8]) -> u8 { frame[0] }
#[cfg(test)]
mod tests {
    #[test]
    fn checksum_of_a_frame() { assert_eq!(super::checksum(&[1]), 1); }
}
`);
let server;
const ids = async (query) => (await server.json("search", { query })).nodes.map((node) => node.id);
beforeAll(async () => {
  server = await serve(project);
  await server.settled();
});

test.each([
  ["how is a node built, or where do we build one", "src/nodebuilder.ts#assemble"],
  ["when is a quota exceeded", "src/quota/limits.ts#enforce"],
  ["how does Jar.refresh store a signed cookie", "src/jar.ts#Jar.refresh"],
  ["when does shop::writeHeader store a signed cookie", "src/header.ts#writeHeader"],
  ["shop::Jar", "src/jar.ts#Jar"],
  ["NodeBuilder", "src/nodebuilder.ts"],
  ["computing the checksum of one frame", "src/wire.rs#checksum"],
  ["tests for the checksum of one frame", "src/wire.rs#tests.checksum_of_a_frame"],
])("%s finds %s first", async (query, id) => expect((await ids(query))[0]).toBe(id));

test("another file that answers comes before a second symbol of the best", async () => {
  const paths = (await ids("storing cookies")).map((id) => id.split("#")[0]);
  expect(paths.slice(0, 2).sort()).toEqual(["src/header.ts", "src/jar.ts"]);
  expect(paths[2]).toBe("src/jar.ts");
});

test("of two equal files, the one that the best file uses comes first", async () => {
  expect(await ids("feeding zebras")).toEqual(["src/zoo.ts#feed", "src/omega.ts#last", "src/alpha.ts#first"]);
});

test("a name that is written as a class's member is no function of the same name", async () => {
  expect(await ids("Jar.writeHeader")).toEqual([]);
});

test("an empty file is no answer", async () => {
  expect((await ids("an empty quota")).sort()).toEqual(["src/other/limits.ts#enforce", "src/quota/limits.ts#enforce"]);
});

test("of the bearers of a name, a file's namesake comes first and a field last, however much it is used", async () => {
  expect(await ids("Session")).toEqual([
    "src/session.ts#Session",
    "src/models.ts#Session",
    "src/app.ts#Session",
    "src/app.ts#App.Session",
  ]);
});
