"""The lines that a program is sent, as docs/programs.md describes them."""

import json
import re
from collections.abc import Sequence
from random import Random
from typing import Any

from google.protobuf import json_format
from google.protobuf.message import Message

from cardhall.client.programs.process import ProgramFailed
from cardhall.client.simulation import Simulation
from cardhall.client.turn import Turn
from cardhall.engines.errors import UnknownGame, quoted
from cardhall.v1.events_pb2 import Event
from cardhall.v1.table_pb2 import View

MAX_SAMPLES = 1_000  # for one request
_REQUEST = re.compile(r"\?\s*(sample|simulate)\s*([0-9]{0,9})", re.IGNORECASE)


def start_line(view: View) -> str:
    return _line(type="start", seat=view.seat, table=_data(view.table))


def turn_line(turn: Turn) -> str:
    refused = {"refused": turn._refusal} if turn._refusal else {}
    choices = [_data(choice) for choice in turn.choices]
    news = _news(turn.view, turn._new_events)
    return _line(type="turn", choices=choices, timeLeft=turn.time_left, **refused, **news)


def end_line(view: View, events: Sequence[Event]) -> str:
    return _line(type="end", **_news(view, events))


def samples_line(request: str, turn: Turn, rng: Random) -> str:
    """The answer to a line that begins with a question mark. Raises ProgramFailed."""
    asked = _REQUEST.fullmatch(request)
    if asked is None or not 1 <= int(asked[2] or 1) <= MAX_SAMPLES:
        raise ProgramFailed(
            f"{quoted(request)} is not ?sample N or ?simulate N, with N from 1 to {MAX_SAMPLES}"
        )
    samples = []
    for _ in range(int(asked[2] or 1)):
        try:
            deal = None if turn.time_left == 0 else turn.simulate(rng)
        except UnknownGame as error:
            raise ProgramFailed(f"no deal can be sampled here: {error}") from None
        if deal is None:
            break
        sample: dict[str, Any] = {
            "cards": {zone.id: deal.cards(zone.id) for zone in turn._setup.layout.zones}
        }
        if asked[1].lower() == "simulate":
            sample["points"] = _points_by_choice(deal, turn)
        samples.append(sample)
    return _line(type="samples", samples=samples, timeLeft=turn.time_left)


def _points_by_choice(deal: Simulation, turn: Turn) -> list[list[int]]:
    futures = [deal.copy() for _ in turn.choices]
    for future, choice in zip(futures, turn.choices, strict=True):
        future.play(choice)
    return [future.play_out() for future in futures]


def _news(view: View, events: Sequence[Event]) -> dict[str, Any]:
    """A simple program may look for the key "choices", so that is left to the top of a turn's line."""
    seen, happened = _data(view), [_data(event) for event in events]
    for holder in (seen, *[event["asked"] for event in happened if "asked" in event]):
        del holder["choices"]
    return {"seat": view.seat, "view": seen, "events": happened}


def _data(message: Message) -> dict[str, Any]:
    return json_format.MessageToDict(message, always_print_fields_with_no_presence=True)


def _line(**fields: object) -> str:
    return json.dumps(fields, separators=(",", ":"))
