"""A report as plain text."""

from pathlib import Path

from pbem.engine.report import Report
from pbem.reports.templating import template


def render_text(report: Report, *, top: str, bottom: str, templates: Path | None = None) -> str:
    """The report in 72 columns, between the two lines that fence it off when it is quoted."""
    body = template("report.txt", templates).render(report=report)
    # A no-break space has done its work once the lines are wrapped.
    body = body.replace("\N{NO-BREAK SPACE}", " ")
    lines = [top, "", *body.strip("\n").splitlines(), "", bottom]
    return "".join(f"{line.rstrip()}\n" for line in lines)
