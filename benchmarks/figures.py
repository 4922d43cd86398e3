"""Results as Markdown."""

from collections.abc import Iterable, Sequence
from statistics import median


def spread(values: Sequence[float], form: str = ",.0f") -> str:
    """The median, and then the least and the greatest."""
    middle = format(median(values), form)
    return middle if len(values) == 1 else f"{middle} ({min(values):{form}} to {max(values):{form}})"


def ratios(ours: Sequence[float], theirs: Sequence[float]) -> str:
    """Each round is compared with the same round, which met the same noise."""
    return spread([mine / other for mine, other in zip(ours, theirs, strict=True)], ".2f")


def table(heads: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    lines = [heads, ["---", *["--:"] * (len(heads) - 1)], *rows]
    return "\n".join(f"| {' | '.join(map(str, line))} |" for line in lines)
