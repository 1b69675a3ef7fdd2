"""Adds what a club and the board need: tournaments, the roster, health and sign-ins."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    _add_health()


def _add_health() -> None:
    for name in ("served_at", "ticked_at", "read_failing_since", "mailbox_tidied_at"):
        op.add_column("office", sa.Column(name, sa.DateTime(timezone=True), nullable=True))
    for name in ("read_fault", "send_fault", "closed", "move_key"):
        op.add_column("office", sa.Column(name, sa.String(), nullable=False, server_default=""))
    for name in ("is_serving", "read_alert_sent"):
        column = sa.Column(name, sa.Boolean(), nullable=False, server_default=sa.false())
        op.add_column("office", column)
    op.execute("UPDATE office SET served_at = alive_at")
    op.add_column("player", sa.Column("known_as", sa.JSON(), nullable=False, server_default="[]"))
