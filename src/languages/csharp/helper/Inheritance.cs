/// <summary>Reports which members override or implement which, and which declarations are parts of one.</summary>
sealed class Inheritance(SemanticModel model, Reading reading)
{
    public void Report(SyntaxNode node)
    {
        if (node is not TypeDeclarationSyntax declaration || model.GetDeclaredSymbol(declaration) is not { } type) return;
        bool IsHere(Location place) => place.SourceTree == node.SyntaxTree && node.Span.Contains(place.SourceSpan);
        var isPartial = declaration.Modifiers.Any(SyntaxKind.PartialKeyword);
        if (isPartial && !type.IsDuplicate()) LinkParts(declaration.Identifier.GetLocation(), type.Home(), type.Locations);
        foreach (var method in declaration.Members.OfType<MethodDeclarationSyntax>().Where(each => each.Modifiers.Any(SyntaxKind.PartialKeyword)))
            if (model.GetDeclaredSymbol(method) is { } part)
                LinkParts(part.Locations[0], part.Home(), (part.PartialDefinitionPart ?? part).Locations);
        if (!type.Lineage().Skip(1).Any(Symbols.IsOurs)) return;

        foreach (var member in type.GetMembers().Where(each => each.IsOverride && IsListed(each)))
            if (member.Home() is { } home && IsHere(home)) Link(home.SourceSpan.Start, member, Overridden(member));
        foreach (var contract in type.AllInterfaces.Where(Symbols.IsOurs))
            foreach (var promised in contract.GetMembers().Where(each => IsListed(each) && (each.IsAbstract || each.IsVirtual)))
            {
                var member = Implementation(type, promised);
                if (member?.Home() is not { } home || !IsListed(member)) continue;
                if (Symbols.Same(member.ContainingType, type))
                {
                    if (IsHere(home)) Link(home.SourceSpan.Start, member, promised);
                }
                // A method that a class inherits may serve an interface that its base knows nothing of.
                else if (declaration.BaseList is not null && !member.ContainingType.Lineage().Contains(contract, SymbolEqualityComparer.Default))
                    Link(declaration.Identifier.SpanStart, member, promised);
            }
    }

    /// <summary>The main part refers to each other one, and each of those to it.</summary>
    void LinkParts(Location own, Location? main, IEnumerable<Location> all)
    {
        if (main is null) return;
        foreach (var other in own == main ? all : [main])
            if (other != own && other.IsInSource) reading.Add(own.SourceSpan.Start, Mark.Keeps, other);
    }

    void Link(int offset, ISymbol member, ISymbol? above)
    {
        if (member.Home() is { } from && above?.Home() is { } to) reading.AddOverride(offset, from, to);
    }

    /// <summary>Accessors, operators and indexers have no symbol in the graph.</summary>
    static bool IsListed(ISymbol member) => !member.IsImplicitlyDeclared && member
        is IMethodSymbol { MethodKind: MethodKind.Ordinary or MethodKind.ExplicitInterfaceImplementation }
        or IPropertySymbol { IsIndexer: false } or IEventSymbol;

    public static ISymbol? Overridden(ISymbol member)
    {
        ISymbol? found = member switch
        {
            IMethodSymbol method => method.OverriddenMethod,
            IPropertySymbol property => property.OverriddenProperty,
            _ => ((IEventSymbol)member).OverriddenEvent,
        };
        return found ?? Namesake(member.ContainingType.BaseType, member);
    }

    static ISymbol? Implementation(INamedTypeSymbol type, ISymbol promised) =>
        type.FindImplementationForInterfaceMember(promised) ?? (type.TypeKind == TypeKind.Interface ? null : Namesake(type, promised));

    /// <summary>Signatures with missing types do not always match, so the name and the number of parameters must do.</summary>
    static ISymbol? Namesake(INamedTypeSymbol? type, ISymbol member)
    {
        static int? CountOf(ISymbol each) => (each as IMethodSymbol)?.Parameters.Length;
        return type is null ? null
            : type.GetMembers().FirstOrDefault(each => each.Name.Split('.')[^1] == member.Name && each.Kind == member.Kind && CountOf(each) == CountOf(member))
            ?? Namesake(type.BaseType, member);
    }
}
