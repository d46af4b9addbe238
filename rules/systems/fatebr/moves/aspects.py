"""The three manoeuvres: creating, discovering and removing an aspect."""

from dataclasses import replace
from typing import Self

from django.utils.translation import gettext_lazy as _

from rules.inputs import Input, Text
from rules.play import Actor, Aspect, Moment, Option, Play, Shortcut, Table
from rules.play.effects import ChangeAspect, remove_aspect
from rules.play.picks import pick_aspect, pick_character
from rules.play.prompts import Given
from rules.play.upkeep import LASTS, LEFT, check_duration
from rules.play.words import Aloud
from rules.systems.fatebr import rolling
from rules.systems.fatebr.moves.manoeuvre import Manoeuvre

WORDING = Aloud("text", _("Aspect"), required=True)
HOW = Text("how", _("How?"), limit=1000)


def _where(table: Table, actor: Actor) -> Input:
    return pick_character("target", _("On whom"), table.near(actor), nobody=_("Scene"))


class Create(Manoeuvre):
    key = "create"
    target_input = "target"
    label = _("Create an aspect")

    @classmethod
    def inputs(cls, table: Table, actor: Actor) -> list[Input]:
        return [WORDING, _where(table, actor), rolling.skill_input(actor), HOW]

    @classmethod
    def start(cls, play: Play, actor: Actor, given: Given) -> Self:
        aspect = Aspect("", given["text"], on=given["target"])
        return cls(
            actor.key, play.table.round_of(actor.key), given["skill"], given["how"], given["target"], aspect
        )

    def title(self, table: Table) -> str:
        return _("%(name)s tries to create “%(aspect)s” (%(where)s)") % self.words(table)

    def results(self, table: Table) -> list[Option]:
        def place(play: Play, given: Given) -> None:
            check_duration(given)
            self.place(play, Aspect("", given["text"], on=self.on, lasts=given["lasts"], left=given["left"]))

        inputs = [replace(WORDING, default=self.aspect.text if self.aspect else ""), LASTS, LEFT]
        shortcuts = [
            Shortcut(_("Place it for the scene"), {}),
            Shortcut(_("Until the next round ends"), {"lasts": Moment.ROUND.value, "left": 2}),
        ]
        return [Option("place", _("Another way…"), place, inputs, shortcuts=shortcuts)]


class Discover(Manoeuvre):
    key = "discover"
    target_input = "target"
    label = _("Discover an aspect")

    @classmethod
    def inputs(cls, table: Table, actor: Actor) -> list[Input]:
        return [_where(table, actor), rolling.skill_input(actor), HOW]

    @classmethod
    def start(cls, play: Play, actor: Actor, given: Given) -> Self:
        return cls(actor.key, play.table.round_of(actor.key), given["skill"], given["how"], given["target"])

    def title(self, table: Table) -> str:
        if self.verdict == "success" and self.aspect:
            return _("%(name)s discovers “%(aspect)s” (%(where)s)") % self.words(table)
        return _("%(name)s looks for an aspect (%(where)s)") % self.words(table)

    def results(self, table: Table) -> list[Option]:
        def reveal(play: Play, given: Given) -> None:
            found = given["aspect"]
            if not found.placed:
                self.place(play, Aspect("", found.text, on=found.on, copy_of=found.ref))
                return
            self.aspect = replace(found, public=self.is_witnessed(play.table))
            revealed = {"hidden": False} if self.aspect.public else {}
            play.do(ChangeAspect(found.ref, {**revealed, "free_uses": [*found.free_uses, self.who]}))
            self.settle(play, "success")

        def invent(play: Play, given: Given) -> None:
            self.place(play, Aspect("", given["text"], on=self.on))

        def nothing(play: Play, given: Given) -> None:
            self.aspect = None
            self.settle(play, "success")

        options = [
            Option("invent", _("Write a new one…"), invent, [WORDING]),
            Option("nothing", _("Nothing to find"), nothing),
        ]
        # A consequence is plain to see, and a copy would hide the free use of whoever caused it.
        there = [
            each
            for each in table.aspects(table[self.who])
            if each.on == self.on and each.text and not each.ref.startswith(f"{self.on}.consequences.")
        ]
        # An NPC may learn what every player knows already.
        if unknown := [
            each for each in there if not each.public or (table[self.who].is_npc and not each.placed)
        ]:
            shortcuts = [Shortcut(table.wording(each), {"aspect": each.ref}) for each in unknown[:4]]
            pick = pick_aspect(table, unknown, as_buttons=True)
            options.insert(0, Option("reveal", _("Reveal…"), reveal, [pick], shortcuts=shortcuts))
        return options


class Remove(Manoeuvre):
    key = "remove"
    label = _("Remove an aspect")

    @classmethod
    def removable(cls, table: Table, actor: Actor) -> list[Aspect]:
        return [each for each in table.placed_for(actor) if not each.copy_of]

    @classmethod
    def offered(cls, table: Table, actor: Actor) -> bool:
        return bool(cls.removable(table, actor))

    @classmethod
    def inputs(cls, table: Table, actor: Actor) -> list[Input]:
        return [pick_aspect(table, cls.removable(table, actor)), rolling.skill_input(actor), HOW]

    @classmethod
    def start(cls, play: Play, actor: Actor, given: Given) -> Self:
        return cls(
            actor.key,
            play.table.round_of(actor.key),
            given["skill"],
            given["how"],
            given["aspect"].on,
            given["aspect"],
        )

    def title(self, table: Table) -> str:
        return _("%(name)s tries to remove “%(aspect)s” (%(where)s)") % self.words(table)

    def results(self, table: Table) -> list[Option]:
        def remove(play: Play, given: Given) -> None:
            if self.aspect and table.aspect(self.aspect.ref):
                play.do(remove_aspect(self.aspect))
            self.settle(play, "success")

        return [Option("remove", _("Remove it"), remove)]
