"""A look back at a game shows a seat what it knew at the time."""

import base64
import gzip
import json
import re

PLACED = "The Web places"


def test_history_leaves_out_what_only_the_other_seat_was_told(office):
    office.to_un_turn()
    assert PLACED in office.web.reply("HISTORY")
    assert PLACED not in office.un.reply("HISTORY")


def test_a_seats_track_of_the_replay_has_its_own_view_and_news(office):
    office.to_un_turn()
    last = office.un.reply("YES", office.un.reply("RESIGN red-dust"))
    (page,) = (part for part in last.message.walk() if part.get_filename() == "red-dust.html")
    packed = re.search(r"H4sI[\w+/=\s]+", page.get_content())[0]
    replay = json.loads(gzip.decompress(base64.b64decode(packed)))
    everything, web, un = (track[0] for track in replay["tracks"])

    def told(frame):
        runs = (run.partition("+") for run in frame[2].split())
        spans = (replay["words"][int(first) :][: int(more or 0) + 1] for first, _, more in runs)
        return " ".join(word for span in spans for word in span)

    assert [PLACED in told(frame) for frame in (everything, web, un)] == [True, True, False]
    assert un[1] != everything[1]
