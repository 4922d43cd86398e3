"""The server. docs/architecture.md has its layers, and the way of a move through them."""
