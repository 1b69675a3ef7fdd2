"""How a game gets its players, before the first turn."""

from collections.abc import Mapping, Sequence

from sqlmodel import col, select

from pbem.engine.events import WATCHER
from pbem.engine.game import AnyGame
from pbem.engine.orders import Refused
from pbem.engine.report import Example, Examples
from pbem.engine.wording import counted, listed
from pbem.service import players, roster
from pbem.service.drafts import Draft
from pbem.service.matches import game_names, notices, progress, punctuality
from pbem.service.matches.live_game import LiveGame, load_game
from pbem.service.matches.options import describe_options, read_game_options, read_judge_options
from pbem.service.transaction import Transaction
from pbem.store.tables import Entry, GameRecord, GameStatus, Player, Seat

BOT = "bot"


def create(
    tx: Transaction,
    host: Player,
    game: AnyGame,
    name: str,
    seat: str,
    others: Sequence[str],
    options: Mapping[str, str],
) -> LiveGame:
    """Open a game. `others` are addresses or BOT for the next seats, and the rest stay open."""
    roster.require_member(tx, host)
    _check_host(tx, host)
    names = list(game.seats(read_game_options(game, options), 1 + len(others)))
    if len(others) >= len(names):
        raise Refused(f"This game has {len(names)} seats, and you named {1 + len(others)} players.")
    mine = seat_named(names, seat) if seat else names[0]
    live = add_game(tx, game, name, names, options)
    _take_seat(live, next(each for each in live.seats if each.name == mine), host)
    _fill(live, host, others)
    return live


def invite(live: LiveGame, host: Player, others: Sequence[str]) -> None:
    """Fill open seats of a game that has not begun. `others` are addresses or BOT."""
    name = live.record.name
    if live.record.status != GameStatus.OPEN:
        legal = "Only a moderator can change its players now. NEW starts another game."
        raise Refused(f"{name} is no longer waiting for players.", legal=legal)
    free = sum(seat.is_open for seat in live.seats)
    if len(others) > free:
        legal = f"A seat that someone is invited to is not open. To start again: RESIGN {name}"
        reason = f"{name} has {counted(free, 'open seat')}, and you named {len(others)}."
        raise Refused(reason, legal=legal)
    _check_host(live.tx, host)
    _fill(live, host, others)


def _fill(live: LiveGame, host: Player, others: Sequence[str]) -> None:
    free = [seat for seat in live.seats if seat.is_open]
    for place, other in zip(free, others, strict=False):
        _offer(live, place, other, host)
    for draft in live.tx.drafts:
        if draft.is_invitation and draft.record is live.record:
            draft.say(records_of(live))
    _start_or_wait(live, host)


def give_seat(live: LiveGame, seat: Seat, holder: Player | None) -> None:
    """Seat a person or the bot in a game that has not begun, and start it if it is full."""
    if holder is None:
        seat.player_id = None
        seat_bot(live, seat)
    else:
        if watching := live.seat_of(holder):
            remove_watcher(live, watching)
        seat_player(live, seat, holder)
    if all(each.joined for each in live.seats):
        _begin(live)


def start_game(
    tx: Transaction,
    game: AnyGame,
    name: str,
    people: Sequence[Player | None],
    options: Mapping[str, str],
) -> LiveGame:
    """Start a game at once, with no invitation. `people` fill the seats in order; None is the bot.

    Each of them is told, and an empty `name` gets a made-up one.
    """
    names = list(game.seats(read_game_options(game, options), len(people)))
    if len(people) != len(names):
        raise Refused(
            f"This game has {len(names)} seats, and you named {counted(len(people), 'player')}.",
            legal=f"Name one for each seat, in this order: {', '.join(names)}.",
        )
    live = add_game(tx, game, name, names, options)
    for seat, player in zip(live.seats, people, strict=True):
        if player is None:
            seat_bot(live, seat)
        elif live.seat_of(player):
            raise Refused(f"{player.address} cannot take two seats.", legal="Name each one once.")
        else:
            seat_player(live, seat, player)
    _begin(live)
    return live


def _begin(live: LiveGame) -> None:
    """Start a game that none of its players asked to start now, so each gets a report."""
    for draft in notices.drafts_to(live, live.seats):
        draft.say(f"{live.record.name} has begun. {_conditions(live)}")
    progress.start(live)
    notices.report_to(live, live.seats)


