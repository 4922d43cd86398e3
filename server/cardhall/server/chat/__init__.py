"""Talk at the tables."""
