"""Damage is whatever the GM says it is. At 0 hit points a character is down, and no more than that."""

from dataclasses import dataclass
from typing import Self

from django.utils.translation import gettext_lazy as _

from rules.dice import parse
from rules.inputs import Flag, Input, Text, whole_number_from
from rules.outcomes import roll_expression
from rules.play import Actor, Play, Report, Table
from rules.play.effects import AdjustPool, LeaveFight, Rolled
from rules.play.hits import marking, spread, track_name, tracks_for
from rules.play.moves import Instant
from rules.play.prompts import Given
from rules.refusals import Invalid, Refusal
from rules.sheet_numbers import SheetNumbers
from rules.sheets import Sight

POOL = "hit_points"
MOST = 1000

AMOUNT = Text("amount", _("Damage"), hint=_("A number, or dice such as 1d6+1."), required=True)


def roll_amount(play: Play, who: str, typed: str) -> int:
    if typed.isascii() and typed.isdecimal():
        amount = int(typed)
    else:
        # No more than all readers of the sheet see, since they are told the sum.
        dealer = play.table[who] if who else None
        numbers = SheetNumbers(dealer.read_sheet, Sight.SHEET) if dealer and dealer.readable else None
        try:
            outcome = roll_expression(parse(typed, numbers), play.dice)
        except Refusal as refusal:
            refusal.field = AMOUNT.key
            raise
        play.do(Rolled(who, outcome))
        amount = max(outcome.total, 0)
    if amount > MOST:
        raise Invalid(whole_number_from(0, MOST), field=AMOUNT.key)
    return amount


@dataclass(frozen=True)
class Blow:
    who: str
    damage: int
    down: bool
    track: str = ""  # an overlay's, which took a box for each point

    def line(self, table: Table) -> str:
        """A fall has a line of its own in the log, which undoing an earlier blow can strike out."""
        parts = [
            table.name(self.who),
            f"{AMOUNT.label} {self.damage}",
            track_name(table, self.who, self.track),
        ]
        return " · ".join(filter(None, parts))


def wound(play: Play, who: str, damage: int, by: str = "", track: str = "") -> Blow:
    sheet = play.table[who].sheet
    if (track := track or tracks_for(sheet, POOL)[0]) != POOL or POOL in sheet.hidden:
        return _mark(play, who, damage, track)
    blow = Blow(who, damage, down=sheet[POOL] <= damage)
    if damage:
        play.do(AdjustPool(who, POOL, -damage, "damage", other=by))
    return blow


def _mark(play: Play, who: str, damage: int, track: str) -> Blow:
    """Its last box is as the last hit point."""
    sheet = play.table[who].sheet
    blow = Blow(who, damage, damage >= max(len(sheet.free_boxes(track)), 1), track)
    play.do(*marking(who, spread(sheet, [track], damage)))
    says_so_itself = track in sheet.fields and sheet.fields[track].out_as
    if blow.down and not says_so_itself:
        play.do(LeaveFight(who, "down"))
    return blow


@dataclass
class Damage(Instant):
    """One amount to several at once, as from a blast."""

    key = "damage"
    label = _("Deal damage")
    verb = _("Deal damage")
    group = _("Act")
    needs_actor = False
    gm_only = True

    blows: list[Blow]

    @classmethod
    def offered(cls, table: Table, actor: Actor | None) -> bool:
        return actor is None and bool(table.near(None))

    @classmethod
    def inputs(cls, table: Table, actor: None) -> list[Input]:
        return [AMOUNT, *(Flag(f"character_{each.id}", each.name) for each in table.near(None))]

    @classmethod
    def start(cls, play: Play, actor: None, given: Given) -> Self:
        victims = [each.key for each in play.table.near(None) if given[f"character_{each.id}"]]
        if not victims:
            raise Invalid(_("Tick whom it applies to."))
        damage = roll_amount(play, "", given["amount"])
        return cls([wound(play, victim, damage) for victim in victims])

    @property
    def involved(self) -> list[str]:
        return [blow.who for blow in self.blows]

    def report(self, table: Table) -> Report:
        lines = [blow.line(table) for blow in self.blows if table[blow.who].sight]
        return Report(str(AMOUNT.label), lines=lines, facts={"damage": self.blows[0].damage})
