"""Finds a template: a game's own if it has one of that name, and otherwise the judge's."""

from functools import cache
from pathlib import Path

from jinja2 import (
    ChoiceLoader,
    Environment,
    FileSystemLoader,
    PrefixLoader,
    StrictUndefined,
    Template,
    select_autoescape,
)

from pbem.engine.shipped import TEMPLATES
from pbem.reports import columns


def template(name: str, overrides: Path | None = None) -> Template:
    return _environment(overrides).get_template(name)


@cache
def _environment(overrides: Path | None) -> Environment:
    folders = [overrides, TEMPLATES] if overrides else [TEMPLATES]
    # The prefix lets a game's report.html extend the judge's: {% extends "judge/report.html" %}.
    originals = PrefixLoader({"judge": FileSystemLoader(TEMPLATES)})
    environment = Environment(
        loader=ChoiceLoader([FileSystemLoader(folders), originals]),
        autoescape=select_autoescape(["html"]),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.filters.update(
        fill=columns.fill,
        quoted=columns.quoted,
        tabulated=columns.tabulated,
        annotated=columns.annotated,
        ruled=columns.ruled,
    )
    return environment
