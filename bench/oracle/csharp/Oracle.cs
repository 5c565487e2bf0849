// Reads a list of compilations as JSON, and prints their calls and declarations.
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Text.Json;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;
using Microsoft.CodeAnalysis.CSharp.Syntax;

var json = new JsonSerializerOptions(JsonSerializerDefaults.Web);
var (root, projects) = JsonSerializer.Deserialize<Request>(Console.In.ReadToEnd(), json)!;
var built = new Dictionary<string, CSharpCompilation>();
var assemblies = new Dictionary<string, MetadataReference>();
var calls = new Dictionary<string, List<Site>>();
var outline = new Dictionary<string, List<Declaration>>();

foreach (var project in projects)
{
    LanguageVersionFacts.TryParse(project.Language, out var version);
    var parsing = new CSharpParseOptions(version, preprocessorSymbols: project.Constants);
    var trees = project.Files.Select(file => CSharpSyntaxTree.ParseText(File.ReadAllText(file), parsing, Path.GetRelativePath(root, file))).ToList();
    var options = new CSharpCompilationOptions(OutputKind.ConsoleApplication, allowUnsafe: true);
    if (File.Exists(project.KeyFile)) options = options.WithCryptoKeyFile(project.KeyFile).WithStrongNameProvider(new DesktopStrongNameProvider());
    var references = project.Assemblies.Select(file => assemblies.GetValueOrDefault(file) ?? (assemblies[file] = MetadataReference.CreateFromFile(file)))
        .Concat(project.References.Select(path => built[path].ToMetadataReference()));
    var compilation = built[project.Path] =
        CSharpCompilation.Create(project.Name, [.. trees, CSharpSyntaxTree.ParseText(project.Generated, parsing)], references, options);
    foreach (var tree in trees)
    {
        var model = compilation.GetSemanticModel(tree);
        calls.TryAdd(tree.FilePath, []);
        calls[tree.FilePath].AddRange(tree.GetRoot().DescendantNodes().SelectMany(node => SitesOf(node, model)));
        outline[tree.FilePath] = tree.GetRoot().DescendantNodes().Select(node => Declared(node, model)).OfType<Declaration>().ToList();
    }
}
Console.Write(JsonSerializer.Serialize(new { calls, outline }, json));

static int LineOf(Location place) => place.GetLineSpan().StartLinePosition.Line + 1;
static IEnumerable<Location> PlacesOf(ISymbol symbol) =>
    ((symbol as IMethodSymbol)?.PartialImplementationPart ?? symbol).Locations.Where(place => place.SourceTree is { FilePath: not "" });

static IEnumerable<Site> SitesOf(SyntaxNode node, SemanticModel model)
{
    switch (node)
    {
        case InvocationExpressionSyntax call when NameIn(call.Expression) is { } name:
            var callee = model.GetSymbolInfo(call).Symbol;
            if (callee is IMethodSymbol { MethodKind: MethodKind.DelegateInvoke } && name.Identifier.Text != "Invoke")
                callee = model.GetSymbolInfo(call.Expression).Symbol;
            yield return SiteAt(name.Identifier, name.Identifier.Text, callee);
            break;
        case BaseObjectCreationExpressionSyntax creation:
            var written = creation is ObjectCreationExpressionSyntax { Type: var type } ? NameIn(type)?.Identifier : null;
            var made = model.GetTypeInfo(creation).Type;
            if (made?.TypeKind != TypeKind.Delegate) yield return SiteAt(written ?? creation.NewKeyword, written?.Text ?? "", made);
            break;
        case ConstructorInitializerSyntax or PrimaryConstructorBaseTypeSyntax:
            var constructor = model.GetSymbolInfo(node).Symbol;
            var token = node is ConstructorInitializerSyntax initializer ? initializer.ThisOrBaseKeyword : node.ChildNodes().Last().GetFirstToken();
            yield return SiteAt(token, constructor?.ContainingType.Name ?? "", constructor);
            break;
    }
}

static SimpleNameSyntax? NameIn(ExpressionSyntax expression) =>
    expression is MemberAccessExpressionSyntax or MemberBindingExpressionSyntax or NameSyntax
        ? expression as SimpleNameSyntax ?? expression.ChildNodes().Last() as SimpleNameSyntax
        : null;

static Site SiteAt(SyntaxToken token, string name, ISymbol? symbol)
{
    var line = LineOf(token.GetLocation());
    if (symbol is null or IErrorTypeSymbol) return new(line, name, false, []);
    var isLocal = symbol is ILocalSymbol or IParameterSymbol or IRangeVariableSymbol or ITypeParameterSymbol
        || symbol is IMethodSymbol { MethodKind: MethodKind.DelegateInvoke } || symbol.ContainingType is { IsAnonymousType: true } or { IsTupleType: true };
    var own = symbol is IMethodSymbol { MethodKind: MethodKind.Constructor } ? symbol.ContainingType.Name : symbol.Name.Split('.')[^1];
    var parts = PlacesOf(symbol).Select(place => new Target(place.SourceTree!.FilePath, own, [LineOf(place)], [])).ToArray();
    return new(line, name, true, isLocal || parts.Length == 0 ? [] : [parts[0] with { Alternatives = parts[1..] }]);
}

static Declaration? Declared(SyntaxNode node, SemanticModel model)
{
    if (node is not (BaseTypeDeclarationSyntax or MethodDeclarationSyntax or ConstructorDeclarationSyntax or LocalFunctionStatementSyntax)) return null;
    var symbol = model.GetDeclaredSymbol(node)!;
    var name = node.ChildTokens().First(token => token.IsKind(SyntaxKind.IdentifierToken));
    var around = node.Ancestors().OfType<BaseTypeDeclarationSyntax>().ToList();
    IEnumerable<ISymbol?> bases = symbol switch
    {
        IMethodSymbol method => method.ContainingType.AllInterfaces.SelectMany(each => each.GetMembers())
            .Where(each => SymbolEqualityComparer.Default.Equals(method.ContainingType.FindImplementationForInterfaceMember(each), method))
            .Append(method.OverriddenMethod),
        _ => ((BaseTypeDeclarationSyntax)node).BaseList?.Types.Select(each => model.GetSymbolInfo(each.Type).Symbol) ?? [],
    };
    var span = node.GetLocation().GetLineSpan();
    return new(
        name.Text,
        node switch { BaseTypeDeclarationSyntax => "type", MethodDeclarationSyntax => "method", LocalFunctionStatementSyntax => "function", _ => "other" },
        around.FirstOrDefault()?.Identifier.Text,
        around.Count > 0 ? LineOf(around[0].Identifier.GetLocation()) : 0,
        around.Count > 1 || node is LocalFunctionStatementSyntax,
        span.StartLinePosition.Line + 1,
        LineOf(name.GetLocation()),
        span.EndLinePosition.Line + 1,
        bases.OfType<ISymbol>().SelectMany(each => PlacesOf(each).Take(1).Select(place => new Base(place.SourceTree!.FilePath, LineOf(place), each.Name))).ToArray());
}

record Request(string Root, Project[] Projects);
record Project(string Path, string Name, string Language, string KeyFile, string Generated, string[] Constants, string[] Files, string[] Assemblies, string[] References);
record Site(int Line, string Name, bool Answered, Target[] Targets);
record Target(string File, string Name, int[] Lines, Target[] Alternatives);
record Base(string File, int Line, string Name);
record Declaration(string Name, string Kind, string? Owner, int Scope, bool IsNested, int Start, int Line, int End, Base[] Bases);
