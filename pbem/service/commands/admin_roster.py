"""A moderator's commands on people: the roster, bans, and mail to everyone."""

import re
from collections.abc import Iterator, Sequence

from sqlmodel import col, select

from pbem.engine.events import WATCHER
from pbem.engine.orders import Refused
from pbem.engine.report import Bullets, Item, Paragraph, Quote
from pbem.engine.wording import listed
from pbem.service import players, roster, sign_in
from pbem.service.commands.admin import Admin, named_address, own_games
from pbem.service.commands.arguments import ADDRESS, plain_words
from pbem.service.commands.base import CommandContext
from pbem.service.matches import messages, notices, punctuality
from pbem.service.matches.incidents import resume_mail, send_again
from pbem.service.matches.live_game import load_game
from pbem.service.replies.club import LISTED, table
from pbem.service.times import spell_time, spell_zone
from pbem.service.tournaments import entries
from pbem.service.transaction import Transaction
from pbem.store.tables import UNFINISHED, Domain, GameRecord, GameStatus, Player, Rating, Seat

_TO_MEMBERS = re.compile(r"(?:(?:TO )?MEMBERS|to members)\b[:,]?\s*")


def _named(tx: Transaction, typed: str) -> Player | Domain:
    """The row for a typed address or @domain. One is added if there is none."""
    word = " ".join(plain_words(typed))
    if word.startswith("@") and ADDRESS.fullmatch(f"x{word}"):
        return tx.session.get(Domain, word) or tx.add(Domain(name=word))
    legal = "Write it like un@example.org, or @example.org for a whole domain."
    return players.find_or_add_player(tx, named_address(typed, legal))


def _label(row: Player | Domain) -> str:
    return row.address if isinstance(row, Player) else row.name


def _covered_by(tx: Transaction, row: Player | Domain) -> Sequence[Player]:
    if isinstance(row, Player):
        return [row]
    return tx.all(Player, col(Player.address).endswith(row.name, autoescape=True))


class Members(Admin):
    syntax = "ADMIN MEMBERS"
    summary = "Lists the roster, with each member's record of turns on time."
    examples = ("ADMIN MEMBERS",)
    is_query = True

    def act(self, ctx: CommandContext) -> None:
        tx = ctx.tx
        members = sorted(roster.members(tx), key=lambda player: player.address)
        ctx.reply.headline = f"Members: {len(members)}."
        if domains := [domain.name for domain in tx.all(Domain, Domain.member)]:
            ctx.reply.say(f"Anyone at {listed(domains, 'or')} is a member, listed once they write.")
        if tx.settings.members_only:
            ctx.reply.say("Only members and moderators can start, join or watch games.")
        else:
            ctx.reply.say("Others can play too, because the setting members_only is off.")
        items = [
            Item(f"{each.address} plays as {each.called}", punctuality.describe(each))
            for each in members
        ]
        ctx.reply.add("The roster", Bullets(tuple(items)) if items else Paragraph("Nobody yet."))


class Member(Admin):
    syntax = "ADMIN MEMBER ADD|REMOVE address|@domain…"
    summary = "Changes the roster. Games under way go on."
    examples = ("ADMIN MEMBER ADD un@example.org @example.net", "ADMIN MEMBER REMOVE @example.net")

    def act(self, ctx: CommandContext) -> None:
        change = {"add": self._add, "remove": self._remove}.get(self.given[0].lower())
        named = [word for word in plain_words(re.sub("[,;]", " ", self.given[1])) if word != "and"]
        if change is None or not named:
            legal = f"For example: {self.examples[0]}"
            raise Refused("It needs ADD or REMOVE, and then addresses or @domains.", legal=legal)
        for word in dict.fromkeys(named):
            change(ctx, _named(ctx.tx, word))

    def _add(self, ctx: CommandContext, row: Player | Domain) -> None:
        label = _label(row)
        if row.banned:
            raise Refused(f"{label} is banned.", legal=f"First send: ADMIN UNBAN {label}")
        if row.member:
            ctx.reply.say(f"{label} is on the roster already.")
            return
        row.member = True
        ctx.reply.say(f"{label} is on the roster.")
        if isinstance(row, Player):
            advice = "Reply LIST to see open seats, or HELP to learn how to play by mail."
            _tell(ctx.tx, row, "The moderator has made you a member of the club.", advice)

    def _remove(self, ctx: CommandContext, row: Player | Domain) -> None:
        tx = ctx.tx
        label = _label(row)
        if not row.member:
            legal = "ADMIN MEMBERS lists it. A domain's members can be removed only together."
            raise Refused(f"The roster does not name {label}.", legal=legal)
        row.member = False
        ctx.reply.say(f"{label} is off the roster.")
        for player in _covered_by(tx, row):
            if roster.is_member(tx, player):
                ctx.reply.say(f"{player.address} still counts as a member.")
            elif player is row or player.confirmed:
                headline = "The moderator has taken you off the club's roster."
                _tell(tx, player, headline, "Your games under way go on.")


