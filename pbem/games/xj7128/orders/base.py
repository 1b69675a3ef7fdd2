"""The kinds of order: sealed for a round, or part of the story."""

import re

from pbem.engine.orders import Order, Refused, Timing
from pbem.engine.play import Play
from pbem.engine.words import Unreadable, Words
from pbem.games.xj7128.state import REFEREE, Known, State, Story, View


class StoryOrder(Order[State, View]):
    """An order that may be sent at any time, and runs at once."""

    @property
    def timing(self) -> Timing:
        return Timing.ANY_TIME

    def apply(self, state: State, seat: str, play: Play) -> None:
        if state.table.ending:
            raise Refused("The game is over.")
        self.permit(state, seat)
        self.run(state, seat, play)

    def check(self, view: View) -> None:
        self.permit(view, view.viewer)

    def permit(self, known: Known, seat: str) -> None:
        """Raise Refused if this seat can never give the order."""
        self.story(known)

    def run(self, state: State, seat: str, play: Play) -> None:
        raise NotImplementedError

    def story(self, known: Known) -> Story:
        if known.table.story is None:
            legal = "Your report lists the orders of a battle."
            raise Refused(f"{self.verb} belongs to scenario=campaign.", "2.3", legal)
        return known.table.story


def typed_text(words: Words, verb: str) -> str:
    """The text after a verb that also starts ordinary sentences, and so counts only in capitals.

    Small letters will do if a name and a colon follow, as in "item Zan: a key".
    """
    names_a_sheet = re.match(rf"\W*(?i:{verb})(?: +[A-Z][\w'’]+){{1,4}}: *\S", words.line)
    if verb not in words.line[: len(verb) + 3] and not names_a_sheet:
        raise Unreadable(f"Write {verb} in capitals.")
    return words.text()


class RefereeOrder(StoryOrder):
    def permit(self, known: Known, seat: str) -> None:
        if seat != REFEREE:
            legal = "Say what you do with ACT." if known.table.story else "To talk, use SAY."
            raise Refused(f"Only a referee can send {self.verb}.", "4.1", legal)

    def story_without_encounter(self, state: State) -> Story:
        """Return the story, or raise Refused during a fight or a battle."""
        story = self.story(state)
        if state.table.battle or state.table.fight:
            what = "battle" if state.table.battle else "fight"
            raise Refused(f"A {what} is in progress.", "4.3", "Finish it, or send HALT first.")
        return story
