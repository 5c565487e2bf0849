// One solution without its packages. A line that ends in `// →` lists all its edges, each as KIND:TARGET, with `?` after a guess.
import { existsSync } from "node:fs";
import { expect } from "vitest";
import { GitProject } from "../../git/repository.js";
import { testWith } from "../../support/engines.js";
import { serve } from "../../support/server.js";
import { expectMarkedEdges } from "./marked-edges.js";

const FILES = `-- Core/Core.csproj --
<Project Sdk="Microsoft.NET.Sdk">
  <PropertyGroup><TargetFrameworks>netstandard2.0;net8.0</TargetFrameworks><ImplicitUsings>enable</ImplicitUsings></PropertyGroup>
  <Target Name="Mark" BeforeTargets="Restore;Build"><Touch Files="mark.txt" AlwaysCreate="true" /></Target>
</Project>
-- Core/Tile.cs --
[assembly: System.Runtime.CompilerServices.InternalsVisibleTo("Shop, PublicKey=0024")]
namespace Core;
public interface ILaid { void Lay(); int Width { get; } }
public class Layer { public Layer() { } public Layer(int size) { } public virtual void Lay() { } }
public partial class Tile : Layer, ILaid { // → extends:Layer implements:ILaid overrides:ILaid.Lay references:Tile
  public int Width { get; set; } // → overrides:ILaid.Width
  public event Action Cracked;
  partial void Log(); // → references:Tile.Log
  void Crack() { Log(); Cracked(); } // → calls:Tile.Log calls:Tile.Cracked
}
-- Core/Tile.Making.cs --
namespace Core;
public partial class Tile {
  public Tile(int size) : base(size) { } // → calls:Layer.Layer
  public Tile() { } // → references:Layer.Layer
  partial void Log() { }
}
-- Core/Plank.cs --
namespace Core;
public class Plank(int size) : Layer(size), IDisposable { // → extends:Layer calls:Layer.Layer
  public int Width { get; set; }
  public override void Lay() => base.Lay(); // → overrides:Layer.Lay calls:Layer.Lay
  public void Dispose() { }
  public void Sand() { }
  public void Oil() { }
}
public class Slab : ILaid { void ILaid.Lay() { } public int Width => 1; } // → implements:ILaid references:ILaid overrides:ILaid.Lay overrides:ILaid.Width
public record Size(int Long, int Wide);
public class Stack : List<int> { public void Add(Tile tile) { } public void Deconstruct(out int a, out int b) => a = b = 0; }
public class Maybe { public Maybe Select(Func<Tile, int> pick) => this; }
public class CheckedAttribute : Attribute { public int Level { get; set; } }
internal static class Tools {
  internal static Tile Trim(this Tile tile) => tile;
#if !NET8_0_OR_GREATER
  internal static int TrimEntries(this string text) => new Plank(1).Width; // → calls:Plank? references:Plank.Width?
#endif
}
-- Shop/Shop.csproj --
<Project Sdk="Microsoft.NET.Sdk.Web">
  <PropertyGroup><TargetFramework>net8.0</TargetFramework><ImplicitUsings>enable</ImplicitUsings></PropertyGroup>
  <ItemGroup>
    <ProjectReference Include="..\\Core\\Core.csproj" /><Using Include="Core" />
    <PackageReference Include="Microsoft.EntityFrameworkCore.Sqlite" Version="8.0.0" /><PackageReference Include="Absent" Version="1.0" />
  </ItemGroup>
</Project>
-- Shop/Program.cs --
var builder = WebApplication.CreateBuilder(args);
builder.Services.AddScoped<Shop.Till>(); // → references:Till
Greet(); // → calls:Greet
void Greet() { }
-- Shop/Floor.cs --
namespace Shop;
public class Floor {
  [Checked(Level = 1)] // → references:CheckedAttribute references:CheckedAttribute.Level
  void Cover(List<Tile> tiles, Maybe maybe, Size size, dynamic anything) {
    tiles.Where(each => each.Width > 0).First().Trim(); // → references:Tile.Width calls:Tools.Trim
    var widths = from each in tiles select each.Width; // → references:Tile.Width
    var picked = from each in maybe select 1; // → references:Maybe.Select
    tiles.Add(new() { Width = 1 }); // → calls:Tile references:Tile.Width
    var wider = size with { Wide = 2 }; // → references:Size.Wide
    using var plank = new Plank(1); // → calls:Plank references:Plank.Dispose
    var (a, b) = new Stack { tiles[0] }; // → calls:Stack references:Stack.Add references:Stack.Deconstruct
    Action act = plank.Lay; // → references:Plank.Lay
    var name = nameof(plank.Dispose); // → references:Plank.Dispose
    anything.Oil(); // →
    var (length, _) = size; size.ToString(); // →
  }
  public void Finish(Plank plank) => plank.Sand();
}
-- Shop/Till.cs --
using Absent;
using Microsoft.EntityFrameworkCore;
namespace Shop;
public class Store : DbContext { public DbSet<Plank> Planks { get; set; } public void Audit(Clock clock) { } }
public class User { public static User Guest; public string Name { get; set; } }
public static class ClockTools { public static void Wind(this Clock clock) { } public static void Tune(this IServiceCollection all, int size) { } }
public static class BellTools { public static void Wind(this Bell bell) { } }
public class Drawer { public void Put(Coin coin) { } public void Sand() { } }
public class Safe : Drawer { public void Put(Note note) { } public void Lock() { } }
public class Till : Machine {
  Task<Store> Reopen(int hour) => null;
  async Task Ring(Store store, Clock clock, Safe safe, Coin coin, IServiceCollection services) {
    var plank = await store.Planks.FirstAsync(each => each.Width > 0); // → references:Store.Planks references:Plank.Width
    plank.Lay(); // → calls:Plank.Lay
    var late = await store.Planks.FirstAsync(each => clock.IsLate) ?? throw new Exception();
    late.Lay(); // → calls:Plank.Lay
    var other = await Reopen(clock.Next()).ConfigureAwait(false); // → calls:Till.Reopen
    foreach (var each in other.Planks) each.Lay(); // → references:Store.Planks calls:Plank.Lay
    store.Audit(clock.Next()); // → calls:Store.Audit
    clock.Wind(); // → calls:ClockTools.Wind
    clock.Sand(); // →
    safe.Put(coin); // → calls:Drawer.Put
    safe.Put(clock.Next()); // → calls:Safe.Put? calls:Drawer.Put?
    clock.Next().Audit(clock); // →
    services.Tune(options => { }); // →
    var name = User.Name; // →
    var guest = User.Guest; // → references:User references:User.Guest
  }
}
-- Shop/Unseen.cs --
using UnityEngine;
namespace Shop;
public partial class Page { protected override void OnInitialized() { } }
public class Player : MonoBehaviour { private void Update() { } }
public interface IPlugin { }
public class Plugin : IPlugin { }
class Loader { object All() => typeof(IPlugin).Assembly.GetTypes(); }
-- Shop/Careless.cs --
class Careless { void Open(Safe safe) => safe.Lock(); } // →
-- Checks/Shop.Specs/Shop.Specs.csproj --
<Project Sdk="Microsoft.NET.Sdk"><ItemGroup><ProjectReference Include="../../Shop/Shop.csproj" /></ItemGroup></Project>
-- Checks/Shop.Specs/Finishing.cs --
public class Finishing { [Fact] public void Works() => new Shop.Floor().Finish(null); }
-- Checks/Shop.Specs/Sanding.cs --
public class Sanding { [TestCase(1)] public void Works(int size) => new Core.Plank(size).Sand(); }
-- Checks/Shop.Specs/Start.cs --
[SetUpFixture] public class Start { [OneTimeSetUp] public void Up() => Core.Kiln.Fire(); }
-- Checks/Shop.Specs/End.cs --
[TestClass] public class End { [AssemblyCleanup] public static void Down() => Core.Kiln.Cool(); }
-- Core/Kiln.cs --
namespace Core;
public static class Kiln {
  public static void Fire() { }
  public static void Cool() { }
}
-- Checks/Shop.Specs/Sizing.cs --
[TestClass] public class Sizing { [TestMethod] public void Works() => new Core.Size(1, 2); }
`;

