"""IF fact THEN order ELSE order: a turn that depends on its own dice.

A game lists a subclass of `Conditional` among its orders, and supplies the facts. A fact is
tested on the seat's view when the line's place comes, and the chosen order then takes that place.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import groupby
from typing import Any, ClassVar, NamedTuple, Self

from pbem.engine import english
from pbem.engine.choices import Choice
from pbem.engine.orders import Order, S, Timing, V, Written
from pbem.engine.play import Play, Uncertain
from pbem.engine.words import Unreadable, Words, first_word, split_words

GONE, ALIVE = "gone", "alive"
GONE_OR_ALIVE = {
    **dict.fromkeys(("GONE", "DEAD", "DIES", "DIE", "DIED", "KILLED", "DESTROYED"), GONE),
    **dict.fromkeys(("FALLS", "FALL", "FELL", "FALLEN", "ELIMINATED", "LOST"), GONE),
    **dict.fromkeys(("ELIM", "BEATEN", "REMOVED", "LOSES"), GONE),
    **dict.fromkeys(("ALIVE", "LIVES", "SURVIVES", "SURVIVE", "SURVIVED", "STANDING"), ALIVE),
    **dict.fromkeys(("THERE", "HOLDS", "REMAINS", "STANDS", "AROUND", "UP"), ALIVE),
}
POINTERS = dict.fromkeys(
    ("ELSE", "OTHERWISE"), "Write it on the same line as its IF: IF fact THEN order ELSE order"
)
"""For `Game.pointers`, so that half of a condition is never offered as a whole order."""

_SMALL_WORDS = english.each(
    "IS, ARE, WAS, HAS, BEEN, GETS, GET, GOT, BREAKS, BROKE, DOES, TURNS, OUT, BE, STILL, YET, "
    "NOW, ALREADY, LONGER, THE, A, AN, AS, IN, ON, HEX"
)
_DENIALS = (
    "NOT",
    "NO",
    "ISN'T",
    "ISNT",
    "AREN'T",
    "DON'T",
    "DONT",
    "HAVEN'T",
    "HASN'T",
    "DOESN'T",
    "DOESNT",
    "WASN'T",
)
_THEN = re.compile(r"(?i)\bthen\b")
_ELSE = re.compile(r"(?i)\b(?:or +)?(?:(?<!thing )(?<!one )(?<!body )else|otherwise)\b")
_BY_THEN = re.compile(
    r"(?i) (?:by then|after (?:all )?(?:that|this|the (?:fire|firing|shooting)))\b"
)
_IT = re.compile(r"(?i)\b(?:it|him)\b")
_THERE = re.compile(
    r"(?i)(?<=[a-z] )(?:in there|in|there)(?=[.!]*$|[,;]? (?:or )?(?:else|otherwise)\b)"
)
_ANYTHING_LEFT = re.compile(r"(?i)\bany(?:thing|one) (?:is left|survives|remains) (?:in|at) (\w+)")
_KILLS = re.compile(r"(?i)\b(?:that|this|I|we) (?:kills?|destroys?) (?:the )?(\w+)")
_SPARES = re.compile(r"(?i)\b(?:that|this|I|we) do(?:es)?(?: not|n['’]?t) kill (?:the )?(\w+)")
_CLEARS = re.compile(r"(?i)\b(?:that|this|the (?:fire|attack)) clears (\w+)")
_OTHER_FACTS = {
    _ANYTHING_LEFT: r"\1 alive",
    _KILLS: r"\1 dead",
    _SPARES: r"\1 alive",
    _CLEARS: r"\1 clear",
}
_OPENER = re.compile(r"(?i)^(?:(?:and|then|but|finally),? )*(if|unless|should|once|in case)\b")
_CLOSER = re.compile(
    r"(?i)^(.+?),? (?:but )?(?:only )?(if|unless|provided(?: that)?|(?:as|so) long as) (.+)"
)
_DOES_NOTHING = re.compile(
    r"(?i)[,;]? (?:or )?(?:else|otherwise),? (?:\w+ )?(?:holds?|stays?(?: put)?|nothing)\W*$"
)
_TRY = r"(?:it|that|this|they|he|(?:the|that) (?:first )?(?:shot|attack|assault))"
_FAILS = re.compile(
    rf"(?i)^if (?:(?:{_TRY}|[a-z]\d+) (?:fails?|miss(?:es)?)|(?:I|we) (?:fail|miss|lose)"
    rf"|{_TRY} do(?:es)?(?: not|n['’]?t) (?:work|kill it)"
    r"|still (?:alive|there|standing)|not dead|needed|necessary|need be)\b"
)
_WORKS = re.compile(
    rf"(?i)^if (?:{_TRY}|I|we|[a-z]\d+) "
    r"(?:works|succeeds?|kills? (?:it|him)|clears (?:it|the way)"
    r"|(?:wins?|won)(?: that| (?:the|its|his) (?:assault|fight))?)\b"
)
_IF_IT = re.compile(r"(?i)^if (?:it|he)\b")
_STARTS_WITH_IT = re.compile(r"(?i)^(?:it|he)\b(?!(?: is|['’]s)? (?:in range|can))")
_LAST_NAME = re.compile(r"\b[A-Za-z]?\d+U?$")
_JOINS_IN = re.compile(r"(?i)^(if [^,]*, [a-z]+\d+)(?: fires?| shoots?)? (?:too|as well|also)\W*$")
_WITH = re.compile(r"(?i)(?<=\d)U?,? (?:with|using) ")
_KIND_AT = re.compile(r"(?i)^if (?:the|that) [a-z -]{3,20} (?:at|in) (?=\d{4}U? [a-z])")
_ACTORS = re.compile(r"(?i)[a-z]+\d+(?:(?:,? and |, ?| )[a-z]+\d+)*")
_THEY = re.compile(r"(?i)^\W*they\b")
_ONLY_TARGET = re.compile(r"(?i)^\W*(?:(?:at|on|to) |(?=\w*\d))(\w+)\W*$")
_GAP = re.compile(r"[\s,:]+")
_LONGEST_FACTS = 16
"""In words, when no THEN says where they end."""
_LONGEST_UNSOUND_FACTS = 8


class Fact(NamedTuple):
    subject: str
    """A piece or a place."""
    test: str
    value: str = ""
    denied: bool = False

    def __str__(self) -> str:
        words = [self.subject, "is not" if self.denied else "is", self.test, self.value]
        return " ".join(filter(None, words))


@dataclass(frozen=True)
class Conditional(Order[S, V]):
    verb = "IF"
    syntax = "IF fact THEN order [ELSE order]"
    tests: ClassVar[Mapping[str, str]] = GONE_OR_ALIVE
    """Each word that may follow a subject, and the test that it stands for."""
    idioms: ClassVar[Mapping[re.Pattern[str], str]] = {}
    """The game's own ways to say a fact, each with its plain form."""

    facts: tuple[Fact, ...]
    needs_all: bool
    """Whether the facts are joined by AND, and not by OR."""
    orders: tuple[Order[S, V], ...]
    """The order after THEN, and any after ELSE."""
    texts: tuple[str, ...] = field(compare=False)

    @classmethod
    def read_subject(cls, word: str) -> str | None:
        """The piece or place that an upper-case word names."""
        raise NotImplementedError

    @classmethod
    def take_subject(cls, words: Words) -> str:
        return words.take(cls.read_subject, "a piece or a place")

    @classmethod
    def take_test(cls, words: Words) -> tuple[str, str]:
        """Read what is said of a subject, as a test and its value."""
        known = ", ".join(dict.fromkeys(cls.tests.values())).upper()
        return words.take(cls.tests.get, f"one of {known}"), ""

    def holds(self, view: V, fact: Fact) -> bool:
        """Test a fact, ignoring `denied`. Raise Refused if the game can have no such subject."""
        raise NotImplementedError

    @classmethod
    def parse(cls, words: Words) -> Self:
        in_capitals = words.line.lstrip("*` ").startswith(cls.verb)
        text = words.text()
        head, *others = _ELSE.split(cls._without_it(_BY_THEN.sub("", text)))
        condition, then = cls._split(head, words.read_order)
        try:
            facts, needs_all = cls._read_facts(condition)
        except Unreadable as error:
            error.prose = not in_capitals and not _reads(then, words.read_order)
            error.meant = not error.prose
            raise
        if not then or others[1:]:
            raise Unreadable("It needs one THEN and an order, and at most one ELSE.", meant=True)
        if _IT.search(text) and len({fact.subject for fact in facts}) > 1:
            raise Unreadable('It is not clear what "it" is. Write its name.', meant=True)
        if actors := _ACTORS.match(then):  # "T1 and T2 fire at W3, otherwise they fire at W4"
            others = [_THEY.sub(actors[0], other) for other in others]
        if target := _LAST_NAME.search(then.rstrip(" ,;")):  # "… otherwise at W4"
            others = [_with_start(then[: target.start()], other) for other in others]
        texts = tuple(each.strip(" ,:.;") for each in (then, *others))
        orders = tuple(_read_branch(text, words.read_order) for text in texts)
        return cls(facts, needs_all, orders, texts)

    @classmethod
    def _fact_words(cls, text: str) -> Words:
        for pattern, fact in (*cls.idioms.items(), *_OTHER_FACTS.items()):
            text = pattern.sub(fact, text)
        return Words(split_words(text.replace("’", "'").replace("'s ", " ")))

    @classmethod
    def _without_it(cls, text: str) -> str:
        """Name the first subject in "if W3 survives, T2 shoots it", or "…, L1 goes in"."""
        words = cls._fact_words(text)
        _skip_small_words(words)
        try:
            subject = cls.take_subject(words)
        except Unreadable:
            return text
        return _THERE.sub(f"to {subject}", _IT.sub(subject, text))

    @classmethod
    def _split(cls, text: str, read: Callable[[str], object]) -> tuple[str, str]:
        """Separate the facts from the first order. THEN may be left out."""
        if then := _THEN.search(text):
            return text[: then.start()], text[then.end() :].strip(" ,:")
        gaps = list(_GAP.finditer(text))[:_LONGEST_FACTS]
        splits = [(text[: gap.start()], text[gap.end() :]) for gap in gaps]
        sound = [(facts, rest) for facts, rest in splits if cls._are_facts(facts)]
        # An order is slow to read, so it is looked for after unreadable facts only if it must be.
        tried = sound[::-1] or splits[:_LONGEST_UNSOUND_FACTS]
        return next(((facts, rest) for facts, rest in tried if _reads(rest, read)), (text, ""))

    @classmethod
    def _are_facts(cls, text: str) -> bool:
        try:
            cls._read_facts(text)
        except Unreadable:
            return False
        return True

    @classmethod
    def _read_facts(cls, text: str) -> tuple[tuple[Fact, ...], bool]:
        words = cls._fact_words(text)
        facts = [cls._take_fact(words)]
        joiners = set()
        while words:
            joiners.add(words.expect("THEN", "AND", "OR"))
            facts.append(cls._take_fact(words, facts[-1].subject))
        if len(joiners) > 1:
            raise Unreadable("Join its facts with AND or with OR, but not with both.")
        return tuple(facts), "OR" not in joiners

    @classmethod
    def _take_fact(cls, words: Words, earlier: str = "") -> Fact:
        """`earlier` is the subject of the fact before, which "is dead or DUSTed" shares."""
        denied = _skip_small_words(words)
        is_shared = earlier and words.peek() in cls.tests and not cls.read_subject(words.peek())
        subject = earlier if is_shared else cls.take_subject(words)
        denied ^= _skip_small_words(words)
        return Fact(subject, *cls.take_test(words), denied)

    @property
    def branches(self) -> list[Written[S, V]]:
        return [Written(*pair) for pair in zip(self.texts, self.orders, strict=True)]

    def rank(self, state: S, seat: str) -> int:
        return min(order.rank(state, seat) for order in self.orders)

    def make_ready(self, state: S, seat: str, play: Play) -> None:
        min(self.orders, key=lambda order: order.rank(state, seat)).make_ready(state, seat, play)

    def apply(self, state: S, seat: str, play: Play) -> None:
        """Runs and trials call `decide`, with a view. To anything else its effect is unknown."""
        raise Uncertain

    def check(self, view: V) -> None:
        """Check the facts. The trial checks each branch as an order of its own."""
        for fact in self.facts:
            self.holds(view, fact)

    def decide(self, view: V) -> tuple[Written[S, V] | None, str]:
        """Give the branch that is to run, if any, and a sentence that says why."""
        found = [fact._replace(denied=not self.holds(view, fact)) for fact in self.facts]
        true = [one == other for one, other in zip(found, self.facts, strict=True)]
        why = " and ".join(map(str, found))
        if all(true) if self.needs_all else any(true):
            return self.branches[0], f'{why}, so THEN applies: "{self.texts[0]}".'
        if self.texts[1:]:
            return self.branches[1], f'{why}, so ELSE applies: "{self.texts[1]}".'
        return None, f'{why}, so "{self.texts[0]}" does not run.'

    @property
    def head(self) -> str:
        """The line as far as THEN."""
        return "IF " + (" AND " if self.needs_all else " OR ").join(map(str, self.facts))

    @property
    def in_full(self) -> str:
        return f"{self.head} THEN {' ELSE '.join(self.texts)}"

    def with_branch(self, old: str, new: str) -> str:
        """Write the whole line, with one branch's text replaced."""
        texts = tuple(new if text == old else text for text in self.texts)
        return replace(self, texts=texts).in_full


