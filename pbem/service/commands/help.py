"""HELP, and the table of every command that it lists."""

from dataclasses import dataclass
from functools import partial
from typing import Self

from pbem.engine.game import AnyGame
from pbem.engine.grammar import Phrase
from pbem.engine.registry import find_game, is_working, working_games
from pbem.engine.report import Paragraph, Section
from pbem.engine.seat import Clear, Undo
from pbem.engine.words import Words
from pbem.service.commands import (
    account,
    admin_games,
    admin_judge,
    admin_roster,
    admin_tournaments,
    anyone,
    fixing,
    help_pages,
    identity,
    opponents,
    playing,
    starting,
    tournaments,
)
from pbem.service.commands.arguments import plain_words, whole_game
from pbem.service.commands.base import MAIN_GAME, Command, CommandContext, with_own_game
from pbem.service.commands.rule_book import look_up

_LONGEST_TOPIC = 40
_HEADLINE = "Help on"
_GROUP_TOPICS = {
    **dict.fromkeys(("start", "starting", "invitation"), "Starting a game"),
    **dict.fromkeys(("tournament", "ladder"), "Tournaments"),
    **dict.fromkeys(("account", "setting"), "Your account"),
    **dict.fromkeys(("moderator", "moderating"), "Moderator"),
}


@dataclass(frozen=True)
class Help(Command):
    verb = "HELP"
    syntax = "HELP [topic]"
    summary = (
        "Lists the commands, or explains a command, a game, a word of the rules, "
        "deadlines, tournaments, the board or the dice."
    )
    examples = ("HELP", "HELP NEW", f"HELP {MAIN_GAME}", "HELP deadlines")
    is_query = True
    needs_token = False
    topic: str
    kind: str = ""
    """The id of the game that the topic names, if it names one."""

    @classmethod
    def parse(cls, words: Words) -> Self:
        topic = " ".join(plain_words(words.text()))[:_LONGEST_TOPIC]
        return cls(topic, whole_game(topic))

    def run(self, ctx: CommandContext) -> None:
        pages = self._on_topic(ctx)
        earlier = ctx.reply.headline.removesuffix(".")
        start = f"{earlier}, and on" if earlier.startswith(_HEADLINE) else _HEADLINE
        ctx.reply.headline = f"{start} {self.topic}." if pages else "How to play by mail."
        if self.topic and not pages:
            ctx.reply.say(f'There is no help on "{self.topic}", so here is all of it.')
        pages = pages or _overview(ctx)
        ctx.reply.sections += [page for page in pages if page not in ctx.reply.sections]

    def _on_topic(self, ctx: CommandContext) -> list[Section]:
        if self.kind:
            game = find_game(self.kind)
            return [*help_pages.start_pages(game), *help_pages.game_pages(game)]
        if self.topic.startswith(("deadline", "timeout", "grace", "option")):
            return [help_pages.deadlines_page()]
        if pages := _pages_on_the_judge(self.topic, ctx):
            return pages
        verb = self.topic.upper().partition(" ")[0]
        own = _target_game(ctx)
        kinds = [kind for kind in commands_in(own) if kind.verb == verb]
        games = [own] if own else working_games()
        kinds += [kind for game in games for kind in game.orders if kind.verb == verb]
        pages = _pages_of(kinds, ctx)
        if verb == "NEW":
            return [*pages, help_pages.deadlines_page(), help_pages.first_steps()]
        if any(kind in COMMANDS for kind in kinds):
            return pages
        # A reader with no game is most likely to mean the main one.
        for game in sorted(games, key=lambda game: game.id != MAIN_GAME):
            if subject := look_up(game, self.topic):
                related = [] if kinds else _pages_of(subject.orders, ctx)
                return [*pages, *subject.rules, *related]
        return pages


def _pages_on_the_judge(topic: str, ctx: CommandContext) -> list[Section]:
    """Help on a part of the judge that is no one command, or nothing for any other topic."""
    word = topic.removeprefix("the ").removeprefix("my ").removesuffix("s")
    if word in ("board", "website"):
        return [help_pages.board_page(ctx.tx.settings.web_url)]
    if word in ("dice", "seed", "verify"):
        return [help_pages.dice_page()]
    title = _GROUP_TOPICS.get(word)
    return [Section(title, (help_pages.phrase_list(GROUPS[title]),))] if title else []


def _pages_of(kinds: list[type[Phrase]], ctx: CommandContext) -> list[Section]:
    return [help_pages.phrase_page(kind, partial(with_own_game, ctx)) for kind in kinds]


def _target_game(ctx: CommandContext) -> AnyGame | None:
    record = ctx.target.record
    return find_game(record.kind) if record and is_working(record.kind) else None


def _overview(ctx: CommandContext) -> list[Section]:
    pages = [Section("Writing to the judge", tuple(map(Paragraph, help_pages.WRITING)))]
    if game := _target_game(ctx):
        pages += help_pages.game_pages(game)
    else:
        pages.append(help_pages.first_steps())
    usable = commands_in(game)
    for title, kinds in GROUPS.items():
        if title != "Moderator" or ctx.player.address in ctx.tx.settings.moderators:
            listed = help_pages.phrase_list(kind for kind in kinds if kind in usable)
            pages.append(Section(title, (listed,)))
    return [*pages, help_pages.deadlines_page()]


def commands_in(game: AnyGame | None) -> list[type[Phrase]]:
    """List the judge's commands, without any that the game replaces with an order of its own."""
    own = {kind.verb for kind in game.orders} if game else set()

    def is_replaced(kind: type[Phrase]) -> bool:
        return kind.verb in own and issubclass(kind, Command) and kind.stands_in

    return [kind for kind in COMMANDS if not is_replaced(kind)]


GROUPS: dict[str, tuple[type[Phrase], ...]] = {
    "Anyone": (Help, anyone.Rules, anyone.List, anyone.Stop),
    "Starting a game": (
        *(starting.New, starting.Join, starting.Decline, starting.Invite),
        *(starting.Watch, starting.Unwatch, starting.Rematch),
    ),
    "In a game": (
        *(playing.Game, playing.Status, playing.ShowMap, playing.Odds, playing.History),
        *(playing.Check, fixing.Fix, fixing.Suggest, Undo, Clear),
        *(opponents.Say, opponents.Draw, opponents.Extend, opponents.Resign, opponents.Dispute),
    ),
    "Tournaments": (tournaments.Standings, tournaments.Withdraw, tournaments.Challenge),
    "Your account": (
        *(account.Yes, account.Name, account.SetTimezone, account.SetFormat),
        *(account.Away, account.Games, account.Ratings),
        *(identity.SetAddress, identity.AddAlias, identity.NewKey, identity.ForgetMe),
    ),
    "Moderator": (
        *(
            admin_judge.ListGames,
            admin_judge.Results,
            admin_judge.StartMatch,
            admin_games.Show,
            admin_games.History,
            admin_games.Tell,
            admin_games.Pause,
            admin_games.Resume,
            admin_games.Deadline,
        ),
        *(admin_games.Replace, admin_games.Force, admin_games.Rollback, admin_games.End),
        *(admin_roster.Members, admin_roster.Member, admin_roster.ShowPlayer),
        *(admin_roster.Ban, admin_roster.Unban, admin_roster.Bans, admin_roster.Broadcast),
        *(admin_judge.Queue, admin_judge.Retry),
        *(admin_judge.AddMap, admin_judge.Log),
        *admin_tournaments.COMMANDS,
    ),
}
COMMANDS = tuple(kind for kinds in GROUPS.values() for kind in kinds)
