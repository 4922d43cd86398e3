"""Alembic runs this for `migrating.upgrade`, within that caller's transaction."""

from alembic import context

context.configure(**context.config.attributes)
context.run_migrations()