def add_game(
    tx: Transaction, game: AnyGame, name: str, seats: Sequence[str], options: Mapping[str, str]
) -> LiveGame:
    """Add a game whose seats are all open."""
    judge_options = read_judge_options(options)
    judge_options.check_bot(game)
    record = GameRecord(
        name=game_names.free_name(tx, name),
        kind=game.id,
        options=dict(options),
        public=judge_options.public,
        created_at=tx.now,
    )
    tx.add(record)
    for seat in seats:
        tx.add(Seat(game_id=record.id, name=seat))
    live = load_game(tx, record)
    progress.set_up(live)  # This refuses a bad option, such as an unknown map, at once.
    return live


def join(live: LiveGame, player: Player, wanted: str) -> None:
    name = live.record.name
    offered = live.seat_of(player)
    if offered and offered.name == WATCHER:
        remove_watcher(live, offered)
        offered = None
    if offered and offered.joined:
        live.tx.drafts.to(player, live.record).with_report = True
        live.tx.drafts.to(player, live.record).say(f"You are already in {name}.")
        return
    roster.require_member(live.tx, player)
    free = [seat for seat in live.seats if seat is offered or seat.is_open]
    if live.record.status != GameStatus.OPEN or not free:
        raise Refused(f"{name} has no seat free.", legal="LIST shows the open seats.")
    chosen = (
        seat_named([seat.name for seat in free], wanted) if wanted else (offered or free[0]).name
    )
    if offered:
        offered.player_id = None
    _take_seat(live, next(seat for seat in free if seat.name == chosen), player)
    _start_or_wait(live, player)


def cancel(live: LiveGame, why: str) -> None:
    live.record.status = GameStatus.CANCELLED
    for draft in notices.drafts_to(live, live.members):
        draft.subject = "Called off"
        draft.headline = f"{live.record.name} is called off."
        draft.say(f"{why} To start another game, send NEW {live.record.kind}.")


def add_watcher(live: LiveGame, player: Player) -> None:
    """Add a watcher, who sees the game from the start of this turn, as the players have."""
    roster.require_member(live.tx, player)
    seat = live.tx.add(Seat(game_id=live.record.id, name=WATCHER, player_id=player.id))
    live.members.append(seat)
    if opened := live.entries(Entry.turn == live.record.turn):
        seat.told = opened[0].id


def remove_watcher(live: LiveGame, watcher: Seat) -> None:
    live.members.remove(watcher)
    live.tx.session.delete(watcher)


def records_of(live: LiveGame) -> str:
    """Each person's record of turns on time."""
    people = filter(None, map(live.player_in, live.seats))
    told = (f"{player.called} has {punctuality.describe(player)}" for player in people)
    return f"So far, {listed(told)}."


def seat_named(names: Sequence[str], typed: str) -> str:
    if typed.lower() not in names:
        raise Refused(f'There is no seat "{typed}" to take.', legal=f"Try: {', '.join(names)}.")
    return typed.lower()


def is_learning(live: LiveGame, player: Player) -> bool:
    played = players.seats_of(
        live.tx, player, GameStatus.PLAYING, GameStatus.PAUSED, GameStatus.OVER
    )
    return not any(
        seat.joined and record.kind == live.game.id and record is not live.record
        for seat, record in played
    )


def _check_host(tx: Transaction, host: Player) -> None:
    allowed = tx.settings.allow
    known = {host.address, roster.domain_of(host.address)}
    if allowed and known.isdisjoint([*allowed, *tx.settings.moderators]):
        legal = "You can still JOIN a game that you are invited to, or one that LIST shows."
        raise Refused("The moderator has not allowed your address to start games.", legal=legal)


def seat_player(live: LiveGame, seat: Seat, player: Player) -> None:
    seat.learning = is_learning(live, player)
    seat.player_id = player.id
    seat.joined = True


def seat_bot(live: LiveGame, seat: Seat) -> None:
    if seat.name == live.game.referee:
        raise Refused("The bot cannot referee.", legal=f"Give the seat {seat.name} to a person.")
    seat.bot = True
    seat.joined = True


def _take_seat(live: LiveGame, seat: Seat, player: Player) -> None:
    """Seat a player at their own request, which lifts a STOP."""
    seat_player(live, seat, player)
    player.stopped = False


