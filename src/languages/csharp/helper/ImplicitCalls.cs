/// <summary>
/// The calls that no name stands for. Each is reported where no other use starts, as at a keyword or a sign. Those that are
/// written, as <c>new()</c> and <c>base(size)</c> are, count as calls, and the rest as references.
/// </summary>
sealed class ImplicitCalls(SemanticModel model)
{
    public delegate void Found(int offset, ISymbol? target, Mark mark = Mark.None);

    public void Find(SyntaxNode node, Found found)
    {
        switch (node)
        {
            case ImplicitObjectCreationExpressionSyntax creation:
                found(creation.SpanStart, Constructed(model.GetTypeInfo(creation)), Mark.Calls);
                break;
            case ConstructorInitializerSyntax initializer:
                FindConstructor(initializer.ThisOrBaseKeyword.SpanStart, model.GetSymbolInfo(initializer), found);
                break;
            case PrimaryConstructorBaseTypeSyntax primary:
                FindConstructor(primary.ArgumentList.SpanStart, model.GetSymbolInfo(primary), found);
                break;
            case ConstructorDeclarationSyntax { Initializer: null } constructor when !constructor.Modifiers.Any(SyntaxKind.StaticKeyword):
                found(constructor.Identifier.SpanStart, WrittenConstructorAbove(model.GetDeclaredSymbol(constructor)?.ContainingType));
                break;
            case CommonForEachStatementSyntax loop:
                var steps = model.GetForEachStatementInfo(loop);
                foreach (var step in new ISymbol?[] { steps.GetEnumeratorMethod, steps.MoveNextMethod, steps.CurrentProperty, steps.DisposeMethod })
                    found(loop.ForEachKeyword.SpanStart, step);
                if (loop is ForEachVariableStatementSyntax parts) FindDeconstruct(loop.InKeyword.SpanStart, model.GetDeconstructionInfo(parts), found);
                break;
            case AssignmentExpressionSyntax { Left: TupleExpressionSyntax or DeclarationExpressionSyntax } assignment:
                FindDeconstruct(assignment.OperatorToken.SpanStart, model.GetDeconstructionInfo(assignment), found);
                break;
            case RecursivePatternSyntax { PositionalPatternClause: { } clause } pattern:
                found(clause.SpanStart, (model.GetOperation(pattern) as Microsoft.CodeAnalysis.Operations.IRecursivePatternOperation)?.DeconstructSymbol as IMethodSymbol);
                break;
            case AwaitExpressionSyntax awaited:
                var waiting = model.GetAwaitExpressionInfo(awaited);
                found(awaited.SpanStart, waiting.GetAwaiterMethod);
                found(awaited.SpanStart, waiting.GetResultMethod);
                break;
            case UsingStatementSyntax statement:
                found(statement.UsingKeyword.SpanStart, Disposal((statement.Declaration?.Type ?? statement.Expression)!, statement.AwaitKeyword));
                break;
            case LocalDeclarationStatementSyntax { UsingKeyword.RawKind: not 0 } statement:
                found(statement.UsingKeyword.SpanStart, Disposal(statement.Declaration.Type, statement.AwaitKeyword));
                break;
            case InitializerExpressionSyntax initializer when initializer.IsKind(SyntaxKind.CollectionInitializerExpression):
                foreach (var element in initializer.Expressions)
                    FindAmong(element.SpanStart - 1, model.GetCollectionInitializerSymbolInfo(element), found);
                break;
            case QueryClauseSyntax clause and not OrderByClauseSyntax:
                FindAmong(clause.SpanStart, model.GetQueryClauseInfo(clause).OperationInfo, found);
                break;
            case OrderingSyntax ordering:
                FindAmong(ordering.SpanStart - 1, model.GetSymbolInfo(ordering), found);
                break;
            case SelectOrGroupClauseSyntax clause:
                FindAmong(clause.SpanStart, model.GetSymbolInfo(clause), found);
                break;
        }
    }

    static ITypeSymbol? Constructed(TypeInfo info) => (info.Type ?? info.ConvertedType) switch
    {
        INamedTypeSymbol { OriginalDefinition.SpecialType: SpecialType.System_Nullable_T } nullable => nullable.TypeArguments[0],
        INamedTypeSymbol { TypeKind: TypeKind.Class or TypeKind.Struct } type => type,
        _ => null,
    };

    /// <summary>A primary constructor, and one that is not written, have no symbol but their class.</summary>
    static void FindConstructor(int offset, SymbolInfo info, Found found)
    {
        if ((info.Symbol ?? info.CandidateSymbols.FirstOrDefault()) is not { } constructor) return;
        found(offset, IsWritten(constructor) ? constructor : constructor.ContainingType, Mark.Calls);
    }

    static bool IsWritten(ISymbol constructor) =>
        constructor.DeclaringSyntaxReferences.Any(each => each.GetSyntax() is ConstructorDeclarationSyntax);

    /// <summary>The nearest that runs before a constructor which names none.</summary>
    static IMethodSymbol? WrittenConstructorAbove(INamedTypeSymbol? type)
    {
        if (type?.BaseType is not { } above || !above.IsOurs()) return null;
        var constructor = above.InstanceConstructors.Where(each => each.Parameters.All(parameter => parameter.IsOptional || parameter.IsParams))
            .MinBy(each => each.Parameters.Length);
        return constructor is not null && IsWritten(constructor) ? constructor : WrittenConstructorAbove(above);
    }

    static void FindAmong(int offset, SymbolInfo info, Found found)
    {
        found(offset, info.Symbol);
        foreach (var candidate in info.CandidateSymbols) found(offset, candidate, Mark.Guess);
    }

    static void FindDeconstruct(int offset, DeconstructionInfo info, Found found)
    {
        found(offset, info.Method);
        foreach (var inner in info.Nested) FindDeconstruct(offset, inner, found);
    }

    ISymbol? Disposal(ExpressionSyntax resource, SyntaxToken awaitKeyword)
    {
        if (model.GetTypeInfo(resource).Type is not { } type || !type.IsOurs()) return null;
        var (name, contract) = awaitKeyword.RawKind == 0 ? ("Dispose", "IDisposable") : ("DisposeAsync", "IAsyncDisposable");
        var promised = type.AllInterfaces.FirstOrDefault(each => each.Name == contract)?.GetMembers(name).FirstOrDefault();
        return (promised is null ? null : type.FindImplementationForInterfaceMember(promised))
            ?? type.Lineage().SelectMany(each => each.GetMembers(name)).FirstOrDefault(each => each is IMethodSymbol { Parameters: [] });
    }
}