def with_if_first(text: str, plain: Callable[[str], str] = str) -> str:
    """Write a line that has a condition as "if fact, order". Any other line is left as it is.

    `plain` writes out the game's idioms in the fact, which may name a place in its own way.
    """
    if opener := _OPENER.match(text):
        word, rest = opener[1], text[opener.end() :]
    elif closer := _CLOSER.match(_DOES_NOTHING.sub("", text)):
        order, word, fact = closer.groups()
        rest = _fact_then_order(fact, order)
    else:
        return text
    start = "if not" if word.lower() == "unless" else "if"
    fact, comma, order = (start + _DOES_NOTHING.sub("", rest)).partition(",")
    return _KIND_AT.sub("if ", plain(fact) if _KIND_AT.match(fact) else fact) + comma + order


def _fact_then_order(fact: str, order: str) -> str:
    """Turn round "T1 fires at W3 if it lives, otherwise at W4". "It" is the order's target."""
    if named := _LAST_NAME.search(_WITH.split(order)[0]):
        fact = _STARTS_WITH_IT.sub(named[0], fact)
    fact, *others = _ELSE.split(fact.rstrip(".!"))
    return " else".join([f" {fact.rstrip(', ')}, {order}", *others])


def with_success(text: str, fact: str) -> str:
    """Write "if that works" and "if that misses" with the fact that success would make true."""
    return _WORKS.sub(f"if {fact}", _FAILS.sub(f"if not {fact}", text))


