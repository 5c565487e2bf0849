// A new import, member or constant has only those files resolved again that could see it, and so has its removal.
import { renameSync } from "node:fs";
import fc from "fast-check";
import { expect } from "vitest";
import { Database } from "../../src/store/sqlite.js";
import { expectFreshAfterEdits, HUNT } from "../support/edit-sequences.js";
import { projectFor, testWith } from "../support/engines.js";
import { edgesIn, exportOf, rowsOf } from "../support/project.js";
import { serve } from "../support/server.js";

/** One test makes the edits in turn, and another makes and takes back several at a time, at random. */
function editTests(title, engine, files, edits, steps) {
  testWith(engine)(title, () => expectRipples(engine, files, edits));
  const unedited = new RegExp(`^(?!${edits.map(([path]) => path).join("|")})`);
  if (steps === 0) return;
  // Few of the edits move an edge in another file, and a short sequence must have some that do.
  const moving = edits.filter(([, , , , edge]) => edge && unedited.test(edge.split(" ")[1]));
  const edit = fc.constantFrom(...edits, ...moving, ...moving).map((toggle) => ({ toggle }));
  testWith(engine)(`${title}, in any order`, HUNT, () =>
    expectFreshAfterEdits({ files, edit, steps, engine, unedited }),
  );
}

/**
 * Makes the edits in turn, and then takes them back. Each is `[path, mark, text, others, edge]`: the text goes before the
 * mark, only `others` are resolved besides the file, and the edge comes or goes.
 */
async function expectRipples(engine, files, edits) {
  const project = projectFor(engine, files);
  const server = await serve(project);
  const settle = async () => {
    await server.settled();
    const index = new Database(project.db, "read");
    const resolved = index.column(
      "SELECT path FROM files WHERE resolved_at = (SELECT max(resolved_at) FROM files) ORDER BY path",
    );
    index.close();
    return { resolved, graph: exportOf(project.db) };
  };
  // A file that is written in place is empty for a moment, and a server that sees it so resolves all its users.
  const save = (path, text) => {
    project.write({ "../saved": text });
    renameSync(project.path("../saved"), project.path(path));
  };
  const has = (graph, edge) => edgesIn(rowsOf(graph), edge.split(" ")[0]).includes(edge);
  let { graph } = await settle();
  const undos = [];
  for (const [path, mark, text, others, edge] of edits) {
    const before = { text: project.read(path), graph };
    expect(before.text).toContain(mark);
    const expected = [path, ...(others.match(/\S+/g) ?? [])].sort();
    save(
      path,
      before.text.replace(mark, () => text + mark),
    );
    const after = await settle();
    expect.soft(after.resolved, text).toEqual(expected);
    if (edge) expect.soft(has(after.graph, edge), `${text}: ${edge}`).toBe(!has(graph, edge));
    graph = after.graph;
    undos.unshift(async () => {
      save(path, before.text);
      const undone = await settle();
      expect.soft(undone.resolved, `without ${text}`).toEqual(expected);
      expect(undone.graph, `without ${text}`).toBe(before.graph);
    });
  }
  await project.expectEqualToRebuild();
  for (const undo of undos) await undo();
  await server.client.close();
}

