"""Tells whether a line that was not run may have been meant as an order."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from pbem.engine.conditions import Conditional
from pbem.engine.english import asks_about_rules, each, is_remark, is_talk
from pbem.engine.game import AnyGame
from pbem.engine.orders import Order, Timing
from pbem.engine.vocabulary import is_form_of
from pbem.engine.wording import listed

_LONGEST_LINE = 400
_ALSO_PROSE = ("IF", "DONE")
"""Verbs that start too many ordinary sentences to count by themselves."""
_UNKNOWN_SHOWN = 3
_TOPICS = ("RULES", "COMBAT")
_SHOT_AT_ODDS = re.compile(r"(?i)\b(?:shots|attacks)\b.*\b[1-9]:1\b")
_WHEN_ASKED = re.compile(r"(?i)\bbefore I \w+")


@dataclass(frozen=True)
class Doubt:
    """A typed line that was not run, but may have been meant as an order."""

    text: str
    hint: str
    """Why it was not read, and how such an order is written."""
    samples: tuple[Order[Any, Any], ...] = ()
    """An order of each kind that it may be. There are none if it reads as talk."""
    guess: str = ""
    """The orders that it would be without its unknown words."""

    def is_spoiled_by(self, orders: Iterable[Order[Any, Any]], state: Any, seat: str) -> bool:
        """Whether these orders could close its phase, use its pieces, or test its result."""
        if not self.samples:
            return False
        has_place = re.search(r"\b\d{3,4}", self.text)  # "H1 stands at 1011" may be a move.
        if self.samples[0].only_limits_groups and not has_place:
            return any(order.takes_group for order in orders)
        rank = min(sample.rank(state, seat) for sample in self.samples)
        return any(
            (order.rank(state, seat), order.takes_group or isinstance(order, Conditional))
            > (rank, False)
            for order in orders
            if order.timing is Timing.TURN and not order.ends_turn
        )


def explain_doubt(game: AnyGame, line: str) -> Doubt:
    verbs = [verb for verb in likely_verbs(game, line) if verb not in _ALSO_PROSE]
    only_talk = _is_only_talk(game, line)
    usual = {kind.verb: kind.examples[0] for kind in reversed(game.orders) if kind.examples}
    # With no known verb, "Crash F3 into 1909" may be any order that sends a piece somewhere.
    possible = verbs if game.grammar.verbs_in(line) or "FIRE" in verbs else _going(game)
    examples = [usual[verb] for verb in possible if verb in usual and not only_talk]
    orders = (written.order for written in game.written(examples))
    samples = tuple(order for order in orders if order.timing is Timing.TURN)
    guess = game.grammar.guess(line)
    return Doubt(line, _hint(game, line, verbs, only_talk, guess), samples, guess)


def _going(game: AnyGame) -> list[str]:
    synonyms = game.vocabulary.verbs if game.vocabulary else {}
    return ["MOVE", *(verb for verb, words in synonyms.items() if "TO" in each(words))]


def _is_only_talk(game: AnyGame, line: str) -> bool:
    """Whether each sentence or clause of a line that may be an order is only talk."""
    parts = [line] if "?" in line else re.split(r"[.!,] ", line[:_LONGEST_LINE])
    doubtful = [part for part in parts if may_be_order(game, part)]
    return all(_is_remark(game, part) for part in doubtful or [line])


def _is_remark(game: AnyGame, line: str) -> bool:
    """Whether a line is only talk. One that opens with "Fire anything" is not, however it ends."""
    opening = _words(line)[:2]
    verb = opening[0] if opening else ""
    has_verb = verb in _verbs(game) or game.grammar.is_everyday_verb(verb)
    if has_verb and verb not in _ALSO_PROSE and "?" not in line:
        return is_talk(" ".join(opening))
    return is_remark(line[:_LONGEST_LINE])


def topics_asked(game: AnyGame, line: str) -> list[str]:
    """The words of a question that the rules speak of: kinds of piece, orders, or "rules"."""
    if "?" not in line:
        return []
    verbs = _verbs(game) - set(_ALSO_PROSE)
    return [
        word.lower()
        for word in filter(str.isalpha, _words(_WHEN_ASKED.sub("", line)))
        if word in _TOPICS or is_form_of(word, verbs) or (len(word) > 1 and is_piece(game, word))
    ]


def likely_verbs(game: AnyGame, line: str) -> list[str]:
    """The verbs of the orders that a line may be meant as, the likeliest first."""
    words = _words(line)
    if verbs := game.grammar.verbs_in(line):
        return verbs
    if _has_shot(game, words):
        return ["FIRE"]
    return ["MOVE"] if _has_move(game, words) or (words and _is_id(game, words[0])) else []


def _hint(game: AnyGame, line: str, verbs: Sequence[str], only_talk: bool, guess: str) -> str:
    first, _, rest = line.strip().partition(" ")
    in_capitals = f"{first.upper()} {rest}"
    phrase = game.grammar.read(in_capitals).phrase if not first.isupper() else None
    if phrase and phrase.free_text:
        return f"{phrase.verb} also starts ordinary sentences, so write it in capitals."
    if only_talk and line.rstrip().endswith("?"):
        return "It reads as a question."
    unknown = [it for it in game.grammar.unknown_words(line) if it.upper() not in _verbs(game)]
    unknown = unknown[:_UNKNOWN_SHOWN]
    if unknown and not only_talk:
        quoted = [f'"{word}"' for word in unknown]
        why = f"The judge does not know {listed(quoted, 'or')}."
    else:
        why = "It reads as a remark." if only_talk else "The judge cannot read it."
    if guess:
        return f"{why} Did you mean: {guess}"
    kinds = (kind for kind in game.orders if kind.verb in verbs[:1] and kind.in_usage)
    examples = [example for kind in kinds for example in kind.examples[:1]]
    return f"{why} Such an order looks like {listed(examples, 'or')}." if examples else why


def may_be_order(game: AnyGame, line: str) -> bool:
    """Whether a line starts with one of the game's verbs, or has one beside a piece or place."""
    words = _words(line)
    if not words or game.grammar.is_heading(line) or asks_about_rules(line[:_LONGEST_LINE]):
        return False
    if words[0] in _verbs(game) and (words[0] not in _ALSO_PROSE or words == ["DONE"]):
        return True
    if names_piece_and_verb(game, line) or _has_unknown_verb(game, line, words):
        return True
    has_odds = _SHOT_AT_ODDS.search(line[:_LONGEST_LINE])
    return bool(has_odds or _has_piece_and_place(game, words)) and not is_talk(line)


