using System.IO;

/// <summary>
/// The compiled assemblies. The compiler searches all that it is given, under each <c>using</c>, for every name that
/// is missing. So of the framework's hundreds, a unit gets those whose namespaces it can name, and what they need.
/// </summary>
sealed class Libraries
{
    static readonly string[] FrameworkRoots = ["System", "Microsoft"];

    sealed class Library(MetadataReference reference, string name, HashSet<string> namespaces, List<string> needs)
    {
        public MetadataReference Reference => reference;
        public string Name => name;
        public List<string> Needs => needs;

        public bool IsWantedFor(HashSet<string> written) => namespaces.Overlaps(written);
    }

    readonly Dictionary<string, Library?> byPath = new();

    /// <summary>The framework's names in a text: <c>System.IO.File</c> gives itself and <c>System.IO</c>.</summary>
    public static HashSet<string> NamespacesIn(string text)
    {
        var found = new HashSet<string>();
        foreach (var root in FrameworkRoots)
            for (var start = 0; (start = text.IndexOf(root + ".", start, StringComparison.Ordinal)) >= 0; start++)
                for (var end = start + root.Length; end < text.Length && text[end] == '.';)
                {
                    do end++; while (end < text.Length && char.IsLetterOrDigit(text[end]));
                    found.Add(text[start..end]);
                }
        return found;
    }

    public IEnumerable<MetadataReference> Among(string[] paths, IEnumerable<string> namespaces)
    {
        var written = namespaces.Concat(FrameworkRoots).Append("").ToHashSet();
        var all = paths.Select(At).OfType<Library>().ToList();
        var byName = all.ToLookup(each => each.Name);
        var wanted = new HashSet<Library>();
        void Want(Library library)
        {
            if (!wanted.Add(library)) return;
            foreach (var needed in library.Needs.SelectMany(name => byName[name])) Want(needed);
        }
        foreach (var library in all.Where(each => each.IsWantedFor(written))) Want(library);
        return all.Where(wanted.Contains).Select(each => each.Reference);
    }

    Library? At(string path) => byPath.TryGetValue(path, out var known) ? known : byPath[path] = Read(path);

    /// <summary>One that cannot be read counts as missing. It is copied, so that a build may replace the file.</summary>
    static Library? Read(string path)
    {
        try
        {
            var reference = MetadataReference.CreateFromFile(path);
            var reader = ((AssemblyMetadata)reference.GetMetadata()).GetModules()[0].GetMetadataReader();
            var (namespaces, needs) = (new HashSet<string>(), new List<string>());
            foreach (var handle in reader.TypeDefinitions)
            {
                var type = reader.GetTypeDefinition(handle);
                if ((type.Attributes & System.Reflection.TypeAttributes.VisibilityMask) != System.Reflection.TypeAttributes.Public) continue;
                // Any other namespace counts as the global one, which is always wanted.
                var space = reader.GetString(type.Namespace);
                namespaces.Add(FrameworkRoots.Contains(space.Split('.')[0]) ? space : "");
            }
            foreach (var handle in reader.AssemblyReferences) needs.Add(reader.GetString(reader.GetAssemblyReference(handle).Name));
            return new Library(reference, reader.GetString(reader.GetAssemblyDefinition().Name), namespaces, needs);
        }
        catch (Exception error) when (error is IOException or UnauthorizedAccessException or BadImageFormatException or InvalidOperationException)
        {
            return null;
        }
    }
}
