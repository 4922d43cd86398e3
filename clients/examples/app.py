"""What an app does, for two players at once: quick match, chat, moves, ratings. Run: app.py HOST:PORT"""

import asyncio
import sys

from cardhall.client import Client


async def evening(server: str, name: str) -> None:
    async with Client(server, sentences=True) as client:
        await client.create_guest(name)  # an app stores client.token, and passes it in next time
        table = await client.lobby.quick_match("munta", seats=2, rated=True, options={"max_deals": 2})
        await client.chat.say(table.id, f"Hello from {name}")

        async for update in client.watch(table.id):
            view = update.view  # an app draws view.zones, and offers view.choices
            if view.choices:
                await client.play_move(table.id, view.turn, view.choices[0])
        await client.get_record(table.id)  # raises unless the packs follow from the table's hash
        print(f"{name} sees: {view.table.result.summary.text}")

        while "munta" not in (ratings := await client.ratings.of()):  # noqa: ASYNC110
            await asyncio.sleep(0.1)  # a rating moves a moment after the match
        print(f"{name} is rated {ratings['munta'].rating}")


async def main(server: str) -> None:
    await asyncio.gather(evening(server, "Ann"), evening(server, "Bob"))


if __name__ == "__main__":
    asyncio.run(main(sys.argv[1]))
