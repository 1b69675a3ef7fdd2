"""Two games that differ only in what one viewer cannot know, and the same mail sent to both."""

from dataclasses import dataclass, field
from itertools import zip_longest
from random import Random
from unittest.mock import patch

from pbem.engine.events import WATCHER
from pbem.engine.orders import Refused, Timing
from pbem.engine.play import Play
from pbem.engine.report import Bullets, Item, Report, Section
from pbem.engine.run import run_orders
from pbem.engine.trial import try_orders
from pbem.reports.html import render_html
from pbem.reports.picture import render_png
from pbem.reports.text import render_text
from tests.games.conformance.mangling import Mangler, read_mail
from tests.games.conformance.recording import clone

_MANGLED, _FOLLOWED = 3, 3
"""At each moment: how many spoilt mails are tried, and how many real ones are followed."""


class Leak(AssertionError):
    pass


def render(game, view, events):
    told = Bullets(tuple(Item(event.text, " ".join(map(str, event.rolls))) for event in events))
    report = Report("Your move", sections=(Section("What happened", (told,)), *game.describe(view)))
    scene = game.draw(view, events)
    fences = {"top": "top", "bottom": "bottom", "templates": game.templates}
    return {
        "text": render_text(report, **fences),
        "HTML": render_html(report, picture_cid="map", alt=scene.alt, **fences),
        "picture": render_png(scene),
    }


def standing(game, match, viewer):
    """What the judge would tell a viewer of a match between mails."""
    prompts = game.prompts(match.state)
    return {
        "view": game.view(match.state, viewer),
        "turn": game.turn(match.state),
        "prompts": [each if each.seat == viewer else (each.seat, each.owed) for each in prompts],
        "waiting orders": match.waiting.get(viewer),
        "undo": match.undo.orders if match.undo and match.undo.seat == viewer else None,
    }


def consult(game, match, seat, mail):
    """The answers that come from the view alone: those to queries, and the trial's."""
    view, answers = game.view(match.state, seat), []
    for written in mail:
        if written.order.timing is Timing.QUERY:
            try:
                answers.append(written.order.consult(view))
            except Refused as refusal:
                answers.append(str(refusal))
    orders = [written for written in mail if written.order.timing is not Timing.QUERY]
    trial = try_orders(game, view, seat, orders, match.done.get(seat, ()))
    return {"answer to a query": answers, "trial": trial}


def deliver(game, match, seat, mail):
    """Run a mail, even one that a trial would stop. Give its events, split at the first reveal."""
    orders = [written for written in mail if written.order.timing is not Timing.QUERY]
    try:
        held = game.written(match.waiting.get(seat, ()))
        game.arrange(match.state, seat, held + orders)
    except Refused as refusal:
        play = Play(None)
        play.whisper(seat, str(refusal))
        return play.events, None
    marks, reveal = [], Play.reveal

    def marking(play):
        reveal(play)
        marks.append(len(play.events))

    with patch.object(Play, "reveal", marking):
        events = run_orders(game, match, seat, orders, undoable=True).play.events
    return (events[: marks[0]], events[marks[0] :]) if marks else (events, None)


@dataclass
class Twins:
    game: object
    revealing: frozenset | None
    viewer: str
    matches: list
    heard: list = field(default_factory=list)

    def fork(self):
        return Twins(self.game, self.revealing, self.viewer, [clone(m) for m in self.matches])

    def send(self, seat, lines):
        """Raise Leak if the twins part without a rule's leave. Say whether they are still alike."""
        game, mail = self.game, read_mail(self.game, lines)
        cause = f"after {seat}: {'; '.join(lines)}"
        if seat == self.viewer:
            self._insist([consult(game, match, seat, mail) for match in self.matches], cause)
        runs = [deliver(game, match, seat, mail) for match in self.matches]
        heard = [self._audible([*before, *(after or ())]) for before, after in runs]
        told = [
            {"events or refusals": events} | standing(game, match, self.viewer)
            for events, match in zip(heard, self.matches, strict=True)
        ]
        if told[0] == told[1]:
            self.heard += heard[0]
            return True
        if not self._may_part(seat, runs, heard):
            self._insist(told, cause)
        return False

    def compare(self, *, drawn):
        self._insist([standing(self.game, m, self.viewer) for m in self.matches], "as they stand")
        if drawn:
            views = [self.game.view(match.state, self.viewer) for match in self.matches]
            self._insist([render(self.game, view, self.heard) for view in views], "as drawn")

    def _may_part(self, seat, runs, heard):
        if self.revealing is None and seat != self.viewer:
            return True  # The same words may order different secrets about.
        if heard[0] == heard[1] and all(self.game.outcome(each.state) for each in self.matches):
            return True  # The end of a game shows everything.
        if any(after is None for _, after in runs):
            return False
        if self._audible(runs[0][0]) != self._audible(runs[1][0]):
            return False
        if self.revealing is None:
            return True
        pair = next((pair for pair in zip_longest(*heard) if pair[0] != pair[1]), ())
        return any(event and event.kind in self.revealing for event in pair)

    def _audible(self, events):
        return [event for event in events if event.reaches(self.viewer)]

    def _insist(self, pair, cause):
        for name, one in pair[0].items():
            if one != pair[1][name]:
                shown = "\n".join(_difference(repr(one), repr(pair[1][name])))
                raise Leak(f"{self.viewer} can tell twins apart by the {name}, {cause}\n{shown}")


def _difference(one, another):
    at = next(
        (at for at, pair in enumerate(zip(one, another, strict=False)) if len({*pair}) > 1), 0
    )
    return (text[max(0, at - 200) : at + 200] for text in (one, another))


def imagined(game):
    """A maker of twins: (state, viewer, rng) gives another state."""
    return lambda state, viewer, rng: game.imagine(game.view(state, viewer), rng)


def reshuffled(game, reshuffle):
    def make(state, viewer, rng):
        twin = game.copy(state)
        reshuffle(twin, viewer, rng)
        return twin

    return make


def hunt_leaks(game, recording, make_twin, revealing, *, moments, drawn):
    """Try twins at this many moments, drawing the first few. Count the pairs that differed."""
    rng, mangler, pairs = Random(0), Mangler(recording), 0
    viewers = [each for each in (*recording.seats, WATCHER) if each != game.referee]
    indexes = [step * (len(recording.moments) - 1) // moments for step in range(moments)]
    for index in rng.sample(indexes, len(indexes)):
        moment = recording.moments[index]
        for viewer in rng.sample(viewers, len(viewers)):
            real, twin = moment.match(), moment.match()
            twin.state = make_twin(real.state, viewer, rng)
            if twin.state == real.state:
                continue
            real.undo = twin.undo = None
            pairs += 1
            twins = Twins(game, revealing, viewer, [real, twin])
            twins.compare(drawn=False)
            if viewer != WATCHER:
                for lines in mangler.mails(moment, rng, _MANGLED if viewer == moment.seat else 1):
                    twins.fork().send(viewer, lines)
            _follow(twins, recording.moments[index : index + _FOLLOWED]).compare(
                drawn=pairs <= drawn
            )
    return pairs


def _follow(twins, moments):
    """Send the mails that really came next. Give the twins as they last were while alike."""
    for moment in moments:
        ahead = twins.fork()
        ahead.heard = list(twins.heard)
        if not moment.seat or not ahead.send(moment.seat, moment.lines):
            break
        twins = ahead
    return twins
