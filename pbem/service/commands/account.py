"""Commands about a player's own account."""

from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from typing import Self

from pbem.engine.english import each
from pbem.engine.events import WATCHER
from pbem.engine.orders import Refused
from pbem.engine.registry import find_game, working_games
from pbem.engine.report import Paragraph, Table
from pbem.engine.words import COURTESIES, Unreadable, Words
from pbem.service import names, players
from pbem.service.commands.anyone import game_kind
from pbem.service.commands.arguments import message, rest
from pbem.service.commands.base import MAIN_GAME, Command, CommandContext, invitations
from pbem.service.commands.tournaments import enter, recall_invitations
from pbem.service.drafts import Result
from pbem.service.matches import clocks, lobby, ratings
from pbem.service.matches.live_game import load_game
from pbem.service.times import (
    in_zone,
    read_date,
    read_duration,
    read_zone,
    spell_duration,
    spell_time,
    spell_zone,
)
from pbem.service.tournaments import entries
from pbem.service.transaction import Transaction
from pbem.store.tables import UNDER_WAY, UNFINISHED, GameRecord, GameStatus, Player, Rating, Seat

_NAME_LENGTH = 40
_NAMES_KEPT = 100
_LISTED = 20
_GAMES_LISTED = 100
_AGREEMENT = each(
    "GO, AHEAD, DO, IT, CONFIRM, RUN, THEM, THAT, THAT'S, THATS, IS, WHAT, I, MEANT, WANT, "
    "RIGHT, CORRECT, EXACTLY, FINE, OK, AND, MY, MISTAKE, MISCOUNT, BAD, FAULT, SORRY, GOOD, "
    "CATCH, THE, REST, WITH, YOUR, FIX, FIXES, CHANGE, CARRY, ON"
)
"""The words that may follow YES."""
_FIRST_RATING = Rating.model_fields["points"].default


@dataclass(frozen=True)
class Name(Command):
    verb = "NAME"
    syntax = "NAME text"
    summary = "Sets the name that other players see."
    examples = ("NAME Red Leader",)
    name: str

    @classmethod
    def parse(cls, words: Words) -> Self:
        name = " ".join(message(words.text()).split())
        if len(name) > _NAME_LENGTH:
            raise Unreadable(f"A name has {_NAME_LENGTH} characters at most.")
        return cls("".join(filter(str.isprintable, name)))

    def is_chat(self, tx: Transaction, player: Player | None, typed: str) -> bool:
        return typed.startswith("Name") and " " in self.name and self.name.islower()

    def run(self, ctx: CommandContext) -> None:
        if names.passes_for_official(ctx.tx, ctx.player, self.name):
            reason = f'"{self.name}" could pass for the judge or a moderator.'
            raise Refused(reason, legal="Choose another name.")
        earlier = dict.fromkeys([*ctx.player.known_as, ctx.player.called])
        ctx.player.known_as = list(earlier)[-_NAMES_KEPT:]
        ctx.player.name = self.name
        ctx.reply.say(f'Other players now see you as "{self.name}".')


@dataclass(frozen=True)
class SetTimezone(Command):
    verb = "SET"
    syntax = "SET TIMEZONE zone"
    summary = "Shows deadlines in your own time."
    examples = ("SET TIMEZONE Europe/Berlin",)
    zone: str

    @classmethod
    def parse(cls, words: Words) -> Self:
        if words.accept("TIME"):
            words.expect("ZONE")
        else:
            words.expect("TIMEZONE", "TZ")
        return cls(message(rest(words, words.taken).removeprefix("to ").removeprefix("TO ")))

    def resolve(self, now: datetime) -> Self:
        return replace(self, zone=read_zone(self.zone))

    def run(self, ctx: CommandContext) -> None:
        zone = ctx.player.timezone = self.zone
        now = spell_time(ctx.tx.now, zone)
        ctx.reply.say(f"Your time zone is {spell_zone(zone)}, where it is {now}.")


@dataclass(frozen=True)
class SetFormat(Command):
    verb = "SET"
    syntax = "SET FORMAT TEXT|HTML"
    summary = "Chooses plain text with a text map, or HTML with a picture."
    examples = ("SET FORMAT TEXT",)
    text_only: bool

    @classmethod
    def parse(cls, words: Words) -> Self:
        words.expect("FORMAT")
        words.accept("TO")
        if words.accept("PLAIN", "PLAINTEXT"):
            words.accept("TEXT")
            return cls(text_only=True)
        return cls(words.expect("TEXT", "HTML") == "TEXT")

    def run(self, ctx: CommandContext) -> None:
        ctx.player.text_only = self.text_only
        ctx.reply.say(f"Your mail is now {'plain text' if self.text_only else 'HTML and text'}.")


