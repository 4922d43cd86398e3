"""Who is calling: tokens, the host's JWTs and its keys, and what follows when they are withdrawn."""
