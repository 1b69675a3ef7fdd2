"""Challenges on a ladder."""

from collections.abc import Sequence

from pbem.engine.orders import Refused
from pbem.engine.wording import listed
from pbem.service import players
from pbem.service.tournaments import pairing, published, rounds
from pbem.service.tournaments.options import LADDER
from pbem.service.tournaments.scores import REACH, Score, read_scores, within_reach
from pbem.service.transaction import Transaction
from pbem.store.tables import Player, Tournament


def challenge(tx: Transaction, ladder: Tournament, player: Player, typed: str) -> str:
    """Pair a player with someone given by name, address or rung, and give that player's name."""
    name = ladder.name
    see_table = f"STANDINGS {name} shows its players."
    if ladder.format != LADDER:
        raise Refused(f"{name} is not a ladder, so the judge pairs its games.", legal=see_table)
    if not published.is_running_ladder(ladder):
        reason = f"{name} takes no challenges now ({published.stage(ladder)})."
        raise Refused(reason, legal="Challenges run from the moderator's START to their END.")
    rungs = [score for score in read_scores(tx.session, ladder) if not score.has_left]
    own = next((score for score in rungs if score.player_id == player.id), None)
    if own is None:
        raise Refused(f"You are not on {name}.", legal=f"To get on it, send: JOIN {name}")
    if own.is_playing:
        raise Refused(f"You are playing a challenge on {name}.", legal="Finish it first.")
    other = _named(tx, rungs, typed, see_table)
    reach = within_reach(own, rungs)
    if other not in reach:
        raise Refused(
            f"You are on rung {own.rank}, and {other.name} is on rung {other.rank}. "
            f"A challenge goes up, by {REACH} rungs at most.",
            legal=_choices(reach),
        )
    if other.is_playing:
        raise Refused(f"{other.name} is playing another challenge.", legal=_choices(reach))
    rounds.add_round(tx, ladder, [pairing.with_sides(own.as_competitor(), other.as_competitor())])
    return other.name


def _named(tx: Transaction, rungs: Sequence[Score], typed: str, see_table: str) -> Score:
    """An address comes before a rung, and a rung before a name, since a name can be anything."""
    wanted = typed.casefold()
    player = players.find_player(tx, wanted)
    found = (
        [score for score in rungs if player and score.player_id == player.id]
        or [score for score in rungs if wanted.removeprefix("rung ") == str(score.rank)]
        or [score for score in rungs if score.name.casefold() == wanted]
        or [score for score in rungs if _plain(score.name) == _plain(wanted)]
    )
    if not found:
        raise Refused(f'There is no player "{typed}" on that ladder.', legal=see_table)
    if len(found) > 1:
        choices = listed((str(score.rank) for score in found), "or")
        raise Refused(f'Several players are called "{typed}".', legal=f"Give the rung: {choices}.")
    return found[0]


def _plain(name: str) -> str:
    return "".join(filter(str.isalnum, name.casefold())) or name


def _choices(reach: Sequence[Score]) -> str:
    if not reach:
        return "You are at the top, so wait for a challenge."
    free = listed((score.name for score in reach if not score.is_playing), "or")
    return f"You can challenge {free}." if free else "Wait until a game above you has ended."
