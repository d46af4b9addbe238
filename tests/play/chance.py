"""Random but legal ways to fill in whatever a move or an option asks."""

from rules.inputs import Choice, Flag, Name, Number, Text
from rules.play.picks import Faces

FACES = {"4dF": [range(-1, 2)] * 4, "4d6": [range(1, 7)] * 4, "d6-d6": [range(1, 7)] * 2}


class SeededDice:
    def __init__(self, random):
        self.roll = random.choice


def fill(random, inputs, method=None):
    """Without a method of rolling, nobody brings real dice."""
    asked = [each for each in inputs if method or not isinstance(each, Faces)]
    wanted = [each for each in asked if each.required or random.random() < 0.4]
    return {each.key: _value(random, each, method) for each in wanted}


def _value(random, asked, method):
    match asked:
        case Choice() | Name():
            return random.choice(list(asked.choices)[:12] or ["nobody"])
        case Number():
            return random.randint(max(asked.low, -1), max(min(asked.high, 4), asked.low))
        case Flag():
            return random.random() < 0.5
        case Faces():
            return [random.choice(faces) for faces in FACES[method]]
        case Text() if asked.key == "amount":
            return random.choice(["1", "2", "1d4"])
        case Text():
            return f"Words {random.randrange(1000)}"
    raise AssertionError(f"no way to fill in {asked}")
