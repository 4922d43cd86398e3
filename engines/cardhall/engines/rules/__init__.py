"""What a game is made of: its description, its deal, the felt, zones, events, moves, options and scores."""
