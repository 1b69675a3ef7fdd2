"""A moderator's commands on one game. Each is announced to that game's players."""

import re
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from typing import ClassVar, Self

from sqlmodel import col

from pbem.engine.events import ALL_SEEING
from pbem.engine.orders import Refused
from pbem.engine.registry import is_working
from pbem.engine.report import Quote
from pbem.service.commands.admin import Admin, player_to_seat
from pbem.service.commands.base import CommandContext
from pbem.service.commands.results import DRAW, read_result
from pbem.service.drafts import Position
from pbem.service.matches import (
    clocks,
    deadlines,
    lobby,
    messages,
    notices,
    progress,
    punctuality,
    rollback,
    substitutes,
)
from pbem.service.matches.live_game import LiveGame, load_game
from pbem.service.replies.history import whole_log
from pbem.service.times import in_zone, read_date, read_duration, spell_time
from pbem.store.tables import UNDER_WAY, UNFINISHED, Entry, GameStatus, Player, Seat

_BEGUN = (*UNDER_WAY, GameStatus.OVER)


class GameAdmin(Admin):
    needs_confirmation = True
    statuses: ClassVar[tuple[str, ...]] = UNDER_WAY
    open_to_players: ClassVar[bool] = False
    """Whether a moderator may use it on a game in which they have a seat."""

    def act(self, ctx: CommandContext) -> None:
        record = ctx.tx.game_named(self.given[0].lower())
        if record is None:
            raise Refused(f'There is no game named "{self.given[0]}".', legal="Try ADMIN LIST.")
        live = load_game(ctx.tx, record)
        seated = not ctx.caller.at_console and any(s.player_id == ctx.player.id for s in live.seats)
        if seated and not self.open_to_players:
            raise Refused(f"You play in {record.name}, so you may only pause and resume it.")
        if record.status not in self.statuses:
            wanted = " or ".join(self.statuses)
            reason = f"{record.name} is {record.status}. It must be {wanted} for that."
            raise Refused(reason, legal=_how_to_reopen(live))
        done = self.change(ctx, live)
        notices.notify(live, f"The moderator has {done}.")
        ctx.reply.say(f"{record.name}: you have {done}, and its players are told so.")
        if text := self.message():
            messages.keep(live, None, text)
            for draft in [*notices.drafts_to(live, live.seats), ctx.reply]:
                draft.lead.append(Quote(messages.MODERATOR, text))
        self.follow_up(ctx, live)

    def change(self, ctx: CommandContext, live: LiveGame) -> str:
        """Do it, and say what was done."""
        raise NotImplementedError

    def message(self) -> str:
        """The reason or ruling, which the players are sent and the game's history keeps."""
        return ""

    def follow_up(self, ctx: CommandContext, live: LiveGame) -> None:
        """Say what comes next, below what was done."""


def _how_to_reopen(live: LiveGame) -> str:
    if live.record.status != GameStatus.OVER:
        return ""
    last_turn = live.entries(~col(Entry.void))[-1].game_turn
    command = f"ADMIN ROLLBACK {live.record.name} {last_turn}"
    return f"To play on, or to correct its result, first reopen it with: {command}"


def _note_secrets_seen(ctx: CommandContext, live: LiveGame) -> None:
    if not ctx.caller.at_console:
        substitutes.bar(live, ctx.player)


def _start_of_turn(live: LiveGame, typed: str) -> Entry:
    """Find the log entry at which a typed turn begins, or raise Refused."""
    entries = live.entries(~col(Entry.void))
    starts = {str(entry.game_turn): entry for entry in reversed(entries)}
    entry = starts.get(typed.lower().removeprefix("turn ").replace("setup", "0"))
    if entry is None:
        span = f"{entries[0].game_turn} to {entries[-1].game_turn}"
        raise Refused(f'There is no turn "{typed}".', legal=f"It has had {span}.")
    return entry


class Show(GameAdmin):
    syntax = "ADMIN SHOW game"
    summary = "Shows a game with all its secrets, but not its dice seed."
    examples = ("ADMIN SHOW red-dust",)
    statuses = _BEGUN

    def change(self, ctx: CommandContext, live: LiveGame) -> str:
        view = live.game.view(live.match.state, ALL_SEEING)
        ctx.reply.position = Position.of(live.game, view, [], with_tips=False)
        _note_secrets_seen(ctx, live)
        return "looked at the whole game, secrets included"


