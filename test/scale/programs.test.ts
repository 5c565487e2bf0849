import { expect, test } from "vitest";
import { edgesIn, Project } from "../support/project.js";
import { idsOf, serve } from "../support/server.js";

const numbered = (count, entry) => Object.fromEntries(Array.from({ length: count }, (_, at) => entry(at)));
/** Only an update of many files loads projects together. */
const PADDING = numbered(60, (at) => [`z/pad${at}.ts`, "export {};"]);
const configs = (...folders) => Object.fromEntries(folders.map((folder) => [`${folder}/tsconfig.json`, "{}"]));

test("projects that are loaded together keep their globals and their aliases apart", async () => {
  const project = new Project({
    ...PADDING,
    ...configs("a", "b", "c", "d", "z"),
    "a/index.ts": "export class Cart { total() {} }\nexport const make = () => new Cart();",
    "b/index.ts": 'export { make } from "../a";\nexport function early() { announce(); }',
    "c/index.ts": 'import { make } from "../b";\nexport function use() { make().total(); announce(); }',
    "c/globals.ts": "/*\nexport {};\n*/\nfunction announce() {}",
    "d/index.ts": 'import { make } from "../b";\nexport function late() { make().total(); announce(); }',
    "e/tsconfig.json": '{ "files": ["one.ts"], "compilerOptions": { "paths": { "@pick": ["./first.ts"] } } }',
    "e/tsconfig.two.json": '{ "files": ["two.ts"], "compilerOptions": { "paths": { "@pick": ["./second.ts"] } } }',
    "e/one.ts": 'import { pick } from "@pick";\npick();',
    "e/two.ts": 'import { pick } from "@pick";\npick();',
    "e/first.ts": "export function pick() {}",
    "e/second.ts": "export function pick() {}",
  });
  const server = await serve(project);
  await server.settled();
  expect(edgesIn(await project.graph(), "calls")).toEqual([
    "calls a/index.ts#make -> a/index.ts#Cart",
    "calls c/index.ts#use -> a/index.ts#Cart.total",
    "calls c/index.ts#use -> a/index.ts#make",
    "calls c/index.ts#use -> c/globals.ts#announce",
    "calls d/index.ts#late -> a/index.ts#Cart.total",
    "calls d/index.ts#late -> a/index.ts#make",
    "calls e/one.ts -> e/first.ts#pick",
    "calls e/two.ts -> e/second.ts#pick",
  ]);

  // The engine is still warm, and the companions no longer have the same ambient declarations.
  project.write({ "d/index.ts": `import "../c/globals";\n${project.read("d/index.ts")}` });
  project.write({ "b/index.ts": `${project.read("b/index.ts")} // edited` });
  expect(idsOf((await server.settled("relations", { symbol: "announce" })).callers)).toEqual([
    "c/index.ts#use",
    "d/index.ts#late",
  ]);
  await project.expectEqualToRebuild();
});

test("two hosts on many cores give the graph that one host gives", async () => {
  const step = (at) => `import { step${at + 1} } from "../p${(at + 1) % 3}/step${at + 1}";
export const step${at} = () => step${at + 1}();`;
  const project = new Project({
    ...configs("p0", "p1", "p2"),
    ...numbered(330, (at) => [`p${at % 3}/step${at}.ts`, step(at)]),
  });
  const graphOn = async (cores) => {
    const preload = `import os from "node:os"; import { syncBuiltinESMExports } from "node:module";
      os.availableParallelism = () => ${cores}; syncBuiltinESMExports();`;
    project.env.NODE_OPTIONS = `--import=data:text/javascript,${encodeURIComponent(preload)}`;
    await project.json("reindex");
    return project.graph();
  };
  const alone = await graphOn(2);
  expect(edgesIn(alone, "calls")).toHaveLength(329);
  expect(await graphOn(8)).toEqual(alone);
});

test("every slice of a huge project sees its globals, augmentations and installed types", async () => {
  const user = (name) =>
    `import { Cart } from "../cart";\nexport function ${name}() { announce(); new Cart().extra(); wrap(new Cart()).total(); }`;
  const project = new Project({
    ...numbered(4200, (at) => [`m${at % 40}/pad${at}.ts`, "export {};"]),
    "tsconfig.json": "{}",
    "cart.ts": "export class Cart { total() {} }",
    "m20/globals.ts": "function announce() {}",
    "m21/extra.ts": 'export {};\ndeclare module "../cart" { interface Cart { extra(): void } }',
    "m22/setup.ts": 'import "kit";',
    "node_modules/kit/package.json": '{ "name": "kit", "types": "index.d.ts" }',
    "node_modules/kit/index.d.ts": "export {};\ndeclare global { function wrap<T>(value: T): T }",
    "a/first.ts": user("first"),
    "z/last.ts": user("last"),
  });
  const callsFrom = (rows, path) => edgesIn(rows, "calls").flatMap((edge) => edge.split(`${path} -> `)[1] ?? []);
  const rows = await project.graph();
  const expected = callsFrom(rows, "a/first.ts#first");
  expect(expected).toEqual([
    "cart.ts#Cart",
    "cart.ts#Cart.total",
    "m20/globals.ts#announce",
    expect.stringMatching(/^m21\/extra\.ts#.*extra$/),
  ]);
  expect(callsFrom(rows, "z/last.ts#last")).toEqual(expected);

  project.write({ "z/last.ts": user("last").replace("announce();", "announce(); announce();") });
  expect((await project.json("sync")).resolved_files).toBe(1);
  expect(callsFrom(await project.graph(), "z/last.ts#last")).toEqual(expected);
});
