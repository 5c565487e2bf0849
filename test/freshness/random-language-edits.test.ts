import fc from "fast-check";
import { expectFreshAfterEdits, HUNT, writing } from "../support/edit-sequences.js";
import { testWith } from "../support/engines.js";

const NAMES = ["a", "b", "c"];

/** In each language three modules offer `make`, in ways that decide where their users' calls of `run` go. */
const LANGUAGES = {
  python: {
    engines: { pyright: 5, ty: 8, none: 8 },
    pathOf: (name) => `pkg/${name}.py`,
    use: (name) => [`use_${name}.py`, `from pkg.${name} import make\nmake().run()\n[make()][0].run()`],
    variants: [
      () => "class One:\n    def run(self): ...\ndef make() -> One:\n    return One()",
      () =>
        "class One:\n    def run(self): ...\nclass Two(One):\n    def run(self): ...\ndef make():\n    return Two()",
      (_, other) => `from .${other} import *`,
      (_, other) => `from . import ${other}\nclass Two(${other}.One): ...\ndef make() -> Two:\n    return Two()`,
      (_, other) => `import pkg.${other}\ndef make():\n    return pkg.${other}.make()`,
      () => "class Box:\n    def fill(self) -> None:\n        self.run = print\ndef make() -> Box: ...",
      () => "def make(:\n",
    ],
    others: [
      writing("pkg/__init__.py", null, "", "from . import b as a"),
      writing("pkg/a.pyi", null, "class Stub:\n    def run(self) -> None: ...\ndef make() -> Stub: ..."),
      writing("pkg/pyproject.toml", null, ""),
    ],
  },
  go: {
    engines: { go: 8, none: 8 },
    start: { "go.mod": "module m\ngo 1.21", "api/use.go": "package api\ntype Runner interface{ Run() }" },
    pathOf: (name) => `${name}/${name}.go`,
    use: (name) => [
      `use${name}/main.go`,
      `package main\nimport "m/${name}"\ntype Own struct{ ${name}.One }\nfunc id[T any](t T) T { return t }\nfunc main() { ${name}.Make().Run(); id(${name}.Make()).Run() }`,
    ],
    variants: [
      (name) => `package ${name}\ntype One struct{}\nfunc (One) Run() {}\nfunc Make() One { return One{} }`,
      (name) => `package ${name}\ntype One struct{}\nfunc Make() *One { return nil }`,
      (name) => `package ${name}\ntype One interface{ Run() }\nfunc Make() One { return nil }`,
      (name) => `package ${name}\ntype One struct{}\nfunc (One) Run(int) {}\nvar Make = func() One { return One{} }`,
      (name) => `package ${name}\nimport o "m/c"\ntype One struct{ o.One }\nfunc Make() One { return One{} }`,
      (name) => `package ${name}\nimport o "m/c"\ntype One = o.One\nvar Make = o.Make`,
      (name) => `package ${name}\nfunc Make( {`,
    ],
    others: [
      writing("a/more.go", null, "package a\nfunc (*One) Run() {}", "package a\ntype Also interface{ Run() }"),
      writing(
        "api/more.go",
        null,
        "package api\ntype Both interface{ Runner }",
        "package api\ntype N interface{ Run(int) }",
      ),
      writing("c/go.mod", null, "module m/c", "module other"),
    ],
  },
  rust: {
    engines: { "rust-analyzer": 4, none: 8 },
    start: {
      "Cargo.toml": '[package]\nname = "m"\nedition = "2021"',
      "src/lib.rs": "pub mod a;\npub mod b;\npub mod c;",
    },
    pathOf: (name) => `src/${name}.rs`,
    use: (name) => [`tests/use_${name}.rs`, `use m::${name}::*;\nfn t() { make().run(); (make(),).0.run(); }`],
    variants: [
      () => "pub struct One;\nimpl One { pub fn run(&self) {} }\npub fn make() -> One { One }",
      () => "pub struct One;\npub fn make() -> One { One }",
      () => "pub trait Go { fn run(&self) {} }\nimpl Go for u8 {}\npub fn make() -> impl Go { 1u8 }",
      (_, other) => `pub use crate::${other}::*;`,
      (_, other) => `impl super::${other}::One { pub fn run(&self) {} }\npub use super::${other}::make;`,
    ],
    others: [writing("src/lib.rs", "pub mod a;\npub mod b;\npub mod c;", '#[path = "b.rs"]\npub mod a;\npub mod c;')],
  },
  php: {
    engines: { phpantom_lsp: 8 },
    pathOf: (name) => `${name}.php`,
    use: (name) => [
      `use_${name}.php`,
      `<?php\n\\${name}\\One::make()->run();\nforeach (\\${name}\\One::all() as $x) $x->run();`,
    ],
    variants: [
      (name) => `<?php namespace ${name};\nclass One { static function make(): self {}\nfunction run() {} }`,
      (name) =>
        `<?php namespace ${name};\nclass One { /** @return One[] */\nstatic function all() {}\nfunction run() {} }`,
      (name, other) =>
        `<?php namespace ${name};\nclass One { /** @return \\${other}\\One[] */\nstatic function all() {} }`,
      (name) => `<?php namespace ${name};\nclass One extends \\base\\Base {}`,
    ],
    others: [
      writing(
        "base.php",
        null,
        "<?php namespace base;\nclass Base { static function make(): static {}\nfunction run() {} }",
      ),
    ],
  },
  java: {
    engines: { none: 8 },
    pathOf: (name) => `${name}/One.java`,
    use: (name) => [
      `use_${name}.java`,
      `import ${name}.*;\nclass Use${name} { void t(Any x) { One.make().run(); x.other(); } }`,
    ],
    variants: [
      (name) => `package ${name};\nclass One { static One make() {} void run() {} }`,
      (name, other) => `package ${name};\nclass One extends ${other}.One { void other() {} }`,
      (name, other) => `package ${name};\nclass One { static ${other}.One make() {} }`,
    ],
    others: [],
  },
};

for (const [language, { engines, start, pathOf, use, variants, others }] of Object.entries(LANGUAGES)) {
  const name = fc.constantFrom(...NAMES);
  const rewrite = fc.tuple(name, fc.constantFrom(...variants), name);
  const edit = fc.oneof(
    {
      weight: 9,
      arbitrary: rewrite.map(([own, variant, other]) => ({ write: { [pathOf(own)]: variant(own, other) } })),
    },
    name.map((own) => ({ write: { [pathOf(own)]: null } })),
    name.map((own) => ({ comment: pathOf(own) })),
    fc.tuple(name, name).map((both) => ({ rename: both.map(pathOf) })),
    ...others,
  );
  const files = {
    ...start,
    ...Object.fromEntries(NAMES.flatMap((own) => [[pathOf(own), variants[0](own)], use(own)])),
  };
  for (const [engine, steps] of Object.entries(engines)) {
    testWith(engine)(`${language} equals a rebuild after any sequence of edits (engine: ${engine})`, HUNT, () =>
      expectFreshAfterEdits({ files, edit, steps, engine }),
    );
  }
}
