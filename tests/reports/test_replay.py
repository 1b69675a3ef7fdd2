import base64
import gzip
import io
import json
import re

import pytest
from PIL import Image

from pbem.reports import replay
from pbem.reports.replay import GIF_FRAMES, Frame, render_gif, render_page
from tests.reports.samples import scene_at

BLUE = 0x20, 0x50, 0xC0


def test_a_long_games_gif_keeps_the_first_and_last_frames_and_rests_on_the_last():
    frames = [Frame(f"Turn {turn}", scene_at(50 + turn)) for turn in range(300)]
    gif = Image.open(io.BytesIO(render_gif(frames)))
    assert gif.n_frames == GIF_FRAMES
    pause, middle = gif.info["duration"], gif.height - 150
    assert gif.convert("RGB").getpixel((35, middle)) == BLUE
    gif.seek(GIF_FRAMES - 1)
    assert gif.convert("RGB").getpixel((35, middle)) != BLUE
    assert gif.convert("RGB").getpixel((334, middle)) == BLUE
    assert gif.info["duration"] > pause


def test_a_gif_gives_up_frames_to_stay_within_its_budget(monkeypatch):
    frames = [Frame(f"Turn {turn}", scene_at(50 + 30 * turn)) for turn in range(10)]
    budget = len(render_gif(frames)) * 2 // 3
    monkeypatch.setattr(replay, "GIF_BYTES", budget)
    gif = render_gif(frames)
    assert len(gif) <= budget
    assert 2 < Image.open(io.BytesIO(gif)).n_frames < 10


def test_a_thinned_page_loses_no_line():
    frames = [Frame("Turn", scene_at(50), (f"Event {turn}.",)) for turn in range(300)]
    page = render_page("A game", {"All": frames})
    packed = re.search(r'<script id="game".*?>(.*?)<', page, re.S)[1]
    words = json.loads(gzip.decompress(base64.b64decode(packed)))["words"]
    assert all(f"Event {turn}." in words for turn in range(300))


@pytest.mark.parametrize("lengths", [(), (0,), (1, 2)])
def test_tracks_must_match(lengths):
    tracks = {str(length): [Frame("Turn", scene_at(50))] * length for length in lengths}
    with pytest.raises(ValueError, match="one length"):
        render_page("A game", tracks)
