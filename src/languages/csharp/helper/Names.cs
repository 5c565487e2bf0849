/// <summary>What a name means: some symbols, or else a place outside all files.</summary>
sealed record Answer(ISymbol[] Targets, bool IsGuess, Elsewhere Elsewhere = Elsewhere.Outside)
{
    public static readonly Answer Outside = new([], false);
    public static readonly Answer Local = new([], false, Elsewhere.Local);
    public static readonly Answer Missing = new([], false, Elsewhere.Missing);
    /// <summary>The name rules may guess.</summary>
    public static readonly Answer Unknown = new([], false, Elsewhere.Unknown);
    /// <summary>It stays a mention, and the name rules would only guess wrong.</summary>
    public static readonly Answer Open = new([], true);

    public static Answer Sure(ISymbol target) => new([target], false);
    public static Answer Guess(params ISymbol[] targets) => new(targets, true);
}

/// <summary>Decides how far the compiler's answer about a name can be trusted.</summary>
sealed class Names(SemanticModel model, Unit unit)
{
    readonly Overloads overloads = new(model, unit);
    readonly Values values = new(model);
    /// <summary>The calls whose type the compiler took from a method that they may not lead to.</summary>
    readonly HashSet<SimpleNameSyntax> misleading = new();

    /// <summary>All of <c>cart.Total</c> or <c>Shop.Cart</c>, for its last name.</summary>
    public static ExpressionSyntax Whole(SimpleNameSyntax name) => name.Parent switch
    {
        MemberAccessExpressionSyntax access when access.Name == name => access,
        MemberBindingExpressionSyntax binding => binding,
        QualifiedNameSyntax qualified when qualified.Right == name => qualified,
        AliasQualifiedNameSyntax qualified when qualified.Name == name => qualified,
        _ => name,
    };

    public static ExpressionSyntax? ReceiverOf(SimpleNameSyntax name) => Whole(name) switch
    {
        MemberAccessExpressionSyntax access => access.Expression,
        MemberBindingExpressionSyntax binding => binding.Ancestors().OfType<ConditionalAccessExpressionSyntax>()
            .First(each => each.WhenNotNull.Span.Contains(binding.Span)).Expression,
        _ => null,
    };

    public static InvocationExpressionSyntax? CallOf(SimpleNameSyntax name) => Whole(name).Parent as InvocationExpressionSyntax;

    public Answer Of(SimpleNameSyntax name)
    {
        if (values.Answers.TryGetValue(name, out var known)) return known;
        var receiver = ReceiverOf(name);
        var answer = Bind(name, receiver);
        if (misleading.Count > 0 && receiver is not null && IsMisled(receiver))
        {
            misleading.Add(name);
            var isRefuted = receiver is SimpleNameSyntax word && values.Answers.GetValueOrDefault(word) == Answer.Open;
            answer = answer.Targets.Any(Symbols.IsOurs) ? answer with { IsGuess = true } : isRefuted ? Answer.Open : Answer.Unknown;
        }
        return values.Answers[name] = answer;
    }

    Answer Bind(SimpleNameSyntax name, ExpressionSyntax? receiver)
    {
        var info = InfoOf(name);
        var recovered = info.Symbol is null ? values.RecoveredMembers(name, receiver) : [];
        var symbol = recovered is [var only] && (only is not IMethodSymbol || CallOf(name) is null) ? only : info.Symbol;
        var word = name.Identifier.ValueText;
        if (symbol is null or IMethodSymbol && CallOf(name) is { } call)
        {
            if (symbol is null && receiver is null && word == "nameof") return Answer.Outside;
            if (BindCall(name, receiver, call, symbol) is { } chosen) return chosen;
        }
        if (symbol is null or IErrorTypeSymbol) return recovered.Length > 0 ? Answer.Unknown : Unbound(name, receiver, info);
        if (IsLocal(symbol)) return symbol is INamespaceSymbol && MayBeInherited(name) ? Answer.Missing : Answer.Local;
        // As a delegate's `Invoke` and a record's `ToString`, which have the place of their type.
        if (symbol is IMethodSymbol { IsImplicitlyDeclared: true, MethodKind: not MethodKind.Constructor }) return Answer.Outside;
        if (!symbol.IsOurs()) return unit.MayDeclare(word) || unit.MayDeclare(word + "Attribute") ? Answer.Unknown : Answer.Outside;
        return symbol is ITypeSymbol && MayBeInherited(name) ? Answer.Open : Answer.Sure(symbol);
    }

