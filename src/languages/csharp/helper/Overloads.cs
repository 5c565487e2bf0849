/// <summary>How well a method takes a call, from worst to best.</summary>
enum Fit
{
    No,
    /// <summary>It depends on what is missing.</summary>
    Maybe,
    /// <summary>It does, but another may do better for a reason that cannot be seen.</summary>
    Loosely,
    Yes,
}

/// <summary>
/// Chooses among methods when a missing type is involved. The compiler then takes any overload or none, since a missing
/// type converts to everything and a class with a missing base to too little.
/// </summary>
sealed class Overloads(SemanticModel model, Unit unit)
{
    sealed record Candidate(IMethodSymbol Method, Fit Receiver, Fit Arguments)
    {
        public Fit Fit => Least(Receiver, Arguments);
        /// <summary>A type's overloads in one file are one symbol of the graph.</summary>
        public string Key => Method.Home() is { } home ? $"{home.SourceTree?.FilePath} {Method.ContainingType.Name}" : "";
    }

    readonly Dictionary<SyntaxNode, List<INamespaceOrTypeSymbol>> imports = new();

    /// <summary>The extension methods in scope that sources declare, whatever they extend.</summary>
    public List<IMethodSymbol> ExtensionsNamed(SimpleNameSyntax name)
    {
        var word = name.Identifier.ValueText;
        return ImportsAt(name)
            .SelectMany(each => each is INamespaceSymbol space
                ? unit.ExtensionsIn(space)[word]
                : Symbols.ExtensionsOf((INamedTypeSymbol)each).Where(method => method.Name == word))
            .Where(method => model.IsAccessible(name.SpanStart, method))
            .ToList();
    }

    public bool HasVagueArgument(InvocationExpressionSyntax call) =>
        call.ArgumentList.Arguments.Any(each =>
            each.Expression is not AnonymousFunctionExpressionSyntax && model.GetTypeInfo(each.Expression).Type?.IsVague() == true);

    /// <summary>Gives nothing if no candidate can be meant. `bound` is the compiler's own choice.</summary>
    public Answer? Choose(
        InvocationExpressionSyntax call, ITypeSymbol? receiver, List<IMethodSymbol> group, List<IMethodSymbol> extensions, ISymbol? bound)
    {
        var arguments = call.ArgumentList.Arguments;
        var own = group.Where(each => each.ReducedFrom is null).Select(each => new Candidate(each, Fit.Yes, FitOf(each, 0, arguments))).ToList();
        var added = receiver is null ? [] : group.Select(each => each.ReducedFrom).OfType<IMethodSymbol>()
            .Where(each => !each.Locations[0].IsInSource).Concat(extensions)
            .Select(each => new Candidate(each, FitOfReceiver(receiver, each.Parameters[0].Type), FitOf(each, 1, arguments)))
            .Where(each => each.Receiver > Fit.No).ToList();
        var fitting = own.Concat(own.Exists(each => each.Fit > Fit.Maybe) ? [] : added).Where(each => each.Fit > Fit.No).ToList();
        if (fitting.Count == 0)
        {
            // The call is wrong, or it is for an overload that a missing package or base has.
            if (own.Find(each => each.Key != "") is { } broken && !(receiver ?? broken.Method.ContainingType).IsOpen()) return Answer.Guess(broken.Method);
            return own.Concat(added).Any(each => each.Key != "") ? Answer.Open : null;
        }
        var top = fitting.MaxBy(each => (int)each.Fit)!.Fit;
        var best = fitting.FindAll(each => each.Fit == top);
        var declared = bound is IMethodSymbol method ? (method.ReducedFrom ?? method).OriginalDefinition : null;
        var agreed = best.Find(each => Symbols.Same(each.Method.OriginalDefinition, declared));
        var chosen = agreed ?? best[0];
        var rivals = (top == Fit.Yes ? best : fitting).FindAll(each => each.Key != chosen.Key);
        var isSure = (rivals.Count == 0 || top == Fit.Yes && agreed is not null) && (chosen.Receiver > Fit.Maybe || chosen.Key == "");
        // The missing base that has this method may well have overloads of it.
        var mayBeOverloaded = top == Fit.Maybe && chosen.Method is { IsOverride: true, OverriddenMethod: null };
        if (isSure && !mayBeOverloaded) return Answer.Sure(chosen.Method);
        return chosen.Key == "" ? Answer.Open : Answer.Guess(best.Where(each => each.Key != "").Select(each => each.Method).ToArray());
    }

    public bool Takes(IMethodSymbol extension, ITypeSymbol receiver, InvocationExpressionSyntax call) =>
        FitOfReceiver(receiver, extension.Parameters[0].Type) > Fit.No && FitOf(extension, 1, call.ArgumentList.Arguments) > Fit.No;

    static Fit Least(Fit a, Fit b) => a < b ? a : b;

    /// <summary>`skipped` is 1 if the receiver is the first argument.</summary>
    Fit FitOf(IMethodSymbol method, int skipped, SeparatedSyntaxList<ArgumentSyntax> arguments)
    {
        var parameters = method.Parameters.Skip(skipped).ToList();
        var required = parameters.FindAll(each => !each.IsOptional && !each.IsParams);
        var fit = Fit.Yes;
        for (var at = 0; at < arguments.Count; at++)
        {
            var parameter = arguments[at].NameColon is { } label
                ? parameters.Find(each => each.Name == label.Name.Identifier.ValueText)
                : at < parameters.Count ? parameters[at] : parameters.FindLast(each => each.IsParams);
            if (parameter is null) return Fit.No;
            required.Remove(parameter);
            fit = Least(fit, parameter.IsParams ? Fit.Maybe : FitOfArgument(arguments[at].Expression, parameter.Type));
        }
        return required.Count > 0 ? Fit.No : fit;
    }

