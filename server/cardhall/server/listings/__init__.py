"""The lists that point to tables: of a player, of a label, and of the lobby."""
