"""Entering, leaving and ending tournaments, and what is refused."""

import pytest

from pbem.engine.orders import Refused
from pbem.service.inbound.mail_worker import grammar
from pbem.service.matches import lobby
from pbem.service.tournaments import published
from pbem.store.tables import Audit, Entrant, GameRecord, Pairing, Tournament
from tests.service.office import write


def stored(club):
    tables = Tournament, Entrant, Pairing, GameRecord, Audit
    return [[row.model_dump() for row in club.office.rows(table)] for table in tables]


def check_refusals(club, cases):
    before = stored(club)
    for name, line, *words in cases:
        person = club.mod if name == "mod" else club[name]
        answer = club.send(person, line.replace("~", "ADMIN TOURNAMENT"))
        assert answer.result == "refused", line
        assert all(each in answer for each in words), answer
    assert stored(club) == before


def test_a_bad_new_gets_the_reason_and_the_fix(club):
    club.open("ann")
    cases = [
        ("~ NEW", "It takes name game"),
        ("~ OPEN cup", "NEW, ADD, START, DROP, END or LIST"),
        ("~ NEW other duel", "needs a format", "format=swiss"),
        ("~ NEW other duel format=knockout", "not valid", "ladder"),
        ("~ NEW other olimpica format=swiss", "Did you mean olympica?"),
        ("~ NEW other duel format=ladder rounds=3", "Only a Swiss"),
        ("~ NEW other duel format=swiss rounds=0", "rounds=0 is not valid"),
        ("~ NEW other duel swiss ladder", "Keep one"),
        ("~ NEW other duel format=swiss dedline=2d", "Did you mean deadline?"),
        ("~ NEW other olympica format=swiss map=nowhere", "nowhere"),
        ("~ NEW h1 duel format=swiss", "cannot be a tournament's name"),
        ("~ NEW cup duel format=swiss", "already a tournament named cup"),
        ("NEW duel NAMED cup", "already a tournament named cup"),
    ]
    check_refusals(club, [("mod", *case) for case in cases])


def test_bad_commands_before_the_start_change_nothing(club):
    club.open("ann", "swiss rounds=3")
    check_refusals(
        club,
        [
            ("mod", "~ START cup", "at least 2 players", "ADMIN TOURNAMENT ADD cup"),
            ("mod", "~ START cupp", "Did you mean cup?"),
            ("mod", "~ ADD cup bob", "not a mail address"),
            ("mod", "~ DROP cup nobody@example.org", "is not in cup", "LIST cup"),
            ("ann", "~ END cup", "Only a moderator"),
            ("ann", "JOIN cup", "already in cup"),
            ("ann", "DECLINE cup", "WITHDRAW cup"),
            ("ann", "CHALLENGE cup bob", "not a ladder"),
            ("bob", "JOIN cup AS north", "gives out the sides"),
            ("bob", "WITHDRAW cup", "You are not in cup"),
            ("bob", "STANDINGS", "Add its name"),
        ],
    )
    assert "JOIN cup" in club["bob"].send("LIST")
    club.send(club["bob"], "join cup")
    check_refusals(club, [("mod", "~ START cup", "only 1 round", "START cup rounds=1")])
    assert "for 1 round" in club.admin("START cup rounds=1")


def test_bad_commands_after_the_start_change_nothing(club):
    (game,) = club.start("ann bob")
    check_refusals(
        club,
        [
            ("mod", "~ START cup", "already started"),
            ("mod", "~ ADD cup cat@example.org", "no more entries"),
            ("cat", "JOIN cup", "no more entries"),
        ],
    )
    club.decide(game, None)
    assert "ann and bob share first place" in club.mod.last
    check_refusals(club, [("mod", "~ END cup", "is over"), ("ann", "WITHDRAW cup", "is over")])


def test_invitations_are_declined_stopped_recalled_and_closed(club):
    club.open("ann bob")
    club.admin("ADD cup cat@example.org,dan@example.org, <eve@example.org>")
    assert "You have declined" in club["cat"].reply("DECLINE")
    club["dan"].reply("STOP")
    assert "JOIN cup" in club["eve"].reply("Sounds good!")
    assert "tell them yourself" in club.admin("ADD cup dan@example.org")
    assert "eve@example.org" in club.admin("START cup")
    assert club.points() == {"ann": 0, "bob": 0}
    assert "takes no more entries" in club["eve"].last
    assert "no more invitations" in club["dan"].last