editTests(
  "in TypeScript, what nobody names costs one file, and what somebody does reaches them",
  "none",
  `-- tsconfig.json --
{ "compilerOptions": { "strict": true } }
-- parts.ts --
export class Steam { boiler = 1; start(): void {} }
export class Diesel { tank = 1; start(): void {} }
export function make() { return new Steam(); }
-- lib.ts --
import { Steam } from "./parts";
export class Base { halt(): void {} }
export class Train extends Base {
  wagons = 0;
  depart(): void { /* body */ }
  /* members */
}
export function choose() { /* choice */ return new Steam(); }
export const chosen = choose();
export const title = () => { /* title */ return "Train"; };
export const parsed = JSON.parse("");
/* end */
-- bystander.ts --
import { Train, title } from "./lib";
export const train = new Train();
title();
train.depart();
-- halting.ts --
import { train } from "./bystander";
export function stop(): void { train.halt(); }
-- sleeper.ts --
import { Train } from "./lib";
export class Sleeper extends Train { whistle(): void {} }
-- choosing.ts --
import { chosen } from "./lib";
export const again = { chosen };
export function unrelated(): void {}
-- end.ts --
import * as choosing from "./choosing";
Object.values(choosing.again)[0]!.start();
-- apart.ts --
import { unrelated } from "./choosing";
unrelated();
-- parsing.ts --
import { parsed } from "./lib";
parsed.start();
`,
  [
    ["lib.ts", "import", 'import { make, Diesel as Oil } from "./parts";\n', ""],
    ["lib.ts", "/* body */", "make().start();", "", "calls lib.ts#Train.depart -> parts.ts#make"],
    ["lib.ts", "/* title */", "new Steam().start();", ""],
    ["lib.ts", "/* members */", "couple(): void {}\n", ""],
    [
      "lib.ts",
      "/* members */",
      "/** New. */\nprivate spare = make();\nseats?: number;\nstatic count() { return 1; }\n",
      "",
    ],
    ["lib.ts", "/* end */", "export const LIMIT = make();\nconst own = 1, [other] = [own];\n", ""],
    [
      "lib.ts",
      "/* members */",
      "halt(): void {}\n",
      "halting.ts sleeper.ts bystander.ts",
      "calls halting.ts#stop -> lib.ts#Train.halt",
    ],
    [
      "lib.ts",
      "/* members */",
      "whistle(): void {}\n",
      "sleeper.ts",
      "overrides sleeper.ts#Sleeper.whistle -> lib.ts#Train.whistle",
    ],
    [
      "lib.ts",
      "/* choice */",
      "if (own) return new Oil();",
      "choosing.ts end.ts",
      "calls end.ts -> parts.ts#Diesel.start",
    ],
    [
      "lib.ts",
      "/* end */",
      "const JSON = { parse: make };\n",
      "parsing.ts",
      "calls parsing.ts -> parts.ts#Steam.start",
    ],
  ],
  5,
);

editTests(
  "in TypeScript, a new member reaches those who compare or list its type's members",
  "none",
  `-- tsconfig.json --
{ "compilerOptions": { "strict": true } }
-- parts.ts --
export class Steam { boiler = 1; start(): void {} }
export class Diesel { tank = 1; start(): void {} }
-- lib.ts --
import { Diesel, Steam } from "./parts";
export class Ticket { fare = 1; /* ticket */ }
export class Train { depart(): void {} /* train */ }
export interface Fleet { old: Steam; /* fleet */ }
export interface Depot { first: Steam; /* depot */ }
export class Siding { track = 1; /* siding */ }
-- signal.ts --
export class Signal { raise(): void {} /* signal */ }
-- receipt.ts --
export class Receipt { fare = 1; }
-- overloads.ts --
import type { Ticket } from "./lib";
import type { Diesel, Steam } from "./parts";
export declare function pick(given: Ticket): Steam;
export declare function pick(given: object): Diesel;
-- twin.ts --
import { pick } from "./overloads";
import { Receipt } from "./receipt";
pick(new Receipt()).start();
-- demands.ts --
import type { Diesel, Steam } from "./parts";
interface Fuelled { refuel(): void }
export declare function engineOf<T>(given: T): T extends Fuelled ? Diesel : Steam;
-- fitting.ts --
import { engineOf } from "./demands";
import { Train } from "./lib";
engineOf(new Train()).start();
-- listing.ts --
import type { Fleet } from "./lib";
export function run(engine: Fleet[keyof Fleet]): void { engine.start(); }
-- generics.ts --
export type ValueOf<T> = T[keyof T];
export type Getters<T> = { [K in keyof T & string as \`get\${Capitalize<K>}\`]: () => T[K] };
-- generic.ts --
import type { ValueOf } from "./generics";
import type { Depot } from "./lib";
export function drive(engine: ValueOf<Depot>): void { engine.start(); }
-- computed.ts --
import { Signal } from "./signal";
declare function anyKey<T>(of: T): keyof T;
const signal = new Signal();
signal[anyKey(signal)]();
-- yard.ts --
import { Diesel, Steam } from "./parts";
export interface Yard { waiting: Steam; /* yard */ }
export declare const yard: Yard;
-- any.ts --
import { yard } from "./yard";
declare function anyOf<T>(all: T): T[keyof T];
anyOf(yard).start();
-- renamed.ts --
import type { Getters } from "./generics";
import { Siding } from "./lib";
declare function gettersOf<T>(of: T): Getters<T>;
gettersOf(new Siding()).getShunter().start();
`,
  [
    ["lib.ts", "/* ticket */", "seat = 1;", "twin.ts", "calls twin.ts -> parts.ts#Diesel.start"],
    ["lib.ts", "/* train */", "refuel(): void {}", "fitting.ts", "calls fitting.ts -> parts.ts#Diesel.start"],
    ["lib.ts", "/* fleet */", "modern: Diesel;", "listing.ts", "calls listing.ts#run -> parts.ts#Diesel.start"],
    ["lib.ts", "/* depot */", "second: Diesel;", "generic.ts", "calls generic.ts#drive -> parts.ts#Diesel.start"],
    ["lib.ts", "/* siding */", "shunter = new Diesel();", "renamed.ts", "calls renamed.ts -> parts.ts#Diesel.start"],
    ["yard.ts", "/* yard */", "arrived: Diesel;", "any.ts", "calls any.ts -> parts.ts#Diesel.start"],
    ["signal.ts", "/* signal */", "lower(): void {}", "computed.ts", "calls computed.ts -> signal.ts#Signal.lower"],
  ],
  5,
);

