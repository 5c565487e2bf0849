import { expect } from "vitest";
import { graphTest, projectFor, testWith } from "../support/engines.js";
import { edgesIn } from "../support/project.js";

graphTest(
  "namespaces, traits, declared and documented types, and names in any case",
  ["phpantom_lsp"],
  `-- src/Parts.php --
<?php
namespace Mill\\Parts;
interface Turns { public function turn(): void; }
trait Logs { public function note(): void {} }
class Base { public function note(): void {} public function stop(): void {} }
class Stone extends Base implements Turns {
    use Logs;
    public static function make(): self { return new self(); }
    public function turn(): void { $this->note(); parent::stop(); }
}
function oil(): void {}
-- src/Miller.php --
<?php
namespace Mill;
use Mill\\Parts\\{Turns, Stone as Rock};
use function Mill\\Parts\\oil;
use Absent\\Engine;
class Miller {
    /** @var Rock */
    private $spare;
    public function __construct(private Turns $wheel) {}
    public function typed(Engine $engine): void { $this->wheel->turn(); $engine->turn(); oil(); }
    public function chained(): void { rock::MAKE()->turn(); }
    public function documented(): void { echo '🌾é'; $this->spare->stop(); }
    /** @param list<Rock> $all */
    public function listed(array $all): void { foreach ($all as $each) { echo '🌾é'; $each->turn(); } }
    public function passed(): void { $later = oil(...); array_map([$this, 'chained'], []); }
}
-- two.php --
<?php
namespace One;
class Same {}
function make() { return new Same(); }
namespace Two;
class Same {}
function other() { return new Same(); }
`,
  `calls src/Parts.php#Stone.make -> src/Parts.php#Stone
   calls src/Parts.php#Stone.turn -> src/Parts.php#Logs.note
   calls src/Parts.php#Stone.turn -> src/Parts.php#Base.stop
   calls src/Miller.php#Miller.typed -> src/Parts.php#Turns.turn
   calls src/Miller.php#Miller.typed -> src/Parts.php#oil
   calls src/Miller.php#Miller.chained -> src/Parts.php#Stone.make
   calls src/Miller.php#Miller.chained -> src/Parts.php#Stone.turn
   calls src/Miller.php#Miller.documented -> src/Parts.php#Base.stop guessed
   calls src/Miller.php#Miller.listed -> src/Parts.php#Stone.turn lost
   calls two.php#make -> two.php#Same
   calls two.php#other -> two.php#Same~2
   extends src/Parts.php#Stone -> src/Parts.php#Base
   extends src/Parts.php#Stone -> src/Parts.php#Logs
   implements src/Parts.php#Stone -> src/Parts.php#Turns
   overrides src/Parts.php#Logs.note -> src/Parts.php#Base.note
   overrides src/Parts.php#Stone.turn -> src/Parts.php#Turns.turn
   imports src/Miller.php -> src/Parts.php`,
);

graphTest(
  "symbols and references",
  [],
  `-- lib.php --
<?php
const LIMIT = 3;
enum Size: int { case Big = 1; }
class Sack {
    const EMPTY = 0;
    public static int $count = 0;
    public function __construct(public Size $size) {}
    public function fill(): void {}
}
-- page.php --
<p><?php require __DIR__ . '/lib.php'; ?></p>
<?php
/** @return array<string, Sack>|null */
function show($sack) {
    $twice = fn($x) => $x * LIMIT;
    return [Size::Big, Sack::$count, [Sack::class, 'fill'], new class extends Sack {}];
}
`,
  `symbol lib.php#LIMIT variable
   symbol lib.php#Size enum
   symbol lib.php#Size.Big enum_member
   symbol lib.php#Sack class
   symbol lib.php#Sack.EMPTY field
   symbol lib.php#Sack.count field
   symbol lib.php#Sack.__construct constructor
   symbol lib.php#Sack.size field
   symbol lib.php#Sack.fill method
   symbol page.php#show function
   symbol page.php#show.twice function
   symbol page.php#show.class class
   imports page.php -> lib.php
   extends page.php#show.class -> lib.php#Sack
   references lib.php#Sack.__construct -> lib.php#Size
   references page.php -> lib.php#Sack
   references page.php#show.twice -> lib.php#LIMIT
   references page.php#show -> lib.php#Size
   references page.php#show -> lib.php#Size.Big
   references page.php#show -> lib.php#Sack
   references page.php#show -> lib.php#Sack.count
   references page.php#show -> lib.php#Sack.fill ?`,
);

graphTest(
  "unions, rebound variables and adapted traits",
  ["phpantom_lsp"],
  `-- a.php --
<?php
class Cat { function speak() {} }
class Dog { function speak() {} }
function union(Cat|Dog|null $pet) { $pet->speak(); }
function choice($flag) { $pet = $flag ? new Cat : new Dog; $pet->speak(); }
trait Quiet { function speak() {} function hum() {} }
trait Loud { function hum() {} }
class Lion extends Cat {
    use Quiet, Loud { Loud::hum insteadof Quiet; speak as protected purr; }
    function __construct(public private(set) int $age) {}
    function roar() { $this->hum(); $this->purr(); }
}
`,
  `calls a.php#union -> a.php#Cat.speak
   calls a.php#union -> a.php#Dog.speak
   calls a.php#choice -> a.php#Cat
   calls a.php#choice -> a.php#Dog
   calls a.php#choice -> a.php#Cat.speak
   calls a.php#choice -> a.php#Dog.speak
   calls a.php#Lion.roar -> a.php#Loud.hum
   calls a.php#Lion.roar -> a.php#Quiet.speak
   overrides a.php#Loud.hum -> a.php#Quiet.hum
   overrides a.php#Quiet.speak -> a.php#Cat.speak`,
);

testWith("phpantom_lsp")("a variable that is given an unknown value loses its type", async () => {
  const source =
    "<?php\nclass Query { function count() {} }\nfunction run(Query $x) { $x = unknown($x); $x->count(); }";
  expect(await projectFor("phpantom_lsp", { "a.php": source }).json("relations", "count")).toMatchObject({
    callers: [],
    note: expect.stringContaining("a.php:3"),
  });
});

for (const engine of ["phpantom_lsp", "none"])
  testWith(engine)(`with ${engine}, a file such as x.inc is PHP for as long as it holds PHP`, async () => {
    const project = projectFor(
      engine,
      `-- Table.php --
<?php
class Table { function refresh(): void {} }
-- tides.module --
<?php
function tides_cron(Table $table): void { $table->refresh(); tides_page(); }
-- pages.inc --
<?php
function tides_page() {}
-- macros.inc --
%macro tides_page 1
-- debian/tides.install --
usr/bin/*
`,
    );
    const seen = async () => {
      const rows = await project.graph();
      return [rows.filter(({ type }) => type === "file").map(({ file_path }) => file_path), edgesIn(rows, "calls")];
    };
    const refresh = "calls tides.module#tides_cron -> Table.php#Table.refresh";
    expect(await seen()).toEqual([
      ["Table.php", "pages.inc", "tides.module"],
      [refresh, "calls tides.module#tides_cron -> pages.inc#tides_page"],
    ]);
    if (engine !== "none") await project.text("reindex", "--check");
    project.write({ "pages.inc": "TIDES = 1 {\n", "macros.inc": "<?php\nfunction tides_page() {}\n" });
    expect(await seen()).toEqual([
      ["Table.php", "macros.inc", "tides.module"],
      [refresh, "calls tides.module#tides_cron -> macros.inc#tides_page"],
    ]);
    await project.expectEqualToRebuild();
  });
