"""A mail's trial, its run, and taking it back."""

from dataclasses import dataclass, field

import pytest

from pbem.engine.dice import Dice, Roll
from pbem.engine.match import Match, load, save
from pbem.engine.run import REFUSED, SKIPPED, UNRUN, resign, run_orders, undo
from pbem.engine.selfplay import Stalled, bot_move
from pbem.engine.trial import try_orders
from tests.engine.toy import TOY, Line, Toy


@dataclass
class Loaded(Dice):
    values: list[int] = field(default_factory=list)

    def roll(self, sides, *, secret=False):
        return Roll("1", sides, self.values.pop(0))


def start(*dice):
    return Match(Line(), Loaded("seed", values=list(dice)))


def send(match, seat, mail):
    return run_orders(TOY, match, seat, TOY.written(mail.split("; ")), undoable=True)


def trial(match, seat, mail):
    orders = TOY.written(mail.split("; "))
    return try_orders(TOY, TOY.view(match.state, seat), seat, orders, match.done.get(seat, ()))


def ran(run):
    return [text for _, text in run.ran]


def notes(run, kind):
    return [(event.audience, event.text) for event in run.play.events if event.kind == kind]


def test_orders_run_by_rank_and_otherwise_as_written():
    run = send(start(3), "north", "DONE; DUEL P1; MOVE P2 1; MOVE P1 1")
    assert ran(run) == ["MOVE P2 1", "MOVE P1 1", "DUEL P1", "DONE"]


def test_a_trial_lists_every_certain_mistake_and_changes_nothing():
    match = start()
    found = trial(match, "north", "MOVE P7 1; MOVE P1 1; MOVE P1 2; DUEL P2; DUEL P8; DONE")
    assert [(each.line, each.reason) for each in found.mistakes] == [
        ("MOVE P7 1", "There is no P7. (Rule 1.) Name P1, P2 or P3."),
        ("MOVE P1 2", "P1 has moved. (Rule 2.)"),
        ("DUEL P8", "There is no P8. (Rule 1.) Name P1, P2 or P3."),
    ]
    assert (found.sound, found.unsure) == (["MOVE P1 1"], ["DUEL P2", "DONE"])
    assert (found.view.pawns["P1"], match) == (1, start())


def test_past_a_die_a_trial_still_finds_a_thing_used_twice():
    [mistake] = trial(start(), "north", "DUEL P1; CROWN P2; CROWN P3").mistakes
    assert mistake.reason.startswith('"CROWN P2" already takes the crown.')


@pytest.mark.parametrize(
    ("state", "seat", "mail", "reason"),
    [
        (Line(), "south", "MOVE P1 1", "the judge is waiting for north"),
        (Line(), "north", "FLEE 3", "none is open"),
        (Line(asked="north"), "north", "MOVE P1 1", "A question is waiting"),
        (Line(winner="south"), "north", "DONE", "The game is over."),
    ],
)
def test_a_trial_says_why_a_mail_cannot_begin(state, seat, mail, reason):
    [mistake] = trial(Match(state, Dice()), seat, mail).mistakes
    assert reason in mistake.reason


def test_a_standing_order_runs_out_of_turn():
    match = start()
    assert not trial(match, "south", "MOTTO 4").mistakes
    send(match, "south", "MOTTO 4")
    assert match.state.mottos == {"south": 4}


def test_an_illegal_order_stops_the_run_and_the_rest_comes_back():
    match = start(3)
    run = send(match, "north", "DUEL P1; CROWN P2; DONE")
    assert (ran(run), run.refused, match.state.mover) == (["DUEL P1"], True, "north")
    assert notes(run, REFUSED) == [
        (("north",), '"CROWN P2" was refused. P2 is not at 9. (Rule 3.)')
    ]
    assert (notes(run, UNRUN), match.waiting) == ([(("north",), "DONE")], {})


def test_a_mail_sent_again_skips_what_is_done_but_only_in_that_turn():
    match = start()
    send(match, "north", "MOVE P1 1")
    assert not trial(match, "north", "move p1 to 1; DONE").mistakes
    run = send(match, "north", "move p1 to 1; DONE")
    assert ran(run) == ["DONE"]
    assert "already done" in notes(run, SKIPPED)[0][1]
    assert match.done == {}


