"""Moves a game through its life: the start, each change, a pause, a resignation and the end."""

from datetime import timedelta
from typing import Any

from pbem.engine import run as engine
from pbem.engine.dice import Dice
from pbem.engine.events import Weight
from pbem.engine.game import Outcome
from pbem.engine.match import Match, begin
from pbem.engine.play import Play
from pbem.engine.run import Run
from pbem.engine.wording import listed
from pbem.service.matches import clocks, hooks, notices, ratings
from pbem.service.matches.live_game import LiveGame
from pbem.service.matches.options import read_game_options
from pbem.service.times import spell_duration
from pbem.service.transaction import Transaction
from pbem.store.tables import GameRecord, GameStatus, Map, Seat


def set_up(live: LiveGame) -> tuple[Match[Any], Play]:
    """Make a first state with a new seed, or raise Refused. Nothing is saved."""
    maps = {row.name: row.text for row in live.tx.all(Map, Map.kind == live.record.kind)}
    options = read_game_options(live.game, live.record.options)
    return begin(live.game, options, [seat.name for seat in live.seats], Dice(), maps)


def start(live: LiveGame) -> None:
    live.match, play = set_up(live)
    live.tx.drew_dice = True
    live.record.status = GameStatus.PLAYING
    live.record.turn = 1
    opening = live.log(Run(play))
    for seat in live.members:
        seat.told = 0
        seat.seen = opening.snapshot
        seat.seen_version = opening.version
    notices.report_run(live, Run(play))
    notices.report_to_idle_seats(live)
    advance(live)


def record_run(live: LiveGame, run: Run, *, out_of_turn: bool = False) -> None:
    """Log a run, and report it to those whom it concerns."""
    live.log(run, receipted=out_of_turn)
    if run.new_turn:
        notices.report_new_turn(live)
    if not out_of_turn:
        notices.report_run(live, run)


def announce(live: LiveGame, text: str) -> None:
    """Put a sentence of the judge's own into the game's log."""
    play = Play(None)
    play.announce(text, weight=Weight.MAJOR)
    live.log(Run(play))


def advance(live: LiveGame) -> None:
    """After any change: end the game, or call on whoever owes orders, person or bot."""
    if outcome := live.game.outcome(live.match.state):
        finish(live, outcome)
        return
    owing = {prompt.seat for prompt in live.game.owed(live.match.state)}
    for seat in live.seats:
        owes = seat.name in owing
        in_new_turn = seat.clock_turn != live.record.turn
        if in_new_turn or not owes:
            seat.stand_in = ""
        by_bot = seat.bot or bool(seat.stand_in)
        _call_bot(live, seat, wanted=owes and by_bot)
        if by_bot or seat.is_open or not owes:
            clocks.clear(live.tx, seat)
        elif seat.due_at is None or in_new_turn:
            _call_player(live, seat, in_new_turn)


def _call_bot(live: LiveGame, seat: Seat, *, wanted: bool) -> None:
    """Mark a seat for `bot_turns`, which thinks outside this transaction."""
    is_due = wanted and live.record.status == GameStatus.PLAYING
    seat.bot_due_at = live.tx.now if is_due else None


def _call_player(live: LiveGame, seat: Seat, in_new_turn: bool) -> None:
    clocks.start(live.tx, seat, live.record)
    for draft in notices.report_to(live, [seat]):
        draft.starts_clock = True
        if in_new_turn and not draft.made_offer:
            withdraw_offers(seat)


def withdraw_offers(seat: Seat) -> None:
    seat.offers_draw = False
    seat.offers_seconds = 0


def resign(live: LiveGame, seat: Seat, how: str) -> None:
    """Take a seat out of the game. `how` follows the player's name, as in "resigns"."""
    announce(live, f"{live.who(seat)} {how}.")
    seat.resigned = True
    seat.pending = ""
    record_run(live, engine.resign(live.game, live.match, seat.name))
    notices.report_to(live, live.seats)
    if live.game.outcome(live.match.state) is None:
        if draw_if_agreed(live):
            return
        extend_if_agreed(live)
    advance(live)


def draw_if_agreed(live: LiveGame) -> bool:
    """End the game if every seat that can still win has offered a draw. Say whether it did."""
    if not live.contenders or not all(seat.offers_draw for seat in live.contenders):
        return False
    gone = listed(live.who(seat) for seat in live.seats if seat.resigned)
    losers = f" It counts as a loss for {gone}." if gone else ""
    finish(live, Outcome("draw", (), f"The players agreed to a draw.{losers}"))
    return True


def extend_if_agreed(live: LiveGame) -> bool:
    """Move the deadline if every person who still plays has asked for the same extension."""
    offers = {seat.offers_seconds for seat in live.contenders if not seat.bot}
    if len(offers) != 1 or 0 in offers:
        return False
    span = timedelta(seconds=offers.pop())
    for seat in live.seats:
        seat.offers_seconds = 0
        clocks.extend(live.tx, seat, span)
    notices.notify(live, f"The deadline is extended by {spell_duration(span)}.")
    return True


def finish(live: LiveGame, outcome: Outcome, *, rated: bool = True) -> None:
    record = live.record
    record.status = GameStatus.OVER
    record.result = outcome.result
    record.summary = outcome.summary
    record.winners = list(outcome.winners)
    record.finished_at = live.tx.now
    record.disputed = False
    record.turn += 1
    for seat in live.seats:
        clocks.clear(live.tx, seat)
        seat.bot_due_at = None
        seat.pending = ""
    if rated:
        people = [s for s in live.seats if s.player_id and s.name != live.game.referee]
        ratings.rate(live.tx, record.kind, people, outcome.winners)
    notices.report_to(live, live.members)
    hooks.finished.call(live)


def pause(tx: Transaction, record: GameRecord) -> None:
    """Stop a game's clocks and bots. This works even if the game does not load."""
    record.status = GameStatus.PAUSED
    for seat in tx.all(Seat, Seat.game_id == record.id):
        clocks.review(tx, seat)
        seat.bot_due_at = None


def resume(live: LiveGame) -> None:
    live.record.status = GameStatus.PLAYING
    live.record.disputed = False
    for seat in live.seats:
        clocks.review(live.tx, seat)
    advance(live)
