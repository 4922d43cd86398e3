"""The archive's tables. docs/archive.md describes the public ones. Any change needs a migration."""

from typing import Any

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Double,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
    text,
)

from cardhall.server.archive.sql.types import Id, Json, Time

metadata = MetaData()


def _key(name: str, kind: Any) -> Column[Any]:
    return Column(name, kind, primary_key=True, autoincrement=False)


def _needed(name: str, kind: Any) -> Column[Any]:
    return Column(name, kind, nullable=False)


def _index_without_nulls(name: str, *columns: str, of: str = "") -> Index:
    given = text(f"{of or columns[0]} IS NOT NULL")
    return Index(name, *columns, postgresql_where=given, sqlite_where=given)


matches = Table(
    "matches",
    metadata,
    _key("id", Id),
    _needed("game", Id),
    _needed("options", Json),
    _needed("rated", Boolean),
    _needed("quick_match", Boolean),
    _needed("visibility", Text),
    Column("creator_id", Id),
    Column("tournament_id", Id),
    _needed("labels", Json),
    _needed("metadata", Json),
    _needed("create_time", Time),
    Column("start_time", Time),
    _needed("end_time", Time),
    _needed("end_reason", Text),
    _needed("deals", Integer),
    _needed("moves", Integer),
    Index("matches_by_end", "end_time"),
    _index_without_nulls("matches_by_tournament", "tournament_id"),
)

seats = Table(
    "seats",
    metadata,
    _key("match_id", Id),
    _key("seat", Integer),
    Column("player_id", Id),
    Column("bot", Text),
    _needed("side", Integer),
    _needed("score", BigInteger),
    Column("place", Integer),
    _needed("won", Boolean),
    _needed("game", Id),
    _needed("end_time", Time),
    _index_without_nulls("seats_by_player", "player_id", "end_time", "match_id"),
    _index_without_nulls("seats_by_player_and_game", "player_id", "game", "end_time", "match_id"),
    sqlite_with_rowid=False,
)

deal_scores = Table(
    "deal_scores",
    metadata,
    _key("match_id", Id),
    _key("deal", Integer),
    _key("seat", Integer),
    _needed("points", BigInteger),
    sqlite_with_rowid=False,
)

chat_lines = Table(
    "chat_lines",
    metadata,
    _key("match_id", Id),
    _key("id", Id),
    _needed("number", Integer),
    _needed("player_id", Id),
    Column("seat", Integer),
    _needed("text", Text),
    Column("phrase_key", Text),
    _needed("time", Time),
    Index("chat_lines_by_player", "player_id"),
)

players = Table(
    "players",
    metadata,
    _key("id", Id),
    _needed("name", Text),
    _needed("search_name", Id),
    Column("user_id", Id),
    Column("create_time", Time),
    _needed("banned", Boolean),
    _needed("silenced", Boolean),
    _needed("deleted", Boolean),
    Column("check_time", Time),  # not public: when to see whether a guest has expired
    Index("players_by_name", "search_name", "id"),
    _index_without_nulls("players_by_user", "user_id"),
    _index_without_nulls("players_by_check", "check_time"),
)

statistics = Table(
    "statistics",
    metadata,
    _key("player_id", Id),
    _key("game", Id),
    _needed("matches", Integer),
    _needed("wins", Integer),
    _needed("total_score", BigInteger),
    _needed("run", Integer),
    _needed("best_run", Integer),
    _needed("last_time", Time),
    _needed("outcomes", LargeBinary),  # not public: a bit for each match, 1 for a win, oldest first
)

ratings = Table(
    "ratings",
    metadata,
    _key("player_id", Id),
    _key("game", Id),
    _needed("rating", Integer),
    _needed("mu", Double),
    _needed("sigma", Double),
    _needed("matches", Integer),
    _needed("wins", Integer),
    Column("sort_key", BigInteger),  # not public: as on the store's leaderboard, if the player is on it
    _index_without_nulls("ratings_by_rank", "game", "sort_key", "player_id", of="sort_key"),
)

rating_changes = Table(
    "rating_changes",
    metadata,
    _key("player_id", Id),
    _key("game", Id),
    _key("number", Integer),
    _needed("match_id", Id),
    _needed("time", Time),
    _needed("place", Integer),
    _needed("rating_before", Integer),
    _needed("rating_after", Integer),
    Index("rating_changes_by_time", "game", "time"),
    sqlite_with_rowid=False,
)

tournaments = Table(
    "tournaments",
    metadata,
    _key("id", Id),
    _needed("name", Text),
    _needed("game", Id),
    _needed("format", Text),
    _needed("status", Text),
    Column("organiser_id", Id),
    _needed("rounds", Integer),
    _needed("boards", Integer),
    _needed("create_time", Time),
    _needed("end_time", Time),
)

standings = Table(
    "standings",
    metadata,
    _key("tournament_id", Id),
    _key("entrant", Integer),
    _key("member", Integer),
    Column("player_id", Id),
    Column("bot", Text),
    _needed("place", Integer),
    Column("points", Double),
    Column("mean_score", Double),
    _index_without_nulls("standings_by_player", "player_id"),
)

reports = Table(
    "reports",
    metadata,
    _key("id", Id),
    _needed("time", Time),
    _needed("reporter_id", Id),
    _needed("player_id", Id),
    _needed("player_name", Text),
    _needed("cause", Text),
    _needed("comment", Text),
    Column("table_id", Id),
    Column("line_id", Id),
    _needed("lines", Json),
    _needed("status", Id),
    Column("note", Text),
    Column("resolved_by", Text),
    Column("resolve_time", Time),
    Index("reports_by_time", "time", "id"),
    Index("reports_by_status", "status", "time", "id"),
    Index("reports_by_player", "player_id", "time", "id"),
    Index("reports_by_reporter", "reporter_id"),
)

audit_entries = Table(
    "audit_entries",
    metadata,
    _key("id", Id),
    _needed("time", Time),
    _needed("key_name", Id),
    _needed("address", Text),
    _needed("request_id", Text),
    _needed("method", Id),
    Column("player_id", Id),
    Column("table_id", Id),
    Column("tournament_id", Id),
    _needed("details", Json),
    _needed("in_doubt", Boolean),
    Index("audit_entries_by_time", "time", "id"),
    Index("audit_entries_by_key", "key_name", "time", "id"),
    Index("audit_entries_by_method", "method", "time", "id"),
    _index_without_nulls("audit_entries_by_player", "player_id", "time", "id"),
    _index_without_nulls("audit_entries_by_table", "table_id", "time", "id"),
)

# The rest are not public.

match_logs = Table(
    "cardhall_match_logs",
    metadata,
    _key("match_id", Id),
    _needed("version", Text),
    Column("code", Id),
    _needed("end_time", Time),
    _needed("summary", LargeBinary),
    *(_needed(name, LargeBinary) for name in ("entry_ids", "entries", "sheet", "snapshots")),
    _index_without_nulls("cardhall_match_logs_by_code", "code"),
)

# The lists of players and labels, as in listings/owners.py.
listings = Table(
    "cardhall_listings",
    metadata,
    _key("match_id", Id),
    _key("owner", Id),
    _needed("sort_key", BigInteger),
    Index("cardhall_listings_by_owner", "owner", "sort_key", "match_id"),
    sqlite_with_rowid=False,
)

# One row, with the number of the copier's latest turn.
turns = Table("cardhall_turns", metadata, _key("id", Integer), _needed("turn", BigInteger))