def test_yes_accepts_an_invitation_only_in_reply_to_it(club):
    club.open("ann")
    club.admin("ADD cup bob@example.org")
    invitation = club["bob"].last
    assert club["bob"].reply("YES", club["bob"].reply("HELP")).result == "nothing"
    assert "You are in cup" in club["bob"].reply("Yes please", invitation)


def test_a_bare_join_asks_which_invitation_unless_it_answers_a_game(club):
    club.open("ann")
    club.admin("ADD cup bob@example.org")
    club.send(club["ann"], "NEW duel NAMED duel-1 VS bob@example.org")
    assert "JOIN duel-1 or JOIN cup" in club.send(club["bob"], "JOIN")
    club["bob"].reply("JOIN", club.about("bob", "duel-1")[0])
    assert club.office.record("duel-1").status == "playing"
    assert "You are in cup" in club.send(club["bob"], "JOIN")


def test_a_private_tournament_is_for_the_invited(club):
    club.open("ann", "swiss public=off")
    assert "cup" not in club["bob"].send("LIST")
    assert "no tournament named" in club["bob"].send("STANDINGS cup")
    assert "need an invitation" in club.send(club["bob"], "JOIN cup")
    assert "ann" in club["ann"].send("STANDINGS")
    with club.office.judge.reading() as tx:
        assert not published.tournaments(tx.session)
        assert published.standings(tx.session, "cup") is None
        assert published.cross_table(tx.session, "cup") is None


def test_with_members_only_others_cannot_enter(open_club):
    club = open_club(members_only=True)
    club.admin("NEW cup duel swiss")
    lines = [("ann", "JOIN cup"), ("mod", "~ ADD cup ann@example.org")]
    check_refusals(club, [(*line, "ADMIN MEMBER ADD") for line in lines])


def test_both_sides_are_played_with_the_options_and_show_in_the_cross_table(club):
    games = club.start("ann bob", "round robin sides=both deadline=5d")
    assert [(game.north, game.south) for game in games] == [("ann", "bob"), ("bob", "ann")]
    assert club.office.record(games[0].name).options == {"deadline": "5d"}
    club.send(club["bob"], "NAME bob@example.org")
    club.decide(games[0], "bob")
    with club.office.judge.reading() as tx:
        rows = published.cross_table(tx.session, "cup")
    assert "@" not in repr(rows)
    assert (rows[0].standing.player, rows[0].standing.won) == ("bob", 1)
    assert rows[0].meetings == (
        published.Meeting(1, 1, "south", 2, "cup-1-1"),
        published.Meeting(1, 1, "north", None, "cup-1-2"),
    )


def test_with_both_sides_a_swiss_bye_is_worth_two_wins(club):
    club.start("ann bob cat", "format=swiss sides=both")
    assert sorted(club.points().values()) == [0, 0, 4]


def test_a_dropped_player_cannot_join_again_without_an_invitation(club):
    club.open("ann bob")
    club.admin("DROP cup ann@example.org")
    check_refusals(club, [("ann", "JOIN cup", "need an invitation")])
    club.admin("ADD cup ann@example.org")
    assert "You are in cup" in club.send(club["ann"], "JOIN cup")


def test_a_dropped_player_loses_the_rest_and_is_told(club):
    (game,) = club.start("ann bob cat")
    assert game.name in club.admin(f"DROP cup {game.north}@example.org")
    assert "taken you out" in club.about(game.north, "cup")[-1]
    (last,) = club.new_games()
    club.decide(last, None)
    assert club.table("rank", "points") == [(1, 3), (1, 3), (None, 0)]
    assert "The final table" in club.mod.last.subject


