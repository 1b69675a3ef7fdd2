"""What runs in the mail worker process: reading a mail, and parsing its lines."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from email import message_from_bytes, policy
from functools import cache
from itertools import islice

from pbem.engine.doubts import Doubt, explain_doubt, may_be_order, names_piece_and_verb
from pbem.engine.grammar import Grammar, Line, Phrase
from pbem.engine.orders import DONE, Order, Refused
from pbem.engine.registry import find_game, working_games
from pbem.engine.words import first_word
from pbem.mail.characters import one_line, plain_line
from pbem.mail.reading.incoming import (
    Incoming,
    OverLimit,
    Reading,
    read_attachment,
    read_head,
    read_mail,
)
from pbem.mail.reading.quotes.signatures import END_OF_MESSAGE
from pbem.service.commands.base import Command
from pbem.service.commands.help import COMMANDS, commands_in
from pbem.service.commands.opponents import Say
from pbem.service.commands.playing import Check
from pbem.service.inbound import address_lists, paragraphs, signatures
from pbem.service.inbound.corrections import as_command

_POINTERS = {
    "ACCEPT": "To accept an invitation, write JOIN.",
    "PASS": "Where a turn can be passed, DONE passes it.",
    "END": "END alone stops the reading. To end your turn, write DONE.",
    "PAUSE": "AWAY UNTIL a date stops your own clock. A moderator writes ADMIN PAUSE.",
    "TIMEZONE": "Write SET TIMEZONE and the zone, as in: SET TIMEZONE Europe/Berlin",
    "UNSUBSCRIBE": "STOP ends invitations, and FORGET ME deletes your account.",
}
_MOST_EXPLAINED = 20
_SHORT_LINE = 55
"""After a longer line, "end." is the last word of a wrapped sentence."""
_END = re.compile(r"(?:^|;)[\W\d]*(?:end|sign ?off)\W*(?:#.*)?$", re.I)
_PRESS = re.compile(r"\W*(?:(?i:press)\W*$|PRESS\b:?\s*(.*))")


@dataclass(frozen=True)
class Typed:
    """Lines to parse. `signature` and `attached` hold indexes of lines that are never commands."""

    lines: Sequence[str]
    signature: frozenset[int] = frozenset()
    attached: frozenset[int] = frozenset()
    paragraphs: frozenset[int] = frozenset()
    """The indexes of the lines that start a paragraph."""

    def followed_by(self, more: "Typed") -> "Typed":
        start = len(self.lines)
        return Typed(
            [*self.lines, *more.lines],
            self.signature | {start + index for index in more.signature},
            self.attached | {start + index for index in more.attached},
            self.paragraphs | {start + index for index in more.paragraphs},
        )


@dataclass
class Parsed:
    pieces: list[Line[Phrase]] = field(default_factory=list)
    lines: list[str] = field(default_factory=list)
    """All that was read, to be parsed again if the mail is held."""
    signature: list[str] = field(default_factory=list)
    """The lines of the signature that were not read."""


def read(raw: bytes, sent: Sequence[str]) -> Incoming | str:
    """Read a mail, or give the sentence that says which limit it is over."""
    try:
        return read_mail(raw, sent)
    except OverLimit as limit:
        return str(limit)


def read_from_board(raw: bytes, sent: Sequence[str]) -> Incoming | str:
    """Read the board's own mail. It has no quotation and no signature, so every line is typed."""
    text = message_from_bytes(raw, policy=policy.default).get_content()
    return Incoming(read_head(raw), "human", typed=tuple(board_lines(text)))


def board_lines(text: str) -> list[str]:
    return [plain for line in text.splitlines() if (plain := plain_line(one_line(line)))]


def read_file(text: str, sent: Sequence[str]) -> Reading | str:
    """Separate a text file's typed lines from quotations, or say which limit it is over."""
    try:
        return read_attachment(text, sent)
    except OverLimit as limit:
        return str(limit)


def find_doubts(kind: str, ignored: Sequence[str], signature: Sequence[str]) -> list[str]:
    """List the lines that were not run, but may have been meant as orders of this game."""
    game = find_game(kind)
    doubts = [line for line in ignored if may_be_order(game, line)]
    signed = (
        line for line in signature if names_piece_and_verb(game, line) or _is_only(DONE, line)
    )
    return [*doubts, *signed]


def explain_doubts(kind: str, lines: Sequence[str]) -> list[Doubt]:
    game = find_game(kind)
    return [explain_doubt(game, line) for line in lines[:_MOST_EXPLAINED]]


def load_grammar(kind: str) -> None:
    """Import a game ahead of `parse`, so that no mail is charged for the time."""
    grammar(kind)


def working_kinds() -> list[str]:
    return [game.id for game in working_games()]


@cache
def grammar(kind: str) -> Grammar[Phrase]:
    """The judge's commands, with the orders of one game or of none.

    The game's orders are tried first, so a verb of the judge's never takes a word from a game.
    """
    if not kind:
        return Grammar(COMMANDS, pointers=_POINTERS)
    game = find_game(kind)
    pointers = {**_POINTERS, **game.pointers}
    kinds = [*game.orders, *commands_in(game)]
    return Grammar(kinds, game.names, pointers, game.reword, game.vocabulary)


