"""A game's rules as report sections, and the orders and rules that a word is about."""

import math
import re
from collections.abc import Collection, Iterable
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import NamedTuple

from pbem.engine.game import AnyGame
from pbem.engine.grammar import Phrase
from pbem.engine.report import Block, Bullets, Paragraph, Section, Table

_MOST_PASSAGES = 7
_MOST_BESIDE_A_SECTION = 3
"""How many other passages are given when a whole section is about the word."""
_MOST_ORDERS = 4
_SHORTEST_STEM = 3
_ENDINGS = "ements?|ments?|ions?|ings?|ies|es|ed|s|e|y"
_SMALL_WORDS = re.compile(
    r"\b(a|an|the|my|me|i|on|to|of|with|about|how|what|is|are|do|does|can|work|use|please)\b"
)

_Passage = Paragraph | Bullets | Table


class Subject(NamedTuple):
    orders: list[type[Phrase]]
    rules: list[Section]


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
        if len(name) > 1 and (subject := _subject(game, _forms_of(name))):
            return subject
    return None


def merged(sections: Iterable[Section]) -> list[Section]:
    """Make one section of those that share a title, with each block once."""
    found: dict[str, Section] = {}
    for section in sections:
        first = found.setdefault(section.title, section)
        more = (block for block in section.blocks if block not in first.blocks)
        found[section.title] = replace(first, blocks=(*first.blocks, *more))
    return list(found.values())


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
    if len(term) < _SHORTEST_STEM:  # It can only be an abbreviation, such as EX.
        return re.compile(rf"\b{re.escape(term.upper())}\b")
    stem = re.sub(rf"(?<=\w{{{_SHORTEST_STEM}}})({_ENDINGS})$", "", term)
    stem = re.sub(r"(?<=\w\w)(\w)\1$", r"\1", stem)
    last = re.escape(stem[-1])
    return re.compile(rf"\b{re.escape(stem)}{last}?({_ENDINGS})?\b", re.IGNORECASE)


def _subject(game: AnyGame, word: re.Pattern[str]) -> Subject | None:
    orders: list[type[Phrase]] = [
        kind for kind in game.orders if word.search(_words_for(game, kind))
    ]
    orders.sort(key=lambda kind: not word.search(kind.syntax))
    rules = _rules_on(game, word)
    return Subject(orders[:_MOST_ORDERS], rules) if orders or rules else None


def _words_for(game: AnyGame, kind: type[Phrase]) -> str:
    """An order's help, and the everyday words for its verb."""
    texts = [kind.syntax, kind.summary]
    if vocabulary := game.vocabulary:
        texts += [vocabulary.verbs.get(kind.verb, ""), vocabulary.attacks.get(kind.verb, "")]
    return " ".join(texts)


def _rules_on(game: AnyGame, word: re.Pattern[str]) -> list[Section]:
    """The sections with the word in their title, and then the passages that say most about it."""
    book = rules_of(game)
    verbs = {kind.verb for kind in game.orders}
    whole = [section for section in book if word.search(section.title)]
    passages = {
        block: passage
        for section in book
        if section not in whole
        for block in section.blocks
        if (passage := _passage(block, word, verbs))
    }
    best = sorted(passages, key=lambda block: -_relevance(passages[block], word))
    best = best[: _MOST_BESIDE_A_SECTION if whole else _MOST_PASSAGES]
    homes = dict.fromkeys(section for block in best for section in book if block in section.blocks)
    parts = (
        replace(section, blocks=tuple(passages[it] for it in section.blocks if it in best))
        for section in homes
    )
    return [*whole, *parts]


def _passage(block: Block, word: re.Pattern[str], verbs: Collection[str]) -> _Passage | None:
    """The part of a block that has the word. Rows about orders are left to the orders' own help."""
    match block:
        case Paragraph(text) if word.search(text):
            return block
        case Bullets(items) if kept := tuple(each for each in items if word.search(each.text)):
            return Bullets(kept)
        case Table(head, rows):
            about_rules = (row for row in rows if row[0].split(" ")[0].strip(",") not in verbs)
            found = tuple(row for row in about_rules if word.search(" ".join(row)))
            return Table(head, found) if found else None
        case _:
            return None


def _relevance(passage: _Passage, word: re.Pattern[str]) -> float:
    """How often a passage has the word, with some allowance for its length."""
    match passage:
        case Paragraph():
            text = passage.text
        case Bullets():
            text = " ".join(item.text for item in passage.items)
        case Table():
            text = " ".join(cell for row in passage.rows for cell in row)
    return len(word.findall(text)) / math.sqrt(len(text))
