"""Plays a built-in bot of whichever cardhall is on the path, in a copy of the asker's match."""

import sys
import time
from ast import literal_eval
from random import Random

from cardhall.engines.bots import think
from cardhall.engines.match import Match
from cardhall.engines.packs import pack_source
from cardhall.engines.registry import find_game
from cardhall.engines.setup import Setup

for line in sys.stdin:
    game, options, seed, told, moves = literal_eval(line)
    if not told:
        setup = Setup(find_game(game), None, options)
        match = Match(setup, pack_source(setup.pack, seed))
    for move in moves:
        match.play(match.read(move))
    events, rng = match.seen_by(match.to_act, match.anchor), Random(f"{seed}/{match.turn}")
    began = time.perf_counter()
    thought = think(sys.argv[1], setup, events, rng, time.perf_counter)
    print((thought.move._asdict(), time.perf_counter() - began), flush=True)
