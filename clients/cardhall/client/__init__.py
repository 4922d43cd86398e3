"""The Python SDK. What is named here is public, and nothing else in the package."""

from cardhall.client.blocking import BlockingClient
from cardhall.client.bots import Bot, BuiltInBot, load_bot
from cardhall.client.client import Client
from cardhall.client.entrants import enter_bot, run_entrant
from cardhall.client.errors import CardhallError
from cardhall.client.runner import run_bot
from cardhall.client.shuffles import RecordCheck
from cardhall.client.simulation import Simulation
from cardhall.client.turn import Turn

__all__ = [
    "BlockingClient",
    "Bot",
    "BuiltInBot",
    "CardhallError",
    "Client",
    "RecordCheck",
    "Simulation",
    "Turn",
    "enter_bot",
    "load_bot",
    "run_bot",
    "run_entrant",
]
