"""Spending points and getting them back; healing by the turn and by concentration."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Self

from django.utils.translation import gettext_lazy as _

from rules.inputs import Choice, Input, Number, Text
from rules.play import Actor, Chore, Moment, Play, Report, Table
from rules.play.effects import AdjustPool, EndTurn, Write
from rules.play.moves import DicelessMove
from rules.play.prompts import Given
from rules.systems.werewolf.health import KINDS, healed
from rules.systems.werewolf.traits import RESERVES


def _can_heal(actor: Actor, kind: str) -> bool:
    return bool(actor.sheet["regenerates"]) and kind in actor.sheet["health"]


def _heal(actor: Actor, kind: str) -> Write:
    return Write(actor.key, "health", healed(actor.sheet["health"], kind))


def _rested(actor: Actor, days: int) -> str:
    """A day holds turns enough for all that regenerates."""
    wounds = healed(actor.sheet["health"], "G", days)
    return "G" * wounds.count("G") if actor.sheet["regenerates"] else wounds


def chores(moment: Moment, actor: Actor) -> Iterator[Chore]:
    sheet, who = actor.sheet, actor.key
    if moment == Moment.ROUND and _can_heal(actor, "C"):
        yield Chore(f"regenerate.{who}", who, str(_("One bashing wound heals")), [_heal(actor, "C")])
    if moment not in (Moment.OPENING, Moment.SCENE):
        return
    for key, label in RESERVES.items():
        full = sheet["permanent"][key]
        if spent := full - sheet[key]:
            yield Chore(f"{key}.{who}", who, f"{label} → {full}", [AdjustPool(who, key, spent, "refill")])
    if sheet["failed_crossings"]:
        label = _("Failed crossings are forgotten")
        yield Chore(f"crossings.{who}", who, str(label), [Write(who, "failed_crossings", 0)])


@dataclass
class Concentrate(DicelessMove):
    key = "concentrate"
    label = verb = _("Concentrate on the wounds")
    takes_turn = True
    needs_fields = ("health",)

    @classmethod
    def offered(cls, table: Table, actor: Actor) -> bool:
        return _can_heal(actor, "L")

    @classmethod
    def inputs(cls, table: Table, actor: Actor) -> list[Input]:
        return []

    @classmethod
    def start(cls, play: Play, actor: Actor, given: Given) -> Self:
        play.do(_heal(actor, "L"), EndTurn(actor.key, play.table.round_of(actor.key)))
        return cls(actor.key)

    def report(self, table: Table) -> Report:
        return Report(f"{table.name(self.who)} · {self.label}", lines=[str(_("One lethal wound heals"))])


@dataclass
class Rest(DicelessMove):
    """The story's days, never the clock's."""

    key = "rest"
    label = verb = _("Let days of rest pass")
    gm_only = True
    needs_fields = ("health",)

    wounds: int  # the aggravated ones that healed
    lethal: int = 0
    bashing: int = 0

    @classmethod
    def offered(cls, table: Table, actor: Actor) -> bool:
        return bool(_rested(actor, 1) != actor.sheet["health"])

    @classmethod
    def inputs(cls, table: Table, actor: Actor) -> list[Input]:
        hint = (
            _("Each heals one aggravated wound. The first also heals all the others.")
            if actor.sheet["regenerates"]
            else _("Each heals one aggravated wound.")
        )
        return [Number("days", _("Days"), hint=hint, low=1, high=365, default=1)]

    @classmethod
    def start(cls, play: Play, actor: Actor, given: Given) -> Self:
        before, after = actor.sheet["health"], _rested(actor, given["days"])
        play.do(Write(actor.key, "health", after))
        return cls(actor.key, *(before.count(kind) - after.count(kind) for kind in "GLC"))

    def report(self, table: Table) -> Report:
        counts = {"G": self.wounds, "L": self.lethal, "C": self.bashing}
        lines = [f"{KINDS[kind]} −{count}" for kind, count in counts.items() if count]
        return Report(f"{table.name(self.who)} · {self.label}", lines=lines)


@dataclass
class Spend(DicelessMove):
    """The rule text does not say what points buy, so the player does."""

    key = "spend"
    label = verb = _("Spend points")

    pool: str
    amount: int
    text: str

    @classmethod
    def offered(cls, table: Table, actor: Actor) -> bool:
        return any(actor.sheet[key] for key in RESERVES)

    @classmethod
    def inputs(cls, table: Table, actor: Actor) -> list[Input]:
        pools = {key: f"{label} {actor.sheet[key]}" for key, label in RESERVES.items() if actor.sheet[key]}
        return [
            Text("text", _("What for?")),
            Number("amount", _("Points"), low=1, high=10, default=1),
            Choice("pool", _("Spend points"), choices=pools, required=True, as_buttons=True),
        ]

    @classmethod
    def start(cls, play: Play, actor: Actor, given: Given) -> Self:
        play.do(AdjustPool(actor.key, given["pool"], -given["amount"], "spent"))
        return cls(actor.key, given["pool"], given["amount"], given["text"])

    def report(self, table: Table) -> Report:
        return Report(f"{table.name(self.who)} · {RESERVES[self.pool]} −{self.amount}", self.text)
