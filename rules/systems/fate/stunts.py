"""Stunts, and the refresh that they cost."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from rules.fate_mechanics.uses import USE_COLUMNS, has_use_left
from rules.inputs import Choice, Name, Number, Text
from rules.refusals import Words
from rules.sheets import Adjustable, List, Sheet
from rules.system import Values
from rules.systems.fate.editions import edition
from rules.systems.fate.traits import TRAITS
from rules.vocabulary import Vocabulary

LEAST_REFRESH = 1

ACTIONS = {
    "overcome": pgettext_lazy("Fate action", "Overcome"),
    "advantage": pgettext_lazy("Fate action", "Create an advantage"),
    "attack": pgettext_lazy("Fate action", "Attack"),
    "defend": pgettext_lazy("Fate action", "Defend"),
}
NAME = Text("name", pgettext_lazy("of a thing", "Name"), limit=100, required=True)
EFFECT = Text("text", _("Effect"), limit=5000, multiline=True)
REFRESH = Number(
    "refresh",
    _("Refresh"),
    hint=_("It drops by itself for each stunt past the free ones."),
    low=0,
    high=99,
    required=True,
)


class Stunts(List):
    def offering(self, added: Mapping[str, Words]) -> List:
        def widened(skill: Name) -> Name:
            vocabulary = Vocabulary({**skill.vocabulary.labels, **added})
            return replace(
                skill, vocabulary=vocabulary, offered=vocabulary.in_order({*skill.offered, *added})
            )

        return replace(
            self, columns=[widened(each) if isinstance(each, Name) else each for each in self.columns]
        )


def stunts(stored: Values, options: Values) -> List:
    used = [row.get("skill", "") for row in stored.get("stunts", ())]
    skills = TRAITS.in_order({"", *options["skill_list"], *stored.get("skills", ()), *used})
    return Stunts(
        "stunts",
        _("Stunts"),
        hint=_("Give a stunt its skill and action, and it is offered on those rolls."),
        columns=[
            NAME,
            EFFECT,
            Name("skill", edition(options).skill_label, vocabulary=TRAITS, offered=skills, folded=True),
            Choice("action", _("Action"), choices={"": _("Any action"), **ACTIONS}, folded=True),
            Number("bonus", _("Bonus to the roll"), low=0, high=10, default=2, folded=True),
            *USE_COLUMNS,
            Number("cost", _("Counts as so many stunts"), low=0, high=10, default=1, folded=True),
        ],
        add_label=_("Name a stunt"),
        folded_label=_("Bonus and uses"),
        on_card=True,
    )


def cost_of(rows: Iterable[Values]) -> int:
    return sum(row.get("cost", 1) for row in rows)


def refresh_with(cost: int, options: Values) -> int:
    """That of a new character whose stunts cost so much."""
    return int(options["refresh"] - max(0, cost - options["free_stunts"]))


def refresh(stored: Values, options: Values) -> Adjustable:
    return Adjustable.of(REFRESH, usual=refresh_with(cost_of(stored.get("stunts", ())), options))


def fitting(sheet: Sheet, skill: str, action: str) -> list[Values]:
    """Those that could add to this roll. Whether their circumstance holds is for the table to say."""
    return [
        stunt
        for stunt in sheet["stunts"]
        if stunt["bonus"]
        and (stunt["skill"] == skill or (not stunt["skill"] and stunt["action"]))
        and stunt["action"] in ("", action)
        and has_use_left(stunt)
    ]
