import { expect, test } from "vitest";
import { expectGraph, graphTest, projectFor, testWith } from "../support/engines.js";

graphTest(
  "packages, modules, promoted members, generics and shadowing",
  ["go"],
  `-- go.mod --
module example.com/mill // The first of two.

go 1.99

require (
	example.com/absent v1.2.3
	example.com/tools/v2 v2.0.0
)
-- tools/go.mod --
module example.com/tools/v2
-- tools/go-sieve/sieve.go --
package sieve

type Box[T any] struct{ Item T }

func Wrap[T any](item T) Box[T] { return Box[T]{Item: item} }
-- stone.go --
package mill

type Grams int
type Stone struct{ OnStop func() }

func (s *Stone) Grind() Grams { return 0 }
func (s *Stone) Close() error { return nil }

type Mill struct {
	*Stone
	Spare Stone
}

var steps = []func(){}

func start() {}
-- run.go --
package mill

import (
	"os"

	"example.com/absent"
	"example.com/tools/v2/go-sieve"
)

func Promoted(m Mill) { m.Grind(); m.Spare.OnStop(); _ = Grams(1); steps[0]() }
func Generic()        { _ = "🌾é"; sieve.Wrap(&Stone{}).Item.Close() }
func Foreign(f *os.File, c absent.Conn) { f.Close(); c.Close() }
func Shadowed(stop, start func()) { start() }
func Nested() {
	start := func() { start() }
	start()
}
func Switched(x any) {
	switch s := x.(type) {
	case *Stone:
		s.Grind()
	}
}
-- run_test.go --
package mill_test

import "example.com/mill"

func start()   {}
func Example() { start(); mill.Nested() }
`,
  `calls run.go#Promoted -> stone.go#Stone.Grind
   calls run.go#Promoted -> stone.go#Stone.OnStop
   calls run.go#Generic -> tools/go-sieve/sieve.go#Wrap
   calls run.go#Generic -> stone.go#Stone.Close lost
   calls run.go#Nested.start -> stone.go#start
   calls run.go#Nested -> run.go#Nested.start
   calls run.go#Switched -> stone.go#Stone.Grind guessed
   calls run_test.go#Example -> run_test.go#start
   calls run_test.go#Example -> run.go#Nested
   extends stone.go#Mill -> stone.go#Stone
   imports run.go -> tools/go-sieve/sieve.go
   imports run_test.go -> run.go
   imports run_test.go -> stone.go`,
);

graphTest(
  "a type implements the interfaces whose signatures it has",
  [],
  `-- go.mod --
module m
-- api/api.go --
package api

import (
	web "net/http"
	"io"
)

type ID = string
type Getter interface{ Get(id ID, more ...byte) (*web.Request, error) }
type Store interface {
	Getter
	io.Closer
}
type Source[T any] interface{ Swap(T) T }
type Sealed interface{ seal() }
type Number interface {
	~int
	Close() error
}
type Empty interface{}
-- impl/types.go --
package impl

type Disk struct{}
type Wrong struct{}
type Whole struct{ Disk }
type Hidden struct {
	Disk
	Get int
}
-- impl/methods.go --
package impl

import "net/http"

func (d *Disk) Get(key string, rest ...uint8) (r *http.Request, err error) { return }
func (d *Disk) Swap(int) int                                   { return 0 }
func (d *Disk) seal()                                          {}
func (Wrong) Get(key string, rest []byte) (*http.Request, error) { return nil, nil }
func (Wrong) Swap(int) string                                  { return "" }
func (Whole) Close() error                                     { return nil }
`,
  `implements impl/types.go#Disk -> api/api.go#Getter
   implements impl/types.go#Disk -> api/api.go#Source
   implements impl/types.go#Whole -> api/api.go#Getter
   implements impl/types.go#Whole -> api/api.go#Source
   implements impl/types.go#Whole -> api/api.go#Store
   implements impl/types.go#Hidden -> api/api.go#Source
   overrides impl/methods.go#Disk.Get -> api/api.go#Getter.Get
   overrides impl/methods.go#Disk.Swap -> api/api.go#Source.Swap`,
);

