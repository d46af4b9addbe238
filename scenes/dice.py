from rules.dice import Dice, RandomDice

# Everything that the server rolls comes from here. Tests put scripted dice in its place.
source: Dice = RandomDice()
