"""Turns jedi's definitions of a callee into targets."""

import ast

import jedi


class TargetResolver:
    def __init__(self, project, sources):
        self.project = project
        self.sources = sources
        self.scripts = {}

    def answer_site(self, source, callee):
        is_subscript = isinstance(callee, ast.Subscript)
        position = source.final_name(callee.value if is_subscript else callee)
        definitions = self.definitions(source, position) if position else []
        # `Box[int]()` constructs Box, whereas `handlers[key]()` has no name for its callee.
        if not position or (is_subscript and not any(item.type == "class" for item in definitions)):
            return {"line": callee.lineno, "answered": False, "targets": []}
        name, line, _ = position
        return {"line": line, "name": name, "answered": bool(definitions), "targets": self.targets(definitions, ())}

    def definitions(self, source, position):
        name, line, column = position
        # Before Python 3.12, ast misplaces some names inside f-strings.
        if not source.lines[line - 1].startswith(name, column):
            return []
        if source not in self.scripts:
            environment = jedi.InterpreterEnvironment()
            self.scripts[source] = jedi.Script(
                source.text, path=source.path, project=self.project, environment=environment
            )
        script = self.scripts[source]
        # jedi gives up on a scope after 300 inferences, counted over the script's whole life.
        script._inference_state.inferred_element_counts.clear()
        try:
            found = script.goto(line, column + 1, follow_imports=True)
        except Exception:  # jedi fails on some valid code, and that is no answer.
            return []
        # An import that leads nowhere comes back as itself.
        return [item for item in found if item.type not in ("module", "namespace")]

    def locate(self, definition):
        source = self.sources.get(definition.module_path)
        if not source or definition.type == "param":
            return None
        declaration = source.declarations.at(definition.name, definition.line, definition.column)
        if not declaration:
            return None
        implementation = self.sources.get(source.path.with_suffix(".py")) if source.path.suffix == ".pyi" else None
        implemented = implementation and implementation.declarations.named_like(declaration)
        return (implementation, implemented) if implemented else (source, declaration)

    def targets(self, definitions, trail):
        groups = {}
        for source, declaration in filter(None, map(self.locate, definitions)):
            is_plain_local = declaration.kind == "local" and not isinstance(declaration.value, ast.Lambda)
            if is_plain_local or declaration.node in trail:
                continue
            # Each member of a union is demanded. Branches that define one name, or the classes of a hierarchy that
            # assign one attribute, leave a choice.
            is_member = declaration.kind == "function" and declaration.owners
            group = groups.setdefault(declaration.owners if is_member else declaration.name, [])
            group += self.choices(source, declaration, trail)
        return [as_one_target(choices) for choices in groups.values()]

    def choices(self, source, declaration, trail):
        lines = source.declarations.lines_of(declaration)
        is_optional = declaration.kind == "local"
        target = {"file": source.file, "name": declaration.name, "lines": lines, "optional": is_optional}
        aliased = declaration.kind == "variable" and source.final_name(declaration.value)
        if not aliased:
            return [target]
        onward = self.targets(self.definitions(source, aliased), (*trail, declaration.node))
        choices = [choice for item in onward for choice in (item, *item.pop("alternatives", []))]
        return [{**target, "optional": all(choice["optional"] for choice in choices)}, *choices]


def as_one_target(choices):
    distinct = {(choice["file"], choice["lines"][0], choice["name"]): choice for choice in choices}
    first, *alternatives = (distinct[key] for key in sorted(distinct))
    target = {**first, "optional": all(choice["optional"] for choice in choices)}
    return {**target, "alternatives": alternatives} if alternatives else target
