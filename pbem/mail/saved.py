"""Reads the judge's own mail back from a Maildir, for someone who has no mail app."""

import base64
import re
from email.message import EmailMessage
from pathlib import Path


def delivery_order(file: Path) -> list[int]:
    """A sort key for Maildir names, whose microseconds have no leading zeros."""
    return [int(number) for number in re.findall(r"\d+", file.name)]


def picture_of(message: EmailMessage) -> bytes | None:
    parts = (part for part in message.walk() if "Content-ID" in part)
    return next((part.get_content() for part in parts), None)


def page_of(message: EmailMessage) -> str:
    """A mail's HTML with its picture inside, or "" if it has no HTML."""
    body = message.get_body(("html",))
    html: str = body.get_content() if body else ""
    if picture := picture_of(message):
        inside = f"data:image/png;base64,{base64.b64encode(picture).decode()}"
        html = re.sub(r"cid:[\w.]+@pbem", inside, html)
    return html
