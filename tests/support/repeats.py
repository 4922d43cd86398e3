"""How often a seeded test repeats itself. `make test-long` sets LONG_TESTS."""

import os


def repeats(usually, in_a_long_run):
    return in_a_long_run if os.environ.get("LONG_TESTS") else usually