def parse(typed: Typed, kind: str, now: datetime) -> Parsed:
    """Parse typed lines as commands and as the orders of one game. `now` is the sender's time."""
    rules = grammar(kind)
    typed = _fold_blocks(typed, rules)
    by_chance = signatures.find_commands(typed.lines, typed.paragraphs, typed.signature, rules)
    parsed = Parsed()
    numbered = enumerate(typed.lines)
    lines = (line for _, line in numbered)
    plain: list[str] = []
    after_end: list[Line[Phrase]] = []
    for index, line in numbered:
        if index in by_chance or (index in typed.signature and not _is_meant_to_run(line, rules)):
            parsed.signature.append(line)
            continue
        if index in typed.attached and _has_command(line, rules):
            parsed.signature.append(line)
            continue
        if opened := _PRESS.match(line):
            parsed.pieces += rules.read_lines(plain)
            plain = []
            body = [opened[1]] if opened[1] else []
            parsed.pieces.append(_read_press(body, lines))
            parsed.lines += ["PRESS", *body, "ENDPRESS"]
            continue
        if paragraphs.starts_text(line):
            parsed.pieces += rules.read_lines(plain)
            plain = []
            count, is_closed = paragraphs.count_lines(line, typed.lines[index + 1 :], rules)
            body = [line, *islice(lines, count)]
            if is_closed:
                next(lines)
            parsed.pieces.append(rules.read(paragraphs.join(body)))
            parsed.lines += [*body, paragraphs.END_OF_TEXT]
            continue
        if pasted := address_lists.read(line, _above_signature(typed, index + 1)):
            line, count = pasted
            list(islice(lines, count))
        if rules.is_folded(line):
            plain.append(line)
            parsed.lines.append(line)
            continue
        is_wrapped = line == "end." and plain and len(plain[-1]) > _SHORT_LINE
        ended = None if is_wrapped else _END.search(line)
        parts = _split_message(as_command(line[: ended.start()] if ended else line, rules), rules)
        plain += parts
        parsed.lines += parts
        if ended:
            after_end = [Line(f"{line} (after END)") for line in lines]
    parsed.pieces += [*rules.read_lines(plain), *after_end]
    parsed.pieces = [_resolve(line, now) for line in parsed.pieces]
    return parsed


def _above_signature(typed: Typed, start: int) -> Iterator[str]:
    """The lines from `start` on, as far as a signature or an attached file."""
    for index in range(start, len(typed.lines)):
        if index in typed.signature or index in typed.attached:
            return
        yield typed.lines[index]


def _fold_blocks(typed: Typed, rules: Grammar[Phrase]) -> Typed:
    """Make each block of prose one line, so that nothing in it is taken for a command."""
    folded = list(rules.fold_blocks(typed.lines, typed.paragraphs))

    def moved(indexes: frozenset[int]) -> frozenset[int]:
        return frozenset(at for at, line in enumerate(folded) if line.start in indexes)

    sets = typed.signature, typed.attached, typed.paragraphs
    return Typed([line.text for line in folded], *map(moved, sets))


def _is_meant_to_run(line: str, rules: Grammar[Phrase]) -> bool:
    """Whether a line below a closing is a game order, or one command word in capitals."""
    phrases = [piece.phrase for piece in rules.read_lines([line])]
    if line.isupper() and line.isalpha():
        return any(phrases)
    if not phrases or not all(isinstance(phrase, Order) for phrase in phrases):
        return _is_only(Check.verb, line)
    is_plain = any(map(str.isdigit, line)) and not any(p and p.free_text for p in phrases)
    return is_plain or _is_only(DONE, line) or line.split()[0].isupper()


def _has_command(line: str, rules: Grammar[Phrase]) -> bool:
    """Whether a line would start one of the judge's commands, other than CHECK."""
    verb = first_word(line[:40])
    is_judges = verb == "PRESS" or any(kind.verb == verb for kind in COMMANDS)
    return is_judges and verb != Check.verb and not isinstance(rules.read(line).phrase, Order)


def _is_only(verb: str, line: str) -> bool:
    return line.upper().strip(".! ") == verb


def _resolve(line: Line[Phrase], now: datetime) -> Line[Phrase]:
    if not isinstance(line.phrase, Command):
        return line
    try:
        return Line(line.text, line.phrase.resolve(now))
    except Refused as refusal:
        return Line(line.text, fault=str(refusal))


def _read_press(body: list[str], lines: Iterator[str]) -> Line[Phrase]:
    """Add lines to `body` up to ENDPRESS, and give them as one SAY."""
    for line in lines:
        if END_OF_MESSAGE.fullmatch(line):
            return Line("\n".join(["PRESS", *body, "ENDPRESS"]), Say("\n".join(body)))
        body.append(line)
    fault = "It has no ENDPRESS, so your orders might be passed on too. Add that line."
    return Line("PRESS", fault=fault)


def _split_message(line: str, rules: Grammar[Phrase]) -> list[str]:
    """Split a line where an order follows SAY. Until then, semicolons belong to the message."""
    parts = line.split(";", 50)
    says = [first_word(part[:20]) == "SAY" for part in parts]
    if not any(says):
        return [line]
    for index in range(says.index(True) + 1, len(parts)):
        after = rules.read(parts[index].strip())
        if after.phrase or after.fault:
            return [";".join(parts[:index]), *_split_message(";".join(parts[index:]), rules)]
    return [line]
