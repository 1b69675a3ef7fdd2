"""Reads the result that a moderator gives to ADMIN END, and asks when it has two meanings."""

import re

from pbem.engine.game import Outcome
from pbem.engine.orders import Refused
from pbem.engine.wording import listed
from pbem.service import players
from pbem.service.commands.arguments import plain_words
from pbem.service.matches.live_game import LiveGame
from pbem.store.tables import Seat

DRAW = "draw"
NO_RESULT = "no result"

_REASON = r"(?:(?: ?[,:;(]| -| (?:by|on|because|after)\b).*)?"
_LEVEL = r"(?:major|minor|marginal|decisive|total)"
_WINS = rf"(?:wins|won|has won|is the winner|(?:{_LEVEL} )?(?:win|victory))"
_SEAT_WINS = re.compile(rf"(\S+)(?: {_LEVEL}| {_WINS}{_REASON})?")
_NAMED_WINNER = re.compile(r"winner(?: is\b|[:=]| )\s*(\S+)\s*(.*)")
_LOSES = re.compile(r"(?:has )?(?:forfeit(?:s|ed)|resign(?:s|ed)|concede[sd]|loses|lost)\b")
_DRAWN = re.compile(rf"(?:a )?draw(?:n| agreed)?{_REASON}")
_ABOUT_A_RESULT = re.compile(
    r"\b(?:w[io]n|winn(?:er|ing)|victor\w*|los(?:e|er|t|s)|beat\w*|defeat\w*|forfeit\w*"
    r"|resign\w*|conced\w*|draw\w*|tied?)s?\b|@"
)


def read_result(live: LiveGame, typed: str) -> Outcome:
    """Read a winner, a draw, or a reason that names neither. Raise Refused for anything else."""
    text = " ".join(typed.lower().split()).rstrip(".!") or NO_RESULT
    summary = f"The moderator ended it: {typed.strip().rstrip('.') or NO_RESULT}."
    if named := _NAMED_WINNER.fullmatch(text):
        seat = _winning_seat(live, named[1].rstrip(",:;"))
        if _LOSES.match(named[2]):
            raise _unclear(live, typed)
        reason = typed.split(maxsplit=len(text.split()) - len(named[2].split()))[-1]
        because = f" {reason}" if named[2] else ""
        summary = f"The moderator ended it: {live.who(seat)} wins.{because}"
        return Outcome(seat.name, (seat.name,), summary)
    seats = {seat.name for seat in live.seats}
    if (wins := _SEAT_WINS.fullmatch(text)) and wins[1] in seats:
        return Outcome(text, (_winning_seat(live, wins[1]).name,), summary)
    if _DRAWN.fullmatch(text):
        return Outcome(DRAW, (), summary)
    names_a_side = not seats.isdisjoint(re.findall(r"\w+", text))
    if not text.startswith(NO_RESULT) and (names_a_side or _ABOUT_A_RESULT.search(text)):
        raise _unclear(live, typed)
    return Outcome(text, (), summary)


def _unclear(live: LiveGame, typed: str) -> Refused:
    return Refused(f'"{typed}" does not say clearly who wins. Who does?', legal=_choices(live))


def _winning_seat(live: LiveGame, typed: str) -> Seat:
    word = "".join(plain_words(typed))
    player = players.find_player(live.tx, word)
    for seat in live.contenders:
        if seat.name == word or (player and seat.player_id == player.id):
            return seat
    reason = f'"{typed}" is not a seat or an address that can win {live.record.name}.'
    raise Refused(reason, legal=_choices(live))


def _choices(live: LiveGame) -> str:
    winners = [f"WINNER {seat.name} for {live.who(seat)}" for seat in live.contenders]
    choices = listed([*winners, "DRAW", "NO RESULT"], "or")
    return f"Write ADMIN END {live.record.name} and then {choices}."
