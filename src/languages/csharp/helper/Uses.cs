/// <summary>Walks one file, and reports what each name means and what the language calls without naming it.</summary>
sealed class Uses(SemanticModel model, Unit unit, Reading reading)
{
    readonly Names names = new(model, unit);
    readonly Inheritance inheritance = new(model, reading);
    readonly ImplicitCalls implicitCalls = new(model);

    public void Read() => Visit(model.SyntaxTree.GetRoot());

    /// <summary>In the order of the text, so that a receiver is judged before its member.</summary>
    void Visit(SyntaxNode node)
    {
        if (node is UsingDirectiveSyntax { Alias: null, StaticKeyword.RawKind: 0 } or IdentifierNameSyntax { IsVar: true }) return;
        if (node is SimpleNameSyntax name) Report(name);
        foreach (var child in node.ChildNodesAndTokens())
        {
            if (child.AsNode() is { } inner)
            {
                if (inner != (node as BaseNamespaceDeclarationSyntax)?.Name) Visit(inner);
            }
            else if (node is not SimpleNameSyntax && child.IsKind(SyntaxKind.IdentifierToken) && !child.IsMissing)
                reading.Add(child.SpanStart, Mark.None, Elsewhere.Local);
        }
        inheritance.Report(node);
        implicitCalls.Find(node, ReportUnnamed);
    }

    void Report(SimpleNameSyntax name)
    {
        if (name.IsMissing) return;
        var answer = names.Of(name);
        var whole = Names.Whole(name);
        var isCall = whole.Parent is InvocationExpressionSyntax or ObjectCreationExpressionSyntax;
        var mark = (isCall ? Mark.Calls : Mark.None) | (answer.IsGuess ? Mark.Guess : Mark.None);
        if (Names.ReceiverOf(name) is BaseExpressionSyntax) mark |= Mark.Direct;
        if (answer == Answer.Local && PropertyLabelled(name) is { } property) answer = Answer.Sure(property);
        if (answer.Targets.Length == 0) reading.Add(name.SpanStart, mark, answer.Elsewhere);
        foreach (var target in answer.Targets)
        {
            // The name of an attribute stands for a constructor.
            var symbol = target is IMethodSymbol { MethodKind: MethodKind.Constructor } ? target.ContainingType : target;
            if (symbol is not INamedTypeSymbol { TypeKind: var kind }) Report(name.SpanStart, mark, symbol);
            else if (kind == TypeKind.Delegate) Report(name.SpanStart, mark & ~Mark.Calls | Mark.Keeps, symbol);
            else Report(name.SpanStart, mark | (symbol.IsOurs() && IsHandedOn(whole) ? Mark.HandsOn : Mark.Keeps), symbol);
        }
    }

    void ReportUnnamed(int offset, ISymbol? target, Mark mark)
    {
        if (target is not null && target.IsOurs() && !target.IsImplicitlyDeclared) Report(offset, mark, target);
    }

    void Report(int offset, Mark mark, ISymbol symbol)
    {
        var home = symbol.Home();
        if (home is null) reading.Add(offset, mark, Elsewhere.Outside);
        else if ((symbol as INamedTypeSymbol ?? symbol.ContainingType)?.IsDuplicate() != true) reading.Add(offset, mark, home);
        else if (symbol.Locations.FirstOrDefault(each => each.SourceTree == model.SyntaxTree) is { } own) reading.Add(offset, mark, own);
        else foreach (var place in symbol.Locations) reading.Add(offset, mark | Mark.Guess, place);
    }

    /// <summary>The <c>Size</c> of <c>new Box(Size: 1)</c> changes with a record's property.</summary>
    ISymbol? PropertyLabelled(SimpleNameSyntax name) =>
        name.Parent is NameColonSyntax && model.GetSymbolInfo(name).Symbol is IParameterSymbol { ContainingType.IsRecord: true } parameter
            ? parameter.ContainingType.GetMembers(parameter.Name).FirstOrDefault(each => each.Locations.SequenceEqual(parameter.Locations))
            : null;

    /// <summary>Whether other code gets the type, and may construct it, as with <c>typeof(Cart)</c> and <c>AddScoped&lt;Cart&gt;()</c>.</summary>
    bool IsHandedOn(SyntaxNode type)
    {
        switch (type.Parent)
        {
            case TypeOfExpressionSyntax or AttributeSyntax:
                return true;
            case NullableTypeSyntax or ArrayTypeSyntax:
                return IsHandedOn(type.Parent);
            case TypeArgumentListSyntax { Parent: GenericNameSyntax generic } list:
                var whole = Names.Whole(generic);
                return model.GetSymbolInfo(generic).Symbol is not INamedTypeSymbol taker || taker.TypeKind == TypeKind.Error
                    || taker.IsStandIn() || whole.Parent is BaseTypeSyntax && !taker.IsOurs() && taker.TypeKind == TypeKind.Class
                    || taker.TypeParameters.ElementAtOrDefault(list.Arguments.IndexOf((TypeSyntax)type))?.HasConstructorConstraint == true
                    || IsHandedOn(whole);
            default:
                return false;
        }
    }
}
