"""Ratings for each game, with their history and leaderboards."""
