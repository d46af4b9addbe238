from collections.abc import Iterator
from dataclasses import dataclass
from typing import Self

from django.utils.translation import gettext_lazy as _

from rules.fate_mechanics.conflicts import is_out
from rules.inputs import Choice, Input
from rules.odds import Odds, odds_against, odds_of
from rules.play import GM, Actor, Option, Play, Prompt, Table
from rules.play.picks import pick_character
from rules.play.prompts import Given
from rules.play.table import Zone
from rules.systems.fate import aspects, rolling
from rules.systems.fate.moves.several.attack import AttackOnSeveral, names_of, with_chances
from rules.systems.fate.moves.several.part import Part
from rules.systems.fate.moves.staged import LET_STAND

CAUGHT = _("Who is caught in it?")


def zone_named(table: Table, actor: Actor, name: str) -> Zone | None:
    return next((zone for zone in table.zones(actor.scene) if zone.name == name), None)


def caught_in(table: Table, actor: Actor, zone: Zone | None) -> list[str]:
    """In the whole scene, if there is no zone. The hidden are among them, whoever reads this."""
    here = (each.key for each in table.actors.values() if each.in_play and each.scene == actor.scene)
    others = (key for key in here if key != actor.key and not is_out(table, key))
    return [key for key in others if zone is None or key in zone.holds]


@dataclass(kw_only=True)
class ZoneAttack(AttackOnSeveral):
    """Every one ends with the GM's word, whether or not someone is hiding, so that the wait tells nothing."""

    key = "zone_attack"
    label = _("Attack a zone")

    zone: str = ""  # its name
    in_secret_zone: bool = False
    confirmed: bool = False  # by the GM

    @classmethod
    def offered(cls, table: Table, actor: Actor) -> bool:
        return bool(actor.scene) and super().offered(table, actor)

    @classmethod
    def inputs(cls, table: Table, actor: Actor) -> list[Input]:
        zones, foes = table.zones(actor.scene), {each.key for each in aspects.foes(table, actor)}
        fullest = max(zones, key=lambda zone: len(foes.intersection(zone.holds)), default=None)
        choices = {zone.name: zone.name for zone in zones} | {"": str(_("The whole scene"))}
        zone = Choice("zone", _("Zone"), choices=choices, default=fullest.name if fullest else "")
        return [*super().inputs(table, actor), zone]

    @classmethod
    def odds(cls, table: Table, actor: Actor, given: Given) -> Odds:
        mine, caught = rolling.expected(table, actor, given), cls._caught(table, actor, given)
        defences = {key: cls.total_to_beat(table, actor, given, key) for key in caught}
        chances = {key: odds_against(mine, each, by=1).chance for key, each in defences.items() if each}
        return with_chances(odds_of(mine), table, chances)

    @classmethod
    def preview(cls, table: Table, actor: Actor, given: Given) -> str:
        listing = _listing(table, cls._caught(table, actor, given))
        return " · ".join(filter(None, [super().preview(table, actor, given), listing]))

    @staticmethod
    def _caught(table: Table, actor: Actor, given: Given) -> list[str]:
        return caught_in(table, actor, zone_named(table, actor, given["zone"]))

    @classmethod
    def start(cls, play: Play, actor: Actor, given: Given) -> Self:
        zone = zone_named(play.table, actor, given["zone"])
        move = cls.aimed(play, actor, given, caught_in(play.table, actor, zone))
        move.zone, move.in_secret_zone = given["zone"], bool(zone and zone.hidden)
        return move

    @property
    def settled(self) -> bool:
        return self.confirmed and super().settled

    def title(self, table: Table) -> str:
        names = {**self.names(table), "zone": self.zone}
        if self.in_secret_zone and not table.is_gm:
            return _("%(name)s attacks a whole zone") % names
        if not self.zone:
            return _("%(name)s attacks everyone in the scene") % names
        return _("%(name)s attacks everyone in “%(zone)s”") % names

    def detail(self, table: Table) -> str:
        return _listing(table, self.targets)

    def stand_options(self, table: Table) -> Iterator[Option]:
        yield Option("stand", LET_STAND, lambda play, given: self._hit_all(play))

    def for_the_gm(self, table: Table) -> Iterator[Prompt]:
        is_due = self._is_played_out(table, self.seen_parts(table)) and not self.confirmed
        if not table.is_gm:
            if is_due:
                yield Prompt("caught", GM, [], str(CAUGHT))
        elif is_due:
            options = [Option("confirm", _("That is everyone"), self._confirm), *self._changes(table)]
            detail = f"{self.title(table)}\n{self.detail(table)}"
            yield Prompt("caught", GM, options, str(CAUGHT), detail, rolls=[])
        else:
            yield Prompt("caught", GM, list(self._changes(table)))

    def after_answer(self, play: Play) -> None:
        self.confirmed &= self._is_played_out(play.table, self.parts)
        super().after_answer(play)

    def _is_played_out(self, table: Table, parts: list[Part]) -> bool:
        """What becomes of someone hidden must be said first too, or the table would be left waiting."""
        return self.is_shared_out and all(
            part.settled if part.is_public(table) else part.finished for part in parts
        )

    def _changes(self, table: Table) -> Iterator[Option]:
        actor = table[self.effort.who]
        if others := [each for each in aspects.others(table, actor) if each.key not in self.targets]:
            pick = pick_character("target", _("Target"), others, as_buttons=True)
            yield Option("add", _("Add someone…"), self._add, [pick], minor=True)
        if self.targets:
            pick = pick_character(
                "target", _("Target"), [table[key] for key in self.targets], as_buttons=True
            )
            yield Option("spare", _("Spare someone…"), self._spare, [pick], minor=True)

    def _hit_all(self, play: Play) -> None:
        self.share_out(play, dict.fromkeys(self.targets, self.effort.total))

    def _confirm(self, play: Play, given: Given) -> None:
        self.confirmed = True

    def _add(self, play: Play, given: Given) -> None:
        self.targets.append(given["target"])
        if self.is_shared_out:
            self._hit_all(play)

    def _spare(self, play: Play, given: Given) -> None:
        self.targets.remove(given["target"])
        for part in [each for each in self.parts if each.target == given["target"]]:
            self.drop(play, part)


def _listing(table: Table, caught: list[str]) -> str:
    names = names_of(table, caught)
    return _("Caught in it: %s") % names if names else str(_("Nobody is to be seen there."))
