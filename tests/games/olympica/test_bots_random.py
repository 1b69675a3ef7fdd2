"""Random games end soundly, and between them use every order and every rule of the variant."""

from collections import Counter

from pbem.engine.events import Weight
from pbem.engine.run import REFUSED
from pbem.engine.selfplay import play_game
from pbem.games.olympica import GAME, events
from pbem.games.olympica.options import OlympicaOptions
from pbem.games.olympica.orders import ORDERS
from pbem.games.olympica.orders.answers import StandingFixes
from pbem.games.olympica.orders.conditions import If
from pbem.games.olympica.orders.fire import Odds
from pbem.games.olympica.orders.groups import GroupOrder
from pbem.games.olympica.orders.move import CompelAuto
from pbem.games.olympica.webmind.strength import has_fury, holds_back

MIXES = [
    OlympicaOptions(),
    OlympicaOptions(swaps=True, umbrella=True, demolition=True),
    OlympicaOptions(assault_first="assaulter", convert_web=8, demolition=True),
    OlympicaOptions(assault_first="assaulter", convert_web=8, swaps=True),
]

TOLD = {
    "infantry converted": (events.CONVERT, Weight.MAJOR, "web", "H"),
    "tank converted": (events.CONVERT, Weight.MAJOR, "web", "T"),
    "failed tank conversion": (events.CONVERT, Weight.NOTABLE, "web", "T"),
    "lifter captured": (events.CAPTURE, Weight.MAJOR, "web", "F"),
    "lifter retaken": (events.CAPTURE, Weight.MAJOR, "un", "F"),
    "placed": (events.RETURN, Weight.NOTABLE, "web", "H"),
    "deprogrammed": (events.DEPROGRAM, Weight.MAJOR, "un", "H"),
    "passenger": (events.RIDE, Weight.ROUTINE, "un", "H"),
}
"""An event's kind, weight and seat, and the letter of its target."""
LEFT_OUT = Odds | GroupOrder | CompelAuto | If | StandingFixes
"""A query, and the orders that only stand for others."""
EVERYTHING = {*TOLD, "fury", "old comrades", "drilled", "evacuated"} | {
    kind.__name__ for kind in ORDERS if not issubclass(kind, LEFT_OUT)
}


class Witness:
    """Audits the game after every mail, and counts what it sees."""

    def __init__(self):
        self.seen, self.refusals, self.before = Counter(), [], None

    def play(self, number):
        options = MIXES[number % len(MIXES)]
        played = play_game(GAME, options, ("web", "un"), {}, f"random {number}", self.watch)
        self.seen["evacuated"] += played.outcome.result == "un major"

    def watch(self, match, run):
        GAME.audit(match.state)
        told = {
            (it.kind, it.weight, it.seat, unit[0]) for it in run.play.events for unit in it.targets
        }
        self.seen.update(name for name, fields in TOLD.items() if fields in told)
        self.seen["drilled"] += "drilled" in match.state.tunnels.values()
        self.refusals += [event.text for event in run.play.events if event.kind == REFUSED]
        for _, line in run.ran:
            self.seen[type(GAME.grammar.parse(line)).__name__] += 1
        for event in run.play.events:
            if event.kind == events.FIRE and event.targets:
                self.watch_fire(event.actors[0], event.targets[0])
        self.before = match.state.copy()

    def watch_fire(self, firer_id, target_id):
        firer = self.before.counters.get(firer_id)
        target = self.before.counters.get(target_id)
        if firer and target:
            self.seen["fury"] += has_fury(self.before, firer)
            self.seen["old comrades"] += holds_back(self.before, firer, target)

    @property
    def missing(self):
        return EVERYTHING - set(+self.seen)


def test_random_games_are_legal_and_use_every_order_and_rule():
    witness = Witness()
    # Fury is the rarest, and game 110 has it. A change of rules may take a longer search.
    for number in range(110, 1110):
        witness.play(number)
        if not witness.missing:
            break
    assert witness.missing == set()
    assert witness.refusals == []
