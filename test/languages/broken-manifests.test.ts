// Whatever a manifest says, an engine either resolves the project or its language is degraded with the reason.
import { expect } from "vitest";
import { projectFor, testWith } from "../support/engines.js";
import { edgesIn } from "../support/project.js";

/** Each has a call that only its engine can resolve. */
const GO = {
  "a.go":
    'package m\nimport _ "example.test/y"\ntype Stone struct{}\nfunc (Stone) Len() {}\nfunc work() { func() Stone { return Stone{} }().Len() }',
};
const RUST = { "src/lib.rs": "struct Stone;\nimpl Stone { fn len(&self) {} }\nfn work() { (Stone,).0.len(); }" };
const PYTHON = { "a.py": "class Stone:\n    def len(self): ...\ndef work(all: dict[int, Stone]):\n    all[0].len()\n" };
const PHP = {
  "a.php": "<?php class Stone { function len() {} }\nfunction work() { $all = [new Stone()]; $all[0]->len(); }",
};
const BAD_PYTHON = {
  ...PYTHON,
  "pyproject.toml": "[tool.ty\n[tool.pyright",
  "ty.toml": "=",
  "pyrightconfig.json": "{",
};

const BROKEN = [
  ["go", "a major version that the path lacks", { ...GO, "go.mod": "module m\nrequire example.test/y v2.0.0" }],
  [
    "go",
    "bad versions, replacements, sums and workspace",
    {
      ...GO,
      "go.mod": `module m\ngo 0.1\nrequire (\nexample.test/y v1.0\na.test/z/v3 v2.0.0\ngopkg.in/w.v2 v3.0.0\na.test/ok v1.0.0\n)
replace a.test/ok => a.test/other latest`,
      "go.sum": "<<<<<<< HEAD\n",
      "go.work": "use (",
      "inner/go.mod": "module /inner/",
    },
  ],
  ["rust-analyzer", "no TOML", { ...RUST, "Cargo.toml": "[package\nname =" }],
  [
    "rust-analyzer",
    "bad names and dependencies",
    {
      ...RUST,
      "Cargo.toml":
        '[package]\nname = "a b"\nedition = "1999"\n[features]\n"" = []\n[dependencies]\nx = { path = "gone" }\nme = { path = "." }',
    },
  ],
  ["ty", "no TOML", BAD_PYTHON],
  ["pyright", "no TOML", BAD_PYTHON],
  ["phpantom_lsp", "no JSON", { ...PHP, "composer.json": '{ "require": [1, ', "vendor/composer/installed.json": "{" }],
  ["phpantom_lsp", "null", { ...PHP, "composer.json": "null" }],
];

for (const [engine, fault, files] of BROKEN) {
  testWith(engine)(`${engine} resolves a project whose manifest holds ${fault}`, async () => {
    const project = projectFor(engine, files);
    expect(edgesIn(await project.graph(), "calls")).toContainEqual(expect.stringMatching(/#work -> .*#Stone\.\w+$/));
    const { languages } = await project.json("status");
    expect(languages).toMatchObject([{ status: "ok", version: expect.stringMatching(/^\d+\.\d+|^\(devel\)$/) }]);
  });
}
