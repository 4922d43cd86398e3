"""Makes a new archive's tables, and brings an older one's up to date."""

from pathlib import Path

from sqlalchemy import Column, Connection, MetaData, String, Table, inspect, text

from cardhall.server.archive.errors import ArchiveUnavailable
from cardhall.server.archive.sql.schema import metadata

MIGRATIONS = Path(__file__).with_name("migrations")
LATEST = max(file.name[:4] for file in MIGRATIONS.glob("versions/[0-9]*.py"))
_LOCK = int.from_bytes(b"cardhall")

# Alembic's own table, under a name that leaves the database free for another program's migrations.
version = Table("cardhall_version", MetaData(), Column("version_num", String(32), primary_key=True))


def is_current(db: Connection) -> bool:
    return inspect(db).has_table(version.name) and is_latest(db)


def is_latest(db: Connection) -> bool:
    """Migrations only add, so a newer release's schema will do: nodes are upgraded one by one."""
    return str(db.exec_driver_sql(f"SELECT version_num FROM {version.name}").scalar() or "") >= LATEST


def migrate(db: Connection) -> None:
    """Call this in a transaction. Nodes that start together take turns."""
    if db.dialect.name == "postgresql":
        db.execute(text(f"SELECT pg_advisory_xact_lock({_LOCK})"))
    names = set(inspect(db).get_table_names())
    if version.name not in names:
        if taken := sorted(names & metadata.tables.keys()):
            raise ArchiveUnavailable(f"its database has another program's table {taken[0]}; give it its own")
        metadata.create_all(db, checkfirst=False)
        version.create(db)
        db.execute(version.insert().values(version_num=LATEST))
    elif not is_current(db):
        upgrade(db)


def upgrade(db: Connection) -> None:
    from alembic import command, config  # slow to load

    settings = config.Config(attributes={"connection": db, "version_table": version.name})
    settings.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    command.upgrade(settings, "head")
