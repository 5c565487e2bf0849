using System.Collections.Concurrent;
using System.Collections.Immutable;

/// <summary>What is compiled together: a project, the files that are in none, or a stand-in for a package.</summary>
sealed class Unit
{
    /// <summary>How many strings describe one. See <c>engine.ts</c>.</summary>
    public const int Fields = 7;
    static readonly CSharpCompilationOptions Options =
        new(OutputKind.ConsoleApplication, allowUnsafe: true, concurrentBuild: false);

    readonly string name;
    readonly string[] assemblies;
    readonly string preamble;
    readonly Dictionary<Unit, string[]> aliases = new();
    readonly List<Unit> dependents = new();
    readonly HashSet<Source> sources = new();
    readonly ConcurrentDictionary<INamespaceSymbol, ILookup<string, IMethodSymbol>> extensions =
        new(SymbolEqualityComparer.Default);
    /// <summary>It is kept when it is outdated, since the next one takes over its symbols of assemblies.</summary>
    CSharpCompilation? compilation;
    HashSet<string> inactiveNames = new();
    HashSet<string> typeNames = new();
    Dictionary<string, MetadataReference> used = new();

    public Unit(string[] fields, List<Unit> earlier)
    {
        static string[] Lines(string text) => text.Split('\n', StringSplitOptions.RemoveEmptyEntries);
        name = fields[0];
        var version = LanguageVersionFacts.TryParse(fields[1], out var known) ? known : LanguageVersion.Preview;
        ParseOptions = new CSharpParseOptions(version, DocumentationMode.None, preprocessorSymbols: Lines(fields[2]))
            .WithFeatures([new("run-nullable-analysis", "never")]);
        HasOlderFramework = fields[3] != "";
        foreach (var words in Lines(fields[4]).Select(line => line.Split(' '))) aliases[earlier[int.Parse(words[0])]] = words[1..];
        assemblies = Lines(fields[5]);
        preamble = fields[6];
        Seen = [this, .. aliases.Keys];
        foreach (var unit in aliases.Keys) unit.dependents.Add(this);
    }

    public CSharpParseOptions ParseOptions { get; }
    /// <summary>Set if it is built for a framework that lacks some of what it is compiled against here.</summary>
    public bool HasOlderFramework { get; }
    /// <summary>Itself, and all that it refers to at any distance.</summary>
    public Unit[] Seen { get; }
    public bool IsCurrent { get; private set; }
    public IEnumerable<Source> Sources => sources;
    public CSharpCompilation Compilation => compilation ?? throw new InvalidOperationException($"{name} is not loaded");

    public void Add(Source source)
    {
        sources.Add(source);
        Outdate();
    }

    public void Remove(Source source)
    {
        sources.Remove(source);
        Outdate();
    }

    public void Unload()
    {
        Outdate();
        compilation = null;
        extensions.Clear();
    }

    public void Compile(Libraries libraries)
    {
        var trees = sources.OrderBy(source => source.Path, StringComparer.Ordinal).Select(source => source.TreeFor(this)).ToList();
        trees.Add(CSharpSyntaxTree.ParseText(preamble, ParseOptions));
        // No unit is signed, so a friend that is named with its key is named again without.
        var friends = trees.SelectMany(Source.FriendsIn).ToHashSet(StringComparer.OrdinalIgnoreCase);
        var grants = dependents.Where(unit => friends.Contains(unit.name) || friends.Contains(null)).Select(unit =>
            $"[assembly: global::System.Runtime.CompilerServices.InternalsVisibleTo({SymbolDisplay.FormatLiteral(unit.name, true)})]");
        trees.Add(CSharpSyntaxTree.ParseText(string.Concat(grants), ParseOptions));
        var names = sources.SelectMany(source => source.Names).Concat(Libraries.NamesIn(preamble));
        used = libraries.Among(assemblies, names, aliases.Keys.SelectMany(unit => unit.used.Keys));
        var references = used.Values
            .Concat(aliases.Select(each => each.Key.Compilation.ToMetadataReference(ImmutableArray.Create(each.Value))));
        var next = CSharpCompilation.Create(name, trees, references, Options);
        typeNames = next.Assembly.TypeNames.Where(_ => sources.Count > 0).ToHashSet();
        compilation = next;
        inactiveNames = trees.SelectMany(Source.InactiveNamesIn).ToHashSet();
        extensions.Clear();
        IsCurrent = true;
    }

    /// <summary>Whether another configuration declares a type or an extension method of this name.</summary>
    public bool MayDeclare(string word) => Array.Exists(Seen, unit => unit.inactiveNames.Contains(word));

    /// <summary>Whether the sources that it sees have a type of this name, which a file may only lack a <c>using</c> for.</summary>
    public bool SeesType(string word) => MayDeclare(word) || Array.Exists(Seen, unit => unit.typeNames.Contains(word));

    /// <summary>The extension methods that sources declare right in a namespace, by name.</summary>
    public ILookup<string, IMethodSymbol> ExtensionsIn(INamespaceSymbol space) =>
        extensions.GetOrAdd(space, static space => space.ConstituentNamespaces
            .Where(part => part.Locations is [{ IsInSource: true }, ..])
            .SelectMany(part => part.GetTypeMembers())
            .SelectMany(Symbols.ExtensionsOf)
            .ToLookup(method => method.Name));

    void Outdate()
    {
        if (!IsCurrent) return;
        IsCurrent = false;
        foreach (var unit in dependents) unit.IsCurrent = false;
    }
}
