"""How a game gets its players, before the first turn."""

import re
import secrets
from collections.abc import Mapping, Sequence

from pbem.engine.events import WATCHER
from pbem.engine.game import AnyGame
from pbem.engine.orders import Refused
from pbem.engine.report import Example, Examples
from pbem.service.desk import Desk
from pbem.service.letter import Draft
from pbem.service.sitting import Sitting, sit
from pbem.service.terms import read_game_options, read_terms
from pbem.service.tokens import claimed_player
from pbem.store.tables import GameRecord, Player, Seat

BOT = "bot"
NAME = r"[a-z0-9][a-z0-9_-]{0,29}"

_FIRST = "amber bold brisk cold copper dark early far gold iron last lone pale red swift wild"
_SECOND = "comet crater dawn dune ember flare frost moon orbit ridge rover signal star storm tide"


def create(
    desk: Desk,
    host: Player,
    game: AnyGame,
    name: str,
    seat: str,
    others: Sequence[str],
    options: Mapping[str, str],
) -> Sitting:
    """`others` are addresses or BOT, for the remaining seats in order. The rest stay open."""
    _check_host(desk, host)
    names = list(game.seats(read_game_options(game, options), 1 + len(others)))
    if len(others) >= len(names):
        raise Refused(f"This game has {len(names)} seats, and you named {1 + len(others)} players.")
    mine = seat_named(names, seat) if seat else names[0]
    record = GameRecord(
        name=_free_name(desk, name),
        kind=game.id,
        options=dict(options),
        public=read_terms(options).public,
        created_at=desk.now,
    )
    desk.add(record)
    seats = {each: desk.add(Seat(game_id=record.id, name=each)) for each in names}
    sitting = sit(desk, record)
    sitting.set_up()  # Whatever the game will refuse, such as an unknown map, it refuses now.
    _sit_down(sitting, seats.pop(mine), host)
    for place, other in zip(seats.values(), others, strict=False):
        _offer(sitting, place, other, host)
    _start_or_wait(sitting, host)
    return sitting


def join(sitting: Sitting, player: Player, wanted: str) -> None:
    name, offered = sitting.record.name, sitting.place_of(player)
    if offered and offered.name == WATCHER:
        sitting.unseat(offered)
        offered = None
    if offered and offered.joined:
        sitting.desk.draft(player, sitting.record).with_report = True
        sitting.desk.draft(player, sitting.record).say(f"You are already in {name}.")
        return
    free = [seat for seat in sitting.seats if seat is offered or is_open(seat)]
    if sitting.record.status != "open" or not free:
        raise Refused(f"{name} has no seat free.", legal="LIST shows the open seats.")
    chosen = (
        seat_named([seat.name for seat in free], wanted) if wanted else (offered or free[0]).name
    )
    if offered:
        offered.player_id = None
    _sit_down(sitting, next(seat for seat in free if seat.name == chosen), player)
    _start_or_wait(sitting, player)


def cancel(sitting: Sitting, why: str) -> None:
    sitting.record.status = "cancelled"
    for draft in sitting.drafts(sitting.places):
        draft.subject, draft.headline = "Called off", f"{sitting.record.name} is called off."
        draft.say(f"{why} To start another game, send NEW {sitting.game.id}.")


def is_open(seat: Seat) -> bool:
    return seat.player_id is None and not seat.joined


def seat_named(names: Sequence[str], typed: str) -> str:
    if typed.lower() not in names:
        raise Refused(f'There is no seat "{typed}" to take.', legal=f"Try: {', '.join(names)}.")
    return typed.lower()


def is_learning(sitting: Sitting, player: Player) -> bool:
    played = sitting.desk.places(player, "playing", "paused", "over")
    return not any(
        seat.joined and record.kind == sitting.game.id and record is not sitting.record
        for seat, record in played
    )


