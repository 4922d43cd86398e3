"""Any game as a PettingZoo environment. It needs the extra: `pip install 'cardhall[pettingzoo]'`."""

from cardhall.client.pettingzoo.environment import CardhallEnv
from cardhall.client.pettingzoo.turns import move_for, observe, pick_move

__all__ = ["CardhallEnv", "move_for", "observe", "pick_move"]
