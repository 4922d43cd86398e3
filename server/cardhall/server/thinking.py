"""Where the built-in bots think."""

from random import SystemRandom
from typing import NamedTuple

from cardhall.engines.bots import find_bot
from cardhall.engines.events import Event
from cardhall.engines.moves import Move
from cardhall.engines.setup import Setup
from cardhall.server.errors import ApiError, Code
from cardhall.v1.table_service_pb2 import Hint


class Question(NamedTuple):
    bot: str
    setup: Setup
    events: list[Event]  # as the seat to act got them
    position: str  # names the position, so that a late answer can be told from a current one


class Thinking:
    async def choose(self, question: Question) -> Move:
        return find_bot(question.bot)(question.setup, question.events, SystemRandom())

    async def hints(self, question: Question) -> list[Hint]:
        raise ApiError(Code.UNIMPLEMENTED, "NO_HINTS", "this node has no bot that can give hints")

    async def close(self) -> None:
        pass