graphTest(
  "symbols and references",
  ["go"],
  `-- a.go --
package a

const Low, High = 1, 2

type Level int
type Gauge struct {
	Level, Peak Level
	Range struct{ Top int }
}

func init() {
	rows := []struct{ Low int }{{Low: High}}
	_ = []Gauge{{Level: 1}}
	_ = rows
}
func init() { _ = map[int]bool{Low: true} }
`,
  `symbol a.go#Low variable
   symbol a.go#High variable
   symbol a.go#Level type
   symbol a.go#Gauge struct
   symbol a.go#Gauge.Level field
   symbol a.go#Gauge.Peak field
   symbol a.go#Gauge.Range field
   symbol a.go#Gauge.Range.Top field
   symbol a.go#init function
   symbol a.go#init~2 function
   references a.go#Gauge.Level -> a.go#Level
   references a.go#init -> a.go#High
   references a.go#init -> a.go#Gauge
   references a.go#init -> a.go#Gauge.Level
   references a.go#init~2 -> a.go#Low`,
);

test("a method has its signature and doc, and a file's dependents include its own package", async () => {
  const project = projectFor("none", {
    "a.go":
      "package a\n\ntype T struct{}\n\n// Run runs.\n// Twice.\nfunc (t *T) Run(n int) error {\n\treturn nil\n}\n",
    "b.go": "package a\n\nfunc use(t T) { t.Run(1) }\n",
  });
  expect(await project.json("info", "T.Run")).toMatchObject({
    node: { line: 7, end_line: 9, signature: "func (t *T) Run(n int) error" },
    docstring: "Run runs.\nTwice.",
  });
  expect((await project.json("info", "a.go")).dependents).toEqual(["b.go"]);
});

graphTest(
  "new may take a value",
  ["go"],
  { "a.go": "package a\nfunc one() int { return 1 }\nvar p, q = new(one() + 1), new([]int)\n" },
  "calls a.go#p -> a.go#one",
);

graphTest(
  "local and unnamed types, standard and generic parts, platforms, and a package named build",
  ["go"],
  `-- go.mod --
module m
-- build/a.go --
package build

import "os"

type Stone struct{}
type Other struct{}

func (Stone) flush() {}
func local(x any) {
	Stone{}.flush()
	type Stone struct{ Other }
	x.(interface{ flush() }).flush()
	home()
}

type Closer interface{ Close() error }
type File struct{ *os.File }
type Getter interface{ Get() int }
type Box[T any] struct{}

func (Box[T]) Get() (t T) { return }
-- build/home.go --
//go:build !plan9

package build

func home() {}
-- build/home_plan9.go --
package build

func home() {}
`,
  `calls build/a.go#local -> build/a.go#Stone.flush
   calls build/a.go#local -> build/a.go#local.interface.flush lost
   calls build/a.go#local -> build/home.go#home guessed
   calls build/a.go#local -> build/home_plan9.go#home ?
   implements build/a.go#Stone -> build/a.go#local.interface
   implements build/a.go#File -> build/a.go#Closer
   implements build/a.go#Box -> build/a.go#Getter ?`,
);

testWith("go")("in Go's own source, a standard package is the project's and not the installed one", () =>
  expectGraph(
    "go",
    `-- go.mod --
module std
-- builtin/builtin.go --
package builtin
-- unsafe/unsafe.go --
package unsafe
-- runtime/runtime.go --
package runtime
-- strings/builder.go --
package strings

type Builder struct{}

func (Builder) Grow() {}
-- fmt/print.go --
package fmt

import "strings"

func Print() {
	for _, each := range []struct{ out strings.Builder }{} {
		each.out.Grow()
	}
}
`,
    "calls fmt/print.go#Print -> strings/builder.go#Builder.Grow",
  ),
);
