"""Finished matches, players, ratings and tournaments in SQL. Only `sql/` imports SQLAlchemy."""
