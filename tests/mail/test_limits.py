import tracemalloc

import pytest

from pbem.mail.reading.incoming import MAX_BYTES, OverLimit, read_head, read_mail
from tests.mail.letters import OUTLOOK, REPORT, letter, multipart, nested, part, typed

PAST_A_LIMIT = {
    "10 MB": lambda: letter(b"x" * MAX_BYTES),
    "2,000 typed lines": lambda: letter("DONE\n" * 2_001),
    "2,000 typed": lambda: letter("> quoted\nDONE\n" * 100_000),
    "500,000 lines": lambda: letter("\n" * 9_000_000),
    "damaged MIME header": lambda: letter("DONE", "text/plain; " + "(" * 1_500),
    "more than 20 deep": lambda: nested(21),
    "20 deep": lambda: letter("Content-Type: message/rfc822\n\n" * 30, "message/rfc822"),
    "200 MIME parts": lambda: multipart("mixed", *[b"\nx"] * 100_000),
    "500 deep": lambda: letter("<div>" * 10_000, "text/html"),
    "pieces of markup": lambda: letter("<br>" * 1_000_000, "text/html"),
}


@pytest.mark.parametrize("limit", PAST_A_LIMIT)
def test_the_refusal_names_the_limit_and_the_sender_can_be_told(limit):
    raw = PAST_A_LIMIT[limit]()
    with pytest.raises(OverLimit, match=limit):
        read_mail(raw)
    assert read_head(raw).sender == "un@example.org"


@pytest.mark.parametrize("line_end", ["", "\n"])
def test_millions_of_tags_are_refused_in_little_memory(line_end):
    raw = letter(("<b>" * 300 + line_end) * 10_000, "text/html")
    tracemalloc.start()
    try:
        with pytest.raises(OverLimit, match="500,000 pieces of markup"):
            read_mail(raw)
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert peak < 8 * len(raw)


def test_mail_at_the_limits_is_read():
    assert len(typed("DONE\n\n" * 2_000)) == 2_000
    assert read_mail(nested(20)).typed == ("DONE",)
    assert read_mail(multipart("mixed", part("DONE"), part("x\n" * 10**5, "image/png"))).typed


def test_a_long_line_is_no_reason_to_refuse():
    assert typed("x" * 9_000_000 + "\nDONE")[1] == "DONE"
    assert read_mail(letter("DONE", X="y" * 9_000_000)).typed == ("DONE",)


def test_many_headers_are_no_reason_to_refuse():
    assert read_mail(letter("DONE", X="y" + "\nX: y" * 10_000)).typed == ("DONE",)


def test_a_long_quotation_is_no_reason_to_refuse():
    many = 200_000
    assert typed("> quoted\n" * many + "DONE") == ["DONE"]
    assert typed(REPORT.replace("DONE", "UNDO\n" * many) + "DONE") == ["DONE"]
    assert typed("DONE\n" + OUTLOOK + "UNDO\n" * many) == ["DONE"]
    assert typed(f"<blockquote cite>{'<p>UNDO</p>' * many}</blockquote>DONE", "text/html") == [
        "DONE"
    ]
