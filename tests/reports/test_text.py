from hypothesis import given, settings
from hypothesis import strategies as st

from pbem.engine.report import Example, Examples, Quote, Table
from pbem.reports.text import render_text
from tests.reports.samples import FENCES, LONG_ORDER, full_report, report_of


def body(*blocks):
    """The lines that these blocks become."""
    lines = render_text(report_of(*blocks), **FENCES).splitlines()
    heading = next(at for at, line in enumerate(lines) if line.startswith("== News"))
    return lines[heading + 2 : -2]


def test_a_report_is_fenced_and_only_an_order_passes_72_columns():
    lines = render_text(full_report(), **FENCES).splitlines()
    assert (lines[0], lines[-1]) == (FENCES["top"], FENCES["bottom"])
    assert [line for line in lines if len(line) > 72] == [LONG_ORDER]
    assert all(line == line.rstrip() for line in lines)


def test_a_chart_shows_its_text_map_and_not_the_pictures_legend():
    text = render_text(full_report(), **FENCES)
    assert "Chart words" in text
    assert "Legend words" not in text


def test_notes_line_up_beside_orders_or_go_above():
    examples = Example("DONE", "ends it"), Example("MOVE H1 1210", "goes"), Example("DRILL")
    assert body(Examples((*examples, Example(LONG_ORDER, "rides")))) == [
        "DONE          # ends it",
        "MOVE H1 1210  # goes",
        "DRILL",
        "# rides",
        LONG_ORDER,
    ]


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.text(), st.lists(st.sampled_from(["DONE", "x" * 99, *" \n\r\x0b\x1c\x85\u2028\t"])))
def test_every_line_of_a_quote_is_barred(author, pieces):
    lines = body(Quote(author, "".join(pieces) + "RESIGN"))
    assert lines
    assert all(line.startswith("|") and len(line) <= 72 for line in lines)


def test_a_table_wraps_its_running_text():
    lines = body(Table(("Unit", "Can"), (("H1", "move " * 20),)))
    assert lines[2:] == ["H1    " + ("move " * 13).strip(), "      " + ("move " * 7).strip()]


def test_a_table_too_wide_to_wrap_is_stacked():
    row = "a" * 40, "b" * 40, "c" * 40
    assert body(Table(("One", "Two", "Three"), (row,))) == [
        f"One: {row[0]}",
        f"  Two: {row[1]}",
        f"  Three: {row[2]}",
    ]


def test_a_game_may_extend_the_judges_template(tmp_path):
    own = '{% extends "judge/report.txt" %}{% block masthead %}Customs\n{% endblock %}'
    (tmp_path / "report.txt").write_text(own)
    lines = render_text(full_report(), templates=tmp_path, **FENCES).splitlines()
    assert lines[2:4] == ["Customs", "** Headline words"]
