"""Starting and ending games in the words that people use, and the limits on a mail's commands."""

import pytest

from pbem.engine.orders import Refused
from pbem.service.commands.help import COMMANDS
from pbem.service.commands.opponents import LONGEST_MESSAGE
from pbem.service.delivery import size
from pbem.service.inbound.mail_worker import grammar
from pbem.service.inbound.screening import MOST_COMMANDS
from pbem.service.ops.console import run_admin
from pbem.store.tables import GameRecord, Player, Rating


def ratings(office):
    names = {player.id: player.called for player in office.rows(Player)}
    return {names[rating.player_id]: rating.points for rating in office.rows(Rating)}


@pytest.mark.parametrize(
    ("line", "kind", "options"),
    [
        ("NEW olympica advanced", "olympica", {"scenario": "advanced"}),
        ("NEW spread the love VS BOT", "infected", {}),
        ("NEW robot building factory vs bot", "robot-factory", {}),
        ("New game of Love Bytes with the bot, please", "love-bytes", {}),
        ("NEW Victims of the Webmind called first as the UN", "olympica", {}),
        (
            "new Spread the Love, chips, forfeit",
            "infected",
            {"scenario": "chips", "on_timeout": "forfeit"},
        ),
    ],
)
def test_a_title_names_a_game_and_a_bare_value_sets_its_option(office, line, kind, options):
    assert office.un.confirm(line).result == "ran"
    assert [(record.kind, record.options) for record in office.rows(GameRecord)] == [
        (kind, options)
    ]


@pytest.mark.parametrize(
    "line", ["NEW olympica advanced short", "NEW olympica intro scenario=short", "NEW olympica big"]
)
def test_an_unclear_new_is_refused_with_a_real_example(office, line):
    answer = office.un.send(line)
    assert answer.result == "refused"
    assert "NEW olympica VS BOT" in answer


def test_rules_and_help_take_a_title(office):
    assert "The rules of Spread the Love" in office.other.send("RULES spread the love")
    assert "Options for NEW robot-factory" in office.other.send("HELP Robot Building Factory")


def test_no_usage_has_a_placeholder():
    assert not [kind for kind in COMMANDS if "{" in grammar("").usage(kind.verb)]


def test_hints_name_the_players_own_game(office):
    office.start(name="blue-sky")
    for line in ("RESIGN", "HELP RESIGN", "GAME"):
        answer = office.web.reply(line)
        assert f"{line.split()[-1]} blue-sky" in answer
        assert "red-dust" not in answer


def test_a_draw_that_only_a_resigner_had_not_offered_is_a_loss_for_them(office):
    office.un.confirm("NEW xj7128 NAMED red-dust VS web@example.org VS other@example.org")
    office.web.reply("JOIN")
    office.other.reply("JOIN")
    office.un.reply("DRAW")
    office.web.reply("DRAW")
    assert office.record().status == "playing"
    office.other.reply("YES", office.other.reply("RESIGN red-dust"))
    assert office.record().result == "draw"
    assert ratings(office) == {"un": 1508, "web": 1508, "other": 1484}


@pytest.mark.parametrize(
    ("result", "winners", "is_rated"),
    [
        ("WINNER web", ["web"], True),
        ("winner: UN@example.org because web forfeits", ["un"], True),
        ("un", ["un"], True),
        ("un major", ["un"], True),
        ("web wins by forfeit", ["web"], True),
        ("draw", [], True),
        ("abandoned", [], False),
        ("no result, un was ill", [], False),
    ],
)
def test_admin_end_says_who_won_and_whether_it_was_rated(office, result, winners, is_rated):
    office.start()
    report = run_admin(office.judge, ["end", "red-dust", result])
    receipt = " ".join(block.text for block in report.lead)
    assert office.record().winners == winners
    assert bool(ratings(office)) == is_rated
    assert ("not rated" in receipt) != is_rated
    assert all(f"{seat} (the " in receipt for seat in winners)


