import { describe, expect } from "vitest";
import { expectGraph, projectFor, testWith } from "../../support/engines.js";
import { edgesIn, linesIn } from "../../support/project.js";

const test = testWith("clangd");

test("C: linkage, macros, tables, other platforms and other programs", () =>
  expectGraph(
    "clangd",
    `-- include/mill/mill.h --
#pragma once
#include "mill_export.h"
#define HOOKS /* for all parts */ \\
  void (*on_stop)(void);
#define GAUGE(name) int read_##name(void) { return 1; }
#define CHECK(ok) if (!(ok)) fail()
#ifdef _WIN32
#define LIMIT(n) 1
#else
#define LIMIT(n) 2
#endif
struct sack;
struct wheel { HOOKS int (*turn)(void); };
MILL_EXPORT int now(void);
void fail(void);
int read_flow(void);
extern int turns;
-- src/posix/clock.c --
#include <mill/mill.h>
int now(void) { return 1; }
-- src/win/clock.c --
#include <windows.h>
#include <mill/mill.h>
int now(void) { DWORD ticks = GetTickCount(); fail(); return ticks; }
-- src/gauges.c --
#include "mill/mill.h"
GAUGE(flow)
int turns;
static int reset(void) { return 0; }
void fail(void) { reset(); }
-- src/wheel.c --
#include "mill/mill.h"
static int reset(void);
struct wheel wheels[] = { { .turn = reset } };
static int reset(void) { return LIMIT(1); }
void run(struct wheel *wheel, int (*fail)(void)) { wheel->turn(); wheel->on_stop(); CHECK(now()); }
int flow(void) {
#ifdef _WIN32
  fail();
#endif
  return read_flow() + reset();
}
-- client/compile_flags.txt --
-DONLINE
-- client/main.c --
int greet();
#if ONLINE
int main(void) { return greet(1); }
#endif
-- client/greet.c --
int greet(int times);
int greet(int times) { return 1; }
-- server/main.c --
#define RUN(step) do { step(); } while (0)
#define KEEP(step) (void)step
int greet(void) { return 2; }
int main(void) { RUN(greet); KEEP(main); }
`,
    `calls include/mill/mill.h#CHECK -> include/mill/mill.h#fail ?
     calls src/gauges.c#fail -> src/gauges.c#reset
     calls src/gauges.c -> include/mill/mill.h#GAUGE
     calls src/wheel.c#reset -> include/mill/mill.h#LIMIT~2 ?
     calls src/wheel.c#reset -> include/mill/mill.h#LIMIT ?
     calls src/wheel.c#run -> include/mill/mill.h#wheel.turn
     calls src/wheel.c#run -> include/mill/mill.h#wheel.on_stop
     calls src/wheel.c#run -> include/mill/mill.h#CHECK
     calls src/wheel.c#run -> include/mill/mill.h#now
     calls src/wheel.c#flow -> src/gauges.c#fail ?
     calls src/wheel.c#flow -> include/mill/mill.h#read_flow
     calls src/wheel.c#flow -> src/wheel.c#reset
     calls src/win/clock.c#now -> src/gauges.c#fail
     calls client/main.c#main -> client/greet.c#greet
     calls server/main.c#main -> server/main.c#greet
     calls server/main.c#main -> server/main.c#RUN
     calls server/main.c#main -> server/main.c#KEEP
     overrides client/greet.c#greet -> client/main.c#greet
     overrides src/gauges.c#fail -> include/mill/mill.h#fail
     overrides src/gauges.c#read_flow -> include/mill/mill.h#read_flow
     overrides src/gauges.c#turns -> include/mill/mill.h#turns
     overrides src/posix/clock.c#now -> include/mill/mill.h#now
     overrides src/win/clock.c#now -> include/mill/mill.h#now`,
  ));

