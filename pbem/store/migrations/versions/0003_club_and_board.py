"""Adds what a club and the board need: tournaments, the roster, health and sign-ins."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    _add_moderating()
    _add_health()
    _add_tournaments()
    _add_board()


def _add_health() -> None:
    for name in ("served_at", "ticked_at", "read_failing_since", "mailbox_tidied_at"):
        op.add_column("office", sa.Column(name, sa.DateTime(timezone=True), nullable=True))
    for name in ("read_fault", "send_fault", "closed", "move_key"):
        op.add_column("office", sa.Column(name, sa.String(), nullable=False, server_default=""))
    for name in ("is_serving", "read_alert_sent"):
        op.add_column(
            "office", sa.Column(name, sa.Boolean(), nullable=False, server_default=sa.false())
        )
    op.execute("UPDATE office SET served_at = alive_at")
    for name in ("known_as", "earlier_addresses"):
        op.add_column("player", sa.Column(name, sa.JSON(), nullable=False, server_default="[]"))


def _add_moderating() -> None:
    """The roster, messages, and what the moderator's list and digest show."""
    for table, flag in (("player", "member"), ("game", "disputed"), ("seat", "may_decline")):
        op.add_column(
            table, sa.Column(flag, sa.Boolean(), nullable=False, server_default=sa.false())
        )
    for count in ("turns_on_time", "turns_late"):
        op.add_column("player", sa.Column(count, sa.Integer(), nullable=False, server_default="0"))
    for table, time in (("office", "digest_at"), ("game", "finished_at"), ("seat", "timed_out_at")):
        op.add_column(table, sa.Column(time, sa.DateTime(timezone=True), nullable=True))
    op.add_column("game", sa.Column("barred", sa.JSON(), nullable=False, server_default="[]"))
    op.execute(
        "UPDATE game SET finished_at = (SELECT max(entry.at) FROM entry WHERE game_id = game.id) "
        "WHERE status = 'over'"
    )
    op.create_table(
        "domain",
        sa.Column("name", sa.String(), primary_key=True),
        sa.Column("member", sa.Boolean(), nullable=False),
        sa.Column("banned", sa.Boolean(), nullable=False),
    )
    op.create_table(
        "message",
        sa.Column("id", sa.Integer(), primary_key=True),
        sa.Column("game_id", sa.Integer(), sa.ForeignKey("game.id"), nullable=False, index=True),
        sa.Column("at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("after_entry", sa.Integer(), nullable=False),
        sa.Column("player_id", sa.Integer(), sa.ForeignKey("player.id"), index=True),
        sa.Column("author", sa.String(), nullable=False),
        sa.Column("text", sa.String(), nullable=False),
        sa.Column("is_dispute", sa.Boolean(), nullable=False),
    )


def _add_tournaments() -> None:
    def owner() -> sa.Column[int]:
        key = sa.ForeignKey("tournament.id")
        return sa.Column("tournament_id", sa.Integer(), key, nullable=False, index=True)

    op.create_table(
        "tournament",
        sa.Column("id", sa.Integer(), primary_key=True),
        sa.Column("name", sa.String(), nullable=False, unique=True),
        sa.Column("kind", sa.String(), nullable=False),
        sa.Column("format", sa.String(), nullable=False),
        sa.Column("options", sa.JSON(), nullable=False),
        sa.Column("seats", sa.JSON(), nullable=False),
        sa.Column("both_sides", sa.Boolean(), nullable=False),
        sa.Column("public", sa.Boolean(), nullable=False),
        sa.Column("status", sa.String(), nullable=False),
        sa.Column("round", sa.Integer(), nullable=False),
        sa.Column("rounds", sa.Integer(), nullable=False),
        sa.Column("is_due", sa.Boolean(), nullable=False, index=True),
        sa.Column("fault", sa.String(), nullable=False),
        sa.Column("was_reopened", sa.Boolean(), nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
    )
    op.create_table(
        "entrant",
        sa.Column("id", sa.Integer(), primary_key=True),
        owner(),
        sa.Column("player_id", sa.Integer(), sa.ForeignKey("player.id"), index=True),
        sa.Column("state", sa.String(), nullable=False),
        sa.Column("takes_part", sa.Boolean(), nullable=False),
        sa.Column("is_owed_mail", sa.Boolean(), nullable=False),
    )
    op.create_table(
        "pairing",
        sa.Column("id", sa.Integer(), primary_key=True),
        owner(),
        sa.Column("round", sa.Integer(), nullable=False),
        sa.Column("first_id", sa.Integer(), sa.ForeignKey("entrant.id"), nullable=False),
        sa.Column("second_id", sa.Integer(), sa.ForeignKey("entrant.id")),
        sa.Column("game_id", sa.Integer(), sa.ForeignKey("game.id"), index=True),
        sa.Column("absent", sa.JSON(), nullable=False),
    )


def _add_board() -> None:
    def owner() -> sa.Column[int]:
        key = sa.ForeignKey("player.id")
        return sa.Column("player_id", sa.Integer(), key, nullable=False, index=True)

    op.add_column("inbox", sa.Column("board_version", sa.String(), nullable=True))
    op.add_column("seat", sa.Column("present_until", sa.DateTime(timezone=True), nullable=True))
    for name in ("answers", "link", "shown"):
        op.add_column("outbox", sa.Column(name, sa.String(), nullable=False, server_default=""))
    op.create_index("ix_outbox_link", "outbox", ["link"])
    op.create_table(
        "signincode",
        sa.Column("ticket", sa.String(), primary_key=True),
        owner(),
        sa.Column("code", sa.String(), nullable=False),
        sa.Column("tries", sa.Integer(), nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
    )
    op.create_table(
        "signin",
        sa.Column("cookie", sa.String(), primary_key=True),
        owner(),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
    )
