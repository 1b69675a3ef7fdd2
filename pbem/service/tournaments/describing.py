"""Puts a tournament into words: its title, its conditions, its table and its games."""

from collections.abc import Sequence

from pbem.engine.registry import find_game, game_title, is_working
from pbem.engine.report import Block, Bullets, Item, Paragraph, Table
from pbem.engine.wording import counted
from pbem.service.matches.options import describe_options
from pbem.service.tournaments import published
from pbem.service.tournaments.options import FORMAT_NAMES, LADDER, ROUND_ROBIN, SWISS
from pbem.service.tournaments.scores import DRAW, REACH, WIN, Score
from pbem.service.transaction import Transaction
from pbem.store.tables import Tournament

HOW_IT_RUNS = {
    ROUND_ROBIN: "You meet every other player, one in each round.",
    SWISS: "In each round you meet a new opponent, with about as many points as you.",
    LADDER: f"Challenge a player up to {REACH} rungs above you. If you win, you take their rung.",
}
_TABLE_KEYS = {
    ROUND_ROBIN: (
        "The tie-break (Sonneborn-Berger) adds the points of those you beat, and half the points "
        "of those you drew with."
    ),
    SWISS: "A bye scores as a win. The tie-break (Buchholz) adds the points of your opponents.",
    LADDER: "",
}


def title(tournament: Tournament) -> str:
    """As in "spring, a round robin of" and the game's title."""
    return _title(tournament.name, tournament.format, tournament.kind)


def _title(name: str, form: str, kind: str) -> str:
    return f"{name}, a {FORMAT_NAMES[form]} of {game_title(kind)}"


def conditions(tournament: Tournament) -> list[Paragraph]:
    """How the tournament runs, and then how its games do."""
    sentences = [HOW_IT_RUNS[tournament.format]]
    if tournament.both_sides:
        sentences.append("Each pairing is two games at once, one on each side.")
    if tournament.format != LADDER:
        sentences.append(f"A win is {WIN} points, and a draw {DRAW}.")
    paragraphs = [" ".join(sentences)]
    if is_working(tournament.kind):
        paragraphs.append(describe_options(find_game(tournament.kind), tournament.options))
    return list(map(Paragraph, paragraphs))


def table(tx: Transaction, tournament: Tournament, scores: Sequence[Score]) -> list[Block]:
    """The standings, what their columns mean, and the link to their page."""
    is_ladder = tournament.format == LADDER
    rows: list[tuple[str, ...]] = []
    for score in scores:
        line = published.standing(score)
        rank = str(line.rank or "left")
        record = f"{line.won}/{line.drawn}/{line.lost}"  # A phone would break the line at a hyphen.
        if not is_ladder:
            rows.append((rank, line.player, str(line.points), f"{line.tiebreak:g}", record))
        elif not line.withdrawn:
            rows.append((rank, line.player + (" (playing)" if score.is_playing else ""), record))
    if not rows:
        return [Paragraph("It has no players.")]
    head = ("Rung", "Player") if is_ladder else ("Rank", "Player", "Points", "Tie-break")
    key = Paragraph(table_key(tournament.format), "quiet")
    return [Table((*head, "W/D/L"), tuple(rows)), key, *page_link(tx, tournament)]


def table_key(form: str) -> str:
    return f"W/D/L is games won, drawn and lost. {_TABLE_KEYS[form]}".strip()


def page_link(tx: Transaction, tournament: Tournament) -> list[Paragraph]:
    """The link to a tournament's public page, if it has one."""
    if not (tx.settings.web_url and tournament.public):
        return []
    link = f"{tx.settings.web_url}/club/tournaments/{tournament.name}"
    return [Paragraph(f"The standings and games of {tournament.name} on the web", link=link)]


def this_round(tournament: Tournament, scores: Sequence[Score]) -> list[Block]:
    """The games of the present round, and any others that are unfinished."""
    names = {score.id: score.name for score in scores}
    first_side, second_side = tournament.seats
    items = {}
    for score in scores:
        for paired in score.pairings:
            is_present = paired.round == tournament.round and tournament.format != LADDER
            if not (paired.is_first and (is_present or paired.points is None)):
                continue
            if paired.opponent_id is None:
                items[paired.pairing_id] = Item(f"{score.name} has a bye.")
                continue
            opponent = names[paired.opponent_id]
            pair = f"{score.name} ({first_side}) against {opponent} ({second_side})"
            result = "playing" if paired.points is None else f"{paired.points} to {paired.against}"
            items[paired.pairing_id] = Item(f"{pair}: {result}.", paired.game)
    return [Bullets(tuple(items[key] for key in sorted(items)))] if items else []


def overview(tournaments: Sequence[published.TournamentSummary]) -> Bullets:
    return Bullets(
        tuple(
            Item(
                f"{_title(each.name, each.format, each.kind)}: {each.stage}.",
                f"{counted(each.players, 'player')}{_entry_hint(each)}",
            )
            for each in tournaments
        )
    )


def _entry_hint(summary: published.TournamentSummary) -> str:
    return f". To enter: JOIN {summary.name}" if summary.takes_entries and summary.public else ""