@pytest.mark.parametrize(("holder", "status"), [("cat@example.org", "playing"), ("OPEN", "over")])
def test_leaving_gives_up_an_open_seat_but_not_a_substitutes(club, holder, status):
    (game,) = club.start("ann bob")
    club.send(club.mod, f"ADMIN REPLACE {game.name} south {holder}")
    assert club.send(club[game.south], "WITHDRAW cup").result == "ran"
    assert club.office.record(game.name).status == status


def test_a_rival_cannot_take_an_open_seat_and_a_substitute_is_told_whom_they_play_for(club):
    (game,) = club.start("ann bob cat")
    (rival,) = {"ann", "bob", "cat"} - game.pair
    club.send(club.mod, f"ADMIN REPLACE {game.name} south OPEN")
    assert club.send(club[rival], f"JOIN {game.name}").result == "refused"
    assert f"You play for {game.south}." in club.send(club["dan"], f"JOIN {game.name}")


def test_a_ban_offers_the_drop_and_a_finished_game_the_rollback(club):
    (game,) = club.start("ann bob")
    banned = club.send(club.mod, f"ADMIN BAN {game.south}@example.org")
    assert f"ADMIN TOURNAMENT DROP cup {game.south}@example.org" in banned
    club.decide(game, None)
    assert f"ADMIN ROLLBACK {game.name} 1" in club.send(club.mod, f"ADMIN END {game.name} DRAW")


def test_a_new_address_brings_its_membership_and_its_invitation(open_club):
    club = open_club(members_only=True)
    club.send(club.mod, "ADMIN MEMBER ADD new@example.org")
    club.admin("NEW cup duel format=swiss public=no")
    club.admin("ADD cup new@example.org")
    club.send(club["old"], "SET ADDRESS new@example.org")
    club["new"].reply("YES")
    assert "You are in cup" in club.send(club["new"], "JOIN cup")


def test_a_moderator_cannot_drop_their_own_opponent(club):
    club.open("ann")
    club.send(club.mod, "JOIN cup")
    club.admin("START cup")
    check_refusals(club, [("mod", "~ DROP cup ann@example.org", "win you a game")])


def test_an_opponent_who_leaves_before_the_game_starts_is_reported(club, monkeypatch):
    club.open("ann bob")
    judge = club.office.judge
    with monkeypatch.context() as patch:
        patch.setattr(judge, "run_tournaments", lambda: None)
        club.admin("START cup")
        judge.director.step()
        judge.director.step()
        club.send(club["bob"], "WITHDRAW cup")
    club.office.wait()
    *_, promised, corrected, final = club.about("ann", "cup")
    assert "You play bob" in promised
    assert "bob has left" in corrected
    assert "ann wins" in final
    assert not club.office.rows(GameRecord)


def test_an_early_end_counts_finished_games_and_lets_the_others_go_on(club):
    finished, unfinished = club.start("ann bob cat dan eve", "swiss")
    club.decide(finished, finished.south)
    assert unfinished.name in club.admin("END cup")
    assert f"{finished.south} wins" in club.about("ann", "cup")[-1]
    assert "goes on outside it" in club.about(unfinished.north, unfinished.name)[-1]
    club.decide(unfinished, unfinished.north)
    assert sum(club.points().values()) == 2
    assert not club.new_games()


def test_calling_off_tells_the_players_and_frees_the_name(club):
    club.open("ann")
    club.admin("END cup")
    assert "called off" in club["ann"].last
    assert club.admin("NEW cup duel ladder").result == "ran"


@pytest.mark.parametrize(("result", "points"), [("WINNER south", 2), ("DRAW", 1), ("no result", 0)])
def test_a_corrected_result_corrects_the_table(club, result, points):
    (game,) = club.start("ann bob")
    club.decide(game, game.north)
    club.roll_back(game)
    assert "no longer counts" in club.about(game.south, game.name)[-1]
    club.send(club.mod, f"ADMIN END {game.name} {result}")
    assert club.points() == {game.north: points % 2, game.south: points}
    assert "corrected" in club.about("ann", "cup")[-1].subject


def test_a_forgotten_player_keeps_their_results_under_no_name(club):
    (game,) = club.start("ann bob cat")
    club.decide(game, game.north)
    club.send(club[game.north], "FORGET ME")
    assert club.table("player", "points", "withdrawn")[-1] == ("a former player", 2, True)


