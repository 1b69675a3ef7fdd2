"""A moderator's commands on the judge as a whole."""

import re
from dataclasses import dataclass, replace
from typing import Self

from sqlalchemy.orm import defer
from sqlmodel import col, select

from pbem.engine.options import pair_up
from pbem.engine.orders import Refused
from pbem.engine.registry import find_game, working_games
from pbem.engine.words import Words
from pbem.service import players
from pbem.service.commands.admin import Admin, own_games, player_to_seat
from pbem.service.commands.base import MAIN_GAME, CommandContext
from pbem.service.commands.starting import New
from pbem.service.matches import clocks, game_names, lobby, notices, overview, substitutes
from pbem.service.matches.incidents import is_hidden, resume_mail
from pbem.service.matches.results import finished_games
from pbem.service.replies import club
from pbem.service.replies.club import LISTED, table
from pbem.service.times import spell_time
from pbem.store.tables import (
    Audit,
    GameRecord,
    GameStatus,
    Inbox,
    InboxState,
    Map,
    Outbox,
    OutboxState,
)


class ListGames(Admin):
    syntax = "ADMIN LIST"
    summary = f"Lists all trouble, then {LISTED} unfinished games with their turns and who owes."
    examples = ("ADMIN LIST",)
    is_query = True

    def act(self, ctx: CommandContext) -> None:
        games = overview.unfinished_games(ctx.tx)
        zone = ctx.player.timezone
        tournaments = overview.tournament_findings(ctx.tx)
        trouble = club.count_trouble(games, tournaments)
        ctx.reply.headline = f"Unfinished games: {len(games)}. {trouble}"
        list_games = club.games_table if ctx.caller.at_console else club.games_section
        ctx.reply.sections += club.trouble_sections(games, tournaments, zone)
        ctx.reply.sections.append(list_games(games, zone))


class Results(Admin):
    syntax = "ADMIN RESULTS"
    summary = f"Lists the last {LISTED} finished games, and who won."
    examples = ("ADMIN RESULTS",)
    is_query = True

    def act(self, ctx: CommandContext) -> None:
        count = ctx.tx.count(GameRecord, GameRecord.status == GameStatus.OVER)
        games = finished_games(ctx.tx.session, limit=LISTED, with_addresses=True)
        ctx.reply.headline = f"Finished games: {count}."
        if count > LISTED:
            ctx.reply.say(f"These are the last {LISTED}. `pbem export results` writes them all.")
        section = club.results_section("Results, newest first", games, ctx.player.timezone)
        ctx.reply.sections.append(section)


@dataclass(frozen=True)
class StartMatch(Admin):
    syntax = "ADMIN MATCH game address address… [option=value…]"
    summary = (
        "Starts a game between other people, who take the seats in that order and may DECLINE. "
        "NAMED gives it a name."
    )
    examples = (f"ADMIN MATCH {MAIN_GAME} a@example.org b@example.org NAMED final deadline=48h",)
    new: New | None = None

    @classmethod
    def parse(cls, words: Words) -> Self:
        match = super().parse(words)
        return replace(match, new=New.read(" ".join(match.given)))

    def act(self, ctx: CommandContext) -> None:
        new = self.new
        assert new
        if new.seat:
            raise Refused("AS does not belong here.", legal="Name the players in the seats' order.")
        people = [None if each == lobby.BOT else player_to_seat(ctx, each) for each in new.others]
        if not any(people) or any(player is ctx.player for player in people):
            legal = "Name their addresses. To play yourself, use NEW."
            raise Refused("A match is between other people.", legal=legal)
        live = lobby.start_game(ctx.tx, find_game(new.kind), new.name, people, pair_up(new.options))
        ctx.reply.headline = f"{live.record.name} has begun. Its players are told so."
        for seat, player in zip(live.seats, people, strict=True):
            ctx.reply.say(f"Seat {seat.name}: {player.address if player else 'the bot'}")
            for draft in notices.drafts_to(live, [seat]):
                draft.say(f"The moderator has started it for you. {lobby.records_of(live)}")
            substitutes.offer_to_decline(live, seat)