    Fit FitOfArgument(ExpressionSyntax argument, ITypeSymbol wanted)
    {
        if (argument is AnonymousFunctionExpressionSyntax) return FitOfLambda(argument, wanted);
        if (model.GetTypeInfo(argument).Type is not { } type) return Fit.Maybe;
        if (type.IsVague() || wanted.Holds(each => each.TypeKind is TypeKind.Error or TypeKind.TypeParameter))
        {
            var fit = FitOfReceiver(type, wanted);
            // Only an argument can be converted by an operator, which a missing type may have.
            var mayConvert = type.TypeKind == TypeKind.Error || wanted.TypeKind == TypeKind.Error
                || type.GetMembers("op_Implicit").Length + wanted.GetMembers("op_Implicit").Length > 0;
            return fit == Fit.No && mayConvert ? Fit.Maybe : fit;
        }
        return model.ClassifyConversion(argument, wanted).IsImplicit ? Fit.Yes : Fit.No;
    }

    static Fit FitOfLambda(ExpressionSyntax lambda, ITypeSymbol wanted)
    {
        if (wanted is INamedTypeSymbol { Name: "Expression", TypeArguments: [var inner] }) wanted = inner;
        if (wanted is not INamedTypeSymbol { DelegateInvokeMethod: { } invoke })
            return wanted.TypeKind is TypeKind.Error or TypeKind.TypeParameter
                || wanted.Name is "Object" or "Delegate" or "Expression" or "LambdaExpression" ? Fit.Maybe : Fit.No;
        var count = lambda switch
        {
            SimpleLambdaExpressionSyntax => 1,
            ParenthesizedLambdaExpressionSyntax listed => listed.ParameterList.Parameters.Count,
            _ => invoke.Parameters.Length,
        };
        return count == invoke.Parameters.Length ? Fit.Maybe : Fit.No;
    }

    Fit FitOfReceiver(ITypeSymbol type, ITypeSymbol wanted)
    {
        if (type.IsLost() || wanted.IsLost()) return Fit.Maybe;
        if (wanted is INamedTypeSymbol { OriginalDefinition.SpecialType: SpecialType.System_Nullable_T } nullable && !type.IsLike(wanted))
            return FitOfReceiver(type, nullable.TypeArguments[0]);
        if (wanted is ITypeParameterSymbol parameter && !Symbols.Same(type, wanted))
            return parameter.ConstraintTypes.Where(each => each is not ITypeParameterSymbol)
                .Aggregate(type.IsVague() ? Fit.Loosely : Fit.Yes, (fit, bound) => Least(fit, FitOfReceiver(type, bound)));
        if (wanted.SpecialType == SpecialType.System_Object) return type.IsVague() ? Fit.Loosely : Fit.Yes;
        var fits = type.Lineage().Where(each => each.IsLike(wanted)).Select(each => FitOfTypeArguments(each, wanted)).ToList();
        if (fits.Count > 0) return fits.Max();
        if (!type.IsVague() && !wanted.IsVague() && model.Compilation.ClassifyCommonConversion(type, wanted).IsImplicit) return Fit.Yes;
        // What is missing cannot derive from a type of the repository.
        return type.IsOpen() && !wanted.IsOurs() && !(wanted.IsSealed && wanted.TypeKind != TypeKind.Error) ? Fit.Maybe : Fit.No;
    }

    Fit FitOfTypeArguments(ITypeSymbol type, ITypeSymbol wanted)
    {
        static IEnumerable<ITypeSymbol> PartsOf(ITypeSymbol each) =>
            each is IArrayTypeSymbol array ? [array.ElementType] : (each as INamedTypeSymbol)?.TypeArguments.ToList() ?? [];
        // Variance may run either way.
        return PartsOf(type).Zip(PartsOf(wanted), (part, other) =>
                part.IsLike(other) ? FitOfTypeArguments(part, other)
                : other is ITypeParameterSymbol ? part.IsLost() ? Fit.Loosely : Fit.Yes
                : FitOfReceiver(part, other) > Fit.No || other.Lineage().Any(part.IsLike) ? Fit.Maybe : Fit.No)
            .Aggregate(Fit.Yes, Least);
    }

    List<INamespaceOrTypeSymbol> ImportsAt(SyntaxNode node)
    {
        var scope = node.FirstAncestorOrSelf<BaseNamespaceDeclarationSyntax>();
        var key = scope ?? node.SyntaxTree.GetRoot();
        if (imports.TryGetValue(key, out var known)) return known;
        var all = model.GetImportScopes(node.SpanStart).SelectMany(each => each.Imports).Select(each => each.NamespaceOrType).ToList();
        var around = scope is null ? null : model.GetDeclaredSymbol(scope) as INamespaceSymbol;
        for (; around is { IsGlobalNamespace: false }; around = around.ContainingNamespace)
            all.Add(model.Compilation.GetCompilationNamespace(around) ?? around);
        all.Add(model.Compilation.GlobalNamespace);
        return imports[key] = all.Where(each => each is INamespaceSymbol or INamedTypeSymbol)
            .Distinct<INamespaceOrTypeSymbol>(SymbolEqualityComparer.Default).ToList();
    }
}