const MILL = `-- stone.h --
#pragma once
#include <lost/library.h>
#define MILL_LIFETIME_BOUND
namespace mill {
struct Part { virtual ~Part(); virtual void turn(); void oil(); };
struct Stone : Part {
  Stone(int size);
  void turn() override;
  void oil();
  int weigh() { return 1; }
  int weigh(int grain);
  Stone &operator+=(int grain);
  Part *operator->() MILL_LIFETIME_BOUND { return this; }
  friend bool operator!(const Stone &stone);
};
struct Wheel : Stone { Wheel() : Stone(1) {} void turn() {} };
template <class T> struct Box { T &get(); void spin(); T item; };
void sift(int grain);
void pour(int grain);
void pour(Stone &stone);
}
extern "C" void report(void);
#include "box.inl"
-- box.inl --
#pragma once
namespace mill {
template <class T> T &Box<T>::get() { return item; }
template <class T> void Box<T>::spin() { item.turn(); sift(item); }
inline void rest(Stone &stone) { stone.oil(); }
}
-- stone.cpp --
#include "stone.h"
using namespace mill;
namespace { void tidy() {} }
Part::~Part() {}
void Part::turn() {}
void Part::oil() {}
Stone::Stone(int size) {}
void Stone::turn() { Part::turn(); tidy(); }
void Stone::oil() {}
int Stone::weigh(int grain) { return grain; }
Stone &Stone::operator+=(int grain) { return *this; }
void mill::sift(int grain) {}
namespace mill { bool operator!(const Stone &stone) { return false; } }
-- a.cpp --
#include "stone.h"
#include "box.inl"
-- report.c --
void report(void) {}
-- use.cpp --
#include "stone.h"
#define STEP(name) step_##name()
namespace { void tidy() {} }
void step_one() {}
void any(mill::Part &part) { part.turn(); tidy(); report(); }
void boxed(mill::Box<mill::Stone> &box) { auto &stone = box.get(); stone.weigh(); stone += 2; }
void made() { mill::Stone stone{1}; stone.weigh(3); stone->turn(); !stone; }
void end(mill::Part *part) { part->~Part(); }
void lost(Lost thing) { thing.turn(); mill::sift(thing); mill::pour(thing); mill::sitf(1); }
-- test/stone_test.cpp --
#include <gtest/gtest.h>
#include "stone.h"
TEST(Stone, Oils) { EXPECT_EQ(mill::Stone(1).weigh(2), 2); }
-- test/other_test.cpp --
#include <gtest/gtest.h>
#include "stone.h"
TEST(Other, Reports) { report(); }
`;

// QWidget has an `update` too, which would hide the free function.
const LOST_LIBRARIES = `-- panel.h --
#include <QWidget>
struct Dial { void set(); };
void update();
class Panel : public QWidget {
  Q_OBJECT
signals:
  void changed(int);
private slots:
  void click(Dial &dial) { dial.set(); emit changed(1); update(); }
};
-- test/catch.cpp --
#include <catch2/catch_test_macros.hpp>
#include "panel.h"
struct Bench { Dial dial; };
TEST_CASE_METHOD(Bench, "sets") { SECTION("once") { REQUIRE(dial.set()); } }
-- test/doctest.cpp --
#include "doctest/doctest.h"
#include "panel.h"
TEST_SUITE("panel") { TEST_CASE("updates") { SUBCASE("once") { update(); } } }
`;

const OVERLOADS = `-- pens.h --
namespace {
struct Pen { virtual void draw(int); void lift(); virtual void size() const; virtual void ink(long); };
struct Nib : Pen { virtual void draw(char); virtual void lift(); virtual void size(); };
using Amount = long;
struct Quill : Nib { void draw(int); void ink(Amount); };
}
void note(char); void note(const char *);
-- pens.cpp --
#include "pens.h"
void note(char letter) {}
void sign() { note('a'); note("a"); }
`;

// So many uses of one name share their answers.
const REPEATS = `-- long.cpp --
#include "stone.h"
void often(mill::Stone &stone, mill::Part &part) {
${"stone.oil(); part.oil(); part.oil();\n".repeat(70)}}
`;

