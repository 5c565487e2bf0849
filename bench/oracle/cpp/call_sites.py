"""Reads a request as JSON, and prints the sites of each file. The rules are in expected-calls.js."""

import functools
import json
import os
import re
import shlex
import sys
from collections import defaultdict
from ctypes import byref, c_uint

from clang.cindex import CursorKind as Kind
from clang.cindex import File, Index, TranslationUnit, c_object_p, conf

FUNCTIONS = {Kind.FUNCTION_DECL, Kind.CXX_METHOD, Kind.FUNCTION_TEMPLATE, Kind.DESTRUCTOR}
NAMES = {Kind.DECL_REF_EXPR, Kind.MEMBER_REF_EXPR}
WRAPPERS = {Kind.UNEXPOSED_EXPR, Kind.PAREN_EXPR}
TYPE_NAMES = {Kind.TYPE_REF, Kind.TEMPLATE_REF}

request = json.load(sys.stdin)
files = set(request["files"])
sites = defaultdict(dict)
declarations = defaultdict(set)
compiled = defaultdict(set)
in_macros = defaultdict(set)
seen = set()


@functools.cache
def in_repository(name):
    path = os.path.relpath(os.path.realpath(name), request["root"])
    return path if path in files else None


@functools.cache
def content(path):
    with open(os.path.join(request["root"], path), "rb") as source:
        return source.read()


def kind_of(cursor):
    """The bindings lack the newest kinds."""
    try:
        return cursor.kind
    except ValueError:
        return None


def place_of(cursor):
    """Where a name is written, also if that is in a macro's argument."""
    file, line, offset = c_object_p(), c_uint(), c_uint()
    conf.lib.clang_getFileLocation(cursor.location, byref(file), byref(line), None, byref(offset))
    return (in_repository(File(file).name) if file else None), line.value, offset.value


def name_of(cursor):
    return cursor.spelling if cursor.spelling.startswith("operator") else cursor.spelling.split("<")[0]


def is_written(name, path, offset):
    if re.match(r"operator\W", name):
        return not re.match(rb"(?!operator\b)[\w:]", content(path)[offset : offset + 9])
    return re.match(re.escape(name.encode()) + rb"\b", content(path)[offset : offset + len(name) + 1])


def note_declaration(cursor):
    path, line, _ = place_of(cursor)
    key = cursor.get_usr() or (path, line)
    if path and place_of(cursor.canonical)[0]:
        declarations[key].add((path, line, name_of(cursor)))
    return key


def add_site(cursor, name, target, optional=False):
    path, line, offset = place_of(cursor)
    if path:
        site = sites[path].setdefault((offset, name), {"line": line, "name": name, "answered": False, "keys": set()})
        if target is not None:
            site["answered"] = True
            site["keys"].add((note_declaration(target), optional))


def note_construction(call, made, parent):
    """The type's name is a child of `Cart(1)`, and of what is around the call in `new Cart` and `Cart cart;`."""
    for holder in (call, parent):
        for child in holder.get_children():
            named = child.referenced if kind_of(child) in TYPE_NAMES else None
            path, _, offset = place_of(child)
            if named is None or not path or not is_written(name_of(named), path, offset):
                continue
            is_alias = kind_of(named) in (Kind.TYPEDEF_DECL, Kind.TYPE_ALIAS_DECL)
            meant = named.underlying_typedef_type.get_canonical().get_declaration() if is_alias else named
            if name_of(meant) == name_of(made):
                # `Cart cart = other;` and a cast may or may not count as constructions.
                is_copy = holder is not call and re.match(rb"[^;({]*=|[^;({]*>\(", content(path)[offset : offset + 200])
                is_member = kind_of(holder) in (Kind.FIELD_DECL, Kind.PARM_DECL)
                add_site(child, name_of(made), made.semantic_parent, bool(is_copy) or is_member)
                add_site(child, name_of(made), meant, True)


