"""A small game, and seeded changes to it."""

from copy import deepcopy
from pathlib import Path

from rules.definitions import file
from rules.refusals import Invalid

CELLARS = Path(__file__).with_name("cellars.toml").read_text(encoding="utf-8")
TEXTS = ["", "x", 'a "b"', '"""', "'''", "\\", "a\\n", "one\ntwo", '\n"a""\n"', "a\r\nb", "\t\x1b\x7f\u2028"]
TEXTS += ["# [x]", "Меч 🗡", "%s {} {{ x }} <b>", "long " * 19, "." * 50, "[" * 50]
VALUES = [*TEXTS, 0, 1, -1, 50, 10**6, True, False, [], {}, {"en": "a", "pt-BR": "b\nc" * 30}, {"ru": "я"}]


def spots(data):
    """Every dict or list in it, with each of its names or positions."""
    for name in list(data) if isinstance(data, dict) else range(len(data)):
        yield data, name
        if isinstance(data[name], dict | list):
            yield from spots(data[name])


def mutate(data, random, values=VALUES):
    everywhere = list(spots(data))
    holder, name = random.choice(everywhere)
    other, others_name = random.choice(everywhere)
    alike = [each[key] for each, key in everywhere if key == name]
    match random.randrange(6):
        case 0:
            del holder[name]
        case 1:
            holder[name] = deepcopy(random.choice(alike))
        case 2 if isinstance(holder, list):
            random.shuffle(holder)
        case 3 if isinstance(holder, list):
            holder.insert(random.randint(0, len(holder)), deepcopy(holder[name]))
        case 3 | 4 if isinstance(holder, dict):
            added = random.choice(["label", "hint", others_name if isinstance(other, dict) else "text"])
            holder[added] = deepcopy(other[others_name] if added == others_name else random.choice(values))
        case _:
            holder[name] = deepcopy(random.choice(values))


def changed(game, random, values=VALUES):
    """Another game of the right shape, which need not hold together."""
    while True:
        data = file.as_data(game)
        mutate(data, random, values)
        try:
            return file.from_data(data)
        except Invalid:
            continue
