using System.Text.RegularExpressions;

/// <summary>One version of a file.</summary>
sealed class Source(int number, string path, Unit[] units)
{
    readonly Dictionary<string, SyntaxTree> trees = new();
    HashSet<string>? names;

    public int Number => number;
    public string Path => path;
    public Unit[] Units => units;
    public string? Text { get; set; }
    public HashSet<string> Names => names ??= Libraries.NamesIn(Text!);

    /// <summary>Units share a tree unless their settings make it another.</summary>
    public SyntaxTree TreeFor(Unit unit)
    {
        var (options, text) = (unit.ParseOptions, Text ?? throw new InvalidOperationException($"{path} is not loaded"));
        var key = options.LanguageVersion + (text.Contains('#') ? string.Join(' ', options.PreprocessorSymbolNames) : "");
        lock (trees)
            return trees.TryGetValue(key, out var tree) ? tree : trees[key] = CSharpSyntaxTree.ParseText(text, options, path);
    }

    public void Unload()
    {
        Text = null;
        names = null;
        trees.Clear();
    }

    /// <summary>The types and extension methods in the branches of <c>#if</c> that are off.</summary>
    public static IEnumerable<string> InactiveNamesIn(SyntaxTree tree)
    {
        var root = tree.GetCompilationUnitRoot();
        if (root.GetFirstDirective(each => each is BranchingDirectiveTriviaSyntax { BranchTaken: false }) is null) return [];
        return root.DescendantTrivia(node => node.ContainsDirectives)
            .Where(trivia => trivia.IsKind(SyntaxKind.DisabledTextTrivia))
            .SelectMany(trivia => Declared.Name.Matches(trivia.ToString()))
            .Select(match => match.Groups["name"].Value);
    }

    /// <summary>The assemblies that its <c>InternalsVisibleTo</c> attributes name. One that a constant names may be any.</summary>
    public static IEnumerable<string?> FriendsIn(SyntaxTree tree) =>
        tree.GetCompilationUnitRoot().AttributeLists
            .SelectMany(list => list.Attributes)
            .Where(attribute => attribute.Name.ToString().Contains("InternalsVisibleTo"))
            .Select(attribute => attribute.ArgumentList?.ToString().Split('"', ',') is ["(" or "(@" or "($", var name, ..]
                && !name.Contains('{') ? name.Trim() : null);

    /// <summary>Apart, so that most projects never load regular expressions.</summary>
    static class Declared
    {
        public static readonly Regex Name =
            new(@"\b(class|struct|interface|enum|record) +(?<name>\w+)|\b(?<name>\w+)(<[^()\n]*>)?\(\s*(\[.*?\]\s*)?this\s");
    }
}
