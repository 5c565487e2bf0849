import { expect } from "vitest";
import { testWith } from "../support/engines.js";
import { GitProject } from "./repository.js";

async function testsAfter(files, edits) {
  const project = new GitProject(files);
  project.commit("Start");
  const server = await project.serve();
  const selections = [];
  for (const edit of edits) {
    project.discardChanges();
    project.edit(...edit);
    selections.push((await server.settled("impact", {})).tests.map(({ file_path }) => file_path).sort());
  }
  return selections;
}

testWith("go")("in Go, a package's tests are told apart, and helpers are not listed", async () => {
  const files = `-- go.mod --
module shop

go 1.19
-- shop.go --
package shop

func Tax() int { return 1 }

func Fee() int { return 2 }

func init() { println("ready") }
-- support_test.go --
package shop

func fee() int { return Fee() }
-- tax_test.go --
package shop

import "testing"

func TestTax(t *testing.T) { Tax() }
-- fee_test.go --
package shop

import "testing"

func TestFee(t *testing.T) { fee() }
`;
  const edits = [
    ["shop.go", "return 2", "return 3"],
    ["shop.go", "func Tax() int { return 1 }", ""],
    ["shop.go", "ready", "set"],
  ];
  expect(await testsAfter(files, edits)).toEqual([["fee_test.go"], ["tax_test.go"], ["fee_test.go", "tax_test.go"]]);
});

testWith("go")(
  "in Go, a constant changes with its place after iota, and a route's pattern can hold a method",
  async () => {
    const files = `-- go.mod --
module shop

go 1.19
-- shop.go --
package shop

import "net/http"

const first = 0

const (
	Low = first + iota
	Mid
	High
	Name = "shop"
)

func users(w http.ResponseWriter, r *http.Request) {}

func Serve() {
	http.HandleFunc("GET /api/users", users)
}
-- high_test.go --
package shop

import "testing"

func TestHigh(t *testing.T) { t.Log(High) }
-- name_test.go --
package shop

import "testing"

func TestName(t *testing.T) { t.Log(Name) }
-- users.test.js --
test("users", () => fetch("/api/users"));
`;
    const edits = [
      ["shop.go", "\tMid\n", ""],
      ["shop.go", "first = 0", "first = 1"],
      ["shop.go", "\tHigh\n", "\tHigh\n\tTop\n"],
      ["shop.go", "/api/users", "/api/people"],
    ];
    expect(await testsAfter(files, edits)).toEqual([["high_test.go"], ["high_test.go"], [], ["users.test.js"]]);
  },
);

testWith("rust-analyzer")("in Rust, a source file is a test only where its own tests reach the change", async () => {
  const files = `-- Cargo.toml --
[package]
name = "shop"
version = "0.1.0"
edition = "2021"
-- src/lib.rs --
pub fn tax() -> u32 {
    1
}

pub fn fee() -> u32 {
    2
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn taxes() {
        assert_eq!(tax(), 1);
    }
}
-- tests/common/mod.rs --
pub fn paid() -> u32 {
    shop::fee()
}
-- tests/fees.rs --
mod common;

#[test]
fn fees() {
    common::paid();
}
`;
  const edits = [
    ["src/lib.rs", "    1", "    3"],
    ["src/lib.rs", "    2", "    4"],
  ];
  expect(await testsAfter(files, edits)).toEqual([["src/lib.rs"], ["tests/fees.rs"]]);
});
