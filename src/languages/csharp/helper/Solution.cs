/// <summary>All files and projects. Only those that a question needs are parsed and compiled.</summary>
sealed class Solution
{
    /// <summary>Past so many characters, all that the present question does not need is dropped.</summary>
    const long MostCharacters = 30_000_000;
    const int FilesAtOnce = 500;

    readonly Host host;
    readonly List<Unit> units = new();
    readonly Dictionary<string, Source> byPath = new();
    readonly Dictionary<int, Source> byNumber = new();
    readonly Libraries libraries = new();

    public Solution(Host host, string[] setup)
    {
        this.host = host;
        for (var at = 1; at < setup.Length; at += Unit.Fields) units.Add(new Unit(setup[at..(at + Unit.Fields)], units));
    }

    /// <summary>Nothing for a tree that stands for a project's settings or for a package.</summary>
    public Source? SourceOf(SyntaxTree tree) => byPath.GetValueOrDefault(tree.FilePath);

    /// <summary>Takes in a new, changed or deleted file, with the numbers of the units that compile it.</summary>
    public void Follow(int number, string path, string unitNumbers)
    {
        if (byNumber.Remove(number, out var before))
        {
            byPath.Remove(path);
            foreach (var unit in before.Units) unit.Remove(before);
        }
        if (unitNumbers == "") return;
        var own = unitNumbers == "-" ? [] : Array.ConvertAll(unitNumbers.Split(','), each => units[int.Parse(each)]);
        var source = new Source(number, path, own);
        byNumber[number] = byPath[path] = source;
        foreach (var unit in source.Units) unit.Add(source);
    }

    /// <summary>Compiles all that these files can see.</summary>
    public List<Source> Load(IEnumerable<int> numbers)
    {
        var asked = numbers.Select(number => byNumber[number]).ToList();
        var needed = asked.SelectMany(source => source.Units).Distinct().SelectMany(unit => unit.Seen).ToHashSet();
        var stale = units.Where(unit => needed.Contains(unit) && !unit.IsCurrent).ToList();
        var unread = stale.SelectMany(unit => unit.Sources).Where(source => source.Text is null).Distinct().ToList();
        if (unread.Count > 0 && byNumber.Values.Sum(source => (long)(source.Text?.Length ?? 0)) > MostCharacters)
            KeepOnly(needed);
        foreach (var batch in unread.Chunk(FilesAtOnce))
        {
            var texts = host.TextsOf(batch.Select(source => source.Number));
            for (var at = 0; at < batch.Length; at++) batch[at].Text = texts[at];
            Workers.ForEach(batch, source => source.TreeFor(source.Units.First(needed.Contains)));
        }
        // A unit comes after those that it refers to.
        foreach (var unit in stale) unit.Compile(libraries);
        return asked;
    }

    void KeepOnly(HashSet<Unit> needed)
    {
        foreach (var unit in units.Where(unit => !needed.Contains(unit))) unit.Unload();
        foreach (var source in byNumber.Values.Where(source => !source.Units.Any(needed.Contains))) source.Unload();
    }
}
