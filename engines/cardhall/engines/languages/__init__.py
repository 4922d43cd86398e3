"""What games, moves and bots are called for people, and the translations, in PO files beside this one."""
