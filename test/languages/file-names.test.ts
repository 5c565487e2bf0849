// An extension may be in any case, and a name may hold a backslash or a line break.
import { expect, test } from "vitest";
import { projectFor, testWith } from "../support/engines.js";
import { edgesIn, Project } from "../support/project.js";

/** A file's text, with a call that only the engine can resolve. Its names end in a number, to keep them apart. */
const python = (n) => `class S${n}:\n    def len(self): ...\ndef work${n}(all: dict[int, S${n}]):\n    all[0].len()\n`;
const LANGUAGES = [
  ["none", "ts", (n) => `export class S${n} { len() {} }\nexport function work${n}() { [new S${n}()][0].len(); }`],
  ["none", "js", (n) => `export class S${n} { len() {} }\nexport function work${n}() { [new S${n}()][0].len(); }`],
  ["ty", "py", python],
  ["pyright", "py", python],
  [
    "go",
    "go",
    (n) =>
      `package m\ntype S${n} struct{}\nfunc (S${n}) len() {}\nfunc work${n}() { func() S${n} { return S${n}{} }().len() }`,
  ],
  ["rust-analyzer", "rs", (n) => `struct S${n};\nimpl S${n} { fn len(&self) {} }\nfn work${n}() { (S${n},).0.len(); }`],
  [
    "phpantom_lsp",
    "php",
    (n) => `<?php class S${n} { function len() {} }\nfunction work${n}() { $all = [new S${n}()]; $all[0]->len(); }`,
  ],
];

for (const [engine, extension, textOf] of LANGUAGES) {
  testWith(engine)(`every .${extension} file is resolved as itself (engine: ${engine})`, async () => {
    const upper = extension.toUpperCase();
    const stems = ["a\\b", "a/main", "a\\main", "line\nbreak", "c\\d/main", "e\nf/main", "twin"];
    const names = [...stems.map((stem) => `${stem}.${extension}`), `twin.${upper}`, `loud.${upper}`];
    // Cargo makes a program of each file in this folder.
    const paths = names.map((name) => `examples/${name}`);
    const project = projectFor(engine, {
      "go.mod": "module m",
      "Cargo.toml": '[package]\nname = "m"\nedition = "2021"',
      "tsconfig.json": "{}",
      ...Object.fromEntries(paths.map((path, n) => [path, textOf(n)])),
    });
    const rows = await project.graph();
    expect(edgesIn(rows, "calls").filter((edge) => /\.len\b/.test(edge))).toEqual(
      paths.map((path, n) => `calls ${path}#work${n} -> ${path}#S${n}.len`).sort(),
    );
    expect(rows.filter(({ type, status }) => type === "file" && status !== "ok")).toEqual([]);
  });
}

const IMPORTS = [
  ["none", "b.ts", 'import { f } from "./a";\nexport function g() { f(); }', "a.TS", "export function f() {}"],
  ["ty", "b.py", "from a import f\ndef g():\n    f()\n", "a.PY", "def f(): ...\n"],
  ["rust-analyzer", "lib.rs", "mod a;\nfn g() { a::f(); }", "a.RS", "pub fn f() {}"],
];
for (const [engine, importer, importing, path, text] of IMPORTS) {
  testWith(engine)(`an import finds ${path}, until there is a file with the usual extension`, async () => {
    const project = projectFor(engine, { [importer]: importing, [path]: text });
    expect(edgesIn(await project.graph(), "calls")).toEqual([`calls ${importer}#g -> ${path}#f`]);
    project.write({ [path.toLowerCase()]: text });
    expect(edgesIn(await project.graph(), "calls")).toEqual([`calls ${importer}#g -> ${path.toLowerCase()}#f`]);
    await project.expectEqualToRebuild();
  });
}

test("files with odd names import others and are imported, also in a language without an engine", async () => {
  const project = new Project({
    "x\\y/a.ts": 'import { f } from "./b";\nimport "../c.VUE";\nexport function g() { f(); }',
    "x\\y/b.ts": "export function f() {}",
    "x/y/b.ts": "export function f() {}",
    "c.VUE": '<script setup lang="ts">\nimport { f } from "./x/y/b";\nfunction h() { f(); }\n</script>',
    "p\nq/A.JAVA": "package p;\nclass A { void run() { B.go(); } }",
    "p\nq/B.java": "package p;\nclass B { static void go() {} }",
  });
  project.env.TRUEGRAPH_ENGINES = "none";
  expect(edgesIn(await project.graph(), "calls")).toEqual([
    "calls c.VUE#h -> x/y/b.ts#f",
    "calls p\nq/A.JAVA#A.run -> p\nq/B.java#B.go ?",
    "calls x\\y/a.ts#g -> x\\y/b.ts#f",
  ]);
});
