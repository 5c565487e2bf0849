using System.Text;

[Flags]
enum Mark { None = 0, Calls = 1, Guess = 2, Direct = 4, HandsOn = 8, Keeps = 16 }

/// <summary>Where a use leads if that is no file.</summary>
enum Elsewhere { Outside = -1, Local = -2, Unknown = -3, Missing = -4 }

/// <summary>The reply about one file.</summary>
sealed class Reading(int file, Solution solution)
{
    readonly StringBuilder uses = new();
    readonly StringBuilder overrides = new();
    int? syntaxErrorAt;

    public void Add(int offset, Mark mark, Elsewhere target) => Append(uses, offset, (int)mark, (int)target, 0);

    public void Add(int offset, Mark mark, Location target) =>
        Append(uses, offset, (int)mark, FileOf(target), target.SourceSpan.Start);

    public void AddOverride(int offset, Location from, Location to) =>
        Append(overrides, offset, FileOf(from), from.SourceSpan.Start, FileOf(to), to.SourceSpan.Start);

    public void NoteSyntaxError(SyntaxTree tree) =>
        syntaxErrorAt ??= tree.GetDiagnostics()
            .FirstOrDefault(each => each.Severity == DiagnosticSeverity.Error)?.Location.SourceSpan.Start;

    public string ToJson() =>
        $"{{\"file\":{file},\"uses\":[{uses}],\"overrides\":[{overrides}]"
        + (syntaxErrorAt is null ? "}" : $",\"syntaxErrorAt\":{syntaxErrorAt}}}");

    int FileOf(Location place) => solution.SourceOf(place.SourceTree!)?.Number ?? (int)Elsewhere.Outside;

    static void Append(StringBuilder list, params int[] numbers)
    {
        foreach (var number in numbers) (list.Length > 0 ? list.Append(',') : list).Append(number);
    }
}
