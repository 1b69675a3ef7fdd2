"""Twin games on two real judges: until a rule reveals the difference, a seat gets the same mail.

Each test first searches a recorded game, with the engine alone, for a moment at which the rules
reveal nothing during what it will do. The judges then have no reason to differ by one byte.
"""

import re
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass, replace
from functools import cache
from itertools import islice, pairwise, product
from random import Random

import pytest
from sqlalchemy import event
from sqlmodel import select

from pbem.engine.choices import complete_choices
from pbem.engine.events import ALL_SEEING
from pbem.engine.match import save
from pbem.engine.orders import Timing
from pbem.engine.registry import find_game, game_ids
from pbem.engine.seat import check, seat_view, submit
from pbem.engine.selfplay import bot_move, moves
from pbem.games.olympica.board import spot_name
from pbem.store.tables import GameRecord, Outbox
from tests.games.conformance.mail_twins import MailGame, MailTwins, copied_judge
from tests.games.conformance.mangling import Mangler
from tests.games.conformance.profiles import profile_of
from tests.games.conformance.recording import clone, record
from tests.games.conformance.twins import Leak, twin_makers
from tests.slow import slow_but

MOST_MAILS = 4
"""The longest run of mails with orders that is sent to both judges."""

WITH_TWINS = [each for each in game_ids() if profile_of(each).reshuffle]


@pytest.fixture(params=slow_but("olympica", WITH_TWINS))
def game(request):
    return find_game(request.param)


@dataclass
class Pair:
    """A match and its twin for one viewer, at or soon after a moment of a recorded game."""

    recording: object
    index: int
    viewer: str
    matches: list
    mail: tuple = ()
    """The seat and the lines that led here from the pair before."""

    @property
    def game(self):
        return self.recording.game

    @property
    def states(self):
        return [match.state for match in self.matches]

    @property
    def only_viewer_owes(self):
        return [prompt.seat for prompt in self.game.owed(self.states[0])] == [self.viewer]

    def after(self, act, mail=()):
        """The pair after `act(match)`, which gives runs. None if the rules reveal anything."""
        matches = [clone(match) for match in self.matches]
        known = []
        for match in matches:
            events = [each for run in act(match) for each in run.play.events]
            heard = [each for each in events if each.reaches(self.viewer)]
            known.append((heard, seat_view(self.game, match, self.viewer)))
        later = replace(self, matches=matches, mail=mail)
        is_over = any(map(self.game.outcome, later.states))
        is_twin = later.states[0] != later.states[1]
        return later if known[0] == known[1] and is_twin and not is_over else None

    def after_mail(self):
        """The pair after a mail from a seat that owes: the bot's, or else one that passes."""
        game = self.game
        prompt = game.owed(self.states[0])[0]
        for bot in (game.best_bot, game.timeout):
            lines = bot(game.view(self.states[0], prompt.seat), prompt, Random(0))
            if later := self._after_lines(prompt.seat, lines):
                return later
        return None

    def _after_lines(self, seat, lines):
        if any(check(self.game, match, seat, lines).mistakes for match in self.matches):
            return None
        return self.after(lambda match: [submit(self.game, match, seat, lines).run], (seat, lines))


def pairs(game):
    """Pairs whose states differ, in a seeded order. Reshuffled twins come before imagined ones."""
    variants = range(len(profile_of(game.id).variants))
    rng = Random(0)
    for make_twin, number in product(twin_makers(game), variants):
        recording = record(game.id, number)
        indexes = range(1, len(recording.moments) - 1)
        viewers = [seat for seat in recording.seats if seat != game.referee]
        for index, viewer in product(rng.sample(indexes, len(indexes)), viewers):
            real = recording.moments[index].match()
            twin = clone(real)
            twin.state = make_twin(real.state, viewer, rng)
            if twin.state != real.state:
                yield Pair(recording, index, viewer, [real, twin])


def find(game, attempt):
    """The first pair for which `attempt` gives something, and what it gave."""
    for pair in pairs(game):
        if result := attempt(pair):
            return pair, result
    pytest.fail("No twin both differed from its game and kept its secret, so nothing was tested.")


@cache
def started_judge(game, options, seats, scratch):
    folder = scratch / f"twins {game.id} {options}"
    with closing(MailGame(folder, game, seats)) as judge:
        judge.start(options)
    return folder