describe("C++", () => {
  test("classes, overloads, templates and what a missing header hides", async () => {
    const rows = await projectFor("clangd", MILL + LOST_LIBRARIES + OVERLOADS + REPEATS).graph();
    const expected = `calls box.inl#Box.spin -> stone.cpp#mill.sift ?
       calls box.inl#rest -> stone.cpp#Stone.oil
       calls stone.cpp#Stone.turn -> stone.cpp#Part.turn
       calls stone.cpp#Stone.turn -> stone.cpp#tidy
       calls stone.h#Wheel.Wheel -> stone.h#Stone
       calls test/other_test.cpp#TEST -> report.c#report
       calls test/stone_test.cpp#TEST -> stone.h#Stone
       calls test/stone_test.cpp#TEST -> stone.cpp#Stone.weigh
       calls use.cpp#any -> stone.cpp#Part.turn
       calls use.cpp#any -> use.cpp#tidy
       calls use.cpp#any -> report.c#report
       calls use.cpp#boxed -> box.inl#Box.get
       calls use.cpp#boxed -> stone.h#Stone.weigh
       calls use.cpp#boxed -> stone.cpp#Stone.operator+=
       calls use.cpp#made -> stone.h#Stone
       calls use.cpp#made -> stone.h#Stone.operator->
       calls use.cpp#made -> stone.cpp#Part.turn
       calls use.cpp#end -> stone.cpp#Part.~Part
       calls use.cpp#made -> stone.cpp#operator!
       calls use.cpp#made -> stone.cpp#Stone.weigh
       calls use.cpp#lost -> stone.cpp#mill.sift
       calls use.cpp#lost -> stone.h#pour ?
       calls use.cpp#lost -> stone.h#pour~2 ?
       extends stone.h#Stone -> stone.h#Part
       extends stone.h#Wheel -> stone.h#Stone
       calls panel.h#Panel.click -> panel.h#Dial.set
       calls panel.h#Panel.click -> panel.h#Panel.changed
       calls panel.h#Panel.click -> panel.h#update ?
       calls test/catch.cpp -> panel.h#Dial.set
       calls test/doctest.cpp -> panel.h#update
       calls pens.cpp#sign -> pens.cpp#note
       calls pens.cpp#sign -> pens.h#note~2
       calls long.cpp#often -> stone.cpp#Stone.oil
       calls long.cpp#often -> stone.cpp#Part.oil
       extends pens.h#Nib -> pens.h#Pen
       extends pens.h#Quill -> pens.h#Nib`;
    expect(edgesIn(rows, "calls", "extends")).toEqual(linesIn(expected).sort());
    expect(edgesIn(rows, "overrides").filter((edge) => edge.includes("pens."))).toEqual([
      "overrides pens.cpp#note -> pens.h#note",
      "overrides pens.h#Quill.draw -> pens.h#Pen.draw",
      "overrides pens.h#Quill.ink -> pens.h#Pen.ink",
    ]);
    const inTests = rows.filter(({ type, id }) => type === "symbol" && id.startsWith("test/"));
    expect(inTests.map(({ name }) => name).sort()).toEqual(["Bench", "TEST", "TEST", "dial"]);
  });

  test("a declaration and its definition are one answer, and reach their tests", async () => {
    const project = projectFor("clangd", MILL);
    await project.git("init", "-q");
    await project.git("add", ".");
    await project.git("commit", "-qm", "Start");
    await project.text("sync");
    const ask = async (symbol) => {
      const { callers, callers_certain } = await project.json("relations", symbol);
      return [callers.map(({ id }) => id).sort(), callers_certain];
    };
    const symbols = ["Stone::oil", "stone.h#Stone.oil", "Part::oil", "stone.h#Part.turn", "Wheel::turn", "step_one"];
    expect(await Promise.all(symbols.map(ask))).toEqual([
      [["box.inl#rest"], true],
      [["box.inl#rest"], true],
      [[], true],
      // `thing.turn()` and `item.turn()` may be any of them.
      [["stone.cpp#Stone.turn", "use.cpp#any", "use.cpp#made"], false],
      [["use.cpp#any", "use.cpp#made"], false],
      [[], false],
    ]);
    const { implementors } = await project.json("relations", "Part::turn");
    expect(implementors.map(({ id }) => id)).toEqual(["stone.h#Stone.turn"]);
    project.write({ "stone.cpp": project.read("stone.cpp").replace("return grain", "return grain + 1") });
    expect((await project.text("impact", "--tests")).trim()).toBe("test/stone_test.cpp");
    // No test names the destructor of a base.
    project.write({
      "stone.cpp": project.read("stone.cpp").replace("grain + 1", "grain").replace("~Part() {}", "~Part() { 1; }"),
    });
    expect((await project.text("impact", "--tests")).trim()).toBe("test/stone_test.cpp");
  });
});

test("a method that is defined below its class has the lines of its body", async () => {
  const project = projectFor("clangd", {
    "mill.cpp":
      "struct Mill {\n  int turn();\n  int stop();\n};\nint grain() { return 1; }\nint Mill::turn() {\n  return grain();\n}\n",
  });
  const symbols = (await project.graph()).filter(({ type }) => type === "symbol");
  expect(symbols.map(({ name, line, end_line }) => `${name} ${line}-${end_line}`).sort()).toEqual([
    "Mill 1-4",
    "grain 5-5",
    "stop 3-3",
    "turn 6-8",
  ]);
});