def _tell(tx: Transaction, player: Player, headline: str, text: str) -> None:
    draft = tx.drafts.to(player)
    draft.unasked = True
    draft.headline = headline
    draft.say(text)


class ShowPlayer(Admin):
    syntax = "ADMIN PLAYER address"
    summary = "Shows one player's account, record, ratings and games."
    examples = ("ADMIN PLAYER un@example.org",)
    is_query = True

    def act(self, ctx: CommandContext) -> None:
        tx = ctx.tx
        address = named_address(self.given[0])
        player = players.find_player(tx, address)
        if player is None:
            legal = "ADMIN MEMBERS and ADMIN LIST show addresses."
            raise Refused(f"The judge does not know {address}.", legal=legal)
        ctx.reply.headline = f"{player.address} plays as {player.called}."
        ctx.reply.lead.append(Bullets(tuple(map(Item, _facts(ctx, player)))))
        places = players.seats_of(tx, player, *UNFINISHED, GameStatus.OVER)[::-1]
        rows = [(game.name, game.kind, _part_in(game, seat)) for seat, game in places[:LISTED]]
        ctx.reply.add("Games, newest first", table(("Name", "Game", "Now"), rows))


def _facts(ctx: CommandContext, player: Player) -> Iterator[str]:
    tx = ctx.tx
    zone = ctx.player.timezone
    yield "A member." if roster.is_member(tx, player) else "Not a member."
    if roster.is_banned(tx, player):
        yield "Banned."
    if player.stopped:
        yield "Has sent STOP, so gets no invitations."
    if not player.confirmed:
        yield "Has not yet answered the judge."
    if player.bounced_at:
        yield f"Mail has bounced since {spell_time(player.bounced_at, zone)}."
    if player.away_until and player.away_until > tx.now:
        yield f"Away until {spell_time(player.away_until, zone)}."
    yield f"Record: {punctuality.describe(player)}."
    yield f"Time zone: {spell_zone(player.timezone)}."
    if aliases := players.addresses_of(tx, player)[1:]:
        yield f"Also writes from {listed(aliases)}."
    for rating in tx.all(Rating, Rating.player_id == player.id, Rating.games > 0):
        yield f"Rating in {rating.kind}: {rating.points:.0f}. Rated games: {rating.games}."


def _part_in(record: GameRecord, seat: Seat) -> str:
    if not seat.joined:
        return "watching" if seat.name == WATCHER else "invited"
    if record.status != GameStatus.OVER:
        return f"{seat.name}, {'resigned' if seat.resigned else record.status}"
    if record.winners:
        return f"{seat.name}, {'won' if seat.name in record.winners else 'lost'}"
    return f"{seat.name}, {record.result}"


class Ban(Admin):
    syntax = "ADMIN BAN address|@domain"
    summary = "Ignores their mail, and sends them none. A domain's ban spares listed members."
    examples = ("ADMIN BAN spam@example.org", "ADMIN BAN @spam.example")

    def act(self, ctx: CommandContext) -> None:
        tx = ctx.tx
        row = _named(tx, self.given[0])
        if _label(row) in tx.settings.moderators:
            raise Refused("A moderator cannot be banned.", legal="Change the moderators setting.")
        free = [player for player in _covered_by(tx, row) if not roster.is_banned(tx, player)]
        row.banned = True
        banned = [player for player in free if roster.is_banned(tx, player)]
        _refuse_opponents(ctx, banned)
        ctx.reply.say(f"{_label(row)} is banned.")
        for player in banned:
            sign_in.end_all(tx, player)
            for seat, record in players.seats_of(tx, player):
                if seat.joined:
                    live = load_game(tx, record)
                    notices.notify(live, f"The moderator has banned {live.who(seat)}.")
                    where = f"{player.address} sits in {record.name}"
                    ctx.reply.say(f"{where}, and will time out unless replaced.")
            for tournament in entries.entered(tx, player):
                ctx.reply.say(
                    f"{player.address} is still in {tournament.name}, whose games would wait for "
                    f"them. Send: ADMIN TOURNAMENT DROP {tournament.name} {player.address}",
                    "bad",
                )


