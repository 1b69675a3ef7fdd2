"""The referee loads an adventure, and plays its chapters (4.6)."""

import re
from copy import deepcopy
from dataclasses import dataclass
from functools import lru_cache
from tomllib import TOMLDecodeError
from typing import Self

from pydantic import ValidationError

from pbem.engine.dice import Dice
from pbem.engine.grammar import Grammar
from pbem.engine.orders import Order, Refused
from pbem.engine.play import Play
from pbem.engine.prose import BREAK, unfold
from pbem.engine.wording import listed
from pbem.engine.words import Unreadable, Words
from pbem.games.xj7128 import events
from pbem.games.xj7128.catalogue import CADETS, STARTERS, Adventure, Chapter, read_adventure
from pbem.games.xj7128.orders import (
    belongings,
    campaign,
    docking,
    encounters,
    rolling,
    sheets,
    speech,
)
from pbem.games.xj7128.orders.base import RefereeOrder, typed_text
from pbem.games.xj7128.state import REFEREE, Known, Progress, State, View

_MOST_ORDERS = 30
_LONGEST_CHOICE = 120
_NAME = re.compile("[A-Za-z][A-Za-z0-9]{0,19}")
_KINDS: tuple[type[Order[State, View]], ...] = (
    *(speech.Narrate, speech.Whisper, belongings.Item, belongings.Memo, belongings.Erase),
    *(campaign.Travel, campaign.Route, campaign.NewStar, campaign.Visit, campaign.Finish),
    *(sheets.CharacterSheet, sheets.ShipSheet, sheets.Modify, docking.Refit),
    *(rolling.TraitTest, rolling.RollDice, encounters.StartFight, encounters.StartBattle),
)
_GRAMMAR = Grammar(_KINDS)


def chapter_text(known: Known, chapter: Chapter) -> str:
    """A chapter's orders, with the first player and their character filled in."""
    seat = known.table.players[0]
    return _filled(chapter, seat, known.character_of(seat))


def has_encounter(chapter: Chapter) -> bool:
    """Whether a chapter starts a fight or a battle."""
    kinds = (encounters.StartFight, encounters.StartBattle)
    return any(isinstance(order, kinds) for order in _sample_orders(chapter))


def _sample_orders(chapter: Chapter) -> list[Order[State, View]]:
    """Read a chapter's orders with a short name for its hero. A long one may not fit a line."""
    return _orders(_filled(chapter, "p1", CADETS[0]))


def _filled(chapter: Chapter, seat: str, hero: str) -> str:
    return chapter.orders.replace("{seat}", seat).replace("{hero}", hero).strip()


@lru_cache(maxsize=64)
def _orders(text: str) -> list[Order[State, View]]:
    """Read a chapter's orders, or raise Unreadable. Every line must be one, or part of a block."""
    orders = []
    for line in _GRAMMAR.fold_blocks(text.split("\n")):
        try:
            if line.fault:
                raise Unreadable(line.fault)
            if line.text.strip():
                orders.append(_GRAMMAR.parse(line.text.strip()))
        except Unreadable as error:
            raise Unreadable(f'"{line.text[:60]}": {error}') from None
    if not 0 < len(orders) <= _MOST_ORDERS:
        raise Unreadable(f"It needs 1 to {_MOST_ORDERS} orders.")
    return orders


def check_adventure(adventure: Adventure) -> None:
    """Raise Unreadable unless every order can be read, and every way leads to a chapter."""
    if not adventure.chapters:
        raise Unreadable("The adventure has no chapters.")
    for chapter in adventure.chapters:
        try:
            _check_chapter(adventure, chapter)
        except Unreadable as error:
            raise Unreadable(f'Chapter "{chapter.name[:40]}": {error}') from None


def _check_chapter(adventure: Adventure, chapter: Chapter) -> None:
    is_word = _NAME.fullmatch(chapter.name) and chapter.name.upper() not in ("TO", "AT")
    if not is_word or adventure.chapter(chapter.name) is not chapter:
        raise Unreadable("Its name must be one word, which no other chapter has.")
    for way in chapter.next:
        if not adventure.chapter(way.chapter):
            raise Unreadable(f'It leads to "{way.chapter[:40]}", which is not a chapter.')
        if len(way.choice) > _LONGEST_CHOICE or not way.choice.isprintable():
            raise Unreadable(f"A choice is one line, of at most {_LONGEST_CHOICE} letters.")
    _sample_orders(chapter)