editTests(
  "an import that brings a global into other projects reaches them",
  "none",
  `-- extras/tsconfig.json --
{}
-- extras/plain.ts --
export const plain = 1;
-- extras/globals.ts --
export const extra = 1;
declare global { function shout(): void }
-- lib/tsconfig.json --
{}
-- lib/lib.ts --
export const one = 1;
-- app/tsconfig.json --
{}
-- app/app.ts --
import { one } from "../lib/lib";
-- app/loud.ts --
export const done = shout();
`,
  [
    ["lib/lib.ts", "export", 'import { plain } from "../extras/plain";\n', ""],
    [
      "lib/lib.ts",
      "export",
      'import { extra } from "../extras/globals";\n',
      "app/app.ts app/loud.ts",
      "calls app/loud.ts#done -> extras/globals.ts#shout",
    ],
  ],
  0,
);

for (const engine of ["ty", "pyright"])
  editTests(
    `in Python, imports, members and constants reach only who can see them (engine: ${engine})`,
    engine,
    `-- rail/__init__.py --
# package
-- rail/parts.py --
class Steam:
    def start(self) -> None: ...
class Diesel:
    def start(self) -> None: ...
def make() -> Steam: ...
def service() -> None: ...
-- rail/lib.py --
from rail.parts import *
# imports
class Base:
    def halt(self) -> None: ...
class Train(Base):
    def __init__(self):
        self.wagons = 0
        # fields
    def depart(self) -> None:
        pass  # body
    # members
# end
-- bystander.py --
import json
from collections import OrderedDict
from rail.lib import Train
LIMIT = OrderedDict(json.loads(""))
train = Train()
-- halting.py --
from bystander import train
def stop() -> None:
    train.halt()
-- horn.py --
class Horn:
    def whistle(self) -> None: ...
-- both.py --
from horn import Horn
from rail.lib import Train
class Both(Train, Horn): ...
-- taking.py --
from rail.lib import Oil
engines = [Oil()]
-- end.py --
from taking import engines
engines[0].start()
-- dotted.py --
from rail import lib
def run() -> None:
    lib.spare.start()
-- starred.py --
from rail.lib import *
def run() -> None:
    service()
-- holding.py --
from rail.lib import Train
def run() -> None:
    Train().tender.start()
`,
    [
      ["rail/lib.py", "# imports", "import json\nfrom collections import (\n    OrderedDict,\n)\n", ""],
      ["rail/lib.py", "pass  # body", "json.loads('')\n        ", ""],
      ["rail/lib.py", "# members", "def couple(self):\n        return 1\n    gauge = make()\n    ", ""],
      ["rail/lib.py", "# fields", "self.crew = []\n        ", ""],
      ["rail/lib.py", "# end", "LIMIT = make()\n_OWN = 1\n", ""],
      [
        "rail/lib.py",
        "# fields",
        "self.tender = Diesel()\n        ",
        "holding.py",
        "calls holding.py#run -> rail/parts.py#Diesel.start",
      ],
      [
        "rail/lib.py",
        "# members",
        "def halt(self) -> None: ...\n    ",
        "halting.py both.py",
        "calls halting.py#stop -> rail/lib.py#Train.halt",
      ],
      [
        "rail/lib.py",
        "# members",
        "def whistle(self) -> None: ...\n    ",
        "both.py",
        "overrides rail/lib.py#Train.whistle -> horn.py#Horn.whistle",
      ],
      [
        "rail/lib.py",
        "# imports",
        "from rail.parts import Diesel as Oil\n",
        "taking.py end.py",
        "calls end.py -> rail/parts.py#Diesel.start",
      ],
      ["rail/lib.py", "# end", "spare = Steam()\n", "dotted.py", "calls dotted.py#run -> rail/parts.py#Steam.start"],
      [
        "rail/lib.py",
        "# end",
        "service = Diesel.start\n",
        "starred.py",
        "calls starred.py#run -> rail/parts.py#service",
      ],
    ],
    engine === "ty" ? 5 : 0,
  );

