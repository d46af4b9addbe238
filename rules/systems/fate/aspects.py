"""What lies on the table: situation aspects, boosts, and help that waits for a roll."""

from collections.abc import Sequence
from dataclasses import replace

from django.utils.translation import gettext_lazy as _

from rules.fate_mechanics.conflicts import is_gm_npc, is_out
from rules.fate_mechanics.harm import FIELD
from rules.inputs import Choice
from rules.play import Actor, Aspect, Moment, Table
from rules.play.effects import Effect, PlaceAspect, set_free_uses
from rules.systems.fate import conditions

SITUATION, BOOST, HELP = "situation", "boost", "help"
KIND = Choice(
    "kind",
    _("Kind"),
    choices={SITUATION: _("Situation aspect"), BOOST: _("Boost"), HELP: _("Teamwork")},
    default=SITUATION,
    folded=True,
)


def kind_of(aspect: Aspect) -> str:
    return str(aspect.details.get("kind", SITUATION))


def is_lasting(aspect: Aspect) -> bool:
    """Only these can be paid for, compelled or built on."""
    return kind_of(aspect) == SITUATION


def is_condition(aspect: Aspect) -> bool:
    return not aspect.placed and aspect.ref.split(".")[1] == conditions.FIELD


def known_to(table: Table, actor: Actor) -> list[Aspect]:
    return [each for each in table.aspects_for(actor) if is_lasting(each)]


def for_the_scene(
    maker: Actor, text: str, on: str = "", holders: Sequence[str] = (), kind: str = SITUATION
) -> Aspect:
    return Aspect(
        "",
        text,
        on=on,
        scene=maker.scene,
        free_uses=tuple(holders),
        lasts=Moment.SCENE.value,
        details={"kind": kind},
    )


def boost(holder: Actor, text: str = "", ref: str = "") -> Effect:
    return PlaceAspect(replace(for_the_scene(holder, text, holder.key, [holder.key], BOOST), ref=ref))


def with_free_invokes(
    maker: Actor, aspect: Aspect, holders: Sequence[str], *, reveal: bool = False
) -> Effect:
    """An aspect on a sheet has nowhere to keep them, so a copy of it goes on the table for the scene."""
    if aspect.placed or aspect.ref.split(".")[1] in (FIELD, conditions.FIELD):
        return set_free_uses(aspect, [*aspect.free_uses, *holders])
    copy = for_the_scene(maker, aspect.text, aspect.on, holders)
    # Players read no hidden aspect, not even their own, and by playing on one its player has told it.
    public = reveal or aspect.public or not is_gm_npc(maker)
    return PlaceAspect(replace(copy, copy_of=aspect.ref, public=public))


def free_holder(table: Table, actor: Actor, aspect: Aspect) -> str:
    """Whose free invoke this character can spend. The GM's NPCs share theirs."""
    if actor.key in aspect.free_uses:
        return actor.key
    return next((key for key in aspect.free_uses if is_gm_npc(actor) and is_gm_npc(table[key])), "")


def others(table: Table, actor: Actor) -> list[Actor]:
    """Who can take a hand in what this character does."""
    return [each for each in table.near(actor) if each.key != actor.key and not is_out(table, each.key)]


def allies(table: Table, actor: Actor) -> list[Actor]:
    if is_out(table, actor.key):
        return []
    return [each for each in others(table, actor) if is_gm_npc(each) == is_gm_npc(actor)]


def foes(table: Table, actor: Actor) -> list[Actor]:
    """Those whom everyone sees come first."""
    found = [each for each in others(table, actor) if is_gm_npc(each) != is_gm_npc(actor)]
    return sorted(found, key=lambda each: not each.common_sight)


def help_for(table: Table, actor: Actor) -> list[Aspect]:
    lent = [each for each in table.placed if kind_of(each) == HELP and each.on == actor.key]
    return [each for each in lent if not is_out(table, each.details.get("helper", ""))]