class Queue(Admin):
    syntax = "ADMIN QUEUE"
    summary = "Lists mail that is set aside, waiting or unsent."
    examples = ("ADMIN QUEUE",)
    is_query = True

    def act(self, ctx: CommandContext) -> None:
        tx = ctx.tx
        hidden = own_games(ctx)
        unhandled = select(Inbox).where(
            col(Inbox.state).in_((InboxState.WAITING, InboxState.ASIDE))
        )
        without_bytes = unhandled.options(defer(Inbox.raw))  # type: ignore[arg-type]
        incoming = tx.session.exec(without_bytes.order_by(col(Inbox.id))).all()
        outgoing = tx.all(Outbox, col(Outbox.state).in_((OutboxState.QUEUED, OutboxState.FAILED)))
        rows_in = [
            (str(mail.id), mail.sender, mail.state, mail.fault)
            for mail in incoming
            if not is_hidden(tx, mail, hidden)
        ]
        rows_out = [
            (f"out-{mail.id}", mail.to, mail.state, mail.fault)
            for mail in outgoing
            if mail.game_id not in hidden
        ]
        ctx.reply.headline = f"In: {len(rows_in)}. Out: {len(rows_out)}."
        ctx.reply.add("Mail in", table(("Id", "From", "State", "Fault"), rows_in[:LISTED]))
        ctx.reply.add("Mail out", table(("Id", "To", "State", "Fault"), rows_out[:LISTED]))


class Retry(Admin):
    syntax = "ADMIN RETRY id"
    summary = "Tries a mail from the queue again."
    examples = ("ADMIN RETRY 12", "ADMIN RETRY out-40")
    needs_confirmation = True

    def act(self, ctx: CommandContext) -> None:
        tx = ctx.tx
        hidden = own_games(ctx)
        found = re.fullmatch(r"(out-?)?(\d{1,9})", self.given[0].lower())
        number = int(found[2]) if found else 0
        is_out = bool(found and found[1])
        outgoing = tx.session.get(Outbox, number) if is_out else None
        incoming = None if is_out else tx.session.get(Inbox, number)
        if (
            outgoing
            and outgoing.state in (OutboxState.QUEUED, OutboxState.FAILED)
            and outgoing.game_id not in hidden
        ):
            outgoing.state = OutboxState.QUEUED
            outgoing.not_before = None
            outgoing.attempts = 0
            resume_mail(tx, players.player_at(tx, outgoing.to))
        elif (
            incoming and incoming.state == InboxState.ASIDE and not is_hidden(tx, incoming, hidden)
        ):
            incoming.state = InboxState.WAITING
            incoming.fault = ""
            sender = players.find_or_add_player(tx, incoming.sender)
            sender.has_mail_aside = False
            clocks.review_player(tx, sender)
        else:
            raise Refused(f"There is no mail {self.given[0]} to retry.", legal="Try ADMIN QUEUE.")
        ctx.reply.say(f"Mail {self.given[0]} will be tried again.")


class AddMap(Admin):
    syntax = "ADMIN MAP name"
    summary = "Adds the attached map. Games under way keep the map that they began with."
    examples = ("ADMIN MAP crater",)
    takes_file = True

    def act(self, ctx: CommandContext) -> None:
        name = self.given[0].lower()
        if not re.fullmatch(game_names.NAME, name):
            raise Refused(
                f"A map's name has up to {game_names.LONGEST_NAME} letters, digits and hyphens."
            )
        if len(ctx.files) != 1:
            legal = "Attach it to the mail, or give `pbem admin` the option --file."
            raise Refused(f"That needs one map file, and {len(ctx.files)} came.", legal=legal)
        faults = []
        is_added = False
        for game in (game for game in working_games() if game.has_maps):
            try:
                game.check_map(ctx.files[0])
            except Refused as refusal:
                faults.append(f"For {game.title}: {refusal}")
            else:
                ctx.tx.session.merge(Map(kind=game.id, name=name, text=ctx.files[0]))
                ctx.reply.say(f"The map is added. To use it: NEW {game.id} map={name}")
                is_added = True
        if not is_added:
            raise Refused("No game can use that map.", legal=" ".join(faults))


class Log(Admin):
    syntax = "ADMIN LOG"
    summary = f"Shows the last {LISTED} acts of moderators."
    examples = ("ADMIN LOG",)
    is_query = True

    def act(self, ctx: CommandContext) -> None:
        acts = ctx.tx.session.exec(select(Audit).order_by(col(Audit.id).desc()).limit(LISTED))
        zone = ctx.player.timezone
        rows = [(spell_time(act.at, zone), act.moderator, act.command) for act in acts]
        ctx.reply.add("The audit log, newest first", table(("When", "Who", "What"), rows))
