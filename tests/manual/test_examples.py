"""The manual's examples are run, so that none can go stale."""

import hmac
import re
import shlex
from functools import cache
from pathlib import Path

import pytest

from pbem.engine import dice
from pbem.engine.registry import find_game, game_ids
from pbem.games.olympica.board import CALDERA
from pbem.service.commands.help import COMMANDS
from pbem.service.inbound.mail_worker import grammar
from tests.cli.terminal import pbem
from tests.games.olympica.test_everyday_orders import orders_of
from tests.manual.pages import (
    DOCS,
    PAGES,
    ROOT,
    MailStep,
    PictureStep,
    ShellStep,
    blocks_of,
    name_of,
    steps_of,
)
from tests.service.conftest import _pictures_on_request, office, open_office
from tests.service.office import Person
from tests.web.fixed_dice import ONE_SEED

__all__ = ["_pictures_on_request", "office", "open_office"]

ONLY_OPTIONS_CHECKED = ("serve", "doctor", "demo", "move", "contraband")
"""These need a server or an installed package, and have tests of their own."""
FRAGMENTS = ("AT ", "NEAREST ", "REST ", "VIA ", "VS ")
MOST_WORDS_FOR_A_PLAYER = 900


def start_a_game(office):
    """The game that the moderator's examples are about."""
    office.un.confirm(f"NEW love-bytes NAMED red-dust VS {office.web.address}")
    office.web.reply("JOIN")
    for _ in range(3):
        office.play_one_mail()


def save_mails_of_a_game(office):
    start_a_game(office)
    Path("earlier.eml").write_bytes(office.un.last.raw)
    Path("reply.eml").write_bytes(office.un.last.raw)
    office.un.confirm("RESIGN red-dust")
    Path("last.eml").write_bytes(office.un.last.raw)


def arguments_of(line):
    """A command line's words, with files in the test's own folder and the least work."""
    line = line.replace("$(date +%F)", "2027-01-05").replace("/backups/", "")
    line = re.sub(r"--games \d+", "--games 1", line).partition(" > ")[0]
    words = shlex.split(line, comments=True)[1:]
    return [str(min(ROOT.glob(word))) if "*" in word else word for word in words]


def run_shell_line(line, data):
    for module in re.findall(r"python (?:-m )?benchmarks[./](\w+)", line):
        assert (ROOT / "benchmarks" / f"{module}.py").is_file()
    for target in re.findall(r"^make ([\w-]+)", line):
        assert f"\n{target}:" in (ROOT / "Makefile").read_text()
    if not line.startswith("pbem "):
        return
    words = arguments_of(line)
    usage = pbem(words[0], "--help")
    assert [word for word in words if word.startswith("--") and word not in usage] == []
    if not set(words) & set(ONLY_OPTIONS_CHECKED):
        folder = data.with_name("practice") if words[0] == "play" else data
        assert pbem(*words, *(["--data", folder] if "--data" in usage else []))


@pytest.mark.parametrize("page", list(filter(steps_of, PAGES)), ids=name_of)
def test_a_page_can_be_followed_from_top_to_bottom(page, office, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(dice, "secrets", ONE_SEED)
    steps = steps_of(page)
    if re.search(r"(?i)admin \w+ red-dust|pbem backup /", str(steps)):
        start_a_game(office)
        Path("crater.toml").write_text(CALDERA)
    if ".eml" in str(steps):
        save_mails_of_a_game(office)
    person = cache(lambda name: Person(office, f"{name}@example.org"))
    for step in steps:
        match step:
            case MailStep():
                step.send(person(step.sender))
            case ShellStep():
                run_shell_line(step.line, office.settings.data)
            case PictureStep():
                assert step.file.stat().st_size < 120_000


def test_the_maps_page_has_a_map_that_loads():
    (sample,) = blocks_of("maps.md", "toml")
    find_game("olympica").check_map(sample)


def test_the_sample_case_passes(tmp_path):
    (case,) = blocks_of("adding-a-game.md", "text")
    (tmp_path / "sample.cases").write_text(case)
    assert "1 passed, 0 failed" in pbem("cases", tmp_path / "sample.cases")


def test_the_dice_page_computes_a_roll():
    (code,) = blocks_of("dice.md", "python")
    for seed in "abcdef":
        assert eval(code, {"hmac": hmac, "seed": seed}) == dice.face(seed, "12", 6)


def quoted_orders(text):
    """Code spans that are whole orders, rather than a syntax such as `MOVE unit hex`."""
    spans = re.findall(r"`([A-Z]{2,} [^`\n]+)`", text)
    whole = [span for span in spans if not span.startswith(FRAGMENTS)]
    return [span for span in whole if not re.search(r"[\[|…]|(?<![=\w@.-])[a-z]{2}", span)]


@pytest.mark.parametrize("kind", game_ids())
def test_the_orders_on_a_rules_page_can_be_read(kind):
    game = find_game(kind)
    orders = [order for page in game.pages for order in quoted_orders(page.read_text())]
    assert len(orders) > 5
    assert [order for order in orders if not grammar(kind).read(order).phrase] == []


@pytest.mark.parametrize("page", ["playing.md", "mail.md", "moderating.md", "tournaments.md"])
def test_the_commands_in_the_guides_can_be_read(page):
    quoted = quoted_orders((DOCS / page).read_text())
    lines = {line for span in quoted for line in span.split("; ")}
    names = {line for line in lines if any(kind.syntax.startswith(line) for kind in COMMANDS)}
    assert lines
    assert [line for line in lines - names if not grammar("olympica").read(line).phrase] == []


def test_everyday_words_mean_what_the_manual_says():
    table = (DOCS / "mail.md").read_text().partition("| Which means |")[2].partition("\n\n")[0]
    rows = re.findall(r"\| `(.+)` \| `(.+)` \|", table)
    assert len(rows) > 15
    for typed, meant in rows:
        assert orders_of("un", typed.split("`<br>`")) == orders_of("un", [meant]), typed


def test_the_code_that_is_quoted_from_the_example_game_is_in_it():
    page = (DOCS / "adding-a-game.md").read_text()
    files = (ROOT / "examples" / "contraband").rglob("*.*")
    source = "".join(file.read_text() for file in files if file.suffix in (".py", ".toml", ".html"))
    blocks = re.findall(r"```(?:toml|jinja|python(?=\n@dataclass))\n(.*?)```", page, re.S)
    assert len(blocks) == 3
    assert [line for block in blocks for line in block.splitlines() if line not in source] == []


def headings_of(page):
    """The anchors that GitHub gives a page's headings."""
    titles = re.findall(r"(?m)^#+ (.*)", page.read_text())
    return {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles}


def links_of(page):
    found = re.findall(r'(?:\]\(|src=")(?!https?:)([^)#"]*)#?([^)"]*)', page.read_text())
    return [((page.parent / file).resolve() if file else page, anchor) for file, anchor in found]


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_every_link_leads_somewhere(page):
    for file, anchor in links_of(page):
        assert file.exists()
        assert not anchor or anchor in headings_of(file), file


def test_the_index_lists_every_page():
    index = DOCS / "README.md"
    assert set(DOCS.rglob("*.md")) - {file for file, _ in links_of(index)} == {index}


@pytest.mark.parametrize("page", ["playing.md", "board.md"])
def test_a_players_page_takes_five_minutes(page):
    assert len((DOCS / page).read_text().split()) <= MOST_WORDS_FOR_A_PLAYER
