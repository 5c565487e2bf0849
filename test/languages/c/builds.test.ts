import { chmodSync, existsSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect } from "vitest";
import { expectFreshAfterEdits, HUNT, writing } from "../../support/edit-sequences.js";
import { projectFor, testWith } from "../../support/engines.js";
import { edgesIn } from "../../support/project.js";

const test = testWith("clangd");

test("a database from another checkout gives paths and defines, and runs nothing", async () => {
  const project = projectFor(
    "clangd",
    `-- .gitignore --
build/
-- .clangd --
CompileFlags: { Add: [-DSLOW] }
-- posix/port.h --
static void wait(void) {}
-- win/port.h --
static void wait(void) {}
-- build/made here/config.h --
#define HAS_WAIT 1
-- win/ctype.h --
static int isalpha(int letter) { return 1; }
-- build/more.rsp --
-DSLOW
-- main.c --
#include <ctype.h>
#include "config.h"
#include "port.h"
static void fast(const char *name) {}
static void slow(void) {}
int main(void) {
#if HAS_WAIT && defined FAST && !defined SLOW
  wait(); fast(NAME); (isalpha)(1);
#else
  slow();
#endif
}
`,
  );
  const [mark, compiler] = [join(project.scratch, "mark"), join(project.scratch, "gcc")];
  project.write({ "../gcc": `#!/bin/sh\ntouch ${mark}\n` });
  chmodSync(compiler, 0o755);
  const flags = `-DFAST -DNAME=\\"a\\" -I"/old/app/build/made here" -I ../posix @more.rsp -fplugin=${compiler} -MD -MF ${mark}`;
  const entry = { directory: "/old/app/build", file: "../main.c", command: `${compiler} ${flags} -c ../main.c` };
  const other = { directory: "/old/app", file: "win/main.c", arguments: ["cc", "-Iwin", "-c", "win/main.c"] };
  project.write({ "build/compile_commands.json": JSON.stringify([entry, other]) });
  const calls = async () => edgesIn(await project.graph(), "calls").filter((edge) => !edge.endsWith("?"));
  expect(await calls()).toEqual(["calls main.c#main -> main.c#fast", "calls main.c#main -> posix/port.h#wait"]);
  expect(existsSync(mark)).toBe(false);

  project.write({ "build/made here/config.h": "#define HAS_WAIT 0\n" });
  expect(await calls()).toEqual(["calls main.c#main -> main.c#slow"]);

  project.write({
    "build/compile_commands.json": "[{",
    "CMakeLists.txt": `execute_process(COMMAND ${compiler})\nadd_definitions(-DFAST -DHAS_WAIT -DNAME=0)\ninclude_directories(win)\n`,
  });
  expect(await calls()).toEqual(["calls main.c#main -> main.c#fast", "calls main.c#main -> win/port.h#wait"]);
  expect(await project.text("status")).toContain("build/compile_commands.json:1");
  expect(existsSync(mark)).toBe(false);
});

const PARTS = "#pragma once\nstruct Valve { void open(); };\nstruct Hatch { void open(); };\nvoid drain(int);\n";

test("the graph equals a rebuild after random edits", HUNT, () =>
  expectFreshAfterEdits({
    engine: "clangd",
    steps: 4,
    files: {
      "include/parts.h": PARTS,
      "include/pick.h": '#include "parts.h"\n#include "kind.h"\nKind pick();\n',
      "include/kind.h": "using Kind = Valve;\n",
      "use.cpp":
        '#include "pick.h"\n#include "use.inl"\nvoid use() { pick().open(); drain(1);\n#if A\nhelp();\n#endif\n}',
      "use.inl": "inline void help() { pick().open(); }\n",
    },
    edit: fc.oneof(
      writing("include/kind.h", "using Kind = Hatch;\n", "using Kind = Valve;\n", null),
      writing("include/parts.h", `\n${PARTS}void drain(char);\n`, PARTS.replace("(int);", "(int) {}")),
      writing("valve.cpp", '#include "parts.h"\nvoid Valve::open() {}\nvoid drain(int) {}\n', null),
      writing("hatch.cpp", '#include "parts.h"\nvoid Hatch::open() {}\nvoid drain(int) {}\n', null),
      writing("pick.h", '#include "parts.h"\ninline auto pick() { return Hatch(); }\n', null),
      writing("CMakeLists.txt", "add_compile_definitions(A)\n", null),
    ),
  }),
);
