using System.IO;
using System.Reflection;
using System.Reflection.Metadata;

/// <summary>
/// The compiled assemblies. The compiler searches all that it is given, under each <c>using</c>, for every extension method
/// and every missing name. So of the hundreds, a unit gets those that declare something which it names, and what they need.
/// </summary>
sealed class Libraries
{
    /// <summary>What code uses without writing it, as a query does <c>Select</c>. The empty one is a namespace.</summary>
    static readonly string[] Unwritten = ["", "System", "Object", "Select", "GetAwaiter", "GetEnumerator", "Deconstruct"];

    /// <summary>`Names` are those of its types and extension methods, by namespace.</summary>
    sealed record Library(MetadataReference Reference, string Name, Dictionary<string, List<string>> Names, List<string> Needs)
    {
        public bool IsNamedIn(HashSet<string> written) => Names.Keys.Any(space => written.Contains(space) && Names[space].Exists(written.Contains));
    }

    readonly Dictionary<string, Library?> byPath = new();

    /// <summary>The words of a text, and the framework's namespaces: <c>System.IO.File</c> also gives <c>System.IO</c>.</summary>
    public static HashSet<string> NamesIn(string text)
    {
        var found = new HashSet<string>();
        for (int at = 0, chain = -1; at < text.Length; at++)
        {
            var start = at;
            while (at < text.Length && (char.IsLetterOrDigit(text[at]) || text[at] == '_')) at++;
            if (at > start)
            {
                var word = text[start..at];
                found.Add(word);
                if (chain >= 0) found.Add(text[chain..at]);
                else if (word is "System" or "Microsoft") chain = start;
            }
            if (at < text.Length && text[at] != '.') chain = -1;
        }
        return found;
    }

    /// <summary>`inherited` names those of the units that it refers to, whose members may have their types.</summary>
    public Dictionary<string, MetadataReference> Among(string[] paths, IEnumerable<string> names, IEnumerable<string> inherited)
    {
        var written = names.Concat(Unwritten).ToHashSet();
        var all = paths.Select(At).OfType<Library>().ToList();
        var byName = all.ToLookup(each => each.Name);
        var wanted = new HashSet<string>();
        void Want(string name)
        {
            if (!wanted.Add(name)) return;
            foreach (var needed in byName[name].SelectMany(each => each.Needs)) Want(needed);
        }
        foreach (var name in all.Where(each => each.IsNamedIn(written)).Select(each => each.Name).Concat(inherited)) Want(name);
        return byName.Where(each => wanted.Contains(each.Key)).ToDictionary(each => each.Key, each => each.Last().Reference);
    }

    Library? At(string path) => byPath.TryGetValue(path, out var known) ? known : byPath[path] = Read(path);

    /// <summary>One that cannot be read counts as missing. It is copied, so that a build may replace the file.</summary>
    static Library? Read(string path)
    {
        try
        {
            var reference = MetadataReference.CreateFromFile(path);
            var reader = ((AssemblyMetadata)reference.GetMetadata()).GetModules()[0].GetMetadataReader();
            var needs = new List<string>();
            foreach (var handle in reader.AssemblyReferences) needs.Add(reader.GetString(reader.GetAssemblyReference(handle).Name));
            return new Library(reference, reader.GetString(reader.GetAssemblyDefinition().Name), NamesIn(reader), needs);
        }
        catch (Exception error) when (error is IOException or UnauthorizedAccessException or BadImageFormatException or InvalidOperationException)
        {
            return null;
        }
    }

    static Dictionary<string, List<string>> NamesIn(MetadataReader reader)
    {
        const TypeAttributes Static = TypeAttributes.Abstract | TypeAttributes.Sealed;
        var bySpace = new Dictionary<string, List<string>>();
        foreach (var handle in reader.TypeDefinitions)
        {
            var type = reader.GetTypeDefinition(handle);
            if ((type.Attributes & TypeAttributes.VisibilityMask) != TypeAttributes.Public) continue;
            // Any namespace but the framework's counts as the global one, which is always in scope.
            var space = reader.GetString(type.Namespace);
            if (space.Split('.')[0] is not ("System" or "Microsoft")) space = "";
            if (!bySpace.TryGetValue(space, out var names)) bySpace[space] = names = new();
            var name = reader.GetString(type.Name).Split('`')[0];
            names.Add(name);
            if (name.EndsWith("Attribute", StringComparison.Ordinal)) names.Add(name[..^"Attribute".Length]);
            if ((type.Attributes & Static) != Static) continue;
            // An attribute marks an extension method.
            foreach (var each in type.GetMethods())
                if (reader.GetMethodDefinition(each) is var method && method.GetCustomAttributes().Count > 0) names.Add(reader.GetString(method.Name));
        }
        return bySpace;
    }
}
