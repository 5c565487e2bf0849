"""Decides from the contract what each binding in a file is: a function, class, variable, attribute or local."""

import ast
from collections import defaultdict, namedtuple

FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
ANONYMOUS_SCOPES = (ast.Lambda, ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)

# `owners` holds the scopes around the symbol, outermost first.
Declaration = namedtuple("Declaration", "kind owners name line node value")


def qualified_name(declaration):
    return [getattr(owner, "name", "") for owner in declaration.owners] + [declaration.name]


def is_part_of_group(declaration):
    """Recognises an overload or an accessor."""
    decorators = getattr(declaration.node, "decorator_list", [])
    names = {getattr(node, "attr", None) or getattr(node, "id", None) for node in decorators}
    return bool(names & {"overload", "setter", "getter", "deleter"})


class Declarations:
    def __init__(self, source):
        self.source = source
        self.by_position = {}
        self.namesakes = defaultdict(list)
        self.values = {}
        self.visit(source.tree, ())

    def at(self, name, line, column):
        return self.by_position.get((name, line, column)) or self.by_position.get((name, line, None))

    def named_like(self, other):
        every = (item for group in self.namesakes.values() for item in group)
        return next((item for item in every if qualified_name(item) == qualified_name(other)), None)

    def lines_of(self, declaration):
        group = self.namesakes[declaration.owners, declaration.name]
        is_one_symbol = declaration.kind in ("variable", "attribute") or any(map(is_part_of_group, group))
        return sorted({item.line for item in group}) if is_one_symbol else [declaration.line]

    def add(self, kind, owners, node, position):
        name, line, _ = position
        self.by_position[position] = Declaration(kind, owners, name, line, node, self.values.get(node))
        self.namesakes[owners, name].append(self.by_position[position])

    def visit(self, node, scopes):
        if isinstance(node, (ast.Assign, ast.AnnAssign)):
            for target in getattr(node, "targets", None) or [node.target]:
                self.values[target] = node.value
        elif isinstance(node, (*FUNCTIONS, ast.ClassDef)):
            kind = "class" if isinstance(node, ast.ClassDef) else "function"
            self.add(kind, scopes, node, (node.name, node.lineno, None))
            scopes = (*scopes, node)
        elif isinstance(node, ANONYMOUS_SCOPES):
            scopes = (*scopes, node)
        elif isinstance(node, (ast.Name, ast.Attribute)) and isinstance(node.ctx, ast.Store):
            self.add(*self.classify_binding(node, scopes), node, self.source.final_name(node))
        for child in ast.iter_child_nodes(node):
            self.visit(child, scopes)

    def classify_binding(self, node, scopes):
        if isinstance(node, ast.Attribute):
            classes = [depth for depth, scope in enumerate(scopes) if isinstance(scope, ast.ClassDef)]
            return "attribute", scopes[: classes[-1] + 1] if classes else scopes
        if not scopes:
            return "variable", ()
        if isinstance(scopes[-1], ast.ClassDef):
            return "attribute", scopes
        if any(isinstance(item, ast.Global) and node.id in item.names for item in ast.walk(scopes[-1])):
            return "variable", ()
        return "local", scopes