def _check_host(desk: Desk, host: Player) -> None:
    allowed = desk.settings.allow
    known = {host.address, f"@{host.address.partition('@')[2]}"}
    if allowed and known.isdisjoint([*allowed, *desk.settings.moderators]):
        legal = "You can still JOIN a game that you are invited to, or one that LIST shows."
        raise Refused("The moderator has not allowed your address to start games.", legal=legal)


def _free_name(desk: Desk, wanted: str) -> str:
    if wanted and not re.fullmatch(NAME, wanted):
        legal = "Use up to 30 letters, digits and hyphens, as in: NAMED red-dust"
        raise Refused(f'"{wanted}" cannot be a game\'s name.', legal=legal)
    if wanted and (taken := desk.game_named(wanted)):
        if taken.status != "cancelled":
            raise Refused(f"There is already a game named {wanted}.", legal="Choose another name.")
        taken.name = f"{wanted}~{taken.id}"
        desk.session.flush()
    name = wanted or f"{secrets.choice(_FIRST.split())}-{secrets.choice(_SECOND.split())}"
    while desk.game_named(name):
        name += str(secrets.randbelow(10))
    return name


def _sit_down(sitting: Sitting, seat: Seat, player: Player) -> None:
    seat.learning = is_learning(sitting, player)
    seat.player_id, seat.joined = player.id, True
    player.stopped = False


def _offer(sitting: Sitting, seat: Seat, other: str, host: Player) -> None:
    desk = sitting.desk
    if other == BOT:
        if seat.name == sitting.game.referee:
            raise Refused("The bot cannot referee.", legal=f"Take that seat: AS {seat.name}")
        seat.bot = seat.joined = True
        return
    guest = claimed_player(desk, other)
    if sitting.place_of(guest):
        raise Refused(f"{other} cannot take two seats.", legal="To play alone, write VS BOT.")
    seat.player_id = guest.id
    if desk.may_write(guest, unasked=True):
        _invite(sitting, seat, desk.draft(guest, sitting.record), host)
    else:
        desk.draft(host, sitting.record).say(
            f"The judge may not write to {other} now, so tell them yourself: they can take "
            f"their seat by sending JOIN {sitting.record.name} to {desk.settings.address}.",
            "bad",
        )


def _invite(sitting: Sitting, seat: Seat, draft: Draft, host: Player) -> None:
    game = sitting.game
    draft.unasked = True
    draft.subject = f"{host.called} invites you to {game.title}"
    draft.headline = f"{draft.subject}. Reply JOIN or DECLINE."
    draft.say(f"{host.address} asks you to play {game.seat_name(seat.name)}. {game.blurb}")
    draft.say("You play by replying to mail, and each report shows what you can do next.")
    draft.say(_conditions(sitting))
    choices = (
        Example("JOIN", "take the seat"),
        Example("DECLINE", "call the game off"),
        Example(f"RULES {game.id}", "read the rules first"),
        Example("STOP", "get no more invitations"),
    )
    draft.lead.append(Examples(choices))


def _conditions(sitting: Sitting) -> str:
    typed = " ".join(f"{name}={value}" for name, value in sitting.record.options.items())
    return f"{sitting.terms} Options: {typed or 'the defaults'}."


def _start_or_wait(sitting: Sitting, player: Player) -> None:
    draft, name = sitting.desk.draft(player, sitting.record), sitting.record.name
    missing = [seat for seat in sitting.seats if not seat.joined]
    if not missing:
        draft.say(f"{name} has begun. {_conditions(sitting)}")
        sitting.start()
        sitting.report_to(*(seat for seat in sitting.seats if seat.player_id == player.id))
        return
    draft.subject = "Waiting for players"
    draft.headline = f"You have your seat in {name}. It starts when everyone has joined."
    for seat in missing:
        if guest := sitting.player_in(seat):
            draft.say(f"{guest.called} is invited to play {sitting.game.seat_name(seat.name)}.")
        else:
            draft.say(f"Anyone can take the seat {seat.name} by sending: JOIN {name}")
    draft.say(f"{_conditions(sitting)} To call it off, send: RESIGN {name}")
