"""Creating an advantage: with a new aspect, on one that is known, or by finding a secret one."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Self

from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from rules.fate_mechanics.conflicts import is_gm_npc, is_out
from rules.inputs import Input
from rules.odds import Odds
from rules.play import GM, Actor, Aspect, Option, Play, Prompt, Report, Table
from rules.play.effects import ChangeAspect, PlaceAspect
from rules.play.picks import pick_aspect, pick_character
from rules.play.prompts import Given
from rules.play.words import Aloud
from rules.systems.fate import aspects, rolling, stunts
from rules.systems.fate.editions import edition
from rules.systems.fate.moves.opposed import opposition_inputs
from rules.systems.fate.moves.staged import StagedAction
from rules.vocabulary import quoted

WORDING = Aloud("text", _("Aspect"), required=True)


@dataclass(kw_only=True)
class Advantage(StagedAction):
    verb = _("Roll")
    action = "advantage"

    holder: str = ""  # who got free invokes by it
    boosted: bool = False

    @property
    def invokes(self) -> int:
        usual = 2 if self.verdict == "stylish_success" else 1
        return usual + (self.scale.invokes(self.lead) if self.scale else 0)

    def forget(self) -> None:
        self.holder, self.boosted = "", False

    def enemy(self, table: Table) -> str:
        """Who profits by a failure. One that not everybody sees would be given away."""
        foes = aspects.foes(table, table[self.effort.who])
        return self.opponent or next((each.key for each in foes if each.common_sight), "")

    def give(self, holder: str) -> list[str]:
        self.holder = holder
        return [holder] * self.invokes if holder else []

    def boost_instead(self, play: Play, text: str = "") -> None:
        self.boosted = True
        play.do(aspects.boost(play.table[self.effort.who], text))

    def gains(self, table: Table) -> list[str]:
        sentence = ngettext(
            "%(name)s gets %(count)d free invoke", "%(name)s gets %(count)d free invokes", self.invokes
        )
        got = [sentence % {"name": table.name(self.holder), "count": self.invokes}] if self.holder else []
        return got + self.boost_lines(table, for_actor=self.boosted)


@dataclass(kw_only=True)
class Create(Advantage):
    key = "advantage"
    target_input = "on"
    label = stunts.ACTIONS["advantage"]

    text: str
    on: str

    @classmethod
    def inputs(cls, table: Table, actor: Actor) -> list[Input]:
        on = pick_character("on", _("On whom"), table.near(actor), nobody=_("Scene"))
        return [
            *rolling.roll_inputs(table, actor),
            WORDING,
            on,
            *opposition_inputs(table, actor, for_advantage=True),
        ]

    @staticmethod
    def _with_opponent(table: Table, actor: Actor, given: Given) -> Given:
        """Whoever it is pinned on defends, unless they are a friend or out of the conflict."""
        target = None if is_out(table, given["on"]) else table.actors.get(given["on"])
        if target and given["difficulty"] is None and is_gm_npc(target) != is_gm_npc(actor):
            return {**given, "opponent": given["opponent"] or target.key}
        return given

    @classmethod
    def odds(cls, table: Table, actor: Actor, given: Given) -> Odds:
        return super().odds(table, actor, cls._with_opponent(table, actor, given))

    @classmethod
    def start(cls, play: Play, actor: Actor, given: Given) -> Self:
        given = cls._with_opponent(play.table, actor, given)
        return cls.rolled(play, actor, given, text=given["text"], on=given["on"]).begun(play)

    def title(self, table: Table) -> str:
        return _("%(name)s creates an advantage") % self.names(table)

    def resolve(self, play: Play) -> None:
        if self.verdict == "tie":
            self.boost_instead(play, self.text)
        elif self.verdict != "failure":
            self._place(play, self.effort.who)
        else:
            self.stage = "choose"

    def choice(self, table: Table) -> Iterator[Prompt]:
        options = [
            Option("drop", _("Nothing comes of it"), lambda play, given: self._place(play, None)),
            Option(
                "backfire",
                _("Make it anyway: the other side gets the free invoke"),
                lambda play, given: self._place(play, self.enemy(table)),
            ),
        ]
        yield Prompt("failed", self.effort.who, options, str(_("The advantage fails")), quoted(self.text))

    def _place(self, play: Play, holder: str | None) -> None:
        self.stage = "done"
        if holder is not None:
            play.do(
                PlaceAspect(
                    aspects.for_the_scene(play.table[self.effort.who], self.text, self.on, self.give(holder))
                )
            )

    def report(self, table: Table) -> Report:
        is_seen = (
            all(table[key].sight for key in (self.effort.who, self.on) if key)
            or self.on == self.opponent != ""
        )
        return self.told(table, self.title(table), self.gains(table), self.text if is_seen else "")


@dataclass(kw_only=True)
class Exploit(Advantage):
    key = "exploit"
    label = _("Take advantage of an aspect")

    aspect: Aspect

    @classmethod
    def offered(cls, table: Table, actor: Actor) -> bool:
        return super().offered(table, actor) and bool(aspects.known_to(table, actor))

    @classmethod
    def inputs(cls, table: Table, actor: Actor) -> list[Input]:
        pick = pick_aspect(table, aspects.known_to(table, actor))
        return [
            *rolling.roll_inputs(table, actor),
            pick,
            *opposition_inputs(table, actor, for_advantage=True),
        ]

    @classmethod
    def start(cls, play: Play, actor: Actor, given: Given) -> Self:
        return cls.rolled(play, actor, given, aspect=given["aspect"]).begun(play)

    @classmethod
    def margin_needed(cls, table: Table) -> int:
        return 0

    def title(self, table: Table) -> str:
        return _("%(name)s takes advantage of an aspect") % self.names(table)

    def resolve(self, play: Play) -> None:
        table, holder = play.table, self.effort.who
        if self.verdict == "failure":
            holder = self.enemy(table) if edition(table.options).failure_backfires else ""
        # It may have gone, or been copied to the table, while the roll waited.
        copy = next(
            (
                each
                for each in table.placed
                if (each.copy_of, each.text) == (self.aspect.ref, self.aspect.text)
            ),
            None,
        )
        if holder and (aspect := copy or table.aspect(self.aspect.ref)):
            play.do(aspects.with_free_invokes(table[self.effort.who], aspect, self.give(holder)))

    def report(self, table: Table) -> Report:
        return self.told(table, self.title(table), self.gains(table), table.wording(self.aspect))


@dataclass(kw_only=True)
class Discover(Advantage):
    """The GM is asked whether or not there is a secret to find, so that the asking tells nothing."""

    key = "discover"
    target_input = "on"
    label = _("Discover an aspect")

    on: str
    found: Aspect | None = None

    @classmethod
    def inputs(cls, table: Table, actor: Actor) -> list[Input]:
        others = [each for each in table.near(actor) if each.key != actor.key]
        on = pick_character("on", _("On whom"), others, nobody=_("Scene"))
        return [*rolling.roll_inputs(table, actor), on, *opposition_inputs(table, actor, for_advantage=True)]

    @classmethod
    def start(cls, play: Play, actor: Actor, given: Given) -> Self:
        return cls.rolled(play, actor, given, on=given["on"]).begun(play)

    @classmethod
    def margin_needed(cls, table: Table) -> int:
        return 0 if edition(table.options).tie_discovers else 1

    def title(self, table: Table) -> str:
        words = {"name": table.name(self.effort.who), "other": table.name(self.on)}
        return (_("%(name)s sizes up %(other)s") if self.on else _("%(name)s looks for an advantage")) % words

    def resolve(self, play: Play) -> None:
        if self.verdict == "tie" and not edition(play.table.options).tie_discovers:
            self.boost_instead(play)
        elif self.verdict != "failure":
            self.stage = "choose"

    def forget(self) -> None:
        super().forget()
        self.found = None

    def choice(self, table: Table) -> Iterator[Prompt]:
        around = table.aspects(table[self.effort.who])
        secrets = [
            each for each in around if each.on == self.on and not each.public and aspects.is_lasting(each)
        ]
        options = (
            [Option("reveal", _("Reveal"), self._reveal, [pick_aspect(table, secrets, as_buttons=True)])]
            if secrets
            else []
        )
        options += [
            Option("invent", _("Write a new one"), self._invent, [WORDING]),
            Option("nothing", _("Nothing: a boost instead"), self._nothing),
        ]
        yield Prompt("found", GM, options, _("What does %(name)s find?") % self.names(table))

    def _reveal(self, play: Play, given: Given) -> None:
        aspect, holders = given["aspect"], self.give(self.effort.who)
        if aspect.placed:
            play.do(ChangeAspect(aspect.ref, {"hidden": False, "free_uses": [*aspect.free_uses, *holders]}))
        else:
            play.do(aspects.with_free_invokes(play.table[self.effort.who], aspect, holders, reveal=True))
        self.found, self.stage = replace(aspect, public=True), "done"

    def _invent(self, play: Play, given: Given) -> None:
        self.found = aspects.for_the_scene(
            play.table[self.effort.who], given["text"], self.on, self.give(self.effort.who)
        )
        play.do(PlaceAspect(self.found))
        self.stage = "done"

    def _nothing(self, play: Play, given: Given) -> None:
        self.boost_instead(play)
        self.stage = "done"

    def report(self, table: Table) -> Report:
        return self.told(
            table, self.title(table), self.gains(table), table.wording(self.found) if self.found else ""
        )
