import { expect, test } from "vitest";
import { graphTest } from "../support/engines.js";
import { Project } from "../support/project.js";

graphTest(
  "Java, and Kotlin that uses it",
  [],
  `-- a/Turns.java --
package mill.a;
public interface Turns { void turn(); }
-- a/Stone.java --
package mill.a;
public class Stone implements Turns {
  int size;
  public Stone() {}
  @Override public void turn() { size(); }
  int size() { return size; }
  public static Stone make(int a) { return new Stone(); }
  public static Stone make() { return make(1); }
}
-- b/Miller.java --
package mill.b;
import java.util.List;
import mill.a.Stone;
import mill.a.*;
class Miller extends Stone {
  void work(List<Stone> all, Turns any) { all.size(); any.turn(); var s = Stone.make(); s.turn(); }
  Turns idle() { return new Turns() { public void turn() {} }; }
}
-- c/Baker.kt --
package mill.c

import mill.a.Stone as Rock
import mill.a.Turns

class Baker(val rock: Rock, other: Turns) : Turns by other {
  override fun turn() {
    rock.turn()
    rock.polish()
  }
}

fun Rock.polish() {
  Baker(this, this)
}
`,
  `symbol a/Turns.java#Turns interface
   symbol a/Turns.java#Turns.turn method
   symbol a/Stone.java#Stone class
   symbol a/Stone.java#Stone.size field
   symbol a/Stone.java#Stone.Stone constructor
   symbol a/Stone.java#Stone.turn method
   symbol a/Stone.java#Stone.size~2 method
   symbol a/Stone.java#Stone.make method
   symbol b/Miller.java#Miller class
   symbol b/Miller.java#Miller.work method
   symbol b/Miller.java#Miller.idle method
   symbol b/Miller.java#Miller.idle.new class
   symbol b/Miller.java#Miller.idle.new.turn method
   symbol c/Baker.kt#Baker class
   symbol c/Baker.kt#Baker.rock field
   symbol c/Baker.kt#Baker.turn method
   symbol c/Baker.kt#polish function
   calls a/Stone.java#Stone.turn -> a/Stone.java#Stone.size~2 ?
   calls a/Stone.java#Stone.make -> a/Stone.java#Stone ?
   calls a/Stone.java#Stone.make -> a/Stone.java#Stone.make ?
   calls b/Miller.java#Miller.work -> a/Turns.java#Turns.turn ?
   calls b/Miller.java#Miller.work -> a/Stone.java#Stone.make ?
   calls b/Miller.java#Miller.work -> a/Stone.java#Stone.turn ?
   calls c/Baker.kt#Baker.turn -> a/Stone.java#Stone.turn ?
   calls c/Baker.kt#Baker.turn -> c/Baker.kt#polish ?
   calls c/Baker.kt#polish -> c/Baker.kt#Baker ?
   extends b/Miller.java#Miller -> a/Stone.java#Stone
   implements a/Stone.java#Stone -> a/Turns.java#Turns
   implements b/Miller.java#Miller.idle.new -> a/Turns.java#Turns
   implements c/Baker.kt#Baker -> a/Turns.java#Turns
   overrides a/Stone.java#Stone.turn -> a/Turns.java#Turns.turn ?
   overrides b/Miller.java#Miller.idle.new.turn -> a/Turns.java#Turns.turn ?
   overrides c/Baker.kt#Baker.turn -> a/Turns.java#Turns.turn ?
   imports b/Miller.java -> a/Stone.java
   imports c/Baker.kt -> a/Stone.java
   imports c/Baker.kt -> a/Turns.java`,
);

