"""A moderator's commands on one game. Each is announced to that game's players."""

from typing import ClassVar

from sqlmodel import col

from pbem.engine.events import ALL_SEEING
from pbem.engine.game import Outcome
from pbem.engine.orders import Refused
from pbem.engine.words import Unreadable
from pbem.service import clocks, deadlines, lobby
from pbem.service.call import Call
from pbem.service.commands.admin import Admin
from pbem.service.commands.arguments import address
from pbem.service.letter import Picture
from pbem.service.rewinding import go_back
from pbem.service.sitting import Sitting, sit
from pbem.service.times import read_duration, read_moment, spell_time
from pbem.service.tokens import claimed_player
from pbem.store.tables import Entry, Player, Token


class GameAdmin(Admin):
    grave = True
    statuses: ClassVar[tuple[str, ...]] = ("playing", "paused")
    open_to_players: ClassVar[bool] = False

    def act(self, call: Call) -> None:
        record = call.desk.game_named(self.given[0].lower())
        if record is None:
            raise Refused(f'There is no game named "{self.given[0]}".', legal="Try ADMIN LIST.")
        sitting = sit(call.desk, record)
        seated = not call.at_console and any(s.player_id == call.player.id for s in sitting.seats)
        if seated and not self.open_to_players:
            raise Refused(f"You play in {record.name}, so you may only pause and resume it.")
        if record.status not in self.statuses:
            wanted = " or ".join(self.statuses)
            raise Refused(f"{record.name} is {record.status}, and that needs it {wanted}.")
        deed = self.change(call, sitting)
        sitting.notify(f"The moderator has {deed}.")
        call.reply.say(f"{record.name}: you have {deed}, and its players are told so.")

    def change(self, call: Call, sitting: Sitting) -> str:
        """Do it, and say what was done."""
        raise NotImplementedError


class Show(GameAdmin):
    syntax, summary = "ADMIN SHOW game", "Shows a game with all its secrets, but not its dice seed."
    examples = ("ADMIN SHOW red-dust",)
    statuses = ("playing", "paused", "over")

    def change(self, call: Call, sitting: Sitting) -> str:
        view = sitting.game.view(sitting.match.state, ALL_SEEING)
        call.reply.sections += sitting.game.describe(view)
        call.reply.picture = Picture(sitting.game.id, view, [])
        return "looked at the whole game, secrets included"


class Pause(GameAdmin):
    syntax, summary = "ADMIN PAUSE game", "Stops its clocks and its orders."
    examples = ("ADMIN PAUSE red-dust",)
    statuses, open_to_players = ("playing",), True

    def change(self, call: Call, sitting: Sitting) -> str:
        sitting.set_paused(True)
        return "paused the game"


class Resume(GameAdmin):
    syntax, summary = "ADMIN RESUME game", "Restarts a paused game, with the time that was left."
    examples = ("ADMIN RESUME red-dust",)
    statuses, open_to_players = ("paused",), True

    def change(self, call: Call, sitting: Sitting) -> str:
        sitting.set_paused(False)
        sitting.go_on()
        return "resumed the game"


class Deadline(GameAdmin):
    syntax = "ADMIN DEADLINE game time"
    summary = "Moves the deadline to a time in your own zone, or to so long from now."
    examples = ("ADMIN DEADLINE red-dust 5 Jan 18:00", "ADMIN DEADLINE red-dust 48h")

    def change(self, call: Call, sitting: Sitting) -> str:
        now = call.desk.now
        try:
            due = now + read_duration(self.given[1])
        except ValueError:
            due = read_moment(self.given[1], now, call.player.timezone)
        if due <= now:
            raise Refused("That time has passed.", legal="ADMIN FORCE ends the turn now.")
        for seat in sitting.seats:
            if seat.due_at:
                clocks.review(call.desk, seat)
                clocks.set_due(call.desk, seat, due)
        return f"set the deadline to {spell_time(due, call.player.timezone)}"


