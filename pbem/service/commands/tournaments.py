"""A player's commands for tournaments. JOIN and DECLINE come here from `starting.py`."""

from dataclasses import dataclass
from difflib import get_close_matches
from typing import Self

from pbem.engine.orders import Refused
from pbem.engine.report import Bullets, Example, Examples, Item, Paragraph
from pbem.engine.wording import listed
from pbem.engine.words import COURTESIES, Unreadable, Words
from pbem.service import players
from pbem.service.commands.arguments import one_word, plain_words
from pbem.service.commands.base import Command, CommandContext
from pbem.service.tournaments import describing, entries, ladder, letters, published, rounds
from pbem.service.tournaments.options import LADDER
from pbem.service.tournaments.scores import REACH, read_scores
from pbem.service.transaction import Transaction
from pbem.store.tables import UNFINISHED, EntrantState, GameStatus, Player, Tournament


def tournament_named(ctx: CommandContext, name: str) -> Tournament:
    """Find a tournament that the caller may know of, or raise Refused."""
    found = ctx.tx.tournament_named(name)
    if found and _may_see(ctx, found):
        return found
    known = [each.name for each in published.tournaments(ctx.tx.session)]
    near = get_close_matches(name, known, 1)
    legal = f"Did you mean {near[0]}?" if near else "LIST shows the tournaments."
    if ctx.tx.game_named(name):
        legal = f"That is a game. {legal}"
    raise Refused(f'There is no tournament named "{name}".', legal=legal)


def _may_see(ctx: CommandContext, tournament: Tournament) -> bool:
    if tournament.public or ctx.caller.at_console or players.is_moderator(ctx.tx, ctx.player):
        return True
    return entries.entry_of(ctx.tx, tournament, ctx.player) is not None


def _answer(ctx: CommandContext, tournament: Tournament, subject: str, text: str) -> None:
    """Say something as the reply's headline, unless the reply is in a game's thread."""
    reply = ctx.reply
    if reply.record or reply.headline:
        reply.say(text)
    else:
        reply.subject = f"[{tournament.name}] {subject}"
        reply.headline = text


def enter(ctx: CommandContext, tournament: Tournament, seat: str) -> None:
    name = tournament.name
    if seat:
        raise Refused("In a tournament the judge gives out the sides.", legal=f"Send: JOIN {name}")
    entries.join(ctx.tx, tournament, ctx.player)
    _answer(ctx, tournament, "You have entered", f"You are in {describing.title(tournament)}.")
    if tournament.status == GameStatus.OPEN:
        ctx.reply.say("The judge will write to you when the moderator starts it.")
    ctx.reply.lead += describing.conditions(tournament)
    ctx.reply.say(f'You entered as "{ctx.player.called}". NAME and a name changes what others see.')
    ctx.reply.notes.append(letters.commands(tournament))


def decline(ctx: CommandContext, tournament: Tournament) -> None:
    name = tournament.name
    entry = entries.entry_of(ctx.tx, tournament, ctx.player)
    if entry and entry.state == EntrantState.ENTERED:
        raise Refused(f"You have entered {name}.", legal=f"To leave it, send: WITHDRAW {name}")
    if not entry or entry.state != EntrantState.INVITED:
        raise Refused(f"You have no invitation to {name}.", legal="There is nothing to do.")
    entries.leave(ctx.tx, entry, EntrantState.WITHDRAWN, "has declined")
    _answer(ctx, tournament, "You have declined", f"You have declined to play in {name}.")


def recall_invitations(ctx: CommandContext) -> None:
    """Tell someone whose mail did nothing how to answer their invitations."""
    for each in entries.invitations(ctx.tx, ctx.player):
        name = each.name
        ctx.reply.say(f"You are invited to {name}. Reply JOIN {name}, or DECLINE {name}.")
        answers = (Example(f"{verb} {name}", complete=True) for verb in ("JOIN", "DECLINE"))
        ctx.reply.lead.append(Examples(tuple(answers)))


def show_standings(ctx: CommandContext, tournament: Tournament) -> None:
    scores = read_scores(ctx.tx.session, tournament)
    if tournament.status in (GameStatus.OPEN, GameStatus.CANCELLED):
        names = tuple(Item(score.name) for score in scores)
        ctx.reply.add("Players", Bullets(names) if names else Paragraph("Nobody has entered."))
        ctx.reply.lead += describing.conditions(tournament)
        return
    ctx.reply.add("Standings", *describing.table(ctx.tx, tournament, scores))
    if games := describing.this_round(tournament, scores):
        ctx.reply.add("Games", *games)


