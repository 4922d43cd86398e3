"""Tables: their logs, the state that follows from a log, and all that changes or reads it."""
