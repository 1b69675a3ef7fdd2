"""Olympica reaches the Webmind variant only through the hooks that its package lists."""

import ast
import re
from pathlib import Path

from pbem.games.olympica import webmind

VARIANT = Path(webmind.__file__).parent
OUTSIDE = {
    path.relative_to(VARIANT.parent).as_posix(): list(ast.walk(ast.parse(path.read_text("utf-8"))))
    for path in VARIANT.parent.rglob("*.py")
    if VARIANT not in path.parents
}


def imported(node):
    if isinstance(node, ast.ImportFrom):
        return [f"{node.module}.{each.name}" for each in node.names]
    return [each.name for each in node.names] if isinstance(node, ast.Import) else []


def test_the_listed_hooks_are_exactly_what_is_imported():
    listed = re.findall(r"^ +(\w+\.\w+)", webmind.__doc__, re.MULTILINE)
    names = {name for nodes in OUTSIDE.values() for node in nodes for name in imported(node)}
    used = {name for name in names if "webmind" in name.split(".")}
    assert used == {f"{webmind.__name__}.{hook}" for hook in listed}


def test_the_option_and_the_saved_fields_are_only_copied_outside_the_variant():
    uses = {
        (file, node.attr)
        for file, nodes in OUTSIDE.items()
        for node in nodes
        if isinstance(node, ast.Attribute)
        and node.attr in ("webmind", "convert_un", "convert_web", "victims", "helped", "won_back")
    }
    assert uses == {("state.py", "helped"), ("state.py", "won_back"), ("view.py", "victims")}
