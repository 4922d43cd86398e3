"""How strong the built-in bots are. See docs/bots.md."""
