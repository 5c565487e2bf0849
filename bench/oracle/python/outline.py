"""Lists a file's classes and functions, and what each class derives from."""

import ast


def outline_of(source, resolver):
    declarations = source.declarations.by_position.values()
    return [describe(source, resolver, item) for item in declarations if item.kind in ("class", "function")]


def describe(source, resolver, declaration):
    node, owners = declaration.node, declaration.owners
    is_member = bool(owners) and isinstance(owners[-1], ast.ClassDef)
    described = {
        "name": node.name,
        "kind": kind_of(declaration, is_member),
        "scope": owners[-1].lineno if owners else 0,
        "isNested": len(owners) > (1 if is_member else 0),
        "start": min(item.lineno for item in (node, *node.decorator_list)),
        "line": node.lineno,
        "end": node.end_lineno,
        "bases": [base for written in getattr(node, "bases", []) for base in bases_named(source, resolver, written)],
    }
    return {**described, "owner": owners[-1].name} if is_member else described


def kind_of(declaration, is_member):
    if declaration.kind == "class":
        return "type"
    if declaration.name in ("__init__", "__new__"):
        return "other"
    return "method" if is_member else "function"


def bases_named(source, resolver, written):
    """A base is named as a callee is, also in `Base[int]`. One behind an alias or in two branches is optional."""
    answer = resolver.answer_site(source, written)
    if "name" in answer and not answer["answered"]:
        return [{"name": answer["name"]}]
    return [
        {"file": choice["file"], "line": choice["lines"][0], "name": choice["name"], "optional": "alternatives" in target}
        for target in answer["targets"]
        for choice in (target, *target.get("alternatives", []))
    ]
