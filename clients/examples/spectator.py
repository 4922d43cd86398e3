"""Follows a table in words, without asyncio: `python spectator.py HOST:PORT TABLE`."""

import sys

from cardhall.client import BlockingClient

with BlockingClient(sys.argv[1], sentences=True) as client:
    client.create_guest("Spectator")
    for update in client.watch(sys.argv[2]):
        for event in update.events:
            if event.notable:
                print(event.phrase.text, flush=True)
