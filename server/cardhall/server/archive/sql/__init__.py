"""The schema and the queries, for SQLite and PostgreSQL alike. Only an archive that opens imports this."""