def note_call(call, parent):
    target = call.referenced
    if target is not None and kind_of(target) == Kind.CONSTRUCTOR:
        return note_construction(call, target, parent)
    if target is not None and kind_of(target) == Kind.CONVERSION_FUNCTION:
        return None
    is_operator = target is not None and re.match(r"operator\W", target.spelling)
    for callee in list(call.get_children())[: 2 if is_operator else 1]:
        while kind_of(callee) in WRAPPERS and (inner := next(callee.get_children(), None)) is not None:
            callee = inner
        named = callee.referenced if kind_of(callee) in NAMES else None
        path, _, offset = place_of(callee)
        if named is None or kind_of(named) == Kind.OVERLOADED_DECL_REF:
            add_site(callee, callee.spelling if named is None else named.spelling, None)
        elif path and is_written(name_of(named), path, offset):
            is_local = kind_of(named) == Kind.PARM_DECL or kind_of(named.semantic_parent) in FUNCTIONS
            is_functor = is_operator and kind_of(named) not in FUNCTIONS
            if not is_local and (not is_functor or target.spelling == "operator()"):
                add_site(callee, name_of(named), named, bool(is_functor))
    return None


def visit(top):
    pending = [(top, top)]
    while pending:
        cursor, parent = pending.pop()
        kind = kind_of(cursor)
        if kind in FUNCTIONS or kind == Kind.VAR_DECL:
            note_declaration(cursor)
        elif kind == Kind.CALL_EXPR:
            note_call(cursor, parent)
        elif kind == Kind.MACRO_INSTANTIATION and cursor.referenced is not None:
            add_site(cursor, cursor.spelling, cursor.referenced, True)
        around = parent if kind in WRAPPERS else cursor
        pending.extend((child, around) for child in cursor.get_children())


def visit_once(parent):
    """A header's declarations come again in each translation unit."""
    for cursor in parent.get_children():
        path, line, offset = place_of(cursor)
        if not path:
            continue
        if kind_of(cursor) in (Kind.NAMESPACE, Kind.LINKAGE_SPEC):
            visit_once(cursor)
        elif (key := (path, offset, kind_of(cursor), cursor.spelling, cursor.is_definition())) not in seen:
            seen.add(key)
            compiled[path].update(range(line, cursor.extent.end.line + 1))
            if kind_of(cursor) == Kind.MACRO_DEFINITION:
                in_macros[path].update(range(line, cursor.extent.end.line + 1))
            visit(cursor)


def read_unit(index, entry):
    os.chdir(entry["directory"])
    words = entry.get("arguments") or shlex.split(entry["command"])
    options = TranslationUnit.PARSE_DETAILED_PROCESSING_RECORD
    unit = index.parse(None, [word for word in words[1:] if not word.startswith("-W")] + ["-w"], options=options)
    for diagnostic in list(unit.diagnostics)[:1]:
        print(diagnostic, file=sys.stderr)
    visit_once(unit.cursor)


def target_of(key, optional):
    first, *others = [{"file": f, "name": name, "lines": [line]} for f, line, name in sorted(declarations[key])]
    return {**first, "optional": optional, "alternatives": others}


def sites_in(path):
    answered = [
        {**site, "targets": [target_of(*each) for each in keys if declarations[each[0]]]}
        for site in sites[path].values()
        if site["line"] not in in_macros[path]
        for keys in [sorted(site.pop("keys"), key=str)]
    ]
    lines = {site["line"] for site in answered}
    count = content(path).count(b"\n") + 1
    code = compiled[path] - in_macros[path]
    skipped = [line for line in range(1, count + 1) if line not in lines and line not in code]
    return answered + [{"line": line, "name": "", "answered": False, "targets": []} for line in skipped]


with open(request["database"], encoding="utf-8") as database:
    entries = {in_repository(os.path.join(each["directory"], each["file"])): each for each in json.load(database)[::-1]}
shared_index = Index.create()
for source_path in sorted(filter(None, entries)):
    read_unit(shared_index, entries[source_path])
json.dump({path: sites_in(path) for path in sorted(files)}, sys.stdout)
