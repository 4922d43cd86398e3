"""Making and migrating the archive's tables, on both databases."""

import asyncio

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from cardhall.server.archive.errors import ArchiveUnavailable
from cardhall.server.archive.sql import migrating
from cardhall.server.archive.sql.engine import Engine
from cardhall.server.archive.sql.schema import metadata
from tests.support.postgres import sql


def differences(db):
    context = MigrationContext.configure(db.connection, opts={"version_table": migrating.version.name})
    return compare_metadata(context, metadata)


async def test_the_migrations_give_the_tables_of_a_new_archive(archive_url):
    engine = Engine(archive_url)
    assert await engine.write(differences)
    await engine.write(lambda db: migrating.upgrade(db.connection))
    assert await engine.write(differences) == []
    assert await engine.read(lambda db: migrating.is_current(db.connection))
    await engine.close()


async def test_nodes_that_start_together_make_the_tables_once(archive_url):
    engines = [Engine(archive_url) for _ in range(3)]
    await engines[0].read(lambda db: None)
    await asyncio.gather(*[engine.prepare() for engine in engines])
    assert await sql(archive_url, "SELECT * FROM cardhall_version") == [(migrating.LATEST,)]
    await sql(archive_url, "UPDATE cardhall_version SET version_num = '9999'")
    await engines[0].prepare()  # a newer release has been here
    await asyncio.gather(*[engine.close() for engine in engines])


async def test_another_programs_tables_are_left_alone(archive_url, tmp_path):
    engine = Engine(archive_url)
    await engine.write(lambda db: db.connection.exec_driver_sql("CREATE TABLE players (nick TEXT)"))
    with pytest.raises(ArchiveUnavailable) as refusal:
        await engine.prepare()
    assert "another program's table players" in refusal.value.cause
    await engine.close()
