"""Commands that start, join and watch games."""

from dataclasses import dataclass, field
from difflib import get_close_matches
from typing import Self, get_args

from pbem.engine.events import WATCHER
from pbem.engine.options import pair_up
from pbem.engine.orders import Refused
from pbem.engine.registry import find_game, game_ids, is_working
from pbem.engine.wording import listed
from pbem.engine.words import Unreadable, Words
from pbem.service import players
from pbem.service.commands import tournaments
from pbem.service.commands.arguments import ADDRESS, GameCommand, one_word, plain_words, take_game
from pbem.service.commands.base import (
    MAIN_GAME,
    Command,
    CommandContext,
    Target,
    game_named,
    invitations,
    own_seat,
)
from pbem.service.matches import lobby, substitutes
from pbem.service.matches.options import JudgeOptions
from pbem.service.tournaments import entries
from pbem.store.tables import UNFINISHED, GameRecord, GameStatus, Tournament

_VERSUS = ("vs", "v", "versus", "against", "with", "and")
_SMALL_WORDS = ("a", "the", "game", "of", "please")


@dataclass
class New(Command):
    verb = "NEW"
    syntax = "NEW game [NAMED name] [AS seat] [VS address|BOT]… [option=value…]"
    summary = (
        "Starts a game. Seats that you do not fill stay open for anyone to JOIN. "
        "bot=random, bot=standard or bot=expert chooses how well the bot plays."
    )
    examples = (
        f"NEW {MAIN_GAME} VS BOT",
        f"NEW {MAIN_GAME} VS BOT bot=random",
        f"NEW {MAIN_GAME} NAMED red-dust VS friend@example.org deadline=48h",
    )
    kind: str
    name: str = ""
    seat: str = ""
    others: list[str] = field(default_factory=list)
    options: list[str] = field(default_factory=list)

    @classmethod
    def parse(cls, words: Words) -> Self:
        return cls.read(words.text())

    @classmethod
    def read(cls, text: str) -> Self:
        """Read what follows NEW, or raise Unreadable."""
        typed = plain_words(text)
        while typed[1:] and typed[0] in _SMALL_WORDS and not take_game(typed.copy()):
            del typed[0]
        new = cls(take_kind(typed))
        while typed:
            new._take(typed)
        check_one_value_each(new.options)
        return new

    def _take(self, typed: list[str]) -> None:
        word = typed.pop(0)
        if word in ("named", "called", "as", *_VERSUS) and not typed:
            raise Unreadable(f"It stops too soon after {word.upper()}.", meant=True)
        if word in ("named", "called"):
            self.name = typed.pop(0)
        elif word == "as":
            if typed[1:] and typed[0] == "the":
                del typed[0]
            self.seat = typed.pop(0)
        elif word == lobby.BOT or ADDRESS.fullmatch(word):
            self.others.append(word)
        elif "=" in word:
            self.options.append(word)
        elif word not in (*_VERSUS, *_SMALL_WORDS):
            self.options.append(as_option(self.kind, word))

    def run(self, ctx: CommandContext) -> None:
        game = find_game(self.kind)
        options = pair_up(self.options)
        tx = ctx.tx
        player = ctx.player
        live = lobby.create(tx, player, game, self.name, self.seat, self.others, options)
        ctx.reply_about(live.record)


def as_option(kind: str, word: str) -> str:
    """Turn a word into option=value, if it is a value of exactly one option."""
    own = find_game(kind).options_type.model_fields if is_working(kind) else {}
    fields = JudgeOptions.model_fields | own
    fitting = [f"{name}={word}" for name in fields if word in get_args(fields[name].annotation)]
    if len(fitting) == 1:
        return fitting[0]
    if fitting:
        reason = f'"{word}" is a value of several options. Write {listed(fitting, "or")}.'
    elif word in fields:
        reason = f'"{word}" is an option, so it needs a value after "=". HELP {kind} lists them.'
    else:
        reason = f'"{word}" is not a mail address, BOT or an option=value.'
    raise Unreadable(reason, meant=True)


