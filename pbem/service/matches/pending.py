"""A seat's pending lines, which players know as their draft: what their next YES will run."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from pbem.engine.doubts import likely_verbs
from pbem.engine.game import AnyGame
from pbem.engine.match import adapter
from pbem.engine.words import COURTESIES, split_words
from pbem.service.matches.live_game import LiveGame
from pbem.store.tables import GameRecord, Seat


@dataclass(frozen=True)
class PendingLine:
    text: str
    is_faulty: bool = False
    suggestion: str = ""
    """The order that YES runs in place of a faulty line."""


@dataclass(frozen=True)
class Pending:
    player_id: int | None
    turn: int
    lines: tuple[PendingLine, ...]
    ends_turn: bool = False
    """Whether they were held back by a doubt, so that DONE alone runs them too."""
    is_whole: bool = False
    """Whether they are a whole mail, held back so that its doubts keep their phase."""
    doubts: tuple[str, ...] = ()
    """The lines and the names of files that held them back, and that the player has been shown."""


_PENDING = adapter(Pending)
_DELETION = re.compile(
    r"(?i)^(?:(?:just|please) )*(?:delete\b(?: (?:that|this|the|it|line|order|one)\b)*"
    r"|(?:drop|remove|skip|forget|cancel|ignore|scrap|leave out) "
    r"(?:it$|that$|(?:that|this|the) (?:line|order)\b))"
    r"(?: (?:about|for|with)\b)?"
)
_LEAVES_OUT = re.compile(r"(?i)(?:(?:just|please) )*leave (?:out (\w*\d)|(\w*\d|it|that) out)\W*")
_MOST_DOUBTS = 50
_SAME_VERB = 2
"""The fit of an order that shares only its verb with a line."""


def keep_pending(
    live: LiveGame,
    seat: Seat,
    lines: Sequence[PendingLine],
    *,
    ends_turn: bool = False,
    is_whole: bool = False,
    doubts: Sequence[str] = (),
) -> None:
    shown = tuple(doubts[:_MOST_DOUBTS])
    pending = Pending(seat.player_id, live.record.turn, tuple(lines), ends_turn, is_whole, shown)
    seat.pending = _PENDING.dump_json(pending).decode()


def find_pending(record: GameRecord, seat: Seat) -> Pending | None:
    """A seat's pending lines, unless the turn or the player has changed since."""
    if not seat.pending:
        return None
    pending: Pending = _PENDING.validate_json(seat.pending)
    is_current = pending.turn == record.turn and pending.player_id == seat.player_id
    return pending if is_current else None


class _Gist(NamedTuple):
    """What a line is about."""

    names: list[str]
    verbs: set[str]

    @classmethod
    def of(cls, game: AnyGame, line: str) -> "_Gist":
        names = [word for word in split_words(line) if re.fullmatch(game.names, word)]
        return cls(names, set(likely_verbs(game, line)))


def is_deletion(fix: str) -> bool:
    """Whether what follows FIX asks to take a line out, as "delete H1" and "drop that line" do."""
    return bool(_DELETION.match(fix) or _LEAVES_OUT.fullmatch(fix))


def is_whole_deletion(line: str) -> bool:
    """Whether a line is a deletion even with no FIX, as "skip that line" and "leave H1 out" are."""
    names_line = line.rstrip(".! ").lower().endswith(("that line", "that order"))
    return bool(_LEAVES_OUT.fullmatch(line)) or (names_line and is_deletion(line))


def _words_of_line(deletion: str) -> list[str]:
    """The words by which a deletion names its line. With none, it means the next faulty line."""
    if found := _LEAVES_OUT.fullmatch(deletion):
        return [word.upper() for word in found.groups("") if word[-1:].isdigit()]
    return [word for word in split_words(_DELETION.sub("", deletion)) if word not in COURTESIES]


def with_fixes(
    game: AnyGame, lines: Sequence[PendingLine], fixes: Sequence[str]
) -> list[str] | None:
    """Apply a mail's fixes to a draft. None if a deletion does not point to just one line."""
    orders = [fix for fix in fixes if not is_deletion(fix)]
    left = list(lines)
    for fix in sorted(filter(is_deletion, fixes), key=_words_of_line, reverse=True):
        words = _words_of_line(fix)
        fitting = [line for line in left if set(words) <= set(split_words(line.text))]
        if not words:
            replaced = _replace_lines(game, left, orders)
            fitting = [line for line in left if line.is_faulty and line.text in replaced][:1]
        fitting = [line for line in fitting if line.is_faulty] or fitting
        if len(fitting) != 1:
            return None
        at = left.index(fitting[0])
        left[at : at + 1] = _left_of(fitting[0], words) if _LEAVES_OUT.fullmatch(fix) else []
    return _replace_lines(game, left, orders)


def _left_of(line: PendingLine, piece: Sequence[str]) -> list[PendingLine]:
    """The judge's fix for a line, if it leaves out this piece, as for one firer out of range."""
    names = {word for word in split_words(line.text) if not word.isalpha()}
    fixed = {word for word in split_words(line.suggestion) if not word.isalpha()}
    only_leaves_out = fixed and fixed < names and fixed.isdisjoint(piece)
    return [PendingLine(line.suggestion)] if only_leaves_out else []


def _replace_lines(game: AnyGame, lines: Sequence[PendingLine], orders: Sequence[str]) -> list[str]:
    """Put each order in place of the line that it is about, or else add it.

    Orders that fit no line by a piece or a verb take the faulty lines that are left, in order.
    """
    gists = [_Gist.of(game, line.text) for line in lines]
    fixes: dict[int, list[str]] = {}
    fits = []
    for number, order in enumerate(orders):
        gist = _Gist.of(game, order)
        fits += [(_fit(gist, gists[at], line), number, at) for at, line in enumerate(lines)]
    places: dict[int, int] = {}
    for fit in sorted({fit for fit, _, _ in fits if fit}, reverse=True):
        pairs = [(number, at) for each, number, at in fits if each == fit]
        for number, at in pairs:
            if at not in places.values():
                places.setdefault(number, at)
        for number, at in pairs if fit > _SAME_VERB else ():
            places.setdefault(number, at)  # One line may be replaced by two orders.
    left = (at for at, line in enumerate(lines) if line.is_faulty and at not in places.values())
    for number, order in enumerate(orders):
        at = places[number] if number in places else next(left, len(lines))
        fixes.setdefault(at, []).append(order)
    kept = [text for at, line in enumerate(lines) for text in fixes.get(at, [line.text])]
    return kept + fixes.get(len(lines), [])


def _fit(order: _Gist, gist: _Gist, line: PendingLine) -> int:
    """How surely an order replaces a line. It is 0 if nothing ties them."""
    same_piece = bool(order.names) and order.names[:1] == gist.names[:1]
    same_verb = not order.verbs.isdisjoint(gist.verbs)
    shares_name = not set(order.names).isdisjoint(gist.names)
    may_be_same = same_verb or not (order.verbs and gist.verbs)
    surest_last = (
        line.is_faulty and shares_name,
        line.is_faulty and same_verb,
        line.is_faulty and shares_name and may_be_same,
        line.is_faulty and same_piece,
        same_piece and same_verb,
        line.is_faulty and same_piece and may_be_same,
    )
    return max((fit for fit, holds in enumerate(surest_last, 1) if holds), default=0)


def with_suggestions(lines: Sequence[PendingLine]) -> list[PendingLine]:
    """Put each suggested fix in place of its faulty line."""
    return [PendingLine(line.suggestion) if line.suggestion else line for line in lines]
