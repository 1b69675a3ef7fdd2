"""The pages that need no sign-in: tournaments, public games, results and ratings."""

import math
from collections import Counter
from collections.abc import Callable
from typing import Any

from starlette.responses import Response
from starlette.routing import Route

from pbem.engine.registry import find_game, game_title, is_working
from pbem.service.board.sight import NotFound
from pbem.service.matches.public_games import PublicGames
from pbem.service.matches.ratings import rating_lists
from pbem.service.tournaments import describing, published
from pbem.service.tournaments.options import FORMAT_NAMES, LADDER, ROUND_ROBIN
from pbem.service.tournaments.published import CrossRow, Meeting, TournamentSummary
from pbem.service.tournaments.scores import WIN
from pbem.service.transaction import Transaction
from pbem.store.tables import UNDER_WAY, GameStatus
from pbem.web.paging import ROWS, part_of
from pbem.web.site import Call, page, threaded

_CELLS = 1000
"""About the most that one page of a cross-table has."""

_Values = dict[str, Any]


def routes() -> list[Route]:
    one = "/club/tournaments/{tournament}"
    return [
        _route("/club", "tournaments", _tournaments),
        _route("/club/games", "games", _games),
        _route("/club/results", "results", _results),
        _route("/club/ratings", "ratings", _ratings),
        _route("/club/ratings/{kind}", "ratings", _ratings),
        _route(one, "standings", _standings),
        _route(f"{one}/cross-table", "cross-table", _cross_table),
        _route(f"{one}/games", "tournament-games", _tournament_games),
    ]


def _route(path: str, template: str, read: Callable[[Call, Transaction], _Values]) -> Route:
    def show(call: Call) -> Response:
        call.count_for("address", call.address)
        with call.judge.reading() as tx:
            values = read(call, tx)
        return page(
            f"club/{template}",
            judge=tx.settings.name,
            address=tx.settings.address,
            formats=FORMAT_NAMES,
            game_title=game_title,
            seat_name=_seat_name,
            is_working=is_working,
            **values,
        )

    return Route(path, threaded(show))


def _seat_name(kind: str, seat: str) -> str:
    return find_game(kind).seat_name(seat) if is_working(kind) else seat


def _tournaments(call: Call, tx: Transaction) -> _Values:
    found = published.tournaments(tx.session)
    found.sort(key=lambda each: each.status == GameStatus.OVER)
    return {"part": part_of(call, found)}


def _games(call: Call, tx: Transaction) -> _Values:
    return {"part": part_of(call, PublicGames(tx.session, UNDER_WAY))}


def _results(call: Call, tx: Transaction) -> _Values:
    return {"part": part_of(call, PublicGames(tx.session, [GameStatus.OVER]))}


def _ratings(call: Call, tx: Transaction) -> _Values:
    """One game's list. Unless the path names a game, it is the one with the most players."""
    lines = rating_lists(tx.session)
    lengths = Counter(line.kind for line in lines)
    kinds = [kind for kind, _ in lengths.most_common()]
    kind = call.named("kind") or next(iter(kinds), "")
    if kind and kind not in kinds:
        raise NotFound("Nobody has a rating in a game of that name.")
    shown = [line for line in lines if line.kind == kind]
    return {"part": part_of(call, shown), "kinds": kinds, "kind": kind}


def _tournament(call: Call, tx: Transaction) -> TournamentSummary:
    name = call.named("tournament").lower()
    found = next((each for each in published.tournaments(tx.session) if each.name == name), None)
    if found is None:
        raise NotFound("There is no public tournament of that name.")
    return found


def _standings(call: Call, tx: Transaction) -> _Values:
    tournament = _tournament(call, tx)
    lines = published.standings(tx.session, tournament.name) or []
    if tournament.format == LADDER:
        lines = [line for line in lines if not line.withdrawn]
    key = describing.table_key(tournament.format)
    return {"tournament": tournament, "part": part_of(call, lines), "key": key}


def _cross_table(call: Call, tx: Transaction) -> _Values:
    """A round robin has a column for each opponent, and a Swiss has one for each round."""
    tournament = _tournament(call, tx)
    if tournament.format == LADDER or tournament.status == GameStatus.OPEN:
        raise NotFound("Only a round robin or a Swiss that has begun has a cross-table.")
    rows = published.cross_table(tx.session, tournament.name) or []
    by_opponent = tournament.format == ROUND_ROBIN
    rounds = max((meeting.round for row in rows for meeting in row.meetings), default=0)
    columns = len(rows) if by_opponent else rounds
    part = part_of(call, list(enumerate(rows)), min(ROWS, math.ceil(_CELLS / max(columns, 1))))
    return {
        "tournament": tournament,
        "part": part,
        "by_opponent": by_opponent,
        "columns": columns,
        "win": WIN,
        "names": [row.standing.player for row in rows],
        "cells": {index: _cells(row, columns, by_opponent) for index, row in part.rows},
    }


def _cells(row: CrossRow, columns: int, by_opponent: bool) -> list[list[Meeting]]:
    cells: list[list[Meeting]] = [[] for _ in range(columns)]
    for meeting in row.meetings:
        column = meeting.opponent if by_opponent else meeting.round - 1
        if column is not None:
            cells[column].append(meeting)
    return cells


def _tournament_games(call: Call, tx: Transaction) -> _Values:
    tournament = _tournament(call, tx)
    games = PublicGames(tx.session, [*UNDER_WAY, GameStatus.OVER], tournament.name)
    return {"tournament": tournament, "part": part_of(call, games)}
