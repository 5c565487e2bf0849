import { test } from "vitest";
import * as oracle from "../../bench/oracle/csharp/expected-calls.js";
import { expectMarkedTargets, lacksEngine, writeProject } from "./marked-project.js";

test.skipIf(lacksEngine(oracle))("the C# oracle has a project's usings and constants", () => {
  const project = `
    -- Mill.csproj --
    <Project Sdk="Microsoft.NET.Sdk">
      <PropertyGroup><TargetFramework>net8.0</TargetFramework><ImplicitUsings>enable</ImplicitUsings></PropertyGroup>
    </Project>
    -- Stone.cs --
    class Stone {
      void Turn(List<Stone> all, Action done) {
    #if NET8_0_OR_GREATER
        all.First().Turn([], done); // Stone.cs:2 Turn
    #endif
        all.Add(new()); // Stone.cs:1 Stone
        done();
      }
    }`;
  expectMarkedTargets(project, oracle.findExpectedCalls(writeProject(project)));
});
