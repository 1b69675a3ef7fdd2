"""Plays the bots' turns: read a view, think in a worker with no lock held, then submit."""

from collections import Counter
from dataclasses import dataclass
from random import Random
from typing import Any

from sqlmodel import col, select

from pbem.engine.game import AnyGame, Prompt
from pbem.engine.orders import Written
from pbem.engine.report import Quote
from pbem.engine.seat import Orders
from pbem.engine.selfplay import MOST_ATTEMPTS, Stalled
from pbem.service.commands.orders import run_early_orders
from pbem.service.errors import catch_fault
from pbem.service.logs import about_game
from pbem.service.matches import game_faults, notices, seats
from pbem.service.matches.bot_worker import PASSING, THINKING_SECONDS, load_rules, think
from pbem.service.matches.live_game import last_entry_id, load_game
from pbem.service.matches.options import JudgeOptions
from pbem.service.replies import deferred
from pbem.service.replies.enqueue import write_replies
from pbem.service.transaction import Store, Transaction
from pbem.service.workers import Budget, Worker, WorkerDied
from pbem.store.tables import GameRecord, Seat

MOST_MAILS = 500
"""How many mails a bot may send in one player-turn, so that one that never ends it is stopped."""

_DUE = select(Seat.id).where(col(Seat.bot_due_at).is_not(None))
_LONGEST_DUE = _DUE.order_by(col(Seat.bot_due_at), col(Seat.id)).limit(1)


@dataclass(frozen=True)
class _Task:
    """All that a bot may know, and the log entry at which that was true."""

    game: AnyGame
    view: Any
    prompt: Prompt
    rng: Random
    last_entry: int
    turn: int


class BotTurns:
    def __init__(self, store: Store) -> None:
        self.store = store
        self.worker = Worker()
        self._kind = ""
        """The game that the worker has loaded."""
        self.stopping = False
        """Set before the worker is closed, so that its death is not blamed on a bot."""
        self._mails = Counter[tuple[int, int, str]]()
        """By seat, player-turn and bot, since there was last nothing to do."""

    def play_next(self) -> bool:
        """Play one mail for the bot that has waited longest. Return False if none is due."""
        with self.store.reading() as tx:
            seat_id = tx.execute(_LONGEST_DUE).scalar()
            seat = tx.get(Seat, seat_id) if seat_id else None
            game = tx.name_of_game(seat.game_id if seat else None)
        if seat is None:
            self._mails.clear()
            return False
        with about_game(game), catch_fault(f"No bot can play seat {seat.id}") as caught:
            self._play(seat)
        if caught.fault and not self.stopping:
            with self.store.writing() as tx:
                record = tx.get_one(GameRecord, seat.game_id)
                game_faults.halt_game(tx, record, f"its bot's turn failed with {caught.fault}")
                write_replies(tx)
        return True

    def _play(self, seat: Seat) -> None:
        """Try the seat's bot, and after it each simpler one."""
        with self.store.reading() as tx:
            live = load_game(tx, tx.get_one(GameRecord, seat.game_id))
            game = live.game
        *preferred, simplest = _bots_to_try(game, live.options, seat)
        for bot in preferred:
            with catch_fault(f"The {bot} bot of {game.id} gives way to a simpler one") as caught:
                self._play_as(bot, seat.id)
            if not caught.fault or self.stopping:
                return
            with self.store.writing() as tx:
                game_faults.note_game_fault(tx, game.id, f"{bot} bot", caught.fault)
                write_replies(tx)
        self._play_as(simplest, seat.id)

    def _play_as(self, bot: str, seat_id: int) -> None:
        for _ in range(MOST_ATTEMPTS):
            with self.store.reading() as tx:
                task = _read_task(tx, seat_id)
            if task is None:
                return
            if self._mails[seat_id, task.turn, bot] >= MOST_MAILS:
                raise Stalled("The bot does not end its turn.")
            try:
                orders = self._think(bot, task)
            except WorkerDied:
                if self.stopping:
                    return
                raise
            with self.store.writing() as tx:
                is_settled = _submit(tx, seat_id, orders, task.last_entry)
                write_replies(tx)
            if is_settled:
                self._mails[seat_id, task.turn, bot] += 1
                return
        raise Stalled("The bot's orders change nothing.")

    def _think(self, bot: str, task: _Task, retries: int = 2) -> list[Written[Any, Any]]:
        if task.game.id != self._kind:
            self.worker.close()  # Or it would keep the code and tables of every game.
            self._kind = task.game.id
        try:
            self.worker.load(load_rules, task.game.id)
            arguments = task.game.id, bot, task.view, task.prompt, task.rng
            return self.worker.run(think, *arguments, budget=Budget(THINKING_SECONDS))
        except WorkerDied:
            if not retries or self.stopping:
                raise
        return self._think(bot, task, retries - 1)


def _bots_to_try(game: AnyGame, options: JudgeOptions, seat: Seat) -> list[str]:
    bots = options.bots(game)
    if not game.can_pass:
        return bots
    return [PASSING, *bots] if seat.stand_in == PASSING else [*bots, PASSING]


def _read_task(tx: Transaction, seat_id: int) -> _Task | None:
    """Read what a bot needs, or give None if its seat is no longer due."""
    # The log's end is read first: a change after it can then only make the task look stale.
    game_id = tx.session.exec(select(Seat.game_id).where(Seat.id == seat_id)).one()
    last_entry = last_entry_id(tx, game_id)
    seat = tx.get_one(Seat, seat_id)
    if seat.bot_due_at is None:
        return None
    live = load_game(tx, tx.get_one(GameRecord, game_id))
    seen = seats.seat_view(live, seat)
    if seen.prompt is None and last_entry_id(tx, game_id) != last_entry:
        return None
    if seen.prompt is None:
        raise Stalled("The bot is due, but its seat may not act.")
    rng = live.match.dice.stream(_stream(seat))
    return _Task(live.game, seen.view, seen.prompt, rng, last_entry, live.record.turn)


def _submit(
    tx: Transaction, seat_id: int, orders: list[Written[Any, Any]], last_entry: int
) -> bool:
    """Submit a bot's orders, unless the game has moved on. Return False if they changed nothing."""
    seat = tx.get_one(Seat, seat_id)
    if seat.bot_due_at is None or last_entry_id(tx, seat.game_id) != last_entry:
        return True
    live = load_game(tx, tx.get_one(GameRecord, seat.game_id))
    deferred.restore(tx, live.record)
    live.match.dice.stream(_stream(seat))  # The bot has used this one, so count it as drawn.
    result = seats.submit(live, seat, Orders(orders), from_bot=True)
    if result.ran:
        for draft in notices.report_to(live, [seat]):  # Only a seat that timed out has a player.
            draft.lead.append(Quote("The judge sent for you", "\n".join(result.ran)))
    run_early_orders(live)
    return result.run.changed_game


def _stream(seat: Seat) -> str:
    return f"bot {seat.name}"