@dataclass(frozen=True)
class Away(Command):
    verb = "AWAY"
    syntax = "AWAY UNTIL date|OFF"
    summary = (
        "Stops your clocks to the end of that day, "
        f"for up to {clocks.AWAY_ALLOWANCE.days} days a game in all."
    )
    examples = ("AWAY UNTIL 5 Jan", "AWAY OFF")
    typed: str
    until: datetime | None = None

    @classmethod
    def parse(cls, words: Words) -> Self:
        if words.accept("OFF"):
            return cls("")
        if words.accept("FOR"):
            return cls(f"in {_length_of_time(rest(words, 1))}")
        words.expect("UNTIL", "TILL")
        return cls(message(rest(words, 1)))

    def resolve(self, now: datetime) -> Self:
        return replace(self, until=read_date(self.typed, now)) if self.typed else self

    def run(self, ctx: CommandContext) -> None:
        tx = ctx.tx
        player = ctx.player
        until = in_zone(self.until, player.timezone) if self.until else None
        if until and until <= tx.now:
            raise Refused(f"{self.typed} is in the past.", legal="AWAY OFF ends an absence.")
        player.away_until = until
        clocks.review_player(tx, player)
        if until is None:
            ctx.reply.say("Welcome back. Your clocks are running.")
            return
        ctx.reply.say(f"You are away until {spell_time(until, player.timezone)}.")
        for seat, record in players.seats_of(tx, player, *UNDER_WAY):
            left = clocks.AWAY_ALLOWANCE - timedelta(seconds=seat.away_seconds)
            if seat.name != WATCHER and tx.now + left < until:
                ctx.reply.say(
                    f"In {record.name} your clock can stop for only {left.days} more days of the "
                    f"{clocks.AWAY_ALLOWANCE.days} allowed. For longer, ask the others to EXTEND.",
                    "bad",
                )


def _length_of_time(typed: str) -> str:
    """Spell a duration, or raise Unreadable, so that "Away for the weekend" stays prose."""
    try:
        return spell_duration(read_duration(typed))
    except ValueError as error:
        raise Unreadable(f"{error}.") from None


class Games(Command):
    verb = "GAMES"
    syntax = "GAMES"
    summary = "Lists your games, and where you owe orders."
    examples = ("GAMES",)
    is_query = True

    def run(self, ctx: CommandContext) -> None:
        places = players.seats_of(ctx.tx, ctx.player, *UNFINISHED, GameStatus.OVER)
        by_interest = sorted(places, key=lambda place: (place[1].status in UNFINISHED, place[0].id))
        shown = sorted(by_interest[-_GAMES_LISTED:], key=lambda place: place[0].id)
        rows = tuple((game.name, game.kind, _standing(ctx, seat, game)) for seat, game in shown)
        if len(places) > len(shown):
            ctx.reply.say(f"These are {len(shown)} of your {len(places)} games, the newest ones.")
        none = Paragraph("You have none. HELP says how to start one.")
        ctx.reply.add("Your games", Table(("Name", "Game", "Now"), rows) if rows else none)


def _standing(ctx: CommandContext, seat: Seat, record: GameRecord) -> str:
    if record.status == GameStatus.OVER:
        return f"over: {record.result}"
    if seat.name == WATCHER:
        return "watching"
    if record.status == GameStatus.OPEN:
        return "waiting for players" if seat.joined else f"invited: send JOIN {record.name}"
    live = load_game(ctx.tx, record)
    if not live.loads():
        return "halted by a fault of the judge's"
    if due := clocks.expected_due(seat):
        return f"your move, due {spell_time(due, ctx.player.timezone)}"
    if record.status == GameStatus.PAUSED:
        return "paused"
    return "your move" if live.prompt(seat) else "waiting for others"


@dataclass(frozen=True)
class Ratings(Command):
    verb = "RATINGS"
    syntax = "RATINGS [game]"
    summary = "Shows the Elo ratings."
    examples = ("RATINGS", f"RATINGS {MAIN_GAME}")
    is_query = True
    kind: str

    @classmethod
    def parse(cls, words: Words) -> Self:
        return cls(game_kind(words.text()))

    def run(self, ctx: CommandContext) -> None:
        ctx.reply.say(f"Everyone starts at {_FIRST_RATING}. Only results between people count.")
        for game in [find_game(self.kind)] if self.kind else working_games():
            ranked = ratings.ranked(ctx.tx.session, game.id)
            rows = tuple(
                (str(rank), player.called, f"{rating.points:.0f}", str(rating.games))
                for rank, (rating, player) in enumerate(ranked, 1)
                if rank <= _LISTED or player is ctx.player
            )
            table = Table(("Rank", "Player", "Rating", "Games"), rows)
            ctx.reply.add(game.title, table if rows else Paragraph("No results yet."))


class Yes(Command):
    """`inbound.prepare` puts the held mail in its place. It runs only if none is held."""

    verb = "YES"
    syntax = "YES"
    summary = "Confirms what the judge asked about, or runs your draft."
    examples = ("YES",)

    @classmethod
    def parse(cls, words: Words) -> Self:
        while words.accept(*COURTESIES, *_AGREEMENT):
            pass
        return cls()

    def run(self, ctx: CommandContext) -> None:
        if ctx.target.record and ctx.target.record in invitations(ctx):
            lobby.join(ctx.reply_about(ctx.target.record), ctx.player, "")
            return
        for tournament in entries.invitations(ctx.tx, ctx.player):
            if f"[{tournament.name}]" in ctx.subject:
                enter(ctx, tournament, "")
                return
        ctx.reply.with_report = True
        ctx.reply.record = ctx.target.record
        ctx.reply.result = Result.NOTHING
        ctx.reply.say(
            "Nothing was waiting for a YES. A request can be confirmed once, within a week, by "
            "a reply to the mail that asked. A question in a game is answered as its report shows."
        )
        recall_invitations(ctx)
