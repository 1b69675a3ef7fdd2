"""A real Caddy with the sample Caddyfile, on loopback and with a certificate of the test's own."""

import subprocess
from contextlib import contextmanager
from pathlib import Path

from tests.servers.programs import HOST, is_listening, needs, wait_for

_SAMPLE = Path(__file__).parents[2] / "deploy/Caddyfile"


@contextmanager
def caddy(folder, certificate, port, board_port):
    """Gives the path of its log."""
    changes = {
        "\n{\n": "\n{\nadmin off\nauto_https off\n",
        "play.example.org {": (
            f"https://{HOST}:{port} {{\nbind {HOST}\ntls {certificate.file} {certificate.key}"
        ),
        ":8080": f":{board_port}",
    }
    text = _SAMPLE.read_text()
    for old, new in changes.items():
        assert text.count(old) == 1
        text = text.replace(old, new)
    (folder / "Caddyfile").write_text(text)
    log = folder / "caddy.log"
    command = [needs("caddy"), "run", "--config", "Caddyfile"]
    with (
        log.open("w") as output,
        subprocess.Popen(command, cwd=folder, env={"HOME": folder}, stderr=output) as process,
    ):
        try:
            wait_for(lambda: is_listening(port))
            yield log
        finally:
            process.kill()