@pytest.fixture
def open_twins(tmp_path, tmp_path_factory):
    """Gives a function that puts a pair on two judges."""

    def open_pair(pair, bots=()):
        game, seats = pair.game, pair.recording.seats
        options = pair.recording.typed_options
        started = started_judge(game, options, seats, tmp_path_factory.getbasetemp())
        # The mail before the moment is really sent, so the clocks and threads fit the position.
        before = pair.recording.moments[pair.index - 1]
        with copied_judge(started, tmp_path / "common", game, seats) as judge:
            judge.replace_match(before.match())
            for prompt in game.prompts(before.match().state):
                judge.send(prompt.seat, ["STATUS"])
            judge.send(before.seat, before.lines)
            judge.draw_for(pair.viewer)
            judge.seat_bots(bots)
        judges = []
        for name, match in zip(("real", "twin"), pair.matches, strict=True):
            judge = stack.enter_context(
                copied_judge(tmp_path / "common", tmp_path / name, game, seats)
            )
            judge.replace_match(match)
            judges.append(judge)
        return MailTwins(judges, pair.viewer)

    with ExitStack() as stack:
        yield open_pair


def exchange_of_mails(pair):
    """The pair after each mail, until both the viewer and another seat have written."""
    steps = []
    while len(steps) < MOST_MAILS and (pair := pair.after_mail()):
        steps.append(pair)
        if {step.mail[0] == pair.viewer for step in steps} == {True, False}:
            return steps
    return None


def spoilt_mail(pair, lines):
    """The lines, with the last one changed so that the judge refuses the mail."""
    mangler = Mangler(pair.recording)
    rng = Random(0)
    mails = ([*lines[:-1], mangler.mangle(lines[-1], rng)] for _ in range(100))
    return next(
        mail for mail in mails if check(pair.game, pair.matches[0], pair.viewer, mail).mistakes
    )


def queries(pair):
    """Each query's examples, and a few queries that fit the position."""
    game = pair.game
    examples = game.written([example for kind in game.orders for example in kind.examples])
    asked = [each for each in examples if each.order.timing is Timing.QUERY]
    verbs = {each.order.verb for each in asked}
    roots = game.choices(game.view(pair.states[0], pair.viewer))
    fitting = islice(complete_choices([root for root in roots if root.verb in verbs]), 3)
    return [each.text for each in asked] + [choice.order for choice in fitting]


@pytest.mark.parametrize("game", WITH_TWINS, indirect=True)
def test_orders_checks_and_reports_give_the_same_mail(game, open_twins):
    pair, steps = find(game, exchange_of_mails)
    twins = open_twins(pair)
    viewer = pair.viewer
    first_own = next(step for step in steps if step.mail[0] == viewer)
    for before, step in pairwise([pair, *steps]):
        seat, lines = step.mail
        if step is first_own:
            assert twins.send(viewer, spoilt_mail(before, lines))
            assert twins.send(viewer, ["CHECK", *lines])
            if asked := queries(before):
                assert twins.send(viewer, asked)
        twins.send(seat, lines)
        assert twins.states() == step.states
    [report] = twins.send(viewer, ["STATUS", "HISTORY"])
    assert report.part("text/html") and report.part("image/png").startswith(b"\x89PNG")


def test_a_condition_about_a_hidden_counter_gives_the_same_mail(open_twins):
    game = find_game("olympica")

    def conditions(pair):
        real, twin = pair.states
        if pair.viewer != "un" or not pair.only_viewer_owes or not real.turn or real.question:
            return None
        moved = [each for each in real.counters.values() if twin.counters.get(each.id) != each]
        facts = [f"{each.id} is at {spot_name(each.spot)}" for each in moved[:2]]
        facts += [f"{spot_name(each.spot)} is infantry" for each in moved[:2]]
        return [f"IF {fact} THEN MOVE ALL TOWARD 0101" for fact in facts]

    pair, lines = find(game, conditions)
    twins = open_twins(pair)
    assert twins.send("un", ["CHECK", *lines])
    [receipt] = twins.send("un", lines)
    assert "does not run" in " ".join(receipt.text.split())


def names_on_the_map(pair):
    """Some names that have a close-up, and some that have one only for a viewer who sees all."""
    game = pair.game
    words = sorted(set(re.findall(r"\b[A-Za-z]+\d*\b|\b\d{4}\b", repr(pair.states[0]))))
    views = [game.view(pair.states[0], viewer) for viewer in (pair.viewer, ALL_SEEING)]
    names = [word.upper() for word in words if re.fullmatch(game.names, word.upper())]
    sample = Random(0).sample(names, min(len(names), 12))
    known = [name for name in sample if game.close_up(views[0], name)]
    secret = [name for name in sample if name not in known and game.close_up(views[1], name)]
    return known and known[:3] + secret[:2]


