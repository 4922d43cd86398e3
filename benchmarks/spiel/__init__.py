"""Plays the example games beside OpenSpiel's, on the same cards."""