    /// <summary>Asked about the name of a method, the compiler would also collect all extension methods of that name.</summary>
    SymbolInfo InfoOf(SimpleNameSyntax name) =>
        CallOf(name) is { } call && model.GetSymbolInfo(call) is { Symbol: IMethodSymbol method } info
        && method.MethodKind is MethodKind.Ordinary or MethodKind.ReducedExtension
            ? info : model.GetSymbolInfo(name);

    /// <summary>Gives nothing where the compiler's own answer is to be taken.</summary>
    Answer? BindCall(SimpleNameSyntax name, ExpressionSyntax? receiver, InvocationExpressionSyntax call, ISymbol? bound)
    {
        var extensions = receiver is null ? [] : overloads.ExtensionsNamed(name);
        var isForeign = bound is not null && !bound.IsOurs();
        if (isForeign && extensions.Count == 0 && receiver is not null && values.TypeOf(receiver)?.IsOurs() != true) return null;
        var type = receiver is null || IsTypeName(receiver) ? null : values.TypeOf(receiver);
        if (receiver is not null && type is not null && (type.IsLost() || IsUninferred(type, name)))
        {
            misleading.Add(name);
            return IsMissingTypeName(receiver) ? Answer.Missing : Answer.Unknown;
        }
        if (bound is not null && type?.IsVague() != true && !overloads.HasVagueArgument(call))
        {
            // A project for an older framework may add what this one has built in.
            var added = isForeign && unit.HasOlderFramework && type is not null
                ? extensions.FindAll(each => each.IsOurs() && overloads.Takes(each, type, call)) : [];
            return added.Count > 0 ? Answer.Guess([.. added]) : null;
        }
        var arity = name.Arity;
        var group = model.GetMemberGroup(name).Concat(values.RecoveredMembers(name, receiver))
            .OfType<IMethodSymbol>().Where(each => model.IsAccessible(name.SpanStart, each)).ToList();
        if (bound is IMethodSymbol method && group.Count == 0) group.Add(method);
        var answer = overloads.Choose(call, type, group, extensions.FindAll(each => arity == 0 || each.Arity == arity), bound);
        if (answer is null or { IsGuess: true } && group.Count + extensions.Count > 0) misleading.Add(name);
        return answer;
    }

    Answer Unbound(SimpleNameSyntax name, ExpressionSyntax? receiver, SymbolInfo info)
    {
        var ours = info.CandidateSymbols.Where(each => each.IsOurs() && !IsLocal(each)).ToArray();
        switch (info.CandidateReason)
        {
            case CandidateReason.MemberGroup or CandidateReason.OverloadResolutionFailure when ours.Length > 0:
                // As in `nameof(Save)`, and where a method is handed to one that is missing.
                var isOne = ours.Length == info.CandidateSymbols.Length && ours.All(each =>
                    Symbols.Same(each.ContainingType, ours[0].ContainingType) && each.Home()?.SourceTree == ours[0].Home()?.SourceTree);
                if (CallOf(name) is null) return isOne ? Answer.Sure(ours[0]) : Answer.Guess(ours);
                break;
            case CandidateReason.NotCreatable or CandidateReason.NotAnAttributeType or CandidateReason.NotAVariable
                or CandidateReason.NotReferencable or CandidateReason.NotAValue when ours is [var only] && info.CandidateSymbols.Length == 1:
                if (only is not ITypeSymbol || info.CandidateReason != CandidateReason.NotAValue) return Answer.Sure(only);
                break;
            case CandidateReason.Ambiguous when ours.Length > 0:
                var own = Array.FindAll(ours, each => each.Home()?.SourceTree == name.SyntaxTree);
                return own.Length == 1 && own[0].ContainingType?.IsDuplicate() == true ? Answer.Sure(own[0]) : Answer.Guess(ours);
            case CandidateReason.Inaccessible when ours.Length > 0:
                return Answer.Open;
        }
        if (info.CandidateSymbols.Length > 0 && info.CandidateSymbols.All(each => IsLocal(each) && each is not INamespaceSymbol))
            return Answer.Local;
        if (unit.MayDeclare(name.Identifier.ValueText)) return Answer.Unknown;
        if (receiver is not null) return IsMissingTypeName(receiver) ? Answer.Missing : MemberOf(values.TypeOf(receiver), name);
        if (OwnerOfLabel(name) is { } owner)
            return MemberOf(model.GetTypeInfo(owner).Type, name) == Answer.Missing ? Answer.Missing : Answer.Open;
        if (name.Parent is NameColonSyntax { Parent: not SubpatternSyntax } or NameEqualsSyntax { Parent: not AttributeArgumentSyntax })
            return Answer.Local;
        if (name.Parent is NameColonSyntax or NameEqualsSyntax or ExpressionColonSyntax) return Answer.Open;
        return !SyntaxFacts.IsInNamespaceOrTypeContext(name) && IsInOpenType(name) && !IsReceiver(name) ? Answer.Missing : Answer.Unknown;
    }