def test_close_ups_give_the_same_mail(game, open_twins):
    pair, names = find(game, lambda pair: pair.only_viewer_owes and names_on_the_map(pair))
    twins = open_twins(pair)
    [mail] = twins.send(pair.viewer, [f"MAP {name}" for name in (*names, "TUNNELS")])
    assert mail.result == "ran" and mail.part("image/png").startswith(b"\x89PNG")


def own_mail(pair):
    return pair.only_viewer_owes and pair.after_mail()


def test_a_check_and_then_yes_give_the_same_mail(game, open_twins):
    pair, later = find(game, own_mail)
    twins = open_twins(pair)
    [checked] = twins.send(pair.viewer, ["CHECK", *later.mail[1]])
    assert checked.result == "checked"
    assert twins.send(pair.viewer, ["YES"])
    assert twins.states() == later.states


def test_a_refused_mail_and_then_yes_give_the_same_mail(game, open_twins):
    pair, later = find(game, own_mail)
    twins = open_twins(pair)
    *lines, last = later.mail[1]
    verb, space, rest = last.partition(" ")
    misspelt = f"{verb[0]}{verb[2]}{verb[1]}{verb[3:]}{space}{rest}"
    [refusal] = twins.send(pair.viewer, [*lines, misspelt])
    assert refusal.result == "refused"
    assert twins.send(pair.viewer, ["YES"])
    assert twins.states() == later.states


def test_a_suggestion_gives_the_same_mail(game, open_twins):
    pair, _ = find(game, own_mail)
    twins = open_twins(pair, bots=set(pair.recording.seats) - {pair.viewer})
    [suggestion] = twins.send(pair.viewer, ["SUGGEST"])
    assert suggestion.result != "refused"
    assert twins.states() == pair.states


def after_timeout(pair):
    game = pair.game

    def time_out(match):
        turn = game.turn(match.state)
        while game.turn(match.state) == turn:
            prompt = seat_view(game, match, pair.viewer).prompt
            if not (prompt and prompt.owed):
                return
            yield bot_move(game, match, prompt, game.timeout)

    return pair.only_viewer_owes and pair.after(time_out)


def test_reminders_and_a_timeout_give_the_same_mail(game, open_twins):
    pair, later = find(game, after_timeout)
    twins = open_twins(pair)
    assert twins.wait(days=2, hours=23)
    assert twins.states() == pair.states
    assert twins.wait(days=1, hours=2)
    assert twins.states() == later.states


def after_bots_reply(pair):
    """A bot sees its own secrets, so this holds only where it happens to do the same in public."""
    game = pair.game
    bots = {seat: game.best_bot for seat in pair.recording.seats if seat != pair.viewer}
    sent = pair.only_viewer_owes and pair.after_mail()
    if not sent or not any(prompt.seat in bots for prompt in game.owed(sent.states[0])):
        return None
    return sent.after(lambda match: moves(game, match, bots), sent.mail)


def test_a_game_against_the_bot_gives_the_same_mail(game, open_twins):
    pair, later = find(game, after_bots_reply)
    twins = open_twins(pair, bots=set(pair.recording.seats) - {pair.viewer})
    assert twins.send(*later.mail)
    assert twins.states() == later.states


def leak_in_subject(row):
    row.subject += "!"


def leak_in_headline(row):
    row.letter = row.letter.replace('"headline":"', '"headline":"Psst. ')


def leak_in_header(row):
    row.message_id = row.message_id.replace("@", "x@")


def leak_by_silence(row):
    row.state = "failed"


@contextmanager
def planted(leak, secret):
    """Change each mail as it is queued, but only on the judge whose saved game is `secret`."""

    def on_queueing(mapper, connection, row):
        if connection.scalar(select(GameRecord.saved)) == secret:
            leak(row)

    event.listen(Outbox, "before_insert", on_queueing)
    try:
        yield
    finally:
        event.remove(Outbox, "before_insert", on_queueing)


def test_leaks_planted_in_the_service_are_found(open_twins):
    pair = next(pairs(find_game("love-bytes")))
    twins = open_twins(pair)
    assert twins.send(pair.viewer, ["STATUS"])
    for leak, where in (
        (leak_in_subject, "by the subject"),
        (leak_in_headline, "by the text"),
        (leak_in_header, "by the bytes"),
        (leak_by_silence, "by the number of mails"),
    ):
        with planted(leak, save(pair.game, pair.matches[1])), pytest.raises(Leak, match=where):
            twins.send(pair.viewer, ["STATUS"])
