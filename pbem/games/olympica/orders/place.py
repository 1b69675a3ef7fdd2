"""PLACE: the Web's setup (3.1), and converted units in a dust phase (Webmind 5.2)."""

from dataclasses import dataclass
from typing import Self

from pbem.engine.orders import Refused
from pbem.engine.play import Play
from pbem.engine.wording import listed
from pbem.engine.words import Words
from pbem.games.olympica import events
from pbem.games.olympica.board import Spot, spot_name
from pbem.games.olympica.counters import WEB, Counter, kind_of, read_id
from pbem.games.olympica.lines import pairs_line
from pbem.games.olympica.orders.groups import (
    GoalOrder,
    Group,
    Rest,
    note,
    note_passed_over,
    take_goal,
)
from pbem.games.olympica.orders.nouns import check_in_play, pick_ids, take_pairs
from pbem.games.olympica.orders.phased import PhasedOrder, PicksOrder, Plan, require
from pbem.games.olympica.rules.auto.approach import by_distance, nearest_post
from pbem.games.olympica.rules.auto.setup import auto_place
from pbem.games.olympica.rules.deployment import place_fault, unplaced
from pbem.games.olympica.state import PHASES, Phase, Position, State
from pbem.games.olympica.view import View, view_of
from pbem.games.olympica.webmind.placing import (
    pending_hexes,
    pending_units,
    place_pending,
    place_the_rest,
    try_placing,
)
from pbem.games.olympica.wording import some_of

Placings = list[tuple[str, Spot]]


class _PlaceOrder(PhasedOrder[Plan]):
    verb = "PLACE"
    step = "dust"

    def phase(self, position: Position, seat: str) -> Phase:
        setting_up = position.phase is Phase.WEB_SETUP and seat == WEB
        return Phase.WEB_SETUP if setting_up else PHASES[seat, "dust"]


class Place(_PlaceOrder[Placings], PicksOrder[Placings]):
    syntax = "PLACE counter hex…"
    summary = "Set up the Web, or place a converted unit. A letter alone takes the next unused ids."
    examples = ("PLACE G 1312", "PLACE W 1210 1211 1212", "PLACE H1 1011")

    @classmethod
    def parse(cls, words: Words) -> Self:
        return cls(*take_pairs(words, "a counter such as G or W1"))

    def check(self, view: View) -> None:
        super().check(view)
        for pick in filter(read_id, self.picks):
            check_in_play(view, pick)

    def make_plan(self, position: Position, seat: str) -> Placings:
        try:
            return self._placings(position, seat)
        except Refused as refusal:
            refusal.suggestion = self._nearest_legal(position, seat)
            raise

    def _nearest_legal(self, position: Position, seat: str) -> str:
        """The same order, with each illegal hex changed to the nearest legal one."""
        trial = position.copy()
        setting_up = position.phase is Phase.WEB_SETUP
        waiting = unplaced(position) if setting_up else pending_units(position, seat)
        fixed = []
        try:
            for counter_id, wanted in zip(
                pick_ids(self.picks, waiting, ""), self.hexes, strict=True
            ):
                is_legal = setting_up and not place_fault(trial, counter_id, wanted)
                spot = wanted if is_legal else _nearest(trial, counter_id, wanted, set(self.hexes))
                if spot is None:
                    return ""
                (_try_setting_up if setting_up else try_placing)(trial, seat, counter_id, spot)
                fixed.append((counter_id, spot))
        except Refused:
            return ""
        return pairs_line("PLACE", fixed)

    def _placings(self, position: Position, seat: str) -> Placings:
        if position.phase is Phase.WEB_SETUP and len(self.picks) == 1 and read_id(self.picks[0]):
            # One counter can be checked without copying the position.
            _check_setting_up(position, self.picks[0], self.hexes[0])
            return [(self.picks[0], self.hexes[0])]
        trial = position.copy()
        if position.phase is Phase.WEB_SETUP:
            ids = pick_ids(self.picks, unplaced(position), "2")
            try_one = _try_setting_up
        elif any(kind_of(pick).side == WEB for pick in self.picks):
            legal = "After it, PLACE is for converted or captured units."
            raise Refused("The Web's own counters are placed only at its setup.", "3.1", legal)
        else:
            waiting = pending_units(position, seat)
            ids = pick_ids(self.picks, waiting, "Webmind 5.1")
            try_one = try_placing
        placings = list(zip(ids, self.hexes, strict=True))
        for counter_id, spot in placings:
            try_one(trial, seat, counter_id, spot)
        return placings

    def carry_out(self, state: State, plan: Placings, play: Play) -> None:
        if state.phase is Phase.WEB_SETUP:
            _set_up(state, plan, play)
            return
        for unit_id, hex_ in plan:
            place_pending(state, unit_id, hex_, play)


