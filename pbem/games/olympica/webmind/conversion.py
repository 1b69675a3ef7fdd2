"""What becomes of a unit that dies in a close assault (1 to 4)."""

from typing import NamedTuple

from pbem.engine.play import Play
from pbem.games.olympica import happenings
from pbem.games.olympica.agenda import AskConvert
from pbem.games.olympica.board import spot_name
from pbem.games.olympica.counters import LIFTER, SIDE_NAMES, TANK, WEB_INFANTRY, Counter, kind_of
from pbem.games.olympica.position import State
from pbem.games.olympica.records import Pending
from pbem.games.olympica.resolve.casualties import kill
from pbem.games.olympica.webmind.chances import conversion_modifiers, opposed_roll

_CAPTURE_UP_TO = 4


class Fight(NamedTuple):
    """A close assault that `roller` ended with DE, or with EX."""

    assaulter: Counter
    defender: Counter
    roller: Counter
    exchange: bool


def assault_won(state: State, fight: Fight, play: Play) -> None:
    if not state.options.webmind:
        return
    assaulter, defender, roller, exchange = fight
    # After EX only a tank that was assaulted can rise, whoever rolled it (2.1, 3.1).
    winner = assaulter if exchange else roller
    loser = defender if winner is assaulter else assaulter
    if loser.kind is LIFTER and not exchange:
        _capture(state, loser, winner, play)
    elif winner.kind is WEB_INFANTRY and not state.silenced:
        tank = loser.kind is TANK and loser is defender
        if tank or (loser.kind.is_infantry and not exchange):
            state.agenda.insert(0, AskConvert(loser.id, "" if exchange else winner.id, loser.spot))


def is_risky(attempt: AskConvert) -> bool:
    """Whether failing would cost the Web a unit (3.2, 3.3)."""
    return kind_of(attempt.unit) is TANK and bool(attempt.victor)


def convert(state: State, attempt: AskConvert, play: Play) -> None:
    """2.2, 3.2."""
    unit, victor = attempt.unit, attempt.victor
    won, rolls = opposed_roll(*conversion_modifiers(state, unit), play)
    end = "is converted, and rises in the Web's dust phase" if won else "stays dead"
    text = f"The Web tries to convert {unit}: {rolls}. {unit} {end}."
    play.announce(text, happenings.CONVERT, [spot_name(attempt.spot)])
    if won:
        _raise(state, Pending(unit, attempt.side, victor, attempt.spot))
    elif is_risky(attempt):
        kill(state, state.counters[victor], f"The tank's crew takes {victor} with it.", play)


def _capture(state: State, lifter: Counter, winner: Counter, play: Play) -> None:
    """4.1, 4.2."""
    die, side = play.roll(), SIDE_NAMES[winner.side]
    taken = die <= _CAPTURE_UP_TO
    end = f"is captured, and flies for {side} after its dust phase" if taken else "is wrecked"
    text = f"{winner.id} rolls {die} to capture {lifter.id}, needing 1–4. {lifter.id} {end}."
    play.announce(text, happenings.CAPTURE, [spot_name(lifter.spot)])
    if taken:
        _raise(state, Pending(lifter.id, winner.side, winner.id, lifter.spot))


def _raise(state: State, pending: Pending) -> None:
    state.dead.remove(pending.unit)
    state.victims.pending.append(pending)
