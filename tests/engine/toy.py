"""A game just big enough to exercise the engine: pawns walk, duel and flee along a line."""

from dataclasses import dataclass, field

from pbem.engine.game import Game, Options, Outcome, Prompt, Turn
from pbem.engine.orders import Order, Postponed, Refused, Timing
from pbem.engine.words import number

SEATS = ("north", "south")


@dataclass
class Line:
    mover: str = "north"
    turn: int = 1
    pawns: dict[str, int] = field(default_factory=lambda: {"P1": 0, "P2": 0, "P3": 0})
    moved: list[str] = field(default_factory=list)
    asked: str = ""
    """The seat that must say where P3 flees."""
    gate_shut: bool = True
    mottos: dict[str, int] = field(default_factory=dict)
    winner: str = ""


def _pawn(words):
    return words.take(lambda word: word if word[0] == "P" and number(word[1:]) else None, "a pawn")


def _other(seat):
    return SEATS[seat == "north"]


def _insist_on(pawn, line):
    if pawn not in line.pawns:
        raise Refused(f"There is no {pawn}.", "1", "Name P1, P2 or P3.", about=[pawn])


@dataclass(frozen=True)
class Move(Order):
    verb, syntax, summary, examples = "MOVE", "MOVE pawn place...", "Walk.", ("MOVE P1 4",)
    pawn: str
    places: tuple[int, ...]

    @classmethod
    def parse(cls, words):
        return cls(_pawn(words), words.many(number, "a place"))

    def apply(self, state, seat, play):
        _insist_on(self.pawn, state)
        if self.pawn in state.moved:
            raise Refused(f"{self.pawn} has moved.", "2")
        state.pawns[self.pawn] = self.places[-1]
        state.moved.append(self.pawn)
        play.announce(f"{self.pawn} moves.")


@dataclass(frozen=True)
class Duel(Order):
    """A 6 kills the pawn, and a 1 makes the other seat choose where P3 flees."""

    verb, syntax, summary, examples = "DUEL", "DUEL pawn", "Roll a die.", ("DUEL P1",)
    pawn: str

    @classmethod
    def parse(cls, words):
        return cls(_pawn(words))

    def rank(self, state, seat):
        return 1

    def check(self, view):
        _insist_on(self.pawn, view)

    def apply(self, state, seat, play):
        _insist_on(self.pawn, state)
        value = play.roll()
        if value == 6:
            del state.pawns[self.pawn]
            play.upset(self.pawn)
        if value == 1:
            state.asked = _other(seat)
        play.announce(f"{self.pawn} duels.")


@dataclass(frozen=True)
class Crown(Order):
    """Legal only at place 9, which is not known until the dice are rolled."""

    verb, syntax, summary, examples = "CROWN", "CROWN pawn", "Win.", ("CROWN P1",)
    pawn: str

    @classmethod
    def parse(cls, words):
        return cls(_pawn(words))

    def rank(self, state, seat):
        return 2

    def uses(self):
        return ["the crown"]

    def apply(self, state, seat, play):
        _insist_on(self.pawn, state)
        if state.pawns[self.pawn] != 9:
            raise Refused(f"{self.pawn} is not at 9.", "3", about=[self.pawn])
        state.winner = seat


@dataclass(frozen=True)
class Enter(Order):
    verb, syntax, summary, examples = "ENTER", "ENTER", "Knock first.", ("ENTER",)

    def apply(self, state, seat, play):
        if state.gate_shut:
            state.gate_shut, state.asked = False, _other(seat)
            raise Postponed
        play.announce("In.")


@dataclass(frozen=True)
class Flee(Order):
    """Fleeing to 0 hands the mover's waiting orders back."""

    verb, syntax, summary, examples = "FLEE", "FLEE place", "Answer.", ("FLEE 3",)
    timing = Timing.ANSWER
    place: int

    @classmethod
    def parse(cls, words):
        return cls(words.take(number, "a place"))

    def answers(self, question):
        return question == "flee"

    def apply(self, state, seat, play):
        state.pawns["P3"], state.asked = self.place, ""
        play.upset("P3")
        if self.place == 0:
            play.hand_back(state.mover)


@dataclass(frozen=True)
class Hush(Order):
    """The answer to a question that this game never asks."""

    verb, syntax, summary, examples = "HUSH", "HUSH", "Answer.", ("HUSH",)
    timing = Timing.ANSWER


@dataclass(frozen=True)
class Motto(Order):
    verb, syntax, summary, examples = "MOTTO", "MOTTO number", "A standing order.", ("MOTTO 1",)
    timing = Timing.ANY_TIME
    motto: int

    @classmethod
    def parse(cls, words):
        return cls(words.take(number, "a number"))

    def apply(self, state, seat, play):
        state.mottos[seat] = self.motto


@dataclass(frozen=True)
class Say(Order):
    verb, syntax, summary, examples = "SAY", "SAY text", "Talk.", ("SAY hello",)
    free_text = True
    text: str

    @classmethod
    def parse(cls, words):
        return cls(words.text())


@dataclass(frozen=True)
class Done(Order):
    verb, syntax, summary, examples = "DONE", "DONE", "End the turn.", ("DONE",)

    def rank(self, state, seat):
        return 9

    def apply(self, state, seat, play):
        state.mover, state.turn, state.moved = _other(seat), state.turn + 1, []


class Toy(Game):
    id = title = "toy"
    options_type, state_type, view_type = Options, Line, Line
    orders = (Move, Duel, Crown, Enter, Flee, Hush, Motto, Say, Done)
    names = r"P\d|\d+"
    pointers = {"FIRE": "Pawns DUEL."}  # noqa: RUF012

    def seats(self, options, players):
        return SEATS

    def setup(self, options, seats, maps, play):
        return Line()

    def prompts(self, state):
        if state.winner:
            return []
        return [
            Prompt(state.asked, "Say where", "flee") if state.asked else Prompt(state.mover, "Go")
        ]

    def turn(self, state):
        return Turn(f"Turn {state.turn}", number=state.turn)

    def outcome(self, state):
        return Outcome(state.winner, (state.winner,), "Over.") if state.winner else None

    def resign(self, state, seat, play):
        state.winner = _other(seat)

    def view(self, state, viewer):
        return self.copy(state)

    def imagine(self, view, rng):
        return self.copy(view)

    def describe(self, view):
        raise NotImplementedError

    def draw(self, view, events):
        raise NotImplementedError


TOY = Toy()