def test_a_game_that_cannot_start_halts_the_tournament_until_start(club, monkeypatch):
    def refuse(*_):
        raise Refused("The map is gone.")

    with monkeypatch.context() as patch:
        patch.setattr(lobby, "start_game", refuse)
        assert not club.start("ann bob")
        club.office.wait()
    assert sum("The map is gone" in mail for mail in club.mod.mails + club.mod.unread()) == 1
    club.admin("START cup")
    assert len(club.new_games()) == 1


def test_a_list_may_name_people_who_are_in_or_invited_already(club):
    club.open("ann")
    club.admin("ADD cup bob@example.org")
    assert len(club["bob"].unread()) == 1
    answer = club.admin("ADD cup ann@example.org bob@example.org cat@example.org")
    assert answer.result == "ran" and "invited 1 player" in answer
    assert [len(club[name].unread()) for name in ("ann", "bob", "cat")] == [0, 0, 1]


def test_a_wrapped_list_of_addresses_is_read_whole(club):
    club.open("ann")
    club.admin("ADD cup bob@example.org cat@example.org dan@example.org\neve@example.org")
    assert "invites you" in club["eve"].last


def test_talk_and_a_games_orders_are_not_taken_for_commands(club):
    (game,) = club.start("ann bob")
    talk = "Challenge accepted, my friend!\nWithdraw now\nStandings soon\nDECIDE DRAW"
    report = club.about(game.north, game.name)[-1]
    club[game.north].post(write(club[game.north].address, talk, answering=report))
    assert club.points() == {"ann": 1, "bob": 1}
    for line in ("withdraw H1 to 1011", "WITHDRAW H1 1011"):
        assert grammar("olympica").read(line).phrase.verb != "WITHDRAW"


def rungs(club):
    return " ".join(name for name, rank in club.table("player", "rank") if rank)


def challenge(club, name, typed):
    assert club.send(club[name], f"CHALLENGE cup {typed}").result == "ran"
    (game,) = club.new_games()
    return game


def test_a_ladder_moves_winners_up_and_a_rollback_moves_them_back(club):
    assert not club.start("ann bob cat dan eve", "format=ladder")
    assert "CHALLENGE cup bob" in club["eve"].last
    game = challenge(club, "eve", "Bob")
    check_refusals(
        club,
        [
            ("eve", "CHALLENGE cup dan", "Finish it first"),
            ("dan", "CHALLENGE cup bob", "playing another", "ann or cat"),
            ("ann", "CHALLENGE cup cat", "goes up", "at the top"),
            ("cat", "CHALLENGE cup zed", "no player"),
            ("cat", "CHALLENGE cup", "and then a player"),
            ("fay", "CHALLENGE cup dan", "JOIN cup"),
        ],
    )
    club.decide(challenge(club, "dan", "rung 1"), None)
    club.decide(game, "eve")
    assert rungs(club) == "ann eve bob cat dan"
    assert "You are on rung 4" in club["cat"].last
    check_refusals(club, [("dan", "CHALLENGE cup ann", "3 rungs at most", "eve, bob or cat")])
    club.roll_back(game)
    assert rungs(club) == "ann bob cat dan eve"
    assert "You are on rung 3" in club["cat"].last
    club.decide(game, "bob")
    assert rungs(club) == "ann bob cat dan eve"


def test_a_ladder_takes_players_until_it_is_ended(club):
    club.start("ann bob", "format=ladder")
    club.send(club["ann"], "WITHDRAW cup")
    club.send(club["bob"], "NAME Bob, then STOP")
    club.send(club["ann"], "JOIN cup")
    assert "CHALLENGE cup rung 1" in club["ann"].last
    assert club.send(club["ann"], "CHALLENGE cup bob@example.org").result == "ran"
    club.send(club["bob"], "RESIGN cup-1-1")
    club.admin("END cup")
    assert "ann wins" in club["bob"].last
    check_refusals(club, [("bob", "CHALLENGE cup ann", "no challenges now")])
