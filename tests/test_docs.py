"""The docs' examples run, and their links and lists are whole."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

from cardhall.client import Client, load_bot, run_bot
from cardhall.engines.records.reading import read_record
from cardhall.v1.sheet_pb2 import END_REASON_PLAYED_OUT
from tests.support.api import METHODS
from tests.support.nodes import CARDHALL

ROOT = Path(__file__).parents[1]
INDEX = ROOT / "docs" / "README.md"
DOCS = sorted(INDEX.parent.glob("*.md"))
PAGES = [ROOT / "README.md", ROOT / "CONTRIBUTING.md", *DOCS]


def example(page, language, node=None):
    code = re.search(rf"```{language}\n(.*?)```", (ROOT / page).read_text(), re.DOTALL)[1]
    return (
        code.replace("127.0.0.1:50051", node.address).replace("http://127.0.0.1:8080", node.http)
        if node
        else code
    )


def output(*command):
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout


def test_the_readmes_bot_plays_a_match(node):
    printed = output(sys.executable, "-c", example("README.md", "python", node))
    assert sum(map(int, re.findall(r"\d+", printed))) == 3 * 130


def test_the_sdks_example_plays_a_match(node):
    refusal, result = output(sys.executable, "-c", example("docs/sdk.md", "python", node)).splitlines()
    assert refusal.startswith("ILLEGAL_MOVE L2: ") and result.startswith("the match goes to ")


def test_the_sdks_example_plays_a_game_with_bets_too(node):
    code = example("docs/sdk.md", "python", node).replace("libera", "blackjack")
    assert "\nthe match goes to " in output(sys.executable, "-c", code)


@pytest.mark.parametrize(
    ("source", "name"),
    [
        (example("README.md", "python").removesuffix("asyncio.run(main())\n"), "First"),
        ("class Text:\n def choose(self, turn): return turn.choices[0].text", "Text"),
        (example("docs/write-a-bot.md", "python"), "MyBot"),
        ((ROOT / "clients/examples/bot.py").read_text(), "HighCard"),
        ((ROOT / "clients/examples/simulating_bot.py").read_text(), "Simulating"),
    ],
    ids=["readme", "bare text", "guide", "sample", "simulating sample"],
)
async def test_each_first_bot_plays_every_game(node, tmp_path, source, name):
    (tmp_path / "bot.py").write_text(source)
    async with Client(node.address) as client:
        await client.create_guest()
        tables = []
        for game in await client.list_games():
            seats = ["", *["random"] * (game.default_seat_count - 1)]
            options = {"max_deals": 1, "first_dealer": 0}
            has_amounts = any(form.startswith("bet") for form in game.moves)
            for more in [{}, {"first_dealer": 1}] if has_amounts else [{}]:  # as the banker, and against one
                tables.append((await client.create_table(game.id, seats, options=options | more)).id)
                await client.join(tables[-1])
        views = await run_bot(client, load_bot(f"{tmp_path}/bot.py:{name}"), tables)
    assert len({view.table.game for view in views}) == 17
    assert {view.table.result.reason for view in views} == {END_REASON_PLAYED_OUT}


def test_the_apis_example_makes_a_move(node):
    printed = output("bash", "-e", "-c", example("docs/api.md", "sh", node))
    assert printed.startswith('{"seat":0}') and "SUIT_HEARTS" in printed


def test_the_example_of_a_load_runs(node):
    command = re.search(r"^cardhall (load .*)", (ROOT / "docs/operating.md").read_text(), re.MULTILINE)[1]
    printed = output(CARDHALL, *command.replace("127.0.0.1:50051", node.address).split())
    assert re.search(r"moves +[1-9].* of 40.0 scheduled", printed) and re.search("errors +none", printed)


def test_the_example_of_a_record_replays():
    assert read_record(example("docs/records.md", "json")).replay().to_act == 2


def prose(page):
    return re.sub(r"```.*?```", "", page.read_text(), flags=re.DOTALL)


def links(page):
    """Each link within the repository, as the file that it leads to and its anchor, if any."""
    found = re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose(page))
    return [(page.parent / path if path else page, anchor) for path, anchor in found]


def anchors(page):
    """The page's headings, as GitHub spells them in a link."""
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_links_lead_somewhere(page):
    assert [file for file, _ in links(page) if not file.exists()] == []
    assert [(file, anchor) for file, anchor in links(page) if anchor and anchor not in anchors(file)] == []


def test_the_index_lists_every_page():
    assert set(DOCS) - {file for file, _ in links(INDEX)} - {INDEX} == set()


def test_the_docs_name_every_call_reason_and_metric(node):
    docs = "".join(page.read_text() for page in DOCS)
    source = "".join(
        path.read_text() for path in (ROOT / "server").rglob("*.py") if "store" not in path.parts
    )
    reasons = set(
        re.findall(
            r'(?:Code\.\w+,|(?:invalid|not_\w+|already_exists|denied|unauthenticated|too_many|end_all)\()\s*"([A-Z_]+)"',
            source,
        )
    )
    metrics = re.findall(r"# TYPE cardhall_(\w+)", node.metrics_text())
    names = [*METHODS, *reasons, *(metric for metric in metrics if not metric.endswith("_created"))]
    assert len(reasons) > 25
    assert [name for name in names if f"`{name}`" not in docs] == []
