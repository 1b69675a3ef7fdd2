"""Signs a browser in and out."""

from contextlib import suppress

from limits import RateLimitItemPerMinute
from pydantic import BaseModel, Field
from starlette.responses import JSONResponse, Response

from pbem.engine.orders import Refused
from pbem.service import players, sign_in
from pbem.service.board.sight import follow_link
from pbem.service.sign_in import TooMany
from pbem.web.site import COOKIE, Call, page

_TRIES = RateLimitItemPerMinute(30)
"""For each network address. The limits for each player are in the database."""


class _Address(BaseModel):
    address: str = Field(max_length=320, pattern=r"^[^\x00]*$")


class _Code(BaseModel):
    ticket: str = Field(max_length=64)
    code: str = Field(max_length=64)


def mail_code_for_link(call: Call) -> Response:
    """Mail a code to the seat's player, whose address the link's holder is not told."""
    call.site.limit(_TRIES, call.address)
    with call.judge.desk() as tx:
        _, player, _, _ = follow_link(tx, call.named("link"))
        ticket = sign_in.mail_code(tx, player)
    call.site.wake()
    return JSONResponse({"ticket": ticket})


def mail_code_to_address(call: Call) -> Response:
    """Mail a code if the address is a player's. The answer does not say whether it is."""
    call.site.limit(_TRIES, call.address)
    address = call.form(_Address).address.strip().strip("<>").lower()
    ticket = sign_in.new_secret()
    with call.judge.desk() as tx, suppress(TooMany):
        player = players.find_player(tx, address)
        if player and player.confirmed:
            ticket = sign_in.mail_code(tx, player)
    call.site.wake()
    return JSONResponse({"ticket": ticket})


def take_code(call: Call) -> Response:
    call.site.limit(_TRIES, call.address)
    typed = call.form(_Code)
    with call.judge.writing() as tx:
        cookie = sign_in.redeem(tx, typed.ticket, typed.code)
    if cookie is None:
        raise Refused(
            "That code is wrong, or no longer works.",
            legal=f"A code lasts 15 minutes and {sign_in.MOST_TRIES} tries. Ask for another.",
        )
    return with_cookie(call, cookie)


def with_cookie(call: Call, cookie: str) -> Response:
    response = JSONResponse({})
    response.set_cookie(
        COOKIE,
        cookie,
        max_age=int(sign_in.SIGN_IN_LASTS.total_seconds()),
        secure=call.judge.settings.web_url.startswith("https:"),
        httponly=True,
        samesite="lax",  # A link that is opened from a mail app must bring it.
    )
    return response


def sign_out(call: Call) -> Response:
    with call.judge.writing() as tx:
        sign_in.sign_out(tx, call.cookie)
    response = JSONResponse({})
    response.delete_cookie(COOKIE)
    return response


def sign_in_page(call: Call) -> Response:
    settings = call.judge.settings
    is_local = call.site.local is not None
    return page("sign-in", judge=settings.name, address=settings.address, is_local=is_local)
