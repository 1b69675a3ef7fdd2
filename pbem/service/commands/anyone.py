"""Commands that run without a token, apart from HELP."""

from dataclasses import dataclass
from typing import Any, Self

from sqlmodel import col, select

from pbem.engine.events import WATCHER
from pbem.engine.registry import find_game, is_working
from pbem.engine.report import Paragraph, Table
from pbem.engine.words import Unreadable, Words
from pbem.service import players
from pbem.service.commands.arguments import whole_game
from pbem.service.commands.base import MAIN_GAME, Command, CommandContext
from pbem.service.commands.help_pages import games_table
from pbem.service.commands.rule_book import rules_of
from pbem.service.matches import lobby, substitutes
from pbem.service.matches.live_game import load_game
from pbem.service.tournaments import describing, entries, published
from pbem.store.tables import (
    IS_OPEN,
    UNFINISHED,
    GameRecord,
    GameStatus,
    Held,
    Outbox,
    OutboxState,
    Seat,
)

_LISTED = 30
_HAS_OPEN_SEAT = col(GameRecord.id).in_(select(Seat.game_id).where(IS_OPEN))


@dataclass(frozen=True)
class Rules(Command):
    verb = "RULES"
    syntax = "RULES game"
    summary = "Sends a game's rules."
    examples = (f"RULES {MAIN_GAME}",)
    is_query = True
    needs_token = False
    kind: str

    @classmethod
    def parse(cls, words: Words) -> Self:
        return cls(game_kind(words.text()))

    def run(self, ctx: CommandContext) -> None:
        kind = self.kind or (ctx.target.record.kind if ctx.target.record else "")
        if not kind:
            ctx.reply.headline = "Say which game's rules you want."
            ctx.reply.add("Games", games_table())
            return
        game = find_game(kind)
        ctx.reply.headline = f"The rules of {game.title}."
        ctx.reply.say(f"{game.blurb} {game.credit}")
        ctx.reply.sections += rules_of(game)


def game_kind(typed: str) -> str:
    """Give the id of the game with this id or title, or "" if nothing was typed."""
    kind = whole_game(typed, any_title=True)
    if typed and not kind:
        raise Unreadable(f'There is no game called "{typed}".')
    return kind


class List(Command):
    verb = "LIST"
    syntax = "LIST"
    summary = "Shows open seats, tournaments, and games that you can watch."
    examples = ("LIST",)
    is_query = True
    needs_token = False

    def run(self, ctx: CommandContext) -> None:
        ctx.reply.headline = "Open seats and public games."
        if site := ctx.tx.settings.web_url:
            words = "Tournaments, games, results and ratings on the web"
            ctx.reply.lead.append(Paragraph(words, link=f"{site}/club"))
        seats = [
            (record.name, record.kind, " ".join(free) + (" (under way)" if record.saved else ""))
            for record in _public(ctx, col(GameRecord.status).in_(UNFINISHED), _HAS_OPEN_SEAT)
            if (free := [s.name for s in load_game(ctx.tx, record).seats if s.is_open])
        ]
        under_way = _public(ctx, GameRecord.status == GameStatus.PLAYING)
        playing = [(record.name, record.kind) for record in under_way]
        none = Paragraph("None at the moment.")
        open_table = Table(("Name", "Game", "Open seats"), tuple(seats)) if seats else none
        ctx.reply.add("To take a seat, send JOIN and the name", open_table)
        tournaments = published.tournaments(ctx.tx.session)
        if unfinished := [each for each in tournaments if each.status in UNFINISHED]:
            title = "Tournaments: send JOIN or STANDINGS, and the name"
            ctx.reply.add(title, describing.overview(unfinished[:_LISTED]))
        playing_table = Table(("Name", "Game"), tuple(playing)) if playing else none
        ctx.reply.add("To look on, send WATCH and the name", playing_table)
        ctx.reply.add("To start your own", games_table())


def _public(ctx: CommandContext, *where: Any) -> list[GameRecord]:
    query = select(GameRecord).where(GameRecord.public, *where)
    newest = ctx.tx.session.exec(query.order_by(col(GameRecord.id).desc()).limit(_LISTED))
    return [record for record in newest if is_working(record.kind)]


class Stop(Command):
    verb = "STOP"
    syntax = "STOP"
    summary = "Ends invitations and requests to confirm. In a reply, it also ends watching."
    examples = ("STOP",)
    needs_token = False

    def run(self, ctx: CommandContext) -> None:
        tx = ctx.tx
        player = ctx.player
        reply = ctx.reply
        reply.farewell = not player.stopped
        player.stopped = True
        tx.delete(Held, Held.player_id == player.id)
        if reply.farewell and not player.confirmed:
            tx.delete(Outbox, Outbox.to == player.address, Outbox.state == OutboxState.QUEUED)
        reply.headline = "You will get no more invitations or requests to confirm."
        reply.say("To come back, keep this mail and reply to it with NEW or JOIN.")
        ctx.reply.record = None
        if not ctx.caller.authenticated:
            return
        entries.decline_all(tx, player)
        for seat, record in players.seats_of(tx, player):
            live = load_game(tx, record)
            if seat.name == WATCHER:
                lobby.remove_watcher(live, seat)
            elif not seat.joined:
                seat.player_id = None
                lobby.cancel(live, f"{player.called} declined.")
            elif seat.may_decline and not seat.resigned:
                substitutes.decline(live, seat)
            else:
                reply.say(f"Reports of {record.name} go on until you send: RESIGN {record.name}")
