"""A moderator's commands on tournaments. Each is announced to the players that it touches."""

from typing import Self

from pbem.engine.options import pair_up
from pbem.engine.orders import Refused
from pbem.engine.registry import find_game
from pbem.engine.report import Bullets, Example, Examples, Item, Paragraph
from pbem.engine.wording import counted, listed
from pbem.engine.words import Unreadable, Words
from pbem.service import players
from pbem.service.commands.admin import Admin, own_games
from pbem.service.commands.arguments import ADDRESS, plain_words, rest
from pbem.service.commands.base import MAIN_GAME, CommandContext
from pbem.service.commands.starting import as_option, check_one_value_each, take_kind
from pbem.service.commands.tournaments import show_standings, tournament_named
from pbem.service.tournaments import describing, entries, letters, published, rounds
from pbem.service.tournaments.options import FORMAT_NAMES, LADDER
from pbem.store.tables import UNFINISHED, EntrantState, GameStatus, Player, Tournament


class TournamentAdmin(Admin):
    """`given` holds the act, such as ADD, then the tournament's name, then what `read` gives."""

    @classmethod
    def parse(cls, words: Words) -> Self:
        _, _, act, *wanted = cls.syntax.split()
        if not words.accept("TOURNAMENT"):
            raise Unreadable("That is not a moderator's command.")
        if not words.accept(act):
            acts = listed((kind.syntax.split()[2] for kind in COMMANDS), "or")
            raise Unreadable(f"After TOURNAMENT it needs {acts}.", meant=True)
        typed = plain_words(rest(words, 2).replace(",", " "))
        required = [word for word in wanted if not word.startswith("[") and "=" not in word]
        if len(typed) < len(required):
            raise Unreadable(f"It takes {' '.join(wanted)}.", meant=True)
        return cls((act, *typed[:1], *cls.read(typed[1:])))

    @classmethod
    def read(cls, typed: list[str]) -> list[str]:
        """Check the words after the name, or raise Unreadable."""
        if typed:
            raise Unreadable(f'"{typed[0]}" does not belong there.', meant=True)
        return typed

    def unfinished(self, ctx: CommandContext) -> Tournament:
        tournament = tournament_named(ctx, self.given[1])
        if tournament.status not in UNFINISHED:
            reason = f"{tournament.name} is {published.stage(tournament)}."
            raise Refused(reason, legal="ADMIN TOURNAMENT NEW opens another.")
        return tournament


def _addresses(typed: list[str]) -> list[str]:
    for word in typed:
        if not ADDRESS.fullmatch(word):
            raise Unreadable(f'"{word}" is not a mail address.', meant=True)
    return list(dict.fromkeys(typed))


class New(TournamentAdmin):
    syntax = (
        "ADMIN TOURNAMENT NEW name game format=round-robin|swiss|ladder [rounds=N] [option=value…]"
    )
    summary = (
        "Opens a tournament for entries. sides=both plays every pairing twice, and the other "
        "options go to every game."
    )
    examples = (f"ADMIN TOURNAMENT NEW spring-cup {MAIN_GAME} format=swiss rounds=4 deadline=48h",)

    @classmethod
    def read(cls, typed: list[str]) -> list[str]:
        kind = take_kind(typed)
        words = " ".join(typed).replace("round robin", "round-robin").split()
        words = [f"format={word}" if word in FORMAT_NAMES else word for word in words]
        options = [word if "=" in word else as_option(kind, word) for word in words]
        check_one_value_each(options)
        return [kind, *options]

    def act(self, ctx: CommandContext) -> None:
        _, name, kind, *options = self.given
        tournament = rounds.create(ctx.tx, name, find_game(kind), pair_up(options))
        ctx.reply.headline = f"{describing.title(tournament)}, is open for entries."
        ctx.reply.lead += describing.conditions(tournament)
        if tournament.public:
            ctx.reply.say(f"LIST shows it, and players can enter with JOIN {name}.")
        ctx.reply.say(f"To invite people, send ADMIN TOURNAMENT ADD {name} and their addresses.")
        ctx.reply.say(f"When they have joined, send: ADMIN TOURNAMENT START {name}")
        ctx.reply.lead += describing.page_link(ctx.tx, tournament)


class Add(TournamentAdmin):
    syntax = "ADMIN TOURNAMENT ADD name address…"
    summary = "Invites people, who reply JOIN."
    examples = ("ADMIN TOURNAMENT ADD spring-cup one@example.org two@example.org",)

    @classmethod
    def read(cls, typed: list[str]) -> list[str]:
        return _addresses(typed)

    def act(self, ctx: CommandContext) -> None:
        tournament = self.unfinished(ctx)
        name = tournament.name
        invited = 0
        for address in self.given[2:]:
            guest = players.find_or_add_player(ctx.tx, address)
            state = entries.state_of(ctx.tx, tournament, guest)
            if state in rounds.IN_OR_INVITED:
                ctx.reply.say(f"{address} is already {state}, so gets no new invitation.")
                continue
            invited += 1
            if not entries.invite(ctx.tx, tournament, guest):
                ctx.reply.say(
                    f"The judge may not write to {address} now, so tell them yourself: they can "
                    f"enter by sending JOIN {name} to {ctx.tx.settings.address}.",
                    "bad",
                )
        ctx.reply.headline = f"You have invited {counted(invited, 'player')} to {name}."
        steps = [Example(f"ADMIN TOURNAMENT LIST {name}", "see who has joined", complete=True)]
        if tournament.status == GameStatus.OPEN:
            steps.append(Example(f"ADMIN TOURNAMENT START {name}", "when they have", complete=True))
        ctx.reply.lead.append(Examples(tuple(steps)))


