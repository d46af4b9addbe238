"""Giving up a turn for +2 to defend. While it holds, it lies on its character like an aspect."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from django.utils.translation import gettext_lazy as _

from rules.fate_mechanics.conflicts import is_out
from rules.inputs import Choice, Flag
from rules.outcomes import Modifier
from rules.play import Actor, Aspect, Chore, Moment, Table
from rules.play.effects import ChangeAspect, Effect, PlaceAspect, remove_aspect
from rules.system import Values
from rules.systems.fate import aspects
from rules.systems.fate.editions import edition
from rules.systems.fate.terms import TERMS

KIND = "full_defence"
BONUS = Modifier(KIND, 2, public=True)
DIAL = Flag(KIND, TERMS[KIND], hint=_("A character can give up their turn for +2 to defend."))


@dataclass(frozen=True)
class FullDefence:
    """One that the GM has placed by hand has none of its details."""

    marker: Aspect

    @property
    def ward(self) -> str:
        """Whom it protects."""
        return str(self.marker.details.get("ward", ""))

    @property
    def focus(self) -> str:
        return str(self.marker.details.get("focus", ""))

    def note(self, table: Table) -> str:
        is_known = self.ward in table.actors and table[self.ward].sight
        ward = _("Protecting: %s") % table.name(self.ward) if is_known else ""
        return " · ".join(filter(None, [ward, self.focus]))

    def covers(self, options: Values, action: str, target: str) -> bool:
        """Whether it is likely to count against an action aimed at this character. Its maker has the say."""
        game = edition(options)
        if action == "overcome" and not game.defends_overcome:
            return False
        if not game.full_defence_is_focused or (self.focus and not self.ward):
            return True
        return target == (self.ward or self.marker.on) and action != "overcome"

    def used(self) -> Iterator[Effect]:
        """Its maker has rolled to defend, with the bonus or without."""
        yield ChangeAspect(self.marker.ref, {"details": {**self.marker.details, "defended": True}})

    def ending(self, table: Table) -> Iterator[Effect]:
        yield remove_aspect(self.marker)
        details, now = self.marker.details, table.round_of(self.marker.on)
        # A turn that the GM gives back is not the next one, and so no turn was lost.
        was_idle = not details.get("defended") and not (now and now == details.get("round"))
        if was_idle and edition(table.options).idle_defence_boosts:
            yield aspects.boost(table[self.marker.on])


def in_brief(options: Values) -> Iterator[str]:
    if options[DIAL.key]:
        yield str(_("Give up your turn for a full defence: +2 to defend, until your next turn."))
        if edition(options).idle_defence_boosts:
            yield str(_("It counts only for its focus. If you never roll to defend, you get a boost."))


def among_kinds(options: Values) -> Choice:
    """The kinds of aspect that the GM can place."""
    kinds = {**aspects.KIND.choices, KIND: DIAL.label}
    return replace(aspects.KIND, choices=kinds) if options[DIAL.key] else aspects.KIND


def begin(table: Table, actor: Actor, ward: str, focus: str) -> Effect:
    marker, this_round = aspects.for_the_scene(actor, "", actor.key), table.round_of(actor.key)
    details = {"kind": KIND, "ward": ward, "focus": focus, "round": this_round}
    public = not ward or bool(table[ward].common_sight)
    return PlaceAspect(replace(marker, details=details, lasts="", public=public))


def chores(table: Table, moment: Moment, actor: Actor) -> Iterator[Chore]:
    """With no boost, and even if the dial has been turned off."""
    for each in table.placed if moment in (Moment.CONFLICT, Moment.SCENE) else ():
        if each.on == actor.key and aspects.kind_of(each) == KIND:
            label = _("“%s” expires") % DIAL.label
            yield Chore(f"aspect.{each.ref}", actor.key, label, [remove_aspect(each)])


def all_held(table: Table) -> list[FullDefence]:
    placed = table.placed if table.options[DIAL.key] else ()
    return [FullDefence(each) for each in placed if each.on and aspects.kind_of(each) == KIND]


def held_by(table: Table, who: str) -> FullDefence | None:
    return next((each for each in all_held(table) if each.marker.on == who), None)


def protectors(table: Table, ward: str, attacker: str) -> list[str]:
    """Who could step in for this character."""
    found = (each.marker.on for each in all_held(table) if ward and each.ward == ward)
    at_hand = (key for key in found if table[key].scene == table[ward].scene and not is_out(table, key))
    return [key for key in dict.fromkeys(at_hand) if key != attacker]