def with_target(text: str, target: str) -> str:
    """Name the target of an attack in "if it survives" or "if that misses"."""
    text = _FAILS.sub(f"if {target} is {ALIVE}", text)
    return _IF_IT.sub(f"If {target}", with_success(text, f"{target} is {GONE}"))


def with_same_shot(text: str, target: str) -> str:
    """Write out the order of "if it survives, T2 too"."""
    return _JOINS_IN.sub(rf"\1 fires at {target}", text)


def _with_start(start: str, branch: str) -> str:
    """Give a branch that is only a target, such as "at W4", the start of the branch before it."""
    found = _ONLY_TARGET.fullmatch(branch)
    return start + found[1] if found else branch


def _skip_small_words(words: Words) -> bool:
    """Skip the words around a subject, and say whether they deny the fact."""
    denied = False
    while word := words.accept(*_SMALL_WORDS, *_DENIALS):
        denied ^= word in _DENIALS
    return denied


def _reads(text: str, read: Callable[[str], object]) -> bool:
    if first_word(text) == Conditional.verb:
        return False
    try:
        phrase = read(text)
    except Unreadable:
        return False
    return isinstance(phrase, Order) and not phrase.free_text


def _read_branch(text: str, read: Callable[[str], object]) -> Order[Any, Any]:
    if first_word(text) == Conditional.verb:
        reason = "One IF cannot hold another. Join facts with AND, or give each IF a line."
        raise Unreadable(reason, meant=True)
    try:
        order = read(text)
    except Unreadable as error:
        raise Unreadable(f'"{text[:60]}" cannot be read. {error}', meant=True) from error
    if not isinstance(order, Order) or order.timing is not Timing.TURN or order.ends_turn:
        raise Unreadable(f'"{text[:60]}" cannot follow IF. Give it a line of its own.', meant=True)
    return order