testWith("dotnet")("a bare solution has exact edges, honest answers and the right tests", async () => {
  const project = new GitProject(FILES);
  project.commit("First");
  expectMarkedEdges(FILES, await project.graph());
  expect(["Core/mark.txt", "Core/obj"].filter((path) => existsSync(project.path(path)))).toEqual([]);

  const { settled } = await serve(project);
  const relations = (symbol) => settled("relations", { symbol });
  expect((await relations("Plank.Sand")).callers_certain).toBe(true);
  const doubtful = "Plank.Oil Safe.Lock Till User.Name Page.OnInitialized Player.Update Plugin".split(" ");
  for (const symbol of doubtful) expect((await relations(symbol)).callers_certain, symbol).toBe(false);
  for (const symbol of ["Tile.Tile", "Core/Tile.Making.cs#Tile"])
    expect((await relations(symbol)).callers.map(({ id }) => id)).toEqual(["Shop/Floor.cs#Floor.Cover"]);

  const selected = async () => (await project.text("impact", "--tests")).trim().split("\n").sort();
  const tests = (...files) => files.map((file) => `Checks/Shop.Specs/${file}.cs`);
  const kiln = project.read("Core/Kiln.cs");
  for (const step of ["Fire", "Cool"]) {
    project.write({ "Core/Kiln.cs": kiln.replace(`${step}() { }`, `${step}() { return; }`) });
    expect(await selected(), step).toEqual(tests("End", "Finishing", "Sanding", "Sizing", "Start"));
  }
  const plank = project.read("Core/Plank.cs");
  project.write({ "Core/Kiln.cs": kiln, "Core/Plank.cs": plank.replace("Sand() { }", "Sand() { return; }") });
  expect(await selected()).toEqual(tests("Finishing", "Sanding"));
  project.write({ "Core/Plank.cs": plank, "Shop/Shop.csproj": `${project.read("Shop/Shop.csproj")}\n` });
  expect(await selected()).toEqual(tests("Finishing"));
});