def _offer(live: LiveGame, seat: Seat, other: str, host: Player) -> None:
    tx = live.tx
    if other == BOT:
        if seat.name == live.game.referee:
            raise Refused("The bot cannot referee.", legal=f"Take that seat: AS {seat.name}")
        seat_bot(live, seat)
        return
    guest = players.find_or_add_player(tx, other)
    if live.seat_of(guest):
        raise Refused(f"{other} cannot take two seats.", legal="To play alone, write VS BOT.")
    roster.require_member(tx, guest)
    _check_waiting_invitations(tx, host, guest)
    seat.player_id = guest.id
    if players.may_write(tx, guest, unasked=True):
        players.count_contact(tx, host, guest)
        _invite(live, seat, tx.drafts.to(guest, live.record), host)
    else:
        tx.drafts.to(host, live.record).say(
            f"The judge may not write to {other} now, so tell them yourself: they can take "
            f"their seat by sending JOIN {live.record.name} to {tx.settings.address}.",
            "bad",
        )


def _check_waiting_invitations(tx: Transaction, host: Player, guest: Player) -> None:
    hosted = select(Seat.game_id).where(Seat.player_id == host.id, Seat.joined)
    invited = select(GameRecord.name).join(Seat).where(GameRecord.status == GameStatus.OPEN)
    invited = invited.where(Seat.player_id == guest.id, ~col(Seat.joined), Seat.name != WATCHER)
    waiting = tx.session.exec(invited.where(col(GameRecord.id).in_(hosted))).all()
    if len(waiting) >= players.REQUESTS_WAITING and not players.is_moderator(tx, host):
        raise Refused(
            f"One person can have at most {players.REQUESTS_WAITING} invitations of yours "
            f"waiting, and {guest.address} would have more.",
            legal="Wait for an answer. GAMES lists your games, and RESIGN with a name cancels one.",
        )


def _invite(live: LiveGame, seat: Seat, draft: Draft, host: Player) -> None:
    game = live.game
    draft.unasked = True
    draft.is_invitation = True
    draft.subject = f"{host.called} invites you to {game.title}"
    draft.headline = f"{draft.subject}. Reply JOIN or DECLINE."
    draft.say(f"{host.address} asks you to play {game.seat_name(seat.name)}. {game.blurb}")
    draft.say("You play by replying to mail, and each report shows what you can do next.")
    draft.say(_conditions(live))
    choices = (
        Example("JOIN", "take the seat", complete=True),
        *_shorter_game(live, host),
        Example("DECLINE", "refuse, which cancels the game", complete=True),
        Example(f"RULES {game.id}", "read the rules first", complete=True),
        Example("STOP", "get no more invitations", complete=True),
    )
    draft.lead.append(Examples(choices))


def _shorter_game(live: LiveGame, host: Player) -> list[Example]:
    """Offer to refuse an invitation to a long game, and to invite its host to a short one."""
    game = live.game
    name, _, value = game.short_format.partition("=")
    if not name or live.record.options.get(name) == value:
        return []
    order = f"DECLINE; NEW {game.id} VS {host.address} {game.short_format}"
    return [Example(order, "propose a short game instead, with far fewer mails", complete=True)]


def _conditions(live: LiveGame) -> str:
    return describe_options(live.game, live.record.options)


def _offer_bots(live: LiveGame, draft: Draft) -> None:
    """Show how to fill the seats that are still open."""
    empty = [seat.name for seat in live.seats if seat.is_open]
    if empty:
        draft.say("To offer an open seat to a friend, reply INVITE and their address.")
    if empty and live.game.referee not in empty:
        order = " ".join(["INVITE", *["BOT"] * len(empty)])
        note = "give the open seats to the bot" if empty[1:] else "play the bot instead"
        draft.lead.append(Examples((Example(order, note, complete=True),)))


def _start_or_wait(live: LiveGame, player: Player) -> None:
    draft = live.tx.drafts.to(player, live.record)
    name = live.record.name
    missing = [seat for seat in live.seats if not seat.joined]
    if not missing:
        draft.say(f"{name} has begun. {_conditions(live)}")
        progress.start(live)
        notices.report_to(live, [seat for seat in live.seats if seat.player_id == player.id])
        return
    draft.subject = "Waiting for players"
    draft.headline = f"You have your seat in {name}. It starts when everyone has joined."
    for seat in missing:
        if guest := live.player_in(seat):
            draft.say(f"{guest.called} is invited to play {live.game.seat_name(seat.name)}.")
        else:
            draft.say(f"Anyone can take the seat {seat.name} by sending: JOIN {name}")
    if any(seat.player_id for seat in missing):
        draft.say(records_of(live))
    draft.say(f"{_conditions(live)} To cancel it, send: RESIGN {name}")
    _offer_bots(live, draft)
