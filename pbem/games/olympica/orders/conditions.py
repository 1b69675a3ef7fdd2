"""IF, and the facts that it can test (13.8). Each is read from the seat's view (4.3)."""

import re
from typing import ClassVar

from pbem.engine.conditions import ALIVE, GONE, GONE_OR_ALIVE, Conditional, Fact
from pbem.engine.orders import Refused
from pbem.engine.words import Words
from pbem.games.olympica.board import Spot, hex_of, read_spot, spot_name
from pbem.games.olympica.counters import ENEMY, Counter, kind_of, read_id
from pbem.games.olympica.orders.nouns import check_in_play
from pbem.games.olympica.rules.movement import check_on_map
from pbem.games.olympica.state import State
from pbem.games.olympica.view import View
from pbem.games.olympica.webmind.placing import pending_units

AT = "at"
_KINDS = {
    "infantry": "HLW",
    "a strongpoint": "S",
    "a dummy": "D",
    "the generator": "G",
    "a tank": "T",
}
_IDS = {"BOAR": "B1", "DRILL": "B1", "DRILLING": "B1", "GENERATOR": "G"}
_OPEN = "open"
_DENIED = r"(?:(?:do(?:es)? (?=not))?(?P<denied>not|(?:do|does|is|have)n['’]?t) )?"
_HOLDS = re.compile(
    rf"(?i)\b(?:I|we) (?:still |now )?{_DENIED}(?:yet )?(?:hold|have|own|control|take|get) "
    r"(?:the )?(?P<it>generator|G|\d{4}U?)\b"
)
_FALLS_BACK = re.compile(
    r"(?i)\b(?:(?:driven|pushed|forced|knocked) (?:off|back|out|away)|falls back|has to retreat)\b"
)
_DRILLS_THROUGH = re.compile(
    r"(?i)\b(?:that|this|it|I|we|B1|the (?:boar|drill|tunnel|mouth|hole)) (?:is |has )?"
    rf"{_DENIED}"
    r"(?:open(?:s|ed)?(?: up)?(?: (?:it|the tunnel|(?:a|the) (?:mouth|hole)))?"
    r"|(?:breaks?|gets?|drills?) through)\b"
)
_TESTS = {
    **GONE_OR_ALIVE,
    **dict.fromkeys(("DUSTED", "DUST"), "dusted"),
    **dict.fromkeys(("EMPTY", "FREE", "VACANT"), "empty"),
    **dict.fromkeys(("CLEAR", "CLEARED"), "clear"),
    **dict.fromkeys(("OURS", "MINE", "TAKEN"), "ours"),
    **dict.fromkeys(("OPEN", "OPENS", "THROUGH", "WORKS", "WORKED", "SUCCEEDS"), _OPEN),
    **dict.fromkeys(("RETREATS", "RETREATED"), "retreated"),
    "OCCUPIED": "occupied",
    "CONVERTED": "converted",
    "REVEALED": "revealed",
    **{kind.split()[-1].upper(): kind for kind in _KINDS},
    "G": "the generator",
}


class If(Conditional[State, View]):
    summary = (
        "Let an order depend on your own dice: a unit DEAD or AT a hex, a hex CLEAR, and so on."
    )
    examples = (
        "IF W3 is dead THEN MOVE H2 1010U ELSE FIRE W3 WITH T1",
        "IF 1312 is empty THEN DASH L1 1312",
    )
    tests = _TESTS
    idioms: ClassVar = {
        _DRILLS_THROUGH: r"B1 \g<denied> open",
        _HOLDS: r"\g<it> \g<denied> ours",
        _FALLS_BACK: "retreated",
        re.compile(r"(?i)\b(?:clear|free|empty) of (?:the )?(?:enem\w+|Web|UN)\b"): "clear",
    }

    @classmethod
    def read_subject(cls, word: str) -> str | None:
        spot = read_spot(word)
        return read_id(_IDS.get(word, word)) if spot is None else spot_name(spot)

    @classmethod
    def take_test(cls, words: Words) -> tuple[str, str]:
        if (spot := words.maybe(read_spot)) is not None:
            return AT, spot_name(spot)
        test, _ = super().take_test(words)
        if test == "revealed" and words.accept("AS", "BE"):
            words.accept("A", "THE")
            return super().take_test(words)
        return test, ""

    def holds(self, view: View, fact: Fact) -> bool:
        spot = read_spot(fact.subject)
        if spot is None:
            check_in_play(view, fact.subject)
            return _of_counter(view, fact)
        check_on_map(view, spot)
        return _of_spot(view, spot, fact)


def _of_counter(view: View, fact: Fact) -> bool:
    """A face-down counter is not in the UN's view under its id, so it is only ever alive."""
    counter = view.counters.get(fact.subject)
    beaten = fact.subject in pending_units(view)
    if fact.test in (GONE, ALIVE):
        return (beaten or fact.subject in view.dead) == (fact.test == GONE)
    if fact.test == AT:
        spot = read_spot(fact.value)
        assert spot is not None
        check_on_map(view, spot)
        return counter is not None and counter.spot == spot
    if fact.test == _OPEN and fact.subject == "B1":
        return counter is not None and _is_open(view, counter.spot)
    if fact.test == "retreated":
        struck = (each for each in view.ledger.struck.values() if each.id == fact.subject)
        return counter is not None and any(each.spot != counter.spot for each in struck)
    if fact.test in ("ours", "empty", "occupied") and fact.subject == "G":
        return counter is not None and _of_spot(view, counter.spot, fact)
    if fact.test in _KINDS:
        return fact.subject[0] in _KINDS[fact.test]
    if fact.test == "converted":
        captors = ENEMY[kind_of(fact.subject).side]
        return counter.converted if counter else fact.subject in pending_units(view, captors)
    if fact.test in ("dusted", "revealed"):
        return counter is not None and _shows(counter, fact.test)
    legal = f"Name a hex, or write IF {fact.subject} is dead."
    raise Refused(f"{fact.test.upper()} is said of a hex, and not of a counter.", "13.8", legal)


def _of_spot(view: View, spot: Spot, fact: Fact) -> bool:
    seat = view.viewer
    enemy = view.has_enemy(spot, seat)
    ours = view.unit_at(spot, seat) is not None
    known = {
        GONE: not enemy,
        "clear": not enemy,
        ALIVE: enemy,
        "empty": not (enemy or ours),
        "occupied": enemy or ours,
        "ours": ours,
        _OPEN: _is_open(view, spot),
    }
    if fact.test in known:
        return known[fact.test]
    if fact.test == AT:
        raise Refused("AT is said of a counter, and not of a hex.", "13.8", "Name a counter.")
    # What this turn's dice removed or drove out still shows what the hex held.
    removed = [each for each in view.ledger.struck.values() if each.spot == spot]
    counters = [*view.at(spot), *(each._replace(hidden=False, dusted=False) for each in removed)]
    return any(_shows(each, fact.test) for each in counters if each.side != seat)


def _is_open(view: View, spot: Spot) -> bool:
    """Whether this hex has a mouth, dug or drilled."""
    return view.tunnels.get(hex_of(spot), "deep") != "deep"


def _shows(counter: Counter, test: str) -> bool:
    if test in _KINDS:
        return counter.id[0] in _KINDS[test]
    facts = {"dusted": counter.dusted, "converted": counter.converted}
    return facts.get(test, not counter.hidden)
