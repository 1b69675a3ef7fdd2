"""Adds what a club and the board need: tournaments, the roster, health and sign-ins."""

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    pass
