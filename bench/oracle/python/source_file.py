"""A file's call sites, and the positions of names in it."""

import ast
from importlib.util import decode_source

from declarations import Declarations


class SourceFile:
    def __init__(self, root, file):
        self.file = file
        self.path = root / file
        try:
            self.text = decode_source(self.path.read_bytes())
            self.tree = ast.parse(self.text)
        except (SyntaxError, ValueError):
            self.text, self.tree = "", ast.parse("")
        self.lines = self.text.split("\n")
        self.declarations = Declarations(self)

    def callees(self):
        found = []
        for node in ast.walk(self.tree):
            if isinstance(node, ast.Call):
                found.append(node.func)
            # The call in `@decorate()` is already a site of its own.
            found += [item for item in getattr(node, "decorator_list", []) if not isinstance(item, ast.Call)]
        return sorted(found, key=lambda node: (node.end_lineno, node.end_col_offset))

    def column(self, line, byte_offset):
        """ast counts bytes, and jedi counts characters."""
        return len(self.lines[line - 1].encode()[:byte_offset].decode(errors="ignore"))

    def final_name(self, node):
        """Returns the name, line and column of the `c` in `c` or `b.c`, and None for any other expression."""
        if not isinstance(node, (ast.Name, ast.Attribute)):
            return None
        name = node.id if isinstance(node, ast.Name) else node.attr
        return name, node.end_lineno, self.column(node.end_lineno, node.end_col_offset) - len(name)