class History(GameAdmin):
    syntax = "ADMIN HISTORY game [turn]"
    summary = "Shows every order, roll and message of a game or of one turn, secrets included."
    examples = ("ADMIN HISTORY red-dust", "ADMIN HISTORY red-dust 3")
    statuses = _BEGUN

    def change(self, ctx: CommandContext, live: LiveGame) -> str:
        turn = _start_of_turn(live, self.given[1]).game_turn if self.given[1:] else None
        ctx.reply.sections += whole_log(live, ctx.player.timezone, turn)
        _note_secrets_seen(ctx, live)
        return "read the game's orders, dice and messages, secrets included"


class Tell(GameAdmin):
    syntax = "ADMIN TELL game text"
    summary = "Writes a ruling to a game's players. The text may have several paragraphs."
    examples = ("ADMIN TELL red-dust The retreat was legal, so play on.",)
    statuses = (GameStatus.OPEN, *_BEGUN)
    free_text = True
    runs_on = True

    def change(self, ctx: CommandContext, live: LiveGame) -> str:
        ctx.reply.headline = "Your ruling is sent."
        return "written about the game"

    def message(self) -> str:
        return self.given[1]

    def follow_up(self, ctx: CommandContext, live: LiveGame) -> None:
        if live.record.status == GameStatus.PAUSED:
            ctx.reply.say(f"The game stays paused until you send: ADMIN RESUME {live.record.name}")


class Pause(GameAdmin):
    syntax = "ADMIN PAUSE game [reason]"
    summary = "Stops its clocks and its orders."
    examples = ("ADMIN PAUSE red-dust", "ADMIN PAUSE red-dust The club is on holiday.")
    statuses = (GameStatus.PLAYING,)
    open_to_players = True

    def change(self, ctx: CommandContext, live: LiveGame) -> str:
        progress.pause(live.tx, live.record)
        return "paused the game"

    def message(self) -> str:
        return "".join(self.given[1:])


class Resume(GameAdmin):
    syntax = "ADMIN RESUME game"
    summary = "Restarts a paused game, with the time that was left."
    examples = ("ADMIN RESUME red-dust",)
    statuses = (GameStatus.PAUSED,)
    open_to_players = True

    def change(self, ctx: CommandContext, live: LiveGame) -> str:
        rollback.resume(live)
        return "resumed the game"


@dataclass(frozen=True)
class Deadline(GameAdmin):
    syntax = "ADMIN DEADLINE game time"
    summary = "Moves the deadline to a time in your own zone, or to a length of time from now."
    examples = ("ADMIN DEADLINE red-dust 5 Jan 18:00", "ADMIN DEADLINE red-dust 48h")
    due: datetime | None = None

    def resolve(self, now: datetime) -> Self:
        try:
            return replace(self, due=now.astimezone(UTC) + read_duration(self.given[1]))
        except ValueError:
            return replace(self, due=read_date(self.given[1], now))

    def change(self, ctx: CommandContext, live: LiveGame) -> str:
        assert self.due
        due = in_zone(self.due, ctx.player.timezone)
        if due <= ctx.tx.now:
            raise Refused("That time has passed.", legal="ADMIN FORCE ends the turn now.")
        for seat in live.seats:
            if seat.due_at:
                clocks.review(ctx.tx, seat)
                clocks.set_due(ctx.tx, seat, due)
        return f"set the deadline to {spell_time(due, ctx.player.timezone)}"