class Unban(Admin):
    syntax = "ADMIN UNBAN address|@domain"
    summary = "Lifts a ban, and a pause after a bounce."
    examples = ("ADMIN UNBAN spam@example.org",)

    def act(self, ctx: CommandContext) -> None:
        tx = ctx.tx
        row = _named(tx, self.given[0])
        label = _label(row)
        if isinstance(row, Domain) and not row.banned:
            raise Refused(f"{label} is not banned.", legal="ADMIN BANS lists the bans.")
        banned = [player for player in _covered_by(tx, row) if roster.is_banned(tx, player)]
        row.banned = False
        freed = [player for player in banned if not roster.is_banned(tx, player)]
        _refuse_opponents(ctx, [row] if isinstance(row, Player) else freed)
        if isinstance(row, Player):
            resume_mail(tx, row)
            send_again(tx, row)
        if isinstance(row, Player) and roster.is_banned(tx, row):
            domain = roster.domain_of(label)
            ctx.reply.say(f"{label} is still shut out, because {domain} is banned.", "bad")
            ctx.reply.say(f"Send ADMIN MEMBER ADD {label} or ADMIN UNBAN {domain}")
        else:
            ctx.reply.say(f"{label} may write and be written to.")
        for player in freed:
            for seat, record in players.seats_of(tx, player):
                if seat.joined:
                    live = load_game(tx, record)
                    notices.notify(live, f"The moderator has lifted the ban on {live.who(seat)}.")


def _refuse_opponents(ctx: CommandContext, touched: Sequence[Player]) -> None:
    own = own_games(ctx)
    for player in touched:
        if own & {record.id for _, record in players.seats_of(ctx.tx, player)}:
            raise Refused(f"You share a game with {player.address}, so you may only pause it.")


class Bans(Admin):
    syntax = "ADMIN BANS"
    summary = "Lists the banned addresses and domains."
    examples = ("ADMIN BANS",)
    is_query = True

    def act(self, ctx: CommandContext) -> None:
        has_address = col(Player.address).contains("@")  # FORGET ME leaves a banned row with none.
        domains = ctx.tx.all(Domain, Domain.banned)
        addresses = ctx.tx.all(Player, Player.banned, has_address)
        banned = sorted([*map(_label, domains), *map(_label, addresses)])
        ctx.reply.headline = f"Bans: {len(banned)}."
        if banned:
            ctx.reply.lead.append(Bullets(tuple(map(Item, banned))))
            ctx.reply.say("ADMIN UNBAN lifts one.")


class Broadcast(Admin):
    syntax = "ADMIN BROADCAST text"
    summary = (
        "Writes to everyone in an unfinished game. Start with TO MEMBERS to write to all members "
        "instead. The text may have several paragraphs."
    )
    examples = (
        "ADMIN BROADCAST The judge is down for an hour on Sunday.",
        "ADMIN BROADCAST TO MEMBERS The spring league starts soon.",
    )
    free_text = True
    runs_on = True

    def act(self, ctx: CommandContext) -> None:
        tx = ctx.tx
        to_members = _TO_MEMBERS.match(self.given[0])
        text = self.given[0][to_members.end() if to_members else 0 :]
        if not text:
            raise Refused("The message has no text.", legal=f"For example: {self.examples[1]}")
        readers = roster.members(tx) if to_members else _playing(tx)
        if to_members and not readers:
            raise Refused("The roster is empty.", legal="ADMIN MEMBER ADD puts people on it.")
        missed = []
        for player in readers:
            if players.may_write(tx, player, unasked=bool(to_members)):
                draft = tx.drafts.to(player)
                draft.headline = "A message from the moderator."
                draft.lead.append(Quote(messages.MODERATOR, text))
            else:
                missed.append(player.address)
        whom = "Members" if to_members else "Players"
        ctx.reply.say(f"{whom} written to: {len(readers) - len(missed)}.")
        if missed:
            ctx.reply.say(f"The judge may not write to {listed(missed)} now.", "bad")
        ctx.reply.lead.append(Quote("You wrote", text))


def _playing(tx: Transaction) -> Sequence[Player]:
    seated = select(Seat.player_id).join(GameRecord).where(Seat.joined)
    seated = seated.where(col(GameRecord.status).in_(UNFINISHED))
    return tx.all(Player, col(Player.id).in_(seated))
