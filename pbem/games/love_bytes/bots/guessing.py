"""Works out which Ranger a player backs from what that player has done."""

from math import exp

from pbem.games.love_bytes.board import Board, Deed
from pbem.games.love_bytes.pieces import RANGERS

EVIDENCE: dict[Deed, float] = {
    "told to fire": 1,
    "kept from firing": -1,
    "told to escort": 0.5,
    "sent exploring": 1,
    "sent to a find": 0.5,
    "sent elsewhere": -0.2,
    "brought a find": 1,
    "find came nearer": 0.2,
    "find went away": -0.2,
    "given an item": 1,
}
"""What each deed adds to the log odds that its Ranger is the one backed."""


def suspicions(board: Board, seat: str, ruled_out: str) -> dict[str, float]:
    """The chance that a seat backs each Ranger, for a guesser who holds `ruled_out`."""
    odds = {
        ranger: sum(each * board.times_done(seat, ranger, deed) for deed, each in EVIDENCE.items())
        for ranger in RANGERS
        if ranger != ruled_out
    }
    best = max(odds.values())
    weights = {ranger: exp(each - best) for ranger, each in odds.items()}
    return {ranger: weight / sum(weights.values()) for ranger, weight in weights.items()}
