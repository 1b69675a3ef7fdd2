"""A game's rules as report sections, and the orders and rules that a word is about."""

import re
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import NamedTuple

from pbem.engine.game import AnyGame
from pbem.engine.grammar import Phrase
from pbem.engine.report import Block, Bullets, Paragraph, Section, Table

_MOST_SECTIONS = 3
_MOST_ORDERS = 6
_SHORTEST_WORD = 3
_ENDINGS = "ements?|ments?|ions?|ings?|ies|es|ed|s|e|y"
_SMALL_WORDS = re.compile(
    r"\b(a|an|the|my|me|i|on|to|of|with|about|how|what|is|are|do|does|can|work|use|please)\b"
)


class Subject(NamedTuple):
    orders: list[type[Phrase]]
    rules: list[Section]


class _Passage(NamedTuple):
    """What one section of the rules says about a word. Passages sort by how much that is."""

    is_title: bool
    is_defined: bool
    """Whether the word starts a row of a table, as a piece's name does."""
    mentions: int
    section: Section


def rules_of(game: AnyGame) -> list[Section]:
    return [section for page in game.pages for section in _sections_of(page)]


@cache
def _sections_of(page: Path) -> tuple[Section, ...]:
    from pbem.reports.pages import read_page  # No other mail needs the Markdown parser.

    return tuple(read_page(page.read_text(encoding="utf-8")))


def look_up(game: AnyGame, topic: str) -> Subject | None:
    """Find a topic in a game's orders and rules: the whole of it, or else one of its words."""
    words = _SMALL_WORDS.sub("", topic.lower()).split()
    for term in dict.fromkeys([" ".join(words), *words]):
        name = _name_of_piece(game, term)
        if len(name) >= _SHORTEST_WORD and (subject := _subject(game, _forms_of(name))):
            return subject
    return None


def _name_of_piece(game: AnyGame, term: str) -> str:
    """The word for the piece that has this id, such as "tank" for "t3". Another term is kept."""
    if game.vocabulary is None or not re.fullmatch(game.vocabulary.pieces, term.upper()):
        return term
    stem = term.upper().rstrip("0123456789")
    names = game.vocabulary.spellings.get(term.upper(), "").split(", ")
    names += [word for word, stems in game.vocabulary.kinds.items() if stem in stems.split(", ")]
    return next(filter(None, names), term).lower()


def _forms_of(term: str) -> re.Pattern[str]:
    """A pattern for a word with any usual ending, so that "dummies" finds "dummy"."""
    stem = re.sub(rf"(?<=\w{{{_SHORTEST_WORD}}})({_ENDINGS})$", "", term)
    stem = re.sub(r"(?<=\w\w)(\w)\1$", r"\1", stem)
    last = re.escape(stem[-1])
    return re.compile(rf"\b{re.escape(stem)}{last}?({_ENDINGS})?\b", re.IGNORECASE)


def _subject(game: AnyGame, word: re.Pattern[str]) -> Subject | None:
    orders: list[type[Phrase]] = [
        kind for kind in game.orders if word.search(_words_for(game, kind))
    ]
    orders.sort(key=lambda kind: not word.search(kind.syntax))
    passages = [_passage(section, word) for section in rules_of(game)]
    passages.sort(key=lambda each: each[:3], reverse=True)
    found = [each for each in passages if each.section.blocks][:_MOST_SECTIONS]
    return Subject(orders[:_MOST_ORDERS], [it.section for it in found]) if orders or found else None


def _words_for(game: AnyGame, kind: type[Phrase]) -> str:
    """An order's help, and the everyday words for its verb."""
    texts = [kind.syntax, kind.summary]
    if vocabulary := game.vocabulary:
        texts += [vocabulary.verbs.get(kind.verb, ""), vocabulary.attacks.get(kind.verb, "")]
    return " ".join(texts)


def _passage(section: Section, word: re.Pattern[str]) -> _Passage:
    """The whole section if its title has the word, or else the parts that have it."""
    parts = [part for block in section.blocks if (part := _part_with(block, word))]
    rows = [row for part in parts if isinstance(part, Table) for row in part.rows]
    is_title = bool(word.search(section.title))
    is_defined = any(word.search(row[0]) for row in rows)
    shown = section if is_title else replace(section, blocks=tuple(parts))
    return _Passage(is_title, is_defined, len(parts), shown)


def _part_with(block: Block, word: re.Pattern[str]) -> Block | None:
    match block:
        case Paragraph(text) if word.search(text):
            return block
        case Bullets(items) if kept := tuple(each for each in items if word.search(each.text)):
            return Bullets(kept)
        case Table(head, rows) if found := tuple(it for it in rows if word.search(" ".join(it))):
            return Table(head, found)
        case _:
            return None
