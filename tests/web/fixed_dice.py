"""The `pbem` command with one seed for every game, so that a test always plays the same game."""

from types import SimpleNamespace

from pbem.cli.app import app
from pbem.engine import dice

ONE_SEED = SimpleNamespace(token_hex=lambda length: "5e" * length)

if __name__ == "__main__":
    dice.secrets = ONE_SEED
    app()
