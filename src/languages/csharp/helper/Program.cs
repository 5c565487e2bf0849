// truegraph's helper for C#. It says where each name of a file leads, by the Roslyn assemblies of the user's SDK.
// Its messages are described in compilers/helper-messages.ts. It loads no analyzer and no generator, and emits nothing.
global using System;
global using System.Collections.Generic;
global using System.Linq;
global using Microsoft.CodeAnalysis;
global using Microsoft.CodeAnalysis.CSharp;
global using Microsoft.CodeAnalysis.CSharp.Syntax;
using System.IO;
using System.Runtime.Loader;

static class Program
{
    /// <summary>The one argument is the folder of the compiler's assemblies.</summary>
    static void Main(string[] args)
    {
        AssemblyLoadContext.Default.Resolving += (context, name) =>
        {
            var file = Path.Combine(args[0], name.Name + ".dll");
            return File.Exists(file) ? context.LoadFromAssemblyPath(file) : null;
        };
        Serve();
    }

    static void Serve()
    {
        var host = new Host();
        if (host.Receive() is not { } setup) return;
        var solution = new Solution(host, setup);
        while (host.Receive() is { } message)
        {
            if (message[0] == "files")
                for (var at = 1; at < message.Length; at += 3)
                    solution.Follow(int.Parse(message[at]), message[at + 1], message[at + 2]);
            else
            {
                var sources = solution.Load(message.Skip(1).Select(int.Parse));
                Workers.ForEach(sources, source => host.Send(Read(source, solution)));
            }
        }
    }

    /// <summary>A file that several projects compile may mean something else in each.</summary>
    static string Read(Source source, Solution solution)
    {
        try
        {
            var reading = new Reading(source.Number, solution);
            foreach (var unit in source.Units)
            {
                var model = unit.Compilation.GetSemanticModel(source.TreeFor(unit));
                new Uses(model, unit, reading).Read();
                reading.NoteSyntaxError(model.SyntaxTree);
            }
            return reading.ToJson();
        }
        catch (Exception)
        {
            return $"{{\"file\":{source.Number},\"failed\":1}}";
        }
    }
}
