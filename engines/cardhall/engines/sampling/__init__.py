"""Whole deals that fit what one viewer has seen, for any game. docs/bots.md tells how."""

from cardhall.engines.sampling.sampler import Sampler

__all__ = ["Sampler"]
