"""The public home of Setup, outside the kit."""

from cardhall.engines.rules.game import Setup

__all__ = ["Setup"]