editTests(
  "in Go, a method also reaches the types that embed its own",
  "go",
  `-- go.mod --
module m
go 1.21
-- api/api.go --
package api
type Runner interface {
	Depart()
	Whistle()
}
-- odd-folder/parts.go --
package parts
type Steam struct{}
func (Steam) Start() {}
func Make() Steam { return Steam{} }
-- lib/lib.go --
package lib
import (
	"fmt"
	// imports
)
type Base struct{}
func (Base) Halt() {}
type Train struct {
	Base
	// fields
}
func (Train) Couple() { fmt.Println() /* body */ }
const (
	First Kind = iota
	// kinds
)
type Kind int
func check(given any, train Train) { _ = given.(interface{ Rest() }); train.Couple() }
var Engine = parts.Make()
// end
-- lib/depart.go --
package lib
func (Train) Depart() {}
-- lib/sibling.go --
package lib
func Sibling() Train { return Train{} }
-- sleeper/sleeper.go --
package sleeper
import "m/lib"
type Sleeper struct{ lib.Train }
-- halting/halting.go --
package halting
import "m/lib"
func Stop() { lib.Sibling().Halt() }
-- end/end.go --
package end
import "m/lib"
func Go() { lib.Engine.Start() }
`,
  [
    [
      "lib/lib.go",
      "// imports",
      '"m/odd-folder"\n',
      "end/end.go",
      "calls end/end.go#Go -> odd-folder/parts.go#Steam.Start",
    ],
    ["lib/lib.go", "// end", "const Limit = 1\nvar (\n\town = fmt.Sprint()\n)\ntype Fresh struct{ size int }\n", ""],
    ["lib/lib.go", "// kinds", "Second\n\t", ""],
    ["lib/lib.go", "// fields", "wagons int\n\t", "lib/depart.go sleeper/sleeper.go"],
    [
      "lib/lib.go",
      "// end",
      "func (Train) Whistle() {}\n",
      "lib/depart.go sleeper/sleeper.go",
      "implements sleeper/sleeper.go#Sleeper -> api/api.go#Runner",
    ],
    [
      "lib/lib.go",
      "// end",
      "func (*Train) Halt() {}\n",
      "lib/depart.go sleeper/sleeper.go halting/halting.go",
      "calls halting/halting.go#Stop -> lib/lib.go#Train.Halt",
    ],
  ],
  5,
);

editTests(
  "in Java, a new member reaches those who name it, and the heirs that it makes implement something",
  "none",
  `-- Train.java --
class Train {
  void depart() {}
  /* members */
}
-- Horn.java --
interface Horn { void whistle(); }
-- Both.java --
class Both extends Train implements Horn {}
-- Bystander.java --
class Bystander { void run(Train train) { train.depart(); } }
-- Halting.java --
class Halting { void stop(Train train) { train.halt(); } }
`,
  [
    [
      "Train.java",
      "/* members */",
      "void whistle() {}\n  ",
      "Both.java",
      "overrides Train.java#Train.whistle -> Horn.java#Horn.whistle ?",
    ],
    ["Train.java", "/* members */", "int wagons;\n  void couple() {}\n  ", ""],
    [
      "Train.java",
      "/* members */",
      "void halt() {}\n  ",
      "Halting.java",
      "calls Halting.java#Halting.stop -> Train.java#Train.halt ?",
    ],
  ],
  0,
);