graphTest(
  "C#",
  [],
  `-- Usings.cs --
global using Mill.Parts;
-- Stone.cs --
namespace Mill.Parts;
public interface ITurns { void Turn(); }
public class Base { }
public partial class Stone : Base
#if MODERN
  , ITurns
#endif
{
  public void Turn() => Hum();
}
-- Stone.Sound.cs --
namespace Mill.Parts {
  public partial class Stone { void Hum() { } }
  public static class Extras { public static void Polish(this Stone stone) { } }
}
-- Miller.cs --
namespace Mill.Staff;
class Miller {
  public Stone Wheel { get; } = new Stone();
  void Work(List<int> all) { this.Wheel?.Turn(); Wheel.Polish(); all.Turn(); }
}
`,
  `calls Stone.cs#Stone.Turn -> Stone.Sound.cs#Stone.Hum ?
   calls Miller.cs#Miller.Wheel -> Stone.cs#Stone ?
   calls Miller.cs#Miller.Work -> Stone.cs#Stone.Turn ?
   calls Miller.cs#Miller.Work -> Stone.Sound.cs#Extras.Polish ?
   extends Stone.cs#Stone -> Stone.cs#Base
   implements Stone.cs#Stone -> Stone.cs#ITurns
   overrides Stone.cs#Stone.Turn -> Stone.cs#ITurns.Turn ?
   imports Miller.cs -> Stone.cs ?
   imports Miller.cs -> Stone.Sound.cs ?
   imports Stone.cs -> Stone.Sound.cs ?`,
);

graphTest(
  "C and C++",
  [],
  `-- include/mill/sack.h --
#ifndef SACK_H
#define SACK_H
#define REFILL(s) sack_fill(s)
typedef struct { int size; void (*on_full)(void); } sack;
enum grain { RYE };
sack *sack_fill(sack *s);
#endif
-- sack.c --
#include <stdio.h>
#include "mill/sack.h"
#define assert(x) x
static int count(void);
sack *sack_fill(sack *s) { s->on_full(); count(); return s; }
static int count(void) { return RYE; }
-- stone.hpp --
namespace mill {
class Turns { public: virtual void turn() = 0; };
class MILL_EXPORT Stone : public Turns { public: Stone(int size); void turn() override; };
}
-- stone.cpp --
#include "stone.hpp"
#include <mill/sack.h>
namespace mill {
void Stone::turn() { REFILL(nullptr); count(); assert(1); }
}
void work(mill::Turns &any) { any.turn(); mill::Stone stone(1); stone.turn(); }
`,
  `symbol include/mill/sack.h#REFILL macro
   symbol include/mill/sack.h#sack struct
   symbol include/mill/sack.h#sack.size field
   symbol include/mill/sack.h#sack.on_full field
   symbol include/mill/sack.h#grain enum
   symbol include/mill/sack.h#grain.RYE enum_member
   symbol include/mill/sack.h#sack_fill function
   symbol sack.c#assert macro
   symbol sack.c#sack_fill function
   symbol sack.c#count function
   symbol stone.hpp#Turns class
   symbol stone.hpp#Turns.turn method
   symbol stone.hpp#Stone class
   symbol stone.hpp#Stone.Stone constructor
   symbol stone.hpp#Stone.turn method
   symbol stone.cpp#Stone.turn method
   symbol stone.cpp#work function
   calls include/mill/sack.h#REFILL -> sack.c#sack_fill ?
   calls sack.c#sack_fill -> include/mill/sack.h#sack.on_full ?
   calls sack.c#sack_fill -> sack.c#count ?
   calls stone.cpp#Stone.turn -> include/mill/sack.h#REFILL ?
   calls stone.cpp#work -> stone.hpp#Turns.turn ?
   calls stone.cpp#work -> stone.hpp#Stone ?
   calls stone.cpp#work -> stone.cpp#Stone.turn ?
   extends stone.hpp#Stone -> stone.hpp#Turns
   overrides sack.c#sack_fill -> include/mill/sack.h#sack_fill ?
   overrides stone.cpp#Stone.turn -> stone.hpp#Stone.turn ?
   overrides stone.hpp#Stone.turn -> stone.hpp#Turns.turn ?
   imports sack.c -> include/mill/sack.h
   imports stone.cpp -> include/mill/sack.h
   imports stone.cpp -> stone.hpp`,
);

