"""Records, the JSON files that replay a match: writing, reading and verifying them."""
