"""Changes who holds a seat in a game that is under way."""

from pbem.engine.events import WATCHER
from pbem.engine.orders import Refused
from pbem.engine.report import Example, Examples
from pbem.service import players, roster
from pbem.service.matches import clocks, hooks, lobby, notices, progress, punctuality
from pbem.service.matches.live_game import LiveGame
from pbem.store.tables import Player, Seat, Token


def bar(live: LiveGame, player: Player) -> None:
    """Keep a player who has seen some of a game's secrets from taking an open seat in it."""
    if player.id not in live.record.barred:
        live.record.barred = [*live.record.barred, player.id]


def hand_over(live: LiveGame, seat: Seat, holder: Player | None, *, to_bot: bool = False) -> None:
    """Give a seat to a person or to the bot. With neither, open it, which stops every clock."""
    tx = live.tx
    clocks.clear(tx, seat)
    if old := live.player_in(seat):
        tx.delete(Token, Token.player_id == old.id, Token.game_id == live.record.id)
        bar(live, old)
    seat.player_id = None
    seat.bot = False
    seat.joined = False
    seat.learning = False
    seat.may_decline = False
    seat.timeouts = 0
    seat.timed_out_at = None
    seat.away_seconds = 0
    seat.thread_turn = 0
    seat.thread_subject = ""
    seat.stand_in = ""
    seat.pending = ""
    seat.present_until = None
    progress.withdraw_offers(seat)
    if holder:
        if watching := live.seat_of(holder):
            lobby.remove_watcher(live, watching)
        lobby.seat_player(live, seat, holder)
    elif to_bot:
        lobby.seat_bot(live, seat)
    for each in live.seats:
        clocks.review(tx, each)
    progress.advance(live)


def tell_former_holder(live: LiveGame, seat: Seat, subject: str, text: str) -> None:
    """Write to a player who is about to lose their seat, outside the game's thread."""
    if player := live.player_in(seat):
        draft = live.tx.drafts.to(player)
        draft.subject = f"[{live.record.name}] {subject}"
        draft.say(text)


def open_seat(live: LiveGame, seat: Seat, why: str) -> None:
    """Open a seat, and tell the other players. `why` follows its holder's name."""
    progress.announce(live, f"{live.who(seat)} {why}, so that seat is open.")
    told = f"{live.who(seat)} {why}. {how_to_fill(live)}"
    hand_over(live, seat, None)
    notices.notify(live, told)


def how_to_fill(live: LiveGame) -> str:
    name = live.record.name
    where = "LIST offers it" if live.record.public else "The game is private, so LIST hides it"
    return f"No clock runs until the seat is taken. {where}. A newcomer sends: JOIN {name}"


def volunteer(live: LiveGame, player: Player, wanted: str) -> None:
    """Give an open seat to a player who asks for it."""
    roster.require_member(live.tx, player)
    name = live.record.name
    if player.id in live.record.barred:
        raise Refused(
            f"You have seen secrets of {name}, so you cannot take its open seat yourself.",
            legal="A moderator can still give it to you.",
        )
    hooks.volunteering.call(live, player)
    free = {seat.name: seat for seat in live.seats if seat.is_open}
    seat = free[lobby.seat_named(list(free), wanted) if wanted else next(iter(free))]
    player.stopped = False
    hand_over(live, seat, player)
    record = punctuality.describe(player)
    notices.notify(live, f"{live.who(seat)} has taken the open seat, with {record}.")
    explain_taking_over(live, seat)


def can_volunteer(live: LiveGame, player: Player) -> bool:
    """Whether a game under way has an open seat, and the player has none in it."""
    place = live.seat_of(player)
    is_seated = place is not None and place.name != WATCHER
    return live.under_way and not is_seated and any(seat.is_open for seat in live.seats)


def offer_to_decline(live: LiveGame, seat: Seat) -> None:
    """Let a player who did not ask for their seat give it up, until they send orders."""
    for draft in notices.drafts_to(live, [seat]):
        seat.may_decline = True
        draft.say("If you cannot play, DECLINE before you send orders. That is not a loss.")
        draft.lead.append(Examples((Example("DECLINE", "give the seat up", complete=True),)))


def decline(live: LiveGame, seat: Seat) -> None:
    """Open the seat of a player who was named for it, and tell the moderators."""
    name = live.record.name
    who = live.who(seat)
    open_seat(live, seat, "has declined to play")
    for moderator in players.moderators(live.tx):
        notice = live.tx.drafts.to(moderator)
        notice.subject = notice.subject or f"A seat in {name} is open"
        notice.say(f"{who} has declined to play in {name}. {how_to_fill(live)}")
        notice.say(f"To name someone, send ADMIN REPLACE {name} {seat.name} and an address or BOT.")


def explain_taking_over(live: LiveGame, seat: Seat) -> None:
    for draft in notices.drafts_to(live, [seat]):
        draft.say("You take over a game under way. HISTORY tells you what has happened so far.")
        draft.say(live.options.describe(live.game))
    hooks.taken_over.call(live, seat)
