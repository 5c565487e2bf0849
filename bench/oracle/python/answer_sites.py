"""Reads `{subject, root, importRoots, files}` as JSON, and prints each file's calls or its outline."""

import json
import sys
from pathlib import Path

import jedi
import parso.cache
from jedi.plugins import plugin_manager, pytest as fixture_plugin

from call_targets import TargetResolver
from outline import outline_of
from source_file import SourceFile


def stop_guessing():
    jedi.settings.dynamic_params = False
    jedi.settings.dynamic_params_for_other_modules = False
    jedi.settings.dynamic_array_additions = False
    # No setting covers the plugin that takes a test's parameter for the fixture of that name.
    plugin_manager._registered_plugins.remove(fixture_plugin)
    plugin_manager._build_functions()


def main():
    request = json.load(sys.stdin)
    root = Path(request["root"])
    stop_guessing()
    # Past 600 modules parso drops trees that jedi still counts on.
    parso.cache._CACHED_SIZE_TRIGGER = sys.maxsize
    standard_library = [folder for folder in sys.path[1:] if not folder.endswith("-packages")]
    import_roots = [str(root / folder) for folder in request["importRoots"]]
    project = jedi.Project(root, sys_path=import_roots + standard_library)
    sources = {root / file: SourceFile(root, file) for file in request["files"]}
    answers = {}
    for source in sources.values():
        resolver = TargetResolver(project, sources)
        if request["subject"] == "outline":
            answers[source.file] = outline_of(source, resolver)
        else:
            answers[source.file] = [resolver.answer_site(source, callee) for callee in source.callees()]
    json.dump(answers, sys.stdout)


main()
