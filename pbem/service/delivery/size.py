"""Keeps every mail from the judge within its largest size."""

from dataclasses import replace
from textwrap import fill

from pbem.engine.wording import listed
from pbem.mail.compose import Outgoing

USUAL_BYTES = 200_000
"""What a whole report should stay under."""
MOST_TEXT_BYTES = 400_000
MOST_FILE_BYTES = 5_000_000
"""For a mail's attachments together."""

_END_BYTES = 20_000
"""How much is kept of a long text's end, which has the latest history and the KEY line."""
_ROOM_FOR_NOTES = 2_000
_LONGEST_QUOTE = 72
_HEADER_BYTES = 3_000
_UNESCAPED = bytes(range(32, 127)).replace(b"=", b"")
"""Quoted-printable takes up to three bytes for any other."""
_WRAPPED_GROWTH = 78 / 75
_BASE64_GROWTH = 78 / 57


def room_for_picture(mail: Outgoing) -> float:
    """How many bytes of picture leave a mail under its usual size, once all is encoded."""
    text = f"{mail.text}{mail.html}".encode(errors="replace")
    escaped = len(text.translate(None, _UNESCAPED))
    words = (len(text) + 2 * escaped) * _WRAPPED_GROWTH
    files = sum(len(file.content) for file in mail.files)
    return (USUAL_BYTES - _HEADER_BYTES - words) / _BASE64_GROWTH - files


def within_size(mail: Outgoing) -> Outgoing:
    """Leave out what is past the limits, and say so at the top of the text.

    Such a mail goes without its HTML, which would promise that the text has everything.
    """
    notes = []
    if sum(len(file.content) for file in mail.files) > MOST_FILE_BYTES:
        names = listed(file.name for file in mail.files)
        notes.append(f"Left out, for being over {MOST_FILE_BYTES:,} bytes: {names}.")
        mail = replace(mail, files=())
    text = mail.text
    if len(text.encode()) > MOST_TEXT_BYTES - _ROOM_FOR_NOTES:
        text, note = _without_middle(text)
        notes.append(note)
    if not notes:
        return mail
    fence, _, rest = text.partition("\n")
    text = "\n".join([fence, "", *map(fill, notes), rest])
    return replace(mail, text=text, html=None, picture=None)


def _without_middle(text: str) -> tuple[str, str]:
    """Cut whole lines from a text. Give what is left, and a note of what was cut."""
    encoded = text.encode()
    start = encoded.rfind(b"\n", 0, MOST_TEXT_BYTES - _END_BYTES - _ROOM_FOR_NOTES) + 1
    end = encoded.find(b"\n", len(encoded) - _END_BYTES) + 1 or len(encoded)
    lost = encoded[start:end].decode()
    count = lost.count("\n")
    first = lost.lstrip()[:_LONGEST_QUOTE].partition("\n")[0]
    note = (
        f"A mail from the judge has at most {MOST_TEXT_BYTES:,} bytes of text, so {count:,} lines "
        f'are left out of this one, starting at "{first}". Ask for fewer things in one mail.'
    )
    gap = f"\n[{count:,} lines are left out here.]\n\n"
    return encoded[:start].decode() + gap + encoded[end:].decode(), note
