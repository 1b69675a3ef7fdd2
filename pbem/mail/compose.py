"""Writes the judge's own mail, as bytes that are the same on every retry."""

import hashlib
import re
from dataclasses import dataclass
from datetime import datetime
from email.header import Header
from email.message import MIMEPart
from email.utils import format_datetime, formataddr

import idna

from pbem.mail.characters import one_line
from pbem.mail.fence import ID_HEADER, JUDGE_HEADER, disable_inner_fences
from pbem.mail.reading.mime import POLICY, message_ids

PICTURE_CID = "map@pbem"
"""What the HTML calls the picture. `compose` puts this mail's own Content-ID in its place."""

_LONGEST_HEADER = 900  # RFC 5322 2.1.1 allows a line 998 characters.
_LONGEST_NAME = 100
_POLICY = POLICY.clone(linesep="\r\n", refold_source="none")


@dataclass(frozen=True)
class File:
    name: str
    mime_type: str
    content: bytes


@dataclass(frozen=True)
class Outgoing:
    sender: str
    sender_name: str
    to: str
    subject: str
    message_id: str
    date: datetime
    text: str
    html: str | None = None
    picture: bytes | None = None
    files: tuple[File, ...] = ()
    reply_to: str = ""
    in_reply_to: str = ""
    references: tuple[str, ...] = ()
    is_answer: bool = False
    result: str = ""


def compose(mail: Outgoing) -> bytes:
    """Write the mail with CRLF line ends. It is ASCII unless an address needs SMTPUTF8."""
    message = _body(mail)
    headers = _headers(mail)
    for name, value in headers.items():
        # Assigning would decode a player's "=?...?=", and would encode a long Message-ID.
        if value:
            message.set_raw(name, value)
    needs_utf8 = not all(value.isascii() for value in headers.values())
    return message.as_string(policy=_POLICY.clone(utf8=needs_utf8)).encode()


def _headers(mail: Outgoing) -> dict[str, str]:
    return {
        "From": _mailbox(mail.sender_name, mail.sender),
        "To": with_ascii_domain(mail.to),
        "Reply-To": with_ascii_domain(mail.reply_to),
        "Subject": _free_text(mail.subject, "Subject"),
        "Date": format_datetime(mail.date),
        "Message-ID": _identifiers(mail.message_id),
        "In-Reply-To": _identifiers(mail.in_reply_to),
        "References": _identifiers(*(mail.references or [mail.in_reply_to])),
        "Auto-Submitted": "auto-replied" if mail.is_answer else "auto-generated",  # RFC 3834 5
        "X-Auto-Response-Suppress": "DR, RN, NRN, OOF, AutoReply",  # Bounces are still wanted.
        JUDGE_HEADER: "1",
        ID_HEADER: _identifiers(mail.message_id),
        "X-PBEM-Result": one_line(mail.result),
        "MIME-Version": "1.0",
    }


def _free_text(text: str, header: str) -> str:
    text = one_line(text)
    if text.isascii() and "=?" not in text and len(text) <= _LONGEST_HEADER:
        return text
    return Header(text, "utf-8", header_name=header).encode()


def _mailbox(name: str, address: str) -> str:
    name = one_line(name)[:_LONGEST_NAME]
    address = with_ascii_domain(address)
    if (name + address).isascii() and "=?" not in name:
        return formataddr((name, address))
    return f"{Header(name, 'utf-8', header_name='From').encode()}\n <{address}>".lstrip()


def with_ascii_domain(address: str) -> str:
    """The address with its domain in IDNA 2008. Raises ValueError if it is invalid."""
    if not address.isprintable() or re.search("[ ,;<>]", address):
        raise ValueError(f"{address!r} is not one address that mail can carry")
    local, at, domain = address.rpartition("@")
    return address if domain.isascii() else local + at + idna.encode(domain, uts46=True).decode()


def _identifiers(*values: str) -> str:
    return "\n ".join(found for value in values for found in message_ids(value))


def _body(mail: Outgoing) -> MIMEPart:
    unique = hashlib.sha256(mail.message_id.encode(errors="replace")).hexdigest()[:20]
    cid = f"map.{unique}@pbem"
    body = MIMEPart(_POLICY)
    body.set_content(_sendable(mail.text), cte="quoted-printable")
    if mail.html is not None:
        html = mail.html.replace(f"cid:{PICTURE_CID}", f"cid:{cid}")
        body.add_alternative(_sendable(html), "html", cte="quoted-printable")
    if mail.picture is not None:
        page = body.get_body(("html",))
        add = body.add_attachment if page is None else page.add_related
        add(mail.picture, "image", "png", disposition="inline", filename="map.png", cid=f"<{cid}>")
        if page is not None:
            page.set_param("type", "text/html")  # RFC 2387 3.1
    for file in mail.files:
        _attach(file, body)
    for part in body.walk():
        if part.is_multipart():
            # The library's own boundary is random. No encoded content can hold "=_".
            part.set_boundary(f"=_pbem_{part.get_content_subtype()}")
    return body


def _sendable(text: str) -> str:
    return disable_inner_fences(text).encode(errors="replace").decode()


def _attach(file: File, body: MIMEPart) -> None:
    maintype, _, subtype = file.mime_type.partition(";")[0].partition("/")
    is_text = maintype == "text"
    body.add_attachment(
        file.content,
        maintype,
        subtype,
        # Base64 would add a third to a text.
        cte="quoted-printable" if is_text and b"\r" not in file.content else "base64",
        filename=one_line(file.name)[-_LONGEST_NAME // 2 :],
        params={"charset": "utf-8"} if is_text else None,
    )
