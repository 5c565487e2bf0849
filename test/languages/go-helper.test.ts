// Each call here goes through `pass`, or through something else that only the helper can follow.
import { chmodSync, existsSync, mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { expect } from "vitest";
import { projectFor, testWith } from "../support/engines.js";
import { edgesIn, execute, filesIn } from "../support/project.js";
import { descendantsOf, expectToEnd, idsOf, serve } from "../support/server.js";

const test = testWith("go");
const PASS = "func pass[T any](t T) T { return t }";
const SMALL = {
  "go.mod": "module m",
  "a.go": `package m\ntype Stone struct{}\nfunc (Stone) Len() {}\n${PASS}\nfunc work() { pass(Stone{}).Len() }`,
};
const EDGE = "calls a.go#work -> a.go#Stone.Len";
const methodCallsIn = (rows) => edgesIn(rows, "calls").filter((edge) => /-> .*#\w+\.\w+/.test(edge));
const methodCallsOf = async (files) => methodCallsIn(await projectFor("go", files).graph());

/** A project with an empty cache of truegraph's, and Go's own as it was. */
async function withoutHelper(files = SMALL) {
  const project = projectFor("go", files);
  project.env.GOCACHE = (await execute("go", ["env", "GOCACHE"])).stdout.trim();
  project.env.XDG_CACHE_HOME = join(project.scratch, "cache");
  return project;
}

function writeOutside(folder, files) {
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(join(folder, path, ".."), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
}

test("each file is read for a platform that builds it, with the imports of that platform", async () => {
  const handle = (constraint, type) =>
    `${constraint}\npackage sys\ntype ${type} struct{}\nfunc (${type}) Close() {}\nfunc Open() ${type} { return ${type}{} }`;
  const user = (constraint, name) =>
    `${constraint}\npackage m\nimport "m/sys"\nfunc ${name}() { pass(sys.Open()).Close() }`;
  const calls = await methodCallsOf({
    "go.mod": "module m",
    "pass.go": `package m\n${PASS}`,
    "sys/a_plan9.go": handle("", "Nine"),
    "sys/a_js_wasm.go": handle("", "Web"),
    "sys/fake.go": handle("//go:build fake && !plan9 && !js\n", "Fake"),
    "sys/real.go": handle("// +build !fake,!plan9,!js\n", "Real"),
    "here.go": user("", "here"),
    "nine_plan9.go": user("", "nine"),
    "web.go": user("//go:build js\n", "web"),
    "tagged.go": user("//go:build fake\n", "tagged"),
    "c.go": `package m\n// int one() { return 1; }\nimport "C"\nimport "m/sys"\nfunc withC() { C.one(); pass(sys.Open()).Close() }`,
  });
  expect(calls).toEqual([
    "calls c.go#withC -> sys/real.go#Real.Close",
    "calls here.go#here -> sys/real.go#Real.Close",
    "calls nine_plan9.go#nine -> sys/a_plan9.go#Nine.Close",
    "calls tagged.go#tagged -> sys/fake.go#Fake.Close",
    "calls web.go#web -> sys/a_js_wasm.go#Web.Close",
  ]);
});

test("tests see what tests add, also through a package between, and samples that clash keep their own names", async () => {
  const sample = (n) =>
    `//go:build ignore\n\npackage main\ntype T struct{}\nfunc (T) run() {}\n${PASS}\nfunc main() { pass(T{}).run() } // ${n}`;
  const calls = await methodCallsOf({
    ...filesIn(`-- go.mod --
module m
-- lib/lib.go --
package lib
type Box[T any] struct{ Item T }
func (b *Box[T]) size() int { return len([...]int{1, 2}) }
func (b *Box[T]) Twice() int { return func() *Box[T] { return b }().size() }
-- lib/export_test.go --
package lib
func (b *Box[T]) Size() int { return func() *Box[T] { return b }().size() }
-- between/between.go --
package between
import "m/lib"
var Boxes = [...]struct{ *lib.Box[int] }{{}, {}}
var Last [len(Boxes) - 1]lib.Box[int]
-- lib/lib_test.go --
package lib_test
import . "m/between"
${PASS}
var size = pass(Boxes)[1].Size()
func last() { pass(Last[0]).Item++; pass(&Last[0]).Twice() }
`),
    "lib/one.go": sample(1),
    "lib/two.go": sample(2),
    "twice/a.go": "package twice\nfunc same() {}\ntype T int\nfunc (T) run() {}",
    "twice/b.go": `package twice\n${PASS}\nfunc same() { pass(T(0)).run() }`,
  });
  expect(calls).toEqual([
    "calls lib/export_test.go#Box.Size -> lib/lib.go#Box.size",
    "calls lib/lib.go#Box.Twice -> lib/lib.go#Box.size",
    "calls lib/lib_test.go#last -> lib/lib.go#Box.Twice",
    "calls lib/lib_test.go#size -> lib/export_test.go#Box.Size",
    "calls lib/one.go#main -> lib/one.go#T.run",
    "calls lib/two.go#main -> lib/two.go#T.run",
    "calls twice/b.go#same -> twice/a.go#T.run",
  ]);
});

test("of modules with one path, an import means the one that replaces it, or else the nearest", async () => {
  const copy = (folder) => ({
    [`${folder}/lib/go.mod`]: "module lib",
    [`${folder}/lib/lib.go`]: "package lib\ntype T int\nfunc (T) Run() {}",
    [`${folder}/app/go.mod`]: `module ${folder}`,
    [`${folder}/app/app.go`]: `package app\nimport "lib"\n${PASS}\nfunc use() { pass(lib.T(0)).Run() }`,
  });
  const files = { ...copy("a"), ...copy("b"), ...copy("c"), "c/app/go.mod": "module c\nreplace lib => ../../b/lib" };
  expect(await methodCallsOf(files)).toEqual(
    ["aa", "bb", "cb"].map(([from, to]) => `calls ${from}/app/app.go#use -> ${to}/lib/lib.go#T.Run`),
  );
});

test("a type that is defined by one with variants hides no other answer", async () => {
  const calls = await methodCallsOf({
    "a.go": `${SMALL["a.go"]}\ntype Handle handle`,
    "b.go": "//go:build !plan9\n\npackage m\ntype handle int",
    "b_plan9.go": "package m\ntype handle string",
  });
  expect(calls).toEqual([EDGE]);
});

test("an embedded field leads to its type", async () => {
  const project = projectFor("go", {
    "a.go": "package m\ntype Box[T any] struct{}\ntype Stone int\ntype Mill struct{ *Stone; Box[int] }",
    "b.go": `package m\n${PASS}\nfunc use(m Mill) { _, _ = pass(m).Stone, pass(m).Box }`,
  });
  expect(edgesIn(await project.graph(), "references").filter((edge) => edge.includes("#use"))).toEqual(
    ["Box", "Mill", "Stone"].map((name) => `references b.go#use -> a.go#${name}`),
  );
});

test("a value is followed through the library, the module cache, vendor and replacements, once they are there", async () => {
  const names = ["Cached", "vendored", "forked", "worked", "indirect"];
  const project = projectFor("go", {
    "go.work": "use .\nreplace a.test/worked => a.test/fork v1.2.0",
    "go.mod": `module m\ngo 1.16\nrequire (\n${names
      .slice(0, 4)
      .map((name) => `a.test/${name} v1.0.0`)
      .join("\n")}\n)
replace a.test/forked v1.0.0 => a.test/fork v1.2.0\nreplace a.test/Cached v0.9.0 => a.test/gone v1.0.0`,
    "go.sum": "a.test/indirect v1.0.0 h1:x\na.test/indirect v1.1.0 h1:x\na.test/indirect v1.2.0/go.mod h1:x\n",
    "a.go": `package m\nimport "container/list"\ntype Stone struct{}\nfunc (Stone) Len() {}\n${PASS}
func library() { pass(list.New()).Front().List().Len(); pass(list.New()).Len(); pass(list.New().Front().Value.(Stone)).Len() }`,
    ...Object.fromEntries(
      names.map((name) => [
        `${name}.go`,
        `package m\nimport "a.test/${name}"\nfunc ${name}() { dep.Keep(Stone{}).Get().Len() }`,
      ]),
    ),
  });
  project.env.GOMODCACHE = join(project.scratch, "modules");
  const edgeFrom = (name, file = name) => `calls ${file}.go#${name} -> a.go#Stone.Len`;
  expect(methodCallsIn(await project.graph())).toEqual([edgeFrom("library", "a")]);

  const dependency = `package dep\ntype held[T any] struct{ it T }\nfunc (h held[T]) Get() T { return h.it }
type Kept[T any] struct{ held[T] }\nfunc Keep[T any](t T) Kept[T] { panic("}") }`;
  writeOutside(project.env.GOMODCACHE, {
    "a.test/!cached@v1.0.0/dep.go": dependency,
    "a.test/fork@v1.2.0/dep.go": dependency,
    "a.test/indirect@v1.1.0/dep.go": dependency,
  });
  project.write({ "vendor/modules.txt": "# a.test/vendored v1.0.0", "vendor/a.test/vendored/dep.go": dependency });
  expect(methodCallsIn(await project.graph())).toEqual(
    [edgeFrom("library", "a"), ...names.map((name) => edgeFrom(name))].sort(),
  );
});

test("places agree in files with other line ends and encodings, and beside comments, strings and syntax errors", async () => {
  const type = (name) =>
    `/* é\n🌾 */ type ${name} struct{} /* 🌾{ */; var _ = \`{\n\`; func (${name}) Len() { _ = '}' }; func (${name}) Cap() {} // {\n`;
  const calls = await methodCallsOf({
    "go.mod": "module m",
    "crlf.go": `package m\n${type("Crlf")}`.replaceAll("\n", "\r\n"),
    "bom.go": `\uFEFFpackage m\n${type("Bom")}`,
    "wide.go": Buffer.from(`\uFEFFpackage m\n${type("Wide")}`, "utf16le"),
    "broken.go": `package m\ntype Broken struct{}\nfunc (Broken) Cap() {}\nfunc open() { if {\n}\n`,
    "use.go": `package m\n${PASS}\n//line other.go:90\nfunc use() { _ = "🌾"; pass(Crlf{}).Cap(); pass(Bom{}).Cap(); pass(Wide{}).Cap(); pass(Broken{}).Cap() }`,
  });
  expect(calls).toEqual(
    ["Bom", "Broken", "Crlf", "Wide"].map((name) => `calls use.go#use -> ${name.toLowerCase()}.go#${name}.Cap`),
  );
});

test("one helper follows edits that move, change, add and delete declarations, and a killed one is replaced", async () => {
  const lib = (type, body = "") =>
    `package lib\nfunc Make() (_ ${type}) {${body}return }\ntype A int\nfunc (A) Run() {}\n`;
  const use = (name) => `package m\nimport "m/between"\n${PASS}\nfunc ${name}() { pass(between.Made).Run() }`;
  const project = projectFor("go", {
    "go.mod": "module m",
    "lib/lib.go": lib("A"),
    "between/between.go": 'package between\nimport "m/lib"\nvar Made = lib.Make()',
    "use.go": use("first"),
  });
  const server = await serve(project);
  const callersAfter = async (files, symbol) => {
    project.write(files);
    return idsOf((await server.settled("relations", { symbol })).callers);
  };
  const helpers = () => descendantsOf(server.pid).flatMap(({ name, pid }) => (name === "go-helper" ? pid : []));
  expect(await callersAfter({}, "A.Run")).toEqual(["use.go#first"]);
  const started = helpers();
  expect(await callersAfter({ "lib/lib.go": lib("A", "\n\n\n"), "use.go": use("moved") }, "A.Run")).toEqual([
    "use.go#moved",
  ]);
  const more = "package lib\ntype B int\nfunc (B) Run() {}";
  expect(await callersAfter({ "lib/lib.go": lib("B"), "lib/more.go": more }, "B.Run")).toEqual(["use.go#moved"]);
  expect(await callersAfter({ "lib/more.go": null, "lib/other.go": more }, "B.Run")).toEqual(["use.go#moved"]);
  expect([started.length, helpers()]).toEqual([1, started]);

  process.kill(started[0], "SIGKILL");
  expect(await callersAfter({ "use.go": use("last") }, "B.Run")).toEqual(["use.go#last"]);
  await project.expectEqualToRebuild();
  const restarted = helpers();
  process.kill(server.pid, "SIGKILL");
  await expectToEnd(restarted);
});

test("a repository's traps leave no mark and fetch nothing, even as two processes build the helper at once", async () => {
  const projects = [await withoutHelper({}), await withoutHelper({})];
  const [{ scratch, env }] = projects;
  const [trap, marker, modules] = ["trap", "marker", "modules"].map((name) => join(scratch, name));
  writeFileSync(trap, `#!/bin/sh\n: > "${marker}"`, { mode: 0o755 });
  // A download from this proxy would show in the module cache.
  writeOutside(scratch, { "proxy/a.test/dep/@v/v1.0.0.mod": "module a.test/dep" });
  const settings = {
    GOFLAGS: `-toolexec=${trap}`,
    GOPROXY: `file://${scratch}/proxy`,
    GOTOOLCHAIN: "go1.99.0",
    CC: trap,
    GOWORK: join(scratch, "go.work"),
  };
  writeOutside(env.HOME, {
    ".config/go/env": Object.entries(settings)
      .map((pair) => pair.join("="))
      .join("\n"),
  });
  for (const project of projects) {
    project.env = { ...env, ...settings, GOMODCACHE: modules };
    project.write({
      "go.mod": "module m\ngo 1.99\ntoolchain go1.99.0\nrequire a.test/dep v1.0.0\ntool a.test/dep",
      "go.work": "go 1.99\ntoolchain go1.99.0\nuse .",
      "a.go": SMALL["a.go"].replace(
        "\n",
        `\n// #cgo CFLAGS: -wrapper ${trap}\n// #cgo pkg-config: x\nimport "C"\nimport _ "a.test/dep"\n//go:generate ${trap}\n`,
      ),
    });
  }
  const graphs = await Promise.all(projects.map((project) => project.graph()));
  expect(graphs.map(methodCallsIn)).toEqual([[EDGE], [EDGE]]);
  expect([marker, modules].filter((each) => existsSync(each))).toEqual([]);
  expect(readdirSync(projects[0].root).sort()).toEqual([".truegraph", "a.go", "go.mod", "go.work"]);
  const kept = readdirSync(join(env.XDG_CACHE_HOME, "truegraph"), { recursive: true });
  expect(kept).toEqual([expect.stringMatching(/^go-helper-[\w-]+$/), expect.stringMatching(/\/go-helper$/)]);
});

test("a helper that cannot be built degrades Go with the reason, and one that cannot be kept is still used", async () => {
  const project = await withoutHelper();
  const { GOCACHE } = project.env;
  project.env.GOCACHE = "off";
  const check = await project.run("reindex", "--check");
  expect([check.status, check.stdout]).toEqual([
    1,
    expect.stringMatching(/could not build truegraph's helper.*GOCACHE/),
  ]);
  project.env.GOCACHE = GOCACHE;
  writeFileSync(project.env.XDG_CACHE_HOME, "A file in the folder's place");
  expect(methodCallsIn(await project.graph())).toEqual([EDGE]);
});

test("a Go that is too old is passed over, or reported", async () => {
  const project = projectFor("go", SMALL);
  const old = join(project.scratch, "old/bin");
  writeOutside(old, {
    go: '#!/bin/sh\n[ "$1" = version ] && echo go version go1.17.13 || printf "/old\\ngo1.17.13\\n"',
  });
  chmodSync(join(old, "go"), 0o755);
  project.env.PATH = [old, project.env.PATH].join(delimiter);
  expect(methodCallsIn(await project.graph())).toEqual([EDGE]);
  // One in these folders is found whatever the PATH says.
  if (["/usr/local/bin/go", "/opt/homebrew/bin/go"].some((file) => existsSync(file))) return;
  Object.assign(project.env, { PATH: old, GOROOT: join(old, "..") });
  await project.graph();
  expect(await project.text("status")).toMatch(/go: degraded.*older than Go 1\.18.*Install Go/);
});

test("TRUEGRAPH_ENGINES may still call the engine gopls", async () => {
  const project = projectFor("none", SMALL);
  await project.graph();
  expect(await project.text("status")).toMatch(/go: degraded.*switched off/);
  project.env.TRUEGRAPH_ENGINES = "pyright,gopls";
  expect(methodCallsIn(await project.graph())).toEqual([EDGE]);
  expect(await project.text("status")).toContain("engine go");
});
