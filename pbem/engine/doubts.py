"""Tells whether a line that was not run may have been meant as an order."""

import re

from pbem.engine.game import AnyGame
from pbem.engine.vocabulary import is_form_of, is_talk

_LONGEST_LINE = 400
_ALSO_PROSE = ("IF", "DONE")
"""Verbs that start too many ordinary sentences to count by themselves."""


def may_be_order(game: AnyGame, line: str) -> bool:
    """Whether a line starts with one of the game's verbs, or has one beside a piece or place."""
    words = _words(line)
    if not words or game.grammar.is_heading(line):
        return False
    if words[0] in _verbs(game) and (words[0] not in _ALSO_PROSE or words == ["DONE"]):
        return True
    return names_piece_and_verb(game, line) or _has_unknown_verb(game, line, words)


def _has_unknown_verb(game: AnyGame, line: str, words: list[str]) -> bool:
    """Whether a line is shaped like "hit W6 hard", with a verb that the game does not know."""
    if len(words) < 3 or is_talk(line):
        return False
    is_id = any(map(str.isdigit, words[1])) and not words[1].isdigit()
    return is_id and is_piece(game, words[1])


def names_piece_and_verb(game: AnyGame, line: str) -> bool:
    """Whether a line has one of the game's verbs, and one of its pieces or places."""
    verbs = _verbs(game)
    words = _words(line)
    if words[:1] != ["IF"]:
        verbs -= {"IF"}
    others = [word for word in words if not is_form_of(word, verbs)]
    others = [word for word in others if not game.grammar.is_everyday_verb(word)]
    if _has_move(game, words):
        return True
    return len(others) < len(words) and any(is_piece(game, word) for word in others)


def _has_move(game: AnyGame, words: list[str]) -> bool:
    """Whether the words hold "H1 to 1011", which needs no verb."""
    triples = zip(words, words[1:], words[2:], strict=False)
    pairs = ((one, other) for one, link, other in triples if link == "TO" and not one.isdigit())
    return any(is_piece(game, one) and is_piece(game, other) for one, other in pairs)


def _words(line: str) -> list[str]:
    text = re.sub(r"^\W*\d{1,2}[.)]", "", line[:_LONGEST_LINE])  # A list's number is no place.
    return re.findall(r"[^\W_]+(?:['’]\w+)?", text.upper())


def _verbs(game: AnyGame) -> set[str]:
    return {kind.verb for kind in game.orders} | set(game.pointers)


def is_piece(game: AnyGame, word: str) -> bool:
    is_noun = game.grammar.is_kind(word) or word.removesuffix("S") in game.piece_words
    return is_noun or bool(re.fullmatch(game.names, word))
