"""A roll against a target, with its damage thrown beside it."""

from collections.abc import Iterator

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext, pgettext_lazy
from msgspec.structs import replace

from rules import inputs
from rules.definitions import fields as kinds
from rules.definitions import limits
from rules.definitions.checked import CheckedGame
from rules.definitions.effects import Adjust, Effects, Hurt
from rules.definitions.presets.parts import (
    Given,
    Preset,
    dice_inputs,
    dice_plus_stat,
    number_input,
    source_input,
)
from rules.definitions.rolls import Group, Outcome, Pick, Reading, Roll
from rules.definitions.sheet_names import TARGET
from rules.refusals import Words

WEAPON, DAMAGE = "weapon", "damage"
A_DIE, FIXED = "#die", "#fixed"  # in place of what the sheet says; no key starts so
CHAIN = "#"  # before the key of a chain of harm


def _ask(game: CheckedGame) -> list[inputs.Input]:
    against = {**dict(_defences(game)), FIXED: _("The number below")}
    usual = next((key for key in against if isinstance(game.any_sheet.fields.get(key), kinds.Derived)), FIXED)
    damage = {**dict(_weapons(game)), A_DIE: _("One die"), FIXED: _("Always the same")}
    lands = {**dict(_victims_fields(game)), "": _("Nothing: the GM sees to it")}
    size = _("The sides of that die, or the amount. Also for one who has no weapon.")
    return [
        *dice_inputs(1, 20),
        source_input(game, _("Add to the dice"), _("Nothing")),
        inputs.Choice("against", _("It hits if it reaches"), choices=against, default=usual),
        number_input(
            "difficulty", _("The number to reach"), 12, -100, 1000, hint=_("If the target has none.")
        ),
        inputs.Choice(DAMAGE, _("Damage"), choices=damage, default=next(iter(damage))),
        number_input("size", _("How much"), 4, 1, limits.SIDES, hint=size),
        inputs.Choice("lands", _("The damage goes to"), choices=lands, default=next(iter(lands))),
    ]


def _defences(game: CheckedGame) -> Iterator[tuple[str, Words]]:
    fields = game.any_sheet.fields.values()
    singles = [each for each in fields if isinstance(each, kinds.Derived | kinds.Number)]
    traits = [trait for each in fields if isinstance(each, kinds.Ratings) for trait in each.traits]
    return ((each.key, _("The target’s “%s”") % each.name) for each in [*singles, *traits])


def _weapons(game: CheckedGame) -> Iterator[tuple[str, Words]]:
    for key, field in game.any_sheet.fields.items():
        if isinstance(field, kinds.Die):
            yield key, field.name
        elif isinstance(field, kinds.List):
            columns = (each for each in field.columns if isinstance(each, kinds.Die | kinds.Number))
            yield from ((f"{key}.{each.key}", f"{field.name} › {each.name}") for each in columns)


def _victims_fields(game: CheckedGame) -> Iterator[tuple[str, Words]]:
    yield from ((CHAIN + key, each.name) for key, each in game.harm.items())
    fields = game.any_sheet.fields.values()
    gauges = [each for each in fields if isinstance(each, kinds.Pool | kinds.Track | kinds.Wounds)]
    yield from (
        (each.key, _("The target’s “%s”") % each.name) for each in sorted(gauges, key=lambda g: not g.out)
    )


def _attack(game: CheckedGame, given: Given) -> Roll:
    roll, number = _with_damage(game, dice_plus_stat(game, given), given), given["difficulty"]
    defence = f"{TARGET}.{given['against']}"
    is_everyones = all(given["against"] in each.types for each in game.sheets.values())
    needed = (
        number
        if given["against"] == FIXED
        else defence
        if is_everyones
        else f"if({defence}, {defence}, {number})"
    )
    hit = Outcome("hit", pgettext("of an attack", "Hit"), f"total >= {needed}", "good")
    miss = Outcome("miss", pgettext("of an attack", "Miss"), tone="bad")
    outcomes = replace(hit, effects=_effects(game, given["lands"])), miss
    return replace(roll, target="required", outcomes=outcomes)


def _with_damage(game: CheckedGame, roll: Roll, given: Given) -> Roll:
    """As dice, or as a reading, under the name `damage`."""
    source, size = given[DAMAGE], given["size"]
    key, _dot, column = source.partition(".")
    field, amount, is_die = game.any_sheet.fields.get(key), size, source != FIXED
    if field:
        name = f"{WEAPON}.{column}" if column else WEAPON
        amount = f"if({name}, {name}, {size})"
        roll = replace(
            roll,
            inputs=(*roll.inputs, Pick(WEAPON, _("Weapon"), among=(key,), optional=True, starts_empty=False)),
        )
    if isinstance(field, kinds.List):
        is_die = any(each.key == column and isinstance(each, kinds.Die) for each in field.columns)
    if is_die:
        return replace(roll, dice=(*roll.dice, Group(DAMAGE, _("Damage"), sides=amount)))
    return replace(roll, readings=(Reading(DAMAGE, _("Damage"), formula=amount),))


def _effects(game: CheckedGame, lands: str) -> Effects:
    if lands.startswith(CHAIN):
        return (Hurt(lands.removeprefix(CHAIN), DAMAGE, on="target"),)
    by = f"-{DAMAGE}" if isinstance(game.any_sheet.fields.get(lands), kinds.Pool) else DAMAGE
    return (Adjust(lands, by, on="target"),) if lands else ()


ATTACK = Preset(
    "attack",
    gettext_lazy("An attack"),
    gettext_lazy("d20 + Strength against the target’s Defence, and damage on a hit"),
    _ask,
    _attack,
    pgettext_lazy("name of a roll", "Attack"),
    takes_turn=True,
)
