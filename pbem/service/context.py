"""Works out which game a mail is for, and reads it as that game's."""

import re
from collections.abc import Sequence

from pbem.service.call import Call
from pbem.service.commands.playing import Game
from pbem.service.commands.starting import Join, New
from pbem.service.request import Request, read_request
from pbem.store.tables import GameRecord


def read_in_context(call: Call, typed: Sequence[str], subject: str) -> Request:
    """GAME decides, then the token, then NEW or JOIN, then the subject, then the orders."""
    desk, kind = call.desk, call.record.kind if call.record else ""
    request = read_request(desk, typed, kind)
    named = request.find(Game) or (None if call.record else request.find(Join))
    record = desk.game_named(named.name) if named else call.record
    if record is None and (new := request.find(New)):
        return read_request(desk, typed, new.kind)
    if record is None and not named:
        record, guess = _guess(call, typed, subject)
        if record is None and guess:
            return guess
    if record and record is not call.record:
        call.record, call.turn = record, None
        call.about = record if named or call.authenticated else None
    return read_request(desk, typed, record.kind) if record and record.kind != kind else request


def _guess(
    call: Call, typed: Sequence[str], subject: str
) -> tuple[GameRecord | None, Request | None]:
    """The one game of the player's that fits. Failing that, a reading by any that might."""
    mine = [record for _, record in call.desk.places(call.player)]
    tags = re.findall(r"\[([\w-]+)\]", subject.lower())
    mine = [record for record in mine if record.name in tags] or mine
    if len(mine) < 2:
        return next(iter(mine), None), None
    readings = {kind: read_request(call.desk, typed, kind) for kind in {r.kind for r in mine}}
    scores = {
        kind: (len(reading.orders) + len(reading.queries), len(reading.mistakes))
        for kind, reading in readings.items()
    }
    best = [record for record in mine if scores[record.kind] == max(scores.values())]
    return (best[0] if len(best) == 1 else None), readings[best[0].kind]
