import re

import pytest

from pbem.engine.report import Bullets, Item, Paragraph, Quote, Report, Section, Table
from pbem.reports.html import render_html
from pbem.reports.text import render_text
from tests.reports.samples import FENCES, full_report, report_of


def html_of(report, cid="map@example.org", **more):
    return render_html(report, picture_cid=cid, alt="The map", **FENCES, **more)


def test_html_and_text_have_the_same_facts():
    facts = re.findall(r"\w+ words", render_text(full_report(), **FENCES))
    assert len(facts) == 16
    assert [fact for fact in facts if fact not in html_of(full_report())] == []


def test_the_picture_is_shown_only_when_there_is_one():
    assert 'src="cid:map@example.org" alt="The map"' in html_of(full_report())
    without = html_of(full_report(), cid=None)
    assert "<img" not in without
    assert without.count("Chart words") == 1


def test_the_longest_list_is_shortened_first():
    events = Bullets(tuple(Item(f"Event {n} " + "é" * 60, "roll 4") for n in range(3000)))
    units = Table(("Unit",), tuple((f"H{n}",) for n in range(60)))
    html = html_of(report_of(events, units))
    assert len(html.encode()) < 90_000
    assert ">H59<" in html
    assert f"and {3000 - html.count('<li'):,} more lines. The plain-text part" in html


@pytest.mark.parametrize(
    "report",
    [
        report_of(Quote("Web", "<\n" * 100_000)),
        report_of(*[Paragraph("word")] * 5000),
        Report("&" * 100_000, sections=(Section("Turn", (Paragraph("word"),)),) * 1000),
    ],
    ids=["a long quote", "many blocks", "many sections"],
)
def test_no_report_is_long_enough_to_be_clipped(report):
    html = html_of(report)
    assert len(html.encode()) < 90_000
    assert "plain-text part" in html
    assert FENCES["bottom"] in html


def test_a_game_may_replace_one_template_and_keep_the_rest(tmp_path):
    (tmp_path / "report.css").write_text("h1{color:teal}")
    assert "teal" in html_of(full_report(), templates=tmp_path)
    assert "teal" not in html_of(full_report())