def check_one_value_each(options: list[str]) -> None:
    first: dict[str, str] = {}
    for option in options:
        earlier = first.setdefault(option.partition("=")[0], option)
        if earlier != option:
            raise Unreadable(f"It has both {earlier} and {option}. Keep one.", meant=True)


def take_kind(typed: list[str]) -> str:
    """Remove the game's id or title from the start of the words, or raise Unreadable."""
    if kind := take_game(typed, any_title=True):
        return kind
    near = get_close_matches("".join(typed[:1]), game_ids(), 1)
    hint = f"Did you mean {near[0]}?" if near else f"The games are: {', '.join(game_ids())}."
    meant = bool(near) or "vs" in typed
    raise Unreadable(f"It needs a game that this judge has. {hint}", meant=meant)


@dataclass(frozen=True)
class Join(GameCommand):
    verb = "JOIN"
    syntax = "JOIN [name] [AS seat]"
    summary = "Accepts an invitation, takes an open seat, or enters a tournament."
    examples = ("JOIN", "JOIN red-dust")
    names_any_game = True
    seat: str = ""

    @classmethod
    def parse(cls, words: Words) -> Self:
        typed = plain_words(words.text())
        seat = typed[-1] if typed[-2:-1] == ["as"] else ""
        name = " ".join(typed[:-2] if seat else typed)
        return cls(one_word(name, "a game's name at most", optional=True), seat)

    def run(self, ctx: CommandContext) -> None:
        record = _named_or_invited(ctx, self.name, "JOIN")
        if isinstance(record, Tournament):
            tournaments.enter(ctx, record, self.seat)
            return
        live = ctx.reply_about(record)
        if substitutes.can_volunteer(live, ctx.player):
            substitutes.volunteer(live, ctx.player, self.seat)
        else:
            lobby.join(live, ctx.player, self.seat)
        if record is ctx.target.record and not ctx.target.turn:
            ctx.target = Target(record)  # Orders sent behind JOIN are for the first turn.


def _named_or_invited(ctx: CommandContext, name: str, verb: str) -> GameRecord | Tournament:
    if name:
        return ctx.tx.tournament_named(name) or game_named(ctx, name)
    answers_a_game = ctx.target.turn is not None
    to_tournaments = [] if answers_a_game else entries.invitations(ctx.tx, ctx.player)
    invited: list[GameRecord | Tournament] = [*invitations(ctx), *to_tournaments]
    if verb == Decline.verb:
        invited += [game for seat, game in players.seats_of(ctx.tx, ctx.player) if seat.may_decline]
    if ctx.target.record and not to_tournaments and (ctx.target.record in invited or not invited):
        return ctx.target.record
    if len(invited) == 1:
        return invited[0]
    if invited:
        choices = " or ".join(f"{verb} {record.name}" for record in invited)
        raise Refused("You have several invitations.", legal=f"Say which: {choices}")
    raise Refused("You have no invitation.", legal="LIST shows open seats, and NEW starts a game.")


class Decline(GameCommand):
    verb = "DECLINE"
    syntax = "DECLINE [name]"
    summary = "Turns down an invitation, or a seat that the moderator gave you."
    examples = ("DECLINE",)
    is_refusal = True

    @classmethod
    def parse(cls, words: Words) -> Self:
        return cls(one_word(words.text(), "a game's name at most", optional=True))

    def run(self, ctx: CommandContext) -> None:
        record = _named_or_invited(ctx, self.name, "DECLINE")
        if isinstance(record, Tournament):
            tournaments.decline(ctx, record)
            return
        live, seat = own_seat(ctx, record)
        if seat.name == WATCHER:
            raise Refused("You are only watching.", legal=f"To stop: UNWATCH {record.name}")
        if live.under_way and seat.may_decline and not seat.resigned:
            substitutes.decline(live, seat)
            ctx.reply.record = None
            ctx.reply.headline = f"You have given up your seat in {record.name}."
            return
        if record.status != GameStatus.OPEN:
            legal = f"To leave it, send: RESIGN {record.name}" if live.under_way else ""
            raise Refused(f"{record.name} is no longer waiting for players.", legal=legal)
        lobby.cancel(ctx.reply_about(record), f"{ctx.player.called} declined.")


