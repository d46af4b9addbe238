"""Spending a milestone on an aspect's wording, or on a new stunt."""

from dataclasses import dataclass, replace
from typing import Self

from django.utils.translation import gettext_lazy as _

from rules.inputs import Choice, Input, Text
from rules.play import Actor, Aspect, Play, Report, Table
from rules.play.effects import AddRow, Effect, Write
from rules.play.picks import pick_aspect
from rules.play.prompts import Given
from rules.refusals import Refused
from rules.sheets import List
from rules.systems.fate import stunts
from rules.systems.fate.moves.milestones import Advancement
from rules.vocabulary import quoted


@dataclass
class Reword(Advancement):
    was: str
    now: str

    def report(self, table: Table) -> Report:
        words = [quoted(each) for each in (self.was, self.now) if each]
        return Report(f"{table.name(self.who)} · {self.label}", lines=[" → ".join(words)])


@dataclass
class Rewrite(Reword):
    key = "rewrite"
    label = _("Rewrite an aspect")

    @classmethod
    def offered(cls, table: Table, actor: Actor) -> bool:
        return not actor.is_npc and bool(cls.rewritable(actor))

    @classmethod
    def rewritable(cls, actor: Actor) -> list[Aspect]:
        return [each for each in actor.aspects if cls.payment(actor, each)]

    @staticmethod
    def payment(actor: Actor, aspect: Aspect) -> Effect | None:
        """What rewriting it uses up, if the character has that."""
        sheet, key = actor.sheet, aspect.ref.split(".")[1]
        if key == "high_concept":
            return Write(actor.key, "new_concept", False) if sheet["new_concept"] else None
        if key not in ("trouble", "aspects"):
            return None
        if aspect.text == sheet["scar"]:
            return Write(actor.key, "scar", "")
        return Write(actor.key, "changes", sheet["changes"] - 1) if sheet["changes"] else None

    @classmethod
    def inputs(cls, table: Table, actor: Actor) -> list[Input]:
        return [pick_aspect(table, cls.rewritable(actor)), Text("text", _("New wording"), required=True)]

    @classmethod
    def start(cls, play: Play, actor: Actor, given: Given) -> Self:
        _who, key, row = given["aspect"].ref.split(".")
        if given["text"] == given["aspect"].text:
            raise Refused(_("That is how it reads already."), code="same_wording", field="text")
        payment = cls.payment(actor, given["aspect"])
        assert payment, "only those are offered"
        play.do(payment, Write(actor.key, key, {row: {"text": given["text"]}} if row else given["text"]))
        return cls(actor.key, given["aspect"].text, given["text"])


@dataclass
class NewStunt(Reword):
    key = "stunt"
    label = _("Take a new stunt")
    needs_fields = ("stunts",)

    @classmethod
    def offered(cls, table: Table, actor: Actor) -> bool:
        return super().offered(table, actor) or (not actor.is_npc and actor.sheet["new_stunt"])

    @classmethod
    def inputs(cls, table: Table, actor: Actor) -> list[Input]:
        held = {
            "": _("None: pay refresh for it"),
            **{each["id"]: each["name"] for each in actor.sheet["stunts"] if actor.sheet["changes"]},
        }
        columns = actor.sheet.field("stunts", List).columns
        described = [
            replace(each, folded=False) for each in columns if each.key in ("name", "text", "skill", "action")
        ]
        return [*described, Choice("replaces", _("In place of"), choices=held)]

    @classmethod
    def start(cls, play: Play, actor: Actor, given: Given) -> Self:
        sheet, cells = actor.sheet, dict(given)
        old = next((each for each in sheet["stunts"] if each["id"] == cells["replaces"]), None)
        del cells["replaces"]
        before = stunts.cost_of(sheet["stunts"])
        after = before + 1 - (old["cost"] if old else 0)
        drop = stunts.refresh_with(before, sheet.options) - stunts.refresh_with(after, sheet.options)
        if drop > 0 and sheet["refresh"] - drop < stunts.LEAST_REFRESH:
            raise Refused(_("So many stunts leave no refresh: it is at least 1."), code="no_refresh")
        if sheet["new_stunt"] and not old:
            play.do(Write(actor.key, "new_stunt", False))
        else:
            cls.spend(play, actor)
        if old:
            play.do(Write(actor.key, "stunts", {old["id"]: None}))
        play.do(AddRow(actor.key, "stunts", cells))
        return cls(actor.key, old["name"] if old else "", cells["name"])
