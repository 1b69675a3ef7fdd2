"""How a game stands for whoever has opened its board."""

from pbem.engine.events import ALL_SEEING, WATCHER
from pbem.engine.seat import Clear, Undo
from pbem.engine.wording import listed
from pbem.service.board.playing import letters_to
from pbem.service.board.sight import Sight, has_moved_on
from pbem.service.commands.fixing import may_assist
from pbem.service.matches import clocks, messages
from pbem.service.matches.results import without_domains
from pbem.service.replies.seat_report import awaited
from pbem.service.times import spell_time
from pbem.store.tables import HELD, GameStatus, Outbox
from pbem.web.access import Access
from pbem.web.notices import notice


def state_of(access: Access, after: int | None) -> dict[str, object]:
    """`after` is the number of the last letter that the page has shown, if it has shown any."""
    # The count is read before the game, so that a move made meanwhile is fetched again.
    letters = access.player.letters if access.player else 0
    sight = access.sight()
    state = _for_anyone(access, sight)
    if access.seat and access.report:
        state["isStale"] = has_moved_on(access.live, access.seat, sight)
        state["subject"] = access.report.subject
        state["notices"] = _notices([access.report])
    elif access.may_act:
        state["letters"] = letters
        state |= _for_player(access, sight, after)
    return state


def _for_anyone(access: Access, sight: Sight) -> dict[str, object]:
    game = sight.game
    seen = sight.seen
    settings = access.live.tx.settings
    return {
        "name": access.live.record.name,
        "kind": game.id,
        "seat": sight.seat,
        "accent": game.accent,
        "credit": game.credit,
        "masthead": f"{seen.turn.title} · {_role(access, sight)}",
        "headline": _headline(sight),
        "version": sight.version,
        "turn": f"{seen.turn.title} {seen.turn.part}",
        "mayPlan": sight.may_plan,
        "mayAct": access.may_act,
        "isLink": access.report is not None,
        "owes": bool(sight.may_plan and seen.prompt and seen.prompt.owed),
        "waitingOrders": seen.waiting_orders,
        "judge": {"address": settings.address, "takesPlus": settings.plus_addressing},
        "notices": [],
    }


def _for_player(access: Access, sight: Sight, after: int | None) -> dict[str, object]:
    """What only a signed-in browser is told."""
    assert access.seat and access.player
    rows = letters_to(access.live.tx, access.player, sight.game_id)
    said = messages.readable_by(access.live, access.seat)
    due = clocks.expected_due(access.seat)
    return {
        "due": spell_time(due, access.player.timezone) if due else "",
        "subject": rows[0].subject if rows else "",
        "token": rows[0].token if rows else "",
        "notices": _notices(_unread(list(rows), after)),
        "messages": [{"author": each.author, "text": each.text} for each in said],
        "commands": _commands(access, sight),
    }


def _role(access: Access, sight: Sight) -> str:
    if sight.seat != WATCHER:
        return f"you are {sight.game.seat_name(sight.seat)}"
    if access.report:
        return "watching"
    return without_domains(listed(map(access.live.who, access.live.seats)))


def _headline(sight: Sight) -> str:
    if sight.viewer == ALL_SEEING:
        return without_domains(sight.ending)
    if sight.status == GameStatus.PAUSED:
        return "The game is paused"
    if sight.seen.prompt:
        return sight.seen.prompt.task.rstrip(".")
    names = awaited(sight.game, sight.seen)
    return f"Waiting for {names}" if names else "Nothing to do now"


def _unread(newest_first: list[Outbox], after: int | None) -> list[Outbox]:
    """A page that has just opened gets the last letter, and all that have not been mailed."""
    if after is None:
        return [row for row in newest_first if row is newest_first[0] or row.state in HELD][::-1]
    return [row for row in newest_first if row.number > after][::-1]


def _notices(rows: list[Outbox]) -> list[dict[str, object]]:
    return [found for row in rows if (found := notice(row))]


def _commands(access: Access, sight: Sight) -> dict[str, str]:
    """The judge's own commands that are worth a button now, by their labels."""
    assert access.seat
    undo = sight.match.undo
    offered = {
        ("Suggest orders", "SUGGEST"): sight.seen.prompt and may_assist(access.live, access.seat),
        ("Take back what I played", Undo.verb): undo and undo.seat == sight.seat,
        ("Drop my waiting orders", Clear.verb): sight.seen.waiting_orders,
        ("Offer a draw", "DRAW"): not any(seat.bot for seat in access.live.contenders),
        ("Resign", f"RESIGN {access.live.record.name}"): True,
    }
    return dict(pair for pair, is_offered in offered.items() if is_offered and sight.may_plan)
