"""The parts of a roll that make no difference to it."""

from destino.editor.places import Placed
from rules.definitions import fields as kinds
from rules.definitions.checked import CheckedGame
from rules.definitions.parts import Named
from rules.definitions.roll_names import RollNames
from rules.definitions.sheet_names import TARGET


def unused_in(names: RollNames) -> list[Named]:
    """A text is there to be read, and so are the dice of a roll that makes nothing of them."""
    roll = names.roll
    formulas = (*names.scope.formulas.values(), *names.faces.formulas.values())
    changed = (getattr(each.part, name, "") for each in Placed(roll).walk() for name in ("field", "counter"))
    used = {
        name.partition(".")[0] for name in (*changed, *(name for each in formulas for name in each.reads))
    }
    idle = (
        *(each for each in roll.inputs if not isinstance(each, kinds.Text)),
        *(roll.dice if roll.total is not None or roll.outcomes else ()),
        *(each for each in roll.options if each.reroll is False and not each.effects),
    )
    return [each for each in idle if each.key not in used]


def is_never_rolled(game: CheckedGame, ratings: kinds.Ratings) -> bool:
    """In a game that has rolls, none picks from it, and no formula names it or its traits."""
    scopes = [game.scope, game.harm_scope]
    scopes += [each.scope for each in game.sheets.values()] + [each.scope for each in game.rolls.values()]
    read = (name for scope in scopes for formula in scope.formulas.values() for name in formula.reads)
    picked = (key for roll in game.game.rolls for each in roll.inputs for key in getattr(each, "among", ()))
    used = {*picked, *(name.removeprefix(f"{TARGET}.").partition(".")[0] for name in read)}
    is_the_only_way = bool(game.game.rolls) and not game.base.rolled
    return is_the_only_way and used.isdisjoint([ratings.key, *(each.key for each in ratings.traits)])