def other_orders(play: Play, order: Order[S, V]) -> tuple[list[Order[S, V]], list[Order[S, V]]]:
    """The orders of the running mail that come before this one, and those that come after it.

    Both branches of every other IF are among them.
    """
    lines = [list(unfold([written.order])) for written in play.mail]
    place = next((at for at, line in enumerate(lines) if order in line), len(lines))
    earlier = [each for line in lines[:place] for each in line]
    return earlier, [each for line in lines[place + 1 :] for each in line]


def subjects_tested(play: Play, branch: Order[S, V]) -> set[str]:
    """The pieces and places that the running mail's IF tests before it gives this order."""
    lines = (written.order for written in play.mail)
    own = (each for each in lines if isinstance(each, Conditional) and branch in each.orders)
    return {fact.subject for condition in own for fact in condition.facts}


def unfold(orders: Iterable[Order[S, V]]) -> Iterator[Order[S, V]]:
    """Yield the orders, with each IF replaced by its branches."""
    for order in orders:
        yield from order.orders if isinstance(order, Conditional) else (order,)


def gone_or_alive(subject: str) -> list[Fact]:
    return [Fact(subject, GONE), Fact(subject, ALIVE)]


def condition_choices(
    subjects: Sequence[str],
    roots: Sequence[Choice],
    places: Sequence[str] = (),
    facts_about: Callable[[str], Iterable[Fact]] = gone_or_alive,
) -> list[Choice]:
    """Offer the orders under `roots` again, after IF and its facts, and once more after ELSE.

    `subjects` are the pieces that a fact may be about. A fact's value, if it has one, is a place.
    `roots` must lead only to orders of a turn, and not to DONE.
    """
    if not subjects or not roots:
        return []
    first = partial(_IfSteps(subjects, roots, places, facts_about).subject_steps, "IF", "")
    note = "an order that depends on your dice"
    return [Choice("IF", "Only if…", note=note, then=first, seldom=True)]


