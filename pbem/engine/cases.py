"""Runs case files: a position, some mails, fixed dice and the facts that must follow."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from pbem.engine.dice import HEADS, TAILS, Dice, Roll
from pbem.engine.events import Event
from pbem.engine.match import Match
from pbem.engine.options import pair_up, read_options
from pbem.engine.orders import Refused
from pbem.engine.registry import find_game
from pbem.engine.run import REFUSED, resign
from pbem.engine.seat import check, submit
from pbem.engine.trial import Answer, Mistake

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
class _FixedDice(Dice):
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
        self.dice = _FixedDice("case")
        self.match = Match(self.game.stage(options, setting[1:]), self.dice)
        self.events: list[Event] = []
        self.refusal = ""
        self.refusal_expected = False

    def step(self, line: str) -> None:
        first, *words = line.split()
        if first.lower() == "dice":
            self.dice.values += [_COINS.get(word.lower()) or int(word) for word in words]
        elif first.lower() == "resign":
            resign(self.game, self.match, " ".join(words).lower())
        elif first.lower() == "expect":
            self._expect(words)
        else:
            self._fail_if_refused()
            seat, _, text = line.partition(":")
            self.refusal = self._send(seat.strip().lower(), text)
            self.refusal_expected = False

    def finish(self) -> None:
        self._fail_if_refused()
        if self.dice.values:
            raise CaseFailed(f"these dice were never rolled: {self.dice.values}")

    def _fail_if_refused(self) -> None:
        if self.refusal and not self.refusal_expected:
            raise CaseFailed(f"the mail before this was refused: {self.refusal}")

    def _send(self, seat: str, text: str) -> str:
        """Send one mail, and give the reason if an order in it was refused."""
        parts = text.split(";")
        lines = [";".join(part for part in parts if part.strip().upper() != "CHECK")]
        if any(part.strip().upper() == "CHECK" for part in parts):
            found = check(self.game, self.match, seat, lines)
            return _first_problem(found.mistakes, found.answers, ())
        if not text.strip():
            return "the mail is empty"
        result = submit(self.game, self.match, seat, lines)
        self.events += result.run.play.events
        return _first_problem(result.mistakes, result.answers, result.run.play.events)

    def _expect(self, words: list[str]) -> None:
        denied = words[:1] == ["not"]
        fact = words[1:] if denied else words
        if self._holds(fact) == denied:
            hint = f" (the last mail was refused: {self.refusal})" if self.refusal else ""
            raise CaseFailed(f"expected {' '.join(words)}{hint}")

    def _holds(self, fact: list[str]) -> bool:
        state = self.match.state
        match fact:
            case ["refused"]:
                self.refusal_expected = True
                return bool(self.refusal)
            case ["waiting", seat]:
                return any(prompt.seat == seat.lower() for prompt in self.game.owed(state))
            case [seat, "heard", *words]:
                told = (event.text for event in self.events if event.reaches(seat.lower()))
                return any(" ".join(words) in text for text in told)
            case ["result", *words]:
                outcome = self.game.outcome(state)
                return outcome is not None and " ".join(words).lower() in ("", outcome.result)
        return self.game.fact(state, fact)


def _first_problem(
    mistakes: Sequence[Mistake], answers: Sequence[Answer], events: Sequence[Event]
) -> str:
    problems = [f"{mistake.line}: {mistake.reason}" for mistake in mistakes]
    problems += [event.text for event in events if event.kind == REFUSED]
    problems += [answer.refusal for answer in answers if answer.refusal]
    return problems[0] if problems else ""


def _is_step(line: str) -> bool:
    return line.split()[0].lower() in ("dice", "expect", "resign") or bool(_MAIL.match(line))
