"""Sealed orders. One mail is a seat's whole round, and a second mail replaces all of the first."""

from dataclasses import dataclass, field, replace
from typing import Self

from pbem.engine.orders import Order, Refused, Written
from pbem.engine.play import Play
from pbem.engine.wording import listed
from pbem.engine.words import Unreadable, Words
from pbem.games.xj7128 import events
from pbem.games.xj7128.events import with_referee
from pbem.games.xj7128.orders import names, nouns
from pbem.games.xj7128.orders.speech import Narrate
from pbem.games.xj7128.rules.fleets import usual_fleet
from pbem.games.xj7128.rules.sealing import resolve_if_all_in
from pbem.games.xj7128.state import FightPlan, Known, Plan, State, View
from pbem.games.xj7128.wording import spell_fight_plan, spell_plan, spell_purchase


@dataclass
class RoundOrders:
    """A seat's orders for the round, as they are gathered."""

    known: Known
    seat: str
    plans: dict[str, Plan] = field(default_factory=dict)
    deeds: dict[str, FightPlan] = field(default_factory=dict)
    purchase: list[str] = field(default_factory=list)
    last: str = ""
    """The piece last named, to which the next lines also belong."""

    @classmethod
    def so_far(cls, view: View) -> Self:
        """The orders that a new one must fit with: those of a draft, and otherwise none."""
        if not view.drafting:
            return cls(view, view.viewer)
        purchase = view.purchases.get(view.viewer, [])
        return cls(view, view.viewer, dict(view.plans), dict(view.deeds), purchase)

    def piece(self, named: str, own: list[str], kind: str, verb: str) -> str:
        name = named and (names.find_character(dict.fromkeys(own), named) or named)
        name = name or self.last or (own[0] if len(own) == 1 else "")
        if not own:
            raise Refused(f"You have no {kind} that can act in this round.")
        if not name:
            legal = f"Name one first, as in: {own[0]} {verb} …"
            raise Refused(f"You have {listed(own)}, and {verb} names none of them.", "5", legal)
        if name not in own:
            raise Refused(
                f"{name} cannot take orders from you now.", "5", f"You have {listed(own)}."
            )
        self.last = name
        return name


@dataclass(frozen=True)
class SealedOrder(Order[State, View]):
    by: str = field(default="", kw_only=True)

    @classmethod
    def parse(cls, words: Words) -> Self:
        # A mistyped order that was read as chat would be missing from the sealed round. So a line
        # with a digit or a weapon's name is always taken as an attempt at an order.
        meant = any(char.isdigit() for char in words.line) or bool(
            nouns.maybe_item(Words(words.words))
        )
        try:
            order = cls.read(words)
            if words.accept("BY"):
                name = words.maybe(nouns.ship_id) or names.take_name(words, "a name")
                order = replace(order, by=name)
            if meant and words.peek() not in ("PLEASE", "PLS", "THANKS"):
                nouns.expect_end(words)
        except Unreadable as error:
            raise Unreadable(str(error), meant=meant or error.meant) from None
        return order

    @classmethod
    def read(cls, words: Words) -> Self:
        return cls()

    def enter(self, orders: RoundOrders) -> None:
        """Add this order to the seat's orders for the round, or raise Refused."""
        raise NotImplementedError

    def apply(self, state: State, seat: str, play: Play) -> None:
        Seal((self,)).apply(state, seat, play)


@dataclass(frozen=True)
class Done(SealedOrder):
    verb = "DONE"
    syntax = "DONE"
    examples = ("DONE",)
    summary = "Alone, it passes: ships coast and nobody fires. After other orders it is not needed."

    def enter(self, orders: RoundOrders) -> None:
        pass


@dataclass(frozen=True)
class Seal(Order[State, View]):
    """All the sealed orders of one mail."""

    verb = Done.verb
    orders: tuple[SealedOrder, ...]

    def apply(self, state: State, seat: str, play: Play) -> None:
        table = state.table
        orders = self._gather(state, seat)
        play.final = True  # Orders are replaced, not undone: UNDO would restart the seat's clock.
        if seat in table.sealed and set(self.orders) == {Done()}:
            text = "The sealed orders are not changed."
            if table.battle and not table.buying:
                text += " To coast instead, order the SPEED that the ship already has."
            play.whisper(with_referee(seat), text, events.SEALED, seat=seat)
        elif table.has_pieces(seat):
            _seal(state, orders, play)
            resolve_if_all_in(state, play)
        elif (story := table.story) and seat in story.awaited:
            story.awaited.remove(seat)
            name = state.character_of(seat)
            text = f"{name} is ready." if seat in story.mustering else f"{name} waits."
            story.begin_play(seat)
            play.announce(text, events.WAIT, seat=seat, actors=[name])

    def _gather(self, known: Known, seat: str) -> RoundOrders:
        orders = RoundOrders(known, seat)
        refusals = []
        for order in self.orders:
            try:
                order.enter(orders)
            except Refused as refusal:
                refusals.append(str(refusal))
        if refusals:
            raise Refused(" ".join(dict.fromkeys(refusals)))
        return orders


def _seal(state: State, orders: RoundOrders, play: Play) -> None:
    table = state.table
    seat = orders.seat
    told = {}
    for track in table.battle.fleet(seat) if table.battle else ():
        state.plans[track.id] = orders.plans.get(track.id, Plan())
        told[track.id] = spell_plan(track.id, state.plans[track.id])
    for fighter in table.fight.fighters_of(seat) if table.fight else ():
        state.deeds[fighter.name] = orders.deeds.get(fighter.name, FightPlan())
        told[fighter.name] = spell_fight_plan(fighter.name, state.deeds[fighter.name])
    sentences = list(told.values())
    if table.buying:
        state.purchases[seat] = orders.purchase or usual_fleet(table.budget)
        sentences.append(spell_purchase(state.purchases[seat]))
    again = seat in table.sealed
    heading = "Sealed in place of all the earlier orders" if again else "Sealed"
    text = f"{heading}: {' '.join(sentences)}"
    play.whisper(with_referee(seat), text, events.SEALED, seat=seat, actors=told)
    if not (again or state.drafting):
        table.sealed.append(seat)
    if table.story:
        table.story.begin_play(seat)


Mail = list[Written[State, View]]


def arrange(state: State, seat: str, mail: Mail) -> Mail:
    """Put a mail in running order: the story as written, then its sealed orders as one."""
    told: Mail = []
    sealed: dict[SealedOrder, str] = {}
    lines: list[SealedOrder] = []
    for text, order in mail:
        if isinstance(order, SealedOrder):
            sealed[order] = text
            lines.append(order)
        elif isinstance(order, Narrate) and told and isinstance(last := told[-1].order, Narrate):
            told[-1] = Written(f"{told[-1].text}\n{text}", Narrate(f"{last.text} {order.text}"))
        else:
            told.append(Written(text, order))
    # A referee's DONE after FIGHT or BATTLE only ends the mail. It must not pass the first round.
    if lines and not (told and lines == [Done()] and has_nothing_to_pass(state, seat)):
        told.append(Written("\n".join(sealed[order] for order in lines), Seal(tuple(lines))))
    return sorted(told, key=lambda written: written.order.rank(state, seat))


def has_nothing_to_pass(known: Known, seat: str) -> bool:
    """Whether a DONE from this seat would change nothing."""
    table = known.table
    return seat not in (*table.unsealed, *(table.story.awaited if table.story else ()))
