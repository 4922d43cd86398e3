"""Players' reports, and the audit trail."""

import sqlalchemy as sa
from alembic import op

from cardhall.server.archive.sql.types import Id, Json, Time

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.create_table(
        "reports",
        sa.Column("id", Id, primary_key=True),
        sa.Column("time", Time, nullable=False),
        sa.Column("reporter_id", Id, nullable=False),
        sa.Column("player_id", Id, nullable=False),
        sa.Column("player_name", sa.Text(), nullable=False),
        sa.Column("cause", sa.Text(), nullable=False),
        sa.Column("comment", sa.Text(), nullable=False),
        sa.Column("table_id", Id),
        sa.Column("line_id", Id),
        sa.Column("lines", Json, nullable=False),
        sa.Column("status", Id, nullable=False),
        sa.Column("note", sa.Text()),
        sa.Column("resolved_by", sa.Text()),
        sa.Column("resolve_time", Time),
    )
    op.create_index("reports_by_time", "reports", ["time", "id"])
    op.create_index("reports_by_status", "reports", ["status", "time", "id"])
    op.create_index("reports_by_player", "reports", ["player_id", "time", "id"])
    op.create_index("reports_by_reporter", "reports", ["reporter_id"])
    op.create_table(
        "audit_entries",
        sa.Column("id", Id, primary_key=True),
        sa.Column("time", Time, nullable=False),
        sa.Column("key_name", Id, nullable=False),
        sa.Column("address", sa.Text(), nullable=False),
        sa.Column("request_id", sa.Text(), nullable=False),
        sa.Column("method", Id, nullable=False),
        sa.Column("player_id", Id),
        sa.Column("table_id", Id),
        sa.Column("tournament_id", Id),
        sa.Column("details", Json, nullable=False),
        sa.Column("in_doubt", sa.Boolean(), nullable=False),
    )
    op.create_index("audit_entries_by_time", "audit_entries", ["time", "id"])
    op.create_index("audit_entries_by_key", "audit_entries", ["key_name", "time", "id"])
    op.create_index("audit_entries_by_method", "audit_entries", ["method", "time", "id"])
    for name in ("player", "table"):
        given = sa.text(f"{name}_id IS NOT NULL")
        op.create_index(
            f"audit_entries_by_{name}",
            "audit_entries",
            [f"{name}_id", "time", "id"],
            postgresql_where=given,
            sqlite_where=given,
        )