@dataclass(frozen=True)
class Invite(Command):
    verb = "INVITE"
    syntax = "INVITE address|BOT…"
    summary = "Fills the open seats of your game, before it has begun."
    examples = ("INVITE BOT", "INVITE friend@example.org")
    others: tuple[str, ...]

    @classmethod
    def parse(cls, words: Words) -> Self:
        typed = plain_words(words.text().replace(",", " "))
        others = [word for word in typed if word not in ("and", *_SMALL_WORDS)]
        if not others or not all(each == lobby.BOT or ADDRESS.fullmatch(each) for each in others):
            raise Unreadable("It needs mail addresses or BOT.", meant="@" in words.text())
        return cls(tuple(others))

    def run(self, ctx: CommandContext) -> None:
        live, seat = own_seat(ctx)
        if not seat.joined:
            legal = f"First send: JOIN {live.record.name}"
            raise Refused(f"You have no seat in {live.record.name}.", legal=legal)
        lobby.invite(ctx.reply_about(live.record), ctx.player, self.others)


class Watch(GameCommand):
    verb = "WATCH"
    syntax = "WATCH name"
    summary = "Sends you a report each turn, with only what every seat sees."
    examples = ("WATCH red-dust",)
    names_any_game = True

    def run(self, ctx: CommandContext) -> None:
        live = ctx.reply_about(game_named(ctx, self.name))
        if live.seat_of(ctx.player):
            raise Refused(f"You are in {self.name} already.", legal="STATUS sends its report.")
        if not live.record.public or live.record.status == GameStatus.CANCELLED:
            raise Refused(
                f"{self.name} is not open to watchers.", legal="LIST shows those that are."
            )
        lobby.add_watcher(live, ctx.player)
        ctx.reply.say(f"You are watching {self.name}. To stop, send: UNWATCH {self.name}")
        ctx.reply.with_report = True


class Unwatch(GameCommand):
    verb = "UNWATCH"
    syntax = "UNWATCH name"
    summary = "Stops those reports."
    examples = ("UNWATCH red-dust",)

    def run(self, ctx: CommandContext) -> None:
        live, seat = own_seat(ctx, game_named(ctx, self.name))
        if seat.name != WATCHER:
            raise Refused(f"You play in {self.name}.", legal=f"To leave: RESIGN {self.name}")
        lobby.remove_watcher(live, seat)
        ctx.reply.record = None
        ctx.reply.say(f"You are no longer watching {self.name}.")


class Rematch(Command):
    verb = "REMATCH"
    syntax = "REMATCH"
    summary = "Invites the same players to the same game, with the seats changed."
    examples = ("REMATCH",)

    def run(self, ctx: CommandContext) -> None:
        tx = ctx.tx
        finished = [record for _, record in players.seats_of(tx, ctx.player, GameStatus.OVER)]
        old, mine = own_seat(ctx, ctx.target.record or (finished[-1] if finished else None))
        if old.record.status != GameStatus.OVER or mine.name == WATCHER:
            raise Refused("A rematch is for the players of a finished game.")
        if any(not (seat.bot or seat.player_id) for seat in old.seats):
            raise Refused("One of its players has left the judge.", legal="NEW starts a game.")
        offered = tx.session.get(GameRecord, old.record.rematch_id or 0)
        if offered and offered.status in UNFINISHED:
            lobby.join(ctx.reply_about(offered), ctx.player, "")
            return
        moving = [seat for seat in old.seats if seat.name != old.game.referee]
        next_holders = {seat.name: moving[index - 1] for index, seat in enumerate(moving)}
        holders = {seat.name: next_holders.get(seat.name, seat) for seat in old.seats}
        taken = next(name for name, seat in holders.items() if seat is mine)
        people = [old.player_in(seat) for seat in holders.values() if seat is not mine]
        others = [player.address if player else lobby.BOT for player in people]
        new = lobby.create(tx, ctx.player, old.game, "", taken, others, old.record.options)
        old.record.rematch_id = new.record.id
        ctx.reply_about(new.record)
