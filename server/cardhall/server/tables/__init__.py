"""A table: its log, the state that follows from it, the decisions that add to it, and its one writer."""
