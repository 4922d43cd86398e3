"""Those who watch tables: their streams, their presence, and the encoding of their updates."""