def _has_piece_and_place(game: AnyGame, words: list[str]) -> bool:
    """Whether a line is shaped like "W8 guards the pass at 1311" or "six infantry around 1312"."""
    has_piece = any(_is_id(game, word) or game.grammar.is_kind(word) for word in words[:3])
    return has_piece and any(
        len(word) > 2 and word.isdigit() for word in words if is_piece(game, word)
    )


def _has_unknown_verb(game: AnyGame, line: str, words: list[str]) -> bool:
    """Whether a line is shaped like "hit W6 hard" or "H1 follows them", with no known verb."""
    if len(words) < 3:
        return False
    acts = words[1].endswith("S") and not game.grammar.unknown_words(words[1])
    if acts and _is_id(game, words[0]):
        return not _is_remark(game, line)
    return _is_id(game, words[1]) and not is_talk(line)


def _is_id(game: AnyGame, word: str) -> bool:
    return any(map(str.isdigit, word)) and not word.isdigit() and is_piece(game, word)


def names_piece_and_verb(game: AnyGame, line: str) -> bool:
    """Whether a line has one of the game's verbs, and one of its pieces or places."""
    verbs = _verbs(game)
    words = _words(line)
    if words[:1] != ["IF"]:
        verbs -= {"IF"}
    others = [word for word in words if not is_form_of(word, verbs)]
    others = [word for word in others if not game.grammar.is_everyday_verb(word)]
    if _has_move(game, words) or _has_shot(game, words):
        return True
    return len(others) < len(words) and any(is_piece(game, word) for word in others)


def _has_move(game: AnyGame, words: list[str]) -> bool:
    """Whether the words hold "H1 to 1011", which needs no verb."""
    triples = zip(words, words[1:], words[2:], strict=False)
    pairs = ((one, other) for one, link, other in triples if link == "TO" and not one.isdigit())
    return any(is_piece(game, one) and is_piece(game, other) for one, other in pairs)


def _has_shot(game: AnyGame, words: list[str]) -> bool:
    """Whether the words start with "T1 at W3", which needs no verb."""
    if len(words) < 3 or words[1] not in ("AT", "ON", "VS"):
        return False
    return _is_id(game, words[0]) and _is_id(game, words[2])


def _words(line: str) -> list[str]:
    text = re.sub(r"^\W*\d{1,2}[.)]", "", line[:_LONGEST_LINE])  # A list's number is no place.
    return re.findall(r"[^\W_]+(?:['’]\w+)?", text.upper())


def _verbs(game: AnyGame) -> set[str]:
    return {kind.verb for kind in game.orders} | set(game.pointers)


def is_piece(game: AnyGame, word: str) -> bool:
    is_noun = game.grammar.is_kind(word) or word.removesuffix("S") in game.piece_words
    return is_noun or bool(re.fullmatch(game.names, word))
