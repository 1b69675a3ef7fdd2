"""The referee moves the party between the stars, and ends the campaign (4.2)."""

import difflib
import re
from dataclasses import dataclass
from typing import Self

from pbem.engine.events import Weight
from pbem.engine.game import Outcome
from pbem.engine.orders import Refused
from pbem.engine.play import Play
from pbem.engine.wording import listed
from pbem.engine.words import Unreadable, Words
from pbem.games.xj7128 import events
from pbem.games.xj7128.catalogue import STARS
from pbem.games.xj7128.events import star_place
from pbem.games.xj7128.orders import names, nouns
from pbem.games.xj7128.orders.base import RefereeOrder, typed_text
from pbem.games.xj7128.rules.travel import journeys, spot_near
from pbem.games.xj7128.state import State, Story

_MOST_NEW_STARS = 12
_MOST_PLACES = 12
_LONGEST_NAME = 40


def _take_length(words: Words) -> tuple[tuple[str, ...], float | None]:
    """Take the words of stars' names, and the length that ends the line. NONE gives None."""
    last = len(words.words) - (2 if words.words[-1:] == ["IDPU"] else 1)
    parts: list[str] = []
    while not parts or words.taken < last:
        parts.append(words.take(names.star_word, "a star"))
    length = None if words.accept("NONE") else words.take(nouns.amount, "a length, or NONE")
    if length is not None and length <= 0:
        raise Unreadable("A route is at least 0.1 IDPU long.", meant=True)
    words.accept("IDPU")
    return tuple(parts), length


@dataclass(frozen=True)
class Travel(RefereeOrder):
    verb = "TRAVEL"
    syntax = "TRAVEL star"
    examples = ("TRAVEL Gloth", "TRAVEL C Delta 5")
    summary = "The referee takes the party to a star by the shortest way, at 5 days an IDPU."
    star: str

    @classmethod
    def parse(cls, words: Words) -> Self:
        parts = [part for part in words.many(names.star_word, "a star") if part != "Please"]
        star = " ".join(parts)
        if star not in STARS and not names.is_deliberate(words.line, cls.verb, star):
            is_near = bool(difflib.get_close_matches(star[:_LONGEST_NAME], STARS))
            raise Unreadable(f"It needs a star: {', '.join(STARS)}.", meant=is_near)
        return cls(star)

    def run(self, state: State, seat: str, play: Play) -> None:
        story = self.story_without_encounter(state)
        if names.star_named(story, self.star) == story.star:
            raise Refused(f"The party is already at {self.star}.", "4.2", "Name another star.")
        if not (journey := journeys(story).get(self.star)):
            legal = f"Make one, as in: ROUTE {story.star} {self.star} 3"
            raise Refused(f"No route leads to {self.star}.", "4.2", legal)
        days, story.journey = journey
        story.star = self.star
        story.place = ""
        story.day = round(story.day + days, 1)
        via = f" by way of {listed(story.journey[1:-1])}" if len(story.journey) > 2 else ""
        play.announce(
            f"The party flies from {story.journey[0]} to {self.star}{via}: {days:g} days.",
            events.TRAVEL,
            map(star_place, story.journey),
            seat=seat,
            weight=Weight.NOTABLE,
        )


@dataclass(frozen=True)
class Route(RefereeOrder):
    verb = "ROUTE"
    syntax = "ROUTE star star IDPU|NONE"
    summary = "The referee adds, changes or closes a route on the star chart."
    examples = ("ROUTE Gloth Flox 2.5", "ROUTE Heloth Poldos NONE")
    stars: tuple[str, ...]
    """The words of both names. Only the chart can tell where the first one ends."""
    length: float | None

    @classmethod
    def parse(cls, words: Words) -> Self:
        stars, length = _take_length(words)
        if len(stars) < 2:
            raise Unreadable("A route joins two stars.")
        return cls(stars, length)

    def run(self, state: State, seat: str, play: Play) -> None:
        story = self.story(state)
        one, other = self._ends(story)
        story.routes = [route for route in story.routes if set(route[:2]) != {one, other}]
        if self.length:
            story.routes.append((one, other, self.length))
        now = f"{self.length:g} IDPU" if self.length else "closed"
        text = f"The route between {one} and {other} is now {now}."
        play.announce(text, events.ROUTE, map(star_place, (one, other)), seat=seat)

    def _ends(self, story: Story) -> tuple[str, str]:
        cuts = range(1, len(self.stars))
        pairs = [(" ".join(self.stars[:cut]), " ".join(self.stars[cut:])) for cut in cuts]
        one, other = max(pairs, key=lambda pair: sum(name in story.stars for name in pair))
        if names.star_named(story, one) == names.star_named(story, other):
            raise Refused("A route joins two different stars.", "4.2")
        return one, other


