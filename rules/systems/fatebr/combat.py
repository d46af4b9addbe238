"""What an attack is made with: the usual skills, the kind of harm, and weapon, armour and shield."""

from django.utils.translation import gettext_lazy as _

from rules.inputs import Number
from rules.play import Actor, Table
from rules.play.hits import harms_in_use
from rules.play.prompts import Given
from rules.refusals import Words

ATTACK_SKILLS = {
    "physical": ("brawl", "melee", "shooting"),
    "mental": ("intimidation", "fast_talk", "deceit"),
}
DEFENCE_SKILLS = {"physical": ("athletics", "brawl", "melee"), "mental": ("will", "empathy")}

HARMS = {"physical": _("Physical stress"), "mental": _("Mental stress")}
WEAPON = Number("weapon", _("Weapon"), low=0, high=20)
ARMOUR = Number("armour", _("Armour"), low=0, high=20)
SHIELD = Number("shield", _("Shield"), low=0, high=20)


def harms(table: Table) -> dict[str, Words]:
    return harms_in_use(table, HARMS, "{}_stress".format)


def harm_in(table: Table, actor: Actor) -> str:
    fight = table.fights.get(actor.key)
    usual = "mental" if fight and fight.settings["kind"] == "social" else "physical"
    return usual if usual in harms(table) else next(iter(harms(table)))


def arms(actor: Actor, piece: str, kind: str) -> int:
    """Steel counts for nothing in an argument, unless someone types it in."""
    return int(actor.sheet["arms"][piece]["bonus"]) if kind == "physical" else 0


def weapon_for(actor: Actor, given: Given) -> int:
    """As typed, or else the sheet's if the skill can use it. A table's own skill may use any."""
    if given["weapon"] is not None:
        return int(given["weapon"])
    unfit = ("brawl", "melee" if actor.sheet["arms"]["weapon"]["ranged"] else "shooting")
    return 0 if given["skill"] in unfit else arms(actor, "weapon", given["harm"])