def test_a_trial_passes_an_order_that_its_own_mail_has_already_done():
    assert not trial(start(), "north", "MOVE P1 1; move p1 to 1; DONE").mistakes


def test_an_order_overtaken_by_the_mails_own_dice_is_skipped():
    run = send(start(6), "north", "DUEL P1; CROWN P1; DONE")
    assert (ran(run), run.refused) == (["DUEL P1", "DONE"], False)
    assert notes(run, SKIPPED) == [(("north",), 'Skipped "CROWN P1". There is no P1.')]


def test_orders_wait_for_an_answer_even_across_a_save():
    match = start(1)
    send(match, "north", "MOVE P3 9; DUEL P1; CROWN P3; DONE")
    assert match.waiting == {"north": ["CROWN P3", "DONE"]}
    match = load(TOY, save(TOY, match), TOY.version)
    run = send(match, "south", "FLEE 8; MOVE P2 5")
    assert run.ran == [("south", "FLEE 8"), ("north", "DONE"), ("south", "MOVE P2 5")]
    assert notes(run, SKIPPED) == [(("north",), 'Skipped "CROWN P3". P3 is not at 9.')]


def test_an_answer_can_hand_waiting_orders_back():
    match = start(1)
    send(match, "north", "DUEL P1; DONE")
    run = send(match, "south", "FLEE 0")
    assert (notes(run, UNRUN), match.state.mover) == ([(("north",), "DONE")], "north")


def test_a_postponed_order_runs_after_the_question_it_raised():
    match = start()
    assert not trial(match, "north", "ENTER").mistakes
    assert ran(send(match, "north", "ENTER")) == []
    assert ran(send(match, "south", "FLEE 2")) == ["FLEE 2", "ENTER"]


def test_a_spare_answer_waits_while_a_question_is_open_and_is_then_dropped_in_private():
    match = start(1)
    send(match, "north", "DUEL P1; HUSH")
    assert match.waiting == {"north": ["HUSH"]}
    run = send(match, "south", "FLEE 2")
    assert (notes(run, SKIPPED), match.waiting) == ([(("north",), '"HUSH" was not needed.')], {})


def test_undo_takes_back_several_mails_and_keeps_standing_orders():
    match = start()
    send(match, "north", "MOVE P1 1")
    send(match, "south", "MOTTO 4")
    send(match, "north", "MOVE P2 2")
    assert undo(match, "south") == []
    assert undo(match, "north") == ["MOVE P1 1", "MOVE P2 2"]
    assert (match.state, match.done) == (Line(mottos={"south": 4}), {"north": []})
    assert undo(match, "north") == []


def test_undo_goes_back_only_as_far_as_the_last_die():
    match = start(3)
    send(match, "north", "MOVE P1 1; DUEL P1")
    assert undo(match, "north") == []
    send(match, "north", "MOVE P2 2")
    assert undo(match, "north") == ["MOVE P2 2"]
    assert match.state.moved == ["P1"]


@pytest.mark.parametrize("mail", ["MOVE P1 1; DONE", "MOVE P1 1; ENTER"])
def test_undo_stops_once_another_seat_is_told(mail):
    send(match := start(), "north", mail)
    assert undo(match, "north") == []


def test_resigning_ends_the_game_and_its_waiting_orders():
    match = start(1)
    send(match, "north", "DUEL P1; DONE")
    resign(TOY, match, "south")
    assert (TOY.outcome(match.state).result, match.waiting) == ("north", {})


def test_a_state_of_an_earlier_version_is_upgraded():
    class Later(Toy):
        version = 2

        def upgrade(self, saved, version):
            return saved | {"turn": saved["turn"] + 10 * version}

    send(match := start(), "north", "MOVE P1 1")
    loaded = load(Later(), save(TOY, match), 1)
    assert (loaded.state.turn, loaded.state.moved, loaded.undo) == (11, ["P1"], None)


def test_a_bot_that_gets_nowhere_is_reported():
    match = start()
    with pytest.raises(Stalled, match="There is no P7"):
        bot_move(TOY, match, TOY.prompts(match.state)[0], lambda *_: ["MOVE P7 1"])
