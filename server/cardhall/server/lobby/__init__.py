"""Finding a table: the list, invitations, quick match, and a player's notices."""
