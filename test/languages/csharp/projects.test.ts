// Which files a project compiles, with what, and what it sees.
import { cpSync, readdirSync, realpathSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { holds } from "../../../src/languages/csharp/build/conditions.js";
import { pathOfEngine, projectFor, testWith } from "../../support/engines.js";
import { expectMarkedEdges } from "./marked-edges.js";

const FILES = `-- Directory.Build.props --
<Project><Import Project="eng\\Common.props" /><PropertyGroup><ImplicitUsings>enable</ImplicitUsings></PropertyGroup></Project>
-- Directory.Packages.props --
<Project><ItemGroup><PackageVersion Include="Compilers" Version="2.0.0" /></ItemGroup></Project>
-- eng/Common.props --
<Project><PropertyGroup><Shared>$(MSBuildThisFileDirectory)../Shared</Shared></PropertyGroup></Project>
-- src/Directory.Build.props --
<Project>
  <Import Project="$([MSBuild]::GetPathOfFileAbove('Directory.Build.props', '$(MSBuildThisFileDirectory)../'))" />
  <PropertyGroup Condition="$(MSBuildProjectName.EndsWith('App')) and '$(Configuration)' != 'Release'"><DefineConstants>APP</DefineConstants></PropertyGroup>
</Project>
-- Shared/Shared.projitems --
<Project><ItemGroup><Compile Include="$(MSBuildThisFileDirectory)Start.cs" /></ItemGroup></Project>
-- Shared/Start.cs --
class Start { void Run() => Platform.Boot(); } // → references:Platform calls:Platform.Boot
-- src/Base/Base.csproj --
<Project Sdk="Microsoft.NET.Sdk">
  <PropertyGroup><TargetFramework>netstandard2.0</TargetFramework></PropertyGroup>
  <ItemGroup><Compile Remove="Old/**" /><InternalsVisibleTo Include="App" Key="0024" /></ItemGroup>
</Project>
-- src/Base/Gear.cs --
public interface ITurns { void Turn(); }
public class Gear { public void Turn() { } internal void Oil() { } }
static class Polyfills {
  public static bool Contains(this string text, char letter) => true;
  static bool Check() => "a".Contains('a'); // → calls:Polyfills.Contains?
}
-- src/Base/Old/Rusty.cs --
class Rusty : ITurns { public void Turn() => new Gear().Turn(); } // → implements:ITurns? overrides:ITurns.Turn? calls:Gear? calls:Gear.Turn?
-- src/Legacy/Legacy.csproj --
\uFEFF<?xml version="1.0" encoding="utf-8"?>\r
<Project ToolsVersion="15.0" xmlns="http://schemas.microsoft.com/developer/msbuild/2003">\r
  <ItemGroup><Compile Include="inner\\platform.cs" /><ProjectReference Include="$(SolutionDir)Base\\Base.csproj" /></ItemGroup>\r
  <Import Project="$(Shared)\\Shared.projitems" Label="Shared" />\r
</Project>
-- src/Legacy/Inner/Platform.cs --
class Platform { public static void Boot() => new Gear().Oil(); } // → calls:Gear
-- src/App/App.csproj --
<Project Sdk="Microsoft.NET.Sdk">
  <PropertyGroup><TargetFramework>net8.0</TargetFramework></PropertyGroup>
  <ItemGroup>
    <ProjectReference Include="../Legacy/Legacy.csproj" /><PackageReference Include="Compilers" />
    <Compile Include="$(Shared)/*.cs" Link="%(Filename).cs" /><Using Include="Gear" Alias="Wheel" />
  </ItemGroup>
</Project>
-- src/App/Platform.cs --
class Platform {
  public static void Boot() => new List<Wheel>()[0].Oil(); // → references:Gear calls:Gear.Oil
  void Unwrap(Microsoft.CodeAnalysis.Optional<Gear> gear) =>
#if APP
    gear.Value.Turn(); // → calls:Gear.Turn
#endif
}
-- Listed/Listed.csproj --
<Project><ItemGroup><Compile Include="Cog.cs" /></ItemGroup></Project>
-- Listed/packages.config --
<packages><package id="Inner" version="1.0.0" /></packages>
-- Listed/Cog.cs --
class Cog { void Mesh(Microsoft.CodeAnalysis.Optional<Cog> cog) => cog.Value.Mesh(cog); } // → references:Cog calls:Cog.Mesh
-- Restored/Restored.csproj --
<Project Sdk="Microsoft.NET.Sdk">
  <PropertyGroup><TargetFramework>net10.0</TargetFramework></PropertyGroup>
  <ItemGroup><ProjectReference Include="../src/Base/Base.csproj" Aliases="metal" /></ItemGroup>
</Project>
-- Restored/Belt.cs --
extern alias metal;
class Belt {
  void Pull(Microsoft.CodeAnalysis.Optional<metal::Gear> gear) =>
    gear.Value.Turn(); // → calls:Gear.Turn
  void Tighten() => this.Stretch(this.Slack); // → calls:Belts.Stretch references:Belts.Slack
}
static class Belts {
  extension(Belt belt) {
    public int Slack => 1;
    public void Stretch(int length) { }
  }
}
-- Broken/Broken.csproj --
<Project Sdk="Microsoft.NET.Sdk">
  <ItemGroup>
</Project>
-- Broken/User.cs --
class User { void Use(List<Gear> gears) => gears[0].Turn(); } // → references:Gear calls:Gear.Turn
-- Assets/Player.cs --
class Player : UnityEngine.MonoBehaviour { void Jump() => GetComponent<Player>().Jump(); } // → references:Player calls:Player.Jump
`;
const LIBRARY = "lib/net6.0/Microsoft.CodeAnalysis.dll";

testWith("dotnet")("project files are read as data, and packages come from the user's cache", async () => {
  const project = projectFor("dotnet", FILES);
  const sdks = join(dirname(realpathSync(pathOfEngine("dotnet"))), "sdk");
  const assembly = join(sdks, readdirSync(sdks)[0], "Roslyn/bincore/Microsoft.CodeAnalysis.dll");
  project.env.NUGET_PACKAGES = join(project.scratch, "packages");
  project.write({
    "Restored/obj/project.assets.json": JSON.stringify({
      targets: { "net10.0": { "Inner/1.0.0": { type: "package", compile: { [LIBRARY]: {} } } } },
      libraries: { "Inner/1.0.0": { path: "inner/1.0.0" } },
      packageFolders: { [project.env.NUGET_PACKAGES]: {} },
    }),
    "../packages/compilers/2.0.0/.nupkg.metadata": "{}",
    "../packages/compilers/2.0.0/compilers.nuspec": `<package><metadata><dependencies>
      <group targetFramework=".NETStandard2.0"><dependency id="Inner" version="[1.0.0, )" /></group></dependencies></metadata></package>`,
    "../packages/inner/1.0.0/.nupkg.metadata": "{}",
    "../packages/inner/1.0.0/lib/net6.0/Damaged.dll": "no assembly",
  });
  cpSync(assembly, join(project.env.NUGET_PACKAGES, "inner/1.0.0", LIBRARY));
  const rows = await project.graph();
  expectMarkedEdges(FILES, rows);
  expect(
    rows.filter(({ kind, from }) => kind === "calls" && from === "Shared/Start.cs#Start.Run").map(({ to }) => to),
  ).toEqual(["src/App/Platform.cs#Platform.Boot", "src/Legacy/Inner/Platform.cs#Platform.Boot"]);
  expect(await project.text("status")).toMatch(/Broken\/Broken\.csproj:3: .*its settings are not used/);
});

test.each([
  ["'$(Name)|$(Unset)' == 'SHOP|'", true],
  ["!('$(Name)' == 'Shop' Or Exists('a')) ", false],
  ["$([MSBuild]::IsTargetFrameworkCompatible('net8.0-ios', 'netstandard2.1')) AND 2 >= 1.5", true],
  ["'$(Name.Replace('op', 'ip'))' != 'Ship'", false],
  ["$([System.IO.File]::ReadAllText('a')) == ''", undefined],
  ["Exists('a') and '$(Unset)' != ''", false],
  ["('$(Name' ==", undefined],
])("the condition %s is %s", (condition, truth) => {
  const context = { property: (name) => (name === "Name" ? "Shop" : ""), exists: () => undefined };
  expect(holds(condition, context)).toBe(truth);
});