graphTest(
  "Ruby",
  [],
  `-- lib/mill/stone.rb --
module Mill
  module Logs
    def note; end
  end
  class Stone
    include Logs
    attr_reader :size
    def initialize(size); end
    def self.make
      Stone.new(1)
    end
    def turn
      note
      size = 2
      size
    end
  end
end
-- lib/mill/fine.rb --
require "json"
require_relative "stone"
class Mill::Fine < Mill::Stone
  def turn
    stone = Mill::Stone.new(size)
    stone.turn
    [].each { |each| each.size }
  end
end
-- bin/run.rb --
require "mill/fine"
Mill::Fine.make
`,
  `symbol lib/mill/stone.rb#Mill namespace
   symbol lib/mill/stone.rb#Mill.Logs namespace
   symbol lib/mill/stone.rb#Mill.Logs.note method
   symbol lib/mill/stone.rb#Mill.Stone class
   symbol lib/mill/stone.rb#Mill.Stone.size field
   symbol lib/mill/stone.rb#Mill.Stone.initialize constructor
   symbol lib/mill/stone.rb#Mill.Stone.make method
   symbol lib/mill/stone.rb#Mill.Stone.turn method
   symbol lib/mill/fine.rb#Mill.Fine class
   symbol lib/mill/fine.rb#Mill.Fine.turn method
   calls lib/mill/stone.rb#Mill.Stone.make -> lib/mill/stone.rb#Mill.Stone ?
   calls lib/mill/stone.rb#Mill.Stone.turn -> lib/mill/stone.rb#Mill.Logs.note ?
   calls lib/mill/fine.rb#Mill.Fine.turn -> lib/mill/stone.rb#Mill.Stone ?
   calls lib/mill/fine.rb#Mill.Fine.turn -> lib/mill/stone.rb#Mill.Stone.size ?
   calls lib/mill/fine.rb#Mill.Fine.turn -> lib/mill/stone.rb#Mill.Stone.turn ?
   calls bin/run.rb -> lib/mill/stone.rb#Mill.Stone.make ?
   extends lib/mill/stone.rb#Mill.Stone -> lib/mill/stone.rb#Mill.Logs
   extends lib/mill/fine.rb#Mill.Fine -> lib/mill/stone.rb#Mill.Stone
   overrides lib/mill/fine.rb#Mill.Fine.turn -> lib/mill/stone.rb#Mill.Stone.turn ?
   imports lib/mill/fine.rb -> lib/mill/stone.rb
   imports bin/run.rb -> lib/mill/fine.rb`,
);

graphTest(
  "Swift",
  [],
  `-- Stone.swift --
import Foundation
protocol Turns {
  func turn()
}
class Stone {
  let size: Int
  init(size: Int) { self.size = size }
}
-- Fine.swift --
extension Stone: Turns {
  func turn() { hum(times: 2) }
  func hum(times count: Int) {}
}
class Fine: Stone {
  func work(any: Turns, all: [Stone]) {
    any.turn()
    let stone = Stone(size: 1)
    stone.hum(times: 1)
  }
}
`,
  `symbol Stone.swift#Turns interface
   symbol Stone.swift#Turns.turn method
   symbol Stone.swift#Stone class
   symbol Stone.swift#Stone.size field
   symbol Stone.swift#Stone.init constructor
   symbol Fine.swift#Stone.turn method
   symbol Fine.swift#Stone.hum method
   symbol Fine.swift#Fine class
   symbol Fine.swift#Fine.work method
   calls Fine.swift#Stone.turn -> Fine.swift#Stone.hum ?
   calls Fine.swift#Fine.work -> Stone.swift#Turns.turn ?
   calls Fine.swift#Fine.work -> Stone.swift#Stone ?
   calls Fine.swift#Fine.work -> Fine.swift#Stone.hum ?
   extends Fine.swift#Fine -> Stone.swift#Stone
   implements Stone.swift#Stone -> Stone.swift#Turns
   overrides Fine.swift#Stone.turn -> Stone.swift#Turns.turn ?
   imports Fine.swift -> Stone.swift ?`,
);

test("a language without an engine is degraded in status and replies, and passes the check", async () => {
  const project = new Project({ "A.kt": "fun idle() {}", "a.ts": "export function apart() {}" });
  await project.text("reindex", "--check");
  expect(await project.text("status")).toContain("kotlin: degraded");
  const reply = await project.text("relations", "idle");
  expect(reply).toContain("resolver_status: degraded");
  expect(reply).not.toContain("no callers");
  expect((await project.json("relations", "apart")).resolver_status).toBe("ok");
});