    /// <summary>For a member that the type does not have. If the type is whole and ours, the code is wrong.</summary>
    Answer MemberOf(ITypeSymbol? type, SimpleNameSyntax name) =>
        type is null || type.IsLost() || IsUninferred(type, name) || type.IsOurs() && !type.IsOpen()
        || type.IsMissing() && unit.SeesType(type.Name) ? Answer.Unknown : Answer.Missing;

    /// <summary>For <c>Size</c> in <c>new Box { Size = 1 }</c> and in <c>box with { Size = 1 }</c>: what is made.</summary>
    static ExpressionSyntax? OwnerOfLabel(SimpleNameSyntax name) =>
        name.Parent is AssignmentExpressionSyntax { Parent: InitializerExpressionSyntax initializer } assignment
        && assignment.Left == name && initializer.Kind() is SyntaxKind.ObjectInitializerExpression or SyntaxKind.WithInitializerExpression
            ? initializer.Parent is AssignmentExpressionSyntax outer ? outer.Left : initializer.Parent as ExpressionSyntax
            : null;

    bool IsTypeName(ExpressionSyntax receiver) =>
        receiver is PredefinedTypeSyntax
        || Values.LastNameOf(receiver) is { } last && model.GetSymbolInfo(last).Symbol is INamespaceOrTypeSymbol and not IErrorTypeSymbol;

    /// <summary>As <c>Assert</c> is, where no base and no generator can have added a member of that name.</summary>
    bool IsMissingTypeName(ExpressionSyntax receiver) =>
        receiver is SimpleNameSyntax name && model.GetSymbolInfo(name) is { Symbol: null or IErrorTypeSymbol, CandidateSymbols: [] }
        && !IsInOpenType(name) && !unit.SeesType(name.Identifier.ValueText);

    /// <summary>A call that fails leaves its method's type parameters in its result.</summary>
    bool IsUninferred(ITypeSymbol type, SimpleNameSyntax at) =>
        type is ITypeParameterSymbol parameter
        && !model.LookupNamespacesAndTypes(at.SpanStart, name: parameter.Name).Any(each => Symbols.Same(each, parameter));

    /// <summary>In <c>User.Identity</c> the compiler takes a class <c>User</c> if the base that has the property is missing.</summary>
    bool MayBeInherited(SimpleNameSyntax name) =>
        IsReceiver(name) && name.Parent is MemberAccessExpressionSyntax access
        && model.GetSymbolInfo(access.Name) is { Symbol: null } info && !info.CandidateSymbols.Any(each => each.IsStatic)
        && IsInOpenType(name) && misleading.Add(name);

    static bool IsReceiver(SimpleNameSyntax name) => name.Parent is MemberAccessExpressionSyntax access && access.Expression == name;

    bool IsInOpenType(SyntaxNode node) =>
        node.Ancestors().OfType<TypeDeclarationSyntax>()
            .Any(each => each.Modifiers.Any(SyntaxKind.PartialKeyword) || model.GetDeclaredSymbol(each)?.IsOpen() == true);

    bool IsMisled(ExpressionSyntax value) => value switch
    {
        InvocationExpressionSyntax call => IsMisled(call.Expression),
        AwaitExpressionSyntax awaited => IsMisled(awaited.Expression),
        ParenthesizedExpressionSyntax inner => IsMisled(inner.Expression),
        PostfixUnaryExpressionSyntax inner => IsMisled(inner.Operand),
        ElementAccessExpressionSyntax element => IsMisled(element.Expression),
        ConditionalAccessExpressionSyntax access => IsMisled(access.WhenNotNull),
        _ => Values.LastNameOf(value) is { } name && (misleading.Contains(name) || values.SourceOfLocal(name) is { } source && IsMisled(source)),
    };

    static bool IsLocal(ISymbol symbol) =>
        symbol.Kind is SymbolKind.Local or SymbolKind.Parameter or SymbolKind.RangeVariable or SymbolKind.Label or SymbolKind.Discard
            or SymbolKind.TypeParameter or SymbolKind.Namespace or SymbolKind.Alias or SymbolKind.DynamicType
        || symbol.ContainingType is { IsAnonymousType: true } or { IsTupleType: true };
}
