import re

from benchmarks.examples import EXAMPLES

GUIDE = (EXAMPLES.parent / "docs" / "write-a-game.md").read_text()


def blocks(language):
    return "".join(re.findall(rf"```{language}\n(.*?)```", GUIDE, re.DOTALL))


def lines(text):
    return [line for line in text.splitlines() if line]


def test_the_guides_code_is_the_examples():
    sources = [next(EXAMPLES.glob(f"{name}/*/__init__.py")).read_text() for name in ("hearts", "go-fish")]
    assert lines(blocks("python")) == lines("".join(sources))
    assert blocks("toml") == (EXAMPLES / "hearts" / "pyproject.toml").read_text()