class Replace(GameAdmin):
    syntax = "ADMIN REPLACE game seat address|BOT|OPEN"
    summary = (
        "Gives a seat to someone else, who may DECLINE. OPEN stops the clocks and offers the seat "
        "in LIST. The old player's tokens for the game are cancelled."
    )
    examples = ("ADMIN REPLACE red-dust p2 BOT", "ADMIN REPLACE red-dust p2 OPEN")
    statuses = UNFINISHED

    def change(self, ctx: CommandContext, live: LiveGame) -> str:
        seat = self._seat(live)
        wanted = self._wanted()
        if wanted == "open" and seat.is_open:
            raise Refused(f"The seat {seat.name} is open already.", legal="Name an address or BOT.")
        is_waiting = live.record.status == GameStatus.OPEN
        if is_waiting and (seat.joined or wanted == "open"):
            reason = f"{live.record.name} has not begun, so you can only fill a seat that is free."
            raise Refused(reason, legal="Name such a seat, and an address or BOT.")
        how = "offered" if wanted == "open" else "given"
        text = f"The moderator has {how} your seat in {live.record.name} to another."
        substitutes.tell_former_holder(live, seat, "You have been replaced", text)
        if wanted == "open":
            done = f"opened the seat of {live.who(seat)}"
            substitutes.hand_over(live, seat, None)
            return done
        substitute = None if wanted == lobby.BOT else self._substitute(ctx, live)
        if is_waiting:
            lobby.give_seat(live, seat, substitute)
        else:
            substitutes.hand_over(live, seat, substitute, to_bot=substitute is None)
            substitutes.explain_taking_over(live, seat)
        record = f", with {punctuality.describe(substitute)}" if substitute else ""
        return f"put {live.who(seat)} in that seat{record}"

    def follow_up(self, ctx: CommandContext, live: LiveGame) -> None:
        seat = self._seat(live)
        if seat.is_open:
            for draft in [*notices.drafts_to(live, live.seats), ctx.reply]:
                draft.say(substitutes.how_to_fill(live))
        substitutes.offer_to_decline(live, seat)

    def _wanted(self) -> str:
        return re.sub(r"^(?:(?:with|by|the) )+", "", self.given[2].lower().rstrip("."))

    def _seat(self, live: LiveGame) -> Seat:
        seats = {seat.name: seat for seat in live.seats if not seat.resigned}
        return seats[lobby.seat_named(list(seats), self.given[1])]

    def _substitute(self, ctx: CommandContext, live: LiveGame) -> Player:
        substitute = player_to_seat(ctx, self._wanted())
        if live.seat_of(substitute) in live.seats:
            raise Refused(f"{substitute.address} has a seat in that game already.")
        if substitute is ctx.player and substitute.id in live.record.barred:
            raise Refused("You have seen this game's secrets.", legal="Name someone else, or BOT.")
        return substitute


class Force(GameAdmin):
    syntax = "ADMIN FORCE game"
    summary = "Ends the grace now, for whoever owes orders."
    examples = ("ADMIN FORCE red-dust",)
    statuses = (GameStatus.PLAYING,)

    def change(self, ctx: CommandContext, live: LiveGame) -> str:
        turn = live.record.turn
        for seat in [seat for seat in live.contenders if seat.due_at]:
            if seat.due_at and live.record.turn == turn:
                deadlines.time_out(live, seat)
        return "ended the wait for orders"


class Rollback(GameAdmin):
    syntax = "ADMIN ROLLBACK game turn [reason]"
    summary = "Goes back to the start of a turn; setup is 0. It reopens a finished game."
    examples = ("ADMIN ROLLBACK red-dust 3", "ADMIN ROLLBACK red-dust 3 The map was wrong.")
    statuses = _BEGUN

    def change(self, ctx: CommandContext, live: LiveGame) -> str:
        entry = _start_of_turn(live, self._turn_and_reason()[0])
        if any(not (seat.bot or seat.player_id or seat.is_open) for seat in live.seats):
            raise Refused("One of its players has left the judge, so it cannot be played again.")
        rollback.roll_back(live, entry)
        return f"rolled the game back to the start of {entry.title}"

    def message(self) -> str:
        return self._turn_and_reason()[1]

    def _turn_and_reason(self) -> tuple[str, str]:
        text = re.sub(r"(?i)^turn\s+", "", " ".join(self.given[1:]))
        turn, _, reason = text.partition(" ")
        return turn.rstrip(",:;."), reason


class End(GameAdmin):
    syntax = "ADMIN END game [WINNER seat|address] [reason]"
    summary = "Ends a game. It is rated if you name a WINNER, or write DRAW in place of one."
    examples = ("ADMIN END red-dust WINNER p1", "ADMIN END red-dust DRAW", "ADMIN END red-dust")
    statuses = UNFINISHED

    def change(self, ctx: CommandContext, live: LiveGame) -> str:
        if live.record.status == GameStatus.OPEN:
            lobby.cancel(live, "The moderator ended it.")
            return "ended the game before it began (nobody wins, and it is not rated)"
        outcome = read_result(live, " ".join(self.given[1:]))
        if rollback.is_damaged(live):
            rollback.repair(live, may_lose_orders=True)  # The last report needs some position.
        has_result = bool(outcome.winners) or outcome.result == DRAW
        progress.finish(live, outcome, rated=has_result and is_working(live.record.kind))
        winners = [live.who(seat) for seat in live.seats if seat.name in outcome.winners]
        if winners:
            verdict = f"{winners[0]} wins"
        else:
            verdict = "it is a draw" if has_result else "nobody wins"
        is_rated = any(seat.rating_change is not None for seat in live.seats)
        return f"ended the game ({verdict}, and it is {'rated' if is_rated else 'not rated'})"
