"""A report as HTML that mail apps can show."""

from pathlib import Path

from pbem.engine.report import Report
from pbem.reports.abridge import abridged
from pbem.reports.templating import template

MOST_BYTES = 85_000
"""Gmail clips a long mail. This leaves room under 90 KB for the transfer encoding."""

_LENGTHS = (400, 280, 200, 140, 100, 70, 50, 35, 25, 18, 12, 8, 5, 3, 2, 1)


def render_html(
    report: Report,
    *,
    top: str,
    bottom: str,
    picture_cid: str | None,
    alt: str = "",
    templates: Path | None = None,
) -> str:
    """`picture_cid` is the map's Content-ID, without <>. With none, the text map is shown."""
    page = template("report.html", templates)
    fixed = {"top": top, "bottom": bottom, "picture_cid": picture_cid, "alt": alt}
    html = page.render(fixed, report=report)
    for length in _LENGTHS:
        if len(html.encode()) <= MOST_BYTES:
            break
        html = page.render(fixed, report=abridged(report, length))
    return html
