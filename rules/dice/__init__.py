from rules.dice.notation import parse
from rules.dice.pools import FUDGE, Expression, Pool, Throw
from rules.dice.sources import Dice, GivenDice, RandomDice

__all__ = ["FUDGE", "Dice", "Expression", "GivenDice", "Pool", "RandomDice", "Throw", "parse"]