def _read_file(text: str) -> Adventure:
    try:
        adventure = read_adventure(text)
    except (TOMLDecodeError, RecursionError) as error:
        raise Unreadable(f"The file is not valid TOML: {error}.") from None
    except ValidationError as error:
        first = error.errors()[0]
        path = (str(part + 1) if isinstance(part, int) else part for part in first["loc"])
        raise Unreadable(f'In the file, at "{" ".join(path)[:80]}": {first["msg"]}.') from None
    check_adventure(adventure)
    return adventure


@dataclass(frozen=True)
class LoadAdventure(RefereeOrder):
    verb = "ADVENTURE"
    syntax = f"ADVENTURE [{'|'.join(STARTERS)}]"
    free_text = True
    takes_file = True
    summary = "The referee takes up a starter adventure or, with no name, one attached as a file."
    examples = tuple(f"ADVENTURE {name}" for name in STARTERS)
    adventure: Adventure | None
    """None until a file is put in."""

    @classmethod
    def parse(cls, words: Words) -> Self:
        if len(words.words) == 1 and (starter := STARTERS.get(words.peek().lower())):
            words.text()
            return cls(starter)
        text = typed_text(words, cls.verb)
        if text and BREAK not in text:
            raise Unreadable(f"The starters are {listed(STARTERS)}.")
        return cls(_read_file(unfold(text)) if text else None)

    def run(self, state: State, seat: str, play: Play) -> None:
        story = self.story(state)
        if self.adventure is None:
            starters = listed(self.examples, "or")
            legal = f"Attach one .toml or .txt file, or write {starters}."
            raise Refused("ADVENTURE needs a name, or exactly one file.", "4.6", legal)
        state.progress = Progress(self.adventure)
        story.offered = []
        text = f"You have taken up the adventure {self.adventure.title}."
        play.whisper(REFEREE, text, events.CHAPTER, seat=seat)


@dataclass(frozen=True)
class PlayChapter(RefereeOrder):
    verb = "CHAPTER"
    syntax = "CHAPTER name"
    examples = ("CHAPTER arena",)
    summary = "The referee runs all the orders of one chapter of the adventure."
    name: str

    @classmethod
    def parse(cls, words: Words) -> Self:
        return cls(words.take(_NAME.fullmatch, "a chapter's name")[0].lower())

    def run(self, state: State, seat: str, play: Play) -> None:
        story = self.story_without_encounter(state)
        if not (progress := state.progress):
            legal = f"Send {listed(LoadAdventure.examples, 'or')} first."
            raise Refused("You have no adventure.", "4.6", legal)
        if not (chapter := progress.adventure.chapter(self.name)):
            known = listed([each.name for each in progress.adventure.chapters])
            raise Refused(f"There is no chapter {self.name}.", "4.6", f"There are {known}.")
        orders = self._checked_orders(state, chapter)
        progress.chapter = chapter.name
        progress.result = ""
        story.offered = [way.choice for way in chapter.next if way.choice]
        for order in orders:
            # Only a chapter that depends on its own dice can be refused here.
            try:
                order.apply(state, seat, play)
            except Refused as refusal:
                text = f"Its {order.verb} was left out. {refusal}"
                play.whisper(REFEREE, text, events.CHAPTER, seat=seat)

    def _checked_orders(self, state: State, chapter: Chapter) -> list[Order[State, View]]:
        """Try the chapter on a copy with dice of its own, so that a refusal changes nothing."""
        copy = deepcopy(state)
        trial = Play(Dice("chapter"))
        try:
            orders = _orders(chapter_text(state, chapter))
            for order in orders:
                order.apply(copy, REFEREE, trial)
        except (Refused, Unreadable) as error:
            legal = "Put that right first, or send the chapter's other orders yourself."
            raise Refused(f"Chapter {chapter.name} cannot run. {error}", legal=legal) from None
        return orders
