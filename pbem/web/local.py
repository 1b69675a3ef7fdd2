"""For a judge with no mail server: signs its one player in, and shows them their mail."""

import hmac
from email import message_from_bytes, policy
from email.parser import BytesHeaderParser
from pathlib import Path

from pydantic import BaseModel
from starlette.responses import HTMLResponse, PlainTextResponse, Response

from pbem.engine.orders import Refused
from pbem.mail.saved import delivery_order, page_of
from pbem.mail.transport.carrier import maildir_of
from pbem.service import players, sign_in
from pbem.service.board.sight import NotFound
from pbem.web.account import with_cookie
from pbem.web.site import Call, page

_MAILS_LISTED = 200
_MAIL_POLICY = (
    "default-src 'none'; style-src 'unsafe-inline'; img-src data:; frame-ancestors 'none'"
)
"""A mail has its styles and its picture inside it, and no script."""


class _Secret(BaseModel):
    secret: str


def welcome(call: Call) -> Response:
    return page("local")


def take_secret(call: Call) -> Response:
    local = call.site.local
    assert local
    if not hmac.compare_digest(call.form(_Secret).secret.encode(), local.secret.encode()):
        raise Refused("This link does not work.", legal="Use the one that the judge last printed.")
    with call.judge.writing() as tx:
        cookie = sign_in.sign_in(tx, players.player_at(tx, local.address))
    return with_cookie(call, cookie)


def list_mail(call: Call) -> Response:
    mails = []
    for file in _files(call)[::-1][:_MAILS_LISTED]:
        with file.open("rb") as opened:
            head = BytesHeaderParser(policy=policy.default).parse(opened)
        mails.append({"key": file.name, "subject": head["Subject"], "date": head["Date"]})
    return page("mail", mails=mails)


def show_mail(call: Call) -> Response:
    file = next((each for each in _files(call) if each.name == call.named("key")), None)
    if file is None:
        raise NotFound("There is no such mail.")
    message = message_from_bytes(file.read_bytes(), policy=policy.default)
    if html := page_of(message):
        return HTMLResponse(html, headers={"Content-Security-Policy": _MAIL_POLICY})
    text = message.get_body(("plain",))
    return PlainTextResponse(text.get_content() if text else "")


def _files(call: Call) -> list[Path]:
    """The player's mail, oldest first."""
    with call.judge.reading() as tx:
        folder = maildir_of(tx.settings, call.player(tx).address)
    return sorted([*folder.glob("new/*"), *folder.glob("cur/*")], key=delivery_order)
