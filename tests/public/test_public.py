"""What is public stays so, and nothing becomes public by accident."""

import pytest

from tests.public.names import describe
from tests.public.promises import compare, compare_with_today


def test_the_list_holds_all_that_is_public_and_nothing_in_it_is_broken(node, tmp_path):
    broken, unlisted = compare_with_today(node, tmp_path)
    assert not broken, "\n".join(["these break users' programs:", *broken])
    assert not unlisted, "\n".join(
        ["if these are to be public for ever, run: python -m tests.public", *unlisted]
    )


async def awaited(table, seat=0): ...


@pytest.mark.parametrize(
    ("changed", "breaks"),
    [
        (lambda table, seat=0, name="": None, False),
        (lambda table, seat=0, *, name="": None, False),
        (lambda table="", seat=0: None, False),
        (lambda table, seat=0, *, name: None, True),
        (lambda table, name="", seat=0: None, True),
        (lambda table, *, seat=0: None, True),
        (lambda table, place=0: None, True),
        (lambda table, seat: None, True),
        (lambda table: None, True),
        (awaited, True),
    ],
)
def test_a_change_is_growth_only_if_every_old_call_still_works(changed, breaks):
    before = set(describe("join", lambda table, seat=0: None))
    broken, unlisted = compare(before, set(describe("join", changed)))
    assert bool(broken) == breaks and (broken or unlisted)


def test_what_is_new_may_require_arguments():
    lines = set(describe("join", lambda table: None))
    assert compare(set(), lines) == ([], ["join is callable", "join takes table at 1"])
