"""SIGKILL `pbem serve` at random moments during a stream of games, and check that nothing is lost.

From the project's folder: python -m benchmarks.kills [KILLS]
"""

import sys
import time

from tests.faults.serving import Serve
from tests.faults.stream import Stream
from tests.servers.certificate import Certificate
from tests.servers.programs import open_folder
from tests.servers.smtp_sink import SmtpSink

LONGEST_LIFE = 3.0
GAMES = ["love-bytes max_actions=20", "love-bytes max_actions=40", "olympica scenario=intro"]


def main(kills: int) -> None:
    with open_folder("kills") as folder:
        sink = SmtpSink(Certificate(folder))
        sink.start()
        stream = Stream(folder, sink, GAMES * (1 + kills // 16))
        server, began = Serve(folder / "log", **stream.settings), time.monotonic()
        try:
            stream.play_under_fire(server, kills, LONGEST_LIFE)
        finally:
            server.kill()
            sink.stop()
        print(f"kills: {kills}, in {time.monotonic() - began:.0f} s")
        for name, figure in stream.check().items():
            print(f"{name}: {figure}")
        print("Every mail acted once, with the same dice, and every report was sent.")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 200)
