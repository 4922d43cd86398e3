"""Translates between the engines' values and the protocol's messages, for server and SDK. Not public."""
