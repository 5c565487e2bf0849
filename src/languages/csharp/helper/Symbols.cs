/// <summary>What can be said of symbols when some types are missing.</summary>
static class Symbols
{
    public static bool Same(ISymbol? a, ISymbol? b) => SymbolEqualityComparer.Default.Equals(a, b);

    /// <summary>Whether a file of the repository declares it. A stand-in's tree has no path.</summary>
    public static bool IsOurs(this ISymbol symbol) => symbol.Locations is [{ SourceTree.FilePath: not "" }, ..];

    public static bool IsStandIn(this ISymbol symbol) => symbol.Locations is [{ SourceTree.FilePath: "" }, ..];

    /// <summary>A type whose name is written, and which nothing declares.</summary>
    public static bool IsMissing(this ITypeSymbol type) => type.TypeKind == TypeKind.Error && !type.IsLost();

    /// <summary>The type of a value that could be anything.</summary>
    public static bool IsLost(this ITypeSymbol type) =>
        type.TypeKind == TypeKind.Dynamic
        || type is IErrorTypeSymbol error && (error.Name is "" or "?" or "var" || error.CandidateSymbols.Any(IsOurs));

    /// <summary>Whether it may have bases and members that cannot be seen.</summary>
    public static bool IsOpen(this ITypeSymbol type) =>
        type.SpecialType == SpecialType.None
        && type.Lineage().Any(each => each.TypeKind is TypeKind.Error or TypeKind.Dynamic || each.IsStandIn());

    /// <summary>Whether it is open, or is made of a type that is, as <c>List&lt;Missing&gt;</c> is.</summary>
    public static bool IsVague(this ITypeSymbol type) => type.Holds(IsOpen);

    public static bool Holds(this ITypeSymbol type, Func<ITypeSymbol, bool> test) =>
        test(type) || type switch
        {
            IArrayTypeSymbol array => array.ElementType.Holds(test),
            INamedTypeSymbol named => named.TypeArguments.Any(each => each.Holds(test)),
            _ => false,
        };

    /// <summary>A type, its base classes and its interfaces.</summary>
    public static IEnumerable<ITypeSymbol> Lineage(this ITypeSymbol type)
    {
        for (var each = type; each is not null; each = each.BaseType) yield return each;
        foreach (var each in type.AllInterfaces) yield return each;
        if (type is ITypeParameterSymbol parameter)
            foreach (var each in parameter.ConstraintTypes.SelectMany(Lineage)) yield return each;
    }

    /// <summary>Whether they are one type but for their type arguments. Missing types go by their names.</summary>
    public static bool IsLike(this ITypeSymbol a, ITypeSymbol b) =>
        a.IsMissing() && b.IsMissing()
            ? a.MetadataName == b.MetadataName
            : a is IArrayTypeSymbol && b is IArrayTypeSymbol || Same(a.OriginalDefinition, b.OriginalDefinition);

    public static bool IsPartial(this SyntaxReference declaration) =>
        declaration.GetSyntax() is MemberDeclarationSyntax member && member.Modifiers.Any(SyntaxKind.PartialKeyword);

    /// <summary>Whether several files declare it without <c>partial</c>, as they do if they are not built together.</summary>
    public static bool IsDuplicate(this INamedTypeSymbol type) =>
        type.Locations.Length > 1 && type.IsOurs() && !type.DeclaringSyntaxReferences.All(IsPartial);

    public static IEnumerable<IMethodSymbol> ExtensionsOf(INamedTypeSymbol type) =>
        type.MightContainExtensionMethods ? type.GetMembers().OfType<IMethodSymbol>().Where(each => each.IsExtensionMethod) : [];

    /// <summary>The place that stands for it: a partial method's body, and of a type's parts the one named for it.</summary>
    public static Location? Home(this ISymbol symbol)
    {
        if (!symbol.IsOurs()) return null;
        if (symbol is IMethodSymbol method)
        {
            var declared = (method.ReducedFrom ?? method).OriginalDefinition;
            return (declared.PartialImplementationPart ?? declared).Locations[0];
        }
        var places = symbol.Locations;
        if (places.Length == 1) return places[0];
        return places.FirstOrDefault(each => System.IO.Path.GetFileName(each.SourceTree?.FilePath) == symbol.Name + ".cs") ?? places[0];
    }
}
