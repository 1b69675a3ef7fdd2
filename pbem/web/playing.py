"""What only a signed-in browser can do: play, say what it has seen, and wait for news."""

import time

from pydantic import BaseModel, Field
from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from pbem.service.board import playing
from pbem.service.board.playing import Sending
from pbem.service.board.sight import seat_in
from pbem.service.drafts import Result
from pbem.service.matches.live_game import load_game
from pbem.service.matches.pending import find_pending
from pbem.service.replies.holding import note_presence
from pbem.store.tables import GameRecord, Player
from pbem.web.notices import notice
from pbem.web.planning import Lines
from pbem.web.site import Call, call_of

_WAIT_SECONDS = 25
"""Proxies often end a request that is silent for 30."""
_RECHECK_SECONDS = 2


class _Play(BaseModel):
    key: str = Field(min_length=8, max_length=64)
    lines: Lines = Field(min_length=1)
    version: str = Field("", pattern=r"^[\w-]{0,64}$")
    confirms: int = 0


class _Seen(BaseModel):
    numbers: list[int]
    """Of the letters that the player has seen."""


class _Letters(BaseModel):
    letters: int


async def play(request: Request) -> Response:
    """Submit lines, and wait for the answer. After a 202, the page sends the same again."""
    call = await call_of(request)
    site = call.site
    player, mail_id, message_id = await site.run(_send, call)
    site.wake()
    give_up = time.monotonic() + _WAIT_SECONDS
    while time.monotonic() < give_up:
        letters, answer = await site.run(_answer, call, mail_id, message_id)
        if answer:
            return JSONResponse(answer)
        await site.news.wait(player.id, letters, _RECHECK_SECONDS)
    return JSONResponse({"isWaiting": True}, 202)


def _send(call: Call) -> tuple[Player, int, str]:
    player = _player(call)
    asked = call.form(_Play)
    sending = Sending(asked.key, asked.lines, call.named("name"), asked.version, asked.confirms)
    return player, *playing.send(call.judge, player, sending)


def _answer(call: Call, mail_id: int, message_id: str) -> tuple[int, dict[str, object] | None]:
    """The player's count of letters, and the answer if it has been written."""
    with call.judge.reading() as tx:
        player = call.player(tx)
        row = playing.find_answer(tx, player, mail_id, message_id)
        if row is None:
            return player.letters, None
        answer = {"result": Result.RAN, "html": ""} | (notice(row) or {})
        record = tx.session.get(GameRecord, row.game_id or 0)
        seat = load_game(tx, record).seat_of(player) if record and record.saved else None
        if record and seat:
            draft = find_pending(record, seat) if answer["result"] == Result.HELD else None
            answer["game"] = record.name
            answer["draft"] = [line.text for line in draft.lines] if draft else []
        return player.letters, answer


def seen(call: Call) -> Response:
    """Note that the player is looking at the board. A local player is sent all their mail."""
    numbers = call.form(_Seen).numbers
    player = _player(call)
    if not call.site.local:
        with call.judge.writing() as tx:
            _, seat = seat_in(tx, player, call.named("name"))
            note_presence(tx, player, seat, numbers)
    return JSONResponse({})


async def wait_for_news(request: Request) -> Response:
    """Answer when the player has a letter that the page does not know of, or after a while."""
    call = await call_of(request)
    known = call.form(_Letters).letters
    player = await call.site.run(_player, call)
    if player.letters == known:
        await call.site.news.wait(player.id, known, _WAIT_SECONDS)
        player = await call.site.run(_player, call)
    return JSONResponse({"letters": player.letters})


def _player(call: Call) -> Player:
    with call.judge.reading() as tx:
        return call.player(tx)
