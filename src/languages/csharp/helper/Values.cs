/// <summary>
/// The types of values. The compiler gives <c>await Load(id)</c> none if that of <c>id</c> is missing, and so none to all
/// that follows from it. Declarations tell those types all the same.
/// </summary>
sealed class Values(SemanticModel model)
{
    /// <summary>For the names that come earlier in the text.</summary>
    public Dictionary<SimpleNameSyntax, Answer> Answers { get; } = new();

    public static SimpleNameSyntax? LastNameOf(ExpressionSyntax value) =>
        (value as MemberAccessExpressionSyntax)?.Name ?? (value as MemberBindingExpressionSyntax)?.Name ?? value as SimpleNameSyntax;

    public ITypeSymbol? TypeOf(ExpressionSyntax value)
    {
        var type = CompiledTypeOf(value);
        return type?.IsLost() == true && DeclaredTypeOf(value) is { OriginalDefinition.SpecialType: not SpecialType.System_Nullable_T } declared
            ? declared : type;
    }

    /// <summary>The members of this name, if the receiver has a type that the compiler does not know of.</summary>
    public ISymbol[] RecoveredMembers(SimpleNameSyntax name, ExpressionSyntax? receiver)
    {
        if (receiver is null || CompiledTypeOf(receiver)?.IsLost() != true) return [];
        if (TypeOf(receiver) is not INamedTypeSymbol { TypeKind: not TypeKind.Error } type) return [];
        var all = model.LookupSymbols(name.SpanStart, type, name.Identifier.ValueText, includeReducedExtensionMethods: true);
        return [.. all.Where(each => !all.Any(other => other.IsOverride && Symbols.Same(Inheritance.Overridden(other), each)))];
    }

    /// <summary>The expression from which a local that is declared with <c>var</c> has its type.</summary>
    public ExpressionSyntax? SourceOfLocal(SimpleNameSyntax name) =>
        Answers.GetValueOrDefault(name) != Answer.Local ? null
        : (model.GetSymbolInfo(name).Symbol as ILocalSymbol)?.DeclaringSyntaxReferences.FirstOrDefault()?.GetSyntax() switch
        {
            VariableDeclaratorSyntax { Parent: VariableDeclarationSyntax { Type.IsVar: true } } each
                when each.Span.End <= name.SpanStart => each.Initializer?.Value,
            ForEachStatementSyntax { Type.IsVar: true } loop when loop.Expression.Span.End <= name.SpanStart => loop.Expression,
            _ => null,
        };

    ITypeSymbol? CompiledTypeOf(ExpressionSyntax value)
    {
        var type = model.GetTypeInfo(value).Type;
        // A name that is not found comes back as a type of that name, though it may be a member that a generator adds.
        return type is IErrorTypeSymbol && LastNameOf(value) is { } last && model.GetSymbolInfo(last).Symbol is null or IErrorTypeSymbol
            ? model.Compilation.DynamicType : type;
    }

    ITypeSymbol? DeclaredTypeOf(ExpressionSyntax value) => value switch
    {
        ParenthesizedExpressionSyntax inner => TypeOf(inner.Expression),
        PostfixUnaryExpressionSyntax inner => TypeOf(inner.Operand),
        BinaryExpressionSyntax { RawKind: (int)SyntaxKind.CoalesceExpression, Right: ThrowExpressionSyntax } guarded => TypeOf(guarded.Left),
        AwaitExpressionSyntax awaited => ArgumentOf(TypeOf(awaited.Expression), "Task", "ValueTask", "ConfiguredTaskAwaitable"),
        // Overloads in one file are one answer, and may return different types.
        InvocationExpressionSyntax call => TargetOf(call.Expression) is IMethodSymbol { IsGenericMethod: false } method
            && method.ContainingType.GetMembers(method.Name).Length == 1 ? method.ReturnType : null,
        SimpleNameSyntax name when SourceOfLocal(name) is { } source =>
            source.Parent is ForEachStatementSyntax ? ArgumentOf(TypeOf(source), "IEnumerable") : TypeOf(source),
        _ => (TargetOf(value) as IPropertySymbol)?.Type ?? (TargetOf(value) as IFieldSymbol)?.Type,
    };

    ISymbol? TargetOf(ExpressionSyntax value) =>
        LastNameOf(value) is { } name && Answers.GetValueOrDefault(name) is { IsGuess: false, Targets: [var target] } ? target : null;

    /// <summary>The <c>Cart</c> of a type that is a <c>Task&lt;Cart&gt;</c>, or derives from one.</summary>
    static ITypeSymbol? ArgumentOf(ITypeSymbol? type, params string[] generics) =>
        type?.Lineage().OfType<INamedTypeSymbol>()
            .FirstOrDefault(each => each.Arity == 1 && generics.Contains(each.Name) && !each.IsOurs())?.TypeArguments[0];
}
