"""What can be done to a roll once it is seen. The dice never change."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from functools import partial

from django.utils.translation import gettext as _

from rules.inputs import Choice, Input, Number
from rules.outcomes import Modifier
from rules.play import Actor, Aspect, Option, Play, Shortcut, Table
from rules.play.effects import remove_aspect, retract_removal
from rules.play.picks import Pick, pick_aspect, told_apart
from rules.play.prompts import Given
from rules.refusals import Refused
from rules.systems.squad import aspects
from rules.systems.squad.outcomes import BOOST, IMPOSED, INVOKED
from rules.systems.squad.rolls import Part, Roll
from rules.vocabulary import signed


def boost_options(table: Table, rolls: Sequence[Roll], earned: Collection[str] = ()) -> Iterator[Option]:
    """Those `earned` in this exchange are for a later one. Boosts that read the same are one choice."""
    pairs = {
        (at, table.wording(boost)): boost
        for at, roll in enumerate(rolls)
        if roll.throws and (table.options["boosts_stack"] or not roll.has_used("boost"))
        for boost in aspects.placed_for(table, table[roll.who], "boost")
        if boost.details["scope"] in roll.scopes and boost.ref not in earned
    }
    if pairs:
        meanings = {f"{at}.{boost.ref}": (rolls[at], boost) for (at, _wording), boost in pairs.items()}
        choices = {
            key: f"{table.wording(boost)} {signed(BOOST)}"
            + (f" · {table.name(roll.who)}" if len(rolls) > 1 else "")
            for key, (roll, boost) in meanings.items()
        }
        pick = Pick("boost", _("Boost"), choices=choices, meanings=meanings, required=True, as_buttons=True)
        shortcuts = [Shortcut(label, {"boost": key}) for key, label in choices.items() if len(choices) == 1]
        yield Option("boost", _("Burn a Boost…"), _burn, [pick], shortcuts=shortcuts, minor=True)


def aspect_options(
    table: Table, user: Actor | None, own: Sequence[Roll], others: Sequence[Roll]
) -> Iterator[Option]:
    """Both are free. `user` is whose knowledge of the aspects counts: the GM's, if nobody's."""
    known = table.aspects_for(user) if user else table.aspects(None)
    usable = [
        each for each in known if aspects.kind_of(each) == "aspect" and aspects.uses_left(table, each) != 0
    ]
    notes = {each.ref: aspects.uses_note(aspects.uses_left(table, each)) for each in usable}
    ways = (
        ("invoke", _("Invoke…"), _("+2 to the roll."), INVOKED, own),
        ("impose", _("Impose…"), _("−2 to their roll. They cannot refuse."), IMPOSED, others),
    )
    for way, label, hint, value, rolls in ways:
        if usable and rolls:
            pick = pick_aspect(table, usable, notes=notes, hint=hint, as_buttons=True)
            inputs = [*_pick_roll(table, rolls), pick]
            use = partial(_use, way, value, rolls)
            yield Option(way, label, use, inputs, minor=True, uses_aspect=True, gives=signed(value))


def overruling_options(table: Table, rolls: Sequence[Roll]) -> Iterator[Option]:
    choices = {}
    meanings: dict[str, tuple[Roll, Part | None]] = {}
    names, new = _names(table, rolls), _("A new modifier")
    for at, roll in enumerate(rolls):
        for index, part in enumerate(roll.parts):
            if not part.modifier.vetoed:
                key = f"{at}.{index}"
                choices[key] = f"{names[str(at)]}: {part.label(table)} {signed(part.modifier.value)}"
                meanings[key] = roll, part
        key = f"{at}.new"
        choices[key], meanings[key] = f"{names[str(at)]}: {new}", (roll, None)
    pick = Pick("part", _("Modifier"), choices=choices, meanings=meanings, required=True)
    value = Number("value", _("It should be"), low=-20, high=20, default=0)
    yield Option("amend", _("Fix a modifier…"), _amend, [pick, value], minor=True)
    if spent := {key: choices[key] for key, (_roll, part) in meanings.items() if part and part.way}:
        yield Option("veto", _("Veto"), _veto, [replace(pick, choices=spent, as_buttons=True)], minor=True)


def amendments(table: Table, roll: Roll) -> Iterator[str]:
    for part in roll.parts if table[roll.who].readable else ():
        if part.was is not None:
            change = f"{part.label(table)} {signed(part.was)} → {signed(part.modifier.value)}"
            yield _("Fixed by the GM: %s") % f"{table.name(roll.who)} · {change}"


def _names(table: Table, rolls: Sequence[Roll]) -> dict[str, str]:
    """By position. One enemy can make several attacks of a volley, or defend against several."""
    names = {str(at): f"{table.name(roll.who)} · {table.term(roll.kind)}" for at, roll in enumerate(rolls)}
    return told_apart(names, {str(at): table.name(roll.against) for at, roll in enumerate(rolls)})


def _pick_roll(table: Table, rolls: Sequence[Roll]) -> list[Input]:
    choices = _names(table, rolls)
    return [Choice("roll", _("Whose roll"), choices=choices, default="0")] if len(rolls) > 1 else []


def _part(aspect: Aspect, way: str, value: int) -> Part:
    return Part(Modifier(way, value, aspect.text, public=aspect.public), aspect.ref, way)


def _burn(play: Play, given: Given) -> None:
    roll, boost = given["boost"]
    roll.parts.append(_part(boost, "boost", BOOST))
    play.do(remove_aspect(boost))


def _use(way: str, value: int, rolls: Sequence[Roll], play: Play, given: Given) -> None:
    roll, aspect = rolls[int(given.get("roll", 0))], given["aspect"]
    if roll.has_used(way, aspect.ref):
        raise Refused(_("An aspect counts once on a roll."), code="aspect_used")
    roll.parts.append(_part(aspect, way, value))
    play.do(*aspects.count_use(play.table, aspect.ref, -1))


def _amend(play: Play, given: Given) -> None:
    roll, part = given["part"]
    if part is None:
        roll.parts.append(part := Part(Modifier("modifier", 0)))
    part.was = part.modifier.value if part.was is None else part.was
    part.modifier = replace(part.modifier, value=given["value"])


def _veto(play: Play, given: Given) -> None:
    _roll, part = given["part"]
    part.modifier = replace(part.modifier, vetoed=True)
    if part.way == "boost":
        play.do(retract_removal(part.ref))
    else:
        play.do(*aspects.count_use(play.table, part.ref, +1))
