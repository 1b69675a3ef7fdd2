"""Words the state of the club for a moderator: trouble, games under way, and results."""

from collections.abc import Iterator, Sequence

from pbem.engine.report import Block, Bullets, Item, Paragraph, Section, Table
from pbem.engine.wording import counted, listed
from pbem.service.matches import clocks
from pbem.service.matches.overview import Finding, GameOverview, Trouble
from pbem.service.matches.results import FinishedGame, FinishedSeat
from pbem.service.times import spell_time
from pbem.store.tables import Player, Seat

LISTED = 100
"""The most rows in one of a moderator's lists."""

_WORDS = {
    Trouble.HALTED_TOURNAMENT: (
        "Tournaments that cannot go on",
        "",
        "Once the cause is fixed, ADMIN TOURNAMENT START tries again.",
    ),
    Trouble.OVERDUE: ("Overdue", "was due", "The judge acts by itself when the grace ends."),
    Trouble.DISPUTED: ("Disputed", "", "Use ADMIN HISTORY, then ADMIN TELL and ADMIN RESUME."),
    Trouble.AWAY: ("Away", "is away until", "Their clocks start again by themselves."),
    Trouble.BOUNCING: ("Bouncing", "has bounced since", "ADMIN UNBAN tries an address again."),
    Trouble.TIMED_OUT: ("Timed out lately", "timed out", "ADMIN REPLACE gives a seat to another."),
    Trouble.UNANSWERED: ("Invitations unanswered", "was invited", "ADMIN END calls a game off."),
    Trouble.OPEN_SEAT: ("Open seats", "", "No clock runs until a JOIN or an ADMIN REPLACE."),
    Trouble.NOT_BEGUN: (
        "Waiting for players",
        "has been open since",
        "ADMIN REPLACE fills a seat with an address or BOT, and ADMIN END calls a game off.",
    ),
    Trouble.TOURNAMENT_NOT_BEGUN: (
        "Tournaments not started",
        "open since",
        "ADMIN TOURNAMENT START begins one with those who have joined.",
    ),
    Trouble.PAUSED: ("Paused", "", "ADMIN RESUME restarts a game."),
}
"""For each trouble: its title, the words before its time, and what to do."""


def table(head: tuple[str, ...], rows: Sequence[tuple[str, ...]]) -> Block:
    return Table(head, tuple(rows)) if rows else Paragraph("None.")


def count_trouble(games: Sequence[GameOverview], tournaments: Sequence[Finding]) -> str:
    counts = {"game": sum(bool(game.findings) for game in games), "tournament": len(tournaments)}
    total = sum(counts.values())
    if not total:
        return "No trouble."
    what = listed(counted(count, noun) for noun, count in counts.items() if count)
    return f"{what} {'needs' if total == 1 else 'need'} a look."


def trouble_sections(
    games: Sequence[GameOverview], tournaments: Sequence[Finding], zone: str
) -> Iterator[Section]:
    findings = [*tournaments, *(each for game in games for each in game.findings)]
    for trouble in Trouble:
        title, _, advice = _WORDS[trouble]
        if found := [each for each in findings if each.trouble is trouble]:
            items = tuple(Item(_finding(each, zone)) for each in found[:LISTED])
            yield Section(f"{title}: {len(found)}", (Bullets(items), Paragraph(advice, "quiet")))


def _finding(finding: Finding, zone: str) -> str:
    text = f"{finding.name}: {finding.detail}" if finding.detail else finding.name
    if finding.at:
        return f"{text} {_WORDS[finding.trouble][1]} {spell_time(finding.at, zone)}"
    return text


def games_section(games: Sequence[GameOverview], zone: str) -> Section:
    """List the games one below another, since a phone has no room for a table of addresses."""
    blocks: list[Block] = []
    for game in games[:LISTED]:
        record = game.record
        state = ", ".join(filter(None, (record.kind, record.status, game.turn)))
        seats = tuple(Item(_seat(seat, player, zone)) for seat, player in game.seats)
        blocks += [
            Paragraph(record.name, is_heading=True),
            Paragraph(f"{state}. Last active {spell_time(game.active_at, zone)}.", "quiet"),
            Bullets(seats),
        ]
    return Section("Games", tuple(blocks) or (Paragraph("None."),))


def games_table(games: Sequence[GameOverview], zone: str) -> Section:
    """The same for a terminal, where scripts may read the columns by name."""
    rows = [
        (
            *(game.record.name, game.record.kind, game.record.status),
            "; ".join(_seat(seat, player, zone) for seat, player in game.seats),
            *(game.turn or "not begun", spell_time(game.active_at, zone)),
        )
        for game in games[:LISTED]
    ]
    head = "Name", "Game", "State", "Seats", "Turn", "Last active"
    return Section("Games", (table(head, rows),))


def _seat(seat: Seat, player: Player | None, zone: str) -> str:
    if player is None:
        return f"{seat.name}: {'bot' if seat.bot else 'open' if seat.is_open else 'nobody'}"
    if due := clocks.expected_due(seat):
        return f"{seat.name}: {player.address}, due {spell_time(due, zone)}"
    return f"{seat.name}: {player.address}{'' if seat.joined else ', invited'}"


def results_section(title: str, games: Sequence[FinishedGame], zone: str) -> Section:
    items = tuple(Item(_result(game), _when_and_rated(game, zone)) for game in games[:LISTED])
    return Section(title, (Bullets(items) if items else Paragraph("None."),))


def _result(game: FinishedGame) -> str:
    start = f"{game.name} ({game.kind})"
    others = listed(_holder(seat) for seat in game.seats if not seat.won)
    if not game.winners:
        return f"{start}: {game.result}. Played by {others}."
    winners = listed(map(_holder, game.winners))
    return f"{start}: {winners} won against {others}." if others else f"{start}: {winners} won."


def _holder(seat: FinishedSeat) -> str:
    return f"{seat.address or seat.player} ({seat.seat})"


def _when_and_rated(game: FinishedGame, zone: str) -> str:
    return f"{spell_time(game.finished_at, zone)}, {'rated' if game.rated else 'not rated'}"
