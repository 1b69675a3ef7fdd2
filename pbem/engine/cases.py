"""Runs case files: a position, some mails, fixed dice and the facts that must follow."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from pbem.engine.dice import HEADS, TAILS, Dice, Roll
from pbem.engine.match import Match
from pbem.engine.options import pair_up, read_options
from pbem.engine.orders import Refused, Timing, Written
from pbem.engine.registry import find_game
from pbem.engine.run import REFUSED, run_orders
from pbem.engine.trial import try_orders

_MAIL = re.compile(r"([\w-]+)\s*:(.*)")
_COINS = {"heads": HEADS, "tails": TAILS}


@dataclass
class Case:
    title: str
    lines: list[tuple[int, str]] = field(default_factory=list)


class CaseFailed(Exception):
    pass


def read_cases(text: str) -> Iterator[Case]:
    case = None
    for number, typed in enumerate(text.splitlines(), 1):
        line = typed.partition("#")[0].strip()
        if line.lower().split()[:1] == ["case"]:
            if case:
                yield case
            case = Case(line[4:].strip())
        elif line:
            case = case or Case("(lines before the first case)")
            case.lines.append((number, line))
    if case:
        yield case


def run_case(case: Case) -> None:
    """Raise CaseFailed, naming the line, unless everything in the case holds."""
    number = case.lines[0][0] if case.lines else 0
    try:
        script = _Script(case)
        for number, line in script.steps:  # noqa: B007
            script.step(line)
        script.finish()
    except (CaseFailed, Refused, ValueError) as error:
        raise CaseFailed(f"line {number}: {error}") from error


@dataclass
class _LoadedDice(Dice):
    values: list[int] = field(default_factory=list)

    def roll(self, sides: int, *, secret: bool = False) -> Roll:
        if not self.values:
            raise CaseFailed("a die was rolled, and the case has none left")
        if not 1 <= self.values[0] <= sides:
            raise CaseFailed(f"a d{sides} cannot show {self.values[0]}")
        return Roll(super().roll(sides, secret=secret).number, sides, self.values.pop(0))


class _Script:
    def __init__(self, case: Case) -> None:
        self.steps = [(number, line) for number, line in case.lines if _is_step(line)]
        setting = [line.split() for _, line in case.lines if not _is_step(line)]
        if not setting or setting[0][0].lower() != "game" or len(setting[0]) < 2:
            raise CaseFailed('a case starts with a line such as "game ID option=value"')
        self.game = find_game(setting[0][1])
        options = read_options(self.game.options_type, pair_up(setting[0][2:]))
        self.dice = _LoadedDice("case")
        self.match = Match(self.game.stage(options, setting[1:]), self.dice)
        self.refusal = ""
        self.excused = False

    def step(self, line: str) -> None:
        first, *words = line.split()
        if first.lower() == "dice":
            self.dice.values += [_COINS.get(word.lower()) or int(word) for word in words]
        elif first.lower() == "expect":
            self._expect(words)
        else:
            self._mind_refusal()
            seat, _, text = line.partition(":")
            self.refusal, self.excused = self._send(seat.strip().lower(), text), False

    def finish(self) -> None:
        self._mind_refusal()
        if self.dice.values:
            raise CaseFailed(f"these dice were never rolled: {self.dice.values}")

    def _mind_refusal(self) -> None:
        if self.refusal and not self.excused:
            raise CaseFailed(f"the mail before this was refused: {self.refusal}")

    def _send(self, seat: str, text: str) -> str:
        """Send one mail, and give the reason if an order in it was refused."""
        game, match = self.game, self.match
        lines = list(game.grammar.read_lines([text]))
        if unread := [line for line in lines if not line.phrase]:
            return f"{unread[0].text}: {unread[0].fault or 'it is not an order'}"
        read = [Written(line.text, line.phrase) for line in lines if line.phrase]
        orders = [written for written in read if written.order.timing is not Timing.QUERY]
        view = game.view(match.state, seat)
        if mistakes := try_orders(game, view, seat, orders, match.done.get(seat, ())).mistakes:
            return f"{mistakes[0].line}: {mistakes[0].reason}"
        events = run_orders(game, match, seat, orders).play.events
        return next((event.text for event in events if event.kind == REFUSED), "")

    def _expect(self, words: list[str]) -> None:
        denied = words[:1] == ["not"]
        if self._holds(words[denied:]) == denied:
            hint = f" (the last mail was refused: {self.refusal})" if self.refusal else ""
            raise CaseFailed(f"expected {' '.join(words)}{hint}")

    def _holds(self, fact: list[str]) -> bool:
        state = self.match.state
        match fact:
            case ["refused"]:
                self.excused = True
                return bool(self.refusal)
            case ["waiting", seat]:
                return any(prompt.seat == seat.lower() for prompt in self.game.owed(state))
            case ["result", *words]:
                outcome = self.game.outcome(state)
                return outcome is not None and " ".join(words).lower() in ("", outcome.result)
        return self.game.fact(state, fact)


def _is_step(line: str) -> bool:
    return line.split()[0].lower() in ("dice", "expect") or bool(_MAIL.match(line))
