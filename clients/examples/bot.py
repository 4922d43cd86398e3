"""A bot on the SDK. Run it with `python bot.py HOST:PORT`, or `cardhall bot bot.py:HighCard ...`."""

import asyncio
import sys

from cardhall.client import Client, Turn, run_bot
from cardhall.v1.cards_pb2 import Choice

RANKS = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "C", "Q", "K", "A"]


class HighCard:
    """Plays its highest card, and says as little as it can."""

    def choose(self, turn: Turn) -> Choice:
        def height(card: str) -> int:
            return RANKS.index(card[:-1]) if card[:-1] in RANKS else len(RANKS)

        return max(turn.choices, key=lambda choice: [height(card) for card in choice.cards])


async def main(server: str) -> None:
    async with Client(server) as client:
        await client.create_guest("HighCard")
        table = await client.create_table("libera", ["", "random", "random"], options={"max_deals": 3})
        seat = await client.join(table.id)
        (view,) = await run_bot(client, HighCard, [table.id])
        print(f"seat {seat} scored {view.scores[seat]}, and the winners are {list(view.winners)}")


if __name__ == "__main__":
    asyncio.run(main(sys.argv[1]))