def test_admin_end_asks_about_text_that_could_mean_the_opposite(office):
    office.start()
    for result in ("web forfeits", "un loses", "un resigned", "not un", "draw refused", "Ann won"):
        with pytest.raises(Refused, match="WINNER un"):
            run_admin(office.judge, ["end", "red-dust", result])
    assert office.mod.confirm("ADMIN END red-dust WINNER other@example.org").result == "refused"
    assert office.record().status == "playing"


@pytest.mark.parametrize("line", ["RULES olympica", "HELP", "HISTORY", "LIST", "RATINGS"])
def test_a_repeated_query_is_answered_once(office, line):
    report = office.start()
    once = office.web.reply(line, report)
    many = office.web.reply(f"{line}\n{line.lower()}; {line}\n" * 100, report)
    assert many.result == "ran"
    assert many.text == once.text


def test_a_mail_has_only_so_many_commands(office):
    report = office.start()
    names = [f"NAME Player {number}" for number in range(MOST_COMMANDS + 1)]
    assert office.web.reply("\n".join([*names, "PLACE G 1312"]), report).result == "refused"
    assert not office.orders_run()
    assert office.web.reply("\n".join(names[1:]), report).result == "ran"


def test_a_long_reply_is_cut_to_the_largest_size_and_says_so(office, monkeypatch):
    monkeypatch.setattr(size, "MOST_TEXT_BYTES", 30_000)
    answer = office.other.send("RULES olympica\nRULES infected\nRULES love-bytes")
    assert 25_000 < len(answer.text.encode()) <= 30_000
    assert "lines are left out" in answer.flat[:600]
    assert answer.token


@pytest.mark.pictures
def test_attachments_past_the_largest_size_are_named_and_left_out(office, monkeypatch):
    monkeypatch.setattr(size, "MOST_FILE_BYTES", 1000)
    office.start()
    last = office.web.reply("YES", office.web.reply("RESIGN red-dust"))
    assert not list(last.message.iter_attachments())
    assert ".gif" in last.flat[:300]


def test_a_message_has_only_so_many_characters(office):
    report = office.start()
    office.un.unread()
    text = "The weather has been fine here, and I hope that you are all well.\n" * 1500
    answer = office.web.reply(f"PRESS\n{text}ENDPRESS", report)
    assert answer.result == "refused"
    assert f"{LONGEST_MESSAGE:,} characters" in answer
    assert not office.un.unread()


@pytest.mark.parametrize(
    ("topic", "wanted"),
    [
        ("tournaments", "CHALLENGE name player"),
        ("my account", "SET TIMEZONE zone"),
        ("the board", "no web board"),
        ("dice", "pbem verify"),
    ],
)
def test_help_explains_the_parts_of_the_judge(office, topic, wanted):
    helped = office.other.send(f"HELP {topic}")
    assert wanted in helped
    assert "There is no help" not in helped


def test_help_links_to_the_board_where_it_is_served(open_office):
    office = open_office(web_url="https://play.example.org")
    assert "https://play.example.org" in office.other.send("HELP board")


def test_commands_take_the_usual_other_wordings(office):
    office.to_un_turn()
    for typed, answer in {
        "RULES Victims of the Webmind": "The rules of Olympica",
        "SET TIMEZONE UTC+2": "Your time zone is UTC+2,",
        "AWAY FOR 2 weeks": "away until Mon 18 Jan 23:59",
        "EXTEND by a week": "extend the deadline by 7 days",
        "SET FORMAT to plain text": "now plain text",
    }.items():
        assert answer in office.un.reply(typed)
    assert office.un.reply("Away for the weekend, sorry\nMOVE H1 0221").result == "ran"
    assert office.mod.confirm("ADMIN REPLACE red-dust web with the bot").result == "ran"


def test_prose_that_asks_for_a_command_is_offered_it_and_runs_nothing(office):
    office.to_un_turn()
    answer = office.un.reply("I think I give up. Or would you take a draw?")
    assert (answer.result, office.record().status) == ("nothing", "playing")
    assert "RESIGN red-dust # give up" in answer
    assert "DRAW # offer a draw" in answer
    assert "EXTEND 2d" not in answer
