import { expect, test } from "vitest";
import { graphTest } from "../support/engines.js";
import { edgesIn, Project } from "../support/project.js";

graphTest(
  "a constant that holds a new class or module is one",
  [],
  `-- shapes.rb --
module Loud
  def shout; end
end
Point = Struct.new(:x) do
  include Loud
  def moved
    x
  end
end
Size = Data.define(:width)
Fault = Class.new(StandardError)
Late = Class.new(Fault) { def why; end }
Quiet = Module.new do
  def hush; end
end
ORIGIN = Struct.new(:y).new(0)
-- use.rb --
def draw
  Point.new(0).moved
  Point.new(0).shout
  Size.new(1).width
end
`,
  `symbol shapes.rb#Loud namespace
   symbol shapes.rb#Loud.shout method
   symbol shapes.rb#Point class
   symbol shapes.rb#Point.x field
   symbol shapes.rb#Point.moved method
   symbol shapes.rb#Size class
   symbol shapes.rb#Size.width field
   symbol shapes.rb#Fault class
   symbol shapes.rb#Late class
   symbol shapes.rb#Late.why method
   symbol shapes.rb#Quiet namespace
   symbol shapes.rb#Quiet.hush method
   symbol shapes.rb#ORIGIN variable
   symbol use.rb#draw function
   extends shapes.rb#Point -> shapes.rb#Loud
   extends shapes.rb#Late -> shapes.rb#Fault
   calls shapes.rb#Point.moved -> shapes.rb#Point.x ?
   calls use.rb#draw -> shapes.rb#Point ?
   calls use.rb#draw -> shapes.rb#Point.moved ?
   calls use.rb#draw -> shapes.rb#Loud.shout ?
   calls use.rb#draw -> shapes.rb#Size ?
   calls use.rb#draw -> shapes.rb#Size.width ?`,
);

graphTest(
  "a constant is looked for in what is written around it, then in ancestors, then at the top",
  [],
  `-- top.rb --
LIMIT = 1
class User; end
class Base
  LIMIT = 2
  STEP = 2
end
-- admin.rb --
module Admin
  LIMIT = 3
  class User < User; end
  class Page < Base
    def size
      LIMIT + STEP + Reports::Daily::DAYS
    end
  end
end
-- admin/list.rb --
class Admin::List
  def size
    LIMIT
  end
end
-- admin/reports/daily.rb --
class Admin::Reports::Daily
  DAYS = 1
end
`,
  `extends admin.rb#Admin.User -> top.rb#User
   extends admin.rb#Admin.Page -> top.rb#Base
   references admin.rb#Admin.Page.size -> admin.rb#Admin.LIMIT ?
   references admin.rb#Admin.Page.size -> top.rb#Base.STEP ?
   references admin.rb#Admin.Page.size -> admin/reports/daily.rb#Admin.Reports.Daily ?
   references admin.rb#Admin.Page.size -> admin/reports/daily.rb#Admin.Reports.Daily.DAYS ?
   references admin/list.rb#Admin.List.size -> top.rb#LIMIT ?
   references admin/list.rb#Admin.List -> admin.rb#Admin ?
   references admin/reports/daily.rb#Admin.Reports.Daily -> admin.rb#Admin ?`,
);

test("a namespace that is only a folder comes and goes with the files in it", async () => {
  const project = new Project({
    "route.rb": "class Route\n  include Atlas::Printable\nend\n",
    "ledger/printable.rb": "module Ledger::Printable; end\n",
  });
  expect(edgesIn(await project.graph(), "extends")).toEqual([]);
  project.write({ "atlas/printable.rb": "module Atlas::Printable; end\n" });
  expect(edgesIn(await project.graph(), "extends")).toEqual([
    "extends route.rb#Route -> atlas/printable.rb#Atlas.Printable",
  ]);
  project.write({ "atlas/printable.rb": "module Maps::Printable; end\n" });
  expect(edgesIn(await project.graph(), "extends")).toEqual([]);
  await project.expectEqualToRebuild();
});
