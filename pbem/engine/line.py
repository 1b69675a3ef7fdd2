"""One piece of a mail, as the grammar has read it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Generic, TypeVar

from pbem.engine.conditions import unfold
from pbem.engine.diagnosis import Fault
from pbem.engine.orders import Order, Timing
from pbem.engine.phrase import Phrase
from pbem.engine.readings import OpenOrder

STOPS = ".!?"
WRAP_COLUMN = 60
"""No mail app wraps lines shorter than this."""
LONGEST_ORDER = 4000
LONGEST_GUESS = 200
TAKES_BACK = "It may take back an earlier order. Send your orders again, with only those you want."

P = TypeVar("P", bound=Phrase)


@dataclass(frozen=True, slots=True)
class Line(Generic[P]):
    """One piece of a mail: a phrase, a line that cannot be read, or else prose."""

    text: str
    phrase: P | None = None
    fault: str = ""
    suggestion: str = ""
    """A complete order that could replace a line with a fault, if the judge has one to offer."""
    canonical: str = ""
    """The order in its own syntax, if the line is in everyday words and has only one meaning."""
    source: str = field(default="", compare=False)
    """What was typed, if `text` is a part of it that has been put in other words."""


def faulty(text: str, fault: Fault) -> Line[P]:
    return Line(text, fault=fault.text, suggestion=fault.suggestion)


def _likeliest(line: Line[P]) -> Phrase | None:
    return line.phrase.readings[0].sample if isinstance(line.phrase, OpenOrder) else line.phrase


def verb_of(line: Line[P]) -> str:
    """The verb of a line's likeliest order, if it has one."""
    phrase = _likeliest(line)
    return phrase.verb if phrase else ""


def is_shot(line: Line[P]) -> bool:
    """Whether a line's likeliest order, or an order of its IF, is to fire."""
    order = _likeliest(line)
    return isinstance(order, Order) and any(each.verb == "FIRE" for each in unfold([order]))


def is_turn_order(line: Line[P]) -> bool:
    phrase = line.phrase
    return isinstance(phrase, Order) and phrase.timing is Timing.TURN and not phrase.free_text


def are_orders(lines: Sequence[Line[P]]) -> bool:
    return bool(lines) and all(line.phrase for line in lines)


def is_everyday(line: Line[P]) -> bool:
    return bool(line.canonical) or isinstance(line.phrase, OpenOrder)