@dataclass(frozen=True)
class NewStar(RefereeOrder):
    verb = "STAR"
    syntax = "STAR name NEAR star IDPU"
    examples = ("STAR New Hope NEAR Gloth 2",)
    summary = "The referee adds a star to the chart, with a route to one that is on it."
    name: str
    near: str
    length: float

    @classmethod
    def parse(cls, words: Words) -> Self:
        parts = words.many(lambda word: names.star_word(word) if word != "NEAR" else None, "a name")
        words.expect("NEAR")
        near, length = _take_length(words)
        name = " ".join(parts)
        if not length or len(name) > _LONGEST_NAME // 2:
            raise Unreadable("It needs a name of at most 20 letters, and a length.", meant=True)
        return cls(name, " ".join(near), length)

    def run(self, state: State, seat: str, play: Play) -> None:
        story = self.story(state)
        near = names.star_named(story, self.near)
        if self.name in story.stars:
            raise Refused(f"{self.name} is on the chart.", "4.2", "ROUTE changes its routes.")
        if len(story.new_stars) >= _MOST_NEW_STARS:
            raise Refused(f"The chart has room for {_MOST_NEW_STARS} new stars.", "4.2")
        story.new_stars[self.name] = spot_near(story, near)
        story.routes.append((near, self.name, self.length))
        play.announce(
            f"{self.name} is added to the chart, {self.length:g} IDPU from {near}.",
            events.ROUTE,
            map(star_place, (near, self.name)),
            seat=seat,
            weight=Weight.NOTABLE,
        )


@dataclass(frozen=True)
class Visit(RefereeOrder):
    verb = "VISIT"
    syntax = "VISIT place"
    free_text = True
    summary = "The referee takes the party to a place at its star, new or known."
    examples = ("VISIT the old harbour",)
    place: str

    @classmethod
    def parse(cls, words: Words) -> Self:
        place = typed_text(words, cls.verb).rstrip(".")
        if not 0 < len(place) <= _LONGEST_NAME:
            raise Unreadable(f"It needs a place's name, of at most {_LONGEST_NAME} letters.")
        return cls(place)

    def run(self, state: State, seat: str, play: Play) -> None:
        story = self.story_without_encounter(state)
        known = story.places.get(story.star, [])
        others = [place for place in known if place.lower() != self.place.lower()]
        story.places[story.star] = [*others, self.place][-_MOST_PLACES:]
        story.place = self.place
        text = f"The party comes to {self.place}."
        play.announce(text, events.TRAVEL, [star_place(story.star)], seat=seat)


@dataclass(frozen=True)
class Finish(RefereeOrder):
    verb = "FINISH"
    syntax = "FINISH campaign-name"
    free_text = True
    summary = "The referee ends the campaign, and every secret is shown."
    examples = ("FINISH the-silent-beacon",)
    name: str

    @classmethod
    def parse(cls, words: Words) -> Self:
        # "Finish him!" is chat, and must not end a campaign.
        name = words.text().rstrip(".")
        if not re.fullmatch(r"[\w-]{1,60}", name) or not ("-" in name or cls.verb in words.line):
            raise Unreadable("It needs the campaign's name, as one word with hyphens.")
        return cls(name)

    def rank(self, state: State, seat: str) -> int:
        return 1

    def run(self, state: State, seat: str, play: Play) -> None:
        story = self.story(state)
        play.reveal()
        summary = f"The campaign {self.name} is finished, on day {story.day:g} at {story.star}."
        state.table.ending = Outcome("finished", (), summary)