@dataclass(frozen=True)
class PlaceAuto(_PlaceOrder[None]):
    syntax = "PLACE AUTO"
    summary = "Let the judge place whatever is left, sensibly and differently each game."
    examples = ("PLACE AUTO",)

    @classmethod
    def parse(cls, words: Words) -> Self:
        words.accept("THE")
        words.accept("REST", "ALL")
        words.expect("AUTO")
        return cls()

    def make_plan(self, position: Position, seat: str) -> None:
        """It is always legal, even with nothing left to place."""

    def carry_out(self, state: State, plan: None, play: Play) -> None:
        if state.phase is not Phase.WEB_SETUP:
            place_the_rest(state, state.phase.side, play)
        elif unplaced(state):
            chosen = auto_place(view_of(state, WEB), play.whim(WEB))
            _set_up(state, [(each, chosen[each]) for each in unplaced(state)], play)

    def suppose_done(self, state: State, seat: str) -> None:
        """Nothing is left to place, though nobody knows where it will go."""
        for counter_id in unplaced(state):
            state.reserve.remove(counter_id)


class PlaceNear(_PlaceOrder[Spot], GoalOrder):
    syntax = "PLACE group NEAR hex|counter"
    summary = "Place a group on the free hexes nearest to a hex, one counter to each."
    examples = ("PLACE ALL NEAR 1312", "PLACE W1-W6 NEAR G", "PLACE STRONGPOINTS NEAR 1315")

    @classmethod
    def parse(cls, words: Words) -> Self:
        group = Group.take_some(words)
        return cls(group, take_goal(words, bare=group.is_everyone))

    def carry_out(self, state: State, plan: Spot, play: Play) -> None:
        seat = state.phase.side
        rest = Rest.of(play, self)
        setting_up = state.phase is Phase.WEB_SETUP
        trial = view_of(state, seat)
        members = self.members(unplaced(trial) if setting_up else pending_units(trial, seat), rest)
        if not members:
            note(state, f"No counter is left to place near {spot_name(plan)}.", play)
        chosen = {}
        for counter_id in sorted(members, key=lambda each: "GWDSTHLFB".index(each[0])):
            may_go = kind_of(counter_id).side == WEB or not setting_up
            spot = _nearest(trial, counter_id, plan, rest.spots(self.step)) if may_go else None
            if spot is not None:
                trial.put(Counter(counter_id, seat, spot))
                chosen[counter_id] = spot
        if chosen:
            order = Place(tuple(chosen), tuple(chosen.values()))
            order.carry_out(state, list(chosen.items()), play)
        left = {each: f"{each} cannot be placed now." for each in members if each not in chosen}
        note_passed_over(state, left, play)


def _nearest(position: Position, counter_id: str, wanted: Spot, avoid: set[Spot]) -> Spot | None:
    """The nearest legal spot for a counter at setup, or for a unit that waits to be placed."""
    if position.phase is Phase.WEB_SETUP:
        return nearest_post(position, counter_id, wanted, avoid)
    hexes = by_distance(position.board, pending_hexes(position, counter_id), wanted)
    return hexes[0] if hexes else None


def _try_setting_up(trial: Position, seat: str, counter_id: str, spot: Spot) -> None:
    _check_setting_up(trial, counter_id, spot)
    trial.put(Counter(counter_id, seat, spot))


def _check_setting_up(trial: Position, counter_id: str, spot: Spot) -> None:
    known = counter_id in trial.reserve or counter_id in trial.counters
    if not known or kind_of(counter_id).side != WEB:
        left = unplaced(trial)
        legal = f"Still to place: {some_of(left)}." if left else "All are placed. Send DONE."
        raise Refused(f"The Web has no {counter_id} in this game.", "2", legal)
    require(place_fault(trial, counter_id, spot))


def _set_up(state: State, placings: Placings, play: Play) -> None:
    for counter_id, spot in placings:
        state.put(Counter(counter_id, WEB, spot, hidden=state.scenario.face_down))
    state.reserve = [each for each in state.reserve if each not in state.counters]
    text = listed(f"{counter_id} in {spot_name(spot)}" for counter_id, spot in placings)
    places = [spot_name(spot) for _, spot in placings]
    ids = [counter_id for counter_id, _ in placings]
    play.whisper(WEB, f"The Web places {text}.", events.PLACE, places, seat=WEB, targets=ids)
