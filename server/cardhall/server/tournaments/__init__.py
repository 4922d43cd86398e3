"""Tournaments: who meets whom, the boards that they play, and what the results mean."""