@dataclass(frozen=True)
class TournamentCommand(Command):
    """A command whose first argument is a tournament's name."""

    name: str

    def is_chat(self, tx: Transaction, player: Player | None, typed: str) -> bool:
        if not self.name.isalpha() or self.verb in typed:
            return False
        return not get_close_matches(self.name, [each.name for each in tx.all(Tournament)], 1, 0.8)


class Standings(TournamentCommand):
    verb = "STANDINGS"
    syntax = "STANDINGS [name]"
    summary = "Shows a tournament's table and its present games. With no name, it shows your own."
    examples = ("STANDINGS spring-cup",)
    is_query = True
    needs_token = False

    @classmethod
    def parse(cls, words: Words) -> Self:
        return cls(one_word(words.text(), "a tournament's name at most", optional=True))

    def run(self, ctx: CommandContext) -> None:
        tournament = tournament_named(ctx, self.name) if self.name else self._own(ctx)
        text = f"{describing.title(tournament)}: {published.stage(tournament)}."
        _answer(ctx, tournament, "Standings", text)
        show_standings(ctx, tournament)

    def _own(self, ctx: CommandContext) -> Tournament:
        own = entries.entered(ctx.tx, ctx.player)
        if len(own) == 1:
            return own[0]
        choices = listed((f"STANDINGS {each.name}" for each in own), "or")
        legal = f"Send {choices}" if own else "Add its name. LIST shows the tournaments."
        raise Refused("The judge cannot tell which tournament you mean.", legal=legal)


class Withdraw(TournamentCommand):
    verb = "WITHDRAW"
    syntax = "WITHDRAW name"
    summary = "Leaves a tournament, and resigns your unfinished games in it."
    examples = ("WITHDRAW spring-cup",)
    needs_confirmation = True
    after_orders = True

    @classmethod
    def parse(cls, words: Words) -> Self:
        name, *more = plain_words(words.text()) or [""]
        if not rounds.has_word(name) or any(word.upper() not in COURTESIES for word in more):
            raise Unreadable("That is not a game's order (see HELP), nor a tournament's name.")
        return cls(name)

    def run(self, ctx: CommandContext) -> None:
        tournament = tournament_named(ctx, self.name)
        name = tournament.name
        entry = entries.entry_of(ctx.tx, tournament, ctx.player)
        if entry and entry.state == EntrantState.INVITED:
            decline(ctx, tournament)
            return
        if not entry or entry.state != EntrantState.ENTERED:
            raise Refused(f"You are not in {name}.", legal=f"STANDINGS {name} shows who is.")
        if tournament.status not in UNFINISHED:
            stage = published.stage(tournament)
            raise Refused(f"{name} is {stage}.", legal="There is nothing to leave.")
        resigned = entries.leave(ctx.tx, entry, EntrantState.WITHDRAWN, "has withdrawn from")
        _answer(ctx, tournament, "You have withdrawn", f"You have withdrawn from {name}.")
        if resigned:
            ctx.reply.say(f"You have resigned {listed(record.name for record in resigned)}.")
        if published.takes_entries(tournament):
            where = " at the bottom" if tournament.format == LADDER else ""
            ctx.reply.say(f"To come back{where}, send: JOIN {name}")


@dataclass(frozen=True)
class Challenge(TournamentCommand):
    verb = "CHALLENGE"
    syntax = "CHALLENGE name player"
    summary = (
        f"On a ladder, starts a game against someone up to {REACH} rungs above you. "
        "Give their name, address or rung."
    )
    examples = ("CHALLENGE club-ladder Red Leader", "CHALLENGE club-ladder rung 4")
    opponent: str

    @classmethod
    def parse(cls, words: Words) -> Self:
        name, *opponent = plain_words(words.text()) or [""]
        if not opponent:
            raise Unreadable("It needs the ladder's name, and then a player.")
        return cls(name, " ".join(opponent))

    def run(self, ctx: CommandContext) -> None:
        tournament = tournament_named(ctx, self.name)
        other = ladder.challenge(ctx.tx, tournament, ctx.player, self.opponent)
        _answer(ctx, tournament, "Your challenge", f"You have challenged {other}.")
        ctx.reply.say(letters.GAME_FOLLOWS)
