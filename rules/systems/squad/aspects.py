"""What lies on the table: aspects, Boosts, and the flat bonuses that are Advantages and Disadvantages."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from django.utils.translation import gettext_lazy as _

from rules.inputs import Choice, Flag, Input, Number, refuse_unused
from rules.outcomes import Modifier
from rules.play import Actor, Aspect, Moment, Table
from rules.play.effects import ChangeAspect, Effect, Write
from rules.play.prompts import Given
from rules.system import Values
from rules.systems.squad.outcomes import BOOST
from rules.systems.squad.scopes import scope_input, scope_name
from rules.vocabulary import signed

KIND = Choice(
    "kind",
    _("Kind"),
    choices={"aspect": _("Aspect"), "modifier": _("Advantage or Disadvantage"), "boost": _("Boost")},
    default="aspect",
)
BONUS = Number(
    "bonus",
    _("Its bonus or penalty"),
    hint=_("For an Advantage or Disadvantage."),
    low=-10,
    high=10,
    default=1,
)
WHOLE_SQUAD = Flag("whole_squad", _("For that character's squad instead"), folded=True)
USES = Number("uses", _("Uses left"), hint=_("Empty for no limit."), low=0, high=99, folded=True)


def detail_inputs(options: Values) -> list[Input]:
    return [KIND, BONUS, scope_input(options), WHOLE_SQUAD, USES]


def check_details(inputs: Sequence[Input], kind: str, holder: Actor | None, given: Given) -> None:
    """Only some details count for each kind of thing."""
    own_bonus = kind == "modifier" or (kind, given.get("bonus")) == ("boost", BOOST)
    limits = [
        (own_bonus, ["bonus"], _("Only an Advantage or a Disadvantage has a bonus of its own.")),
        (
            kind != "aspect",
            ["scope", "whole_squad"],
            _("Anyone can use an aspect, on any roll that it fits."),
        ),
        (kind == "aspect", ["uses"], _("Only an aspect has a count of uses.")),
        (bool(holder and holder.has_player), ["whole_squad"], _("Only a player's characters have a squad.")),
    ]
    for counts, keys, reason in limits:
        if not counts:
            refuse_unused([each for each in inputs if each.key in keys], given, reason)


def kind_of(aspect: Aspect) -> str:
    return str(aspect.details.get("kind", "aspect"))


def bonus_of(aspect: Aspect) -> int:
    """A Boost is earned with none stored, and the GM may make an Advantage of it."""
    return int(aspect.details.get("bonus", BONUS.default))


def uses_note(left: int | None) -> str:
    return "" if left is None else _("Uses left: %d") % left


def note(table: Table, aspect: Aspect) -> str:
    details, kind = aspect.details, kind_of(aspect)
    if kind == "aspect":
        return uses_note(details.get("uses"))
    words = [
        signed(BOOST if kind == "boost" else bonus_of(aspect)),
        scope_name(table.options, details["scope"]),
    ]
    boost = [table.term(kind)] if kind == "boost" and aspect.text else []
    return " · ".join([*boost, *words, *([str(_("the squad"))] if details.get("whole_squad") else [])])


def new_boost(table: Table, ref: str, who: str, scope: str) -> Aspect:
    details = {"kind": "boost", "scope": scope}
    return Aspect(ref, on=who, scene=table[who].scene, lasts=boost_life(table), details=details)


def boost_life(table: Table) -> str:
    return Moment.SCENE.value if table.options["boosts_expire"] else ""


def placed_for(table: Table, actor: Actor, kind: str) -> Iterator[Aspect]:
    """Those on this character, on its squad or on the scene."""
    for aspect in table.aspects_for(actor):
        if kind_of(aspect) != kind:
            continue
        if aspect.on and aspect.details.get("whole_squad"):
            if actor.is_npc and actor.player and actor.player == table[aspect.on].player:
                yield aspect
        elif aspect.on in ("", actor.key):
            yield aspect


@dataclass(frozen=True)
class FlatModifier:
    """An Advantage or a Disadvantage, which counts by itself on the rolls in its scope."""

    ref: str
    scope: str
    modifier: Modifier


def flat_modifiers(table: Table, actor: Actor) -> list[FlatModifier]:
    placed = [
        FlatModifier(
            each.ref,
            each.details["scope"],
            Modifier("modifier", bonus_of(each), each.text, each.public),
        )
        for each in placed_for(table, actor, "modifier")
    ]
    return placed + [
        FlatModifier(
            "", row["scope"], Modifier("modifier", row["bonus"], row["text"], public=bool(actor.common_sight))
        )
        for row in actor.sheet["consequences"].values()
        if row["text"] and row["kind"] == "modifier"
    ]


def uses_left(table: Table, aspect: Aspect) -> int | None:
    if aspect.placed:
        return aspect.details.get("uses")
    who, field, part = aspect.ref.split(".")
    rows = table[who].sheet[field] if field == "aspects" else ()
    return next((row["uses"] for row in rows if row["id"] == part), None)


def count_use(table: Table, ref: str, by: int) -> Iterator[Effect]:
    aspect = table.aspect(ref)
    if aspect and (left := uses_left(table, aspect)) is not None:
        if aspect.placed:
            yield ChangeAspect(ref, {"details": {**aspect.details, "uses": left + by}})
        else:
            yield Write(aspect.on, "aspects", {ref.rpartition(".")[2]: {"uses": left + by}})