class Replace(GameAdmin):
    syntax = "ADMIN REPLACE game seat address|BOT"
    summary = "Gives a seat to someone else, and cancels the old player's tokens for the game."
    examples = ("ADMIN REPLACE red-dust p2 BOT",)

    def change(self, call: Call, sitting: Sitting) -> str:
        desk, record = call.desk, sitting.record
        seats = {seat.name: seat for seat in sitting.seats if not seat.resigned}
        seat = seats[lobby.seat_named(list(seats), self.given[1])]
        heir = self._heir(call, sitting, seat.name)
        clocks.clear(desk, seat)
        if old := sitting.player_in(seat):
            desk.delete(Token, Token.player_id == old.id, Token.game_id == record.id)
            desk.draft(old).subject = f"[{record.name}] You have been replaced"
            desk.draft(old).say(f"The moderator has given your seat in {record.name} to another.")
        seat.player_id, seat.bot = heir.id if heir else None, heir is None
        seat.learning = heir is not None and lobby.is_learning(sitting, heir)
        seat.timeouts, seat.away_seconds, seat.offers_draw, seat.offers_seconds = 0, 0, False, 0
        seat.thread_turn, seat.thread_subject = 0, ""
        sitting.go_on()
        return f"put {sitting.who(seat)} in that seat"

    def _heir(self, call: Call, sitting: Sitting, seat: str) -> Player | None:
        if self.given[2].lower() == lobby.BOT:
            if seat == sitting.game.referee:
                raise Refused("The bot cannot referee.", legal="Name an address.")
            return None
        try:
            heir = claimed_player(call.desk, address(self.given[2]))
        except Unreadable as error:
            raise Refused(str(error)) from None
        place = sitting.place_of(heir)
        if place in sitting.seats:
            raise Refused(f"{heir.address} has a seat in that game already.")
        if place:
            sitting.unseat(place)
        heir.confirmed = True
        return heir


class Force(GameAdmin):
    syntax, summary = "ADMIN FORCE game", "Ends the grace now, for whoever owes orders."
    examples = ("ADMIN FORCE red-dust",)
    statuses = ("playing",)

    def change(self, call: Call, sitting: Sitting) -> str:
        turn = sitting.record.turn
        for seat in [seat for seat in sitting.contenders if seat.due_at]:
            if seat.due_at and sitting.record.turn == turn:
                deadlines.time_out(sitting, seat)
        return "ended the wait for orders"


class Rollback(GameAdmin):
    syntax = "ADMIN ROLLBACK game turn"
    summary = "Goes back to the start of a turn; setup is 0. It reopens a finished game."
    examples = ("ADMIN ROLLBACK red-dust 3",)
    statuses = ("playing", "paused", "over")

    def change(self, call: Call, sitting: Sitting) -> str:
        entries = sitting.entries(~col(Entry.void))
        starts = {str(entry.game_turn): entry for entry in reversed(entries)}
        entry = starts.get(self.given[1].lower().removeprefix("turn ").replace("setup", "0"))
        if entry is None:
            span = f"{entries[0].game_turn} to {entries[-1].game_turn}"
            raise Refused(f'There is no turn "{self.given[1]}".', legal=f"It has had {span}.")
        if any(not (seat.bot or seat.player_id) for seat in sitting.seats):
            raise Refused("One of its players has left the judge, so it cannot be played again.")
        go_back(sitting, entry)
        return f"rolled the game back to the start of {entry.title}"


class End(GameAdmin):
    syntax = "ADMIN END game [result]"
    summary = "Ends a game. A result that is draw, or starts with the winning seat, is rated."
    examples = ("ADMIN END red-dust draw",)
    statuses = ("open", "playing", "paused")

    def change(self, call: Call, sitting: Sitting) -> str:
        if sitting.record.status == "open":
            lobby.cancel(sitting, "The moderator ended it.")
            return "ended the game"
        result = " ".join(self.given[1:]).lower() or "no result"
        winners = tuple(seat.name for seat in sitting.seats if seat.name == result.split()[0])
        outcome = Outcome(result, winners, f"The moderator ended it: {result}.")
        sitting.finish(outcome, rated=bool(winners) or result == "draw")
        return "ended the game"