@dataclass(frozen=True)
class _IfSteps:
    """The steps of an IF. `start` is the line so far, and `joiner` is its AND or OR, if any."""

    pieces: Sequence[str]
    roots: Sequence[Choice]
    places: Sequence[str]
    facts_about: Callable[[str], Iterable[Fact]]

    def subject_steps(self, start: str, joiner: str) -> list[Choice]:
        def step(name: str) -> Choice:
            return Choice("IF", name, then=partial(self._fact_steps, start, joiner, name))

        def places() -> list[Choice]:
            return [replace(step(name), place=name) for name in self.places]

        pieces = [replace(step(name), piece=name) for name in self.pieces]
        return [*pieces, Choice("IF", "A place…", then=places)] if self.places else pieces

    def _fact_steps(self, start: str, joiner: str, subject: str) -> list[Choice]:
        def step(fact: Fact) -> Choice:
            then = partial(self._order_steps, f"{start} {fact}", joiner)
            return Choice("IF", fact.value or _said(fact), place=fact.value, then=then)

        def values(facts: list[Fact]) -> list[Choice]:
            return list(map(step, facts))

        steps = []
        for said, alike in groupby(self.facts_about(subject), _said):
            facts = list(alike)
            by_value = Choice("IF", f"{said}…", then=partial(values, facts))
            choice = by_value if facts[0].value else step(facts[0])
            steps.append(replace(choice, seldom=facts[0].denied))
        return steps

    def _order_steps(self, start: str, joiner: str) -> list[Choice]:
        joins = [
            Choice(
                "IF",
                f"{word.title()} if…",
                then=partial(self.subject_steps, f"{start} {word}", word),
            )
            for word in ([joiner] if joiner else ["AND", "OR"])
        ]
        return [*_after(f"{start} THEN", lambda: self.roots, self.roots), *joins]


def _said(fact: Fact) -> str:
    """What a fact says of its subject, such as "is not gone"."""
    return str(fact._replace(subject="", value=""))


def _after(
    start: str, steps: Callable[[], Sequence[Choice]], otherwise: Sequence[Choice] = ()
) -> list[Choice]:
    """Put `start` before each order. A whole one may go on with ELSE and one of `otherwise`."""

    def further(step: Choice) -> list[Choice]:
        own = _after(start, step.steps, otherwise)
        if not (step.order and otherwise):
            return own
        others = partial(_after, f"{start} {step.order} ELSE", lambda: otherwise)
        own = [replace(each, seldom=each.seldom or step.usual_end) for each in own]
        return [*own, Choice("IF", "Otherwise…", then=others)]

    return [
        replace(
            step,
            verb="IF",
            order=step.order and f"{start} {step.order}",
            then=partial(further, step) if step.then or otherwise else None,
            usual_end=step.usual_end and not otherwise,
        )
        for step in steps()
    ]
