"""Runs the `pbem` command: in this process for speed, or in one of its own."""

import os
import subprocess
import sys
from contextlib import contextmanager

from typer.testing import CliRunner

from pbem.cli.app import app
from tests.service.office import Mail

COMMAND = [sys.executable, "-m", "pbem.cli"]


def pbem(*words, typed=None, code=0):
    """All that it printed. A traceback, or another exit code, fails the test."""
    result = CliRunner().invoke(app, list(map(str, words)), typed, catch_exceptions=False)
    assert result.exit_code == code, result.output
    return result.output


def pbem_process(*words, typed=b"", cwd=None, **variables):
    done = subprocess.run(
        [*COMMAND, *map(str, words)],
        input=typed,
        cwd=cwd,
        env=os.environ | variables,
        capture_output=True,
        timeout=280,
    )
    assert (done.returncode, done.stderr.decode()) == (0, "")
    return done.stdout.decode()


@contextmanager
def serving(data, **settings):
    """A running `pbem serve`, which must then stop cleanly. Gives its first line."""
    variables = {f"PBEM_{name.upper()}": str(value) for name, value in settings.items()}
    command = [*COMMAND, "serve", "--data", data]
    with subprocess.Popen(command, env=os.environ | variables, stdout=subprocess.PIPE) as process:
        try:
            yield process.stdout.readline().decode()
        finally:
            process.terminate()
            process.communicate()
    assert process.returncode == 0


def files_for(data, address):
    return sorted((data / "mail" / address).glob("new/*"), key=lambda file: file.stat().st_mtime_ns)


def mails_for(data, address):
    return [Mail(file.read_bytes()) for file in files_for(data, address)]
