"""The first tables. A new archive gets the latest schema at once, so only a test runs this."""

import sqlalchemy as sa
from alembic import op

from cardhall.server.archive.sql.types import Id, Json, Time

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "cardhall_listings",
        sa.Column("match_id", Id, autoincrement=False, nullable=False),
        sa.Column("owner", Id, autoincrement=False, nullable=False),
        sa.Column("sort_key", sa.BigInteger(), nullable=False),
        sa.PrimaryKeyConstraint("match_id", "owner"),
        sqlite_with_rowid=False,
    )
    op.create_index(
        "cardhall_listings_by_owner", "cardhall_listings", ["owner", "sort_key", "match_id"], unique=False
    )
    op.create_table(
        "cardhall_match_logs",
        sa.Column("match_id", Id, autoincrement=False, nullable=False),
        sa.Column("version", sa.Text(), nullable=False),
        sa.Column("code", Id, nullable=True),
        sa.Column("end_time", Time, nullable=False),
        sa.Column("summary", sa.LargeBinary(), nullable=False),
        sa.Column("entry_ids", sa.LargeBinary(), nullable=False),
        sa.Column("entries", sa.LargeBinary(), nullable=False),
        sa.Column("sheet", sa.LargeBinary(), nullable=False),
        sa.Column("snapshots", sa.LargeBinary(), nullable=False),
        sa.PrimaryKeyConstraint("match_id"),
    )
    op.create_index(
        "cardhall_match_logs_by_code",
        "cardhall_match_logs",
        ["code"],
        unique=False,
        postgresql_where=sa.text("code IS NOT NULL"),
        sqlite_where=sa.text("code IS NOT NULL"),
    )
    op.create_table(
        "cardhall_turns",
        sa.Column("id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("turn", sa.BigInteger(), nullable=False),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_table(
        "chat_lines",
        sa.Column("match_id", Id, autoincrement=False, nullable=False),
        sa.Column("id", Id, autoincrement=False, nullable=False),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("player_id", Id, nullable=False),
        sa.Column("seat", sa.Integer(), nullable=True),
        sa.Column("text", sa.Text(), nullable=False),
        sa.Column("phrase_key", sa.Text(), nullable=True),
        sa.Column("time", Time, nullable=False),
        sa.PrimaryKeyConstraint("match_id", "id"),
    )
    op.create_index("chat_lines_by_player", "chat_lines", ["player_id"], unique=False)
    op.create_table(
        "deal_scores",
        sa.Column("match_id", Id, autoincrement=False, nullable=False),
        sa.Column("deal", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("seat", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("points", sa.BigInteger(), nullable=False),
        sa.PrimaryKeyConstraint("match_id", "deal", "seat"),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "matches",
        sa.Column("id", Id, autoincrement=False, nullable=False),
        sa.Column("game", Id, nullable=False),
        sa.Column("options", Json, nullable=False),
        sa.Column("rated", sa.Boolean(), nullable=False),
        sa.Column("quick_match", sa.Boolean(), nullable=False),
        sa.Column("visibility", sa.Text(), nullable=False),
        sa.Column("creator_id", Id, nullable=True),
        sa.Column("tournament_id", Id, nullable=True),
        sa.Column("labels", Json, nullable=False),
        sa.Column("metadata", Json, nullable=False),
        sa.Column("create_time", Time, nullable=False),
        sa.Column("start_time", Time, nullable=True),
        sa.Column("end_time", Time, nullable=False),
        sa.Column("end_reason", sa.Text(), nullable=False),
        sa.Column("deals", sa.Integer(), nullable=False),
        sa.Column("moves", sa.Integer(), nullable=False),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_index("matches_by_end", "matches", ["end_time"], unique=False)
    op.create_index(
        "matches_by_tournament",
        "matches",
        ["tournament_id"],
        unique=False,
        postgresql_where=sa.text("tournament_id IS NOT NULL"),
        sqlite_where=sa.text("tournament_id IS NOT NULL"),
    )
    op.create_table(
        "players",
        sa.Column("id", Id, autoincrement=False, nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("search_name", Id, nullable=False),
        sa.Column("user_id", Id, nullable=True),
        sa.Column("create_time", Time, nullable=True),
        sa.Column("banned", sa.Boolean(), nullable=False),
        sa.Column("silenced", sa.Boolean(), nullable=False),
        sa.Column("deleted", sa.Boolean(), nullable=False),
        sa.Column("check_time", Time, nullable=True),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_index(
        "players_by_check",
        "players",
        ["check_time"],
        unique=False,
        postgresql_where=sa.text("check_time IS NOT NULL"),
        sqlite_where=sa.text("check_time IS NOT NULL"),
    )
    op.create_index("players_by_name", "players", ["search_name", "id"], unique=False)
    op.create_index(
        "players_by_user",
        "players",
        ["user_id"],
        unique=False,
        postgresql_where=sa.text("user_id IS NOT NULL"),
        sqlite_where=sa.text("user_id IS NOT NULL"),
    )
    op.create_table(
        "rating_changes",
        sa.Column("player_id", Id, autoincrement=False, nullable=False),
        sa.Column("game", Id, autoincrement=False, nullable=False),
        sa.Column("number", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("match_id", Id, nullable=False),
        sa.Column("time", Time, nullable=False),
        sa.Column("place", sa.Integer(), nullable=False),
        sa.Column("rating_before", sa.Integer(), nullable=False),
        sa.Column("rating_after", sa.Integer(), nullable=False),
        sa.PrimaryKeyConstraint("player_id", "game", "number"),
        sqlite_with_rowid=False,
    )
    op.create_index("rating_changes_by_time", "rating_changes", ["game", "time"], unique=False)
    op.create_table(
        "ratings",
        sa.Column("player_id", Id, autoincrement=False, nullable=False),
        sa.Column("game", Id, autoincrement=False, nullable=False),
        sa.Column("rating", sa.Integer(), nullable=False),
        sa.Column("mu", sa.Double(), nullable=False),
        sa.Column("sigma", sa.Double(), nullable=False),
        sa.Column("matches", sa.Integer(), nullable=False),
        sa.Column("wins", sa.Integer(), nullable=False),
        sa.Column("sort_key", sa.BigInteger(), nullable=True),
        sa.PrimaryKeyConstraint("player_id", "game"),
    )
    op.create_index(
        "ratings_by_rank",
        "ratings",
        ["game", "sort_key", "player_id"],
        unique=False,
        postgresql_where=sa.text("sort_key IS NOT NULL"),
        sqlite_where=sa.text("sort_key IS NOT NULL"),
    )
    op.create_table(
        "seats",
        sa.Column("match_id", Id, autoincrement=False, nullable=False),
        sa.Column("seat", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("player_id", Id, nullable=True),
        sa.Column("bot", sa.Text(), nullable=True),
        sa.Column("side", sa.Integer(), nullable=False),
        sa.Column("score", sa.BigInteger(), nullable=False),
        sa.Column("place", sa.Integer(), nullable=True),
        sa.Column("won", sa.Boolean(), nullable=False),
        sa.Column("game", Id, nullable=False),
        sa.Column("end_time", Time, nullable=False),
        sa.PrimaryKeyConstraint("match_id", "seat"),
        sqlite_with_rowid=False,
    )
    op.create_index(
        "seats_by_player",
        "seats",
        ["player_id", "end_time", "match_id"],
        unique=False,
        postgresql_where=sa.text("player_id IS NOT NULL"),
        sqlite_where=sa.text("player_id IS NOT NULL"),
    )
    op.create_index(
        "seats_by_player_and_game",
        "seats",
        ["player_id", "game", "end_time", "match_id"],
        unique=False,
        postgresql_where=sa.text("player_id IS NOT NULL"),
        sqlite_where=sa.text("player_id IS NOT NULL"),
    )
    op.create_table(
        "standings",
        sa.Column("tournament_id", Id, autoincrement=False, nullable=False),
        sa.Column("entrant", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("member", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("player_id", Id, nullable=True),
        sa.Column("bot", sa.Text(), nullable=True),
        sa.Column("place", sa.Integer(), nullable=False),
        sa.Column("points", sa.Double(), nullable=True),
        sa.Column("mean_score", sa.Double(), nullable=True),
        sa.PrimaryKeyConstraint("tournament_id", "entrant", "member"),
    )
    op.create_index(
        "standings_by_player",
        "standings",
        ["player_id"],
        unique=False,
        postgresql_where=sa.text("player_id IS NOT NULL"),
        sqlite_where=sa.text("player_id IS NOT NULL"),
    )
    op.create_table(
        "statistics",
        sa.Column("player_id", Id, autoincrement=False, nullable=False),
        sa.Column("game", Id, autoincrement=False, nullable=False),
        sa.Column("matches", sa.Integer(), nullable=False),
        sa.Column("wins", sa.Integer(), nullable=False),
        sa.Column("total_score", sa.BigInteger(), nullable=False),
        sa.Column("run", sa.Integer(), nullable=False),
        sa.Column("best_run", sa.Integer(), nullable=False),
        sa.Column("last_time", Time, nullable=False),
        sa.Column("outcomes", sa.LargeBinary(), nullable=False),
        sa.PrimaryKeyConstraint("player_id", "game"),
    )
    op.create_table(
        "tournaments",
        sa.Column("id", Id, autoincrement=False, nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("game", Id, nullable=False),
        sa.Column("format", sa.Text(), nullable=False),
        sa.Column("status", sa.Text(), nullable=False),
        sa.Column("organiser_id", Id, nullable=True),
        sa.Column("rounds", sa.Integer(), nullable=False),
        sa.Column("boards", sa.Integer(), nullable=False),
        sa.Column("create_time", Time, nullable=False),
        sa.Column("end_time", Time, nullable=False),
        sa.PrimaryKeyConstraint("id"),
    )
