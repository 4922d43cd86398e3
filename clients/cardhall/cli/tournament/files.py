"""Writes a tournament's results to a folder: JSON, CSV, the records and the report."""

import asyncio
import csv
import json
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from google.protobuf import json_format

from cardhall.cli.tournament.report import report_page
from cardhall.cli.tournament.summary import News, as_data, names_of
from cardhall.client import CardhallError, Client
from cardhall.v1.tournament_pb2 import BoardResult

_FORMULA_STARTS = tuple("=+-@\t\r")


def write_csv(path: Path, header: Sequence[str], rows: Iterable[Iterable[Any]]) -> None:
    """Text that a spreadsheet would run as a formula gets an apostrophe before it."""
    with path.open("w", newline="", encoding="utf-8-sig") as file:
        writer = csv.writer(file)
        writer.writerow(header)
        for row in rows:
            writer.writerow(
                f"'{cell}" if isinstance(cell, str) and cell.lstrip(" ").startswith(_FORMULA_STARTS) else cell
                for cell in row
            )


def _write_summaries(folder: Path, news: News, results: list[BoardResult]) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    data, names = as_data(news), names_of(news.tournament)
    boards = [
        json_format.MessageToDict(result, always_print_fields_with_no_presence=True) for result in results
    ]
    settings = json_format.MessageToDict(news.tournament.settings)
    (folder / "results.json").write_text(json.dumps(data | {"settings": settings, "results": boards}) + "\n")
    columns = ["place", "name", "mean", "low", "high", "boards", "faults", "points", "withdrawn", "corrected"]
    write_csv(folder / "standings.csv", columns, ([row[key] for key in columns] for row in data["standings"]))
    scores = (
        (r.number, r.round, r.board, names[score.entrant], score.score) for r in results for score in r.scores
    )
    write_csv(folder / "boards.csv", ["result", "round", "board", "name", "score"], scores)
    (folder / "report.html").write_text(report_page(news, results), encoding="utf-8")


async def write_files(client: Client, news: News, folder: Path, records: bool) -> None:
    results = await client.tournaments.results(news.tournament.id)

    _write_summaries(folder, news, results)
    if records:
        await write_records(client, results, folder / "records")


async def write_records(client: Client, results: list[BoardResult], folder: Path, first: int = 1) -> None:
    """The files are named by their results' numbers, counted from `first`."""
    await asyncio.to_thread(folder.mkdir, parents=True, exist_ok=True)
    tables = (
        (result.number + first - 1, place, table.table_id)
        for result in results
        for place, table in enumerate(result.tables)
    )

    async def download() -> None:
        for number, place, table_id in tables:
            try:
                text = json_format.MessageToJson(await client.get_record(table_id), indent=None)
            except CardhallError as error:
                if error.reason not in ("UNKNOWN_TABLE", "TABLE_ID_MISSING"):  # expired, or never begun
                    raise
            else:
                (folder / f"{number:06}-{place}.json").write_text(text + "\n", encoding="utf-8")

    await asyncio.gather(*[download() for _ in range(8)])