class Start(TournamentAdmin):
    syntax = "ADMIN TOURNAMENT START name [rounds=N]"
    summary = "Starts it with those who have joined. It then runs itself."
    examples = ("ADMIN TOURNAMENT START spring-cup",)

    @classmethod
    def read(cls, typed: list[str]) -> list[str]:
        super().read([word for word in typed if "=" not in word])
        return typed

    def act(self, ctx: CommandContext) -> None:
        tournament = self.unfinished(ctx)
        name = tournament.name
        if tournament.fault:
            tournament.fault = ""
            tournament.is_due = True
            ctx.reply.headline = f"The judge tries again to carry on {name}."
            return
        if tournament.status != GameStatus.OPEN:
            legal = f"It runs itself. ADMIN TOURNAMENT LIST {name} shows how it stands."
            raise Refused(f"{name} has already started.", legal=legal)
        rounds.start(ctx.tx, tournament, pair_up(self.given[2:]))
        count = len(rounds.entrants(ctx.tx, tournament, EntrantState.ENTERED))
        ctx.reply.headline = f"{name} has started, with {count} players."
        if tournament.format == LADDER:
            ctx.reply.say(f"Others can still join. To finish it, send: ADMIN TOURNAMENT END {name}")
            return
        length = counted(tournament.rounds, "round")
        ctx.reply.say(f"It runs itself for {length}, and you will get the final table.")
        if late := rounds.entrants(ctx.tx, tournament, EntrantState.INVITED):
            addresses = (ctx.tx.session.get_one(Player, each.player_id).address for each in late)
            ctx.reply.say(f"Left out, because they had not joined: {listed(addresses)}.")


class Drop(TournamentAdmin):
    syntax = "ADMIN TOURNAMENT DROP name address"
    summary = "Takes a player out, and resigns their unfinished games in it."
    examples = ("ADMIN TOURNAMENT DROP spring-cup two@example.org",)
    needs_confirmation = True

    @classmethod
    def read(cls, typed: list[str]) -> list[str]:
        super().read(typed[1:])
        return _addresses(typed)

    def act(self, ctx: CommandContext) -> None:
        tx = ctx.tx
        tournament = self.unfinished(ctx)
        name = tournament.name
        player = players.find_player(tx, self.given[2])
        entry = entries.entry_of(tx, tournament, player) if player else None
        if not (player and entry and entry.state in rounds.IN_OR_INVITED):
            legal = f"ADMIN TOURNAMENT LIST {name} shows who is."
            raise Refused(f"{self.given[2]} is not in {name}.", legal=legal)
        own = own_games(ctx)
        was_invited = entry.state == EntrantState.INVITED
        resigned = entries.leave(tx, entry, EntrantState.DROPPED, "is taken out of")
        if any(record.id in own for record in resigned) and player is not ctx.player:
            legal = "Ask another moderator, or use pbem admin on the host."
            raise Refused("You are playing them, so that would win you a game.", legal=legal)
        draft = letters.draft_to(tx, tournament, player, "You are out of the tournament")
        draft.headline = f"The moderator has taken you out of {name}."
        draft.say("You will get no more games in it. Any results of yours stand.")
        draft.unasked = was_invited
        ctx.reply.say(f"{player.address} is out of {name}, and is told so.")
        if resigned:
            ctx.reply.say(f"They lose {listed(record.name for record in resigned)}.")


class End(TournamentAdmin):
    syntax = "ADMIN TOURNAMENT END name"
    summary = "Ends it with the results so far, or calls it off if it has not started."
    examples = ("ADMIN TOURNAMENT END spring-cup",)
    needs_confirmation = True

    def act(self, ctx: CommandContext) -> None:
        tournament = self.unfinished(ctx)
        if tournament.status == GameStatus.OPEN:
            rounds.call_off(ctx.tx, tournament)
            ctx.reply.say(f"{tournament.name} is called off, and its players are told so.")
            return
        games = rounds.end_early(ctx.tx, tournament)
        ctx.reply.say(f"You have ended {tournament.name}, and its players get the final table.")
        if games:
            ctx.reply.say(f"These games no longer count in it, but go on: {listed(games)}.")


class List(TournamentAdmin):
    syntax = "ADMIN TOURNAMENT LIST [name]"
    summary = "Lists the tournaments, or shows one with its players' addresses."
    examples = ("ADMIN TOURNAMENT LIST", "ADMIN TOURNAMENT LIST spring-cup")
    is_query = True

    def act(self, ctx: CommandContext) -> None:
        tx = ctx.tx
        if not self.given[1:]:
            found = published.tournaments(tx.session, with_private=True)
            ctx.reply.headline = f"Tournaments: {len(found)}."
            none = Paragraph("ADMIN TOURNAMENT NEW opens one.")
            ctx.reply.lead.append(describing.overview(found) if found else none)
            return
        tournament = tournament_named(ctx, self.given[1])
        ctx.reply.headline = f"{describing.title(tournament)}: {published.stage(tournament)}."
        if tournament.fault:
            ctx.reply.say(f"It cannot go on. {tournament.fault}", "bad")
        if tournament.status != GameStatus.OPEN:
            show_standings(ctx, tournament)
        newest = {each.player_id: each for each in rounds.entrants(tx, tournament, *EntrantState)}
        people = [tx.session.get_one(Player, each) for each in newest if each]
        items = [Item(f"{each.address}: {newest[each.id].state}", each.name) for each in people]
        nobody = Paragraph("Nobody has entered.")
        ctx.reply.add("Entries", Bullets(tuple(items)) if items else nobody)


COMMANDS = (New, Add, Start, Drop, End, List)
