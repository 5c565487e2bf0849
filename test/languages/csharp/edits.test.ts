// The ways in which one C# file changes the meaning of another that never used it.
import fc from "fast-check";
import { expect } from "vitest";
import { expectFreshAfterEdits, HUNT, writing } from "../../support/edit-sequences.js";
import { projectFor, testWith } from "../../support/engines.js";
import { edgesIn, rowsOf } from "../../support/project.js";

const project = (settings) => `<Project Sdk="Microsoft.NET.Sdk">${settings}</Project>`;
const FILES = `-- Mill.csproj --
${project("")}
-- Usings.cs --
global using Parts;
global using Renamed = Parts.Aliased;
-- Bases.cs --
namespace Parts;
public class A { public void Run() { } }
public class B { public void Run() { } }
-- Hidden.cs --
namespace Parts;
public class Hidden : A { }
-- Holder.cs --
namespace Mill;
public class Holder { public Hidden Held; }
-- Aliased.cs --
namespace Parts;
public class Aliased : A { }
-- Pair.cs --
namespace Parts;
public partial class Pair { }
public class Loop {
}
-- Rest.cs --
namespace Parts;
public partial class Pair : A { }
-- Tools.cs --
namespace Parts;
public static class Tools { public static void Oil(this object any) { } }
public static class Better {
  public static void Oil(A one) { }
}
-- Near.cs --
namespace Mill;
class Other { }
-- use-hidden.cs --
namespace Mill; class UseHidden { void Go(Holder holder) => holder.Held.Run(); }
-- use-alias.cs --
class UseAlias { void Go(Renamed one) => one.Run(); }
-- use-part.cs --
class UsePart { void Go(Pair pair) => pair.Run(); }
-- use-extension.cs --
class UseExtension { void Go(A one) => one.Oil(); }
-- use-unnamed.cs --
class UseUnnamed { void Go(Loop loop) { var (a, b) = loop; } }
-- use-constant.cs --
class UseConstant {
#if NEW
  B one;
#else
  A one;
#endif
  void Go() => one.Run();
}
`;

/** Each moves the edges of one `use-` file. */
const EDITS = [
  ["Near.cs", "class Other { }", "class Other { }\npublic class Hidden : B { }"],
  ["Aliased.cs", ": A", ": B"],
  ["Rest.cs", ": A", ": B"],
  ["Tools.cs", "(A one)", "(this A one)"],
  ["Pair.cs", "Loop {\n", "Loop {\n  public void Deconstruct(out int a, out int b) => a = b = 0;\n"],
];

testWith("dotnet")("a declaration elsewhere moves an edge", async () => {
  const mill = projectFor("dotnet", FILES);
  await mill.text("sync");
  for (const [path, before, after] of EDITS) mill.write({ [path]: mill.read(path).replace(before, after) });
  await mill.text("sync");
  const rows = rowsOf(await mill.text("export"));
  expect(edgesIn(rows, "references")).toContain("references use-unnamed.cs#UseUnnamed.Go -> Pair.cs#Loop.Deconstruct");
  expect(edgesIn(rows, "calls")).toEqual([
    "calls use-alias.cs#UseAlias.Go -> Bases.cs#B.Run",
    "calls use-constant.cs#UseConstant.Go -> Bases.cs#A.Run",
    "calls use-extension.cs#UseExtension.Go -> Tools.cs#Better.Oil",
    "calls use-hidden.cs#UseHidden.Go -> Bases.cs#B.Run",
    "calls use-part.cs#UsePart.Go -> Bases.cs#B.Run",
  ]);
});

const edit = fc.oneof(
  fc
    .constantFrom(
      ["Near.cs", "class Other", "public class Hidden : B { }\n"],
      ["Tools.cs", "A one", "this "],
      ["Usings.cs", "global using Parts;", "// "],
      ["Aliased.cs", "}", "public new void Run() { } "],
      ["Bases.cs", "}\npublic class B", "public void Oil() { } "],
    )
    .map((toggle) => ({ toggle })),
  writing("Rest.cs", null, "namespace Parts; public partial class Pair : B { }"),
  writing(
    "New.cs",
    null,
    "namespace Mill.Hidden; class C { }",
    "static class D { public static void Deconstruct(this Loop loop, out int a, out int b) => a = b = 0; }",
  ),
  writing(
    "Mill.csproj",
    project("<PropertyGroup><DefineConstants>NEW</DefineConstants></PropertyGroup>"),
    project('<ItemGroup><Compile Remove="Tools.cs" /></ItemGroup>'),
  ),
);

testWith("dotnet")("C# equals a rebuild after any sequence of edits", HUNT, () =>
  expectFreshAfterEdits({ files: FILES, edit, steps: 3, engine: "dotnet" }),
);
